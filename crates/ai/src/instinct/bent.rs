//! Departures from the trained instinct, for a style or for an expert's way.

use super::cues::Cue::{Order, Spot};
use super::cues::{Act, Company, Cue, Cues};
use crate::Style;

/// Some cues, each with the points that it is worth on top of what the network says.
#[derive(Clone, Copy, Debug)]
pub struct Bent(&'static [(Cue, f32)]);

impl Bent {
    pub const NONE: Self = Self(&[]);
    pub const EAGER: Self =
        Self(&[(Spot(Company::NearAny), 15.0), (Order(Act::Harm), 7.5), (Order(Act::Charge), 1.5)]);
    pub const WARY: Self = Self(&[
        (Spot(Company::FreshThreat), -7.5),
        (Spot(Company::SpentThreat), -6.0),
        (Spot(Company::Taken), -6.0),
        (Spot(Company::FriendsAtHand), 4.5),
        (Spot(Company::Shelter), 7.5),
        (Order(Act::Hurt), -6.0),
    ]);
    pub const ROOTED: Self = Self(&[(Order(Act::Distance), -6.0), (Order(Act::March), -1.5)]);

    pub fn of(style: Style) -> Self {
        match style {
            Style::Steady => Self::NONE,
            Style::Cautious => Self::WARY,
            Style::Bold => Self::EAGER,
        }
    }

    /// The points that it adds to an order, over giving none.
    #[inline]
    pub fn points(self, order: &Cues, idle: &Cues) -> f32 {
        self.0.iter().map(|&(cue, points)| points * (order[cue] - idle[cue])).sum()
    }
}
