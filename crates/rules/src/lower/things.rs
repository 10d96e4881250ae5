//! Fields, troop types and kinds of terrain, whose values must be known before play.

use std::ops::RangeInclusive;

use super::{Lowerer, Val};
use crate::model::{Expr, Function, Property, ThingKind, Ty};
use crate::program::{Field, Going, Owner, TerrainKind, Troop};
use crate::{Fraction, limits};

/// What a troop type, a kind of terrain or a `given` sets.
pub type Values = [(Property, Expr)];

fn find(values: &Values, wanted: Property) -> Option<&Expr> {
    values.iter().rfind(|(property, _)| *property == wanted).map(|(_, value)| value)
}

impl<'a> Lowerer<'a> {
    pub(super) fn things(&mut self) {
        let model = self.model;
        for (owner, fields) in model.fields.iter().enumerate() {
            for field in fields {
                let (name, ty, default) =
                    (field.name.clone(), field.default.ty.settled(), self.constant(&field.default));
                let (span, hidden) = (field.span, field.hidden);
                self.program.fields[owner].push(Field { name, ty, default, span, constant: true, hidden });
            }
        }
        self.program.troops = model.troops.iter().map(|kind| self.troop(kind)).collect();
        self.program.terrain_kinds = model.terrain_kinds.iter().map(|kind| self.terrain_kind(kind)).collect();
    }

    /// Works out a constant while no other code is being written.
    pub(super) fn constant(&mut self, value: &'a Expr) -> i64 {
        self.draft(&[], |this| this.operand_constant(value))
    }

    pub(super) fn operand_constant(&mut self, value: &'a Expr) -> i64 {
        match self.operand(value) {
            Val::Const(constant) if self.chunk.is_reachable() => constant,
            _ => {
                if self.faults.is_empty() {
                    let fault = value.at.fault("this cannot be worked out before the game starts");
                    self.faults.push(
                        fault.help("it may use numbers, parameters and tables, but nothing that is in play"),
                    );
                }
                0
            }
        }
    }

    /// A whole-number property, if it is set.
    pub(super) fn bounded(
        &mut self,
        values: &'a Values,
        property: Property,
        range: RangeInclusive<i64>,
    ) -> Option<i64> {
        let value = find(values, property)?;
        let number = self.constant(value);
        if !range.contains(&number) && self.faults.is_empty() {
            let (low, high) = range.into_inner();
            self.faults.push(value.at.fault(format!("this is {number}, but must be from {low} to {high}")));
        }
        Some(number)
    }

    fn switch(&mut self, values: &'a Values, property: Property) -> bool {
        self.bounded(values, property, 0..=1) == Some(1)
    }

    fn extent(&mut self, values: &'a Values, property: Property) -> Fraction {
        let Some(value) = find(values, property) else { return Fraction::ONE };
        let extent = Fraction::from_bits(self.constant(value));
        if extent <= Fraction::ZERO && self.faults.is_empty() {
            self.faults.push(value.at.fault("a footprint must be more than nothing across"));
        }
        extent
    }

    /// Changes the starting values of fields.
    pub(super) fn overlay(&mut self, mut fields: Vec<i64>, values: &'a Values) -> Vec<i64> {
        for (property, value) in values {
            if let Property::Field(field) = *property {
                fields[usize::from(field)] = self.constant(value);
            }
        }
        fields
    }

    fn starting_values(&mut self, owner: Owner, values: &'a Values) -> Vec<i64> {
        self.overlay(self.program.fields_of(owner).iter().map(|field| field.default).collect(), values)
    }

    fn troop(&mut self, kind: &'a ThingKind) -> Troop {
        let values = &kind.values;
        let fewest = self.bounded(values, Property::FewestFigures, 0..=limits::FIGURES);
        let most = self.bounded(values, Property::MostFigures, fewest.unwrap_or(0)..=limits::FIGURES);
        let most = most.unwrap_or(limits::FIGURES);
        let figures = self.bounded(values, Property::Figures, fewest.unwrap_or(0)..=most).unwrap_or(1);
        Troop {
            name: kind.name.clone(),
            lineage: kind.lineage.clone(),
            figures: figures as u32,
            figure_limits: fewest.unwrap_or(figures.min(1)) as u32..=most as u32,
            width: self.extent(values, Property::Width),
            depth: self.extent(values, Property::Depth),
            parties: self.bounded(values, Property::Parties, 0..=limits::PARTIES).unwrap_or(0) as u16,
            passes_friends: self.switch(values, Property::PassesFriends),
            values: self.starting_values(Owner::Unit, values),
        }
    }

    fn terrain_kind(&mut self, kind: &'a ThingKind) -> TerrainKind {
        let values = &kind.values;
        let heights = i32::MIN.into()..=i32::MAX.into();
        TerrainKind {
            name: kind.name.clone(),
            lineage: kind.lineage.clone(),
            going: kind.going.as_ref().map_or(Going::Fixed(Fraction::ONE), |going| self.going(going)),
            halts: self.switch(values, Property::Halts),
            height: self.bounded(values, Property::Height, heights.clone()).unwrap_or(0) as i32,
            capacity: self
                .bounded(values, Property::Capacity, 0..=limits::FIGURES)
                .map(|figures| figures as u32),
            level: self.bounded(values, Property::Level, heights).unwrap_or(0) as i32,
            contact_across: self.switch(values, Property::ContactAcross),
            look: kind.look.unwrap_or_default(),
            values: self.starting_values(Owner::Terrain, values),
        }
    }

    fn going(&mut self, Function { inputs, value }: &'a Function) -> Going {
        match self.draft(inputs, |this| this.operand(value)) {
            Val::Const(bits) => {
                let going = Fraction::from_bits(bits);
                if going < Fraction::ZERO {
                    self.faults.push(value.at.fault("`going` cannot be less than 0"));
                }
                Going::Fixed(going)
            }
            computed => Going::Computed(self.place_routine(computed, Ty::NUMBER)),
        }
    }
}
