//! Rulesets, and the searches that find a position's value, or its winner, under any of them.

pub mod amazons;
pub mod board;
pub mod clobber;
pub mod colouring;
pub mod domineering;
mod domineering_axes;
mod domineering_bits;
mod domineering_layout;
mod domineering_lead;
mod domineering_order;
mod domineering_play;
pub mod hackenbush;
pub mod picture;
mod search;
#[cfg(test)]
mod tests;
pub mod toads;
mod winner;

use std::hash::Hash;

pub use search::Search;
pub use winner::{Lead, outcome};

use super::{Arena, Game, Player};
use crate::budget::Budget;
use crate::fault::Result;
use crate::sorting::Arrange;

/// A game in which all play ends. Only the moves and the key are required: the rest is for speed.
pub trait Ruleset: Sized {
    type Position: Clone;
    type Key: Hash + Eq;

    /// The positions that `player` can move to.
    fn moves(&self, from: &Self::Position, player: Player) -> impl Iterator<Item = Self::Position>;

    /// What a position is remembered by. Symmetric positions should share a key.
    fn key(&self, part: &Self::Position) -> Image<Self::Key>;

    /// For a part so small that there are few like it, a name that is quicker to find than its key.
    fn nickname(&self, _part: &Self::Position) -> Option<u64> {
        None
    }

    /// Positions whose values add up to this one's.
    fn parts(&self, position: Self::Position) -> impl Iterator<Item = Self::Position> {
        std::iter::once(position)
    }

    /// The moves, less any that a theorem shows to be no better than one of those that remain.
    fn candidate_moves(
        &self,
        from: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position> {
        self.moves(from, player)
    }

    /// A part's value, where a theorem gives it without trying every move.
    fn shortcut(_search: &mut Search<Self>, _part: &Self::Position) -> Result<Option<Game>> {
        Ok(None)
    }

    /// The value of each position. A ruleset may hand small ones to a tighter encoding of itself.
    fn values(&self, arena: &mut Arena, positions: &[Self::Position]) -> Result<Vec<Game>> {
        Search::run(self, arena, positions)
    }

    /// Whether `wins` is the quick way to the winner. Where theorems make values cheap, it is not.
    fn is_searched(&self, _position: &Self::Position) -> bool {
        true
    }

    /// For each position, whether the player who starts wins it.
    fn wins(&self, arena: &mut Arena, starts: &[(Self::Position, Player)]) -> Result<Vec<bool>> {
        winner::by_search(self, arena, starts)
    }

    /// Larger for a part that is harder to solve.
    fn size(&self, part: &Self::Position) -> usize {
        self.moves(part, Player::Left).count() + self.moves(part, Player::Right).count()
    }

    /// The moves in the order in which to try them. One that leaves few replies is the quickest to
    /// settle, and one that keeps many moves is the likeliest to win.
    fn likeliest_first(
        &self,
        part: &Self::Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = Self::Position>> {
        let mut options = Vec::new();
        for option in self.moves(part, mover) {
            let [own, replies] =
                [mover, mover.opponent()].map(|it| self.moves(&option, it).count());
            budget.spend(self.steps_per_move(part) * (own + replies + 16) as u64 / 24)?;
            options.push((2 * replies as i64 - own as i64, option));
        }
        options.arrange_by(|a, b| a.0.cmp(&b.0));
        Ok(options.into_iter().map(|(_, option)| option))
    }

    /// A bound that may settle who wins with no search.
    fn lead(&self, _: &Self::Position, _: Player, _: &Budget) -> Result<Option<Lead>> {
        Ok(None)
    }

    /// What it costs to make one move from this position and split the result.
    fn steps_per_move(&self, _from: &Self::Position) -> u64 {
        6
    }

    /// The memory that this position and its key hold on the heap.
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }
}

/// A position seen through a symmetry, which may exchange the players.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Image<Key> {
    pub key: Key,
    pub negated: bool,
}
