use std::hash::Hash;

use proptest::prelude::*;

use super::domineering::{Board, Domineering};
use super::hackenbush::Hackenbush;
use super::picture::{Colour, Picture};
use super::toads::{Strip, ToadsAndFrogs};
use super::{Image, Ruleset};
use crate::budget::Budget;
use crate::fault::Code;
use crate::solver::partizan::tests::{arena, read};
use crate::solver::partizan::{Arena, Game, Player};
use crate::testing::{rows, seeded};

/// A ruleset's moves alone, with none of its parts, symmetries or shortcuts.
struct MovesOnly<R>(R);

impl<R: Ruleset<Position: Clone + Hash + Eq>> Ruleset for MovesOnly<R> {
    type Position = R::Position;
    type Key = R::Position;

    fn moves(&self, from: &R::Position, player: Player) -> impl Iterator<Item = R::Position> {
        self.0.moves(from, player)
    }

    fn key(&self, part: &R::Position) -> Image<R::Position> {
        Image { key: part.clone(), negated: false }
    }
}

fn value<R: Ruleset>(arena: &mut Arena, rules: R, position: R::Position) -> Game {
    rules.values(arena, &[position]).unwrap()[0]
}

#[test]
fn domineering_matches_the_reference() {
    let arena = &mut arena();
    for row in rows(include_str!("../../../../tests/data/domineering.tsv")) {
        let game = value(arena, Domineering, Board::read(row[1]).unwrap());
        assert_eq!(game, read(arena, row[2]), "{}", row[0]);
        assert_eq!(arena.thermograph(game).unwrap().temperature.to_ratio().to_string(), row[3]);
    }
}

#[test]
fn toads_and_frogs_matches_the_reference() {
    let arena = &mut arena();
    let edges = [vec!["T", "0"], vec!["", "0"], vec!["..F", "-2"]];
    for row in rows(include_str!("../../../../tests/data/toads.tsv")).chain(edges) {
        assert_eq!(
            value(arena, ToadsAndFrogs::<4>, Strip::read(row[0]).unwrap()),
            read(arena, row[1]),
            "{row:?}"
        );
    }
    let longest = Strip::read(&format!("TT{}", ".".repeat(125))).unwrap();
    assert_eq!(value(arena, ToadsAndFrogs::<4>, longest), read(arena, "250"));
}

#[test]
fn small_hackenbush_pictures_have_their_known_values() {
    let arena = &mut arena();
    for (picture, expected) in [
        ("", "0"),
        ("BR", "1/2"),
        ("BRR BRR RB", "0"),
        ("BBRB", "7/4"),
        ("B(R, R)", "1/4"),
        ("GGG", "*3"),
        ("GB", "^*"),
        ("BG", "1*"),
        ("G(G, GG)", "*4"),
        (&format!("B{}", "R".repeat(200)), "1/2²⁰⁰"),
    ] {
        assert_eq!(
            value(arena, Hackenbush, Picture::read(picture).unwrap()),
            read(arena, expected),
            "{picture}"
        );
    }
}

#[test]
fn a_region_too_wide_for_a_word_is_searched_square_by_square() {
    let arena = &mut arena();
    let corner = Board::read(&format!(".........{}", "/.########".repeat(8))).unwrap();
    assert_eq!(
        value(arena, Domineering, corner.clone()),
        value(arena, MovesOnly(Domineering), corner)
    );
}

#[test]
fn bad_positions_are_explained() {
    let complaints = [
        (Board::read("../...").unwrap_err(), "row 1 has length 2 and row 2 has length 3"),
        (Board::read(".x").unwrap_err(), "`x` is not a square"),
        (Board::read("").unwrap_err(), "at least one row"),
        (Board::empty(usize::MAX, 2).unwrap_err(), "10,000 squares"),
        (Strip::read("TX").unwrap_err(), "`X` is not a square"),
        (Strip::read(&".".repeat(128)).unwrap_err(), "127 squares"),
        (Picture::read("B(R").unwrap_err(), "do not match"),
        (Picture::read("BY").unwrap_err(), "`Y` is not a Hackenbush colour"),
        (Picture::from_edges(&[([1, 2], Colour::Red)]).unwrap_err(), "not joined to the ground"),
    ];
    for (fault, complaint) in complaints {
        assert!(fault.message.contains(complaint), "{}", fault.message);
    }
}

#[test]
fn a_board_too_large_for_the_budget_is_refused() {
    let arena = &mut Arena::new(Budget::new(1_000_000, 1)).unwrap();
    assert_eq!(
        Domineering.values(arena, &[Board::empty(7, 7).unwrap()]).unwrap_err().code,
        Code::Limit
    );
}

#[test]
fn every_short_strip_agrees_with_its_moves() {
    let arena = &mut arena();
    let strip = |code: usize| {
        (0..9).map(|at| ['T', 'F', '.'][code / 3usize.pow(at) % 3]).collect::<String>()
    };
    let strips: Vec<_> =
        (0..3usize.pow(9)).map(|code| Strip::read(&strip(code)).unwrap()).collect();
    let slow = MovesOnly(ToadsAndFrogs::<4>).values(arena, &strips).unwrap();
    assert!(ToadsAndFrogs::<4>.values(arena, &strips).unwrap() == slow);
}

fn pictures() -> impl Strategy<Value = Picture> {
    let palettes = [
        [Colour::Green; 3],
        [Colour::Blue, Colour::Red, Colour::Red],
        [Colour::Blue, Colour::Red, Colour::Green],
    ];
    let edge = (
        any::<prop::sample::Index>(),
        prop::option::weighted(0.3, any::<prop::sample::Index>()),
        0..3usize,
    );
    (0..3usize, prop::collection::vec(edge, 0..9)).prop_map(move |(palette, choices)| {
        let mut vertices = 1;
        let edge =
            |(from, to, colour): (prop::sample::Index, Option<prop::sample::Index>, usize)| {
                let ends = [to.map_or(vertices, |to| to.index(vertices)), from.index(vertices)];
                vertices += usize::from(to.is_none());
                (ends, palettes[palette][colour])
            };
        Picture::from_edges(&choices.into_iter().map(edge).collect::<Vec<_>>()).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn domineering_agrees_with_its_moves(
        text in "([.#]{4}/){1,4}|([.#]{7}/){2}|([.#]{2}/){8}",
        cleared in 0..8usize,
    ) {
        let arena = &mut arena();
        let board = Board::read(&text.replacen('#', ".", cleared)).unwrap();
        let slow = value(arena, MovesOnly(Domineering), board.clone());
        prop_assert_eq!(value(arena, Domineering, board), slow);
    }

    /// Boards with many holes have dead ends and bridges.
    #[test]
    fn winding_domineering_agrees_with_its_moves(
        columns in prop::sample::select(vec![3, 5, 7, 9]),
        squares in prop::collection::vec(prop::bool::weighted(0.7), 27),
    ) {
        let row = |row: &[bool]| row.iter().map(|&is_free| if is_free { '.' } else { '#' }).collect();
        let rows: Vec<String> = squares.chunks_exact(columns).map(row).collect();
        let (arena, board) = (&mut arena(), Board::read(&rows.join("/")).unwrap());
        let slow = value(arena, MovesOnly(Domineering), board.clone());
        prop_assert_eq!(value(arena, Domineering, board), slow);
    }

    #[test]
    fn toads_and_frogs_agrees_with_its_moves(text in "[TF.]{0,14}") {
        let arena = &mut arena();
        let strip = Strip::read(&text).unwrap();
        prop_assert_eq!(strip.to_string(), text);
        let slow = value(arena, MovesOnly(ToadsAndFrogs::<4>), strip);
        prop_assert_eq!(value(arena, ToadsAndFrogs::<4>, strip), slow);
    }

    #[test]
    fn hackenbush_agrees_with_its_moves(picture in pictures()) {
        let arena = &mut arena();
        let game = value(arena, Hackenbush, picture.clone());
        prop_assert_eq!(game, value(arena, MovesOnly(Hackenbush), picture.clone()));
        let reread = Picture::read(&picture.to_string()).unwrap();
        prop_assert_eq!(game, value(arena, Hackenbush, reread));
        if picture.edges().iter().all(|edge| edge.colour != Colour::Green) {
            prop_assert!(arena.is_number(game));
        }
    }
}
