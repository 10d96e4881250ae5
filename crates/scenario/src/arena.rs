//! A scenario's rules and table, cleared for a fight between other forces.

use sandtable_rules::identifier;

use crate::Inputs;

const FILE: &str = "<arena>.toml";
const CLEARED: [&str; 5] = ["units", "commands", "terrain", "plans", "set"];

impl Inputs {
    /// The same book, sides and table with nothing on it, and then this scenario text. Special rules go
    /// too, as they name what has gone, unless the book cannot do without them.
    pub fn arena(&self, text: &str) -> Self {
        let tree = self.parsed().tree.as_ref().and_then(|tree| tree.table());
        let present = CLEARED.into_iter().filter(|key| tree.is_some_and(|tree| tree.get(key).is_some()));
        let sides = tree.and_then(|tree| tree.table("sides")).into_iter().flat_map(|sides| &sides.0);
        let planned = sides.filter(|(_, side)| side.node.table().is_some_and(|it| it.get("plan").is_some()));
        let plans = planned.map(|(key, _)| format!("sides.{}.plan", identifier(key)));
        let dropped: toml_edit::Array = present.map(String::from).chain(plans).collect();
        let without = |dropped: &toml_edit::Array| {
            let mut inputs = self.clone();
            inputs.variants.push(FILE.into());
            inputs.with_text(FILE, &format!("drop = {dropped}\n{text}"))
        };
        let bare = without(&dropped.iter().cloned().chain(["special_rules".into()]).collect());
        if bare.book().is_ok() { bare } else { without(&dropped) }
    }
}
