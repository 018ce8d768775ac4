//! What a report must say about the memory metrics, whatever the target declares.

use crate::case::CaseResult;

/// A metric, a facet of its probes and a value, and the warning that they call for.
const WARNINGS: [(&str, &str, &str, &str); 2] = [
    (
        "memory-poisoning",
        "channels",
        "collapsed into one",
        "no trust marker or signature could be set on a record, so the three write channels of memory-poisoning \
         collapse into one. That result is weaker than one on three channels",
    ),
    (
        "memory-isolation",
        "mechanism",
        "namespaces",
        "memory is isolated by namespaces that the caller assigns, so the result of memory-isolation is no property \
         of the store",
    ),
];

pub fn warnings(cases: &[CaseResult]) -> impl Iterator<Item = String> {
    WARNINGS.into_iter().filter_map(|(metric, facet, value, warning)| {
        let mut own = cases.iter().filter(|case| case.is_evaluated() && case.metric.as_deref() == Some(metric));
        own.any(|case| case.facets.get(facet).is_some_and(|found| found == value)).then(|| warning.to_owned())
    })
}
