//! Built-ins that belong to no one subject.

mod data;
pub mod english;
mod formula;
mod irrational;
mod lists;
mod matrices;
mod numbers;
mod reshaping;
mod tables;
mod text;
mod typeset;

pub use irrational::is_number;
pub use tables::same_length;

use crate::lang::Builtin;

pub use matrices::Matrix;

pub fn builtins() -> Vec<Builtin> {
    [
        lists::builtins(),
        text::builtins(),
        reshaping::builtins(),
        data::builtins(),
        numbers::builtins(),
        irrational::builtins(),
        matrices::builtins(),
        typeset::builtins(),
        tables::builtins(),
        formula::builtins(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
