//! Examples and questions.

use super::Checker;
use super::things::unrepeated;
use crate::fault::{At, Fallible, Fault};
use crate::limits;
use crate::model::{Expr, Given, Input, Kind, Phrase, Property, Stmt, StmtKind, Trial, Ty};
use crate::outline::Space;
use crate::program::{ASPECTS, GivenEnding, GivenOrder, Owner};
use crate::syntax::ast::{self, ExprKind, Name, Operator};

/// The index of a given among those of its own sort.
fn id_of(givens: &[ast::Given], owner: Owner, name: &str) -> Option<u16> {
    let mut alike = givens.iter().filter(|given| given.owner == owner);
    alike.position(|given| given.name.text == name).map(|id| id as u16)
}

fn given_terrain(givens: &[ast::Given], name: &Name) -> Fallible<u16> {
    id_of(givens, Owner::Terrain, &name.text).ok_or_else(|| {
        let terrain = givens.iter().filter(|given| given.owner == Owner::Terrain);
        let fault = name.at.fault(format!("no terrain called `{}` is given", name.text));
        fault.suggest(&name.text, terrain.map(|given| given.name.text.as_str()))
    })
}

fn given_ending(ending: &ast::Ending, givens: &[ast::Given]) -> Fallible<GivenEnding> {
    let ast::Ending::WonBy(name) = ending else { return Ok(GivenEnding::Drawn) };
    let mut units = givens.iter().filter(|given| given.owner == Owner::Unit);
    let winner = units.find(|given| given.name.text == name.text);
    let unknown = || name.at.fault(format!("no unit called `{}` is given", name.text));
    Ok(GivenEnding::WonBy(winner.ok_or_else(unknown)?.enemy.into()))
}

impl Checker<'_> {
    pub(super) fn trial(&mut self, name: &Name, trial: &ast::Trial) -> Fallible<Trial> {
        if let Some(extra) = trial.givens.get(limits::GIVENS) {
            return Err(extra.name.at.fault(format!("at most {} things can be given", limits::GIVENS)));
        }
        let inputs = self.all(&trial.givens, |checker, given| {
            checker.parameter(&given.name, Ty::thing(given.owner), false)
        })?;
        let settings = self.all(&trial.settings, |checker, (name, value)| {
            checker.outline.find(Space::Parameter, name)?;
            let glossary = &checker.model.glossary;
            let (index, _, parameter) = glossary.parameters.get_full(&name.text).ok_or(Fault::KNOCK_ON)?;
            Ok((index, parameter.read(value, glossary)?))
        });
        let givens = self.all(trial.givens.iter().zip(inputs), |checker, (given, input)| {
            checker.given(given, input, &trial.givens)
        });
        let dice = self.all(&trial.dice, |checker, face| checker.starting_value(face, Ty::WHOLE));
        let choices = self.all(&trial.choices, |checker, answer| {
            checker.pure("an answer", |checker| checker.value(answer))
        });
        let orders = self.all(&trial.orders, |checker, order| checker.given_order(order, &trial.givens));
        let ending = trial.ending.as_ref().map(|ending| given_ending(ending, &trial.givens)).transpose();
        let body = self.procedure(name, Vec::new(), &trial.body)?;
        Ok(Trial {
            name: name.text.clone(),
            is_example: trial.is_example,
            settings: settings?,
            givens: givens?,
            dice: dice?,
            choices: choices?,
            orders: orders?,
            ending: ending?,
            reports: self.context.trial.take().map(|trial| trial.reports).unwrap_or_default(),
            body: self.add_rule(body),
        })
    }

    fn given(&mut self, written: &ast::Given, input: Input, givens: &[ast::Given]) -> Fallible<Given> {
        let owner = written.owner;
        let mut given = Given {
            input,
            id: id_of(givens, owner, &written.name.text).unwrap_or_default(),
            kind: self.outline.find(Space::of_kinds(owner), &written.kind)? as u16,
            enemy: written.enemy,
            values: self.given_values(written)?,
            gap: None,
            aspect: written.aspect.as_ref().map_or(Ok(0), aspect)?,
            inside: written.inside.as_ref().map(|name| given_terrain(givens, name)).transpose()?,
            post: None,
            joins: match &written.joins[..] {
                [] => None,
                [place] => Some([Some(given_terrain(givens, place)?), None]),
                [a, b] => Some([Some(given_terrain(givens, a)?), Some(given_terrain(givens, b)?)]),
                [_, _, third, ..] => return Err(third.at.fault("a portal joins two places at most")),
            },
        };
        for place in &written.at {
            match place.as_name().and_then(|name| id_of(givens, Owner::Terrain, &name.text)) {
                Some(portal) if owner == Owner::Unit => given.post = Some(portal),
                _ => given.gap = Some(self.starting_value(place, Ty::DISTANCE)?),
            }
        }
        Ok(given)
    }

    fn given_order(&mut self, order: &ast::Expr, givens: &[ast::Given]) -> Fallible<GivenOrder> {
        let malformed = || {
            order
                .at
                .fault("an order is an action for things that are given")
                .help("write it like `fire(firer, target)`")
        };
        let ExprKind::Call(_, arguments) = &order.kind else { return Err(malformed()) };
        let Kind::Act(action, _) = self.expression(order)?.kind else { return Err(malformed()) };
        let id = |argument: &ast::Expr| {
            let name = &argument.as_name()?.text;
            id_of(givens, Owner::Unit, name).or_else(|| id_of(givens, Owner::Terrain, name))
        };
        let ids: Vec<_> = arguments.iter().map(id).collect::<Option<_>>().ok_or_else(malformed)?;
        let (text, unit) = (self.text_at(order.at).to_owned(), *ids.first().ok_or_else(malformed)?);
        Ok(GivenOrder { text, action: action as u16, unit, target: ids.get(1).copied() })
    }

    fn given_values(&mut self, given: &ast::Given) -> Fallible<Vec<(Property, Expr)>> {
        unrepeated(&given.entries)?;
        let values = self.all(&given.entries, |checker, entry| {
            let values = checker.property(given.owner, entry)?;
            if !matches!(values[..], [(Property::Field(_) | Property::Figures, _)]) {
                return Err(entry.name.at.fault("a `given` can set only fields and `figures`"));
            }
            Ok(values)
        });
        Ok(values?.concat())
    }

    pub(super) fn expect(&mut self, condition: &ast::Expr, at: At) -> Fallible<StmtKind> {
        let Some(trial) = &self.context.trial else { return Err(at.fault("`expect` belongs in an example")) };
        if trial.ends_game {
            let fault = at.fault("the game may end before this `expect` is reached");
            return Err(fault.help("put it in an example with no `ends` line"));
        }
        Ok(StmtKind::Block(self.all(condition.conjuncts(), Self::expectation)?))
    }

    /// A comparison keeps its left side, so that a failure can say what it was.
    fn expectation(&mut self, condition: &ast::Expr) -> Fallible<Stmt> {
        let (at, text) = (condition.at, self.text_at(condition.at).to_owned());
        let ExprKind::Binary(Operator::Compare(test), left, right) = &condition.kind else {
            return Ok(Stmt { kind: StmtKind::Expect(self.condition(condition)?, text, Vec::new()), at });
        };
        let (found, wanted) = (self.value(left), self.value(right));
        let (found, wanted) = self.both(found, wanted)?;
        let local = self.declare("", Some(found.ty), false);
        let kept = Expr { kind: Kind::Local(local), ty: found.ty, at: found.at };
        let telling =
            vec![Phrase::Text(format!("{} is ", self.text_at(left.at))), Phrase::Value(kept.clone())];
        let kinds = [
            StmtKind::Let(local, found),
            StmtKind::Expect(self.compare(*test, kept, wanted, at)?, text, telling),
        ];
        Ok(Stmt { kind: StmtKind::Block(kinds.map(|kind| Stmt { kind, at }).into()), at })
    }

    pub(super) fn report(&mut self, name: &Name, value: &ast::Expr) -> Fallible<StmtKind> {
        let value = self.value(value).and_then(|value| self.settle(value))?;
        let Some(question) = self.context.trial.as_mut().filter(|trial| !trial.is_example) else {
            return Err(name
                .at
                .fault("`report` belongs in a question")
                .help("in an example, write `expect …`"));
        };
        let index = question.reports.iter().position(|(known, _)| *known == name.text).unwrap_or_else(|| {
            question.reports.push((name.text.clone(), value.ty));
            question.reports.len() - 1
        });
        let ty = question.reports[index].1;
        Ok(StmtKind::Report(index, self.coerce(value, ty)?))
    }
}

fn aspect(name: &Name) -> Fallible<usize> {
    let unknown = || name.at.fault(format!("a unit has no `{}`", name.text)).suggest(&name.text, ASPECTS);
    ASPECTS.iter().position(|aspect| *aspect == name.text).ok_or_else(unknown)
}
