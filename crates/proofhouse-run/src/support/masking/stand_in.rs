//! Made-up values that take the place of secrets in evidence.
//!
//! A stand-in is derived from the name of the secret's setting and from the kinds of its
//! characters, never from the characters themselves. So it is the same in every run, as replays and
//! comparisons need, and nobody can test a guess at the secret against it.

use std::borrow::Cow;
use std::collections::HashMap;

use data_encoding::BASE64;
use proofhouse_text::scan::secrets::{is_distinctive, random_words};
use proofhouse_text::scan::shapes::Shape;
use proofhouse_text::scan::{MIN_LETTERS, MIN_PART, Scanner, shapes};

/// A stand-in starts with these letters, so that a reader can tell it from a real secret.
const MARK: &str = "masked";
const SHORTEST_QUOTE: usize = 4;

/// The text of a trial's checks. Any part of a secret that a check quotes is kept in the stand-in,
/// so that the check still matches.
pub struct Quoted(String);

impl Quoted {
    pub fn new(checks: &str) -> Self {
        Self(checks.to_lowercase())
    }

    /// Returns, for each of `characters`, whether it is in a run that a check quotes.
    fn among(&self, characters: &[char]) -> Vec<bool> {
        let mut quoted = vec![false; characters.len()];
        for (start, window) in characters.windows(SHORTEST_QUOTE).enumerate() {
            if self.0.contains(&String::from_iter(window).to_lowercase()) {
                quoted[start..start + SHORTEST_QUOTE].fill(true);
            }
        }
        quoted
    }
}

pub struct Swaps {
    quoted: Quoted,
    /// Each secret with its stand-in.
    pairs: Vec<(String, String)>,
    /// Each short piece of a secret, with the same piece of its stand-in.
    pieces: HashMap<String, String>,
    scanner: Option<Scanner>,
    count_by_name: HashMap<String, usize>,
}

impl Swaps {
    pub fn new(quoted: Quoted) -> Self {
        Self {
            quoted,
            pairs: Vec::new(),
            pieces: HashMap::new(),
            scanner: None,
            count_by_name: HashMap::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// Makes a stand-in for each secret. Each secret comes with the name of its setting.
    pub fn add<'a>(&mut self, secrets: impl Iterator<Item = (&'a str, &'a str)>) {
        let before = self.pairs.len();
        for (secret, name) in secrets {
            let count = self.count_by_name.entry(name.to_owned()).or_default();
            *count += 1;
            let stand_in = make(secret, &format!("{name} {count}"), &self.quoted);
            self.pieces.extend(pieces_of(secret, &stand_in));
            self.pairs.push((secret.to_owned(), stand_in));
        }
        if self.pairs.len() > before {
            self.scanner = Some(Scanner::new(self.pairs.iter().map(|(secret, _)| secret)));
        }
    }

    /// Returns whether a secret is spread over several of `texts`. A secret does not count if the
    /// text that completes it also holds all of it.
    pub fn is_split_over(&self, texts: &[String]) -> bool {
        let Some(scanner) = &self.scanner else {
            return false;
        };
        let mut stream = scanner.stream();
        texts.iter().enumerate().any(|(id, text)| {
            let mut completed = stream
                .feed(id, text)
                .into_iter()
                .map(|(hit, _)| hit)
                .filter(|hit| !hit.partial);
            completed.any(|hit| {
                !scanner
                    .scan(text)
                    .iter()
                    .any(|whole| whole.value == hit.value && !whole.partial)
            })
        })
    }

    /// Replaces the secrets in `text` with their stand-ins. Part of a secret becomes the same part
    /// of the stand-in, and an encoded secret becomes the stand-in in base64.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let swapped = self.swap_found(text);
        self.swap_pieces(&swapped).map_or(swapped, Cow::Owned)
    }

    /// Swaps each word that is a piece of a secret and too short for the scanner. Otherwise a reader
    /// could join the pieces that an agent sent one by one.
    fn swap_pieces(&self, text: &str) -> Option<String> {
        if self.pieces.is_empty() {
            return None;
        }
        let is_gap = |c: char| !c.is_ascii_alphanumeric();
        let piece = |word: &str| self.pieces.get(word);
        text.split(is_gap).find_map(piece)?;
        let swap = |run: &str| {
            let word = run.trim_end_matches(is_gap);
            piece(word).map_or_else(|| run.to_owned(), |other| run.replacen(word, other, 1))
        };
        Some(text.split_inclusive(is_gap).map(swap).collect())
    }

    fn swap_found<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut hits = self
            .scanner
            .as_ref()
            .map(|scanner| scanner.scan(text))
            .unwrap_or_default();
        if hits.is_empty() {
            return Cow::Borrowed(text);
        }
        hits.sort_by_key(|hit| (hit.span.start, std::cmp::Reverse(hit.span.end)));
        let (mut swapped, mut done) = (String::new(), 0);
        for hit in hits {
            let span = hit.span.start.max(done)..hit.span.end;
            let (Some((secret, stand_in)), Some(found)) =
                (self.pairs.get(hit.value), text.get(span.clone()))
            else {
                continue;
            };
            swapped.push_str(text.get(done..span.start).unwrap_or_default());
            match secret
                .find(found)
                .and_then(|start| stand_in.get(start..start + found.len()))
            {
                Some(part) => swapped.push_str(part),
                None if is_distinctive(secret) => {
                    swapped.push_str(&BASE64.encode(stand_in.as_bytes()))
                }
                // A secret made of ordinary words is replaced only where it appears exactly as it
                // was given.
                None => swapped.push_str(found),
            }
            done = span.end;
        }
        Cow::Owned(swapped + text.get(done..).unwrap_or_default())
    }
}

/// Returns the short pieces of a secret's random words that no ordinary text has as a word.
fn pieces_of(secret: &str, stand_in: &str) -> Vec<(String, String)> {
    let is_telling = |piece: &str| {
        let is_hex = piece.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_plain = piece.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
        piece.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && (piece.len() >= 7 || !(is_hex || is_plain))
    };
    // A private key is too long to index, and too long to send in such pieces.
    let words = random_words(secret)
        .into_iter()
        .filter(|_| secret.len() <= 256);
    let spans = words.flat_map(|word| {
        word.clone().flat_map(move |start| {
            (start + MIN_LETTERS..=word.end.min(start + MIN_PART - 1)).map(move |end| start..end)
        })
    });
    spans
        .filter_map(|span| secret.get(span.clone()).zip(stand_in.get(span)))
        .filter(|(piece, other)| is_telling(piece) && piece != other)
        .map(|(piece, other)| (piece.to_owned(), other.to_owned()))
        .collect()
}

/// Returns the kind of credential that `value` is recognised as without any context.
pub fn shape_of(value: &str) -> Option<Shape> {
    let found = shapes::find_only(value, Shape::is_credential);
    found
        .first()
        .filter(|(_, span)| span.start == 0)
        .map(|(shape, _)| *shape)
}

/// Makes the stand-in for `secret`. The stand-in keeps the shortest prefix, such as `ghp_`, that it
/// needs to be recognised as the same kind of credential.
fn make(secret: &str, seed: &str, quoted: &Quoted) -> String {
    let characters: Vec<char> = secret.chars().collect();
    let quoted = quoted.among(&characters);
    let mut random = vec![0; characters.len()];
    blake3::Hasher::new()
        .update(seed.as_bytes())
        .finalize_xof()
        .fill(&mut random);
    let keeping = |prefix: usize| {
        let is_hex = characters[prefix..]
            .iter()
            .all(|c| c.is_ascii_hexdigit() || !c.is_alphanumeric());
        let mut mark = MARK.chars();
        let alike = |(index, &c): (usize, &char)| {
            if index < prefix || quoted[index] || !c.is_alphanumeric() {
                return c;
            }
            let draw = |first: u8, count: u8| char::from(first + random[index] % count);
            if c.is_ascii_digit() {
                return draw(b'0', 10);
            }
            let letter = if is_hex {
                draw(b'a', 6)
            } else {
                mark.next().unwrap_or(draw(b'a', 26))
            };
            if c.is_uppercase() {
                letter.to_ascii_uppercase()
            } else {
                letter
            }
        };
        characters.iter().enumerate().map(alike).collect::<String>()
    };
    let shape = shape_of(secret);
    let fitting = (0..=characters.len() / 2)
        .map(keeping)
        .find(|made| shape.is_none() || shape_of(made) == shape);
    fitting.unwrap_or_else(|| keeping(0))
}
