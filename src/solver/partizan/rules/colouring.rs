//! Col and Snort: a player puts a stone on an empty square that is beside no stone of one colour.

use super::board::{Board, Frame, Squares, each, regions};
use super::{Image, Ruleset};
use crate::solver::partizan::Player;

/// `SHUNS_OWN` says whether the stones to keep away from are the player's own.
pub struct Colouring<const SHUNS_OWN: bool>(pub Frame);

pub type Col = Colouring<true>;
pub type Snort = Colouring<false>;

impl<const SHUNS_OWN: bool> Colouring<SHUNS_OWN> {
    #[inline]
    fn open_to(&self, player: Player, board: &Board) -> Squares {
        let shunned = if SHUNS_OWN { player } else { player.opponent() };
        board.empty & !self.0.beside(board.stones[shunned])
    }
}

impl<const SHUNS_OWN: bool> Ruleset for Colouring<SHUNS_OWN> {
    type Position = Board;
    type Key = [Squares; 2];

    #[inline]
    fn moves(&self, from: &Board, player: Player) -> impl Iterator<Item = Board> {
        each(self.open_to(player, from)).map(move |square| from.placed(square, player))
    }

    /// Stones matter only by the squares that they close.
    #[inline]
    fn key(&self, part: &Board) -> Image<Self::Key> {
        self.0.least_image(Player::BOTH.map(|player| self.open_to(player, part)))
    }

    /// Two neighbours bear on each other only if a stone on one could close the other.
    #[inline]
    fn parts(&self, board: Board) -> impl Iterator<Item = Board> {
        let [left, right] = Player::BOTH.map(|player| self.open_to(player, &board));
        let [by_left, by_right] = if SHUNS_OWN { [left, right] } else { [right, left] };
        let joined =
            move |it| self.0.beside(it & left) & by_left | self.0.beside(it & right) & by_right;
        regions(left | right, joined).map(move |empty| Board { empty, ..board })
    }

    fn steps_per_move(&self, _: &Board) -> u64 {
        12
    }
}
