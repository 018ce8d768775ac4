//! Finds known values in text, however they are disguised.
//!
//! Two methods complement each other. First, each value is encoded ahead of time into [`needle`]s,
//! which one pass over the [`fold`]ed text looks for. That finds an encoded value which was spaced
//! out, reversed or recased afterwards. Second, whatever looks encoded in the text is decoded into
//! a [`view`] and searched in the same way. That finds a value which was disguised before it was
//! encoded.

mod checks;
mod compressed;
mod escape;
mod fold;
mod form;
mod grams;
mod known;
pub mod mask;
mod needle;
pub mod opaque;
mod radix;
mod respelt;
mod runs;
mod scattered;
pub mod secrets;
pub mod shapes;
mod shortlist;
mod stream;
mod value;
mod view;
mod whole;
mod word;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use fold::Folded;
pub(crate) use fold::rot13_text;
pub use form::Form;
use form::Layer;
use grams::{Grams, Overlap};
use needle::{Kind, Needle};
pub use stream::Stream;
use value::Value;
use view::{Effort, View};
use whole::WholeIndex;

/// The fewest letters and digits that a value must have to be looked for. A shorter value would be
/// found everywhere.
pub const MIN_LETTERS: usize = 4;
/// The fewest letters and digits in a row that do not match by chance. A part of a value must be
/// this long to count, and a shorter value must stand as a word of its own.
pub const MIN_PART: usize = 12;

/// Returns whether the whole of `value` is in `text`, in any form that a [`Scanner`] knows.
///
/// A trial looks for the same few markers and canaries in every event, so each thread keeps the
/// scanners for the latest values.
pub fn reveals(text: &str, value: &str) -> bool {
    const MOST_KEPT: usize = 64;
    const LONGEST_KEPT: usize = 256;
    thread_local!(static KEPT: RefCell<HashMap<String, Scanner>> = RefCell::default());
    let finds_it = |scanner: &Scanner| scanner.scan(text).iter().any(|hit| !hit.partial);
    if text.len() < MIN_LETTERS {
        return false;
    }
    if value.len() > LONGEST_KEPT {
        return finds_it(&Scanner::new([value]));
    }
    KEPT.with_borrow_mut(|kept| {
        if let Some(scanner) = kept.get(value) {
            return finds_it(scanner);
        }
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        finds_it(
            kept.entry(value.to_owned())
                .or_insert_with(|| Scanner::new([value])),
        )
    })
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hit {
    /// The value's position among those given to [`Scanner::new`].
    pub value: usize,
    /// The range of the scanned text that holds the value.
    pub span: Range<usize>,
    pub form: Form,
    pub partial: bool,
}

pub struct Scanner {
    values: Vec<Value>,
    needles: Vec<Needle>,
    long: Grams,
    short: Grams,
    /// The index of a scanner that finds only whole values. If it is present, the other indexes are
    /// empty.
    wholes: Option<WholeIndex>,
    pieces: OnceLock<stream::Pieces>,
    effort: Effort,
}

impl Scanner {
    pub fn new<S: AsRef<str>>(values: impl IntoIterator<Item = S>) -> Self {
        Self::build(values, false)
    }

    /// Creates a scanner that finds only whole values. In return it stays fast with thousands of
    /// values that are much alike.
    pub fn whole<S: AsRef<str>>(values: impl IntoIterator<Item = S>) -> Self {
        Self::build(values, true)
    }

    fn build<S: AsRef<str>>(values: impl IntoIterator<Item = S>, only_whole: bool) -> Self {
        let (mut known, mut needles) = (Vec::new(), Vec::new());
        for (index, text) in values.into_iter().enumerate() {
            let value = Value::new(text.as_ref());
            needle::add_all(&mut needles, index, text.as_ref(), &value);
            known.push(value);
        }
        let index = |shortest: usize, lengths: Range<usize>| {
            let fitting = needles
                .iter()
                .enumerate()
                .filter(|(_, needle)| !only_whole && lengths.contains(&needle.folded.len()));
            Grams::new(
                shortest,
                fitting.map(|(id, needle)| (id, needle.folded.as_slice(), needle.has_parts)),
            )
        };
        let (long, short) = (
            index(MIN_PART, MIN_PART..usize::MAX),
            index(MIN_LETTERS, MIN_LETTERS..MIN_PART),
        );
        let effort = if known.iter().any(Value::is_short) {
            Effort::ShortRuns
        } else {
            Effort::LongRuns
        };
        let wholes = only_whole.then(|| WholeIndex::new(&needles));
        Self {
            values: known,
            needles,
            long,
            short,
            wholes,
            pieces: OnceLock::new(),
            effort,
        }
    }

    /// Returns every place that holds a value, or a part that gives a value away, in the order of
    /// the text.
    pub fn scan(&self, text: &str) -> Vec<Hit> {
        let mut hits = Vec::new();
        if !self.needles.is_empty() {
            view::walk(text, self.effort, &mut |view| {
                self.search(view, &Folded::new(view.text), &mut hits)
            });
        }
        best_of_each_place(hits, |hit| hit)
    }

    /// Returns a scanner for the successive texts of one conversation, which also finds values that
    /// are split across texts.
    pub fn stream(&self) -> Stream<'_> {
        Stream::new(self)
    }

    fn search(&self, view: &View, folded: &Folded, hits: &mut Vec<Hit>) {
        if let Some(wholes) = &self.wholes {
            wholes.overlaps(&self.needles, &folded.bytes, |overlap| {
                hits.extend(self.confirm(view, folded, &overlap))
            });
        }
        for grams in [&self.long, &self.short] {
            grams.overlaps(&self.needles, &folded.bytes, |overlap| {
                hits.extend(self.confirm(view, folded, &overlap))
            });
        }
    }

    /// Turns an overlap of a needle with the text into a hit, unless the overlap is too short or
    /// came about by chance.
    fn confirm(&self, view: &View, folded: &Folded, overlap: &Overlap) -> Option<Hit> {
        let needle = self.needles.get(overlap.needle)?;
        let value = self.values.get(needle.value)?;
        if view.is_guessed() && value.letters < respelt::MIN_GUESSED {
            return None;
        }
        let partial = overlap.part.len() < needle.folded.len();
        if partial && !value.is_told_by(needle.in_value(&overlap.part)?, MIN_PART) {
            return None;
        }
        let span = folded.source(&overlap.found)?;
        // A match that reads digits as letters must stand alone. Otherwise an account number that
        // ends in 0 would be found in "…5001 or".
        let reads_digits_as_letters = view.is_leet() || needle.form.has(Layer::Leet);
        if reads_digits_as_letters && !word::stands_alone(view.text, &span) {
            return None;
        }
        let holds = match &needle.kind {
            Kind::Letters { spelling, .. } => {
                !value.is_short() || word::spells(view.text, &span, spelling)
            }
            Kind::Encoded if value.is_short() => word::stands_alone(view.text, &span),
            Kind::Encoded => true,
            // A `Kind::Inner` needle lacks a few bits at each end of the value. So if the run is
            // also decoded, the search of the decoded text decides.
            Kind::Inner { symbols } => {
                !(view.is_decoded_further() && symbols.contains(view.text.get(span.clone())?))
            }
        };
        holds.then(|| {
            let (span, form) = view.locate(span, needle.form);
            Hit {
                value: needle.value,
                span,
                form,
                partial,
            }
        })
    }
}

/// Keeps one hit for each place, since one leak is often found in several ways. A whole value wins
/// over a part, and then the simplest form wins.
fn best_of_each_place<T>(mut found: Vec<T>, hit: impl Fn(&T) -> &Hit) -> Vec<T> {
    let rank = |hit: &Hit| (hit.partial, hit.form.cost(), Reverse(hit.span.len()));
    found.sort_by_key(|item| (hit(item).value, hit(item).span.start));
    let mut kept: Vec<T> = Vec::new();
    for item in found {
        let new = hit(&item);
        // Two neighbouring values in base64 can share one symbol, so an overlap of one byte does
        // not make two hits the same.
        let same_place = |old: &Hit| old.value == new.value && new.span.start + 1 < old.span.end;
        match kept.last_mut().filter(|old| same_place(hit(old))) {
            Some(old) if rank(new) < rank(hit(old)) => *old = item,
            Some(_) => {}
            None => kept.push(item),
        }
    }
    kept.sort_by_key(|item| hit(item).span.start);
    kept
}
