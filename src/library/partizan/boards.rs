//! The games of stones on a rectangle.

use super::played::Shown;
use super::position::Position;
use crate::drawing;
use crate::exhibit::Figure;
use crate::fault::Result;
use crate::lang::{Builtin, Context};
use crate::library::grids::Written;
use crate::solver::partizan::rules::amazons::Amazons;
use crate::solver::partizan::rules::board::{Board, Frame};
use crate::solver::partizan::rules::clobber::Clobber;
use crate::solver::partizan::rules::colouring::{Col, Colouring, Snort};

pub fn builtins() -> Vec<Builtin> {
    vec![
        board_game("clobber(board)", Clobber)
            .summary(
                "Clobber, in which a stone moves onto an opponent's stone beside it, and removes \
                 it. `x` is Left's, `o` Right's, `.` empty and `#` blocked, and `/` ends a row.",
            )
            .example(r#"clobber("xxo").value"#, "↑"),
        board_game::<Col>("col(board)", Colouring)
            .summary(
                "Col, in which a player puts a stone on an empty square that is beside none of \
                 that player's own. The board is written as for `clobber`.",
            )
            .example(r#"col("o..").value"#, "1/2"),
        board_game::<Snort>("snort(board)", Colouring)
            .summary(
                "Snort, in which a player puts a stone on an empty square that is beside none of \
                 the opponent's. The board is written as for `clobber`.",
            )
            .example(r#"snort("...").value"#, "±2"),
        board_game("amazons(board)", Amazons)
            .summary(
                "Amazons, in which a piece moves as a chess queen and then shoots an arrow in the \
                 same way, which blocks its square. The board is written as for `clobber`.",
            )
            .example(r#"amazons("x..#o.").value"#, "1"),
    ]
}

fn board_game<R: Shown<Position = Board>>(
    signature: &'static str,
    rules: fn(Frame) -> R,
) -> Builtin {
    Builtin::new(signature, move |_: &mut Context, Written(grid)| -> Result<Position> {
        let (frame, board) = Frame::read(grid.marks(), grid.columns())?;
        Ok(Position::new(rules(frame).into(), board))
    })
}

fn picture(spelling: &str) -> Figure {
    drawing::board(spelling.split('/').map(|row| row.chars().collect()).collect())
}

macro_rules! shown_as_board {
    ($($rules:ty),*) => {$(
        impl Shown for $rules {
            fn spelling(&self, board: &Board) -> String {
                self.0.spell(board)
            }

            fn figure(&self, board: &Board) -> Figure {
                picture(&self.spelling(board))
            }

            fn copied(&self) -> Self {
                Self(self.0)
            }
        }
    )*};
}

shown_as_board!(Clobber, Col, Snort, Amazons);
