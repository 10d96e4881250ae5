//! A rule book with all that it extends and uses.
#![allow(missing_docs, unused_variables)]

use std::sync::Arc;

use crate::program::{DistanceUnit, Type};
use crate::{Fraction, Library, Names, Parameter, Problems, Program, Request, Source, TrialInfo};

#[derive(Clone, Debug)]
pub struct Book {}

impl Book {
    pub fn load(roots: &[Arc<Source>], library: &dyn Library) -> Result<Self, Problems> { todo!() }
    pub fn title(&self) -> &str { todo!() }
    pub fn author(&self) -> Option<&str> { todo!() }
    pub fn sources(&self) -> &[Arc<Source>] { todo!() }
    pub fn distance_unit(&self) -> DistanceUnit { todo!() }
    pub fn parameters(&self) -> &[Parameter] { todo!() }
    pub fn compile(&self, request: &Request) -> Result<Program, Problems> { todo!() }
    pub fn trials(&self) -> Vec<TrialInfo> { todo!() }
    pub fn compile_trial(&self, index: usize, request: &Request) -> Result<Program, Problems> { todo!() }
}

impl Program {
    pub fn parse_value(&self, ty: Type, text: &str, names: &Names) -> Result<i64, String> { todo!() }
    pub fn show(&self, ty: Type, value: i64) -> String { todo!() }
}

/// Reads a distance; a bare number is in the given unit.
pub fn parse_distance(text: &str, unit: DistanceUnit) -> Result<Fraction, String> { todo!() }
