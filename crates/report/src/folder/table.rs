//! Frames as CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;
use std::io::Write;

use polars::prelude::*;

/// Writes a frame's rows, and its header if asked.
pub fn write_frame(to: impl Write, frame: &DataFrame, header: bool) -> PolarsResult<()> {
    let columns = frame.columns().iter().map(|column| {
        let name = as_text(column.name()).as_ref().into();
        match column.try_str() {
            Some(cells) if cells.iter().flatten().any(is_formula) => {
                cells.apply_values(as_text).into_column()
            }
            _ => column.clone(),
        }
        .with_name(name)
    });
    let mut frame = DataFrame::new(frame.height(), columns.collect())?;
    CsvWriter::new(to).include_header(header).n_threads(1).finish(&mut frame)
}

/// Whether a spreadsheet would take this for a formula. A plain negative number is not one.
fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !text.parse().is_ok_and(f64::is_finite)
}

fn as_text(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let frame = df!("=a" => ["=1+1", "-2", "a,\"b\""], "n" => [-1, 0, 1]).unwrap();
        let mut csv = Vec::new();
        write_frame(&mut csv, &frame, true).unwrap();
        assert_eq!(String::from_utf8(csv).unwrap(), "'=a,n\n'=1+1,-1\n-2,0\n\"a,\"\"b\"\"\",1\n");
    }
}
