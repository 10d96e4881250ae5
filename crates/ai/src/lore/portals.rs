//! How each kind of unit can get through a shut portal, found by working at it.

use sandtable_rules::program::Target;
use sandtable_table::{FeatureSet, Spot};

use super::digest::Purpose;
use super::lab::{Bout, OUT_OF_REACH};
use super::scholar::Scholar;

/// What an action does to a portal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// It opens it, sooner or later.
    Opens,
    /// It takes the unit or a party across.
    Carries,
}

/// An action with which a kind can get through a portal.
#[derive(Clone, Copy, Debug)]
pub struct Means {
    pub action: u16,
    pub portal: usize,
    pub passage: Passage,
    /// The ends from which a sketch allows it.
    pub from_end: [bool; 2],
    /// The share of the unit that it takes across at a time.
    pub share: f32,
}

impl Scholar<'_, '_> {
    /// Every means that a kind has.
    pub fn means(&mut self, kind: usize) -> Vec<Means> {
        let (setup, primer) = (self.lab.game.setup(), self.primer);
        let mut means: Vec<Means> = Vec::new();
        for (portal, action) in primer
            .portals
            .iter()
            .flat_map(|it| primer.digest.with_purpose(Purpose::Job).map(move |job| (it, job)))
        {
            let Some(Target::Terrain(wanted)) = self.lab.game.action(action).target else { continue };
            if wanted.is_none_or(|wanted| setup.is_terrain(portal, wanted)) {
                means.extend(self.try_portal(kind, action, portal));
            }
        }
        means
    }

    fn try_portal(&mut self, kind: usize, action: u16, portal: usize) -> Option<Means> {
        let (primer, lab) = (self.primer, &mut *self.lab);
        let (setup, spec) = (lab.game.setup(), lab.game.action(action));
        let (slot, side) = (primer.kinds[kind].slot, primer.kinds[kind].side);
        let bout = |end: usize| {
            let ground = primer.landmarks.ground_at(&setup.ground, Spot::Post { portal, end });
            let enemy = (&primer.plain[primer.typical[1 - side]], FeatureSet::EMPTY);
            Bout { units: [(&primer.plain[kind], ground), enemy], gap: OUT_OF_REACH, aspect: 0 }
        };
        lab.stage(primer, &bout(0));
        if !(lab.game.holds(spec.ever, slot, None).ok()?
            && lab.game.holds(spec.ever_aimed, slot, Some(portal)).ok()?)
        {
            return None;
        }
        let was_shut = lab.game.survey(slot).ok()?[portal].rate <= 0.0;
        let [aimed, ready] = [(spec.aimed, Some(portal)), (spec.ready, None)].map(|(condition, target)| {
            let ends = [0, 1].map(|end| {
                lab.stage(primer, &bout(end));
                lab.game.holds(condition, slot, target).unwrap_or(false)
            });
            // Conditions that hold at neither end are waiting on something that a sketch lacks.
            if ends == [false; 2] { [true; 2] } else { ends }
        });
        let from_end = [0, 1].map(|end| aimed[end] && ready[end]);
        let start = bout(usize::from(from_end == [false, true]));
        let (mut passage, mut share) = (None, 1.0);
        lab.persist(primer, &start, (action, Some(portal)), |game| {
            if game.ground_of(slot) != start.units[0].1 {
                let left_behind = game.state().figures(slot) as f32 / primer.kinds[kind].figures as f32;
                (passage, share) =
                    (Some(Passage::Carries), if left_behind < 1.0 { 1.0 - left_behind } else { 1.0 });
            } else if was_shut && game.survey(slot).is_ok_and(|going| going[portal].rate > 0.0) {
                passage = Some(Passage::Opens);
            }
            passage.is_some()
        });
        Some(Means { action, portal, passage: passage?, from_end, share })
    }
}
