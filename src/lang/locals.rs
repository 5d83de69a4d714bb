//! The stack of the variables and arguments of all the calls under way.

use super::operand::Operand;
use super::value::Value;

#[derive(Default)]
pub(super) struct Locals(Vec<Operand>);

impl Locals {
    /// Counted down from the top, which is 1.
    #[inline(always)]
    pub(super) fn local(&self, depth: usize) -> &Operand {
        &self.0[self.0.len().wrapping_sub(depth)]
    }

    #[inline(always)]
    pub(super) fn push(&mut self, variable: Operand) {
        // With room assured, it goes straight from its registers to its place.
        if self.0.len() == self.0.capacity() {
            return self.push_growing(variable);
        }
        self.0.push(variable);
    }

    #[cold]
    #[inline(never)]
    fn push_growing(&mut self, variable: Operand) {
        self.0.push(variable);
    }

    pub(super) fn extend(&mut self, variables: &[Value]) {
        self.0.extend(variables.iter().map(Operand::of));
    }

    /// Gives the innermost variable its next value.
    #[inline(always)]
    pub(super) fn replace_top(&mut self, variable: Operand) {
        if let Some(top) = self.0.last_mut() {
            std::mem::replace(top, variable).discard();
        }
    }

    /// Leaves only the outermost `kept`.
    #[inline(always)]
    pub(super) fn truncate(&mut self, kept: usize) {
        while self.0.len() > kept {
            if let Some(value) = self.0.pop() {
                value.discard();
            }
        }
    }
}

impl std::ops::Deref for Locals {
    type Target = [Operand];

    #[inline(always)]
    fn deref(&self) -> &[Operand] {
        &self.0
    }
}
