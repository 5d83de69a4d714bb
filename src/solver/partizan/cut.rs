//! Where a game stands among the numbers.
//!
//! The numbers that are ≥ G lie above one cut of the number line, G's left cut, and those that are
//! ≤ G lie below its right cut (Conway's left and right sections). Each cut is just beside a stop.
//! Most comparisons are settled by the cuts alone.

use std::cmp::Ordering;
use std::ops::Bound;

use super::{Arena, Dyadic, Game, Player, Sides};
use crate::budget::cost;
use crate::fault::Result;

/// A cut just above or just below a number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    /// A rounded position that never reverses the order of two cuts. It is odd if it is exact.
    pub key: i32,
    /// The number's index in the arena, doubled, plus one for "just above".
    place: u32,
}

/// A key is exact for multiples of 2^-14 up to this many of them.
pub(super) const KEY_RANGE: i32 = 1 << 28;
pub(super) const KEY_PLACES: usize = 14;

impl Cut {
    /// The cuts of `number`, whose handle is `game`. They cross over, as only a number's do.
    pub fn around(number: &Dyadic, game: Game) -> Sides<Cut> {
        let scaled = i32::try_from(number.floor_scaled(KEY_PLACES)).ok();
        let keys = match scaled.filter(|scaled| (-KEY_RANGE..KEY_RANGE).contains(scaled)) {
            Some(scaled) if number.exponent() <= KEY_PLACES => [4 * scaled - 1, 4 * scaled + 1],
            Some(scaled) => [4 * scaled + 2; 2],
            None if *number > Dyadic::ZERO => [4 * KEY_RANGE; 2],
            None => [-4 * KEY_RANGE - 2; 2],
        };
        let cut = |above: bool| Cut {
            key: keys[usize::from(above)],
            place: game.0 * 2 + u32::from(above),
        };
        Sides { left: cut(false), right: cut(true) }
    }

    /// The stop in units of 2^-14, rounded down, or else ±[`KEY_RANGE`] or beyond.
    pub fn rounded_stop(self) -> i32 {
        (self.key + 1) >> 2
    }

    pub fn stop(self) -> Game {
        Game(self.place / 2)
    }

    pub fn is_above(self) -> bool {
        self.place % 2 == 1
    }
}

impl Arena {
    /// The number at which play stops when `player` starts and both play for the best number.
    pub fn stop(&self, game: Game, player: Player) -> &Dyadic {
        self.number_beside(self.cuts(game)[player])
    }

    /// Whether `player` likes `game` at least as much as that many spare moves.
    #[inline]
    pub(super) fn is_worth(&self, game: Game, player: Player, moves: i8) -> bool {
        let key = i32::from(moves) * (4 << KEY_PLACES);
        match player {
            Player::Left => key < self.cuts(game).right.key,
            Player::Right => self.cuts(game).left.key < -key,
        }
    }

    /// Whether each player gains a number by moving first.
    pub(super) fn is_hot(&self, game: Game) -> bool {
        self.cuts(game).left.stop() != self.cuts(game).right.stop()
    }

    /// The cut that `player` gets by starting with the best of `options`.
    pub(super) fn best_cut(&self, options: &[Game], player: Player) -> Result<Option<Cut>> {
        let better = if player == Player::Left { Ordering::Greater } else { Ordering::Less };
        let mut cuts = options.iter().map(|&option| self.cuts(option)[player.opponent()]);
        let Some(mut best) = cuts.next() else { return Ok(None) };
        for cut in cuts {
            if self.compare_cuts(cut, best)? == better {
                best = cut;
            }
        }
        Ok(Some(best))
    }

    #[inline]
    pub(super) fn compare_cuts(&self, a: Cut, b: Cut) -> Result<Ordering> {
        if a.key != b.key || a.key & 1 == 1 {
            return Ok(a.key.cmp(&b.key));
        }
        let (x, y) = (self.number_beside(a), self.number_beside(b));
        self.budget().spend(cost::BIG_WORD.of(x.words() + y.words()))?;
        Ok(x.cmp(y).then(a.is_above().cmp(&b.is_above())))
    }

    /// The simplest number above the left cut and below the right one.
    pub(super) fn simplest_between(&self, cuts: Sides<Option<Cut>>) -> Dyadic {
        let bound = |player: Player| match cuts[player] {
            None => Bound::Unbounded,
            Some(cut) if cut.is_above() == (player == Player::Left) => {
                Bound::Excluded(self.number_beside(cut))
            }
            Some(cut) => Bound::Included(self.number_beside(cut)),
        };
        Dyadic::simplest(bound(Player::Left), bound(Player::Right))
    }

    pub(super) fn number_beside(&self, cut: Cut) -> &Dyadic {
        self.as_number(cut.stop()).expect("a cut is made only from a number")
    }
}
