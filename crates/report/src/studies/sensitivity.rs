//! A ranking as a tornado.

use itertools::Itertools;
use polars::prelude::Column;
use sandtable_analysis::frame::column;
use sandtable_studies::compare::Effect;
use sandtable_studies::sensitivity::{Influence, Ranking};
use sandtable_studies::{Answer, Study};

use super::{Present, axis_of, estimate_columns, table, title};
use crate::Table;
use crate::chart::{Chart, Swing, Tornado};
use crate::wording::{counted, sentence_case};

/// The chart has room for this many factors.
const MOST_DRAWN: usize = 16;

impl Present for Ranking {
    const QUESTION: &str = "what moves the result most?";
    const CSV: &str = "sensitivity.csv";

    fn answer(&self) -> &Answer {
        &self.answer
    }

    fn charts(&self, study: &Study) -> Vec<(String, Chart)> {
        let swing = |factor: &Influence| Swing {
            label: sentence_case(&factor.label)
                + &factor.now.as_ref().map(|now| format!(" (now {now})")).unwrap_or_default(),
            ends: factor.tried.iter().map(|(value, effect)| (value.clone(), effect.value.into())).collect(),
        };
        let rows = self.factors.iter().take(MOST_DRAWN).map(swing).collect_vec();
        let (games, all) = (counted(self.games as usize, "game"), self.factors.len());
        let shown =
            if rows.len() < all { format!(" The widest {} of {all}.", rows.len()) } else { String::new() };
        let subtitle =
            format!("{}, {games} a setting, with one change at a time.{shown}", study.scenario.title);
        let tornado = Tornado { axis: axis_of(&self.measure), baseline: self.baseline.value, rows };
        vec![("sensitivity".into(), Chart::new(title(&self.answer.headline), subtitle).with(tornado))]
    }

    fn tables(&self, _: &Study) -> Vec<Table> {
        let rows = settings(self).into_iter().map(|(factor, value, effect)| {
            let (result, change) =
                (self.measure.show(effect.value.value), self.measure.show_difference(effect.difference));
            vec![factor.path.clone(), factor.now.clone().unwrap_or_default(), value.into(), result, change]
        });
        vec![table(&self.measure.label, &["Factor", "Now", "Tried", "Result", "Change (95% interval)"], rows)]
    }

    fn columns(&self, _: &Study) -> Vec<Column> {
        let rows = settings(self);
        let names = vec![
            column("factor", &rows, |row| row.0.path.clone()),
            column("now", &rows, |row| row.0.now.clone()),
            column("tried", &rows, |row| row.1),
            column("measure", &rows, |_| self.measure.name.clone()),
        ];
        let difference = estimate_columns("difference", &rows, |row| Some(row.2.difference));
        [names, estimate_columns("value", &rows, |row| Some(row.2.value)), difference].concat()
    }
}

fn settings(ranking: &Ranking) -> Vec<(&Influence, &str, Effect)> {
    let factors = ranking.factors.iter();
    factors
        .flat_map(|factor| factor.tried.iter().map(move |(value, effect)| (factor, value.as_str(), *effect)))
        .collect()
}
