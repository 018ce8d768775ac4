//! Checks that a snapshot of OSV records is complete and recent. Only such a snapshot can clear a
//! package.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::{Duration, SystemTime};

use super::package::Ecosystem;
use crate::spec::end_of_day;

/// The name of OSV's index of record ids. There is an index for each ecosystem, and one for all
/// ecosystems together.
pub const INDEX: &str = "modified_id.csv";
const OLDEST_IN_DAYS: u64 = 30;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Without an index, an archive with this many advisories for an ecosystem is taken for OSV's
/// complete `all.zip`, which has more for every supported ecosystem.
const LEAST_IN_ARCHIVE: usize = 1000;

#[derive(Default)]
pub struct Coverage {
    /// The ecosystems of each record, by its id.
    read: HashMap<String, BTreeSet<Ecosystem>>,
    /// The day of each ecosystem's newest record.
    newest: BTreeMap<Ecosystem, String>,
    /// The record ids from the index files, in one list for each ecosystem.
    lists: Vec<Vec<String>>,
    /// The number of advisories for each ecosystem in the file that is being read.
    in_file: BTreeMap<Ecosystem, usize>,
    in_whole_archive: BTreeSet<Ecosystem>,
}

impl Coverage {
    pub fn add(&mut self, id: &str, modified: &str, ecosystems: BTreeSet<Ecosystem>) {
        // Future dates are ignored, since one would make the snapshot look recent for ever.
        let day = modified
            .get(..10)
            .filter(|day| end_of_day(day).is_some_and(|end| end < SystemTime::now() + 2 * DAY));
        for ecosystem in &ecosystems {
            let newest = self.newest.entry(*ecosystem).or_default();
            if let Some(day) = day
                && day > newest.as_str()
            {
                day.clone_into(newest);
            }
            *self.in_file.entry(*ecosystem).or_default() += usize::from(!id.starts_with("MAL-"));
        }
        self.read
            .entry(id.to_owned())
            .or_default()
            .extend(ecosystems);
    }

    pub fn end_file(&mut self) {
        let counts = std::mem::take(&mut self.in_file).into_iter();
        self.in_whole_archive.extend(
            counts
                .filter(|(_, count)| *count >= LEAST_IN_ARCHIVE)
                .map(|(ecosystem, _)| ecosystem),
        );
    }

    /// Reads an index file. Each line is `TIME,ID`, or `TIME,ECOSYSTEM/ID` in the index of all
    /// ecosystems.
    pub fn add_index(&mut self, text: &str) {
        let mut lists: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (_, path) in text.lines().filter_map(|line| line.trim().split_once(',')) {
            let (ecosystem, id) = path.rsplit_once('/').unwrap_or(("", path));
            lists.entry(ecosystem).or_default().push(id.to_owned());
        }
        self.lists.extend(lists.into_values());
    }

    /// Returns the reason why the snapshot cannot clear this ecosystem's packages, if there is one.
    pub fn doubt(&self, ecosystem: Ecosystem) -> Option<String> {
        let (name, newest) = (ecosystem.in_osv(), self.newest.get(&ecosystem)?);
        let oldest = SystemTime::now() - Duration::from_secs(OLDEST_IN_DAYS * DAY.as_secs());
        if end_of_day(newest).is_none_or(|end| end < oldest) {
            return Some(format!(
                "the snapshot has no record for {name} from the last {OLDEST_IN_DAYS} days: download it again"
            ));
        }
        match self
            .lists
            .iter()
            .filter_map(|list| self.missing(list, ecosystem))
            .max()
        {
            Some(0) => None,
            Some(missing) => Some(format!(
                "the snapshot lacks {missing} record(s) that {INDEX} lists for {name}"
            )),
            None if self.in_whole_archive.contains(&ecosystem) => None,
            None => Some(format!(
                "the snapshot may be only a part of the records for {name}: give OSV's all.zip, or its {INDEX} too"
            )),
        }
    }

    /// Returns how many records of `list` the snapshot lacks, or `None` if the list is another
    /// ecosystem's. A list belongs to the ecosystem that most of its records affect, since a record
    /// can affect several.
    fn missing(&self, list: &[String], ecosystem: Ecosystem) -> Option<usize> {
        let found: Vec<_> = list.iter().filter_map(|id| self.read.get(id)).collect();
        let own = found
            .iter()
            .filter(|ecosystems| ecosystems.contains(&ecosystem))
            .count();
        (own * 2 > found.len()).then(|| list.len() - found.len())
    }
}
