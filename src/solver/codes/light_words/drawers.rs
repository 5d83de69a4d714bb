//! Sums of rows, filed in drawers by their pattern on a block of coins.

pub struct Block {
    shift: usize,
    mask: usize,
    /// Where the drawer of each pattern starts, and where the last ends.
    starts: Vec<u32>,
}

impl Block {
    /// With a drawer for each pattern of `width` bits, counted from `shift` up.
    pub fn new(sums: &[u64], shift: usize, width: usize) -> Self {
        let mask = (1 << width) - 1;
        let mut starts = vec![0; mask + 2];
        let counts = &mut starts[1..][..=mask];
        for &sum in sums {
            counts[(sum >> shift) as usize & mask] += 1;
        }
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        Self { shift, mask, starts }
    }

    #[inline]
    fn pattern(&self, sum: u64) -> usize {
        (sum >> self.shift) as usize & self.mask
    }

    pub fn fullest(&self) -> usize {
        self.starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0) as usize
    }
}

/// The drawers of one block, one after another, as they fill.
pub struct Cabinet<'a> {
    block: &'a Block,
    sums: &'a [u64],
    /// How many of the sums have been filed.
    count: usize,
    ends: Vec<u32>,
    filed: Vec<u64>,
    /// For each that is filed, its place among the sums.
    places: Vec<u16>,
}

impl<'a> Cabinet<'a> {
    /// There must be no more `sums` than a `u16` can number.
    pub fn new(block: &'a Block, sums: &'a [u64]) -> Self {
        let (filed, places) = (vec![0; sums.len()], vec![0; sums.len()]);
        Self { block, sums, count: 0, ends: block.starts.clone(), filed, places }
    }

    pub fn file_up_to(&mut self, count: u128) {
        let count = count.min(self.sums.len() as u128) as usize;
        for place in std::mem::replace(&mut self.count, count)..count {
            let end = &mut self.ends[self.block.pattern(self.sums[place])];
            self.filed[*end as usize] = self.sums[place];
            self.places[*end as usize] = place as u16;
            *end += 1;
        }
    }

    /// The sums that have the pattern of this one, and their places.
    #[inline]
    pub fn drawer(&self, sum: u64) -> (&[u64], &[u16]) {
        let pattern = self.block.pattern(sum);
        let (start, end) = (self.block.starts[pattern] as usize, self.ends[pattern] as usize);
        (&self.filed[start..end], &self.places[start..end])
    }
}
