//! Comparing games, and who wins them.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use super::memo::{Slots, mix};
use super::{Arena, Game, Player};
use crate::budget::{Budget, cost};
use crate::fault::Result;

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Left,
    Right,
    /// Whoever moves first.
    Next,
    /// Whoever moves second.
    Previous,
}

impl Outcome {
    pub fn letter(self) -> &'static str {
        ["L", "R", "N", "P"][self as usize]
    }

    pub fn is_won_by_starter(self, starter: Player) -> bool {
        match self {
            Outcome::Left => starter == Player::Left,
            Outcome::Right => starter == Player::Right,
            Outcome::Next => true,
            Outcome::Previous => false,
        }
    }
}

impl Arena {
    /// How `g` stands to `h`, or `None` if they are confused.
    pub fn compare(&mut self, g: Game, h: Game) -> Result<Option<Ordering>> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.at_most(g, h)? {
            Some(Ordering::Less)
        } else {
            self.at_most(h, g)?.then_some(Ordering::Greater)
        })
    }

    /// How `game` stands to a fraction that is not dyadic, and so is neither of its stops.
    pub fn compare_with_fraction(&self, game: Game, fraction: &RBig) -> Result<Option<Ordering>> {
        let [left, right] = Player::BOTH.map(|player| self.stop(game, player));
        let words = left.words() + right.words() + fraction.denominator().as_words().len() as u64;
        self.budget().spend(cost::STRUCTURE.once() + cost::big_product(words))?;
        let order = left.to_ratio().cmp(fraction);
        Ok((order == right.to_ratio().cmp(fraction)).then_some(order))
    }

    pub fn outcome(&mut self, game: Game) -> Result<Outcome> {
        Ok(match self.compare(game, Game::ZERO)? {
            Some(Ordering::Greater) => Outcome::Left,
            Some(Ordering::Less) => Outcome::Right,
            Some(Ordering::Equal) => Outcome::Previous,
            None => Outcome::Next,
        })
    }

    /// Whether `player` wins by moving to `game`, where the opponent must then start.
    pub fn wins_by_moving_to(&mut self, game: Game, player: Player) -> Result<bool> {
        self.as_good_for(player, game, Game::ZERO)
    }

    /// Whether `player` likes `g` at least as much as `h`.
    #[inline]
    pub fn as_good_for(&mut self, player: Player, g: Game, h: Game) -> Result<bool> {
        match player {
            Player::Left => self.at_most(h, g),
            Player::Right => self.at_most(g, h),
        }
    }

    /// Whether `g ≤ h`.
    #[inline(always)]
    pub fn at_most(&mut self, g: Game, h: Game) -> Result<bool> {
        match self.outline(g).is_at_most(self.outline(h)) {
            Some(answer) => Ok(answer),
            None if g == h => Ok(true),
            None => self.at_most_by_play(g, h),
        }
    }

    #[inline(never)]
    fn at_most_by_play(&mut self, g: Game, h: Game) -> Result<bool> {
        self.budget().spend(cost::OPERATION.once() + self.comparisons.slots.delay())?;
        if let Some(answer) = self.comparisons.get(g, h) {
            return Ok(answer);
        }
        let answer = if let (Some(g), Some(h)) = (self.as_compact(g), self.as_compact(h)) {
            self.budget().spend(cost::BIG_WORD.of(g.words() + h.words()))?;
            g.is_at_most(h)
        } else {
            let _level = self.budget().descend()?;
            !self.has_option_as_good(g, Player::Left, h)?
                && !self.has_option_as_good(h, Player::Right, g)?
        };
        if self.comparisons.insert(g, h, answer) {
            self.comparisons = self.comparisons.doubled(self.budget())?;
        }
        Ok(answer)
    }

    #[inline]
    fn has_option_as_good(&mut self, game: Game, player: Player, target: Game) -> Result<bool> {
        let places = self.places(game, player)?;
        self.budget().spend(cost::VISIT.once() + cost::PROBE.of(places.len()))?;
        for place in places {
            if self.as_good_for(player, self.option_at(place), target)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Past comparisons, one to a slot, so that a look-up touches memory once. A newer answer evicts an
/// older one, and the table doubles as it fills.
pub(super) struct Comparisons {
    slots: Slots,
    inserted: usize,
}

impl Comparisons {
    const MOST_SLOTS: usize = 1 << 24;

    pub fn new(budget: &Budget) -> Result<Self> {
        Ok(Self { slots: Slots::new(256, budget)?, inserted: 0 })
    }

    /// Never zero, since a game is not looked up against itself.
    #[inline]
    fn key(g: Game, h: Game) -> u64 {
        u64::from(g.0) << 31 | u64::from(h.0)
    }

    /// Two games are usually compared both ways, so the two answers lie side by side.
    #[inline]
    fn home(&self, key: u64) -> usize {
        let (g, h) = (key >> 31, key & ((1 << 31) - 1));
        self.slots.home(mix(g.min(h) << 31 | g.max(h))) ^ usize::from(g < h)
    }

    #[inline]
    fn get(&self, g: Game, h: Game) -> Option<bool> {
        let key = Self::key(g, h);
        let slot = self.slots[self.home(key)];
        (slot >> 1 == key).then_some(slot & 1 == 1)
    }

    /// Returns whether the table is due to double.
    #[inline]
    fn insert(&mut self, g: Game, h: Game, answer: bool) -> bool {
        self.place(Self::key(g, h) << 1 | u64::from(answer));
        self.inserted += 1;
        self.inserted > self.slots.len() && self.slots.len() < Self::MOST_SLOTS
    }

    #[inline]
    fn place(&mut self, slot: u64) {
        let home = self.home(slot >> 1);
        self.slots[home] = slot;
    }

    #[cold]
    fn doubled(&self, budget: &Budget) -> Result<Self> {
        let mut larger = Self { slots: Slots::new(self.slots.len() * 2, budget)?, inserted: 0 };
        self.slots.iter().filter(|&&slot| slot != 0).for_each(|&slot| larger.place(slot));
        Ok(larger)
    }
}
