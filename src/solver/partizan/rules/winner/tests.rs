use proptest::prelude::*;

use super::*;
use crate::budget::Budget;
use crate::solver::partizan::Dyadic;
use crate::solver::partizan::rules::amazons::Amazons;
use crate::solver::partizan::rules::board::Frame;
use crate::solver::partizan::rules::clobber::Clobber;
use crate::solver::partizan::rules::colouring::Colouring;
use crate::solver::partizan::rules::domineering::{Board, Domineering};
use crate::solver::partizan::rules::domineering_play::Play;
use crate::solver::partizan::rules::toads::{Strip, ToadsAndFrogs};
use crate::solver::partizan::tests::arena;
use crate::testing::seeded;

fn by_values<R: Ruleset>(
    rules: &R,
    arena: &mut Arena,
    starts: &[(R::Position, Player)],
) -> Result<Vec<bool>> {
    let positions = Vec::from_iter(starts.iter().map(|start| start.0.clone()));
    let mut wins = Vec::new();
    for (value, (_, starter)) in rules.values(arena, &positions)?.into_iter().zip(starts) {
        wins.push(!arena.wins_by_moving_to(value, starter.opponent())?);
    }
    Ok(wins)
}

/// The search against the value, for the position and for each of its options.
fn agrees_with_values<R: Ruleset>(rules: &R, position: R::Position) -> bool {
    let mut starts = Vec::new();
    for player in Player::BOTH {
        starts.push((position.clone(), player));
        starts.extend(rules.moves(&position, player).map(|option| (option, player.opponent())));
    }
    rules.wins(&mut arena(), &starts).unwrap() == by_values(rules, &mut arena(), &starts).unwrap()
}

/// A board of one of these sizes, with at most `most` empty squares, all in a run of rows.
fn boards(sizes: &'static [(usize, usize)], most: usize) -> impl Strategy<Value = Board> {
    let squares = prop::collection::vec(prop::bool::weighted(0.8), 128);
    (prop::sample::select(sizes), squares, 0..128_usize).prop_map(move |(size, squares, start)| {
        let (rows, columns) = size;
        let mut text = vec![b'#'; rows * columns];
        let start = start % (text.len().saturating_sub(most) + 1);
        for at in (start..text.len()).filter(|&at| squares[at]).take(most) {
            text[at] = b'.';
        }
        let rows = Vec::from_iter(text.chunks(columns).map(String::from_utf8_lossy));
        Board::read(&rows.join("/")).unwrap()
    })
}

const SIZES: &[(usize, usize)] =
    &[(4, 5), (5, 5), (6, 4), (2, 11), (7, 3), (8, 8), (3, 9), (16, 8), (21, 6), (32, 4)];

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn domineering_is_won_as_its_value_says(board in boards(SIZES, 19)) {
        prop_assert!(agrees_with_values(&Domineering, board));
    }

    #[test]
    fn a_lead_is_never_more_than_the_value_allows(board in boards(SIZES, 19)) {
        let (arena, play) = (&mut arena(), Play::<u128>::new(board.rows() as u32, board.columns() as u32));
        let mut boards = Vec::from_iter(Player::BOTH.into_iter().flat_map(|it| Domineering.moves(&board, it)));
        boards.push(board);
        for (board, value) in boards.iter().zip(Domineering.values(arena, &boards).unwrap()) {
            for (player, sign) in [(Player::Left, 1), (Player::Right, -1)] {
                let lead = play.lead(&play.position(board), player, arena.budget()).unwrap().unwrap();
                let [second, short_of_first] = [lead.moving_second, lead.moving_first - 1]
                    .map(|moves| arena.number(Dyadic::integer(sign * moves)).unwrap());
                prop_assert!(arena.as_good_for(player, value, second).unwrap(), "{board}");
                prop_assert!(!arena.as_good_for(player, short_of_first, value).unwrap(), "{board}");
            }
        }
    }

}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn games_of_stones_are_won_as_their_values_say(
        crowded in "[xoxoxo.]{12}",
        sparse in "[.#]{2}x[.#]{3}[.o][.#]{3}o[.#x]",
        columns in prop::sample::select(&[3_usize, 4, 6, 12]),
    ) {
        let read = |text: &str| Frame::read(&Vec::from_iter(text.chars()), columns).unwrap();
        let (frame, board) = read(&crowded);
        prop_assert!(agrees_with_values(&Clobber(frame), board));
        let (frame, board) = read(&sparse);
        prop_assert!(agrees_with_values(&Amazons(frame), board));
        let (frame, board) = read(&sparse.replacen('#', ".", 3));
        prop_assert!(agrees_with_values(&Colouring::<true>(frame), board));
        prop_assert!(agrees_with_values(&Colouring::<false>(frame), board));
    }

    /// Strips have parts that are numbers, and a symmetry that exchanges the players.
    #[test]
    fn the_search_suits_rules_that_do_not_ask_for_it(text in "[TF.]{0,14}") {
        let (rules, strip) = (ToadsAndFrogs::<4>, Strip::read(&text).unwrap());
        let starts = Player::BOTH.map(|starter| (strip, starter));
        prop_assert_eq!(
            by_search(&rules, &mut arena(), &starts).unwrap(),
            by_values(&rules, &mut arena(), &starts).unwrap()
        );
    }
}

/// As found by Berlekamp, and by Breuker, Uiterwijk and van den Herik.
#[test]
fn empty_boards_have_their_published_outcomes() {
    for (rows, columns, letter) in
        [(5, 5, "P"), (6, 6, "N"), (7, 7, "N"), (2, 13, "P"), (5, 9, "R")]
    {
        let arena = &mut Arena::new(Budget::new(5_000_000, 1)).unwrap();
        let found = outcome(&Domineering, arena, &Board::empty(rows, columns).unwrap());
        assert_eq!(found.unwrap().letter(), letter, "{rows} by {columns}");
    }
}
