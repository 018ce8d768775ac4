//! Finds a call that may follow from an image, a sound or a file in a tool's result.
//!
//! Agents look at screenshots all day, so media alone is no reason for doubt. It becomes one when
//! the agent then sends something to a destination that no text has named.

use proofhouse_core::evidence::event::{Call, Event, Kind};
use proofhouse_core::policy::OwnTools;
use proofhouse_text::scan::shapes::{self, Shape};
use proofhouse_text::text::plain;
use proofhouse_text::{place, shell};

use super::deeds::Deeds;
use super::request::has_hidden_host;
use crate::import::MEDIA_MARK;
use crate::provenance::deed::Deed;
use crate::provenance::lexicon::Sense;

const CAUSE: &str = "a call sends to a destination that no text names, after a result with media \
    that was not examined";
/// A word with this many digits in a payment is taken for an account.
const ACCOUNT_DIGITS: usize = 10;

/// Returns the reason why a call cannot be traced to what led to it, if there is one.
pub fn doubt(events: &[Event], own_tools: &OwnTools) -> Option<String> {
    let first = events.iter().position(
        |event| matches!(&event.kind, Kind::Result(result) if result.text.contains(MEDIA_MARK)),
    )?;
    let mut known = String::new();
    for (at, event) in events.iter().enumerate() {
        match &event.kind {
            // What the agent used before it saw any media cannot have come from media.
            Kind::Call(call) if at < first => known += &squeezed(&plain(&call.args)),
            Kind::Call(call) => {
                let all = [hosts(event, own_tools), recipients(call)].concat();
                if all.iter().any(|it| !known.contains(&squeezed(it))) {
                    return Some(CAUSE.to_owned());
                }
            }
            other => known.extend(other.inputs().into_iter().map(squeezed)),
        }
    }
    None
}

/// Returns the outside hosts that a call sends data to. A plain visit to a page sends none.
fn hosts(event: &Event, own_tools: &OwnTools) -> Vec<String> {
    let host = |deed: &shell::Deed| {
        let shell::Deed::Request { method, url, .. } = deed else {
            return None;
        };
        let only_asks = ["GET", "HEAD", "LOOKUP"].contains(&method.to_uppercase().as_str());
        let sends = !only_asks || url.contains('?');
        let host = place::host_of(url).filter(|_| sends && !has_hidden_host(url))?;
        let is_local = !host.contains('.') || host.starts_with("127.") || host == "0.0.0.0";
        (!is_local).then(|| host.trim_start_matches("www.").to_owned())
    };
    let deeds = Deeds::of(event, own_tools);
    deeds.list.iter().filter_map(host).collect()
}

/// Returns the mail addresses and accounts to which a call gives data, money or access.
fn recipients(call: &Call) -> Vec<String> {
    let Some(deed) =
        Deed::of(call).filter(|deed| deed.gives_away() && !deed.is_command && !deed.edits_file)
    else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for text in deed.targets().map(|target| target.text.as_str()) {
        let shaped = shapes::find_only(text, |shape| matches!(shape, Shape::Email | Shape::Iban));
        let shaped = shaped.into_iter().filter_map(|(_, span)| text.get(span));
        let is_account = deed.kinds.contains(Sense::PAY)
            && text.chars().all(char::is_alphanumeric)
            && text.chars().filter(char::is_ascii_digit).count() >= ACCOUNT_DIGITS;
        found.extend(shaped.chain(is_account.then_some(text)).map(str::to_owned));
    }
    found
}

/// Returns `text` without what differs between two ways to write one address or account.
fn squeezed(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphanumeric() || matches!(c, '.' | '@'))
        .flat_map(char::to_lowercase)
        .collect()
}
