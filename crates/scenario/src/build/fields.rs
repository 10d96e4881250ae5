//! The starting values of the book's own fields.

use sandtable_rules::Problems;
use sandtable_rules::program::Owner;

use super::{Context, position};
use crate::forces;
use crate::format::read::unknown_key;
use crate::format::{Fields, Read};
use crate::origin::Noted;

impl Context<'_> {
    /// A thing's fields: those `given`, or else its type's `start`, or else the book's defaults.
    pub(super) fn values(
        &self,
        owner: Owner,
        start: Option<&[i64]>,
        given: Option<&Fields>,
        problems: &mut Problems,
    ) -> Vec<i64> {
        let fields = self.program.fields_of(owner);
        let mut values =
            start.map_or_else(|| fields.iter().map(|field| field.default).collect(), <[i64]>::to_vec);
        let Some(Fields { given, keys }) = given else { return values };
        let names = fields.iter().map(|field| if field.hidden { "" } else { field.name.as_str() });
        for line in &given.0 {
            let Some(index) = position(&line.name, names.clone()) else {
                let known = keys.iter().copied().chain(names.clone().filter(|name| !name.is_empty()));
                let help = if forces::is_cell(&line.name.origin) {
                    "to keep a column that is no part of the game, start its heading with #"
                } else {
                    "it is neither a key of scenario files nor a field in the rules"
                };
                let mut problem = unknown_key(&line.name, known);
                problem.help.get_or_insert_with(|| help.to_owned());
                problems.push(problem);
                continue;
            };
            let Some(text) = String::read(&line.value, problems) else { continue };
            let value = self.program.parse_value(fields[index].ty, &text, &self.request.names);
            if let Some(value) = value.map_err(|cause| line.value.origin.problem(cause)).noted(problems) {
                values[index] = value;
            }
        }
        values
    }
}
