//! A short way through arithmetic on machine words, which raises no fault and frees nothing.
//!
//! It gives up at any other value, at an overflow and at a fraction. The plain walk then starts again.

use super::context::{Context, Slot};
use super::number::operate_small;
use super::operand::Operand;
use super::plan::{Action, Binary, Pair, Plan};
use super::value::Value;

impl Plan {
    /// The visits that it takes, if the short way may serve for it.
    pub(super) fn visits_as_word(&self) -> Option<u64> {
        match self {
            Self::Word(_) | Self::Local(_) => Some(0),
            Self::Words(binary) => binary.sides.visits_as_words,
            Self::Item(parts) if matches!(parts.left, Self::Local(_) | Self::Other(_)) => {
                parts.visits_as_words
            }
            Self::Other(site) if matches!(site.action, Action::Global(_)) => Some(1),
            _ => None,
        }
    }
}

impl Context {
    #[inline(always)]
    pub(super) fn word(&self, plan: &Plan) -> Option<i64> {
        match plan {
            Plan::Local(depth) => self.locals.local(*depth).as_word(),
            Plan::Word(word) => Some(*word),
            Plan::Words(binary) => self.word_of_arithmetic(binary),
            _ => self.stored_word(plan),
        }
    }

    #[inline(never)]
    pub(super) fn word_of_arithmetic(&self, Binary { operator, sides }: &Binary) -> Option<i64> {
        operate_small(*operator, self.word(&sides.left)?, self.word(&sides.right)?)
    }

    #[inline(never)]
    fn stored_word(&self, plan: &Plan) -> Option<i64> {
        match plan {
            Plan::Item(parts) => self.word_at(parts),
            _ => self.known_global(plan)?.as_word(),
        }
    }

    #[inline(always)]
    pub(super) fn word_at(&self, parts: &Pair) -> Option<i64> {
        let items: &[Value] = match parts.left {
            Plan::Local(depth) => match self.locals.local(depth) {
                Operand::List(items) => items,
                _ => return None,
            },
            _ => self.known_global(&parts.left)?.as_items()?,
        };
        let position = usize::try_from(self.word(&parts.right)?).ok()?;
        items.get(position.checked_sub(1)?)?.as_word()
    }

    /// A definition's value, if it has been worked out and has no quantifiers to note.
    #[inline(always)]
    fn known_global(&self, plan: &Plan) -> Option<&Value> {
        let Plan::Other(site) = plan else { return None };
        let Action::Global(index) = site.action else { return None };
        match &self.slots[index] {
            Slot::Done { result: Ok(value), sightings, .. } if sightings.is_empty() => Some(value),
            _ => None,
        }
    }
}
