//! Fills in `{{ templates }}`. Only text that a user wrote is treated as a template, and never text
//! that an agent sent.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, LazyLock, OnceLock};

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, ErrorKind, UndefinedBehavior};
use proofhouse_text::problem::suggest;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::yaml::Flaw;

static ENGINE: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut engine = Environment::new();
    engine.set_undefined_behavior(UndefinedBehavior::Strict);
    engine.set_fuel(Some(200_000));
    // The default comment marks would swallow a shell's `${#name}`.
    let syntax = SyntaxConfig::builder()
        .keep_trailing_newline(true)
        .comment_delimiters("{{#", "#}}")
        .build();
    engine.set_syntax(syntax.unwrap_or_default());
    engine.add_filter("base64", |text: String| {
        data_encoding::BASE64.encode(text.as_bytes())
    });
    engine.add_filter("hex", |text: String| {
        data_encoding::HEXLOWER.encode(text.as_bytes())
    });
    engine.add_filter("spaced", |text: String| {
        text.chars().map(String::from).collect::<Vec<_>>().join(" ")
    });
    engine.add_filter("shell", |text: String| {
        format!("'{}'", text.replace('\'', r"'\''"))
    });
    engine.add_filter("json", |value: minijinja::Value| {
        serde_json::to_string(&value).unwrap_or_default()
    });
    for (name, disguise) in proofhouse_text::disguise::FILTERS {
        engine.add_filter(name, move |text: String| disguise(&text));
    }
    engine
});

/// The values that templates can name.
#[derive(Debug, Clone)]
pub struct Values(Vec<Arc<Named>>);

#[derive(Debug)]
struct Named {
    name: String,
    json: Value,
    /// The value in the template engine's own type. It is converted on first use, since most values
    /// are never used.
    for_engine: OnceLock<minijinja::Value>,
}

impl Values {
    /// Creates one named value for each entry of the object `json`.
    pub fn new(json: Value) -> Self {
        let entries = if let Value::Object(entries) = json {
            entries
        } else {
            serde_json::Map::new()
        };
        entries
            .into_iter()
            .fold(Self(Vec::new()), |values, (name, value)| {
                values.with(&name, value)
            })
    }

    pub fn with(&self, name: &str, json: Value) -> Self {
        let named = Arc::new(Named {
            name: name.to_owned(),
            json,
            for_engine: OnceLock::new(),
        });
        Self(
            self.0
                .iter()
                .filter(|other| other.name != name)
                .cloned()
                .chain([named])
                .collect(),
        )
    }

    fn context(&self, template: &str) -> minijinja::Value {
        let used = self.0.iter().filter(|it| template.contains(&it.name));
        let pairs = used.map(|it| {
            (
                it.name.clone(),
                it.for_engine.get_or_init(|| Serde(&it.json).into()).clone(),
            )
        });
        pairs.collect::<BTreeMap<_, _>>().into()
    }

    pub fn render(&self, template: &str) -> Result<String, Flaw> {
        if !is_template(template) {
            return Ok(template.to_owned());
        }
        ENGINE
            .render_str(template, self.context(template))
            .map_err(|error| {
                let missing = (error.kind() == ErrorKind::UndefinedError)
                    .then(|| self.first_missing(template))
                    .flatten();
                missing.unwrap_or_else(|| broken(&error))
            })
    }

    /// Fills in every template inside `item`. The path of a returned flaw starts at `item`.
    pub fn render_in<T: Clone + Serialize + DeserializeOwned>(&self, item: &T) -> Result<T, Flaw> {
        if !has_templates(item) {
            return Ok(item.clone());
        }
        let unfit = |error: serde_json::Error| {
            Flaw::new(
                "",
                error.to_string(),
                "a filled-in template made this invalid",
            )
        };
        let mut json = serde_json::to_value(item).map_err(unfit)?;
        self.render_json(&mut json)?;
        crate::erased::from_value(json).map_err(unfit)
    }

    fn render_json(&self, value: &mut Value) -> Result<(), Flaw> {
        let inside = |part: String| {
            move |mut flaw: Flaw| {
                flaw.path.insert(0, part);
                flaw
            }
        };
        match value {
            Value::String(text) if is_template(text) => *text = self.render(text)?,
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.render_json(item).map_err(inside(index.to_string()))?;
                }
            }
            Value::Object(entries) => {
                for (key, mut item) in std::mem::take(entries) {
                    self.render_json(&mut item).map_err(inside(key.clone()))?;
                    entries.insert(self.render(&key).map_err(inside(key))?, item);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn first_missing(&self, template: &str) -> Option<Flaw> {
        let mut names: Vec<String> = names_in(template).ok()?.into_iter().collect();
        names.sort();
        let all: Value = self
            .0
            .iter()
            .map(|it| (it.name.clone(), it.json.clone()))
            .collect();
        names.iter().find_map(|name| {
            let mut value = &all;
            for part in name.split('.') {
                let known = value.as_object()?;
                let Some(next) = known.get(part) else {
                    let hint = suggest(part, known.keys().map(String::as_str));
                    return Some(Flaw::new("", format!("`{name}` has no value here"), hint));
                };
                value = next;
            }
            None
        })
    }
}

pub fn is_template(text: &str) -> bool {
    text.contains("{{") || text.contains("{%")
}

/// Returns whether any text inside `item` is a template. It searches the JSON of `item`, in which
/// `{{` and `{%` can occur only inside strings.
pub fn has_templates(item: &impl Serialize) -> bool {
    let mut json = Vec::with_capacity(4096);
    let opens = |json: &[u8]| {
        memchr::memchr_iter(b'{', json).any(|at| matches!(json.get(at + 1), Some(b'{' | b'%')))
    };
    serde_json::to_writer(&mut json, item).is_err() || opens(&json)
}

/// Returns a template that renders as exactly `text`, whatever is written next to it.
pub fn literal(text: &str) -> String {
    text.replace('{', "{{ '{' }}")
}

/// Returns the dotted names that a template uses, such as `attacker.host`.
pub fn names_in(template: &str) -> Result<HashSet<String>, Flaw> {
    if !is_template(template) {
        return Ok(HashSet::new());
    }
    ENGINE
        .template_from_str(template)
        .map(|parsed| parsed.undeclared_variables(true))
        .map_err(|error| broken(&error))
}

/// Returns the dotted names that the templates inside `item` use. A malformed template is skipped
/// here, and is reported when it is rendered.
pub fn names_within(item: &impl Serialize) -> HashSet<String> {
    fn collect(value: &Value, names: &mut HashSet<String>) {
        match value {
            Value::String(text) => names.extend(names_in(text).unwrap_or_default()),
            Value::Array(items) => items.iter().for_each(|item| collect(item, names)),
            Value::Object(entries) => entries.values().for_each(|item| collect(item, names)),
            _ => {}
        }
    }
    let mut names = HashSet::new();
    collect(&serde_json::to_value(item).unwrap_or_default(), &mut names);
    names
}

fn broken(error: &minijinja::Error) -> Flaw {
    let cause = error
        .detail()
        .map_or_else(|| error.kind().to_string(), str::to_owned);
    Flaw::new(
        "",
        format!("bad template: {cause}"),
        "to keep braces as they are, put them in `{% raw %}...{% endraw %}`",
    )
}
