//! Finds every stretch that a text shares with a needle, while looking at only a sample of the
//! text. A gram is a run of a few bytes.
//!
//! A shared stretch of `shortest` bytes holds one of the grams that start at every `stride`th byte
//! of the text. An automaton would read every byte, take far longer to build, and find only whole
//! needles.

use std::ops::Range;

use super::needle::Needle;

/// The number of buckets up to which an index has two for each gram.
const ROOMY: usize = 1 << 16;

pub struct Overlap {
    pub needle: usize,
    /// The shared stretch, as a range of the needle's bytes.
    pub part: Range<usize>,
    /// The shared stretch, as a range of the folded text.
    pub found: Range<usize>,
}

/// Ten thousand canaries make millions of these, so the fields are small.
struct Gram {
    /// The gram's first four bytes. The rest is compared with the needle itself.
    start: u32,
    needle: u32,
    offset: u32,
    next: u32,
}

pub struct Grams {
    shortest: usize,
    width: usize,
    stride: usize,
    /// A bit filter with one word for each bucket and one bit set for each gram. It rejects nearly
    /// every look-up.
    filter: Vec<u64>,
    heads: Vec<u32>,
    entries: Vec<Gram>,
}

impl Grams {
    /// Builds the index. Each item of `needles` is an id, the needle's bytes, and whether parts of
    /// the needle should be found too.
    pub fn new<'a>(
        shortest: usize,
        needles: impl Iterator<Item = (usize, &'a [u8], bool)>,
    ) -> Self {
        let needles: Vec<_> = needles.collect();
        // The longer the overlaps must be, the fewer samples it takes.
        let least = needles
            .iter()
            .map(|(_, bytes, parts)| if *parts { shortest } else { bytes.len() })
            .min();
        let shortest = least.unwrap_or(shortest).clamp(shortest, 32);
        let width = (shortest / 2 + 2).min(8);
        let stride = shortest - width + 1;
        let offsets = |&(_, bytes, parts): &(usize, &[u8], bool)| {
            let all = (bytes.len() + 1).saturating_sub(width);
            if parts { all } else { all.min(stride) }
        };
        let count: usize = needles.iter().map(offsets).sum();
        // A large index has many equal grams, since the needles share their encodings' signs.
        let buckets = (count * 2).min(count / 8 + ROOMY).next_power_of_two();
        let (mut filter, mut heads) = (vec![0; buckets], vec![u32::MAX; buckets]);
        let mut entries = Vec::with_capacity(count);
        for item @ &(needle, bytes, _) in &needles {
            for offset in 0..offsets(item) {
                let gram = gram(bytes, offset, width);
                let (bucket, bit) = slot(gram, buckets);
                filter[bucket] |= bit;
                let next = std::mem::replace(&mut heads[bucket], entries.len() as u32);
                entries.push(Gram {
                    start: gram as u32,
                    needle: needle as u32,
                    offset: offset as u32,
                    next,
                });
            }
        }
        Self {
            shortest,
            width,
            stride,
            filter,
            heads,
            entries,
        }
    }

    /// Reports each overlap once, at its full length.
    pub fn overlaps(&self, needles: &[Needle], text: &[u8], mut report: impl FnMut(Overlap)) {
        if self.entries.is_empty() {
            return;
        }
        let mut at = 0;
        while let Some((sample, gram)) = self.next_candidate(text, at) {
            let entry = |index: u32| self.entries.get(index as usize);
            let first = entry(self.heads[slot(gram, self.heads.len()).0]);
            let chain = std::iter::successors(first, |it| entry(it.next));
            let equal = chain.filter(|entry| entry.start == gram as u32);
            equal
                .filter_map(|entry| self.extend(entry, needles, text, sample))
                .for_each(&mut report);
            at = sample + self.stride;
        }
    }

    /// Returns the next sampled position, from `at` on, whose gram passes the filter. This hot loop
    /// is not inlined, so that its variables stay in registers.
    #[inline(never)]
    fn next_candidate(&self, text: &[u8], mut at: usize) -> Option<(usize, u64)> {
        let (filter, stride, mask) = (self.filter.as_slice(), self.stride, mask(self.width));
        let passes = |gram: u64| {
            let (bucket, bit) = slot(gram, filter.len());
            filter.get(bucket).is_some_and(|bits| bits & bit != 0)
        };
        let samples = text.len().saturating_sub(7);
        while at < samples {
            let gram = u64::from_le_bytes(*text.get(at..at + 8)?.first_chunk()?) & mask;
            if passes(gram) {
                return Some((at, gram));
            }
            at += stride;
        }
        let last = (at..(text.len() + 1).saturating_sub(self.width)).step_by(stride);
        last.map(|at| (at, gram(text, at, self.width)))
            .find(|(_, gram)| passes(*gram))
    }

    fn extend(&self, entry: &Gram, needles: &[Needle], text: &[u8], at: usize) -> Option<Overlap> {
        let (needle, offset) = (entry.needle as usize, entry.offset as usize);
        let (before, after) = needles.get(needle)?.folded.split_at_checked(offset)?;
        let (text_before, text_after) = text.split_at_checked(at)?;
        let same = |(a, b): &(&u8, &u8)| a == b;
        let left = before
            .iter()
            .rev()
            .zip(text_before.iter().rev())
            .take(self.stride)
            .take_while(same)
            .count();
        if left == self.stride {
            // The previous sample lies in the same overlap, and has reported it already.
            return None;
        }
        let right = after.iter().zip(text_after).take_while(same).count();
        (right >= self.width && left + right >= self.shortest).then(|| Overlap {
            needle,
            part: offset - left..offset + right,
            found: at - left..at + right,
        })
    }
}

#[inline]
fn gram(bytes: &[u8], at: usize, width: usize) -> u64 {
    let rest = bytes.get(at..).unwrap_or_default();
    let word = match rest.first_chunk() {
        Some(chunk) => u64::from_le_bytes(*chunk),
        None => rest
            .iter()
            .rev()
            .fold(0, |word, byte| word << 8 | u64::from(*byte)),
    };
    word & mask(width)
}

fn mask(width: usize) -> u64 {
    u64::MAX >> (64 - 8 * width)
}

#[inline]
fn slot(gram: u64, buckets: usize) -> (usize, u64) {
    let hash = gram.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((hash >> 36) as usize & (buckets - 1), 1 << (hash >> 58))
}
