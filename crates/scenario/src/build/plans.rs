//! Plans: which each side follows, and their lines as directives for the AI.

use sandtable_resolver::scene::{Aim, Directive};
use sandtable_rules::program::{Routine, Type};
use sandtable_rules::{Book, Problem, Problems, Program, identifier};
use sandtable_table::PieceSet;

use super::cast::{Group, Sides, find_side};
use super::{Context, find, parameters, position};
use crate::format::{File, Named, Order, Plan};
use crate::limits::MAX_ORDERS;
use crate::origin::{At, Noted};
use crate::tree::Node;

/// The plan that every side has, which leaves all to the AI.
pub const NO_PLAN: &str = "none";

/// The plans of both sides.
pub struct Plans<'a>([SidePlans<'a>; 2]);

#[derive(Default)]
struct SidePlans<'a> {
    all: &'a [Named<Plan>],
    /// The plan that the side follows, after those that it extends.
    followed: Vec<usize>,
}

impl<'a> SidePlans<'a> {
    /// The plan of this name, which is `None` for [`NO_PLAN`].
    fn find(&self, name: &At<String>) -> Result<Option<usize>, Problem> {
        let names = self.all.iter().map(|plan| plan.name.as_str());
        find("plan", name, names.clone().chain([NO_PLAN])).map(|_| position(name, names))
    }

    /// A plan, after all that it extends.
    fn lineage(&self, plan: usize, parents: &[Option<usize>]) -> Result<Vec<usize>, Problem> {
        let mut lineage: Vec<_> =
            std::iter::successors(Some(plan), |&plan| parents[plan]).take(parents.len() + 1).collect();
        if lineage.len() > parents.len() {
            let name = &self.all[plan].name;
            return Err(name
                .origin
                .problem(format!("the plans that `{}` extends go round in a circle", name.value)));
        }
        lineage.reverse();
        Ok(lineage)
    }

    fn followed(&self) -> impl Iterator<Item = &'a Plan> {
        self.followed.iter().map(|&plan| &self.all[plan].value)
    }

    fn others(&self) -> impl Iterator<Item = &'a Plan> {
        (0..self.all.len()).filter(|plan| !self.followed.contains(plan)).map(|plan| &self.all[plan].value)
    }
}

impl<'a> Plans<'a> {
    pub fn new(file: &'a File, sides: &Sides, book: &Book, problems: &mut Problems) -> Self {
        let mut plans = <[SidePlans<'a>; 2]>::default();
        for entry in file.plans.entries() {
            if let Some(side) = position(&entry.name, sides.iter().map(|side| side.name.as_str())) {
                plans[side].all = &entry.value.0;
            } else {
                let problem = find_side(sides, &entry.name).err();
                problems.push(
                    problem.unwrap_or_else(|| entry.name.origin.problem("name the side by its key here")),
                );
            }
        }
        let mut orders = plans.iter().flat_map(|side| side.all).flat_map(|plan| plan.value.orders.items());
        if let Some(order) = orders.nth(MAX_ORDERS) {
            problems.push(
                order.origin.problem(format!("the plans have more than the limit of {MAX_ORDERS} lines")),
            );
            return Self(Default::default());
        }
        for (plans, side) in plans.iter_mut().zip(sides) {
            let mut named = |name: Option<&At<String>>| plans.find(name?).noted(problems)?;
            let chosen = named(side.value.plan.get());
            let parents: Vec<_> = plans.all.iter().map(|plan| named(plan.value.extends.get())).collect();
            for (index, plan) in plans.all.iter().enumerate() {
                if plan.id == NO_PLAN {
                    problems.push(
                        plan.name
                            .origin
                            .problem("`none` is the name for having no plan")
                            .help("rename this one"),
                    );
                }
                for line in plan.value.set.entries() {
                    parameters::checked_name(book, line).noted(problems);
                }
                if let Some(lineage) =
                    plans.lineage(index, &parents).noted(problems).filter(|_| chosen == Some(index))
                {
                    plans.followed = lineage;
                }
            }
        }
        Self(plans)
    }

    pub fn chosen_names(&self) -> [String; 2] {
        self.0
            .each_ref()
            .map(|side| side.followed.last().map_or(NO_PLAN, |&plan| &side.all[plan].name).to_owned())
    }

    /// The parameters that the plans in force set.
    pub fn settings(&self) -> impl Iterator<Item = &'a Named<Node>> {
        self.0.iter().flat_map(SidePlans::followed).flat_map(|plan| plan.set.entries())
    }

    /// The conditions of the plans in force, in the order that [`Context::directives`] takes them.
    pub fn conditions(&self) -> Vec<&'a At<String>> {
        self.0.iter().flat_map(SidePlans::followed).flat_map(conditions).collect()
    }

    pub fn unused_conditions(&self) -> Vec<&'a At<String>> {
        self.0.iter().flat_map(SidePlans::others).flat_map(conditions).collect()
    }
}

fn conditions(plan: &Plan) -> impl Iterator<Item = &At<String>> {
    plan.orders.items().iter().flat_map(|order| [order.when.get(), order.prefer.get()]).flatten()
}

/// The compiler takes any expression, but a plan's must be true or false.
pub fn check_conditions<'a>(
    conditions: impl Iterator<Item = &'a At<String>>,
    program: &Program,
) -> Result<(), Problems> {
    let wrong = conditions.zip(&program.expressions).filter(|(_, routine)| routine.ty != Type::Flag);
    let problem = |(text, _): (&At<String>, _)| {
        text.origin.problem("this is not a condition").help("compare it with something, as in \"turn >= 3\"")
    };
    Problems(wrong.map(problem).collect()).or(())
}

impl Context<'_> {
    /// Each side's directives. The lines of the plans that are not in force are checked too.
    pub(super) fn directives(&self, plans: &Plans<'_>, problems: &mut Problems) -> Vec<Vec<Directive>> {
        let mut routines = self.program.expressions.iter().copied();
        let sides = plans.0.iter().enumerate().map(|(side, plans)| {
            for order in plans.others().flat_map(|plan| plan.orders.items()) {
                self.directive(side, order, &mut std::iter::empty(), problems);
            }
            let orders = plans.followed().flat_map(|plan| plan.orders.items());
            orders.filter_map(|order| self.directive(side, order, &mut routines, problems)).collect()
        });
        sides.collect()
    }

    fn directive(
        &self,
        side: usize,
        order: &At<Order>,
        routines: &mut impl Iterator<Item = Routine>,
        problems: &mut Problems,
    ) -> Option<Directive> {
        let [when, prefer] =
            [&order.when, &order.prefer].map(|text| text.get().and_then(|_| routines.next()));
        let units = match order.who.get() {
            Some(names) => {
                names.iter().filter_map(|name| self.who(side, name).noted(problems)).flatten().collect()
            }
            None => self.members(side, |_, _| true).collect::<PieceSet>(),
        };
        Some(Directive { units, when, aim: self.aim(order, prefer).noted(problems)?? })
    }

    /// A line's one aim, or `None` if it has a mistake reported elsewhere or was not compiled.
    fn aim(&self, order: &At<Order>, prefer: Option<Routine>) -> Result<Option<Aim>, Problem> {
        let actions = self.program.actions.iter().map(|action| action.name.as_str());
        let action = |name| find("action", name, actions.clone()).map(|action| action as u16);
        let feature = |name| self.find_feature(name);
        let aims = [
            (order.hold.written, order.hold.get().map(feature).transpose()?.map(Aim::Hold)),
            (order.attack.written, order.attack.get().map(feature).transpose()?.map(Aim::Attack)),
            (order.stay.written, Some(Aim::Stay)),
            (order.rush.written, Some(Aim::Rush)),
            (order.free.written, Some(Aim::Free)),
            (order.prefer.written, prefer.map(Aim::Prefer)),
            (order.do_.written, order.do_.get().map(action).transpose()?.map(Aim::Do)),
            (order.never.written, order.never.get().map(action).transpose()?.map(Aim::Never)),
        ];
        match aims.iter().filter(|(written, _)| *written).collect::<Vec<_>>().as_slice() {
            [(_, aim)] => Ok(*aim),
            _ => Err(order
                .origin
                .problem("a line of a plan has exactly one aim")
                .help("give it one of `hold`, `attack`, `stay`, `rush`, `free`, `prefer`, `do`, `never`")),
        }
    }

    /// The units that a name in `who` stands for: an entry, one unit, a command or a troop type.
    fn who(&self, side: usize, name: &At<String>) -> Result<Vec<usize>, Problem> {
        let id = identifier(name);
        let (groups, units, troops) = (&self.cast.groups, &self.request.names.units, &self.program.troops);
        let commands = self.cast.commands.iter().enumerate().filter(|(_, command)| command.side == side);
        let troop_names = troops.iter().map(|troop| troop.name.as_str());
        let own_groups = groups.iter().filter(|group| group.side == side);
        // A numbered unit that a smaller count has left out is no mistake.
        let stem =
            id.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(stem, _)| stem);
        if own_groups.clone().any(|group| group.entry.id == id) {
            Ok(self.members(side, |group, _| group.entry.id == id).collect())
        } else if own_groups.clone().any(|group| Some(group.entry.id.as_str()) == stem) {
            Ok(self.members(side, |_, unit| identifier(&units[unit]) == id).collect())
        } else if let Some((index, _)) = commands.clone().find(|(_, command)| command.id == id) {
            Ok(self.members(side, |group, _| group.command == index).collect())
        } else if let Some(wanted) = position(name, troop_names.clone()) {
            let troop_of = |group: &Group<'_>| position(group.entry.value.troop.get()?, troop_names.clone());
            let is_wanted = |troop: usize| troops[troop].lineage.contains(&(wanted as u16));
            Ok(self.members(side, |group, _| troop_of(group).is_some_and(is_wanted)).collect())
        } else {
            let names = own_groups.map(|group| group.entry.name.as_str());
            let names = names.chain(commands.map(|(_, command)| command.name.as_str())).chain(troop_names);
            let problem =
                name.origin.problem(format!("this side has no unit, command or troop type `{}`", name.value));
            Err(problem.suggest(name, names))
        }
    }

    /// The places in the roster of those units of a side that pass a test.
    fn members(&self, side: usize, test: impl Fn(&Group<'_>, usize) -> bool) -> impl Iterator<Item = usize> {
        let roster =
            self.cast.groups.iter().flat_map(|group| std::iter::repeat_n(group, group.present)).enumerate();
        roster.filter(move |&(unit, group)| group.side == side && test(group, unit)).map(|(unit, _)| unit)
    }
}
