//! What the side's plan asks of a unit just now.

use sandtable_resolver::scene::Aim;
use sandtable_resolver::{Fault, Game, Setup};
use sandtable_rules::program::Routine;
use sandtable_table::{BitSet, PieceSet, Vec2};

use crate::instinct::Bent;
use crate::temperament::Temperament;

/// How near to a feature counts as having attacked it.
const REACHED: f32 = 1.0;

/// Where a unit is meant to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Station {
    #[default]
    Free,
    Stay,
    Rush,
    Hold(usize),
    Attack(usize),
}

/// How an expert would have a unit depart from the veteran's way.
#[derive(Clone, Copy, Debug)]
pub struct Brief {
    /// How it weighs things, in place of the veteran's temperament.
    pub temperament: Option<Temperament>,
    /// The same for its instinct.
    pub bent: Option<Bent>,
    pub errand: Option<Errand>,
    /// Where units act one at a time, it lets the others go first.
    pub waits: bool,
}

impl Brief {
    /// No departure at all.
    pub const NONE: Self = Self { temperament: None, bent: None, errand: None, waits: false };
}

/// A part of the field to make for, as the army faces: the objective there or, if there are none, the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Left,
    Centre,
    Right,
}

impl Errand {
    /// How ill a point suits it, given the way from the middle of the table and the way that the army faces.
    pub fn misfit(self, offset: Vec2, front: Vec2) -> f32 {
        match self {
            Self::Left => -offset.dot(front.perp()),
            Self::Centre => offset.length(),
            Self::Right => offset.dot(front.perp()),
        }
    }

    /// A line of march, turned to its side.
    pub fn veer(self, ahead: Vec2) -> Vec2 {
        let aside = [1.0, 0.0, -1.0][self as usize];
        (ahead + ahead.perp() * aside).normalize_or_zero()
    }
}

/// The plan's lines in force for one unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guidance {
    pub station: Station,
    pub prefer: Option<Routine>,
    always: ActionSet,
    never: ActionSet,
}

/// Room for as many actions as a book may have.
type ActionSet = BitSet<{ sandtable_rules::MAX_DECLARATIONS.div_ceil(64) }>;

impl Guidance {
    /// Whether it leaves the unit to choose its own actions and targets.
    #[inline]
    pub fn leaves_a_choice(&self) -> bool {
        self.station != Station::Rush && self.prefer.is_none() && self.always.is_empty()
    }

    #[inline]
    pub fn demands(&self, action: u16) -> bool {
        self.always.contains(action.into())
    }

    #[inline]
    pub fn forbids(&self, action: u16) -> bool {
        self.never.contains(action.into())
    }
}

/// How far each unit has got with each line of the plan.
pub struct PlanProgress {
    lines: Vec<LineProgress>,
    /// By unit of the roster: the lines that are about it.
    lines_of: Vec<Vec<usize>>,
    /// For the unit last asked about.
    guidance: Guidance,
}

#[derive(Clone, Copy, Default)]
struct LineProgress {
    triggered: PieceSet,
    carried_out: PieceSet,
}

impl PlanProgress {
    pub fn new(setup: &Setup, side: usize) -> Self {
        let plan = &setup.scene.sides[side].plan;
        let lines_of = |unit| (0..plan.len()).filter(|&line| plan[line].units.contains(unit)).collect();
        Self {
            lines: vec![LineProgress::default(); plan.len()],
            lines_of: (0..setup.scene.units.len()).map(lines_of).collect(),
            guidance: Guidance::default(),
        }
    }

    pub fn clear(&mut self) {
        self.lines.fill(LineProgress::default());
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.lines.copy_from_slice(&other.lines);
    }

    /// Reads the plan for a unit.
    #[inline]
    pub fn guidance(&mut self, game: &mut Game<'_>, slot: usize) -> Result<&Guidance, Fault> {
        if self.lines.is_empty() {
            return Ok(&self.guidance);
        }
        self.guidance = Guidance::default();
        let setup = game.setup();
        let (unit, guidance) = (setup.roster_index(slot), &mut self.guidance);
        let plan = &setup.scene.sides[setup.side(slot)].plan;
        for &index in &self.lines_of[unit] {
            let (line, progress) = (&plan[index], &mut self.lines[index]);
            if !(progress.triggered.contains(unit) || game.holds(line.when, slot, None)?) {
                continue;
            }
            match line.aim {
                Aim::Prefer(test) => guidance.prefer = Some(test),
                Aim::Do(action) => guidance.always.insert(action.into()),
                Aim::Never(action) => guidance.never.insert(action.into()),
                aim => {
                    progress.triggered.insert(unit);
                    guidance.station = progress.station(game, slot, aim);
                }
            }
        }
        Ok(guidance)
    }
}

impl LineProgress {
    fn station(&mut self, game: &Game<'_>, slot: usize, aim: Aim) -> Station {
        match aim {
            Aim::Hold(feature) => Station::Hold(feature),
            Aim::Stay => Station::Stay,
            Aim::Rush => Station::Rush,
            Aim::Attack(feature) if !self.carried_out.contains(game.setup().roster_index(slot)) => {
                if game.state().board().distance_to_feature(&game.setup().ground, slot, feature) > REACHED {
                    return Station::Attack(feature);
                }
                self.carried_out.insert(game.setup().roster_index(slot));
                Station::Free
            }
            _ => Station::Free,
        }
    }
}
