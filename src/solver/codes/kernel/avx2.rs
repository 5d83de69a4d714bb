//! Weighing with AVX2.
//!
//! Rows are cut into nibbles, and a vector holds the same nibble of 32 rows. One byte shuffle then
//! looks up all 32 distances from the offset's nibble, with no xor, mask or shift in the loop.

#![allow(unsafe_code)]

use std::arch::x86_64::{__m256i, _mm256_adds_epu8, _mm256_setzero_si256, _mm256_shuffle_epi8};
use std::mem::transmute;

use super::BLOCK;
use crate::solver::codes::Row;

const VECTORS: usize = BLOCK / 32;

/// Proof that the processor has AVX2: only `detect` makes one.
#[derive(Clone, Copy, Debug)]
pub struct Support(());

impl Support {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: there is a `Support`, so the processor has AVX2.
        unsafe { run(work) }
    }
}

#[target_feature(enable = "avx2")]
fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

pub struct Table {
    _support: Support,
    /// For each block and each nibble of a row, that nibble of every row in the block.
    slices: Vec<[__m256i; VECTORS]>,
}

impl Table {
    pub fn new(support: Support, rows: &[Row]) -> Self {
        let nibbles = rows.first().map_or(0, Row::len).div_ceil(4);
        let mut slices = Vec::with_capacity(rows.len().div_ceil(BLOCK) * nibbles);
        for block in rows.chunks(BLOCK) {
            for at in 0..nibbles {
                let mut slice = [0; BLOCK];
                for (byte, row) in slice.iter_mut().zip(block) {
                    *byte = (row.words()[at / 16] >> (60 - at % 16 * 4)) as u8 & 15;
                }
                // SAFETY: the sizes are equal, and every bit pattern is a vector.
                slices.push(unsafe { transmute::<[u8; BLOCK], [__m256i; VECTORS]>(slice) });
            }
        }
        Self { _support: support, slices }
    }

    pub fn weigh(&self, offset: &Row, weights: &mut [[u8; BLOCK]]) {
        // SAFETY: a table holds a `Support`, so the processor has AVX2.
        unsafe { weigh(&self.slices, offset, weights) }
    }
}

/// For each nibble, its distance from each of the 16, repeated for both halves of a vector.
static DISTANCES: [__m256i; 16] = {
    let mut bytes = [0; 16 * 32];
    let mut at = 0;
    while at < bytes.len() {
        bytes[at] = ((at / 32) ^ (at % 16)).count_ones() as u8;
        at += 1;
    }
    // SAFETY: the sizes are equal, and every bit pattern is a vector.
    unsafe { transmute::<[u8; 16 * 32], [__m256i; 16]>(bytes) }
};

#[target_feature(enable = "avx2")]
fn weigh(slices: &[[__m256i; VECTORS]], offset: &Row, weights: &mut [[u8; BLOCK]]) {
    let (nibbles, words) = (offset.len().div_ceil(4), offset.words());
    let mut blocks = slices.chunks_exact(nibbles);
    for weights in weights {
        let Some(block) = blocks.next() else { break };
        let mut sums = [_mm256_setzero_si256(); VECTORS];
        let mut sixteens = block.chunks(16);
        for &(mut word) in words {
            let Some(slices) = sixteens.next() else { break };
            for slice in slices {
                word = word.rotate_left(4);
                let distances = DISTANCES[word as usize & 15];
                for at in 0..VECTORS {
                    let distances = _mm256_shuffle_epi8(distances, slice[at]);
                    sums[at] = _mm256_adds_epu8(sums[at], distances);
                }
            }
        }
        // SAFETY: the sizes are equal, and every bit pattern is a byte.
        *weights = unsafe { transmute::<[__m256i; VECTORS], [u8; BLOCK]>(sums) };
    }
}
