//! Four numbers for each game that settle most comparisons, and are few enough to stay in a cache.
//!
//! Two are the keys of its cuts. The others are the stops of its sum with ±1, which tell apart games
//! whose own stops are alike, since `g ≤ h` exactly when `g ± 1 ≤ h ± 1`.

use super::cut::{Cut, KEY_PLACES, KEY_RANGE};
use super::{Player, Sides};

/// The number 1, on the scale of [`Cut::rounded_stop`].
const ONE: i32 = 1 << KEY_PLACES;
/// A stop that is too large to round lies past this, even with 1 taken off.
const MOST: i32 = KEY_RANGE - 2 * ONE;

#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub keys: Sides<i32>,
    /// Rounded down, and held within [`MOST`] of zero, which never reverses an order.
    stops_with_switch: Sides<i32>,
}

impl Outline {
    /// `options` gives the outlines of a player's options. A number, or a game that is
    /// infinitesimally near one, needs none.
    pub fn new<Options: Iterator<Item = Self>>(
        cuts: Sides<Cut>,
        options: impl Fn(Player) -> Options,
    ) -> Self {
        // A player takes the switch, or moves in the game, and then the other starts.
        let taken = |cut: Cut, gain: i32| (cut.rounded_stop() + gain).clamp(-MOST, MOST);
        let left = options(Player::Left).map(|option| option.stops_with_switch.right);
        let right = options(Player::Right).map(|option| option.stops_with_switch.left);
        Self {
            keys: Sides { left: cuts.left.key, right: cuts.right.key },
            stops_with_switch: Sides {
                left: left.fold(taken(cuts.right, ONE), i32::max),
                right: right.fold(taken(cuts.left, -ONE), i32::min),
            },
        }
    }

    /// Whether this game is at most the other, if their outlines tell.
    #[inline(always)]
    pub fn is_at_most(&self, other: &Self) -> Option<bool> {
        // Some number lies between them.
        let is_below = |g: Sides<i32>, h: Sides<i32>| g.left < h.right;
        // Some number is ≥ h but not ≥ g, or ≤ g but not ≤ h.
        let pokes_above = |g: Sides<i32>, h: Sides<i32>| (g.left > h.left) | (g.right > h.right);
        let (ours, theirs) = (self.stops_with_switch, other.stops_with_switch);
        let yes = is_below(self.keys, other.keys) | is_below(ours, theirs);
        let no = pokes_above(self.keys, other.keys) | pokes_above(ours, theirs);
        (yes | no).then_some(yes)
    }
}
