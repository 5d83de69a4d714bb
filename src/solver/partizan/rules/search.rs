//! The search for the value of a position.

use super::{Image, Ruleset};
use crate::budget::Lease;
use crate::fault::Result;
use crate::solver::partizan::memo::{Code, Memo, code_of};
use crate::solver::partizan::{Arena, Game, Player};

/// How many parts are looked up together.
const MOST_WAITING: usize = 32;

/// A memoised search of one ruleset's positions.
pub struct Search<'a, R: Ruleset> {
    pub(super) rules: &'a R,
    pub(super) arena: &'a mut Arena,
    known: Memo<R::Key, Game>,
    by_nickname: Memo<u64, Game>,
    spare_terms: Vec<Vec<Term<R>>>,
    pub(super) lease: Lease,
}

/// One part of one option.
struct Term<R: Ruleset> {
    part: R::Position,
    image: Image<R::Key>,
    code: Code,
    /// The option's place in its list.
    option: usize,
}

impl<'a, R: Ruleset> Search<'a, R> {
    pub(super) fn new(rules: &'a R, arena: &'a mut Arena) -> Self {
        Self {
            rules,
            lease: arena.budget().empty_lease(),
            arena,
            known: Memo::default(),
            by_nickname: Memo::default(),
            spare_terms: Vec::new(),
        }
    }

    /// The value of each position. They share one table.
    pub(super) fn run(
        rules: &'a R,
        arena: &'a mut Arena,
        positions: &[R::Position],
    ) -> Result<Vec<Game>> {
        let mut search = Self::new(rules, arena);
        let value = |position: &R::Position| {
            search.arena.budget().spend(rules.steps_per_move(position))?;
            search.value(position.clone())
        };
        positions.iter().map(value).collect()
    }

    #[inline]
    pub(super) fn value(&mut self, position: R::Position) -> Result<Game> {
        let mut total = Game::ZERO;
        for part in self.rules.parts(position) {
            let value = self.value_of_part(&part)?;
            total = self.arena.add(total, value)?;
        }
        Ok(total)
    }

    #[inline]
    pub(super) fn value_of_part(&mut self, part: &R::Position) -> Result<Game> {
        match self.rules.nickname(part) {
            Some(nickname) => self.value_by_nickname(part, nickname),
            None => self.value_by_key(part),
        }
    }

    #[inline]
    fn value_by_nickname(&mut self, part: &R::Position, nickname: u64) -> Result<Game> {
        if let Some(&value) = self.by_nickname.get(&nickname) {
            return Ok(value);
        }
        let value = self.value_by_key(part)?;
        self.by_nickname.insert(nickname, value, self.arena.budget())?;
        Ok(value)
    }

    fn value_by_key(&mut self, part: &R::Position) -> Result<Game> {
        let Image { key, negated } = self.rules.key(part);
        match self.known.get(&key) {
            Some(&value) if negated => self.arena.negative(value),
            Some(&value) => Ok(value),
            None => self.solve(part, Image { key, negated }),
        }
    }

    /// Most of the time goes in waiting for the table, so entries are fetched many at a time.
    fn value_options(
        &mut self,
        from: &R::Position,
        player: Player,
        steps: u64,
        values: &mut Vec<Game>,
    ) -> Result<()> {
        let (rules, mut terms) = (self.rules, self.spare_terms.pop().unwrap_or_default());
        for option in rules.candidate_moves(from, player) {
            self.arena.budget().spend(steps)?;
            let mut small_parts = Game::ZERO;
            for part in rules.parts(option) {
                if let Some(nickname) = rules.nickname(&part) {
                    let value = self.value_by_nickname(&part, nickname)?;
                    small_parts = self.arena.add(small_parts, value)?;
                    continue;
                }
                let image = rules.key(&part);
                terms.push(Term { code: code_of(&image.key), image, part, option: values.len() });
            }
            values.push(small_parts);
            // Terms are kept at every level of the recursion, so large ones do not wait.
            if terms.len() >= MOST_WAITING || rules.heap_bytes(from) > 0 {
                self.add_terms(&mut terms, values)?;
            }
        }
        self.add_terms(&mut terms, values)?;
        self.spare_terms.push(terms);
        Ok(())
    }

    /// Empties `terms`, adding each to the value of its option.
    fn add_terms(&mut self, terms: &mut Vec<Term<R>>, values: &mut [Game]) -> Result<()> {
        self.known.fetch(terms.iter().map(|term| term.code));
        for Term { part, image, code, option } in terms.drain(..) {
            let value = match self.known.get_coded(code, &image.key).copied() {
                Some(value) if image.negated => self.arena.negative(value)?,
                Some(value) => value,
                None => self.solve(&part, image)?,
            };
            values[option] = self.arena.add(values[option], value)?;
        }
        Ok(())
    }

    fn solve(&mut self, part: &R::Position, image: Image<R::Key>) -> Result<Game> {
        let _level = self.arena.budget().descend()?;
        self.lease.grow(self.rules.heap_bytes(part) as u128)?;
        let steps = self.rules.steps_per_move(part) + self.known.delay();
        self.arena.budget().spend(steps)?;
        let value = match R::shortcut(self, part)? {
            Some(value) => value,
            None => {
                let mut options = self.arena.empty_options();
                for player in Player::BOTH {
                    self.value_options(part, player, steps, &mut options[player])?;
                }
                self.arena.game(options)?
            }
        };
        let stored = if image.negated { self.arena.negative(value)? } else { value };
        self.known.insert(image.key, stored, self.arena.budget())?;
        Ok(value)
    }
}
