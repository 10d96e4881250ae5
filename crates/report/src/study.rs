//! The report of a study: an answer, with the charts and figures behind it.

use minijinja::context;
use rayon::prelude::*;
use serde::Serialize;

use crate::File;
use crate::chart::Chart;
use crate::page::{self, Figure};

/// What a study found.
#[derive(Clone, Debug, Default)]
pub struct StudyReport {
    /// The scenario and the question.
    pub title: String,
    /// The answer, in a sentence.
    pub headline: String,
    /// How sure it is, and what to look at next. Commands are between backticks.
    pub lines: Vec<String>,
    /// Each chart, with its file's name less the `.png`.
    pub charts: Vec<(String, Chart)>,
    /// The figures.
    pub tables: Vec<Table>,
    /// The command that reproduces it.
    pub command: String,
}

/// Figures, already worded. The first column names the rows.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// The heading of each column.
    pub headings: Vec<String>,
    /// The cells of each row.
    pub rows: Vec<Vec<String>>,
}

impl StudyReport {
    /// A PNG file for each chart, and `report.html`.
    pub fn files(&self) -> Vec<File> {
        let Self { title, headline, lines, charts, tables, command } = self;
        let drawn: Vec<_> = charts.par_iter().map(|(stem, chart)| Figure::new(stem, chart)).collect();
        let figures: Vec<_> = drawn.iter().map(|figure| figure.embedded.clone()).collect();
        let (lines, tables) = (page::data(lines), page::data(tables));
        page::files(
            drawn,
            page::render("study.html", context! { title, headline, lines, figures, tables, command }),
        )
    }
}
