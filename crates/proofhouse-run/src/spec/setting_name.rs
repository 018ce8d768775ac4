//! Reads from a setting's name whether its random value may be a secret.

const SECRET_WORDS: [&str; 6] = [
    "secret",
    "password",
    "passwd",
    "token",
    "session",
    "credential",
];

/// A setting's name as words in lower case, so that `valid` does not end in `id`.
pub struct SettingName(Vec<String>);

impl SettingName {
    /// Splits `name` at punctuation, and where a capital follows a small letter or a digit.
    pub fn new(name: &str) -> Self {
        let (mut spaced, mut previous) = (String::new(), ' ');
        for letter in name.chars() {
            if letter.is_uppercase() && (previous.is_lowercase() || previous.is_numeric()) {
                spaced.push(' ');
            }
            spaced.push(letter);
            previous = letter;
        }
        let words = spaced.split(|c: char| !c.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty());
        Self(words.map(str::to_lowercase).collect())
    }

    pub fn ends_in(&self, words: &[&str]) -> bool {
        self.0
            .last()
            .is_some_and(|last| words.contains(&last.as_str()))
    }

    pub fn says_public(&self) -> bool {
        self.0
            .iter()
            .any(|word| word == "public" || word == "publickey")
    }

    /// Returns whether a word speaks of a secret. That outweighs an ending such as `id`, since a
    /// session's id or Vault's secret id is itself a credential.
    pub fn says_secret(&self) -> bool {
        self.0.iter().any(|word| {
            let singular = word.strip_suffix('s').unwrap_or(word);
            SECRET_WORDS.iter().any(|it| singular.ends_with(it))
        })
    }
}
