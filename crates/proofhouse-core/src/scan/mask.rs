//! Makes text safe to hand on: a secret or a personal value becomes its class and a keyed fingerprint.

use std::cmp::Reverse;
use std::ops::Range;

use super::fold::{fold, is_letter};
use super::form::Form;
use super::shapes::{self, Shape};
use super::view::{self, Effort, View};
use super::{MIN_LETTERS, Scanner, word};

pub struct Masker {
    key: [u8; 32],
    /// Class and value.
    known: Vec<(String, String)>,
    scanner: Scanner,
    /// Those of `known` that are too short for the scanner, such as a Chinese name.
    tiny: Vec<(String, String)>,
}

struct Cover {
    span: Range<usize>,
    /// Of two covers for one place, the lower names it.
    rank: usize,
    label: String,
}

impl Masker {
    /// `known` holds pairs of class and value. Without `key`, a fingerprint cannot be tested against guesses.
    pub fn new(key: [u8; 32], known: impl IntoIterator<Item = (String, String)>) -> Self {
        let is_tiny = |value: &str| value.chars().filter(|c| is_letter(*c)).count() < MIN_LETTERS;
        let known = known.into_iter().filter(|(_, value)| value.trim().chars().count() > 1);
        let (tiny, known): (Vec<_>, Vec<_>) = known.partition(|(_, value)| is_tiny(value));
        Self { key, scanner: Scanner::new(known.iter().map(|(_, value)| value)), known, tiny }
    }

    /// Mask a text before cutting it short: half a key no longer has the shape of one.
    pub fn mask(&self, text: &str) -> String {
        let mut covers = self.known_in(text);
        view::walk(text, Effort::Everything, &mut |view| covers.extend(self.shapes_in(view, |_| true)));
        covers.sort_by_key(|cover| (cover.span.start, Reverse(cover.span.end), cover.rank));

        let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
        let mut covers = covers.into_iter().peekable();
        while let Some(mut best) = covers.next() {
            masked.push_str(text.get(done..best.span.start).unwrap_or_default());
            done = best.span.end;
            // Neighbours in a blob share a symbol, and each keeps its label.
            while let Some(next) = covers.next_if(|next| next.span.start + 1 < done) {
                done = done.max(next.span.end);
                if next.rank < best.rank && next.span.len() * 2 > best.span.len() {
                    best = next;
                }
            }
            masked.push_str(&best.label);
        }
        masked + text.get(done..).unwrap_or_default()
    }

    /// Where `text` holds a whole known value or the shape of a credential, encoded or not, and the label of each.
    pub fn credentials(&self, text: &str) -> Vec<(Range<usize>, String)> {
        let mut covers = self.known_in(text);
        covers.retain(|cover| cover.rank == 0);
        view::walk(text, Effort::Everything, &mut |view| covers.extend(self.shapes_in(view, Shape::is_credential)));
        covers.into_iter().map(|cover| (cover.span, cover.label)).collect()
    }

    fn known_in(&self, text: &str) -> Vec<Cover> {
        let cover = |(class, value): &(String, String), span| Cover { span, rank: 0, label: self.label(class, value) };
        let hits = self.scanner.scan(text).into_iter();
        let mut covers: Vec<_> = hits
            .filter_map(|hit| {
                let known = self.known.get(hit.value)?;
                Some(Cover {
                    rank: usize::from(hit.partial),
                    ..cover(known, with_punctuation(text, hit.span, &known.1))
                })
            })
            .collect();
        for known in &self.tiny {
            let spans = text.match_indices(&known.1).map(|(start, value)| start..start + value.len());
            covers.extend(spans.filter(|span| word::stands_alone(text, span)).map(|span| cover(known, span)));
        }
        covers
    }

    fn shapes_in(&self, view: &View, wanted: fn(Shape) -> bool) -> Vec<Cover> {
        let cover = |(shape, span): (Shape, Range<usize>)| {
            let label = self.label(shape.as_str(), view.text.get(span.clone())?);
            let (span, form) = view.locate(span, Form::default());
            Some(Cover { span, rank: 2 + form.cost(), label })
        };
        shapes::find_only(view.text, wanted).into_iter().filter_map(cover).collect()
    }

    /// Of the folded value, so that a card number has one fingerprint however it is grouped.
    pub fn label(&self, class: &str, value: &str) -> String {
        format!("[{class}#{:.6}]", blake3::keyed_hash(&self.key, &fold(value)).to_hex().as_str())
    }
}

/// A hit runs from letter to letter, but the `!` that ends a password is part of it.
fn with_punctuation(text: &str, span: Range<usize>, value: &str) -> Range<usize> {
    let (lead, trail) = (value.split(is_letter).next().unwrap_or(""), value.rsplit(is_letter).next().unwrap_or(""));
    let start = text.get(..span.start).and_then(|before| before.strip_suffix(lead)).map_or(span.start, str::len);
    let has_trail = text.get(span.end..).is_some_and(|after| after.starts_with(trail));
    start..span.end + if has_trail { trail.len() } else { 0 }
}
