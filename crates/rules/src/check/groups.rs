//! Groups, and the queries and choices over them.

use super::builtins::GROUPS;
use super::expressions::not;
use super::{Checker, forbid};
use crate::fault::{At, Fallible, Fault};
use crate::model::{Choose, Each, Effects, Expr, Kind, Members, Search, Ty};
use crate::program::Group;
use crate::syntax::ast::{self, ExprKind, Name};

/// The member in hand.
fn member(each: &Each, at: At) -> Expr {
    Expr { kind: Kind::Local(each.variable), ty: each.ty, at }
}

impl Checker<'_> {
    /// Checks `x in GROUP where …`, and declares `x`.
    pub(super) fn each(&mut self, each: &ast::Each) -> Fallible<Each> {
        let members = self.members(&each.group);
        let variable = self.declare(&each.variable.text, members.as_ref().ok().map(|&(_, ty)| ty), false);
        let filters = self.all(&each.filter, Self::condition);
        let ((members, ty), filters) = self.both(members, filters)?;
        Ok(Each { variable, ty, members, filters })
    }

    /// A loop whose member has no name.
    pub(super) fn each_of(&mut self, members: Members, ty: Ty) -> Each {
        Each { variable: self.declare("", Some(ty), false), ty, members, filters: Vec::new() }
    }

    fn members(&mut self, group: &ast::Expr) -> Fallible<(Members, Ty)> {
        let (name, arguments) = match &group.kind {
            ExprKind::Range(low, high) => {
                let (low, high) = (self.typed(low, Ty::WHOLE), self.typed(high, Ty::WHOLE));
                return self.both(low, high).map(|(low, high)| (Members::Range(low, high), Ty::WHOLE));
            }
            ExprKind::List(items) => {
                return match self.alike(items)? {
                    (items, ty @ Ty::Of(_)) => Ok((Members::List(items), ty)),
                    (_, ty) => Err(self.unsettled(ty, group.at)),
                };
            }
            ExprKind::Member(thing, name)
                if name.text == "ground"
                    && self.global_name(thing).is_some_and(|thing| thing.text == "move") =>
            {
                self.context.effects |= Effects::READS_MOVE;
                return Ok((Members::Group(Group::MoveGround, Vec::new()), Ty::TERRAIN));
            }
            ExprKind::Member(thing, name) => (name.clone(), std::slice::from_ref(&**thing)),
            ExprKind::Call(name, arguments) => (name.clone(), &arguments[..]),
            _ => (Name { text: self.text_at(group.at).to_owned(), at: group.at }, &[][..]),
        };
        let candidates = GROUPS.iter().filter(|group| group.name == name.text);
        if candidates.clone().next().is_none() {
            let fault = name.at.fault(format!("`{}` is not a group", name.text));
            let fault = fault.help("groups are written like `side.units`, `1..3` or `[a, b]`");
            return Err(fault.suggest(&name.text, GROUPS.iter().map(|group| group.name)));
        }
        let arguments = self.all(arguments, Self::value)?;
        let (group, arguments) = self.resolve(&name, candidates, arguments)?;
        self.context.effects |= Effects::READS_THINGS;
        Ok((Members::Group(group.is, arguments), group.gives))
    }

    /// A query's argument: the loop, and the value after the colon.
    fn subject(&mut self, argument: &ast::Expr) -> Fallible<(Each, Option<Expr>)> {
        self.scoped(|checker| {
            let ExprKind::Each(each, value) = &argument.kind else {
                let (members, ty) = checker.members(argument)?;
                return Ok((checker.each_of(members, ty), None));
            };
            let each = checker.each(each);
            let value = value.as_ref().map(|value| checker.value(value)).transpose();
            checker.both(each, value)
        })
    }

    /// A query's argument that takes no value.
    fn plain_subject(&mut self, argument: &ast::Expr) -> Fallible<Each> {
        match self.subject(argument)? {
            (each, None) => Ok(each),
            (_, Some(value)) => Err(needless(&value)),
        }
    }

    pub(super) fn query(&mut self, name: &Name, argument: &ast::Expr, at: At) -> Fallible<Expr> {
        let ((mut each, value), effects) = self.observe(|checker| checker.subject(argument))?;
        let (search, value) = match (name.text.as_str(), value) {
            ("count", None) => (Search::Sum, Some(Expr::whole(1, at))),
            ("first", None) => (Search::First, None),
            ("count" | "first", Some(value)) => return Err(needless(&value)),
            ("any", condition) => {
                each.filters.extend(condition.map(|condition| self.coerce(condition, Ty::FLAG)).transpose()?);
                (Search::Any, None)
            }
            ("all", Some(condition)) => {
                each.filters.push(not(self.coerce(condition, Ty::FLAG)?));
                return Ok(not(Expr {
                    kind: Kind::Search(Search::Any, each.into(), None),
                    ty: Ty::FLAG,
                    at,
                }));
            }
            ("random", weight) => {
                forbid(effects, Effects::IMPURE, "the group and weights of `random`", at)?;
                self.context.effects |= Effects::ROLLS;
                (Search::Random, Some(self.coerce(weight.unwrap_or(Expr::whole(1, at)), Ty::WHOLE)?))
            }
            ("sum", Some(value)) => (Search::Sum, Some(self.numeric(value)?)),
            ("best", Some(value)) => (Search::Best, Some(self.numeric(value)?)),
            ("least", Some(value)) => (Search::Least, Some(self.numeric(value)?)),
            (query, _) => {
                let fault = at.fault(format!("`{query}` needs something to work out for each member"));
                return Err(fault.help(format!("put it after a colon: `{query}(u in units: …)`")));
            }
        };
        let ty = match (search, &value) {
            (Search::Any, _) => Ty::FLAG,
            (Search::Sum, Some(value)) => value.ty,
            _ => each.ty,
        };
        Ok(Expr { kind: Kind::Search(search, each.into(), value.map(Box::new)), ty, at })
    }

    pub(super) fn nearest(&mut self, arguments: &[ast::Expr], at: At) -> Fallible<Expr> {
        let (group, origin) = match arguments {
            [group, ast::Expr { kind: ExprKind::Labelled(label, origin), .. }] if label.text == "to" => {
                (group, origin)
            }
            _ => return Err(at.fault("`nearest` is written `nearest(u in GROUP, to: unit)`")),
        };
        let (each, origin) = (self.plain_subject(group), self.pure("`to:`", |checker| checker.value(origin)));
        let (each, origin) = self.both(each, origin)?;
        let mut ends = vec![origin, member(&each, group.at)];
        if ends[0].ty == Ty::TERRAIN {
            ends.reverse();
        }
        let distance = self.builtin(&Name { text: "distance".to_owned(), at }, ends, at)?;
        Ok(Expr { ty: each.ty, kind: Kind::Search(Search::Least, each.into(), Some(distance.into())), at })
    }

    pub(super) fn choose(&mut self, arguments: &[ast::Expr], at: At) -> Fallible<Expr> {
        let (side, label, options) = match arguments {
            [side, ast::Expr { kind: ExprKind::Text(label), .. }, options @ ..] if options.len() < 2 => {
                (side, label.clone(), options.first())
            }
            _ => {
                let help =
                    "write `choose(side, \"Overrun?\")` or `choose(side, \"Target\", u in unit.touching)`";
                return Err(at.fault("`choose` takes a side, a question and perhaps a group").help(help));
            }
        };
        let side = self.typed(side, Ty::SIDE);
        let options = self.observe(|checker| match options {
            Some(options) => checker.plain_subject(options),
            None => {
                let flags = [1, 0].map(|flag| Expr { kind: Kind::Const(flag), ty: Ty::FLAG, at });
                Ok(checker.each_of(Members::List(flags.into()), Ty::FLAG))
            }
        });
        let (side, (options, effects)) = self.both(side, options)?;
        forbid(effects, Effects::IMPURE, "the options of a choice", at)?;
        self.context.effects |= Effects::CHOOSES;
        Ok(Expr {
            ty: options.ty,
            kind: Kind::Choose(Choose { side, label, options, secret: false }.into()),
            at,
        })
    }
}

fn needless(value: &Expr) -> Fault {
    value.at.fault("there is no use here for a value after a colon").help("a condition goes after `where`")
}
