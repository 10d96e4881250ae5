//! Reads a book's files, following `extends` and `use`.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::fault::{Fallible, Faults};
use crate::syntax::ast::{Declaration, Declared, Name};
use crate::{Library, Problem, Problems, Source, limits, syntax};

/// Some of a book's files, by index. Later ones amend earlier ones.
pub type Scope = BTreeSet<usize>;

/// One parsed file.
#[derive(Clone, Debug)]
pub struct File {
    pub declarations: Vec<Declaration>,
    /// This file and all that it builds on: the book as its own examples see it.
    pub scope: Scope,
    /// It came in through a `use`, so its title and units give way to those of the book proper.
    pub borrowed: bool,
}

/// The files, each after those that it builds on, and their sources, in the order that they were opened.
pub fn load(roots: &[Arc<Source>], library: &dyn Library) -> Result<(Vec<File>, Vec<Arc<Source>>), Problems> {
    let mut loader = Loader {
        library,
        files: Vec::new(),
        sources: Vec::new(),
        loaded: Vec::new(),
        faults: Faults::default(),
    };
    let mut earlier = Scope::new();
    for root in roots {
        loader.admit(root).map_err(Problem::new)?;
        let index = loader.index_of(root).unwrap_or_else(|| loader.read(root, earlier.clone(), false));
        earlier.extend(loader.scope_of(index).into_iter().flatten());
    }
    loader.faults.into_problems(&loader.sources).or((loader.files, loader.sources))
}

struct Loader<'a> {
    library: &'a dyn Library,
    files: Vec<File>,
    sources: Vec<Arc<Source>>,
    /// For each source, its index among the files, once all that it builds on has been read.
    loaded: Vec<Option<usize>>,
    faults: Faults,
}

impl Loader<'_> {
    fn index_of(&self, source: &Source) -> Option<usize> {
        self.sources.iter().position(|known| **known == *source)
    }

    fn scope_of(&self, source: usize) -> Option<&Scope> {
        self.loaded[source].map(|file| &self.files[file].scope)
    }

    fn admit(&self, source: &Source) -> Result<(), String> {
        within_size(source)?;
        if self.sources.len() >= limits::FILES {
            return Err(format!("a book can have at most {} files", limits::FILES));
        }
        Ok(())
    }

    fn read(&mut self, source: &Arc<Source>, mut scope: Scope, borrowed: bool) -> usize {
        let index = self.sources.len();
        self.sources.push(Arc::clone(source));
        self.loaded.push(None);
        let declarations = syntax::parse_file(&source.text, index as u16, &mut self.faults);
        for declaration in &declarations {
            if let Declared::Import { extends } = declaration.kind
                && !self.faults.is_full()
            {
                let imported = self.import(&declaration.name, source, borrowed || !extends);
                scope.extend(self.faults.keep(imported).into_iter().flatten());
            }
        }
        scope.insert(self.files.len());
        self.loaded[index] = Some(self.files.len());
        self.files.push(File { declarations, scope, borrowed });
        index
    }

    fn import(&mut self, name: &Name, from: &Source, borrowed: bool) -> Fallible<Scope> {
        let at = name.at;
        let source = self.library.find(&name.text, from).map_err(|why| at.fault(why))?;
        let index = match self.index_of(&source) {
            Some(index) => index,
            None => {
                self.admit(&source).map_err(|why| at.fault(why))?;
                self.read(&source, Scope::new(), borrowed)
            }
        };
        self.scope_of(index).cloned().ok_or_else(|| {
            let open = (index..self.sources.len()).filter(|&source| self.loaded[source].is_none());
            let circle: Vec<_> =
                open.chain([index]).map(|source| self.sources[source].name.as_str()).collect();
            at.fault(format!("these books build on each other in a circle: {}", circle.join(" → ")))
        })
    }
}

/// Refuses text that is too long to be a rule book.
pub fn within_size(source: &Source) -> Result<(), String> {
    if source.text.len() > limits::FILE_BYTES {
        return Err(format!("{} is over the limit of {} KiB", source.name, limits::FILE_BYTES / 1024));
    }
    Ok(())
}
