//! A few small numbers, truth values and lists of them, spelt out in sixteen bytes.
//!
//! Two spellings are equal only if their values are. So a table can compare them, and need neither
//! keep the lists nor wait to fetch them.

use super::operand::Operand;
use super::value::Value;

/// A byte below these is the number itself.
const QUARTER_WORD: u8 = 249;
const HALF_WORD: u8 = 250;
const WORD: u8 = 251;
const FALSE: u8 = 252;
const TRUE: u8 = 253;
const OPEN: u8 = 254;
const CLOSE: u8 = 255;

/// The bytes follow a leading 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed {
    pub high: u64,
    pub low: u64,
}

impl Packed {
    const EMPTY: Self = Self { high: 0, low: 1 };

    #[inline(always)]
    pub(super) fn of_operands(operands: &[Operand]) -> Option<Self> {
        let mut packed = Self::EMPTY;
        for operand in operands {
            packed = match operand {
                Operand::Word(word) => packed.with_word(*word)?,
                Operand::List(items) => packed.with_list(items)?,
                other => packed.with_other(&other.value())?,
            };
        }
        Some(packed)
    }

    pub(super) fn of(value: &Value) -> Option<Self> {
        match value {
            Value::List(items) => Self::EMPTY.with_list(items),
            _ => Self::EMPTY.with_value(value),
        }
    }

    #[inline(always)]
    fn with_value(self, value: &Value) -> Option<Self> {
        match value.as_word() {
            Some(word) => self.with_word(word),
            None => self.with_other(value),
        }
    }

    #[inline(never)]
    fn with_other(self, value: &Value) -> Option<Self> {
        match value {
            Value::Truth(truth) => self.with_byte(if *truth { TRUE } else { FALSE }),
            Value::List(items) => self.with_list(items),
            _ => None,
        }
    }

    #[inline(always)]
    fn with_list(self, items: &[Value]) -> Option<Self> {
        let mut packed = self.with_byte(OPEN).filter(|_| items.len() < size_of::<Self>())?;
        for item in items {
            packed = packed.with_value(item)?;
        }
        packed.with_byte(CLOSE)
    }

    #[inline(always)]
    fn with_word(self, word: i64) -> Option<Self> {
        if (0..QUARTER_WORD.into()).contains(&word) {
            self.with_byte(word as u8)
        } else if i16::try_from(word).is_ok() {
            self.with_byte(QUARTER_WORD)?.with_bits::<16>((word as u16).into())
        } else if i32::try_from(word).is_ok() {
            self.with_byte(HALF_WORD)?.with_bits::<32>((word as u32).into())
        } else {
            let high = self.with_byte(WORD)?.with_bits::<32>(word as u64 >> 32)?;
            high.with_bits::<32>((word as u32).into())
        }
    }

    #[inline(always)]
    fn with_byte(self, byte: u8) -> Option<Self> {
        self.with_bits::<8>(byte.into())
    }

    #[inline(always)]
    fn with_bits<const COUNT: u32>(self, bits: u64) -> Option<Self> {
        let Self { high, low } = self;
        let longer = Self { high: high << COUNT | low >> (64 - COUNT), low: low << COUNT | bits };
        (high >> (64 - COUNT) == 0).then_some(longer)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::lang::key::same;
    use crate::lang::{Key, ListBuilder};
    use crate::testing::{ample_budget, seeded};

    #[derive(Clone, Debug)]
    enum Data {
        Word(i64),
        Truth(bool),
        List(Vec<Data>),
    }

    impl Data {
        fn value(&self) -> Value {
            match self {
                Self::Word(word) => Value::integer(*word),
                Self::Truth(truth) => Value::Truth(*truth),
                Self::List(items) => {
                    let items = items.iter().map(Self::value);
                    Value::List(ListBuilder::collect(items, &ample_budget()).unwrap())
                }
            }
        }
    }

    fn data() -> impl Strategy<Value = Data> {
        let words = vec![0, 0, 0, 1, -1, 248, 249, 252, 254, 65_535, 1 << 31, 1 << 32, -1 << 32];
        let leaf = prop_oneof![
            6 => prop::sample::select(words).prop_map(Data::Word),
            1 => any::<bool>().prop_map(Data::Truth),
            1 => (10..18_usize).prop_map(|length| Data::List(vec![Data::Word(0); length])),
        ];
        leaf.prop_recursive(2, 6, 3, |item| prop::collection::vec(item, 0..4).prop_map(Data::List))
    }

    proptest! {
        #![proptest_config(seeded(20))]

        #[test]
        fn values_share_a_spelling_or_a_key_only_if_they_are_the_same(
            data in prop::collection::vec(data(), 100),
        ) {
            let spelt = |data: &Data| {
                let value = data.value();
                let key = Key::new(value.clone(), &ample_budget()).unwrap();
                (Packed::of_operands(&[Operand::of(&value)]), key)
            };
            let all = Vec::from_iter(data.iter().map(spelt));
            for (a, a_key) in &all {
                for (b, b_key) in &all {
                    let is_same = same(&a_key.value, &b_key.value);
                    prop_assert_eq!(a_key == b_key, is_same);
                    prop_assert!(a.is_none() || (a == b) == is_same);
                }
            }
        }
    }
}
