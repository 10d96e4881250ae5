//! From totals to a summary.

mod ai_check;
mod club_record;
mod endings;
mod play;
mod suspense;
mod verdict;

use sandtable_runner::{Forces, RunError};
use sandtable_scenario::Scenario;

use crate::frame::{CASUALTY_RATIO, MARGIN, SCORE_LEAD, TURNS, measure_columns, side_column};
use crate::summary::{
    Assumption, CasualtyRatio, History, Length, Losses, Measure, Share, SideSummary, Verdict,
};
use crate::{Estimate, Histogram, Run, Summary, Totals};

impl Run<'_> {
    /// What the games in these totals came to.
    pub fn summary(&self, totals: &Totals) -> Result<Summary, RunError> {
        let (scenario, program) = (self.scenario, &self.scenario.setup.program);
        let games = Games { scenario, totals };
        let start = Forces::new(&scenario.setup)?;
        let balance = totals.outcomes.balance();
        let length = games.length();
        let mut summary = Summary {
            title: scenario.title.clone(),
            games: totals.games(),
            partial_of: Some(self.length(totals)).filter(|&whole| whole > totals.games()),
            seed: self.options.seed,
            unit_turns: totals.unit_turns,
            verdict: Verdict::default(),
            sides: [0, 1].map(|side| games.side(side, &start, self.options.profiles[side].to_string())),
            draws: games.share(totals.outcomes.draws),
            unfinished: games.share(totals.outcomes.unfinished),
            balance,
            favoured: (!balance.covers(0.5)).then_some(usize::from(balance.value < 0.5)),
            endings: games.endings(),
            losses_in: program.losses_in.clone(),
            scaled: scenario.setup.scene.units.iter().any(|unit| unit.men_per_figure != 1.0),
            casualty_ratio: games.casualty_ratio(),
            margin: games.column(MARGIN).distribution(),
            close: games.close(),
            score_lead: program.score.map(|_| games.column(SCORE_LEAD).distribution()),
            measures: games.measures(),
            notable: games.notable(),
            play: totals.record.as_ref().map(|record| games.play(record, &length)).transpose()?,
            length,
            assumptions: assumptions(scenario),
            ai_check: None,
            record: None,
        };
        summary.ai_check = if self.has_decisions() {
            ai_check::judge(&summary, &totals.with_novice)
        } else {
            Some(ai_check::needless())
        };
        summary.verdict = verdict::write(&summary);
        Ok(summary)
    }
}

/// A run's totals, with the scenario that gives them meaning.
struct Games<'a> {
    scenario: &'a Scenario,
    totals: &'a Totals,
}

impl Games<'_> {
    fn column(&self, name: &str) -> Histogram {
        self.totals.columns.get(name).cloned().unwrap_or_default()
    }

    fn share(&self, games: u64) -> Share {
        Share { games, rate: Estimate::rate(games, self.totals.games()) }
    }

    /// A total as a mean for one game.
    fn mean(&self, total: u64) -> f64 {
        total as f64 / self.totals.games().max(1) as f64
    }

    fn history(&self, side: usize) -> Option<f64> {
        self.scenario.sides[side].history.as_ref().map(|history| history.losses)
    }

    fn side(&self, side: usize, start: &Forces, player: String) -> SideSummary {
        let (info, program) = (&self.scenario.sides[side], &self.scenario.setup.program);
        let column = |what| self.column(&side_column(self.scenario, side, what));
        let losses = |start: f64, what, history: Option<f64>| {
            let lost = column(what);
            Losses { start, lost: lost.distribution(), history: history.map(|value| among(&lost, value)) }
        };
        let strength = match program.strength {
            Some(_) => losses(start.strength[side], "strength_lost", None),
            None => {
                let figures_a_man = start.strength[side] / start.men[side];
                losses(
                    start.strength[side],
                    "figures_lost",
                    self.history(side).map(|men| men * figures_a_man),
                )
            }
        };
        SideSummary {
            name: info.key.clone(),
            label: crate::wording::sentence_case(&info.name),
            player,
            wins: self.share(self.totals.outcomes.wins[side]),
            strength,
            men: losses(start.men[side], "men_lost", self.history(side)),
            score: program.score.map(|_| column("score").distribution()),
        }
    }

    fn casualty_ratio(&self) -> CasualtyRatio {
        let ratios = self.column(CASUALTY_RATIO);
        let history = self.history(0).zip(self.history(1)).filter(|&(_, second)| second > 0.0);
        CasualtyRatio {
            strength: self.totals.strength_lost.ratio(),
            men: self.totals.men_lost.ratio(),
            per_game: (ratios.games() > 0).then(|| ratios.distribution()),
            undefined_games: self.totals.games() - ratios.games(),
            history: history.map(|(first, second)| among(&ratios, first / second)),
        }
    }

    fn length(&self) -> Length {
        let (turns, turn_limit) = (self.column(TURNS), self.scenario.setup.scene.turn_limit);
        let over_by = |turn: u32| self.mean(turns.count(|length| length <= turn.into()));
        Length {
            turns: turns.distribution(),
            over_by: (0..=turns.quantile(1.0) as u32).map(over_by).collect(),
            turn_limit,
            at_limit: self.share(turns.count(|length| length >= turn_limit.into())),
            minutes_per_turn: self.scenario.minutes_per_turn,
        }
    }

    fn measures(&self) -> Vec<Measure> {
        let measures = self.scenario.setup.program.measures.iter().zip(measure_columns(self.scenario));
        measures
            .map(|((name, _), column)| Measure {
                name: name.clone(),
                values: self.column(&column).distribution(),
            })
            .collect()
    }
}

fn among(games: &Histogram, value: f64) -> History {
    History { value, percentile: games.percentile_of(value) }
}

fn assumptions(scenario: &Scenario) -> Vec<Assumption> {
    let assumed = scenario.parameters.iter().filter(|it| it.parameter.assumed).map(|it| Assumption {
        name: it.parameter.name.clone(),
        value: it.value.clone(),
        reason: it.parameter.description.clone(),
    });
    assumed.collect()
}
