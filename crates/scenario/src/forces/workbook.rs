//! Turns the sheets of an Excel workbook into CSV text, a row a line, for the one reader of forces.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, Xlsx};
use unicode_normalization::UnicodeNormalization;

use crate::limits::{MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES};

type Failure = Box<dyn Error>;

/// The name and text of each sheet that holds anything.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, String)>, Failure> {
    let unreadable =
        |error: Failure| format!("it is damaged, has a password or is not an XLSX file ({error})");
    if !unpacks_within_limit(bytes).map_err(unreadable)? {
        return Err(format!("it unpacks to more than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20).into());
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(error.into()))?;
    let mut allowance = MAX_UNPACKED_BYTES as usize;
    let mut sheets = Vec::new();
    for sheet in
        workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet)
    {
        let rows = rows(&mut workbook, &sheet.name, &mut allowance);
        let rows = rows.map_err(|error| format!("in sheet `{}`, {error}", sheet.name))?;
        if !rows.is_empty() {
            sheets.push((sheet.name, to_csv(&rows)?));
        }
    }
    Ok(sheets)
}

/// Counts the real bytes, since the sizes that an archive declares may be false.
fn unpacks_within_limit(bytes: &[u8]) -> Result<bool, Failure> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut total = 0;
    for index in 0..archive.len() {
        total += io::copy(&mut archive.by_index(index)?.take(MAX_UNPACKED_BYTES + 1), &mut io::sink())?;
        if total > MAX_UNPACKED_BYTES {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The cells of each row that has any. Their text is taken from `allowance`, as cells can share one string.
fn rows(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    allowance: &mut usize,
) -> Result<BTreeMap<usize, Vec<String>>, Failure> {
    let mut rows = BTreeMap::<usize, Vec<String>>::new();
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell_with_formula()? {
        let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
        let text = match (&cell.value, &cell.formula) {
            (DataRef::Empty, None) => continue,
            (DataRef::Empty, Some(_)) => Err("a formula with no result: open the workbook and save it again"),
            (value, _) => text_of(value),
        };
        let text = text.map_err(|what| format!("row {} column {} holds {what}", row + 1, column + 1))?;
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(format!(
                "there are cells past the limit of {MAX_ROWS} rows and {MAX_COLUMNS} columns"
            )
            .into());
        }
        *allowance = allowance.checked_sub(text.len() + MAX_COLUMNS).ok_or("there is too much text")?;
        let cells = rows.entry(row).or_default();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }
    Ok(rows)
}

fn text_of(value: &DataRef<'_>) -> Result<String, &'static str> {
    match value {
        DataRef::Error(_) => Err("a formula's error"),
        DataRef::DateTime(_) => {
            Err("a date, as Excel makes of 1/2: format the cell as text and type it again")
        }
        // Three decimals could be a group of thousands in a cell of text, but not in a true number.
        DataRef::Float(number)
            if number.to_string().split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) =>
        {
            Ok(format!("{number}0"))
        }
        value => {
            Ok(calamine::Data::from(value.clone()).to_string().replace(['\r', '\n'], " ").nfc().collect())
        }
    }
}

fn to_csv(rows: &BTreeMap<usize, Vec<String>>) -> Result<String, Failure> {
    let mut writer = csv::WriterBuilder::new().delimiter(b';').flexible(true).from_writer(Vec::new());
    for row in 0..=rows.keys().next_back().copied().unwrap_or_default() {
        writer.write_record(rows.get(&row).into_iter().flatten())?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
