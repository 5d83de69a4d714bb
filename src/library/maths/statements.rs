//! Chains of relations, and the lines of a derivation.

use std::ops::Range;

use dashu_ratio::RBig;

use super::brackets::{refuse_interval, without_gaps, without_stop};
use super::lines::{chains, in_one_line, starts_modulus};
use super::numerals::{scanned, with_thousands};
use super::operations::{POWER, RELATION};
use super::reader::{Reader, Setting};
use super::relations::{self, Relation};
use super::tokens::{Kind, Token, span_of, spanning};
use super::{build, two_readings, unreadable};
use crate::fault::Result;
use crate::lang::{Callable, Context, Expr, Form, Operator, Value};
use crate::source::Span;

/// All that a formula says.
pub struct Statement {
    /// From the letters of a case to a list of the values that the steps relate.
    values: Callable,
    steps: Vec<Step>,
    /// How many of the letters of its cases it never uses.
    pub idle_letters: usize,
    /// Whether each step has the same thing on both sides.
    pub is_trivial: bool,
    /// The author's definitions that it uses.
    pub definitions: Vec<String>,
}

struct Step {
    relation: Relation,
    /// Where its left side is among the values. The right side is next.
    left: usize,
    /// Where its modulus is, or the unit to which it rounds.
    measure: Option<usize>,
    /// From its relation to the end of its right side, or all of it if it starts a chain.
    span: Span,
}

/// A step that does not hold, and the values that show it.
pub struct Counterexample {
    pub span: Span,
    pub sides: [Value; 2],
    /// Not so for the set of all integers.
    pub has_right_value: bool,
    pub modulus: Option<Value>,
}

impl Statement {
    /// The first step that is false when the letters have these values.
    pub fn refute(&self, case: &[Value], cx: &mut Context) -> Result<Option<Counterexample>> {
        let values = self.values.call(case, cx)?;
        let values = values.as_items().unwrap_or_default();
        for step in &self.steps {
            let sides = [values[step.left].clone(), values[step.left + 1].clone()];
            let measure = step.measure.map(|at| &values[at]);
            let holds = step.relation.holds(&sides[0], &sides[1], measure, cx);
            if !holds.map_err(|fault| fault.at(step.span))? {
                let modulus = measure.filter(|_| step.relation.sign == '≡').cloned();
                let has_right_value = step.relation.sign != 'ℤ';
                return Ok(Some(Counterexample {
                    span: step.span,
                    sides,
                    has_right_value,
                    modulus,
                }));
            }
        }
        Ok(None)
    }
}

pub fn read(
    tokens: Vec<Token>,
    span: Span,
    setting: &Setting,
    cx: &mut Context,
) -> Result<Statement> {
    let tokens = with_thousands(in_one_line(tokens)?);
    let mut reader = Reader::new(setting, cx);
    let mut all = Chains::default();
    for chain in chains(without_stop(&tokens))? {
        reader.chain(chain, span, &mut all)?;
    }
    if let Some(doubt) = reader.doubt.take().filter(|_| !reader.has_games) {
        return Err(doubt);
    }
    let Chains { values, steps, has_unlike_sides } = all;
    let values = build::list(values, span);
    let idle = setting.letters.iter().filter(|(letter, _)| !build::mentions(&values, letter));
    let idle_letters = idle.count();
    let (values, definitions) = setting.function(values, cx)?;
    Ok(Statement { definitions, values, steps, idle_letters, is_trivial: !has_unlike_sides })
}

#[derive(Default)]
struct Chains {
    values: Vec<Expr>,
    steps: Vec<Step>,
    has_unlike_sides: bool,
}

impl<'a> Reader<'a> {
    fn chain(&mut self, tokens: &'a [Token], around: Span, all: &mut Chains) -> Result<()> {
        let span = span_of(tokens, around);
        let relations = relations::find(tokens)?;
        let Some((_, first)) = relations.first() else {
            // What cannot be read at all is the more telling fault.
            self.whole(tokens, span)?;
            let hint = "add `=`, `<` or the like; to state a value, write [$…$]`= expr`";
            return Err(unreadable("this has no relation, so it says nothing", hint, span));
        };
        let first_step = all.steps.len();
        all.values.push(self.one_side(&tokens[..first.start], tokens[first.start].span)?);
        let mut measures = Vec::new();
        for (index, (relation, place)) in relations.iter().enumerate() {
            let end = relations.get(index + 1).map_or(tokens.len(), |(_, next)| next.start);
            let span = span_of(&tokens[if index == 0 { 0 } else { place.start }..end], span);
            let (side, modulus) = split_modulus(&tokens[place.end..end], relation.sign == '≡');
            let start = index.checked_sub(1).map_or(0, |before| relations[before].1.end);
            let left = &tokens[start..place.start];
            refuse_doubtful_sides(*relation, left, side)?;
            all.has_unlike_sides |= left != side;
            let mut step =
                Step { relation: *relation, left: all.values.len() - 1, measure: None, span };
            if relation.sign == '∈' && is_integers(side) {
                step.relation.sign = 'ℤ';
                all.values.push(build::integer(0, span));
            } else {
                all.values.push(self.one_side(side, tokens[place.start].span)?);
            }
            all.steps.push(step);
            if relation.sign == '≈' {
                measures.push((all.steps.len() - 1..all.steps.len(), self.unit(side, span)?));
            }
            if let Some(modulus) = modulus {
                let from =
                    measures.last().map_or(first_step, |(steps, _): &(Range<usize>, _)| steps.end);
                let steps = congruences(&mut all.steps, from, span)?;
                measures.push((steps, self.whole(modulus, span)?));
            }
        }
        for (steps, measure) in measures {
            for step in all.steps[steps].iter_mut().filter(|it| "≡≈".contains(it.relation.sign))
            {
                step.measure = Some(all.values.len());
            }
            all.values.push(measure);
        }
        let lacks_modulus = |step: &&Step| step.relation.sign == '≡' && step.measure.is_none();
        match all.steps.iter().find(lacks_modulus) {
            Some(step) => {
                Err(unreadable("this congruence has no modulus", r"add `\pmod{m}`", step.span))
            }
            None => Ok(()),
        }
    }

    fn one_side(&mut self, tokens: &'a [Token], around: Span) -> Result<Expr> {
        let outer = std::mem::take(&mut self.former_indices);
        let side = self.whole(tokens, around);
        self.former_indices = outer;
        side
    }

    /// The worth of the last digit of `1.41`, `33\%` or `1.8 \times 10^{19}`.
    fn unit(&mut self, side: &'a [Token], span: Span) -> Result<Expr> {
        let unsigned = if side.first().is_some_and(|it| it.is('−')) { &side[1..] } else { side };
        if let Some(unit) = unsigned.first().and_then(scanned).map(|numeral| numeral.unit()) {
            match &unsigned[1..] {
                [] => return Ok(build::number(unit, span)),
                [sign] if sign.is('%') => return Ok(build::number(unit / RBig::from(100), span)),
                [
                    times,
                    ten,
                    Token { kind: Kind::Scripts { lower: None, upper: Some(power) }, .. },
                ] if times.is('⋅') && ten.numeral() == Some("10") => {
                    let scale = [build::integer(10, span), self.whole(power, span)?];
                    let scale = build::builtin(POWER, scale, span);
                    return Ok(build::binary(Operator::Times, build::number(unit, span), scale));
                }
                _ => {}
            }
        }
        let hint = r"put a decimal after it, as in `\sqrt{2} \approx 1.414`";
        Err(unreadable("nothing says how close this `≈` is", hint, span))
    }

    /// A truth value, as in a case or under a sum.
    pub fn condition(&mut self, tokens: &'a [Token], around: Span) -> Result<Expr> {
        let (mut all, mut tests) = (Chains::default(), Vec::new());
        for chain in chains(without_gaps(tokens))? {
            let (number, is_odd) = match chain {
                [number @ .., parity] if parity.is_word("even") || parity.is_word("odd") => {
                    (number, parity.is_word("odd"))
                }
                _ => {
                    self.chain(chain, around, &mut all)?;
                    continue;
                }
            };
            let has_verb = number.last().is_some_and(|last| last.is_word("is"));
            let number = self.whole(&number[..number.len() - usize::from(has_verb)], around)?;
            let remainder = build::binary(Operator::Remainder, number, build::integer(2, around));
            tests.push(build::binary(
                Operator::Equal,
                remainder,
                build::integer(is_odd.into(), around),
            ));
        }
        for Step { relation, left, measure, span } in all.steps {
            let operands =
                [left, left + 1].into_iter().chain(measure).map(|at| all.values[at].clone());
            let arguments =
                Vec::from_iter([build::sign(relation.sign, span)].into_iter().chain(operands));
            let test = build::builtin(RELATION, arguments, span);
            tests.push(match relation.is_denied {
                true => Expr { form: Form::Not(Box::new(test)), span },
                false => test,
            });
        }
        let span = spanning(span_of(tokens, around), around);
        Ok(build::builtin("all", [build::list(tests, span)], span))
    }
}

fn refuse_doubtful_sides(relation: Relation, left: &[Token], right: &[Token]) -> Result<()> {
    let is_set = |side: &[Token]| matches!(side, [Token { kind: Kind::Bracket('{', _), .. }]);
    match relation.sign {
        '∈' => refuse_interval(right),
        sign if "⊂⊃⊆⊇".contains(sign) || is_set(left) || is_set(right) => {
            refuse_interval(left).and(refuse_interval(right))
        }
        '=' if relation.is_denied
            && let Some(word) = right.iter().find(|it| it.is_word("mod")) =>
        {
            let hint = r"write `\not\equiv`, or put the remainder in brackets";
            Err(two_readings("this may be a remainder, or a modulus", hint, word.span))
        }
        _ => Ok(()),
    }
}

/// A side, and the modulus after it. Without brackets, `mod` gives one only in a congruence.
fn split_modulus(side: &[Token], is_congruence: bool) -> (&[Token], Option<&[Token]>) {
    match side.iter().rposition(starts_modulus).map(|at| (at, &side[at].kind)) {
        Some((at, Kind::Bracket(_, inside))) if at + 1 == side.len() => {
            (&side[..at], Some(&inside[1..]))
        }
        Some((at, Kind::Word(_))) if is_congruence => (&side[..at], Some(&side[at + 1..])),
        _ => (side, None),
    }
}

/// The steps to which a modulus after the last one applies. If none of them has `≡`, that last one
/// is a congruence though it has `=`. A `≠` among them is one too, since that says more.
fn congruences(steps: &mut [Step], from: usize, span: Span) -> Result<Range<usize>> {
    let (end, has_congruence) =
        (steps.len(), steps[from..].iter().any(|it| it.relation.sign == '≡'));
    for (step, index) in steps[from..].iter_mut().zip(from + 1..) {
        let Relation { sign, is_denied } = &mut step.relation;
        if *sign == '=' && (*is_denied || index == end && !has_congruence) {
            *sign = '≡';
        }
    }
    if steps[from..].iter().all(|step| step.relation.sign != '≡') {
        return Err(unreadable("this modulus belongs to no congruence", r"write `\equiv`", span));
    }
    Ok(from..end)
}

fn is_integers(side: &[Token]) -> bool {
    match side {
        [Token { kind: Kind::Letter { face, .. }, .. }] => face == "ℤ" || face == "mathbbZ",
        _ => false,
    }
}
