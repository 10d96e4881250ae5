//! What is legal in a scenario but probably not meant.

use sandtable_resolver::scene::{Aim, Arrival};
use sandtable_resolver::{Fault, Game};
use sandtable_rules::program::{Look, Target};
use sandtable_table::{Shape, Spot, Surface};

use crate::Scenario;

impl Scenario {
    /// What is legal but probably not meant, such as an objective that nobody can reach in time.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.parsed.warnings.clone();
        let scene = &self.setup.scene;
        for entry in self.entries.iter().filter(|entry| !entry.units.is_empty()) {
            if let Some(turn) = entry.arrival.as_ref().filter(|turn| turn.value > scene.turn_limit) {
                let (name, turn, limit) = (&entry.name, turn.value, scene.turn_limit);
                warnings
                    .push(format!("{name} would arrive on turn {turn}, but the game ends with turn {limit}"));
            }
        }
        if scene.surface != Surface::None {
            warnings.extend(self.off_the_table());
            warnings.extend(self.out_of_reach());
        }
        warnings
    }

    fn off_the_table(&self) -> impl Iterator<Item = String> {
        let size = self.setup.scene.size;
        let beyond_an_edge = move |shape: &Shape| {
            let all = |test: &dyn Fn(f32, f32) -> bool, axis| {
                shape.points().iter().all(|point| test(point[axis], size[axis]))
            };
            (0..2_usize).any(|axis| all(&|at, _| at < 0.0, axis) || all(&|at, edge| at > edge, axis))
        };
        let lost = self.setup.scene.terrain.iter().filter(move |terrain| beyond_an_edge(&terrain.shape));
        lost.map(|terrain| format!("{} lies wholly off the table", terrain.name))
    }

    /// The objectives, and the features that plans name, which no unit meant for them can get to in time.
    fn out_of_reach(&self) -> Vec<String> {
        let (scene, kinds) = (&self.setup.scene, &self.setup.program.terrain_kinds);
        let mut game = Game::new(&self.setup);
        // A fault here would come again in play, where it is reported with its game.
        let mut too_far = |feature, units: &mut dyn Iterator<Item = usize>| {
            let turns: Option<Vec<f32>> =
                units.map(|unit| earliest_turn(&mut game, unit, feature).ok()?).collect();
            turns?.into_iter().min_by(f32::total_cmp).filter(|&turn| turn > scene.turn_limit as f32)
        };
        let warning = |whose: &str, feature: usize, turn: f32| {
            let when = if turn.is_finite() {
                format!("at one move a turn it takes until turn {turn}")
            } else {
                "there is no way there".into()
            };
            format!("{whose} can reach {} by turn {}: {when}", scene.terrain[feature].name, scene.turn_limit)
        };
        let mut warnings = Vec::new();
        for (feature, terrain) in scene.terrain.iter().enumerate() {
            if kinds[usize::from(terrain.kind)].look != Look::Objective {
                continue;
            }
            for (index, side) in scene.sides.iter().enumerate() {
                let mut units = (0..scene.units.len()).filter(|&unit| scene.units[unit].side == index);
                let turn = too_far(feature, &mut units);
                warnings
                    .extend(turn.map(|turn| warning(&format!("no unit of {}", side.name), feature, turn)));
            }
        }
        for (side, directive) in
            scene.sides.iter().flat_map(|side| side.plan.iter().map(move |line| (side, line)))
        {
            if let Aim::Hold(feature) | Aim::Attack(feature) = directive.aim {
                let whose = format!("no unit that the plan of {} sends", side.name);
                warnings.extend(
                    too_far(feature, &mut directive.units.iter()).map(|turn| warning(&whose, feature, turn)),
                );
            }
        }
        warnings.dedup();
        warnings
    }
}

/// The first turn in which a unit could get to a feature, at its best starting speed and with every door
/// and place open. It is `None` for a unit that no action moves, since other rules may.
fn earliest_turn(game: &mut Game<'_>, slot: usize, feature: usize) -> Result<Option<f32>, Fault> {
    let setup = game.setup();
    let (unit, mut speed) = (setup.unit(slot), 0.0_f32);
    for (index, action) in setup.program.actions.iter().enumerate() {
        if action.movement.is_some() && game.holds(action.ever, slot, None)? {
            let target =
                action.target.map(|target| if matches!(target, Target::Terrain(_)) { feature } else { slot });
            speed = speed.max(game.reach(index as u16, slot, target)?);
        }
    }
    let goal = setup.ground.spot_in(feature);
    let mut going = game.survey(slot)?.to_vec();
    for (going, terrain) in going.iter_mut().zip(&setup.scene.terrain) {
        if terrain.joins.is_some() || terrain.capacity.is_some() {
            going.rate = going.rate.max(1.0);
        }
    }
    let shape = &setup.scene.terrain[feature].shape;
    // The way is to the feature's middle, and its edge may be this much nearer.
    let slack = match goal {
        Spot::Open(centre) => shape.points().iter().map(|point| point.distance(centre)).fold(0.0, f32::max),
        _ => shape.length() / 2.0,
    };
    going[feature].rate = going[feature].rate.max(1.0);
    let distance = (game.way(unit.spot, goal, &going).cost - slack - unit.size.max_element() / 2.0).max(0.0);
    let first_turn = if let Arrival::Turn(turn) = unit.arrival { turn } else { 1 };
    Ok((speed > 0.0).then(|| (first_turn - 1) as f32 + (distance / speed).ceil()))
}
