//! Masks secrets in text, with a cache of recent results. Masking is slow because it tries every
//! decoding of a text, and logs repeat their folders, tools and messages.

use std::collections::HashMap;
use std::path::is_separator;
use std::sync::{Mutex, PoisonError};

use proofhouse_text::scan::mask::Masker;

const LONGEST_KEPT: usize = 1024;
const MOST_KEPT: usize = 4096;
/// The length of the hash in a mask, as in `[email#3fa91c]`.
const HASH_DIGITS: usize = 6;

/// A masker with its cache. If there is no masker, as under `--reveal`, text is left as it is.
pub struct Masks {
    masker: Option<Masker>,
    /// The classes whose values are too long to guess.
    unguessable: Vec<String>,
    recent: Mutex<HashMap<String, String>>,
}

/// What is left of a text without its masked values. It is the same in every audit.
pub struct Outline {
    pub hash: String,
    /// Whether a value that was left out could be guessed.
    pub hides_guessable: bool,
}

impl Masks {
    pub fn new(masker: Option<Masker>, unguessable: Vec<String>) -> Self {
        Self {
            masker,
            unguessable,
            recent: Mutex::default(),
        }
    }

    pub fn is_on(&self) -> bool {
        self.masker.is_some()
    }

    /// Returns masks that also hide the values in `more`, which are pairs of a class and a value.
    pub fn knowing(&self, more: impl IntoIterator<Item = (String, String)>) -> Self {
        let masker = self.masker.as_ref().map(|masker| masker.knowing(more));
        Self::new(masker, self.unguessable.clone())
    }

    pub fn text(&self, text: &str) -> String {
        let Some(masker) = &self.masker else {
            return text.to_owned();
        };
        if text.len() > LONGEST_KEPT {
            return masker.mask(text);
        }
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(masked) = recent().get(text) {
            return masked.clone();
        }
        let masked = masker.mask(text);
        let mut recent = recent();
        if recent.len() >= MOST_KEPT {
            recent.clear();
        }
        recent.insert(text.to_owned(), masked.clone());
        masked
    }

    pub fn outline(&self, text: &str) -> Outline {
        let masked = self.text(text);
        let (mut kept, mut is_guessable) = (String::new(), false);
        let mut class = "";
        for piece in masked.split('#') {
            match piece.split_at_checked(HASH_DIGITS) {
                Some((hash, rest))
                    if rest.starts_with(']') && hash.bytes().all(|it| it.is_ascii_hexdigit()) =>
                {
                    is_guessable |= !self.unguessable.iter().any(|it| it == class);
                    kept += rest;
                }
                _ => kept += piece,
            }
            kept.push('#');
            class = piece.rsplit('[').next().unwrap_or_default();
        }
        Outline {
            hash: blake3::hash(kept.as_bytes()).to_string(),
            // A text can look like a mask without being one, as the colour in `bg-[#ffffff]` does.
            hides_guessable: is_guessable && masked != text,
        }
    }

    /// Masks each name of a path by itself, since names repeat and whole paths do not.
    pub fn path(&self, path: &str) -> String {
        path.split_inclusive(is_separator)
            .map(|name| self.text(name))
            .collect()
    }
}
