//! What happened within games, from the runner's record.

use sandtable_runner::record::{Activity, HeatGrid, Results, STRENGTH_PARTS};
use sandtable_runner::{Forces, Record, RunError};

use super::{Games, suspense};
use crate::summary::{Band, CommandFate, FirstMove, HeatMaps, Length, Play, RuleUse, UnitFate};
use crate::{Estimate, Histogram, Outcomes};

/// Each side must give the first order in this many games for its worth to be measured.
const FEWEST_FIRST_MOVES: u64 = 20;

impl Games<'_> {
    pub(super) fn play(&self, record: &Record, length: &Length) -> Result<Play, RunError> {
        Ok(Play {
            strength_by_turn: [0, 1].map(|side| strength_by_turn(record, side)),
            suspense: suspense::measure(record, &self.totals.outcomes, length),
            first_move: first_move(record),
            loss_kinds: self.scenario.setup.program.losses.clone(),
            units: self.units(record)?,
            commands: self.commands(record),
            heat: self.heat(record),
            rules: self.rules(record),
        })
    }

    fn never_fought(&self, activity: &Activity) -> f64 {
        self.mean(self.totals.games() - activity.fought)
    }

    /// Where there are no orders to give, nobody is idle.
    fn idle(&self, activity: &Activity) -> f64 {
        let has_orders = !self.scenario.setup.program.actions.is_empty();
        f64::from(has_orders) * activity.idle_turns as f64 / activity.turns.max(1) as f64
    }

    fn units(&self, record: &Record) -> Result<Vec<UnitFate>, RunError> {
        let (setup, games) = (&self.scenario.setup, self.totals.games());
        let units = setup.scene.units.iter().zip(&record.units).zip(Forces::of_units(setup)?);
        let fates = units.map(|((unit, record), strength)| UnitFate {
            name: unit.name.clone(),
            side: unit.side,
            command: setup.scene.commands[unit.command].name.clone(),
            troop: setup.program.troops[usize::from(unit.troop)].name.clone(),
            figures: unit.figures,
            men_per_figure: unit.men_per_figure,
            survived: Estimate::rate(record.survived, games),
            figures_left: self.mean(record.figures_left),
            lost: record.lost.iter().map(|&figures| self.mean(figures)).collect(),
            strength_lost: strength - self.mean(record.strength_left) / STRENGTH_PARTS,
            inflicted: self.mean(record.inflicted),
            idle: self.idle(&record.activity),
            never_fought: self.never_fought(&record.activity),
            stuck: self.mean(record.stuck),
        });
        Ok(fates.collect())
    }

    fn commands(&self, record: &Record) -> Vec<CommandFate> {
        let scene = &self.scenario.setup.scene;
        let commands = scene.commands.iter().zip(&record.commands).enumerate();
        commands
            .filter(|&(index, _)| scene.units.iter().any(|unit| unit.command == index))
            .map(|(_, (command, activity))| CommandFate {
                name: command.name.clone(),
                side: command.side,
                idle: self.idle(activity),
                never_fought: self.never_fought(activity),
            })
            .collect()
    }

    fn heat(&self, record: &Record) -> Option<HeatMaps> {
        let HeatGrid { columns, rows, cell } = HeatGrid::new(&self.scenario.setup)?;
        let means = |maps: &[Vec<u64>; 2], parts: f64| {
            maps.each_ref().map(|map| map.iter().map(|&total| self.mean(total) / parts).collect())
        };
        let (presence, losses) = (means(&record.presence, 1.0), means(&record.losses, STRENGTH_PARTS));
        Some(HeatMaps { columns, rows, cell, presence, losses })
    }

    fn rules(&self, record: &Record) -> Vec<RuleUse> {
        let program = &self.scenario.setup.program;
        let uses = program.tallies.iter().zip(&record.tallies).map(|(tally, record)| RuleUse {
            kind: tally.kind,
            name: tally.name.clone(),
            file: program.line(tally.location).0.into(),
            line: tally.location.line,
            uses: record.uses,
            per_game: self.mean(record.uses),
            games: self.mean(record.games),
        });
        uses.collect()
    }
}

fn strength_by_turn(record: &Record, side: usize) -> Vec<Band> {
    let add = |histogram: &mut Histogram, games: &[u64]| {
        (0..).zip(games).for_each(|(percent, &games)| histogram.add(f64::from(percent) / 100.0, games));
    };
    let mut ended = Histogram::default();
    let mut bands = vec![Band { p5: 1.0, p25: 1.0, median: 1.0, p75: 1.0, p95: 1.0 }];
    for turn in &record.turns {
        add(&mut ended, &turn.ended[side]);
        let mut all = ended.clone();
        add(&mut all, &turn.going_on[side]);
        let [p5, p25, median, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map(|share| all.quantile(share));
        bands.push(Band { p5, p25, median, p75, p95 });
    }
    bands
}

fn first_move(record: &Record) -> Option<FirstMove> {
    let outcomes = |[first, second, draws]: Results| Outcomes { wins: [first, second], draws, unfinished: 0 };
    let [leading, following] = record.first_order.map(outcomes);
    let games = [leading.games(), following.games()];
    let is_shared = games[0].min(games[1]) >= FEWEST_FIRST_MOVES;
    is_shared.then(|| FirstMove { games, worth: leading.balance().minus(following.balance()) })
}
