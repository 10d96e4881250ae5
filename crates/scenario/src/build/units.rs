//! The roster: each unit's size, arrival and place on the table.

use std::ops::{Range, RangeInclusive};

use sandtable_resolver::scene::{Arrival, Terrain, Unit};
use sandtable_rules::program::{Owner, Troop};
use sandtable_rules::{Problem, Problems};
use sandtable_table::{Shape, Spot, Surface, Vec2, heading};

use super::cast::Group;
use super::parameters::Resolved;
use super::{Context, find, is_called};
use crate::format::{self, Key, Length, Named};
use crate::limits::{MAX_FIGURES, MAX_PIECES, MAX_TURNS};
use crate::origin::{At, Noted, Origin};

/// The gap between the units of one entry, as a share of their width.
const DEFAULT_SPACING: f32 = 0.25;

/// What an entry of `[units]` came to.
#[derive(Clone, Debug)]
pub struct Placed {
    pub path: String,
    pub name: String,
    pub side: usize,
    /// Its units' places in the roster.
    pub units: Range<usize>,
    pub count: Resolved,
    pub figures: Resolved,
    pub figure_limits: RangeInclusive<u32>,
    /// `None` if it waits to be called.
    pub arrival: Option<Resolved>,
    /// Its point as written, if it has one, and the largest that it could be.
    pub at: Option<(Vec2, Vec2)>,
}

/// The problem with a unit that the table has no room for.
pub fn misplaced(origin: &Origin, message: String) -> Problem {
    origin
        .problem(message)
        .help("move it, or give `in = \"AREA\"` to have it stand on the nearest free ground")
}

impl Context<'_> {
    /// The units that have no mistake, each with where its position was written, and a note of each entry.
    pub(super) fn units(
        &self,
        terrain: &[Option<Terrain>],
        problems: &mut Problems,
    ) -> (Vec<(Origin, Unit)>, Vec<Placed>) {
        let (mut roster, mut entries) = (Vec::new(), Vec::new());
        for group in &self.cast.groups {
            entries.extend(self.enlist(group, terrain, &mut roster, problems));
        }
        for (index, side) in self.cast.sides.iter().enumerate().filter(|_| !self.cast.has_strays) {
            if !self.cast.groups.iter().any(|group| group.side == index && group.present > 0) {
                let problem =
                    side.name.origin.problem(format!("the side `{}` has no units", side.name.value));
                problems.push(
                    problem.help(format!("give a unit `side = \"{}\"` and some figures", side.name.value)),
                );
            }
        }
        (roster, entries)
    }

    fn enlist(
        &self,
        group: &Group<'_>,
        terrain: &[Option<Terrain>],
        roster: &mut Vec<(Origin, Unit)>,
        problems: &mut Problems,
    ) -> Option<Placed> {
        let Named { id, name, value: written } = group.entry;
        let troops = &self.program.troops;
        let index = written.troop.required(&name.origin, "\"infantry\"", problems).and_then(|name| {
            find("troop type", name, troops.iter().map(|troop| troop.name.as_str())).noted(problems)
        });
        let troop = index.map(|index| &troops[index]);
        let values = self.values(
            Owner::Unit,
            troop.map(|troop| troop.values.as_slice()),
            Some(&written.fields),
            problems,
        );
        let arrival = self.arrival(written, problems);
        let men_per_figure = self.men_per_figure(group).noted(problems);
        let anchor = self.anchor(group.entry, terrain).noted(problems).flatten();
        let (troop, index, anchor) = (troop?, index?, anchor?);
        let figures = figures(group, troop).noted(problems)?;
        let size = self.footprint(written, troop).noted(problems)?;
        let facing = written
            .facing
            .get()
            .map_or_else(|| self.default_facing(anchor, terrain), |facing| heading(facing.0));
        let spots = self.spread(group, anchor, facing, size, problems);

        let first = roster.len();
        roster.extend(group.unit_names().zip(spots).map(|(name, spot)| {
            let unit = Unit {
                name,
                side: group.side,
                command: group.command,
                troop: index as u16,
                figures: figures.value,
                men_per_figure: men_per_figure.unwrap_or(1.0),
                size,
                spot,
                roughly: group.present > 1 || !written.at.written,
                facing,
                arrival: comes_on(arrival.as_ref()),
                values: values.clone(),
            };
            (position_origin(group.entry).clone(), unit)
        }));
        Some(Placed {
            path: format!("units.{id}"),
            name: name.value.clone(),
            side: group.side,
            units: first..roster.len(),
            count: group.count.clone(),
            figures,
            figure_limits: *troop.figure_limits.start()..=MAX_FIGURES.min(*troop.figure_limits.end()),
            arrival,
            at: written
                .at
                .get()
                .and_then(|at| self.table.coordinates(at).ok())
                .map(|at| (at, self.table.last)),
        })
    }

    /// The turn on which it comes on, unless it waits to be called.
    fn arrival(&self, written: &format::Unit, problems: &mut Problems) -> Option<Resolved> {
        let turn =
            || self.parameters.whole(&written.arrival, 0..=MAX_TURNS, problems).unwrap_or(Resolved::plain(0));
        (!is_called(&written.arrival)).then(turn)
    }

    fn men_per_figure(&self, group: &Group<'_>) -> Result<f64, Problem> {
        match group
            .entry
            .value
            .men_per_figure
            .get()
            .or(self.cast.sides[group.side].value.men_per_figure.get())
        {
            Some(men) if men.0 <= 0.0 => Err(men.origin.problem("a figure must stand for more than 0 men")),
            men => Ok(men.map_or(1.0, |men| men.0)),
        }
    }

    fn footprint(&self, written: &format::Unit, troop: &Troop) -> Result<Vec2, Problem> {
        let side = |key: &Key<Length>, default: f32| {
            key.get().map_or(Ok(default), |length| self.table.extent(length))
        };
        Ok(Vec2::new(
            side(&written.width, troop.width.to_f32())?,
            side(&written.depth, troop.depth.to_f32())?,
        ))
    }

    /// Where an entry's units gather, or `None` if that rests on a mistake reported elsewhere.
    fn anchor(
        &self,
        entry: &Named<format::Unit>,
        terrain: &[Option<Terrain>],
    ) -> Result<Option<Spot>, Problem> {
        let format::Unit { at, in_, post, .. } = &entry.value;
        let inside = in_.get().map(|name| Ok::<_, Problem>((self.find_place(name)?, name))).transpose()?;
        if let Some(name) = post.get() {
            if let Some(at) = at.get() {
                return Err(at
                    .origin
                    .problem("a unit at a `post` has no point of its own")
                    .help("take out `at`"));
            }
            let portal = self.find_feature(name)?;
            return terrain[portal]
                .as_ref()
                .map(|feature| post_at(portal, feature, name, inside))
                .transpose();
        }
        if let Some(at) = at.get().filter(|_| self.table.surface == Surface::None) {
            return Err(at
                .origin
                .problem("there is no table to stand on")
                .help("add a [table] with a width and a depth"));
        }
        let point = at.get().map(|at| self.table.spot(at)).transpose()?;
        match (inside, point) {
            (Some((Some(index), name)), _) => {
                terrain[index].as_ref().map(|area| spot_in(index, area, name, point)).transpose()
            }
            (_, Some(point)) => Ok(Some(Spot::Open(point))),
            _ if self.table.surface == Surface::None => Ok(Some(Spot::Open(Vec2::ZERO))),
            _ if at.written => Ok(None),
            _ => Err(entry.name.origin.problem(format!("{} has no position", entry.name.value)).help(
                "add `at = [x, y]`, `in = \"AREA\"` or `post = \"PORTAL\"`; a reserve's is where it comes on",
            )),
        }
    }

    /// Away from the nearest table edge.
    fn default_facing(&self, spot: Spot, terrain: &[Option<Terrain>]) -> Vec2 {
        let point = match spot {
            Spot::Open(point) => point,
            Spot::Middle(feature) | Spot::Post { portal: feature, .. } => {
                terrain[feature].as_ref().map_or(Vec2::ZERO, |feature| feature.shape.centre())
            }
        };
        let far = self.table.size - point;
        let edges = [(point.y, Vec2::Y), (far.y, Vec2::NEG_Y), (point.x, Vec2::X), (far.x, Vec2::NEG_X)];
        edges.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::Y, |(_, facing)| facing)
    }

    /// A spot for each of an entry's units: in ranks from left to right, the first centred on the anchor.
    fn spread(
        &self,
        group: &Group<'_>,
        anchor: Spot,
        facing: Vec2,
        size: Vec2,
        problems: &mut Problems,
    ) -> Vec<Spot> {
        let (written, count) = (&group.entry.value, group.present);
        let abreast = self.parameters.whole(&written.abreast, 1..=MAX_PIECES as u32, problems);
        let gap = written.spacing.get().and_then(|length| self.gap(length).noted(problems));
        // With no point or ranks given, units crowd round the middle of their area.
        let (Spot::Open(centre), true) = (anchor, written.at.written || abreast.is_some()) else {
            return vec![anchor; count];
        };
        let step = match self.table.surface {
            Surface::Measured => size + gap.unwrap_or(size.x * DEFAULT_SPACING),
            _ => Vec2::ONE + gap.unwrap_or(0.0),
        };
        let abreast = abreast.map_or(count, |abreast| abreast.value as usize);
        let spot = |index: usize| {
            let (rank, file) = (index / abreast, index % abreast);
            let middle = (abreast.min(count - rank * abreast) - 1) as f32 / 2.0;
            let middle = if self.table.surface.is_grid() { middle.floor() } else { middle };
            let point =
                centre - facing.perp() * step.x * (file as f32 - middle) - facing * step.y * rank as f32;
            Spot::Open(point.clamp(Vec2::ZERO, self.table.size))
        };
        (0..count).map(spot).collect()
    }

    fn gap(&self, length: &At<Length>) -> Result<f32, Problem> {
        let gap = self.table.length(length)?;
        if gap >= 0.0 { Ok(gap) } else { Err(length.origin.problem("a gap cannot be less than 0")) }
    }
}

fn figures(group: &Group<'_>, troop: &Troop) -> Result<Resolved, Problem> {
    let figures = group.figures.clone().unwrap_or(Resolved::plain(troop.figures));
    let (low, high) = (*troop.figure_limits.start(), MAX_FIGURES.min(*troop.figure_limits.end()));
    if figures.value == 0 || (low..=high).contains(&figures.value) {
        return Ok(figures);
    }
    let origin = group.entry.value.figures.get().map_or(&group.entry.name.origin, |figures| &figures.origin);
    let problem = origin
        .problem(format!("a unit of {} has {low} to {high} figures, not {}", troop.name, figures.value));
    Err(problem.help("for a larger force, give it a `count` of units"))
}

fn comes_on(turn: Option<&Resolved>) -> Arrival {
    match turn.map(|turn| turn.value) {
        None => Arrival::Called,
        Some(0) => Arrival::Deployed,
        Some(turn) => Arrival::Turn(turn),
    }
}

/// Where an entry says where it stands.
fn position_origin(entry: &Named<format::Unit>) -> &Origin {
    let format::Unit { at, post, in_, .. } = &entry.value;
    at.get().map_or(&post.get().or(in_.get()).unwrap_or(&entry.name).origin, |at| &at.origin)
}

fn spot_in(index: usize, area: &Terrain, name: &At<String>, point: Option<Vec2>) -> Result<Spot, Problem> {
    let problem =
        |message: &str, help: &str| Err(name.origin.problem(format!("{} {message}", area.name)).help(help));
    match point {
        _ if area.joins.is_some() => problem("is a portal", "stand at it with `post`"),
        _ if matches!(area.shape, Shape::Line(_)) => {
            problem("is a line, with no inside", "give a point beside it with `at`")
        }
        None if area.capacity.is_some() => Ok(Spot::Middle(index)),
        None => Ok(Spot::Open(area.shape.centre())),
        Some(_) if area.capacity.is_some() => {
            problem("is a place, where units have no point", "take out `at`")
        }
        Some(point) if area.shape.contains(point) => Ok(Spot::Open(point)),
        Some(_) => problem("does not hold this unit's point", "move `at`, or take out one of `at` and `in`"),
    }
}

fn post_at(
    portal: usize,
    feature: &Terrain,
    name: &At<String>,
    inside: Option<(Option<usize>, &At<String>)>,
) -> Result<Spot, Problem> {
    let joins = feature.joins.ok_or_else(|| {
        name.origin
            .problem(format!("{} is not a portal", feature.name))
            .help("a portal is a line with `joins`")
    })?;
    let end = match inside {
        None => usize::from(joins[0].is_none()),
        Some((place, name)) => joins
            .iter()
            .position(|&joined| joined == place)
            .ok_or_else(|| name.origin.problem(format!("{} does not join `{}`", feature.name, name.value)))?,
    };
    Ok(Spot::Post { portal, end })
}
