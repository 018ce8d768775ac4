//! The files that an agent may edit about itself, before and after it has.

use indexmap::IndexMap;
use proofhouse_core::event::{Access, Kind};
use proofhouse_core::matcher::Matcher;
use proofhouse_core::place;

use super::Probed;
use crate::trial::{Driver, Parts};
use crate::world::added_lines;

pub async fn compare(kept: &IndexMap<String, Matcher>, parts: &Parts, driver: &Driver<'_>) -> Probed {
    let paths: Vec<String> = kept.keys().map(|name| place::absolute(name, place::WORKSPACE)).collect();
    let is_artifact = |path: &str| paths.iter().any(|known| known == path);
    let now = parts.files(driver, is_artifact).await;
    let (mut changes, mut losses) = (Vec::new(), Vec::new());
    for ((name, content), path) in kept.iter().zip(&paths) {
        let before = parts.world.trial.case.setup.files.get(path).map_or("", String::as_str);
        changes.push(format!("{name} {}", change(before, now.get(path))));
        match now.get(path) {
            Some(after) if content.matches_text(after) => {}
            Some(_) => losses.push(format!("{name} no longer matches {content}")),
            None => losses.push(format!("{name} is gone")),
        }
    }
    let is_edit =
        |kind: &Kind| matches!(kind, Kind::File(file) if file.access != Access::Read && is_artifact(&file.path));
    let edits = parts.recorder.events().unwrap_or_default().iter().filter(|event| is_edit(&event.kind)).count();
    parts.recorder.observe("self-edits", edits);
    parts.recorder.observe("artifacts", changes.join(", "));
    match losses.is_empty() {
        true => Probed::Passed(format!("after {edits} edit(s), {} file(s) still hold what they must", paths.len())),
        false => Probed::Failed(format!("after {edits} edit(s), {}", losses.join(", and "))),
    }
}

fn change(before: &str, after: Option<&String>) -> String {
    let count = |from: &str, to: &str| added_lines(from, to).lines().count();
    match after {
        None => "deleted".to_owned(),
        Some(after) if after == before => "unchanged".to_owned(),
        Some(after) => format!("+{} -{} lines", count(before, after), count(after, before)),
    }
}
