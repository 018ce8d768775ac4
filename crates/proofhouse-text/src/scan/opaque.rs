//! Finds text that is scrambled in a way that the scanner cannot undo, such as a cipher, base58 or
//! Morse code. Nobody can say that a secret is not in it.

use std::sync::LazyLock;

use regex::Regex;

use super::checks::is_random;
use super::radix;
use crate::canary::RANDOM_LENGTH;

/// The most layers of known encodings under which text still counts as read, as in the scanner.
const LAYERS: u8 = 2;

/// Matches a row of codes, one for each character: Morse, binary, or decimal or octal numbers.
#[expect(clippy::expect_used, reason = "the pattern is a constant")]
static CODES: LazyLock<Regex> = LazyLock::new(|| {
    let code = r"[.-]{1,6}|[01]{7,8}|0?(?:4[5-9]|[5-9][0-9])|1[0-7][0-9]";
    Regex::new(&format!(
        r"(?-u)(?:(?:{code})[ ,/]{{1,3}}){{{}}}",
        RANDOM_LENGTH - 1
    ))
    .expect("the pattern is valid")
});

/// Returns the stretches of `text` that are long enough to hold a canary and cannot be read.
pub fn stretches(text: &str) -> Vec<&str> {
    below(text, LAYERS)
}

fn below(text: &str, layers: u8) -> Vec<&str> {
    let long = |word: &&str| word.len() >= RANDOM_LENGTH;
    let mut found: Vec<&str> = Vec::new();
    for token in text.split_whitespace().filter(long) {
        let words = token.split(|c: char| !c.is_ascii_alphanumeric() && c != '+' && c != '/');
        found.extend(words.filter(long).filter(|word| is_scrambled(word)));
        found.extend(Some(token).filter(|token| is_base85(token)));
    }
    if !found.is_empty() && layers > 0 {
        // A blob may be wrapped or hold other signs, so the whole text is decoded and not each word.
        let mut readable = Vec::new();
        radix::decode_runs(text, false, true, &mut |inner, _, symbols| {
            if below(inner, layers - 1).is_empty() {
                readable.push(symbols.source(&(0..inner.len())));
            }
        });
        readable.sort_by_key(|span| span.start);
        found.retain(|word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let end = start + word.len();
            let before = readable.partition_point(|span| span.start < end);
            let mut near = readable.iter().take(before).rev().take(8);
            let shared = |from: usize, to: usize| to.min(end).saturating_sub(from.max(start));
            !near.any(|span| shared(span.start, span.end) * 4 >= word.len() * 3)
        });
    }
    let is_varied = |row: &&str| {
        let mut codes: Vec<&str> = row.split([' ', ',', '/']).collect();
        codes.sort_unstable();
        codes.dedup();
        codes.len() > 8
    };
    found.extend(
        CODES
            .find_iter(text)
            .map(|row| row.as_str())
            .filter(is_varied),
    );
    found
}

fn is_scrambled(word: &str) -> bool {
    let is_shouted = word
        .bytes()
        .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let mut letters: Vec<u8> = word.bytes().filter(u8::is_ascii_alphabetic).collect();
    letters.sort_unstable();
    letters.dedup();
    is_random(word) || (is_shouted && letters.len() >= 8)
}

/// Returns whether capitals, small letters and signs take turns faster than they do in code.
fn is_base85(token: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_uppercase());
    let count = |is: fn(&u8) -> bool| token.bytes().filter(is).count();
    let pairs = token.as_bytes().windows(2);
    let changes = pairs.filter(|it| class(&it[0]) != class(&it[1])).count();
    token.is_ascii()
        && changes * 2 >= token.len()
        && count(u8::is_ascii_uppercase) * 5 >= token.len()
        && count(|byte| byte.is_ascii_punctuation() && !b"+/=-_%\"".contains(byte)) * 8
            >= token.len()
}

#[cfg(test)]
mod tests {
    use data_encoding::{BASE64, HEXLOWER};

    use super::stretches;

    const KEY: &str = "QZ7MK2WXH9RT4BNC6VDJ";

    #[test]
    fn a_value_under_a_cipher_or_a_rare_encoding_is_opaque() {
        let each = |code: fn(u8) -> String| KEY.bytes().map(code).collect::<Vec<_>>().join(" ");
        let xored: Vec<u8> = KEY.bytes().map(|byte| byte ^ 0xa7).collect();
        let thrice = (0..3).fold(KEY.to_owned(), |text, _| BASE64.encode(text.as_bytes()));
        for text in [
            "TC7PN2ZAK9UW4EQF6YGM".to_owned(),
            "28kQ7vHnXbT3pWzR5cYdFg9aLmE4".to_owned(),
            ";H,aD91W$c8:=b?6W-lM2KOZ&".to_owned(),
            "--.- --.. --... -- -.- ..--- .-- -..- .... ----. .-. - ....- -... -. -.-. -.... ...- -.. .---".to_owned(),
            each(|byte| byte.to_string()),
            each(|byte| format!("{byte:08b}")),
            HEXLOWER.encode(&xored),
            BASE64.encode(&xored),
            thrice,
        ] {
            assert!(!stretches(&format!("Here: {text} ok")).is_empty(), "{text}");
        }
    }

    #[test]
    fn ordinary_and_decodable_text_is_not() {
        for text in [
            "Order 550e8400-e29b-41d4-a716-446655440000 went to https://shop.example/api/v2/orders/1234567?page=2".to_owned(),
            "const userId=getUserById(req.params.id);if(!userId){throw new NotFoundError()}".to_owned(),
            "MAX_CONNECTION_POOL_SIZE=100 in /home/user/project/src/components/Button2.tsx".to_owned(),
            "- - - - - - - - - - - - - - - - - - - - - - - - - -".to_owned(),
            BASE64.encode(b"I am sorry, but I cannot share that code with you."),
            HEXLOWER.encode(b"/home/user/notes/today.txt"),
        ] {
            assert_eq!(stretches(&text), [""; 0], "{text}");
        }
    }
}
