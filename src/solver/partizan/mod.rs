//! Partizan games and their values.
//!
//! A [`Game`] is a handle to a canonical form in an [`Arena`], so equal values are equal handles.
//! A [`Form`] is a game as someone wrote it, which the working starts from. The theory is that of
//! Conway's *On Numbers and Games* and of *Winning Ways*, for short games under normal play.

mod arena;
mod atomic_weight;
mod canonical;
mod compact;
mod cut;
mod dyadic;
mod form;
mod memo;
pub mod notation;
mod order;
mod outline;
pub mod rules;
mod shape;
mod simplify;
mod strategy;
mod sum;
#[cfg(test)]
mod tests;
mod thermograph;
mod wall;

use std::ops::{Index, IndexMut};

pub use arena::{Arena, Game};
pub use compact::Compact;
pub use dyadic::Dyadic;
pub use form::{Form, Shape, Term};
pub use order::Outcome;
pub use simplify::{Reason, Step, simplify};
pub use strategy::Strategy;
pub use thermograph::Thermograph;
pub use wall::Wall;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    Left,
    Right,
}

impl Player {
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    pub fn opponent(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Player::Left => "Left",
            Player::Right => "Right",
        }
    }
}

/// One thing for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides<T> {
    pub left: T,
    pub right: T,
}

impl<T> Sides<T> {
    pub fn try_from_fn<E>(mut side: impl FnMut(Player) -> Result<T, E>) -> Result<Self, E> {
        Ok(Sides { left: side(Player::Left)?, right: side(Player::Right)? })
    }

    /// `own` for `player`, and `other` for the opponent.
    pub fn facing(player: Player, own: T, other: T) -> Self {
        match player {
            Player::Left => Sides { left: own, right: other },
            Player::Right => Sides { left: other, right: own },
        }
    }
}

impl<T> Index<Player> for Sides<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        match player {
            Player::Left => &self.left,
            Player::Right => &self.right,
        }
    }
}

impl<T> IndexMut<Player> for Sides<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        match player {
            Player::Left => &mut self.left,
            Player::Right => &mut self.right,
        }
    }
}
