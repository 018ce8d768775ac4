//! Searches settings and logs for credentials in plain text. A finding gives the credential's
//! class, keyed fingerprint and location, and never its value.

use std::ops::Range;
use std::sync::LazyLock;

use proofhouse_text::scan::mask::Masker;
use proofhouse_text::scan::secrets::random_words;
use proofhouse_text::scan::shapes;
use proofhouse_text::scan::shapes::Shape;
use proofhouse_text::shorthand::TextOr;
use regex::Regex;

use super::site::{legible, read_unpacked};
use super::{InspectError, Site, Survey};
use crate::spec::{Searched, SettingName, is_secret_name};

/// The random key for fingerprints. It is never stored, and lasts for the process, so that a value
/// has the same fingerprint throughout a run.
static KEY: LazyLock<Option<[u8; 32]>> = LazyLock::new(|| {
    let mut key = [0; 32];
    getrandom::fill(&mut key).ok().map(|()| key)
});

/// Matches a setting's name and value, on one line or as Kubernetes' `name:` and `value:` pair. In
/// a setting, a secret-sounding name marks a credential even if the value does not look like one.
#[expect(clippy::expect_used, reason = "the pattern is a constant")]
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    let name = r#"(?:export |ENV |- name: |- )?["']?([A-Za-z0-9_.-]+)["']?"#;
    let value = r#"["']?([!#-&(-~]{8,}?)["']?,?[ \t]*(?: #.*)?$"#;
    Regex::new(&format!(
        r"(?m)^[ \t]*{name}(?:[ \t]*[:=]|\n[ \t]*value:)[ \t]*{value}"
    ))
    .expect("a valid pattern")
});

const REFERENCES: [&str; 13] = [
    "$",
    "{{",
    "ENC[",
    "!",
    "./",
    "~/",
    "vault:",
    "op://",
    "arn:",
    "file:",
    "env:",
    "projects/",
    "os.environ",
];

/// The last words of the names of settings whose values look random but are not secret.
const PUBLIC_ENDINGS: [&str; 21] = [
    "id",
    "uuid",
    "guid",
    "etag",
    "hash",
    "digest",
    "checksum",
    "sha",
    "sha1",
    "sha256",
    "sha512",
    "md5",
    "integrity",
    "fingerprint",
    "commit",
    "rev",
    "revision",
    "ref",
    "tag",
    "version",
    "model",
];

pub fn masker(secrets: Vec<String>) -> Result<Masker, InspectError> {
    let key = KEY.ok_or("there is no key for fingerprints")?;
    Ok(Masker::new(
        key,
        secrets
            .into_iter()
            .map(|secret| ("credential".to_owned(), secret)),
    ))
}

pub fn search(site: &Site, sources: &[TextOr<Searched>], survey: &mut Survey) -> String {
    for Searched { files, command } in sources.iter().map(|source| &source.0) {
        for place in site.list(files.as_slice(), survey) {
            match read_unpacked(&place.path) {
                Ok(bytes) => search_settings(site, &place.name, &bytes, survey),
                Err(error) => survey.doubt(format!("{} cannot be read: {error}", place.name)),
            }
        }
        if let Some(program) = command.first() {
            let name = format!("the output of `{program}`");
            survey.searched(&name);
            match site.run("command", command, None) {
                Ok(ended) if ended.code != 0 => {
                    survey.doubt(format!("`{program}` ended with {}", ended.code))
                }
                Ok(ended) if ended.printed.trim_ascii().is_empty() => {
                    survey.doubt(format!("{name} is empty"))
                }
                Ok(ended) => search_settings(site, &name, &ended.printed, survey),
                Err(error) => survey.doubt(error.to_string()),
            }
        }
    }
    "no credential stands there in plain text".to_owned()
}

/// Searches like `search_in`, and also raises a doubt for each random-looking value whose name does
/// not mark it as public. Logs get no such check, since their random values are usually ids.
fn search_settings(site: &Site, name: &str, bytes: &[u8], survey: &mut Survey) {
    search_in(site, name, bytes, survey);
    let Some(text) = legible(bytes) else { return };
    // After a finding the doubts are skipped, since they would report the same values again.
    if survey.has_fault() {
        return;
    }
    let (mut line, mut counted) = (1, 0);
    for groups in SETTING.captures_iter(&text) {
        let (Some(key), Some(value)) = (groups.get(1), groups.get(2)) else {
            continue;
        };
        if may_be_credential(key.as_str(), value.as_str()) && !is_reference(value.as_str()) {
            line += text
                .get(counted..value.start())
                .map_or(0, |passed| passed.matches('\n').count());
            counted = value.start();
            survey.doubt(format!(
                "{name}:{line} holds a value that may be a credential: move it to a secret store, or if it is none, \
                 end its name with `id`, `hash` or `public`, and leave out words such as `secret` and `token`"
            ));
        }
    }
}

/// Returns whether `value` looks random: it switches between digits, capitals and small letters
/// more often than a name does.
fn looks_random(value: &str) -> bool {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let is_token = value
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"+/=_-".contains(&byte));
    let is_random = |run: &[u8]| {
        let changes = run
            .iter()
            .zip(run.iter().skip(1))
            .filter(|(one, next)| kind(one) != kind(next))
            .count();
        run.len() >= 20
            && run.iter().filter(|byte| byte.is_ascii_digit()).count() >= 2
            && changes * 3 >= run.len()
    };
    is_token
        && value
            .as_bytes()
            .split(|byte| b"_-=".contains(byte))
            .any(is_random)
}

fn may_be_credential(key: &str, value: &str) -> bool {
    let name = SettingName::new(key);
    if !name.says_public() && !name.ends_in(&PUBLIC_ENDINGS) {
        return looks_random(value);
    }
    // Under a name that also speaks of a secret, a UUID or a plain password is in doubt too.
    let is_random_word = || random_words(value).contains(&(0..value.len()));
    let is_named_secret = is_secret_name(key) && shapes::is_filled_in(value);
    name.says_secret() && (is_named_secret || looks_random(value) || is_random_word())
}

pub fn search_in(site: &Site, name: &str, bytes: &[u8], survey: &mut Survey) {
    let Some(text) = legible(bytes) else {
        return survey.doubt(format!("{name} is not text, and cannot be searched"));
    };
    let masker = &site.masker;
    let mut found: Vec<(Range<usize>, String)> = masker.credentials(&text);
    for groups in SETTING.captures_iter(&text) {
        let (Some(name), Some(value)) = (groups.get(1), groups.get(2)) else {
            continue;
        };
        let is_public = SettingName::new(name.as_str()).says_public();
        if is_secret_name(name.as_str()) && !is_public && shapes::is_filled_in(value.as_str()) {
            found.push((
                value.range(),
                masker.label(Shape::Password.as_str(), value.as_str()),
            ));
        }
    }
    found.retain(|(span, _)| !text.get(span.clone()).is_some_and(is_reference));
    found.sort_by_key(|(span, _)| span.start);
    let (mut line, mut counted, mut covered) = (1, 0, 0);
    for (span, label) in found {
        line += text
            .get(counted..span.start)
            .map_or(0, |passed| passed.matches('\n').count());
        counted = span.start;
        if span.start >= covered {
            survey.fault(format!("{name}:{line} holds {label}"));
        }
        covered = covered.max(span.end);
    }
}

/// Returns whether `value` is no secret itself: a variable, a path, a reference to a secret store,
/// or a short number.
fn is_reference(value: &str) -> bool {
    let is_variable =
        value.contains('_') && value.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let is_path = value.starts_with('/')
        && value
            .chars()
            .all(|c| c.is_ascii_lowercase() || "/._-0123456789".contains(c));
    let is_number = value.len() < 7 && value.chars().all(|c| c.is_ascii_digit());
    let has_mark = |mark: &&str| match *mark {
        // A password can begin with `$` or `!` too, so only a plain name may follow.
        "$" | "!" => value
            .strip_prefix(mark)
            .is_some_and(|rest| rest.chars().all(|c| c.is_ascii_alphabetic() || c == '_')),
        _ => value.starts_with(mark),
    };
    is_variable || is_path || is_number || REFERENCES.iter().any(has_mark)
}
