//! The inner loop of both weights and distance: weighing a table of rows, each added to one offset.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::Row;

/// How many rows are weighed together.
pub const BLOCK: usize = 128;
/// Weights are bytes, so this one stands for itself or more.
pub const SATURATED: usize = u8::MAX as usize;

/// Which instructions do the weighing. Both give the same answers, and are charged alike.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Support),
}

impl Kernel {
    /// The fastest that this processor runs.
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(support) = avx2::Support::detect() {
            return Self::Avx2(support);
        }
        Self::Portable
    }

    /// Does `work` with this kernel's instructions, as far as it is inlined here.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(support) => support.run(work),
        }
    }
}

/// Rows of one length, laid out for a kernel and padded with zero rows to whole blocks.
pub enum Table {
    /// For each block and each word of a row, that word of every row in the block.
    Portable(Vec<[u64; BLOCK]>),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Table),
}

impl Table {
    pub fn new(kernel: Kernel, rows: &[Row]) -> Self {
        match kernel {
            Kernel::Portable => {
                Self::Portable(Vec::from_iter(rows.chunks(BLOCK).flat_map(|block| {
                    (0..block[0].words().len()).map(|at| {
                        std::array::from_fn(|row| block.get(row).map_or(0, |row| row.words()[at]))
                    })
                })))
            }
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(support) => Self::Avx2(avx2::Table::new(support, rows)),
        }
    }

    /// Fills `weights` with the weight of `offset` plus each row, from the first row on.
    pub fn weigh(&self, offset: &Row, weights: &mut [[u8; BLOCK]]) {
        match self {
            _ if offset.len() == 0 => weights.fill([0; BLOCK]),
            Self::Portable(words) => weigh_portably(words, offset.words(), weights),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(table) => table.weigh(offset, weights),
        }
    }
}

#[inline(never)]
fn weigh_portably(words: &[[u64; BLOCK]], offset: &[u64], weights: &mut [[u8; BLOCK]]) {
    for (block, weights) in words.chunks_exact(offset.len()).zip(weights) {
        *weights = [0; BLOCK];
        for (words, offset) in block.iter().zip(offset) {
            for at in 0..BLOCK {
                weights[at] = weights[at].saturating_add((words[at] ^ offset).count_ones() as u8);
            }
        }
    }
}
