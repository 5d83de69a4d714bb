//! A row of coins: a vector over GF(2) of any length.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::ops::{BitXor, BitXorAssign};

use crate::budget::{Budget, cost};
use crate::fault::{Fault, Result};
use crate::words::grouped;

const INLINE_WORDS: usize = 2;
const LEFTMOST: u64 = 1 << 63;

/// A row of coins, indexed from 0 at the left. Heads is 1.
///
/// Coin 0 is the highest bit of the first word and spare bits are zero, so comparing the words
/// compares the rows lexicographically.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Row {
    len: usize,
    words: Words,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Words {
    Inline([u64; INLINE_WORDS]),
    Heap(Box<[u64]>),
}

impl Row {
    /// All tails.
    pub fn zeros(len: usize) -> Self {
        let words = match len.div_ceil(64) {
            ..=INLINE_WORDS => Words::Inline([0; INLINE_WORDS]),
            count => Words::Heap(vec![0; count].into()),
        };
        Self { len, words }
    }

    pub fn from_fn(len: usize, mut is_head: impl FnMut(usize) -> bool) -> Self {
        let mut row = Self::zeros(len);
        for (word, first) in row.words_mut().iter_mut().zip((0..len).step_by(64)) {
            for coin in first..len.min(first + 64) {
                *word |= u64::from(is_head(coin)) << (63 - coin % 64);
            }
        }
        row
    }

    /// All tails, with each of `heads` then turned over.
    pub fn from_heads(len: usize, heads: impl IntoIterator<Item = usize>) -> Self {
        let mut row = Self::zeros(len);
        heads.into_iter().for_each(|coin| row.flip(coin));
        row
    }

    /// The row of at most 64 coins that reads as `numeral` in binary, so that counting lists rows
    /// in order.
    pub fn from_numeral(len: usize, numeral: u64) -> Self {
        assert!(len <= 64 && u128::from(numeral) >> len == 0);
        let first = numeral.unbounded_shl(64 - len as u32);
        Self { len, words: Words::Inline([first, 0]) }
    }

    /// Reads `1010101` or `HTHTHTH`. Spaces may group the coins.
    pub fn parse(text: &str) -> Result<Self> {
        let not_a_row = |why: String| {
            Fault::new(why)
                .hint("write a row in 1 and 0, as \"1010101\", or in H and T, as \"HTHTHTH\"")
        };
        let coins: Vec<char> = text.chars().filter(|coin| !coin.is_whitespace()).collect();
        if let Some(stray) =
            coins.iter().find(|coin| !matches!(coin, '1' | '0' | 'H' | 'T' | 'h' | 't'))
        {
            return Err(not_a_row(format!("{stray:?} is neither heads nor tails")));
        }
        if coins.iter().any(char::is_ascii_digit) && coins.iter().any(char::is_ascii_alphabetic) {
            return Err(not_a_row("this row mixes digits with letters".into()));
        }
        Ok(Self::from_fn(coins.len(), |coin| matches!(coins[coin], '1' | 'H' | 'h')))
    }

    /// The memory that a row of `len` coins takes.
    pub fn bytes(len: usize) -> u128 {
        let words = len.div_ceil(64);
        let heap = if words > INLINE_WORDS { 16 + 8 * words as u128 } else { 0 };
        size_of::<Self>() as u128 + heap
    }

    /// The steps that one pass over a row of `len` coins costs: a sum, a copy or an overlap.
    pub fn steps(len: usize) -> u64 {
        cost::OPERATION.once() + cost::BYTE_COMPARED.of(len / 16)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Refuses a row that is not `len` coins long.
    pub fn expect_len(&self, len: usize) -> Result<()> {
        if self.len == len {
            return Ok(());
        }
        let (wanted, found) = (grouped(len), grouped(self.len));
        Err(Fault::new(format!("expected a row of length {wanted}, found one of length {found}"))
            .hint("rows that are used together must have the same number of coins"))
    }

    /// Whether `coin` shows heads.
    #[inline]
    pub fn get(&self, coin: usize) -> bool {
        assert!(coin < self.len);
        self.words()[coin / 64] & (LEFTMOST >> (coin % 64)) != 0
    }

    #[inline]
    pub fn flip(&mut self, coin: usize) {
        assert!(coin < self.len);
        self.words_mut()[coin / 64] ^= LEFTMOST >> (coin % 64);
    }

    /// The coins that show heads, from left to right.
    pub fn heads(&self) -> impl Iterator<Item = usize> + '_ {
        self.words().iter().enumerate().flat_map(|(at, word)| {
            let rest = |&word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
            std::iter::successors((*word != 0).then(|| word.reverse_bits()), rest)
                .map(move |word| 64 * at + word.trailing_zeros() as usize)
        })
    }

    #[inline]
    pub fn weight(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_zero(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// How many heads two rows of equal length share.
    pub fn overlap(&self, other: &Self) -> usize {
        self.paired(other).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    /// The inner product: whether the overlap is odd.
    pub fn dot(&self, other: &Self) -> bool {
        self.paired(other).fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() % 2 == 1
    }

    /// The coins packed 64 to a word, the leftmost in the highest bit.
    #[inline]
    pub fn words(&self) -> &[u64] {
        match &self.words {
            Words::Inline(words) => &words[..self.len.div_ceil(64)],
            Words::Heap(words) => words,
        }
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        match &mut self.words {
            Words::Inline(words) => &mut words[..self.len.div_ceil(64)],
            Words::Heap(words) => words,
        }
    }

    fn paired<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a u64, &'a u64)> {
        assert_eq!(self.len, other.len);
        self.words().iter().zip(other.words())
    }

    /// The row made of the given coins, in the given order.
    pub fn select(&self, coins: &[usize]) -> Self {
        Self::from_fn(coins.len(), |at| self.get(coins[at]))
    }

    /// This row's coins followed by those of `right`.
    pub fn joined(&self, right: &Self) -> Self {
        let shifted = right.heads().map(|coin| self.len + coin);
        Self::from_heads(self.len + right.len, self.heads().chain(shifted))
    }

    /// Pays for making `count` rows of `len` coins, or refuses.
    pub fn afford(
        count: u128,
        len: usize,
        budget: &Budget,
        job: impl FnOnce() -> String,
    ) -> Result<()> {
        // The rows outlive this call, so their memory is paid for in steps, at about one a byte.
        budget.afford(cost::BYTE_KEPT.of(count.saturating_mul(Self::bytes(len))), job)
    }
}

/// The rows must have equal length: check it first with [`Row::expect_len`].
impl BitXorAssign<&Row> for Row {
    #[inline]
    fn bitxor_assign(&mut self, other: &Row) {
        assert_eq!(self.len, other.len);
        let (words, others) = (self.words_mut(), other.words());
        for at in 0..words.len().min(others.len()) {
            words[at] ^= others[at];
        }
    }
}

impl BitXor for &Row {
    type Output = Row;

    fn bitxor(self, other: &Row) -> Row {
        let mut sum = self.clone();
        sum ^= other;
        sum
    }
}

impl Ord for Row {
    fn cmp(&self, other: &Self) -> Ordering {
        self.words().cmp(other.words()).then(self.len.cmp(&other.len))
    }
}

impl PartialOrd for Row {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (0..self.len).try_for_each(|coin| out.write_char(if self.get(coin) { '1' } else { '0' }))
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn letters_digits_and_numerals_name_the_same_row() {
        assert_eq!(Row::parse("HTT HH").unwrap(), Row::parse("10011").unwrap());
        assert_eq!(Row::from_numeral(5, 0b10011).to_string(), "10011");
        assert_eq!(Row::from_numeral(0, 0), Row::zeros(0));
        assert!(Row::parse("102").is_err());
        assert!(Row::parse("H1").is_err());
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn rows_behave_as_their_text(a in "[01]{0,200}", b in "[01]{0,200}") {
            let (row, other) = (Row::parse(&a).unwrap(), Row::parse(&b).unwrap());
            prop_assert_eq!(&row.to_string(), &a);
            prop_assert_eq!(row.cmp(&other), a.cmp(&b));
            prop_assert!(row.heads().eq(a.match_indices('1').map(|(at, _)| at)));

            let len = a.len().min(b.len());
            let (row, other) = (Row::parse(&a[..len]).unwrap(), Row::parse(&b[..len]).unwrap());
            let pairs = || a.chars().zip(b.chars());
            let shared = pairs().filter(|&pair| pair == ('1', '1')).count();
            prop_assert_eq!(row.overlap(&other), shared);
            prop_assert_eq!(row.dot(&other), shared % 2 == 1);
            prop_assert_eq!((&row ^ &other).weight(), pairs().filter(|(a, b)| a != b).count());
        }
    }
}
