//! What a book declares that needs no checking of expressions: its words, dice and parameters.

use indexmap::{IndexMap, IndexSet};
use sandtable_dice::{Die, MAX_FACE};

use crate::fault::{Fallible, Faults};
use crate::outline::{Outline, Space, within_count};
use crate::parameter::Param;
use crate::program::{ASPECTS, DistanceUnit, Type};
use crate::syntax::ast::{Declared, Expr, ExprKind, Name};
use crate::syntax::numbered_die;
use crate::{limits, literal};

#[derive(Debug, Default)]
pub struct Glossary {
    pub distance_unit: DistanceUnit,
    /// Every word. One that is in two vocabularies is listed once.
    pub words: IndexSet<String>,
    /// The words of each word type, by its name.
    pub vocabularies: IndexMap<String, Vec<i64>>,
    pub dice: IndexMap<String, Die>,
    pub parameters: IndexMap<String, Param>,
}

impl Glossary {
    pub fn new(outline: &Outline, faults: &mut Faults) -> Self {
        let mut glossary = Self { distance_unit: outline.distance_unit, ..Self::default() };
        glossary.words.extend(ASPECTS.map(str::to_owned));
        glossary.vocabularies.insert("aspect".to_owned(), (0..ASPECTS.len() as i64).collect());
        for item in outline.items(Space::Vocabulary).values() {
            let words = match &item.current.kind {
                Declared::Words(words) => words.clone(),
                Declared::Deck(cards) => cards.iter().map(|(card, _)| card.clone()).collect(),
                _ => continue,
            };
            faults.keep(glossary.add_vocabulary(&item.current.name, &words));
        }
        for item in outline.items(Space::Die).values() {
            if let Declared::Die(faces) = &item.current.kind {
                faults.keep(glossary.add_die(&item.current.name, faces));
            }
        }
        for (&name, item) in outline.items(Space::Parameter) {
            if let Declared::Parameter(declared) = &item.current.kind
                && let Some(parameter) =
                    faults.keep(Param::new(&item.current.name, declared, item.default, &mut glossary))
            {
                glossary.parameters.insert(name.to_owned(), parameter);
            }
        }
        glossary
    }

    pub fn add_vocabulary(&mut self, name: &Name, words: &[Name]) -> Fallible<u16> {
        if self.vocabularies.contains_key(&name.text) {
            return Err(name.at.fault(format!("there is already a type called `{}`", name.text)));
        }
        let mut members = Vec::new();
        for word in words {
            within_count(self.words.len(), word)?;
            let index = self.words.insert_full(word.text.clone()).0 as i64;
            if members.contains(&index) {
                return Err(word.at.fault(format!("`{}` is listed twice", word.text)));
            }
            members.push(index);
        }
        Ok(self.vocabularies.insert_full(name.text.clone(), members).0 as u16)
    }

    /// The vocabularies that hold all these words.
    pub fn vocabularies_with<'a>(&'a self, words: &'a [i64]) -> impl Iterator<Item = u16> + 'a {
        let holds_all = |members: &Vec<i64>| words.iter().all(|word| members.contains(word));
        (0..)
            .zip(self.vocabularies.values())
            .filter(move |(_, members)| holds_all(members))
            .map(|(index, _)| index)
    }

    pub fn word(&self, text: &str) -> Option<i64> {
        self.words.get_index_of(text).map(|index| index as i64)
    }

    pub fn show(&self, ty: Type, value: i64) -> String {
        literal::show(ty, value, self.distance_unit, |word| self.words.get_index(word))
    }

    fn add_die(&mut self, name: &Name, listed: &[Expr]) -> Fallible<()> {
        let face = |value| literal::plain(value, Type::Whole, self.distance_unit);
        let mut faces = Vec::new();
        for entry in listed {
            let (low, high) = match &entry.kind {
                ExprKind::Range(low, high) => (face(low)?, face(high)?),
                _ => (face(entry)?, face(entry)?),
            };
            if low > high {
                return Err(entry.at.fault("this range runs backwards"));
            }
            if low.abs().max(high.abs()) > MAX_FACE {
                return Err(entry.at.fault(format!("a face can be at most {MAX_FACE} either side of zero")));
            }
            within_faces(faces.len() as i64 + high - low + 1, name)?;
            faces.extend(low..=high);
        }
        self.dice.insert(name.text.clone(), Die { name: name.text.clone(), faces });
        Ok(())
    }

    pub fn die(&self, name: &Name) -> Fallible<Die> {
        if let Some(die) = self.dice.get(&name.text) {
            return Ok(die.clone());
        }
        let Some(digits) = numbered_die(&name.text) else {
            let rollable = self.parameters.iter().filter(|(_, parameter)| parameter.ty.is_none());
            let known = self.dice.keys().chain(rollable.map(|(name, _)| name)).map(String::as_str);
            let fault = name.at.fault(format!("there is no die called `{}`", name.text));
            return Err(fault.suggest(&name.text, known.chain(["d6", "d10", "d20"])));
        };
        let sides = digits.parse().unwrap_or(i64::MAX);
        within_faces(sides, name)?;
        Ok(Die::numbered(sides as u32))
    }
}

fn within_faces(faces: i64, die: &Name) -> Fallible<()> {
    if !(1..=limits::FACES).contains(&faces) {
        return Err(die.at.fault(format!("a die has from 1 to {} faces", limits::FACES)));
    }
    Ok(())
}
