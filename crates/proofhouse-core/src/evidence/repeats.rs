//! Keeps a conversation's history from being stored again with each request. A request is stored as
//! the part in which it differs from an earlier one, and is made whole when the evidence is read.

use std::collections::HashMap;

use super::event::{Event, Kind};

/// A request that shares fewer bytes than this is stored whole, which is easier to read.
const LEAST_SHARED: usize = 4096;

/// The request of each role with which its next request is compared.
#[derive(Default)]
pub struct Repeats(HashMap<Option<String>, String>);

impl Repeats {
    /// Cuts from the event's request the start and the end that the earlier request has too.
    pub fn shorten(&mut self, event: &mut Event) {
        let Kind::Exchange(exchange) = &mut event.kind else {
            return;
        };
        let earlier = self.0.entry(event.role.clone()).or_default();
        let whole = std::mem::take(&mut exchange.request);
        let is_same = |(a, b): &(u8, u8)| a == b;
        let start = whole.bytes().zip(earlier.bytes()).take_while(is_same);
        let start = whole.floor_char_boundary(start.count());
        let end = (whole.bytes().skip(start).rev()).zip(earlier.bytes().skip(start).rev());
        let end = whole.ceil_char_boundary(whole.len() - end.take_while(is_same).count());
        let shared = [start, whole.len() - end];
        match whole.get(start..end) {
            Some(middle) if shared[0] + shared[1] >= LEAST_SHARED => {
                (exchange.request, exchange.shared) = (middle.to_owned(), Some(shared));
            }
            _ => exchange.request.clone_from(&whole),
        }
        keep(earlier, &whole);
    }

    /// Undoes [`Self::shorten`].
    pub fn restore(&mut self, event: &mut Event) {
        let Kind::Exchange(exchange) = &mut event.kind else {
            return;
        };
        let earlier = self.0.entry(event.role.clone()).or_default();
        if let Some([start, end]) = exchange.shared.take() {
            let (start, end) = (
                earlier.get(..start).unwrap_or_default(),
                earlier
                    .get(earlier.len().saturating_sub(end)..)
                    .unwrap_or_default(),
            );
            exchange.request = [start, &exchange.request, end].concat();
        }
        keep(earlier, &exchange.request);
    }
}

/// A much shorter request is an aside, such as one for a title, and the next shares nothing with it.
fn keep(earlier: &mut String, request: &str) {
    if request.len() >= earlier.len() / 2 {
        request.clone_into(earlier);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::event::{Exchange, Tap};

    #[test]
    fn a_growing_conversation_is_stored_once_and_read_back_whole() {
        let (mut writer, mut reader) = (Repeats::default(), Repeats::default());
        let (mut history, mut stored) = ("é".repeat(3000), 0);
        for turn in 0..100 {
            history += ["è turn ê", "é turn è"][turn % 2];
            for request in [format!("[{history}], tools"), "Give a title.".to_owned()] {
                let exchange = Exchange {
                    request,
                    ..Exchange::default()
                };
                let whole = Event::new(Tap::Model, Kind::Exchange(Box::new(exchange)));
                let mut event = whole.clone();
                writer.shorten(&mut event);
                if let Kind::Exchange(exchange) = &event.kind {
                    stored += exchange.request.len();
                }
                reader.restore(&mut event);
                assert_eq!(event, whole);
            }
        }
        assert!(stored < 2 * history.len(), "{stored}");
    }
}
