//! Changes a scenario's text as a careful person would: comments, order and spelling stay as they are.

use sandtable_rules::{Problem, Problems, identifier};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::Value as Json;
use toml_edit::{DocumentMut, Item, TableLike};

use crate::files::{Contents, Found};
use crate::tree::{Table, Value};
use crate::{Inputs, forces};

/// What comes before an item in a list of several lines.
const NEW_LINE: &str = "\n    ";

/// A new value for one key of a scenario.
#[derive(Clone, Debug, Deserialize)]
pub struct Change {
    /// The keys that lead to it, however they are spelt. Tables that are missing are made.
    pub path: Vec<String>,
    /// The value. `null` takes the key out, and an object is laid over the table that is there.
    pub value: Json,
}

impl Change {
    /// The changes that add, or update, the units in rows copied from a spreadsheet with their headings.
    pub fn from_forces(text: &str) -> Result<Vec<Self>, Problems> {
        let (rows, mut units) =
            (Found { name: "pasted rows".into(), contents: Contents::text(text) }, Table::default());
        forces::read(&rows, &mut units, &mut Vec::new())?;
        let changes = units.0.values().map(|unit| Self {
            path: vec!["units".into(), unit.key.value.clone()],
            value: as_json(&unit.node),
        });
        Ok(changes.collect())
    }
}

impl Inputs {
    /// What the scenario says once all its files are merged, or `null` if they are too broken to merge.
    /// Units, terrain and the like go by their names as written, and all other keys by their identifiers.
    pub fn contents(&self) -> Json {
        let Some(tree) = self.parsed().tree.as_ref().and_then(|tree| tree.table()) else { return Json::Null };
        let keys = |value: &Value| match value.table() {
            Some(table) => table.0.iter().map(|(id, entry)| (id.clone(), as_json(&entry.node))).collect(),
            None => as_json(value),
        };
        let section = |value: &Value| match value.table() {
            Some(table) => table.0.values().map(|entry| (entry.key.as_str(), keys(&entry.node))).collect(),
            None => as_json(value),
        };
        let mut contents: Json =
            tree.0.iter().map(|(id, entry)| (id.clone(), section(&entry.node))).collect();
        let own = self.document().ok();
        contents["special_rules"] = own.as_ref().and_then(|own| own.get("special_rules")?.as_str()).into();
        contents
    }

    /// With changes to the text of the scenario's own file. Whether they make sense is known on loading.
    pub fn with_changes(&self, changes: &[Change]) -> Result<Self, Problems> {
        if changes.is_empty() {
            return Ok(self.clone());
        }
        let mut document = self.document()?;
        for Change { path, value } in changes {
            let (key, tables) = path.split_last().ok_or_else(|| Problem::new("the path is empty"))?;
            let top: &mut dyn TableLike = document.as_table_mut();
            assign(tables.iter().fold(top, |table, key| table_at(table, key)), key, value);
        }
        let changed = self.with_text(self.entry(), &document.to_string());
        let is_inherited = |change: &&Change| change.value.is_null() && changed.holds(&change.path);
        let inherited: Vec<_> = changes.iter().filter(is_inherited).collect();
        if inherited.is_empty() {
            return Ok(changed);
        }
        inherited.iter().for_each(|change| disown(&mut document, &change.path));
        Ok(self.with_text(self.entry(), &document.to_string()))
    }

    /// With an entry of the scenario's own file, such as one of its `units`, renamed where it stands.
    pub fn with_name(&self, section: &str, old: &str, new: &str) -> Result<Self, Problems> {
        if identifier(old) != identifier(new) && self.holds(&[section.into(), new.into()]) {
            return Err(Problem::new(format!("the name `{new}` is already taken")).into());
        }
        let mut document = self.document()?;
        let entries = table_at(document.as_table_mut(), section);
        let entry =
            entries.remove(&spelling(entries, old)).filter(|it| it.get("troop").or(it.get("kind")).is_some());
        entries.insert(
            new,
            entry.ok_or_else(|| Problem::new(format!("`{old}` comes from another file: rename it there")))?,
        );
        Ok(self.with_text(self.entry(), &document.to_string()))
    }

    fn document(&self) -> Result<DocumentMut, Problem> {
        self.text(self.entry()).unwrap_or_default().parse().map_err(|error| Problem::new(format!("{error}")))
    }

    fn holds(&self, path: &[String]) -> bool {
        let top = self.parsed().tree.as_ref();
        top.and_then(|top| path.iter().try_fold(top, |node, key| node.table()?.get(&identifier(key))))
            .is_some()
    }
}

/// Takes out what another file supplies. `drop` comes too early for a sheet of forces.
fn disown(document: &mut DocumentMut, path: &[String]) {
    match path {
        [units, name] if units == "units" && document.contains_key("forces") => {
            put(table_at(table_at(document.as_table_mut(), units), name), "count", 0.into());
        }
        _ => {
            let mut dropped: toml_edit::Array = match document.get("drop").and_then(Item::as_value) {
                Some(toml_edit::Value::Array(earlier)) => earlier.clone(),
                other => other.into_iter().collect(),
            };
            dropped.push(path.iter().map(|key| identifier(key)).collect::<Vec<_>>().join("."));
            put(document.as_table_mut(), "drop", dropped.into());
        }
    }
}

fn assign(table: &mut dyn TableLike, key: &str, value: &Json) {
    match value {
        Json::Null => _ = table.remove(&spelling(table, key)),
        Json::Object(entries) => {
            let table = table_at(table, key);
            entries.iter().for_each(|(key, value)| assign(table, key, value));
        }
        _ => put(table, key, to_toml(value)),
    }
}

/// A key as the table already spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let id = identifier(key);
    table.iter().map(|(key, _)| key).find(|key| identifier(key) == id).unwrap_or(key).to_owned()
}

/// The table under a key, which is made if need be.
pub fn table_at<'a>(parent: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    let key = spelling(parent, key);
    if !parent.get(&key).is_some_and(Item::is_table_like) {
        let mut table = toml_edit::Table::new();
        table.set_implicit(true);
        parent.insert(&key, Item::Table(table));
    }
    parent.get_mut(&key).and_then(Item::as_table_like_mut).expect("a table was just put there")
}

/// Sets a value, and keeps the comments around the old one.
pub fn put(table: &mut dyn TableLike, key: &str, mut value: toml_edit::Value) {
    let key = spelling(table, key);
    match table.get_mut(&key).and_then(Item::as_value_mut) {
        Some(toml_edit::Value::Array(old)) if old.to_string().contains('\n') && value.is_array() => {
            splice(old, &value.as_array().into_iter().flatten().collect::<Vec<_>>());
        }
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(&key, Item::Value(value)),
    }
}

/// Changes a list of several lines item by item, which keeps the comments between them.
fn splice(old: &mut toml_edit::Array, new: &[&toml_edit::Value]) {
    let meaning = |value: &toml_edit::Value| Json::deserialize(value.clone().into_deserializer()).ok();
    let was: Vec<_> = old.iter().map(meaning).collect();
    let is_same = |(was, new): &(&Option<Json>, &&toml_edit::Value)| **was == meaning(new);
    let start = was.iter().zip(new).take_while(is_same).count();
    let end = was[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
    let (old_end, new_end) = (was.len() - end, new.len() - end);
    (new_end..old_end).for_each(|_| _ = old.remove(new_end));
    for (index, &item) in new.iter().enumerate().take(new_end).skip(start) {
        if index < old_end {
            old.replace(index, item.clone());
        } else {
            old.insert_formatted(index, item.clone().decorated(NEW_LINE, ""));
        }
    }
}

pub fn as_json(value: &Value) -> Json {
    match value {
        Value::Text(text) => {
            // Only what reads back as the same text may lose its quotes.
            let is_plain =
                text.parse::<bool>().is_ok() || text.parse::<f64>().is_ok_and(|n| n.to_string() == *text);
            text.parse().ok().filter(|_| is_plain).unwrap_or_else(|| text.as_str().into())
        }
        Value::List(items) => items.iter().map(|item| as_json(item)).collect(),
        Value::Table(table) => {
            table.0.values().map(|entry| (entry.key.as_str(), as_json(&entry.node))).collect()
        }
    }
}

pub fn to_toml(value: &Json) -> toml_edit::Value {
    match value {
        Json::Null => "".into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => match (number.as_i64(), number.as_f64()) {
            (Some(whole), _) => whole.into(),
            (None, fraction) => fraction.unwrap_or_default().into(),
        },
        Json::String(text) => text.into(),
        Json::Array(items) if items.iter().any(Json::is_object) => {
            let mut lines = toml_edit::Array::new();
            items.iter().for_each(|item| lines.push_formatted(to_toml(item).decorated(NEW_LINE, "")));
            lines.set_trailing_comma(true);
            lines.set_trailing("\n");
            lines.into()
        }
        Json::Array(items) => items.iter().map(to_toml).collect(),
        Json::Object(entries) => entries.iter().map(|(key, value)| (key.as_str(), to_toml(value))).collect(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Scenario, Settings};

    fn changed(inputs: &Inputs, changes: Json) -> Inputs {
        let inputs = inputs.with_changes(&serde_json::from_value::<Vec<Change>>(changes).unwrap()).unwrap();
        Scenario::load(&inputs, &Settings::default()).unwrap();
        inputs
    }

    #[test]
    fn a_change_touches_only_its_own_line() {
        let before = Inputs::bundled("isandlwana").unwrap();
        let after = changed(&before, json!([{"path": ["units", "guns"], "value": {"at": [40, 30.5]}}]));
        let [before, after] = [&before, &after].map(|inputs| inputs.text(inputs.entry()).unwrap().lines());
        let differing: Vec<_> =
            before.zip(after).filter(|(old, new)| old != new).map(|(_, new)| new).collect();
        assert_eq!(differing, ["at = [40, 30.5]"]);
    }

    #[test]
    fn a_list_keeps_the_comments_between_its_items() {
        let text = |last: &str| {
            let orders = format!("[\n    # Wait.\n    {{ stay = true }},\n    # Then go.\n    {last},\n]");
            format!("extends = 'isandlwana'\n[plans.zulus.late]\norders = {orders}\n")
        };
        let orders = json!([{"stay": true}, {"free": true}, {"rush": true}]);
        let before = Inputs::from_text("late", &text("{ attack = 'Camp' }"));
        let after =
            changed(&before, json!([{"path": ["plans", "zulus", "late", "orders"], "value": orders}]));
        assert_eq!(after.text(after.entry()).unwrap(), text("{ free = true },\n    { rush = true }"));
    }

    #[test]
    fn what_another_file_supplies_can_be_taken_out() {
        let heir = Inputs::from_text("heir", "extends = 'isandlwana'\n");
        let heir = changed(&heir, json!([{"path": ["units", "Guns"], "value": null}]));
        assert!(heir.contents()["units"].get("Guns").is_none());
        assert!(heir.contents()["units"].get("Loins").is_some());
    }

    #[test]
    fn pasted_rows_become_units() {
        let rows = "Name\tSide\tTroop\tX\tY\r\nScouts\tbritish\tcavalry\t5,5\t3\r\n";
        let inputs = Inputs::bundled("isandlwana").unwrap().with_changes(&Change::from_forces(rows).unwrap());
        assert_eq!(inputs.unwrap().contents()["units"]["Scouts"]["at"], json!([5.5, 3]));
    }
}
