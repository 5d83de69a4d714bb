//! Expressions to values, by a walk of their plans. The commonest forms are here.
//!
//! Each `match` has at most three arms besides its last, since tests are quicker than the jump through
//! a table that more would get.

use std::cmp::Ordering;

use super::context::Context;
use super::operand::Operand;
use super::outcome::Outcome;
use super::plan::{Binary, Pair, Plan, Test};
use super::planner::Planner;
use super::syntax::{Expr, Operator};
use super::value::Value;
use crate::budget::cost;
use crate::fault::{Fault, Result};
use crate::source::Span;

impl Context {
    pub fn evaluate(&mut self, expr: &Expr) -> Result<Value> {
        self.budget.spend(cost::OPERATION.once())?;
        self.value_of(expr)
    }

    /// With the variables that are on top of the stack.
    pub(super) fn value_of(&mut self, expr: &Expr) -> Result<Value> {
        let plan = Planner::new(&self.scope).plan(expr);
        self.pay_visits(0)?;
        Ok(self.value(&plan)?)
    }

    pub(super) fn holds(&mut self, expr: &Expr) -> Result<bool> {
        let test = Planner::new(&self.scope).test(expr);
        self.pay_visits(0)?;
        Ok(self.truth(&test)?)
    }

    pub(super) fn value(&mut self, plan: &Plan) -> Outcome<Value> {
        Ok(self.operand(plan)?.into_value())
    }

    /// The leaves of the tree are read here, without a call.
    #[inline(always)]
    pub(super) fn operand(&mut self, plan: &Plan) -> Outcome<Operand> {
        match plan {
            Plan::Local(depth) => Ok(self.locals.local(*depth).clone()),
            Plan::Word(word) => Ok(Operand::Word(*word)),
            Plan::Words(binary) => match self.word_of_arithmetic(binary) {
                Some(word) => Ok(self.found_word(word, &binary.sides)),
                None => self.arithmetic(binary),
            },
            _ => self.branch(plan),
        }
    }

    #[inline(always)]
    fn found_word(&mut self, word: i64, from: &Pair) -> Operand {
        self.count_visits(from.visits_as_words.unwrap_or(1));
        Operand::Word(word)
    }

    #[inline(never)]
    fn branch(&mut self, plan: &Plan) -> Outcome<Operand> {
        match plan {
            Plan::Call(call) => self.call(call),
            Plan::If(parts) => self.choose(parts),
            Plan::Item(parts) => self.item(parts),
            _ => self.rarer_branch(plan),
        }
    }

    #[inline(never)]
    fn rarer_branch(&mut self, plan: &Plan) -> Outcome<Operand> {
        match plan {
            Plan::Arithmetic(binary) => self.arithmetic(binary),
            Plan::Other(site) => self.act(site),
            Plan::Glance(glance) => self.glance(glance),
            _ => self.truth_as_operand(plan),
        }
    }

    #[inline(never)]
    fn truth_as_operand(&mut self, plan: &Plan) -> Outcome<Operand> {
        let Plan::Test(test) = plan else { unreachable!("the other plans are taken before") };
        self.truth(test).map(Operand::truth)
    }

    #[inline(never)]
    fn arithmetic(&mut self, Binary { operator, sides }: &Binary) -> Outcome<Operand> {
        self.count_visits(1);
        let (left, right) = (self.operand(&sides.left)?, self.operand(&sides.right)?);
        left.operate(*operator, right, self).map_err(|fault| fault.at(sides.span))
    }

    #[inline(never)]
    fn choose(&mut self, (test, yes, no): &(Test, Plan, Plan)) -> Outcome<Operand> {
        self.count_visits(1);
        let chosen = if self.truth(test)? { yes } else { no };
        self.operand(chosen)
    }

    #[inline(never)]
    fn item(&mut self, parts: &Pair) -> Outcome<Operand> {
        match parts.visits_as_words.and_then(|_| self.word_at(parts)) {
            Some(word) => Ok(self.found_word(word, parts)),
            None => self.item_of_operand(parts),
        }
    }

    #[inline(never)]
    fn item_of_operand(&mut self, parts: &Pair) -> Outcome<Operand> {
        self.count_visits(1);
        let (whole, position) = (self.operand(&parts.left)?, self.operand(&parts.right)?);
        if let (Operand::List(items), &Operand::Word(at @ 1..)) = (&whole, &position)
            && let Some(item) = usize::try_from(at - 1).ok().and_then(|index| items.get(index))
        {
            let item = Operand::of(item);
            whole.discard();
            position.discard();
            return Ok(item);
        }
        self.item_of_value(whole, position).map_err(|fault| fault.at(parts.span))
    }

    #[inline(never)]
    fn item_of_value(&mut self, whole: Operand, position: Operand) -> Outcome<Operand> {
        Ok(whole.into_value().index(&position.into_value(), self)?.into())
    }

    /// Nothing is truthy: a condition is `true` or `false`.
    #[inline(always)]
    pub(super) fn truth(&mut self, test: &Test) -> Outcome<bool> {
        match test {
            Test::Compare(binary) => self.compare(binary),
            _ => self.logic(test),
        }
    }

    #[inline(never)]
    fn compare(&mut self, binary @ Binary { operator, sides }: &Binary) -> Outcome<bool> {
        if let Some(visits) = sides.visits_as_words
            && let Some(left) = self.word(&sides.left)
            && let Some(right) = self.word(&sides.right)
        {
            self.count_visits(visits);
            return Ok(allows(*operator, left.cmp(&right)));
        }
        self.compare_operands(binary)
    }

    #[inline(never)]
    fn compare_operands(&mut self, Binary { operator, sides }: &Binary) -> Outcome<bool> {
        self.count_visits(1);
        let (left, right) = (self.operand(&sides.left)?, self.operand(&sides.right)?);
        if let (Operand::Word(a), Operand::Word(b)) = (&left, &right) {
            let order = a.cmp(b);
            left.discard();
            right.discard();
            return Ok(allows(*operator, order));
        }
        let answer = left.operate_as_values(*operator, right, self);
        condition(answer.map_err(|fault| fault.at(sides.span))?, sides.span)
    }

    #[inline(never)]
    fn logic(&mut self, test: &Test) -> Outcome<bool> {
        match test {
            Test::Either(settling, sides) => {
                self.count_visits(1);
                if self.truth(&sides[0])? == *settling {
                    Ok(*settling)
                } else {
                    self.truth(&sides[1])
                }
            }
            Test::Not(inner) => {
                self.count_visits(1);
                Ok(!self.truth(inner)?)
            }
            Test::Value(plan, span) => condition(self.operand(plan)?, *span),
            _ => unreachable!("a comparison is taken before"),
        }
    }
}

/// Whether a comparison holds of two numbers in this order.
#[inline(always)]
fn allows(comparison: Operator, order: Ordering) -> bool {
    let less_equal_greater: u8 = match comparison {
        Operator::Less => 0b100,
        Operator::LessOrEqual => 0b110,
        Operator::Equal => 0b010,
        Operator::NotEqual => 0b101,
        Operator::GreaterOrEqual => 0b011,
        Operator::Greater => 0b001,
        _ => 0,
    };
    less_equal_greater >> (1 - order as i8) & 1 == 1
}

#[inline(always)]
fn condition(found: Operand, span: Span) -> Outcome<bool> {
    let truth = match found {
        Operand::True => true,
        Operand::False => false,
        _ => return Err(not_a_condition(found).at(span).into()),
    };
    found.discard();
    Ok(truth)
}

#[cold]
fn not_a_condition(found: Operand) -> Fault {
    Fault::wrong_type(format!("expected `true` or `false`, found {}", found.value().described()))
        .hint("state a comparison, such as `x != 0`; for a list of truth values, use `all(…)`")
}
