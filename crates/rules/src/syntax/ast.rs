//! A book as it is written.

use crate::Fraction;
use crate::fault::{At, Fallible};
use crate::program::{Arithmetic, Comparison, DistanceUnit, Owner, Span};

/// A name, or the text between quotes.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub at: At,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub at: At,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Whole(i64),
    Number(Fraction),
    Flag(bool),
    None,
    Text(String),
    Name(String),
    /// `6"`, `(roll d6) inches`
    Measure(Box<Expr>, DistanceUnit),
    /// `unit.figures`
    Member(Box<Expr>, Name),
    /// `f(a, b)`, and also `a.f(b)`.
    Call(Name, Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `unit is line`
    Is(Box<Expr>, Name),
    /// `A if C else B if D else E`: conditions with their values, and the last value.
    Cases(Vec<(Expr, Expr)>, Option<Box<Expr>>),
    Roll(Box<Roll<Expr, Name>>),
    Chance(Box<Expr>),
    /// `can fire(unit, target)`
    Can(Name, Vec<Expr>),
    /// `cost of fire(unit, target)`
    Cost(Name, Vec<Expr>),
    Modifiers(Vec<(Name, Expr)>),
    Range(Box<Expr>, Box<Expr>),
    List(Vec<Expr>),
    /// The argument of a query: `u in units where …: VALUE`.
    Each(Box<Each>, Option<Box<Expr>>),
    /// The argument `to: unit`.
    Labelled(Name, Box<Expr>),
}

impl Expr {
    /// The name, if that is all there is.
    pub fn as_name(&self) -> Option<Name> {
        match &self.kind {
            ExprKind::Name(text) => Some(Name { text: text.clone(), at: self.at }),
            _ => None,
        }
    }

    /// The parts between `and`s.
    pub fn conjuncts(&self) -> Vec<&Self> {
        let (mut parts, mut pending) = (Vec::new(), vec![self]);
        while let Some(part) = pending.pop() {
            match &part.kind {
                ExprKind::Binary(Operator::And, a, b) => pending.extend([&**b, &**a]),
                _ => parts.push(part),
            }
        }
        parts
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Arithmetic(Arithmetic),
    Compare(Comparison),
    And,
    Or,
}

/// `x in GROUP where …`
#[derive(Clone, Debug)]
pub struct Each {
    pub variable: Name,
    pub group: Expr,
    pub filter: Option<Expr>,
}

/// A roll whose numbers are of type `E` and whose die is a `D`. The typed tree uses it too.
#[derive(Clone, Debug)]
pub struct Roll<E, D> {
    pub count: Option<E>,
    pub die: D,
    pub reroll: Option<(Bound, E)>,
    pub explode: Option<(Bound, E)>,
    pub keep: Option<(Keeping, E)>,
    pub reading: Option<(Scoring, E)>,
}

impl<E, D> Roll<E, D> {
    /// The same roll with another die, and each of its numbers converted.
    pub fn convert<F, G>(&self, die: G, mut each: impl FnMut(&E) -> Fallible<F>) -> Fallible<Roll<F, G>> {
        fn part<T: Copy, E, F>(
            part: &Option<(T, E)>,
            each: impl FnOnce(&E) -> Fallible<F>,
        ) -> Fallible<Option<(T, F)>> {
            part.as_ref().map(|(how, number)| Ok((*how, each(number)?))).transpose()
        }
        Ok(Roll {
            count: self.count.as_ref().map(&mut each).transpose()?,
            die,
            reroll: part(&self.reroll, &mut each)?,
            explode: part(&self.explode, &mut each)?,
            keep: part(&self.keep, &mut each)?,
            reading: part(&self.reading, &mut each)?,
        })
    }

    /// Whether it is just `roll NAME`.
    pub fn is_bare(&self) -> bool {
        self.count.is_none()
            && self.reroll.is_none()
            && self.explode.is_none()
            && self.keep.is_none()
            && self.reading.is_none()
    }
}

/// `6`, `4+` or `3 or less`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exactly,
    AtLeast,
    AtMost,
}

/// `keep highest`, `drop lowest` and so on.
#[derive(Clone, Copy, Debug)]
pub struct Keeping {
    pub drop: bool,
    pub highest: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Scoring {
    Faces(Bound),
    Against { winning_ties: bool },
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub at: At,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Let(Typed, Expr),
    /// `=`, or with an operation `+=` and `-=`.
    Assign(Expr, Option<Arithmetic>, Expr),
    Remove {
        figures: Expr,
        unit: Expr,
        loss: Option<Name>,
    },
    If(Vec<(Expr, Block)>, Block),
    For(Box<Each>, Block),
    Repeat(Expr, Block),
    While(Expr, Block),
    Stop,
    Return(Option<Expr>),
    Phase(Name, Block),
    Together(Block),
    Secretly(Block),
    /// The text, and its parts: [`ExprKind::Text`] and the expressions between braces.
    Note(Name, Vec<Expr>),
    /// `win`, or without a winner `draw`.
    End(Option<Expr>, Option<Name>),
    Menu(Box<Menu>),
    Expect(Expr),
    Report(Name, Expr),
    Expr(Expr),
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub who: Expr,
    pub compulsory: bool,
    pub once: bool,
    pub actions: Vec<Name>,
    pub budget: Option<Expr>,
    pub target: Option<Expr>,
}

/// `hits: whole`
#[derive(Clone, Debug)]
pub struct Typed {
    pub name: Name,
    pub ty: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub kind: Declared,
    /// What it declares or refers to: a name, a title, or else its keyword.
    pub name: Name,
    pub replaces: bool,
}

#[derive(Clone, Debug)]
pub enum Declared {
    Title {
        author: Option<String>,
    },
    Distances(DistanceUnit),
    Losses,
    Import {
        extends: bool,
    },
    Parameter(Box<Parameter>),
    Set(Expr),
    Fields(Owner, Vec<Entry>),
    /// A troop type or a kind of terrain.
    Kind {
        owner: Owner,
        like: Option<Name>,
        entries: Vec<Entry>,
    },
    Amend(Owner, Vec<Entry>),
    Words(Vec<Name>),
    Die(Vec<Expr>),
    Deck(Vec<(Name, Expr)>),
    Rule(Vec<Typed>, Body),
    /// `setup`, `turn`, `victory` or `at limit`.
    Sequence(Block),
    Action(Box<Action>),
    Trigger {
        before: bool,
        parameters: Vec<Typed>,
        body: Block,
    },
    Whenever(Expr, Block),
    Measure(Expr),
    Trial(Box<Trial>),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub assumed: bool,
    pub ty: Option<Name>,
    pub default: Expr,
    /// A range, or a list of words.
    pub domain: Vec<Expr>,
    pub description: String,
}

/// A line of `every unit { … }`, of a troop, or of a `given`.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Name,
    pub ty: Option<Name>,
    pub value: Option<Expr>,
    pub limits: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Body {
    Value(Expr),
    Block(Block),
    /// The headings of the columns, if there are two keys, and the rows.
    Table(Vec<Heading>, Vec<(Heading, Vec<Expr>)>),
}

#[derive(Clone, Debug)]
pub struct Heading {
    /// What the key is compared with. `else` has nothing.
    pub tests: Vec<(Comparison, Expr)>,
    pub at: At,
}

#[derive(Clone, Debug, Default)]
pub struct Action {
    pub parameters: Vec<Typed>,
    pub limit: Option<(Expr, Span)>,
    pub conditions: Vec<Expr>,
    pub movement: Option<Movement>,
    pub cost: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Movement {
    pub reach: Expr,
    pub exact: bool,
    pub into: Option<Name>,
}

#[derive(Clone, Debug, Default)]
pub struct Trial {
    pub is_example: bool,
    pub settings: Vec<(Name, Expr)>,
    pub givens: Vec<Given>,
    pub dice: Vec<Expr>,
    pub choices: Vec<Expr>,
    pub orders: Vec<Expr>,
    pub ending: Option<Ending>,
    pub body: Block,
}

/// `ends won by UNIT` or `ends drawn`
#[derive(Clone, Debug)]
pub enum Ending {
    WonBy(Name),
    Drawn,
}

#[derive(Clone, Debug)]
pub struct Given {
    pub name: Name,
    pub owner: Owner,
    pub enemy: bool,
    pub kind: Name,
    pub entries: Vec<Entry>,
    /// What follows each `at`: a gap or a portal.
    pub at: Vec<Expr>,
    pub aspect: Option<Name>,
    pub inside: Option<Name>,
    pub joins: Vec<Name>,
}
