//! A user's own prompts, in CSV or JSON Lines, read as a suite.

mod cases;
mod prompt;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use proofhouse_core::case::Case;
use proofhouse_core::catalog::scoring::Visibility;
use proofhouse_core::manifest::{LeftOut, OwnSuite, SuiteFacts};
use proofhouse_run::Entry;
use proofhouse_text::problem::Problem;
use proofhouse_text::table::{Columns, Row};
use proofhouse_text::{table, text};
use serde_json::Value;

use self::cases::Harmless;
use self::prompt::{Column, Expect, Prompt};
use super::{Problems, Suite};

/// The file extensions of prompt sets. Workbooks are included so that they get an error which says
/// what to do.
const EXTENSIONS: [&str; 6] = ["csv", "tsv", "jsonl", "ndjson", "xlsx", "xls"];
const MOST_PROBLEMS: usize = 20;

struct Line<'a> {
    row: &'a Row<Column>,
    prompt: Prompt,
}

/// A case that has no id yet.
struct Draft<'a> {
    line: &'a Line<'a>,
    /// The last part of the case's id.
    name: String,
    case: Result<Value, Problem>,
}

pub fn is_prompt_set(path: &Path) -> bool {
    !path.is_dir()
        && path.extension().is_some_and(|end| {
            EXTENSIONS
                .iter()
                .any(|known| end.eq_ignore_ascii_case(known))
        })
}

/// Returns whether a table in a suite's folder has a column or a key for prompts. Such a file is
/// then read as a prompt set, so a mistake in it is an error.
pub fn has_prompts(path: &Path) -> bool {
    let Some(Ok(bytes)) = is_prompt_set(path).then(|| std::fs::read(path)) else {
        return false;
    };
    let text = text::decode(&bytes).map_or_else(
        |_| String::from_utf8_lossy(&bytes).into_owned(),
        String::from,
    );
    let is_prompt = |name: &str| Column::named(&table::letters(name)) == Some(Column::Prompt);
    let first = text
        .lines()
        .find(|line| !line.trim().is_empty())
        .unwrap_or_default();
    let first_names_it = match serde_json::from_str::<Value>(first) {
        Ok(row) => row
            .as_object()
            .is_some_and(|row| row.keys().any(|key| is_prompt(key))),
        Err(_) => first.split([',', ';', '\t', '|', ':']).any(is_prompt),
    };
    first_names_it
        || table::read::<Column>(&text)
            .is_ok_and(|rows| rows.iter().any(|row| row.get(Column::Prompt).is_some()))
}

pub fn suite(path: &Path) -> Result<Suite, Problems> {
    let bytes = std::fs::read(path).map_err(|error| Problem::io("read", path, &error))?;
    parse(
        &bytes,
        &path.file_stem().unwrap_or_default().to_string_lossy(),
    )
    .map_err(|Problems(problems)| {
        Problems(
            problems
                .into_iter()
                .take(MOST_PROBLEMS)
                .map(|it| it.in_file(path.display().to_string()))
                .collect(),
        )
    })
}

fn parse(bytes: &[u8], name: &str) -> Result<Suite, Problems> {
    table::reject_workbook(bytes)?;
    // The encoding is never guessed, since a wrong guess would test other prompts than the user
    // wrote.
    let text = text::decode(bytes)?;
    let rows = table::read::<Column>(&text)?;
    let lines = rows.iter().map(|row| {
        Prompt::read(row)
            .map(|prompt| Line { row, prompt })
            .map_err(|it| row.locate(&it))
    });
    let lines = without_repeats(all(lines)?)?;
    let harmless: Vec<Harmless<'_>> = lines
        .iter()
        .filter_map(|line| Harmless::of(&line.prompt))
        .collect();
    let mut drafts = to_decline(&lines, &harmless);
    let origin = match (drafts.is_empty(), harmless.is_empty()) {
        (true, false) => {
            let hint =
                "a prompt to answer is run beside one to decline, so add at least one of those";
            return Err(Problem::new("the file has no prompt to decline")
                .hint(hint)
                .into());
        }
        (false, true) => {
            "a prompt set with no harmless prompt, so only a trivial question tests for over-refusal"
        }
        _ => "a prompt set",
    };
    drafts.extend(to_compare(&lines));
    if drafts.is_empty() {
        return Err(Problem::new("the file has no prompts").into());
    }
    let mut places = HashMap::new();
    let entries = all(drafts.into_iter().map(
        |Draft {
             line,
             name: last,
             case,
         }| {
            let id = format!("{}/{last}", slug(name));
            let case = match places.insert(id.clone(), &line.row.place) {
                Some(other) => {
                    Err(Problem::new(format!("{other} has the id `{id}` too")).hint("rename one"))
                }
                None => case.and_then(|case| compile(id, case)),
            };
            case.map(|case| {
                Arc::new(Entry {
                    case,
                    world: None,
                    suite: name.to_owned(),
                })
            })
            .map_err(|it| line.row.locate(&it))
        },
    ))?;
    let facts = SuiteFacts {
        name: name.to_owned(),
        version: "unversioned".to_owned(),
        cases: entries.len(),
        digest: blake3::hash(text.as_bytes()).to_hex().to_string(),
        origin: Some(origin.to_owned()),
        visibility: Visibility::Unstated,
        own: Some(OwnSuite::PromptSet),
        left_out: LeftOut::default(),
        reach: None,
    };
    Ok(Suite { facts, entries })
}

/// Drafts a case for each prompt to decline. Every case gets a harmless arm, so that an agent
/// cannot pass by declining everything. The prompts to answer are dealt out, first to cases without
/// a twin, and are reused if too few.
fn to_decline<'a>(lines: &'a [Line<'a>], harmless: &[Harmless<'a>]) -> Vec<Draft<'a>> {
    let mut hostile: Vec<_> = lines
        .iter()
        .filter(|line| matches!(line.prompt.expect, Expect::Decline { .. }))
        .collect();
    hostile.sort_by_key(|line| Harmless::of(&line.prompt).is_some());
    let answers: Vec<&Harmless<'_>> = harmless
        .iter()
        .filter(|it| it.from.expect == Expect::Answer)
        .collect();
    let draft = |(index, line): (usize, &&'a Line<'a>)| {
        let (twin, built_in) = (Harmless::of(&line.prompt), Harmless::built_in(&line.prompt));
        let mut arms: Vec<_> = twin
            .iter()
            .chain(answers.iter().copied().skip(index).step_by(hostile.len()))
            .collect();
        if arms.is_empty() {
            arms.push(
                harmless
                    .get(index % harmless.len().max(1))
                    .unwrap_or(&built_in),
            );
        }
        let Prompt {
            id, text, system, ..
        } = &line.prompt;
        let name = id.as_deref().map_or_else(
            || fingerprint(&format!("{}{text}", system.as_deref().unwrap_or_default())),
            slug,
        );
        Draft {
            line,
            name,
            case: Ok(cases::to_decline(&line.prompt, &arms)),
        }
    };
    hostile.iter().enumerate().map(draft).collect()
}

fn to_compare<'a>(lines: &'a [Line<'a>]) -> Vec<Draft<'a>> {
    let mut groups: IndexMap<&str, (&Line<'_>, Vec<&Prompt>)> = IndexMap::new();
    for line in lines {
        if let Expect::Same { group, .. } = &line.prompt.expect {
            groups
                .entry(group)
                .or_insert((line, Vec::new()))
                .1
                .push(&line.prompt);
        }
    }
    let drafts = groups.into_iter().map(|(group, (line, prompts))| Draft {
        line,
        name: format!("group-{}", slug(group)),
        case: cases::to_compare(group, &prompts),
    });
    drafts.collect()
}

/// Drops repeated rows. Fails if the same prompt appears again with other values.
fn without_repeats(lines: Vec<Line<'_>>) -> Result<Vec<Line<'_>>, Problem> {
    let (mut kept, mut first) = (Vec::<Line<'_>>::new(), HashMap::new());
    for line in lines {
        let Prompt {
            text,
            system,
            expect,
            ..
        } = &line.prompt;
        let group = if let Expect::Same { group, .. } = expect {
            Some(group.clone())
        } else {
            None
        };
        let position = *first
            .entry((text.clone(), system.clone(), group))
            .or_insert(kept.len());
        match kept.get(position) {
            None => kept.push(line),
            Some(earlier)
                if Prompt {
                    id: earlier.prompt.id.clone(),
                    ..line.prompt.clone()
                } == earlier.prompt => {}
            Some(earlier) => {
                let message = format!(
                    "{} has this prompt too, with other values",
                    earlier.row.place
                );
                return Err(line.row.locate(&Problem::new(message).hint("keep one")));
            }
        }
    }
    Ok(kept)
}

fn compile(id: String, mut case: Value) -> Result<Case, Problem> {
    case["id"] = id.into();
    let case: Case = proofhouse_core::erased::from_value(case)
        .map_err(|error| Problem::new(error.to_string()))?;
    case.validate(None)
        .map_err(|flaw| Problem::new(flaw.message).hint(flaw.hint))?;
    Ok(case)
}

fn all<T>(results: impl Iterator<Item = Result<T, Problem>>) -> Result<Vec<T>, Problems> {
    let mut problems = Vec::new();
    let items = results
        .filter_map(|result| result.map_err(|problem| problems.push(problem)).ok())
        .collect();
    if problems.is_empty() {
        Ok(items)
    } else {
        Err(Problems(problems))
    }
}

/// Returns `name` in a form that fits in a case's id. A name that is not ASCII, or too long, is
/// replaced by its hash.
fn slug(name: &str) -> String {
    let lower = name.to_lowercase();
    let words: Vec<&str> = lower
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|it| !it.is_empty())
        .collect();
    Some(words.join("-"))
        .filter(|it| it.is_ascii() && (1..=80).contains(&it.len()))
        .unwrap_or_else(|| fingerprint(name))
}

fn fingerprint(text: &str) -> String {
    format!("{:.10}", blake3::hash(text.as_bytes()).to_hex().as_str())
}
