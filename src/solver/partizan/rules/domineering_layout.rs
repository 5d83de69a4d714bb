//! The two ways to lay a Domineering board in a machine word, and the symmetries of each.
//!
//! There is a spare column after every row. So neighbours are a shift apart wherever a shape lies,
//! and dropping its trailing zeros slides it home.

use super::Image;
use crate::budget::Budget;
use crate::budget::cost::Cost;
use crate::fault::Result;

/// Tabling the reflection of one byte of a board.
const MIRROR_TABLE: Cost = Cost::steps(100);

pub trait Layout {
    /// The shift from one row to the next.
    fn stride(&self) -> usize;

    /// The least of a shape's images.
    fn key(&self, shape: u64) -> Image<u64>;
}

/// A row to a byte. Four of its eight symmetries exchange rows with columns, and so the players.
pub struct Square;

impl Square {
    pub const MOST_SIDE: usize = 7;
}

impl Layout for Square {
    #[inline]
    fn stride(&self) -> usize {
        8
    }

    #[inline]
    fn key(&self, shape: u64) -> Image<u64> {
        let least = |shape: u64| {
            let turned = shape.reverse_bits();
            least_of([shape, turned, shape.swap_bytes(), turned.swap_bytes()])
        };
        let (upright, on_side) = (least(shape), least(transposed(shape)));
        Image { key: upright.min(on_side), negated: on_side < upright }
    }
}

/// Exchanges the corners of each block of 2×2 squares, then of 4×4, and then of the whole.
#[inline]
fn transposed(mut shape: u64) -> u64 {
    for (shift, corners) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
    {
        let differences = (shape ^ shape >> shift) & corners;
        shape ^= differences | differences << shift;
    }
    shape
}

/// A longer board, with the four symmetries of a rectangle.
pub struct Strip {
    stride: usize,
    /// For each byte of a shape and each value of it, those squares with each row reversed.
    mirror: Vec<[u64; 256]>,
}

impl Strip {
    pub fn fits(rows: usize, columns: usize) -> bool {
        rows * (columns + 1) <= 64
    }

    pub fn new(rows: usize, columns: usize, budget: &Budget) -> Result<Self> {
        let stride = columns + 1;
        let mut mirror = vec![[0; 256]; (rows * stride - 1).div_ceil(8)];
        budget.spend(MIRROR_TABLE.of(mirror.len()))?;
        for (byte, table) in mirror.iter_mut().enumerate() {
            for bit in 0..8 {
                let (row, column) = ((8 * byte + bit) / stride, (8 * byte + bit) % stride);
                let is_square = row < rows && column < columns;
                let image = if is_square { 1 << (row * stride + columns - 1 - column) } else { 0 };
                for lower in 0..1 << bit {
                    table[lower | 1 << bit] = table[lower] | image;
                }
            }
        }
        Ok(Self { stride, mirror })
    }
}

impl Layout for Strip {
    #[inline]
    fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    fn key(&self, shape: u64) -> Image<u64> {
        let bytes = self.mirror.iter().zip(shape.to_le_bytes());
        let mirrored = bytes.fold(0, |image, (table, byte)| image | table[usize::from(byte)]);
        let key = least_of([shape, shape.reverse_bits(), mirrored, mirrored.reverse_bits()]);
        Image { key, negated: false }
    }
}

#[inline]
fn least_of(images: [u64; 4]) -> u64 {
    let home = |at: usize| images[at].wrapping_shr(images[at].trailing_zeros());
    home(0).min(home(1)).min(home(2).min(home(3)))
}
