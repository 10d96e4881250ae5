//! Examples and questions.

use super::{Lowerer, Val};
use crate::model::{self, Effects, Expr, Given, Phrase, Property, Ty};
use crate::program::{GivenTerrain, GivenUnit, Trial};
use crate::{Fraction, limits};

impl<'a> Lowerer<'a> {
    pub(super) fn trial(&mut self, trial: &'a model::Trial) {
        for given in &trial.givens {
            self.locals[given.input.local] = Val::Const(given.id.into());
        }
        let (units, terrain): (Vec<_>, Vec<_>) =
            trial.givens.iter().partition(|given| given.input.ty == Ty::UNIT);
        let report = |(name, ty): &(String, Ty)| (name.clone(), self.registers.dedicated(0), ty.settled());
        self.program.trial = Some(Trial {
            name: trial.name.clone(),
            reports: trial.reports.iter().map(report).collect(),
            units: units.into_iter().map(|given| self.given_unit(given)).collect(),
            terrain: terrain.into_iter().map(|given| self.given_terrain(given)).collect(),
            dice: trial.dice.iter().map(|face| self.constant(face)).collect(),
            choices: trial.choices.iter().map(|answer| self.constant(answer)).collect(),
            orders: trial.orders.clone(),
            ending: trial.ending,
            reads_things: self.model.rules[trial.body].effects.any_of(Effects::READS_THINGS),
        });
        self.at = self.model.rules[trial.body].at;
        self.program.entry = self.code(|this| {
            this.shuffle_all();
            this.run_all([trial.body]);
            this.give(Val::Const(0));
        });
    }

    fn gap(&mut self, given: &'a Given) -> Option<Fraction> {
        given.gap.as_ref().map(|gap| Fraction::from_bits(self.constant(gap)))
    }

    fn given_unit(&mut self, given: &'a Given) -> GivenUnit {
        let troop = &self.program.troops[usize::from(given.kind)];
        let (usual, fields) = (troop.figures, troop.values.clone());
        let figures = self.bounded(&given.values, Property::Figures, 0..=limits::FIGURES);
        GivenUnit {
            name: given.input.name.clone(),
            troop: given.kind,
            enemy: given.enemy,
            figures: figures.map_or(usual, |figures| figures as u32),
            values: self.overlay(fields, &given.values),
            gap: self.gap(given),
            aspect: given.aspect,
            inside: given.inside,
            post: given.post,
        }
    }

    fn given_terrain(&mut self, given: &'a Given) -> GivenTerrain {
        let fields = self.program.terrain_kinds[usize::from(given.kind)].values.clone();
        GivenTerrain {
            name: given.input.name.clone(),
            kind: given.kind,
            values: self.overlay(fields, &given.values),
            gap: self.gap(given),
            joins: given.joins,
        }
    }

    /// On failure, a note just before the `Fail` says what was found.
    pub(super) fn expect(&mut self, condition: &'a Expr, text: &str, telling: &'a [Phrase]) {
        let holds = self.chunk.label();
        self.branch(condition, true, holds);
        if !telling.is_empty() {
            self.note(telling, None);
        }
        self.fail(&format!("expected `{text}`"));
        self.chunk.bind(holds);
    }

    pub(super) fn report(&mut self, index: usize, value: &'a Expr) {
        let result = self.operand(value);
        if let Some(trial) = &self.program.trial {
            self.copy(trial.reports[index].1, result);
        }
    }
}
