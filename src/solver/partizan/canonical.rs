//! From lists of options to the one simplest form of their value.
//!
//! A form with no dominated and no reversible option is unique for its value (Conway's simplest
//! form theorem), which is why interning decides equality.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::arena::Options;
use super::cut::Cut;
use super::{Arena, Compact, Game, Player, Sides};
use crate::budget::cost;
use crate::fault::Result;

impl Arena {
    /// The value of `{left | right}`.
    pub fn game(&mut self, mut options: Sides<Vec<Game>>) -> Result<Game> {
        let game = self.simplify(&mut options, true);
        self.recycle(options);
        game
    }

    /// The same, for options that are known to be neither dominated nor reversible.
    pub(super) fn game_already_canonical(&mut self, mut options: Options) -> Result<Game> {
        let game = self.simplify(&mut options, false);
        self.recycle(options);
        game
    }

    fn simplify(&mut self, options: &mut Options, may_shrink: bool) -> Result<Game> {
        self.budget().spend(cost::ALLOCATION.once())?;
        for player in Player::BOTH {
            if may_shrink {
                self.drop_dominated(&mut options[player], player)?;
            }
            options[player].sort_unstable_by_key(|game| game.0);
        }
        let cuts = Sides::try_from_fn(|player| self.best_cut(&options[player], player))?;
        let cuts = match (cuts.left, cuts.right) {
            (Some(left), Some(right)) if self.compare_cuts(left, right)? != Ordering::Less => {
                Sides { left, right }
            }
            // The simplicity theorem: some number fits between the options.
            _ => return self.number(self.simplest_between(cuts)),
        };
        if let Some(value) = self.recall(options) {
            return Ok(value);
        }
        let draft = self.draft(options, cuts)?;
        let bypassed = if may_shrink { self.bypass(options, draft)? } else { None };
        let value = match bypassed {
            Some(bypassed) => self.game_already_canonical(bypassed)?,
            None => self.recognise(options, cuts)?.unwrap_or(draft),
        };
        self.record(draft, options, value)?;
        Ok(value)
    }

    fn drop_dominated(&mut self, options: &mut Vec<Game>, player: Player) -> Result<()> {
        self.rank_by_stops(options, player);
        // `options[..kept]` are the best so far, none as good as another.
        let mut kept = 0;
        'candidates: for next in 0..options.len() {
            let candidate = options[next];
            self.budget().spend(cost::OPERATION.once() + cost::PROBE.of(kept))?;
            for &rival in &options[..kept] {
                if self.as_good_for(player, rival, candidate)? {
                    continue 'candidates;
                }
            }
            for at in (0..kept).rev() {
                if self.as_good_for(player, candidate, options[at])? {
                    kept -= 1;
                    options[at] = options[kept];
                }
            }
            options[kept] = candidate;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// Puts the best stops first, so that few options are compared only to be dropped later. It drops
    /// repeats, and each option that some number shows to be worse than another.
    fn rank_by_stops(&mut self, options: &mut Vec<Game>, player: Player) {
        const INDEX_BITS: u32 = 31;
        let mut ranked = std::mem::take(&mut self.ranked);
        let sign = if player == Player::Left { 1 } else { -1 };
        let worth = |game, starter| sign * i64::from(self.outline(game).keys[starter]);
        let assured = options.iter().map(|&game| worth(game, player.opponent())).max().unwrap_or(0);
        ranked.resize(options.len(), 0);
        let mut count = 0;
        for &game in options.iter() {
            let (replying, starting) = (worth(game, player.opponent()), worth(game, player));
            ranked[count] = -(replying + starting) << INDEX_BITS | i64::from(game.0);
            // With no branch here, since it would be mispredicted half the time.
            count += usize::from((starting >= assured) | (replying == assured));
        }
        ranked.truncate(count);
        ranked.sort_unstable();
        ranked.dedup();
        options.clear();
        options.extend(ranked.iter().map(|rank| Game((rank & ((1 << INDEX_BITS) - 1)) as u32)));
        self.ranked = ranked;
    }

    /// The canonical options of `whole`, if any of its undominated `options` is reversible.
    ///
    /// An option that reverses through a number is just dropped: as `whole` is not a number, another
    /// of its options is at least as good as that number.
    fn bypass(&mut self, options: &Options, whole: Game) -> Result<Option<Options>> {
        let mut kept = self.empty_options();
        let mut changed = false;
        for player in Player::BOTH {
            let mut seen = FxHashSet::default();
            let list = &mut kept[player];
            list.extend_from_slice(&options[player]);
            let mut at = 0;
            while let Some(&option) = list.get(at) {
                let Some(reply) = self.reversing_reply(option, player, whole)? else {
                    at += 1;
                    continue;
                };
                changed = true;
                list.swap_remove(at);
                let places = self.places(reply, player)?;
                self.budget().spend(cost::VISIT.of(1 + places.len()))?;
                list.extend(places.map(|place| self.option_at(place)).filter(|&g| seen.insert(g)));
            }
            if !seen.is_empty() {
                self.drop_dominated(list, player)?;
            }
        }
        if !changed {
            self.recycle(kept);
            return Ok(None);
        }
        Ok(Some(kept))
    }

    /// An answer to `player`'s `option` that leaves the opponent no worse off than in `whole`.
    fn reversing_reply(
        &mut self,
        option: Game,
        player: Player,
        whole: Game,
    ) -> Result<Option<Game>> {
        let places = self.places(option, player.opponent())?;
        self.budget().spend(cost::OPERATION.once() + cost::PROBE.of(places.len()))?;
        for place in places {
            let reply = self.option_at(place);
            if self.as_good_for(player.opponent(), reply, whole)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// The compact value, if there is one, whose canonical options these are.
    fn recognise(&mut self, options: &Options, cuts: Sides<Cut>) -> Result<Option<Game>> {
        if cuts.left.stop() != cuts.right.stop() {
            return Ok(None);
        }
        let number = self.number_beside(cuts.left);
        let compact = |&game: &Game| self.as_compact(game).filter(|it| it.number == *number);
        let lists = Sides::try_from_fn(|player| {
            options[player].iter().map(compact).collect::<Option<Vec<_>>>().ok_or(())
        });
        let Ok(mut lists) = lists else { return Ok(None) };
        lists.left.sort_unstable();
        lists.right.sort_unstable();
        let arrows =
            Player::BOTH.map(|player| lists[player.opponent()][0].one_arrow_further(player));
        let star = Compact { number: number.clone(), ..Compact::nimber(lists.left.len()) };
        let fits = |guess: &Compact| {
            Player::BOTH.into_iter().all(|player| {
                guess.option_count(player) == lists[player].len().into()
                    && lists[player]
                        .iter()
                        .enumerate()
                        .all(|(at, &it)| *it == guess.option(player, at))
            })
        };
        let found = arrows.into_iter().flatten().chain([star]).find(fits);
        self.budget().spend(
            cost::STRUCTURE.once()
                + cost::ALLOCATION.of(number.words() * options.left.len() as u64),
        )?;
        found.map(|compact| self.compact(compact)).transpose()
    }
}
