//! Domineering on boards that fit in one machine word, with a bit for each empty square.
//!
//! A square is a player's own if the opponent can never cover it.

use super::domineering::Board;
use super::domineering_layout::{Layout, Square, Strip};
use super::{Image, Ruleset, Search};
use crate::fault::Result;
use crate::solver::partizan::{Arena, Game, Player};

/// There are few shapes of up to so many squares, so valuing one costs next to nothing.
const SMALL: u32 = 10;

/// The values of `boards`, if they are of one size and it is small enough.
pub fn values(arena: &mut Arena, boards: &[Board]) -> Result<Option<Vec<Game>>> {
    let size = |board: &Board| (board.rows(), board.columns());
    let Some(like) = boards.first().filter(|first| boards.iter().all(|it| size(it) == size(first)))
    else {
        return Ok(None);
    };
    let (short, long) = (like.rows().min(like.columns()), like.rows().max(like.columns()));
    let on_side = like.columns() > like.rows();
    if long <= Square::MOST_SIDE {
        Frame { layout: Square, on_side }.solve(arena, boards).map(Some)
    } else if Strip::fits(long, short) {
        let layout = Strip::new(long, short, arena.budget())?;
        Frame { layout, on_side }.solve(arena, boards).map(Some)
    } else {
        Ok(None)
    }
}

struct Frame<L> {
    layout: L,
    /// Whether boards are laid in with their rows as columns, to need fewer spare bits.
    on_side: bool,
}

impl<L: Layout> Frame<L> {
    fn solve(&self, arena: &mut Arena, boards: &[Board]) -> Result<Vec<Game>> {
        let [down, along] = Player::BOTH.map(|player| self.step(player));
        let bit = |(row, column): (usize, usize)| 1u64 << (row * down + column * along);
        let positions = boards.iter().map(|board| board.free_squares().map(bit).sum());
        self.values(arena, &Vec::from_iter(positions))
    }

    /// The shift from one square of a player's domino to the other.
    #[inline]
    fn step(&self, player: Player) -> usize {
        if (player == Player::Left) != self.on_side { self.layout.stride() } else { 1 }
    }

    /// All of `whole` that can be reached from `seed`, by dominoes that start `down` and `along`.
    #[inline]
    fn region(&self, seed: u64, whole: u64, [down, along]: [u64; 2]) -> u64 {
        let (stride, mut region) = (self.layout.stride(), seed);
        loop {
            let mut grown = region;
            for _ in 0..2 {
                // A carry runs to the end of the row.
                grown |= ((grown & along) + along) ^ along | grown >> 1 & along;
                grown |= (grown & down) << stride | grown >> stride & down;
            }
            if grown == region || grown == whole {
                return grown;
            }
            region = grown;
        }
    }
}

impl<L: Layout> Ruleset for Frame<L> {
    type Position = u64;
    type Key = u64;

    #[inline]
    fn moves(&self, &free: &u64, player: Player) -> impl Iterator<Item = u64> {
        let step = self.step(player);
        placed(free, free & free >> step, step)
    }

    /// A square that only the mover can use is worth keeping, and one that only the opponent can
    /// use is worth covering. So a domino is better slid off the one and onto the other.
    #[inline]
    fn candidate_moves(&self, &free: &u64, player: Player) -> impl Iterator<Item = u64> {
        let (step, across) = (self.step(player), self.step(player.opponent()));
        let (starts, own) = (free & free >> step, own(free, across));
        let (first, last) = (starts & !(starts << step), starts & !(starts >> step));
        let starts = starts & !(first << step & own >> step);
        let mut starts = starts & !((last & starts) >> step & own);
        // A safe move can wait while there is an unsafe one that spoils no other.
        let safe = own & own >> step;
        if first & last & !safe != 0 {
            starts &= !safe;
        }
        placed(free, starts, step)
    }

    #[inline]
    fn key(&self, &part: &u64) -> Image<u64> {
        self.layout.key(part)
    }

    #[inline]
    fn nickname(&self, &part: &u64) -> Option<u64> {
        (part.count_ones() <= SMALL).then(|| part.wrapping_shr(part.trailing_zeros()))
    }

    #[inline]
    fn parts(&self, free: u64) -> impl Iterator<Item = u64> {
        let stride = self.layout.stride();
        let starts @ [down, along] = [needed(free, stride, 1), needed(free, 1, stride)];
        let mut rest = down | down << stride | along | along << 1;
        std::iter::from_fn(move || {
            let region = (rest != 0).then(|| self.region(lowest(rest), rest, starts))?;
            rest ^= region;
            Some(region)
        })
    }

    /// Conway's theorem on bridges: if one player's own square joins two shapes, and it adds nothing
    /// to the value of one of them, that one comes off as a separate game.
    fn shortcut(search: &mut Search<Self>, &part: &u64) -> Result<Option<Game>> {
        let (frame, stride) = (search.rules, search.rules.layout.stride());
        for (step, across) in [(1, stride), (stride, 1)] {
            for bridge in each(own(part, across) & part << step & part >> step) {
                let rest = part ^ bridge;
                let near =
                    frame.region(bridge << step, rest, [stride, 1].map(|by| rest & rest >> by));
                for side in [near, rest ^ near] {
                    if near == rest || side.count_ones() > SMALL {
                        continue;
                    }
                    let value = search.value_of_part(&side)?;
                    if value == search.value_of_part(&(side | bridge))? {
                        let other = search.value(part ^ side)?;
                        return search.arena.add(value, other).map(Some);
                    }
                }
            }
        }
        Ok(None)
    }
}

/// The squares with no neighbour `across`.
#[inline]
fn own(free: u64, across: usize) -> u64 {
    free & !(free << across | free >> across)
}

/// Where one player's dominoes can start, less those that will never be worth playing.
///
/// Suppose that a square lies between two of the player's own, of which one is a dead end. Covering
/// the dead end is always the better, so the board may be cut on the other side.
#[inline]
fn needed(free: u64, step: usize, across: usize) -> u64 {
    let (starts, own) = (free & free >> step, own(free, across));
    let dead_ends = own & starts & !(starts << step);
    let starts = starts & !(dead_ends << step & own >> step);
    let dead_ends = own & starts << step & !starts;
    starts & !(dead_ends >> step >> step & own)
}

/// What is left of `free` by a domino on each of `starts`.
#[inline]
fn placed(free: u64, starts: u64, step: usize) -> impl Iterator<Item = u64> {
    each(starts).map(move |start| free ^ start ^ start << step)
}

#[inline]
fn each(mut squares: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let square = lowest(squares);
        squares ^= square;
        (square != 0).then_some(square)
    })
}

#[inline]
fn lowest(squares: u64) -> u64 {
    squares & squares.wrapping_neg()
}
