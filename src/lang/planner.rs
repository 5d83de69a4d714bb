//! From a resolved expression to its plan.

use super::builtin::Function;
use super::plan::{
    Action, Arguments, Binary, Body, Call, Comprehension, Dot, Glance, Pair, Plan, Site, Source,
    Stage, Test,
};
use super::resolve::Scope;
use super::shortcut::Shortcut;
use super::syntax::{self, Argument, Binding, Clause, Expr, Form, Operator, Pattern};
use crate::fault::{Code, Fault};
use crate::source::Span;

/// Only a [`Site`] counts towards the nesting limit, so there is one at least this often.
const LEVELS_BETWEEN_SITES: u32 = 12;

pub(super) struct Planner<'a> {
    scope: &'a Scope,
    /// What the expression has put on the stack so far.
    stack: Vec<Held>,
    /// How far it reaches into the variables around it.
    reach: usize,
    /// How many levels down it is from the last site.
    levels: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    Variable,
    Argument,
}

impl<'a> Planner<'a> {
    pub(super) fn new(scope: &'a Scope) -> Self {
        Self { scope, stack: Vec::new(), reach: 0, levels: 0 }
    }

    pub(super) fn body(&mut self, expr: &Expr) -> Body {
        let plan = self.plan(expr);
        Body { visits_as_word: plan.visits_as_word(), plan }
    }

    pub(super) fn plan(&mut self, expr: &Expr) -> Plan {
        let Expr { form, span } = expr.ungrouped();
        match form {
            Form::Small(word) => return Plan::Word(*word),
            Form::Name(_, Binding::Local(outwards)) => return Plan::Local(self.depth(*outwards)),
            _ if self.levels >= LEVELS_BETWEEN_SITES => {
                return self.site(*span, |planner| Action::Group(planner.plan(expr)));
            }
            _ if is_test(form) => return Plan::Test(Box::new(self.test(expr))),
            _ => {}
        }
        self.levels += 1;
        let quick = self.quick(form, *span);
        self.levels -= 1;
        quick.unwrap_or_else(|| self.site(*span, |planner| planner.action(form, *span)))
    }

    pub(super) fn test(&mut self, expr: &Expr) -> Test {
        let Expr { form, span } = expr.ungrouped();
        if self.levels >= LEVELS_BETWEEN_SITES || !is_test(form) {
            return Test::Value(self.plan(expr), expr.span);
        }
        self.levels += 1;
        let test = match form {
            Form::Binary(operator @ (Operator::And | Operator::Or), sides) => Test::Either(
                *operator == Operator::Or,
                Box::new(sides.each_ref().map(|side| self.test(side))),
            ),
            Form::Binary(operator, sides) => Test::Compare(self.binary(*operator, sides, *span)),
            Form::Not(inner) => Test::Not(Box::new(self.test(inner))),
            _ => unreachable!("no other form is a test"),
        };
        self.levels -= 1;
        test
    }

    /// Leaves the variables of the clauses in scope.
    pub(super) fn stages(&mut self, clauses: &[Clause]) -> Vec<Stage> {
        let stage = |clause: &Clause| match clause {
            Clause::If(test) => Stage::If(self.test(test)),
            Clause::For(pattern, items) => self.stage_over(items, pattern),
        };
        clauses.iter().map(stage).collect()
    }

    fn stage_over(&mut self, items: &Expr, pattern: &Pattern) -> Stage {
        let source = self.source(items);
        self.stack.extend(pattern.names().iter().map(|_| Held::Variable));
        let parts = matches!(pattern, Pattern::Items(_)).then_some(pattern.names().len());
        Stage::For { source, parts, span: items.span }
    }

    /// How far down the stack a variable lies, past any arguments that are waiting there.
    fn depth(&mut self, outwards: usize) -> usize {
        let mut passed = 0;
        for (held, depth) in self.stack.iter().rev().zip(1..) {
            if *held == Held::Variable {
                if passed == outwards {
                    return depth;
                }
                passed += 1;
            }
        }
        let beyond = outwards - passed + 1;
        self.reach = self.reach.max(beyond);
        self.stack.len() + beyond
    }

    fn site(&mut self, span: Span, action: impl FnOnce(&mut Self) -> Action) -> Plan {
        let (levels, held) = (std::mem::take(&mut self.levels), self.stack.len());
        let action = action(self);
        self.stack.truncate(held);
        self.levels = levels;
        Plan::Other(Box::new(Site { action, span, levels: levels + 1 }))
    }

    /// The plan of a form that needs no site.
    fn quick(&mut self, form: &Form, span: Span) -> Option<Plan> {
        Some(match form {
            Form::Binary(Operator::In, _) => return None,
            Form::Binary(operator, sides) => {
                let binary = Box::new(self.binary(*operator, sides, span));
                match binary.sides.visits_as_words {
                    Some(_) => Plan::Words(binary),
                    None => Plan::Arithmetic(binary),
                }
            }
            Form::Index(parts) => Plan::Item(Box::new(self.pair(parts, span))),
            Form::If(parts) => {
                let [test, yes, no] = &**parts;
                Plan::If(Box::new((self.test(test), self.plan(yes), self.plan(no))))
            }
            Form::Call(callee, arguments) if arguments.iter().all(|it| it.name.is_none()) => {
                match callee.form {
                    Form::Name(_, Binding::Global(global)) => self.call(global, arguments, span)?,
                    Form::Name(_, Binding::Builtin(function)) => {
                        self.glance(function, arguments, span)?
                    }
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    fn call(&mut self, global: usize, arguments: &[Argument], span: Span) -> Option<Plan> {
        let Form::Lambda(lambda) = &self.scope.definitions[global].body.form else { return None };
        if lambda.parameters.len() != arguments.len() {
            return None;
        }
        let (held, mut plans) = (self.stack.len(), Vec::new());
        for argument in arguments {
            plans.push(self.plan(&argument.value));
            self.stack.push(Held::Argument);
        }
        self.stack.truncate(held);
        Some(Plan::Call(Box::new(Call { global, arguments: plans, span })))
    }

    fn glance(
        &mut self,
        function: &'static Function,
        arguments: &[Argument],
        span: Span,
    ) -> Option<Plan> {
        let shortcut = function.shortcut?;
        let (first, second) = match arguments {
            [only] if shortcut.looks_inside(&only.value) => return None,
            [only] => (self.plan(&only.value), None),
            [first, second] => (self.plan(&first.value), Some(self.plan(&second.value))),
            _ => return None,
        };
        Some(Plan::Glance(Box::new(Glance { function, shortcut, first, second, span })))
    }

    fn action(&mut self, form: &Form, span: Span) -> Action {
        match form {
            Form::Truth(truth) => Action::Truth(*truth),
            Form::Number(number) => Action::Number(number.clone()),
            Form::Text(text) => Action::Text(text.clone()),
            Form::Name(_, Binding::Global(index)) => Action::Global(*index),
            Form::Name(_, Binding::Builtin(function)) => Action::Builtin(function),
            Form::Name(..) => {
                Action::Broken(Fault::coded(Code::UnknownName, "this name is not defined").at(span))
            }
            Form::Negate(inner) => Action::Negate(self.plan(inner)),
            Form::List(items) => Action::List(self.plans(items)),
            Form::Record(names, values) => Action::Record(names.clone(), self.plans(values)),
            Form::Literal(builtin, arguments) => Action::Literal(builtin, self.plans(arguments)),
            Form::Comprehension(body, clauses) => {
                Action::Comprehension(self.comprehension(body, clauses))
            }
            Form::Binary(_, sides) => {
                Action::Membership(self.plan(&sides[0]), self.source(&sides[1]))
            }
            Form::Lambda(lambda) => {
                let reach = lambda.captures.first().map_or(0, |outermost| outermost + 1);
                let mut kept = vec![None; reach];
                for &outwards in &lambda.captures {
                    kept[reach - 1 - outwards] = Some(self.depth(outwards));
                }
                Action::Lambda(lambda.clone(), kept)
            }
            Form::Call(callee, arguments) => match callee.form {
                Form::Name(_, Binding::Builtin(function)) => self.builtin(function, arguments),
                _ => Action::CallValue(self.plan(callee), self.arguments(arguments, false)),
            },
            Form::Dot(dot) => self.dot(dot),
            Form::Broken(fault) => Action::Broken(fault.clone()),
            Form::Small(_) | Form::Group(_) | Form::Not(_) | Form::If(_) | Form::Index(_) => {
                unreachable!("these forms need no site")
            }
        }
    }

    fn builtin(&mut self, function: &'static Function, arguments: &[Argument]) -> Action {
        if let [Argument { name: None, value }] = arguments
            && let Some(action) = self.shortcut(function, value)
        {
            return action;
        }
        Action::CallBuiltin(function, self.arguments(arguments, function.quotes()))
    }

    fn shortcut(&mut self, function: &'static Function, argument: &Expr) -> Option<Action> {
        let shortcut = function.shortcut.filter(|shortcut| shortcut.looks_inside(argument))?;
        let argument = argument.ungrouped();
        Some(match (shortcut, &argument.form) {
            (Shortcut::Fold(fold), Form::Comprehension(body, clauses)) => {
                Action::Fold(function, fold, self.comprehension(body, clauses))
            }
            (Shortcut::Fold(fold), _) => {
                let stages = vec![self.stage_over(argument, &Pattern::One("".into()))];
                Action::Fold(function, fold, Comprehension { stages, body: Plan::Local(1) })
            }
            (_, Form::Binary(_, sides)) => Action::Floor(function, self.pair(sides, argument.span)),
            _ => return None,
        })
    }

    fn dot(&mut self, dot: &syntax::Dot) -> Action {
        let syntax::Dot { receiver, name, name_span, arguments, builtin } = dot;
        if let Some(function) = builtin
            && arguments.as_ref().is_none_or(Vec::is_empty)
            && let Some(action) = self.shortcut(function, receiver)
        {
            return action;
        }
        Action::Dot(Dot {
            receiver: self.plan_or_quote(receiver, builtin.is_some_and(Function::quotes)),
            name: name.clone(),
            name_span: *name_span,
            arguments: arguments.as_ref().map(|arguments| self.arguments(arguments, false)),
            builtin: *builtin,
        })
    }

    fn arguments(&mut self, arguments: &[Argument], quotes_first: bool) -> Arguments {
        let plan =
            |(at, it): (_, &Argument)| self.plan_or_quote(&it.value, quotes_first && at == 0);
        let values = arguments.iter().enumerate().map(plan).collect();
        Arguments { values, names: arguments.iter().filter_map(|it| it.name.clone()).collect() }
    }

    fn plan_or_quote(&mut self, expr: &Expr, is_quoted: bool) -> Plan {
        if !is_quoted {
            return self.plan(expr);
        }
        let mut trial = Planner::new(self.scope);
        trial.plan(expr);
        let kept = (0..trial.reach).rev().map(|outwards| Some(self.depth(outwards))).collect();
        self.site(expr.span, |_| Action::Quote(expr.clone(), kept))
    }

    fn comprehension(&mut self, body: &Expr, clauses: &[Clause]) -> Comprehension {
        Comprehension { stages: self.stages(clauses), body: self.plan(body) }
    }

    fn source(&mut self, expr: &Expr) -> Source {
        match expr.ungrouped() {
            Expr { form: Form::Binary(Operator::Range, ends), span } => {
                Source::Range(self.pair(ends, *span))
            }
            _ => Source::Value(self.plan(expr)),
        }
    }

    fn binary(&mut self, operator: Operator, sides: &[Expr; 2], span: Span) -> Binary {
        Binary { operator, sides: self.pair(sides, span) }
    }

    fn pair(&mut self, [left, right]: &[Expr; 2], span: Span) -> Pair {
        let (left, right) = (self.plan(left), self.plan(right));
        let visits = left.visits_as_word().zip(right.visits_as_word());
        Pair { left, right, span, visits_as_words: visits.map(|(left, right)| 1 + left + right) }
    }

    fn plans(&mut self, exprs: &[Expr]) -> Vec<Plan> {
        exprs.iter().map(|expr| self.plan(expr)).collect()
    }
}

fn is_test(form: &Form) -> bool {
    match form {
        Form::Binary(Operator::In, _) => false,
        Form::Binary(Operator::And | Operator::Or, _) | Form::Not(_) => true,
        Form::Binary(operator, _) => operator.is_comparison(),
        _ => false,
    }
}
