//! Property tests.

use dashu_int::IBig;
use proptest::prelude::*;

use super::{Tree, arena, read, trees};
use crate::solver::partizan::{Arena, Compact, Dyadic, Game, Player, Sides};
use crate::testing::seeded;

fn games() -> impl Strategy<Value = Tree> {
    prop_oneof![
        trees(&["0", "*", "1", "-1", "1/2", "-2", "*2", "^", "1*", "-3/4"], 0),
        trees(&["0", "1", "-1", "2", "-2", "1/2", "*"], 1),
        all_small(),
    ]
}

fn all_small() -> impl Strategy<Value = Tree> {
    trees(&["0", "*", "*2", "^", "v*", "^^", "vv", "*3"], 1)
}

/// `game + shift`, built from the leaves up so that every level is simplified afresh.
fn shifted(arena: &mut Arena, game: Game, shift: Game) -> Game {
    if arena.is_number(game) {
        return arena.add(game, shift).unwrap();
    }
    let options = arena.options(game).unwrap();
    let [left, right] = Player::BOTH
        .map(|player| options[player].iter().map(|&it| shifted(arena, it, shift)).collect());
    arena.game(Sides { left, right }).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_canonical_form_is_an_equal_game_with_nothing_to_remove(tree in games()) {
        let arena = &mut arena();
        let game = tree.value(arena);
        let canonical = Tree::of(arena, game);
        prop_assert!(Tree::is_equal(&[&tree], &[&canonical]));
        prop_assert!(canonical.is_canonical());
        prop_assert_eq!(arena.birthday(game).unwrap(), canonical.height().into());
    }

    #[test]
    fn order_and_sums_agree_with_plain_play(a in games(), b in games()) {
        let arena = &mut arena();
        let (g, h) = (a.value(arena), b.value(arena));
        prop_assert_eq!(arena.at_most(g, h).unwrap(), Tree::is_at_least(&[&b], &[&a]));
        let difference = arena.subtract(g, h).unwrap();
        let [g, h, difference] = [g, h, difference].map(|game| Tree::of(arena, game));
        prop_assert!(Tree::is_equal(&[&difference, &h], &[&g]));
    }

    #[test]
    fn games_form_a_partially_ordered_abelian_group(a in games(), b in games(), c in games()) {
        let arena = &mut arena();
        let [g, h, k] = [a, b, c].map(|tree| tree.value(arena));
        let [gh, hk, gk] = [(g, h), (h, k), (g, k)].map(|(g, h)| arena.add(g, h).unwrap());
        prop_assert_eq!(arena.add(gh, k).unwrap(), arena.add(g, hk).unwrap());
        prop_assert_eq!(arena.add(gk, h).unwrap(), arena.add(g, hk).unwrap());
        let negative = arena.negative(g).unwrap();
        prop_assert_eq!(arena.add(g, negative).unwrap(), Game::ZERO);
        let mut at_most = |g, h| arena.at_most(g, h).unwrap();
        prop_assert_eq!(at_most(g, h), at_most(gk, hk));
        prop_assert_eq!(at_most(g, h) && at_most(h, g), g == h);
        prop_assert!(at_most(g, k) || !at_most(g, h) || !at_most(h, k));
    }

    /// Far from zero and at fine grain, the rounded cuts say nothing and the exact ones decide.
    #[test]
    fn order_survives_translation_out_of_the_rounded_range(
        a in games(),
        b in games(),
        shift in prop::sample::select(&["10²⁰", "-10²⁰", "1/2⁸⁰", "16383", "-16384", "16381", "-1/32768"][..]),
    ) {
        let arena = &mut arena();
        let (g, h, shift) = (a.value(arena), b.value(arena), read(arena, shift));
        let (far_g, far_h) = (shifted(arena, g, shift), shifted(arena, h, shift));
        prop_assert_eq!(arena.compare(far_g, far_h).unwrap(), arena.compare(g, h).unwrap());
        prop_assert_eq!(arena.subtract(far_g, far_h).unwrap(), arena.subtract(g, h).unwrap());
    }

    #[test]
    fn walls_are_the_stops_of_the_cooled_game(a in games(), b in games(), eighths in 0..24) {
        let arena = &mut arena();
        let (g, h, by) = (a.value(arena), b.value(arena), Dyadic::new(eighths, 3));
        let sum = arena.add(g, h).unwrap();
        let [cool_g, cool_h, cool_sum] = [g, h, sum].map(|game| arena.cool(game, &by).unwrap());
        prop_assert_eq!(arena.add(cool_g, cool_h).unwrap(), cool_sum);
        let [of_g, of_h, of_sum] = [g, h, sum].map(|game| arena.thermograph(game).unwrap());
        prop_assert_eq!(&(&of_g.mean + &of_h.mean), &of_sum.mean);
        for player in Player::BOTH {
            prop_assert_eq!(&of_sum.walls[player].at(&by), arena.stop(cool_sum, player));
        }
    }

    #[test]
    fn atomic_weight_is_additive_and_two_ahead_wins(a in all_small(), b in all_small()) {
        let arena = &mut arena();
        let (g, h, two) = (a.value(arena), b.value(arena), read(arena, "2"));
        let sum = arena.add(g, h).unwrap();
        let [of_g, of_h, of_sum] = [g, h, sum].map(|game| arena.atomic_weight(game).unwrap());
        prop_assert_eq!(arena.add(of_g, of_h).unwrap(), of_sum);
        prop_assert!(arena.at_most(Game::ZERO, sum).unwrap() || !arena.at_most(two, of_sum).unwrap());
    }
}

#[test]
fn compact_values_are_the_sums_that_they_name() {
    let arena = &mut arena();
    let zero = Tree::new(vec![], vec![]);
    let mut nimbers = vec![zero.clone()];
    (0..3).for_each(|_| nimbers.push(Tree::new(nimbers.clone(), nimbers.clone())));
    let up = Tree::new(vec![zero.clone()], vec![nimbers[1].clone()]);
    let one = Tree::new(vec![zero], vec![]);
    for (whole, ups, star) in (0..56usize).map(|n| (n % 2, (n / 2 % 7) as isize - 3, n / 14)) {
        let compact =
            Compact { number: Dyadic::integer(whole), ups: ups.into(), star: star.into() };
        let game = arena.compact(compact).unwrap();
        let tree = Tree::of(arena, game);
        let (mut named, mut sum) = (vec![&tree], vec![&nimbers[star]]);
        sum.extend(vec![&one; whole]);
        if ups > 0 { &mut sum } else { &mut named }.extend(vec![&up; ups.unsigned_abs()]);
        assert!(Tree::is_equal(&named, &sum) && tree.is_canonical(), "{whole} {ups} {star}");
        assert_eq!(tree.value(arena), game);
        assert_eq!(arena.birthday(game).unwrap(), tree.height().into());
    }
}

#[test]
fn a_multiple_is_a_repeated_sum() {
    let arena = &mut arena();
    for text in ["{3|1||-1*}", "-3/4^*2"] {
        let (game, mut total) = (read(arena, text), Game::ZERO);
        for times in 0..8 {
            assert_eq!(arena.multiple(game, &IBig::from(-times)).unwrap(), total);
            total = arena.subtract(total, game).unwrap();
        }
    }
}
