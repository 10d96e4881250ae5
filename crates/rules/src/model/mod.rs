//! A book once it has been checked: every name resolved and every expression typed, whatever its
//! parameters are set to.

mod types;

use sandtable_dice::Die;

use crate::fault::At;
use crate::glossary::Glossary;
use crate::program::{
    self, Arithmetic, Command, Comparison, GivenEnding, GivenOrder, Group, Look, Query, Rounding, Span,
    Tally, Target,
};
use crate::syntax::ast::Roll;
pub use types::{Effects, Ty};

#[derive(Debug, Default)]
pub struct Model {
    pub title: String,
    pub losses_in: String,
    pub glossary: Glossary,
    /// By [`program::Owner`].
    pub fields: [Vec<Field>; 5],
    pub troops: Vec<ThingKind>,
    pub terrain_kinds: Vec<ThingKind>,
    pub decks: Vec<Deck>,
    /// For each local value in the whole book, whether anything assigns to it.
    pub reassigned: Vec<bool>,
    pub rules: Vec<Rule>,
    /// What must be known to tell whether each action is legal.
    pub actions: Vec<Action>,
    /// What each action then does.
    pub action_bodies: Vec<Option<RuleId>>,
    pub setup: Option<RuleId>,
    pub turn: Option<RuleId>,
    pub victory: Option<RuleId>,
    pub at_limit: Option<RuleId>,
    pub whenevers: Vec<RuleId>,
    pub score: Option<RuleId>,
    pub strength: Option<RuleId>,
    pub measures: Vec<(String, Expr)>,
    pub expressions: Vec<Function>,
    pub tallies: Vec<Tally>,
}

/// An index into [`Model::rules`].
pub type RuleId = usize;
/// An index into [`Model::reassigned`]. No rule calls itself, so each local needs only one.
pub type Local = usize;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub ty: Ty,
    pub at: At,
}

impl Expr {
    pub fn whole(value: i64, at: At) -> Self {
        Self { kind: Kind::Const(value), ty: Ty::WHOLE, at }
    }

    /// Zero, false or none.
    pub fn blank(ty: Ty, at: At) -> Self {
        Self { kind: Kind::Const(if ty.can_be_none() { program::NONE } else { 0 }), ty, at }
    }
}

#[derive(Clone, Debug)]
pub enum Kind {
    Const(i64),
    Local(Local),
    /// A parameter's value, or a roll of the dice that it holds.
    Parameter(usize),
    /// One of the scenario's things, with its name.
    Named(i64, String),
    Load(Box<Expr>, u16),
    Ask(Query, Vec<Expr>),
    Do(Command, Vec<Expr>),
    /// Both operands are whole numbers, or both fractions.
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    Abs(Box<Expr>),
    Widen(Box<Expr>),
    Round(Rounding, Box<Expr>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// Conditions with their values, and the value if none holds.
    Cases(Vec<(Expr, Expr)>, Box<Expr>),
    Table(Box<Table>),
    Modifiers(Vec<(String, Expr)>),
    Call(RuleId, Vec<Expr>),
    /// An action, called like a rule.
    Act(usize, Vec<Expr>),
    Can(usize, Vec<Expr>),
    Cost(usize, Vec<Expr>),
    Roll(Box<Roll<Expr, Die>>),
    Chance(Box<Expr>),
    Deal(usize),
    Shuffle(usize),
    Search(Search, Box<Each>, Option<Box<Expr>>),
    Choose(Box<Choose>),
}

/// The queries. Those that need a value for each member have it beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Any,
    Sum,
    First,
    Best,
    Least,
    Random,
}

#[derive(Clone, Debug)]
pub struct Each {
    pub variable: Local,
    pub ty: Ty,
    pub members: Members,
    pub filters: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub enum Members {
    Group(Group, Vec<Expr>),
    Range(Expr, Expr),
    List(Vec<Expr>),
}

#[derive(Clone, Debug)]
pub struct Choose {
    pub side: Expr,
    pub label: String,
    pub options: Each,
    pub secret: bool,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    /// The rows, then the columns if there are any.
    pub axes: Vec<Axis>,
    /// Row by row.
    pub cells: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub key: Local,
    /// The conditions of each heading.
    pub headings: Vec<Vec<Expr>>,
}

pub type Block = Vec<Stmt>;

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub at: At,
}

#[derive(Debug)]
pub enum StmtKind {
    Let(Local, Expr),
    Assign(Local, Expr),
    Store {
        thing: Expr,
        field: u16,
        change: Option<Arithmetic>,
        value: Expr,
    },
    Remove {
        unit: Expr,
        figures: Expr,
        loss: String,
    },
    If(Vec<(Expr, Block)>, Block),
    For(Box<Each>, Block),
    While(Expr, Block),
    Stop,
    Return(Option<Expr>),
    Phase(String, Block),
    Together(Block),
    Secretly(Vec<(Local, Expr)>),
    Note(Vec<Phrase>, Option<u16>),
    End(Expr, String),
    Menu(program::Menu, Expr, Expr),
    /// A condition that must hold, its text, and what to say of the values if it does not.
    Expect(Expr, String, Vec<Phrase>),
    Report(usize, Expr),
    /// Statements that one line stands for.
    Block(Block),
    Expr(Expr),
}

#[derive(Debug)]
pub enum Phrase {
    Text(String),
    Value(Expr),
}

#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub local: Local,
    pub ty: Ty,
}

/// A rule, table, trigger, step of the sequence, or the body of an action.
#[derive(Debug)]
pub struct Rule {
    pub name: String,
    pub at: At,
    pub inputs: Vec<Input>,
    pub body: Block,
    pub ty: Ty,
    /// Its triggers' effects included.
    pub effects: Effects,
    pub before: Vec<RuleId>,
    pub after: Vec<RuleId>,
    /// Set if replays and reports tell of it.
    pub tally: Option<u16>,
}

/// An expression over a unit and one more thing.
#[derive(Clone, Debug)]
pub struct Function {
    pub inputs: Vec<Input>,
    pub value: Expr,
}

#[derive(Debug, Default)]
pub struct Action {
    pub name: String,
    pub at: At,
    pub inputs: Vec<Input>,
    pub target: Option<Target>,
    pub limit: Option<Expr>,
    /// The hidden field that counts its uses, if anything needs to know.
    pub counter: Option<u16>,
    pub conditions: Vec<(Stage, Expr)>,
    pub cost: Option<Expr>,
    pub movement: Option<Movement>,
    pub tally: u16,
}

/// How much of an order must be known to test a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Ready,
    Aimed,
    Routed,
}

#[derive(Debug)]
pub struct Movement {
    pub reach: Expr,
    pub exact: bool,
    pub into_target: bool,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub default: Expr,
    pub span: Span,
    pub hidden: bool,
}

/// A troop type or a kind of terrain, with all that it inherits.
#[derive(Clone, Debug, Default)]
pub struct ThingKind {
    pub name: String,
    pub lineage: Vec<u16>,
    /// Later ones win.
    pub values: Vec<(Property, Expr)>,
    pub going: Option<Function>,
    pub look: Option<Look>,
}

/// Something that a troop type, a kind of terrain or a `given` can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Field(u16),
    Figures,
    FewestFigures,
    MostFigures,
    Width,
    Depth,
    Parties,
    PassesFriends,
    Halts,
    Height,
    Capacity,
    Level,
    ContactAcross,
}

#[derive(Debug)]
pub struct Deck {
    pub name: String,
    /// The hidden field of the game that counts its cards. One for each kind of card follows.
    pub left: u16,
    /// Each kind of card's word, and how many a shuffle puts in.
    pub cards: Vec<(i64, Expr)>,
}

#[derive(Debug)]
pub struct Trial {
    pub name: String,
    pub is_example: bool,
    pub settings: Vec<(usize, Expr)>,
    pub givens: Vec<Given>,
    pub dice: Vec<Expr>,
    pub choices: Vec<Expr>,
    pub orders: Vec<GivenOrder>,
    pub ending: Option<GivenEnding>,
    pub reports: Vec<(String, Ty)>,
    pub body: RuleId,
}

#[derive(Debug)]
pub struct Given {
    pub input: Input,
    /// Its index among the units, or among the terrain.
    pub id: u16,
    pub kind: u16,
    pub enemy: bool,
    pub values: Vec<(Property, Expr)>,
    pub gap: Option<Expr>,
    pub aspect: usize,
    pub inside: Option<u16>,
    pub post: Option<u16>,
    pub joins: Option<[Option<u16>; 2]>,
}
