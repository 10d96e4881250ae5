//! The player that gives any legal order.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use sandtable_resolver::{Fault, Game, Heading, LegalOrder, Order, Prompt};
use sandtable_table::{Spot, Vec2};

/// How many destinations are tried before a move is given up.
const HEADINGS_TRIED: usize = 3;

/// A random legal order, or now and then none: about once for every two orders that each unit could get.
pub fn order(game: &mut Game<'_>, prompt: &Prompt, whim: &mut Pcg64Mcg) -> Result<Option<LegalOrder>, Fault> {
    let menu = &game.setup().program.menus[usize::from(prompt.menu)];
    let units = prompt.units.len();
    if !menu.compulsory && whim.random_range(0..=4 * units) == 0 {
        return Ok(None);
    }
    for unit in from_anywhere(prompt.units.iter(), units, whim) {
        for &action in from_anywhere(menu.actions.iter(), menu.actions.len(), whim) {
            if game.is_ready(action, unit)?
                && let Some(legal) = aimed_anyhow(game, prompt, action, unit, whim)?
            {
                return Ok(Some(legal));
            }
        }
    }
    Ok(None)
}

/// A random one of some options.
pub fn pick(options: &[i64], whim: &mut Pcg64Mcg) -> i64 {
    options[whim.random_range(0..options.len())]
}

/// Every item once, starting from a random one.
fn from_anywhere<I: Iterator + Clone>(
    items: I,
    count: usize,
    whim: &mut Pcg64Mcg,
) -> impl Iterator<Item = I::Item> + use<I> {
    items.cycle().skip(whim.random_range(0..count.max(1))).take(count)
}

fn aimed_anyhow(
    game: &mut Game<'_>,
    prompt: &Prompt,
    action: u16,
    unit: usize,
    whim: &mut Pcg64Mcg,
) -> Result<Option<LegalOrder>, Fault> {
    let (spec, targets) = (game.action(action), game.candidates(prompt, action, unit));
    let moves_freely = spec.movement.is_some_and(|movement| !movement.into_target);
    let targets = from_anywhere(targets.iter(), targets.len(), whim)
        .map(Some)
        .chain(spec.target.is_none().then_some(None));
    for target in targets {
        for _ in 0..if moves_freely { HEADINGS_TRIED } else { 1 } {
            let heading = if moves_freely { Some(heading(game, action, unit, target, whim)?) } else { None };
            if let Some(legal) = game.check(prompt, Order { action, unit, target, heading })? {
                return Ok(Some(legal));
            }
        }
    }
    Ok(None)
}

/// Somewhere within reach, or some terrain feature.
fn heading(
    game: &mut Game<'_>,
    action: u16,
    unit: usize,
    target: Option<usize>,
    whim: &mut Pcg64Mcg,
) -> Result<Heading, Fault> {
    let (ground, reach) = (&game.setup().ground, game.reach(action, unit, target)?);
    let (board, features) = (game.state().board(), ground.features().len());
    let mut offset = || Vec2::new(whim.random_range(-1.0..1.0), whim.random_range(-1.0..1.0));
    let (point, face) =
        (board.centre(unit) + offset() * reach, board.centre(unit) + offset() * ground.size());
    let spot = if features > 0 && whim.random_ratio(1, 4) {
        ground.spot_from(whim.random_range(0..features), board.spot(unit))
    } else {
        Spot::Open(point.clamp(Vec2::ZERO, ground.size()))
    };
    Ok(Heading { spot, face: Some(face) })
}
