//! Exact arithmetic, with a fast path for integers that fit a word.

use std::cmp::Ordering;
use std::rc::Rc;

use dashu_base::{BitTest, RemEuclid, UnsignedAbs};
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::syntax::Operator;
use crate::budget::{Budget, NUMBER_SIZE, cost};
use crate::fault::{Fault, Result};

/// A fraction. Each has one representation, so derived equality is equality of value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Small(i64),
    /// Never an integer that would fit `Small`.
    Large(Rc<RBig>),
}

impl From<RBig> for Number {
    fn from(number: RBig) -> Self {
        match i64::try_from(number.numerator()) {
            Ok(small) if number.is_int() => Self::Small(small),
            _ => Self::Large(Rc::new(number)),
        }
    }
}

impl Number {
    pub fn to_fraction(&self) -> RBig {
        match self {
            Self::Small(small) => RBig::from(*small),
            Self::Large(large) => (**large).clone(),
        }
    }

    pub fn to_integer(&self) -> Option<IBig> {
        let fraction = self.to_fraction();
        fraction.is_int().then(|| fraction.into_parts().0)
    }

    /// The 64-bit words that it takes beyond a `Small`.
    pub fn words(&self) -> u64 {
        match self {
            Self::Small(_) => 0,
            Self::Large(large) => bits(large) / 64 + 1,
        }
    }

    pub fn compare(&self, other: &Self, budget: &Budget) -> Result<Ordering> {
        if let (Self::Small(a), Self::Small(b)) = (self, other) {
            return Ok(a.cmp(b));
        }
        budget.spend(cost::ALLOCATION.once() + product_cost(self.words().max(other.words())))?;
        Ok(self.to_fraction().cmp(&other.to_fraction()))
    }

    /// `None` if the operator is not one of plain arithmetic.
    #[inline]
    pub fn operate(
        &self,
        operator: Operator,
        other: &Self,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        if let (Self::Small(a), Self::Small(b)) = (self, other)
            && let Some(result) = operate_small(operator, *a, *b)
        {
            return Ok(Some(Self::Small(result)));
        }
        Ok(operate_large(operator, self.to_fraction(), other.to_fraction(), budget)?
            .map(Self::from))
    }
}

#[inline(always)]
pub(super) fn operate_small(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Plus => a.checked_add(b),
        Operator::Minus => a.checked_sub(b),
        Operator::Times => a.checked_mul(b),
        _ if b > 0 && operator == Operator::Remainder => a.checked_rem_euclid(b),
        _ => operate_small_rarer(operator, a, b),
    }
}

/// Apart, so that the commonest operators are found by tests and not through a table of jumps.
#[inline(never)]
fn operate_small_rarer(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Divide if a.checked_rem(b) == Some(0) => a.checked_div(b),
        Operator::Xor if a >= 0 && b >= 0 => Some(a ^ b),
        Operator::Power => a.checked_pow(u32::try_from(b).ok()?),
        _ => None,
    }
}

fn operate_large(operator: Operator, a: RBig, b: RBig, budget: &Budget) -> Result<Option<RBig>> {
    let (words, shorter) = ((bits(&a) + bits(&b)) / 64, bits(&a).min(bits(&b)) / 64);
    let whole = a.is_int() && b.is_int();
    budget.spend(match operator {
        Operator::Plus | Operator::Minus | Operator::Xor if whole => {
            3 * cost::ALLOCATION.once() + cost::PROBE.of(words)
        }
        Operator::Times | Operator::Power if whole => {
            let long_multiplication = cost::WORD.of(words.saturating_mul(4 + shorter));
            3 * cost::ALLOCATION.once() + long_multiplication.min(product_cost(words) / 3)
        }
        // Neither a quotient nor a common factor takes long to find if one side is short.
        Operator::Plus | Operator::Minus | Operator::Times | Operator::Divide => {
            cost::STRUCTURE.once() + lopsided_cost(words, shorter)
        }
        Operator::Remainder if whole && b > RBig::ZERO => {
            let long_division = lopsided_cost(words, bits(&b) / 64) / 3;
            cost::STRUCTURE.once() + long_division.min(product_cost(words) / 2)
        }
        Operator::Remainder if whole => {
            cost::STRUCTURE.once() + lopsided_cost(words, bits(&b) / 64)
        }
        _ => cost::STRUCTURE.once() + cost::big_division(words),
    })?;
    let result = match operator {
        Operator::Plus => a + b,
        Operator::Minus => a - b,
        Operator::Times => a * b,
        Operator::Divide | Operator::Remainder if b.is_zero() => {
            return Err(Fault::division_by_zero());
        }
        Operator::Divide => a / b,
        Operator::Remainder if whole && b > RBig::ZERO => {
            RBig::from(a.numerator().rem_euclid(b.numerator()))
        }
        Operator::Remainder => &a - RBig::from((&a / &b).floor()) * b,
        Operator::Xor if whole && a >= RBig::ZERO && b >= RBig::ZERO => {
            RBig::from(a.numerator() ^ b.numerator())
        }
        Operator::Xor => {
            return Err(Fault::new("`⊕` adds whole numbers from 0 up")
                .hint("for a negative number or a fraction, use `+`"));
        }
        Operator::Power => power(a, &b, budget)?,
        _ => return Ok(None),
    };
    budget.allow(&NUMBER_SIZE, bits(&result).into())?;
    Ok(Some(result))
}

fn power(base: RBig, exponent: &RBig, budget: &Budget) -> Result<RBig> {
    if !exponent.is_int() {
        return Err(Fault::new("an exponent must be a whole number")
            .hint("take a root with `sqrt(x)` or `root(x, n)`"));
    }
    let (top, bottom) = match *exponent < RBig::ZERO {
        true if base.is_zero() => return Err(Fault::division_by_zero()),
        true => (RBig::ONE / base).into_parts(),
        false => base.into_parts(),
    };
    let exponent = exponent.numerator().unsigned_abs();
    let growth = (&top).unsigned_abs().bit_len().saturating_sub(1) + bottom.bit_len() - 1;
    let exponent = match growth {
        // Powers of 0, 1 and −1 repeat with period two.
        0 if !exponent.is_zero() => 2 - u128::from(exponent.bit(0)),
        _ => u128::try_from(&exponent).unwrap_or(u128::MAX),
    };
    let least_bits = exponent.saturating_mul(growth as u128);
    budget.allow(&NUMBER_SIZE, least_bits)?;
    let words = u64::try_from(least_bits / 32).unwrap_or(u64::MAX);
    let steps = if bottom.is_one() { product_cost(words) } else { cost::big_division(words) };
    budget.spend(steps / 3)?;
    let exponent = usize::try_from(exponent).unwrap_or(usize::MAX);
    Ok(RBig::from_parts(top.pow(exponent), bottom.pow(exponent)))
}

fn bits(number: &RBig) -> u64 {
    (number.numerator().bit_len() + number.denominator().bit_len()) as u64
}

/// Steps to reduce a fraction made from numbers of `words` in all, of which one has `fewer`.
fn lopsided_cost(words: u64, fewer: u64) -> u64 {
    let passes = 1 + fewer.min(16) + fewer / 16;
    cost::BIG_WORD.of(words.saturating_mul(passes)).min(cost::big_division(words))
}

/// Steps to copy numbers of this many words, and then to multiply or print them.
pub fn product_cost(words: u64) -> u64 {
    cost::big_product(words).saturating_add(cost::BIG_WORD.of(words))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{ample_budget, seeded};

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn a_remainder_is_what_the_floor_of_the_quotient_leaves(a in any::<i128>(), b in any::<i64>()) {
            let (a, b) = (RBig::from(a), RBig::from(b | 1));
            let expected = &a - RBig::from((&a / &b).floor()) * &b;
            let found = operate_large(Operator::Remainder, a, b, &ample_budget());
            prop_assert_eq!(found.unwrap(), Some(expected));
        }

        #[test]
        fn word_sized_arithmetic_agrees_with_fractions(
            a in prop_oneof![-9i64..9, any::<i64>(), Just(i64::MIN)],
            b in prop_oneof![-9i64..70, any::<i64>()],
        ) {
            use Operator::*;
            for operator in [Plus, Minus, Times, Divide, Remainder, Xor, Power] {
                if let Some(fast) = operate_small(operator, a, b) {
                    let slow = operate_large(operator, a.into(), b.into(), &ample_budget());
                    prop_assert_eq!(Some(RBig::from(fast)), slow.unwrap());
                }
            }
        }
    }
}
