//! Writes a scenario out again, with settings in it and its comments kept.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use relative_path::RelativePath;
use sandtable_rules::{Problem, Problems, identifier};
use toml_edit::{DocumentMut, TableLike};

use crate::edit::{as_json, put, table_at, to_toml};
use crate::files::{self, Contents, Files, Kind, SCENARIO_FILE, bundle};
use crate::limits::FORMAT;
use crate::settings::Applied;
use crate::tree::{Entry, Table};
use crate::{Inputs, Settings};

/// Where the files go in a copy that cannot keep its scenario file at the top.
const PARTS_FOLDER: &str = "parts";
/// Where an [`Extension`] keeps the scenario that it extends.
const BASE_FOLDER: &str = "original";

/// A scenario file that extends another.
#[derive(Clone, Debug)]
pub struct Extension {
    /// Its text.
    pub text: String,
    /// What must lie beside it, by path: a copy of the other scenario, unless that is a bundled one.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Inputs {
    /// The text of the scenario's own file with the settings written in, its comments and order kept.
    pub fn text_with(&self, settings: &Settings) -> Result<String, Problems> {
        if !self.variants.is_empty() {
            let problem = Problem::new("a scenario with a variant on top cannot be written as one file");
            return Err(problem.help("write a scenario that `extends` this one, and start from that").into());
        }
        let text = self.text(self.entry()).unwrap_or_default();
        self.written_into(text, settings)
    }

    /// A short scenario that extends this one, variants and all, and holds only the settings.
    pub fn extension(&self, settings: &Settings) -> Result<Extension, Problems> {
        let (mut base, mut files) = (self.name().to_owned(), Vec::new());
        if !(self.entry().starts_with(bundle::ROOT) && self.variants.is_empty()) {
            let mut copy = self.rearranged(self.files.clone())?;
            base = SCENARIO_FILE.to_owned();
            for (number, variant) in (1..).zip(&self.variants) {
                let layer = Contents::text(&self.variant_over(variant, &base)?);
                base = format!("with-variant-{number}.toml");
                copy.insert(base.clone(), layer);
            }
            base = files::join(BASE_FOLDER, &base);
            files.extend(
                copy.iter().map(|(name, file)| (files::join(BASE_FOLDER, name), file.bytes().to_vec())),
            );
        }
        Ok(Extension { text: self.written_into(&extending(&base), settings)?, files })
    }

    /// A variant as a scenario that extends what lies below it.
    fn variant_over(&self, variant: &str, base: &str) -> Result<String, Problem> {
        let text = self.text(variant).unwrap_or_default();
        if Kind::of(variant) == Some(Kind::Rules) {
            return Ok(format!("{}special_rules = {}\n", extending(base), toml_edit::Value::from(text)));
        }
        let mut document: DocumentMut = text.parse().map_err(|error| Problem::new(format!("{error}")))?;
        if !(document.contains_key("rules") && document.contains_key("sides")) {
            document.insert("extends", toml_edit::value(base));
        }
        Ok(document.to_string())
    }

    fn written_into(&self, text: &str, settings: &Settings) -> Result<String, Problems> {
        if *settings == Settings::default() {
            return Ok(text.to_owned());
        }
        let (book, mut problems) = (self.book()?, Problems::default());
        let tree = self.parsed().tree.as_ref().and_then(|tree| tree.table());
        let mut tree =
            tree.ok_or_else(|| Problem::new("settings can be written only into a scenario"))?.clone();
        let Applied { parameters, mut paths } = settings.apply(&mut tree, book, &mut problems);
        for (name, value) in parameters {
            for home in homes_of(&name, &tree) {
                let path = [home, vec![name.clone()]].concat();
                tree.merge(Table::holding(&path, value.clone()));
                paths.push(path.iter().map(|key| identifier(key)).collect());
            }
        }
        let mut document: DocumentMut = text.parse().map_err(|error| Problem::new(format!("{error}")))?;
        paths.iter().for_each(|path| write(document.as_table_mut(), &tree, path, true));
        problems.or(document.to_string())
    }

    /// Writes a folder that is ready to run, with the rules, the variants and these settings, and lists
    /// its files. It overwrites nothing.
    pub fn copy_to(&self, folder: &Path, settings: &Settings) -> Result<Vec<PathBuf>, Problems> {
        let mut files = self.files.clone();
        files.insert(self.entry().to_owned(), Contents::text(&self.text_with(settings)?));
        for name in self.variant_files() {
            files.insert(name.clone(), self.shelf().require(&name)?.contents);
        }
        let files: Vec<_> = self
            .rearranged(files)?
            .into_iter()
            .map(|(name, file)| (RelativePath::new(&name).to_path(folder), file))
            .collect();
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            let problem = Problem::new(format!("`{}` already exists", path.display()));
            return Err(problem.help("choose a new folder; nothing was written").into());
        }
        for (index, (path, contents)) in files.iter().enumerate() {
            if let Err(error) = create(path, &contents.bytes()) {
                // Half a scenario would stand in the way of a second try.
                files[..index].iter().for_each(|(written, _)| _ = fs::remove_file(written));
                return Err(Problem::new(format!("cannot write `{}`: {error}", path.display())).into());
            }
        }
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    /// The files by their names in a copy, in which each still finds those that it names.
    fn rearranged(&self, files: Files) -> Result<Files, Problem> {
        let own = || files.keys().filter(|name| !name.starts_with(bundle::ROOT));
        let levels_up =
            own().map(|name| name.split('/').take_while(|&step| step == "..").count()).max().unwrap_or(0);
        let name_is_taken = self.entry() != SCENARIO_FILE && files.contains_key(SCENARIO_FILE);
        let nested = !self.is_lone_book() && (levels_up > 0 || name_is_taken);
        let own_folder =
            if nested { PARTS_FOLDER.to_owned() + &"/own".repeat(levels_up) } else { String::new() };
        let home = format!("{}/", files::folder(self.entry()));

        let mut copy = Files::new();
        if nested {
            let text = extending(&files::join(&own_folder, self.entry()));
            copy.insert(SCENARIO_FILE.to_owned(), Contents::text(&text));
        }
        for (name, contents) in files {
            let bundled = [&home, bundle::RULES_FOLDER, bundle::SCENARIOS_FOLDER]
                .into_iter()
                .find_map(|folder| name.strip_prefix(folder));
            let new_name = match bundled {
                _ if name == self.entry() && !nested && !self.is_lone_book() => SCENARIO_FILE.to_owned(),
                Some(name) => files::join("", name),
                None => files::join(&own_folder, &name),
            };
            if new_name.starts_with("..") || new_name.contains(['\\', ':']) {
                return Err(Problem::new(format!(
                    "`{name}` cannot be copied: it would lie outside the new folder"
                )));
            }
            // The user's own file beats a bundled one of its name, which it goes on finding in the binary.
            if !(name.starts_with(bundle::ROOT) && copy.contains_key(&new_name)) {
                copy.insert(new_name, contents);
            }
        }
        Ok(copy)
    }
}

fn extending(base: &str) -> String {
    format!("format = {FORMAT}\nextends = {}\n", toml_edit::Value::from(base))
}

fn create(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(files::disk::folder_of(path))?;
    fs::File::create_new(path)?.write_all(bytes).inspect_err(|_| _ = fs::remove_file(path))
}

/// The tables in which to write a parameter so that it wins: `[set]`, and that of a plan in force whose
/// side has plans that set it.
fn homes_of(parameter: &str, tree: &Table) -> Vec<Vec<String>> {
    let id = identifier(parameter);
    let in_plan = |(key, side): (&String, &Entry)| {
        let plans = tree.table("plans")?.table(key)?;
        let chosen = identifier(side.node.table()?.get("plan")?.text()?);
        plans.get(&chosen)?;
        plans.0.values().find_map(|plan| plan.node.table()?.table("set")?.get(&id))?;
        Some(vec!["plans".to_owned(), key.clone(), chosen, "set".to_owned()])
    };
    let sides = tree.table("sides").into_iter().flat_map(|sides| &sides.0);
    sides.filter_map(in_plan).chain([vec!["set".to_owned()]]).collect()
}

/// Copies the value at a path from the tree into the document.
fn write(document: &mut dyn TableLike, tree: &Table, path: &[String], is_top: bool) {
    let Some((entry, rest)) = path.split_first().and_then(|(id, rest)| Some((tree.0.get(id)?, rest))) else {
        return;
    };
    let keys: Vec<String> = document.iter().map(|(key, _)| key.to_owned()).collect();
    let key = keys.iter().find(|key| identifier(key) == path[0]).unwrap_or(&entry.key);
    if let Some(branch) = entry.node.table().filter(|_| !rest.is_empty()) {
        write(table_at(document, key), branch, rest, false);
        return;
    }
    put(document, key, to_toml(&as_json(&entry.node)));
    // A new position or shape has taken the place of the old one.
    for displaced in keys.iter().filter(|key| !is_top && tree.get(&identifier(key)).is_none()) {
        document.remove(displaced);
    }
}
