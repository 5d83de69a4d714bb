//! The store of one chapter's games, each held once.
//!
//! Inside the arena a number is an atom with no options. By the number avoidance theorem nobody
//! need move in a number while anything else remains, so no comparison or sum has to open one.

use std::ops::Range;
use std::rc::Rc;

use super::cut::Cut;
use super::memo::{Memo, Slots, mix};
use super::order::Comparisons;
use super::outline::Outline;
use super::{Compact, Dyadic, Player, Sides, Thermograph};
use crate::budget::cost::{self, Cost};
use crate::budget::{Budget, Lease};
use crate::fault::{Fault, Result};

/// Making one option of a nimber, and finding it in the arena.
const NIMBER_OPTION: Cost = Cost::steps(15);

/// A value in an arena. Two handles are equal exactly when their games are.
///
/// It has no `Ord`: games are only partly ordered, and the index means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game(pub(super) u32);

impl Game {
    pub const ZERO: Game = Game(0);

    /// For the keys of tables, and never for an order that anyone sees.
    pub fn index(self) -> u32 {
        self.0
    }
}

pub struct Arena {
    budget: Budget,
    lease: Lease,
    nodes: Vec<Node>,
    outlines: Vec<Outline>,
    /// Every node's Left options and then its Right options, each sorted by index.
    options: Vec<Game>,
    /// For each node, its canonical form. A node that is not its own remembers a simplification.
    values: Vec<Game>,
    /// For each node, its negative, or zero until that is known.
    pub(super) negatives: Vec<Game>,
    /// The nodes made from option lists: the top half of the hash, then the node's index.
    by_options: Slots,
    compacts: Vec<Rc<Compact>>,
    by_compact: Memo<Rc<Compact>, Game>,
    spare_lists: Vec<Options>,
    /// Room for sorting one list of options.
    pub(super) ranked: Vec<i64>,
    pub(super) comparisons: Comparisons,
    pub(super) sums: Memo<(Game, Game), Game>,
    pub(super) thermographs: Memo<Game, Rc<Thermograph>>,
    pub(super) sorted: Memo<Game, Rc<Options>>,
}

pub(super) type Options = Sides<Vec<Game>>;

#[derive(Clone, Copy)]
struct Node {
    cuts: Sides<Cut>,
    /// Where Left's options start, where Right's start and where they end. A compact value's
    /// options are `UNLISTED` until something needs them.
    bounds: [u32; 3],
    /// An index into `compacts`, or past their end.
    compact: u32,
}

const UNLISTED: [u32; 3] = [u32::MAX; 3];
/// Indices must leave a bit free, for a cut's side and for a cached comparison's answer.
const MAX_INDEX: usize = (1 << 31) - 1;

impl Arena {
    pub fn new(budget: Budget) -> Result<Self> {
        let mut arena = Self {
            lease: budget.lease(0)?,
            nodes: Vec::new(),
            outlines: Vec::new(),
            options: Vec::new(),
            values: Vec::new(),
            negatives: Vec::new(),
            by_options: Slots::new(64, &budget)?,
            compacts: Vec::new(),
            by_compact: Memo::default(),
            spare_lists: Vec::new(),
            ranked: Vec::new(),
            comparisons: Comparisons::new(&budget)?,
            sums: Memo::default(),
            thermographs: Memo::default(),
            sorted: Memo::default(),
            budget,
        };
        arena.number(Dyadic::ZERO)?;
        Ok(arena)
    }

    #[inline]
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn number(&mut self, number: Dyadic) -> Result<Game> {
        self.compact(Compact::number(number))
    }

    pub fn compact(&mut self, compact: Compact) -> Result<Game> {
        self.budget.spend(
            cost::ALLOCATION.once() + cost::VISIT.once() + cost::BIG_WORD.of(compact.words()),
        )?;
        if let Some(&game) = self.by_compact.get(&compact) {
            return Ok(game);
        }
        let (cuts, bounds) = if compact.is_number() {
            (Cut::around(&compact.number, Game(index(self.nodes.len())?)), [0; 3])
        } else {
            let number = self.number(compact.number.clone())?;
            let base = Compact::number(compact.number.clone());
            let Sides { left: below, right: above } = self.cuts(number);
            let left = if compact.is_at_most(&base) { below } else { above };
            let right = if base.is_at_most(&compact) { above } else { below };
            (Sides { left, right }, UNLISTED)
        };
        self.keep(size_of::<Compact>() as u64 + 40 + 8 * compact.words())?;
        let game = self.push(Node { cuts, bounds, compact: index(self.compacts.len())? })?;
        let compact = Rc::new(compact);
        self.compacts.push(compact.clone());
        self.by_compact.insert(compact, game, &self.budget)?;
        Ok(game)
    }

    #[inline]
    pub fn as_compact(&self, game: Game) -> Option<&Compact> {
        self.compacts.get(self.nodes[game.0 as usize].compact as usize).map(Rc::as_ref)
    }

    pub fn as_number(&self, game: Game) -> Option<&Dyadic> {
        self.as_compact(game).filter(|_| self.is_number(game)).map(|compact| &compact.number)
    }

    #[inline]
    pub fn is_number(&self, game: Game) -> bool {
        self.nodes[game.0 as usize].bounds[2] == 0
    }

    #[inline]
    pub(super) fn cuts(&self, game: Game) -> Sides<Cut> {
        self.nodes[game.0 as usize].cuts
    }

    #[inline]
    pub(super) fn outline(&self, game: Game) -> &Outline {
        &self.outlines[game.0 as usize]
    }

    /// The places of `player`'s options, for `option_at`. A number has none.
    #[inline]
    pub(super) fn places(&mut self, game: Game, player: Player) -> Result<Range<usize>> {
        let mut bounds = self.nodes[game.0 as usize].bounds;
        if bounds[0] == UNLISTED[0] {
            bounds = self.list_options(game)?;
        }
        Ok(side(bounds, player))
    }

    #[inline]
    pub(super) fn option_at(&self, place: usize) -> Game {
        self.options[place]
    }

    /// The result of `change` on each option of `game`, in lists to hand back by `recycle`.
    pub(super) fn map_options(
        &mut self,
        game: Game,
        mut change: impl FnMut(&mut Self, Game, Player) -> Result<Game>,
    ) -> Result<Options> {
        let _level = self.budget.descend()?;
        let mut changed = self.empty_options();
        for player in Player::BOTH {
            for place in self.places(game, player)? {
                self.budget.spend(cost::VISIT.once())?;
                changed[player].push(change(self, self.option_at(place), player)?);
            }
        }
        Ok(changed)
    }

    pub(super) fn empty_options(&mut self) -> Options {
        self.spare_lists.pop().unwrap_or_default()
    }

    pub(super) fn recycle(&mut self, mut options: Options) {
        if self.spare_lists.len() < 64 && options.left.len() + options.right.len() < 1024 {
            options.left.clear();
            options.right.clear();
            self.spare_lists.push(options);
        }
    }

    /// Pays for memory that stays until the arena goes.
    pub(super) fn keep(&mut self, bytes: u64) -> Result<()> {
        self.lease.grow(bytes.into())
    }

    /// The value recorded for these sorted lists.
    pub(super) fn recall(&self, options: &Options) -> Option<Game> {
        let hash = hash_of(options);
        let mut at = self.by_options.home(hash);
        while let slot @ 1.. = self.by_options[at] {
            let node = slot as u32 as usize;
            let matches =
                |player| self.options[side(self.nodes[node].bounds, player)] == options[player];
            if (slot ^ hash) >> 32 == 0 && Player::BOTH.into_iter().all(matches) {
                return Some(self.values[node]);
            }
            at = (at + 1) & (self.by_options.len() - 1);
        }
        None
    }

    /// Stores a form that equals no number, so that it can be compared while it is simplified.
    pub(super) fn draft(&mut self, options: &Options, cuts: Sides<Cut>) -> Result<Game> {
        let bounds = self.store(options)?;
        self.push(Node { cuts, bounds, compact: u32::MAX })
    }

    /// Records the value of a draft for `recall`.
    pub(super) fn record(&mut self, draft: Game, options: &Options, value: Game) -> Result<()> {
        if self.nodes.len() * 4 > self.by_options.len() * 3 {
            let larger = Slots::new((self.nodes.len() * 2).next_power_of_two(), &self.budget)?;
            let old = std::mem::replace(&mut self.by_options, larger);
            old.iter().filter(|&&slot| slot != 0).for_each(|&slot| self.occupy(slot));
        }
        self.values[draft.0 as usize] = value;
        self.occupy(hash_of(options) >> 32 << 32 | u64::from(draft.0));
        Ok(())
    }

    fn occupy(&mut self, slot: u64) {
        let mut at = self.by_options.home(slot);
        while self.by_options[at] != 0 {
            at = (at + 1) & (self.by_options.len() - 1);
        }
        self.by_options[at] = slot;
    }

    #[cold]
    fn list_options(&mut self, game: Game) -> Result<[u32; 3]> {
        let compact = self.compacts[self.nodes[game.0 as usize].compact as usize].clone();
        let options = Sides::try_from_fn(|player| {
            let count = u32::try_from(compact.option_count(player)).unwrap_or(u32::MAX);
            let job = || "listing the options of so large a nimber".to_owned();
            self.budget.afford(NIMBER_OPTION.of(u128::from(count)), job)?;
            (0..count as usize).map(|at| self.compact(compact.option(player, at))).collect()
        })?;
        let bounds = self.store(&options)?;
        self.nodes[game.0 as usize].bounds = bounds;
        Ok(bounds)
    }

    fn store(&mut self, options: &Options) -> Result<[u32; 3]> {
        let start = self.options.len();
        let middle = start + options.left.len();
        let end = middle + options.right.len();
        self.keep(6 * (end - start) as u64)?;
        let bounds = [index(start)?, index(middle)?, index(end)?];
        self.options.extend_from_slice(&options.left);
        self.options.extend_from_slice(&options.right);
        Ok(bounds)
    }

    fn push(&mut self, node: Node) -> Result<Game> {
        self.budget.spend(2 * cost::ALLOCATION.once() + 2 * self.by_options.delay())?;
        self.keep(56)?;
        let game = Game(index(self.nodes.len())?);
        let listed = if node.bounds == UNLISTED { [0; 3] } else { node.bounds };
        let options =
            |player| self.options[side(listed, player)].iter().map(|&it| *self.outline(it));
        self.outlines.push(Outline::new(node.cuts, options));
        self.nodes.push(node);
        self.values.push(game);
        self.negatives.push(Game::ZERO);
        Ok(game)
    }
}

#[inline]
fn side(bounds: [u32; 3], player: Player) -> Range<usize> {
    bounds[player as usize] as usize..bounds[player as usize + 1] as usize
}

fn hash_of(options: &Options) -> u64 {
    let games = options.left.iter().chain(&options.right);
    games.fold(mix(options.left.len() as u64), |hash, game| mix(hash ^ u64::from(game.0)))
}

fn index(length: usize) -> Result<u32> {
    if length > MAX_INDEX {
        return Err(Fault::limit("a chapter cannot hold more than 2^31 games and options"));
    }
    Ok(length as u32)
}
