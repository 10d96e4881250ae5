//! Ideas about where to move. Each of a unit's [destinations](super::destinations) is valued by its outlook.

use sandtable_resolver::{Fault, Heading};
use sandtable_table::{Role, Route, Spot};

use super::guidance::Station;
use super::ideas::{Thinker, Worth};
use super::outlook::Outlook;
use crate::lore::{Landmark, Stance, TRIFLE};

/// A move must be this much better than standing, or units would fidget.
const INERTIA: f32 = 0.01;

/// The march being thought about.
pub struct Stride<'o> {
    pub outlook: &'o Outlook,
    action: u16,
    cost: i64,
    pub reach: f32,
    pub exact: bool,
    /// The worth of giving no order, and the worth that a spot must have.
    baseline: Worth,
    to_beat: f32,
    /// An enemy is in range, but something is in the way of the strike.
    pub is_blocked: bool,
    /// This march, of those that the unit has, leaves it a strike.
    leaves_strike: bool,
}

impl Thinker<'_, '_> {
    /// Proposes the places that are better than this one.
    pub fn march(&mut self, action: u16, outlook: &mut Option<Outlook>) -> Result<(), Fault> {
        let roams = self.roams();
        if !roams && self.is_well_placed() {
            return Ok(());
        }
        let Some(cost) = self.cost(action, None)? else { return Ok(()) };
        let reach = self.game.reach(action, self.unit, None)?;
        let exact = self.game.action(action).movement.is_some_and(|movement| movement.exact);
        let outlook = self.outlook(outlook)?;
        let mut baseline = self.baseline(outlook.here);
        baseline.prospects += INERTIA * baseline.prospects.abs() + TRIFLE * 0.01;
        // A move has to beat standing and striking, or the strike would be a reason to move.
        let is_blocked = outlook.here.harm > 0.0 && !self.has_target();
        let standing = baseline.total() - baseline.harm + if is_blocked { 0.0 } else { outlook.here.harm };
        let takes_any = self.menu.compulsory || self.guidance.demands(action) || roams;
        let to_beat = if takes_any { f32::MIN } else { standing };
        let leaves_strike = self.leaves_strike(action, outlook);
        let stride =
            Stride { outlook, action, cost, reach, exact, baseline, to_beat, is_blocked, leaves_strike };
        self.list_spots(&stride);
        if roams {
            self.list_more_spots(&stride);
        }
        Ok(())
    }

    /// The best that a unit with some outlook could do with the rest of its turn, and what that would cost:
    /// to stand and strike or, if that is to be thought of, to march.
    pub fn best_course(
        &mut self,
        outlook: &Outlook,
        spent: Option<i64>,
        may_march: bool,
    ) -> Result<(Worth, i64), Fault> {
        let is_unspent = spent == Some(0) || !self.strikes_here();
        let standing =
            if is_unspent { outlook.here } else { self.worth_at(outlook, &outlook.home, spent, false) };
        let best =
            (standing, if standing.harm > 0.0 && self.strikes_here() { outlook.terms.costs[0] } else { 0 });
        let is_free = may_march && spent.is_some();
        let Some((action, reach)) = outlook.traits.march.filter(|_| is_free) else { return Ok(best) };
        // A march in a later phase is paid for there.
        let cost = if self.menu.actions.contains(&action) { self.cost(action, None)? } else { Some(0) };
        let Some(cost) = cost else { return Ok(best) };
        let (first, leaves_strike) = (self.desk.scratch.ideas.len(), self.leaves_strike(action, outlook));
        self.list_spots(&Stride {
            outlook,
            action,
            cost,
            reach,
            exact: false,
            baseline: Worth::default(),
            to_beat: standing.total(),
            is_blocked: false,
            leaves_strike,
        });
        let marches = self.desk.scratch.ideas.drain(first..).map(|idea| (idea.gain, idea.cost as i64));
        Ok(marches.fold(best, |best, next| if next.0.total() > best.0.total() { next } else { best }))
    }

    fn leaves_strike(&mut self, action: u16, outlook: &Outlook) -> bool {
        let (desk, ground) = (&mut *self.desk, self.view.grounds[0]);
        let target = desk.scratch.foes[outlook.list].iter().find(|foe| foe.strikes[1].range() > 0.0);
        target.is_some_and(|foe| {
            let marched =
                Stance { posture: desk.memory.drill(outlook.traits.id, action).leads_to.as_actor, ground };
            desk.memory.matchup(marched, desk.situation.views[foe.slot].as_target()).now.range() > 0.0
        })
    }

    /// Whether the unit has no call to be anywhere else: it is at its post, or in the middle of its
    /// shooting, or in cover with a target.
    fn is_well_placed(&self) -> bool {
        let is_posted =
            matches!(self.guidance.station, Station::Hold(it) if self.primer.portals.contains(it));
        if is_posted && self.is_stationed() || self.has_struck && self.has_target() {
            return !self.menu.compulsory;
        }
        let shelters = self.primer.shelters[self.kind].areas;
        self.temperament.caution > 0.0
            && self.primer.contact_gap == 0.0
            && !self.has_calls()
            && !self.menu.compulsory
            && !(shelters & self.game.ground_of(self.unit)).is_empty()
            && self.strikes_here()
            && self.has_target()
    }

    /// Whether the unit has a strike to make from where it stands, as far as this menu can tell.
    fn has_target(&self) -> bool {
        !self.strikes_here()
            || self.desk.scratch.ideas.iter().any(|idea| idea.end.is_none() && idea.gain.harm > 0.0)
    }

    /// Whether a spot is at a wall that is fought across, where a unit faces the wall whoever else is about.
    pub fn faces_outward(&self, spot: Spot) -> bool {
        let features = self.game.setup().ground.features();
        matches!(spot, Spot::Post { portal, .. } if matches!(features[portal].role, Role::Portal { contact_across: true, .. }))
    }

    pub fn end_of(&self, route: &Route) -> Landmark {
        Landmark {
            point: route.end.centre,
            ..self.primer.landmarks.at(&self.game.setup().ground, route.spot)
        }
    }

    /// Weighs a spot, unless it would take the unit out of what the plan has it hold.
    #[inline]
    pub fn consider(&mut self, stride: &Stride<'_>, heading: Spot, end: Landmark) {
        if let (Station::Hold(_), Some(lure)) = (self.guidance.station, &stride.outlook.lure)
            && self.has_reached(lure, &stride.outlook.home)
            && !self.has_reached(lure, &end)
        {
            return;
        }
        let mut worth = self.worth_at(stride.outlook, &end, self.spent(stride.cost), true);
        worth.harm *= f32::from(stride.leaves_strike);
        if worth.total() > stride.to_beat && self.primer.digest.actions[usize::from(stride.action)].opens_menu
        {
            worth.safety -= self.reactions_at(stride.outlook, &end);
        }
        if worth.total() > stride.to_beat {
            let focus = stride.outlook.focus.filter(|_| !self.faces_outward(end.spot));
            let face =
                focus.map(|focus| self.point_to_face(stride.outlook, end.point, focus.footprint.centre));
            let order = self.order(stride.action, None, Some(Heading { spot: heading, face }));
            let strike =
                if worth.harm > 0.0 && self.strikes_here() { stride.outlook.terms.costs[1] } else { 0 };
            self.propose(order, worth.over(&stride.baseline), stride.cost + strike, Some(end.point));
        }
    }
}
