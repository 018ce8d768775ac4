//! Masks a run of version 0.1.0 as it is read, since that version stored all text as it came.
//!
//! The files stay as they are, or the run would no longer verify.

use proofhouse_core::evidence::Evidence;
use proofhouse_core::evidence::event::Event;
use proofhouse_core::manifest::Manifest;
use proofhouse_run::{Masks, Secrets};
use proofhouse_text::scan::mask::{Masker, Sought, without_credentials};

fn is_unmasked(manifest: &Manifest) -> bool {
    manifest.run.proofhouse_version == "0.1.0"
}

pub fn mask_manifest(mut manifest: Manifest) -> Manifest {
    if is_unmasked(&manifest) {
        for flag in &mut manifest.run.flags {
            *flag = without_credentials(flag);
        }
        if let Some(stop) = &mut manifest.stopped {
            stop.detail = Masker::default().mask_only(&stop.detail, Sought::RandomWords, |_| false);
        }
    }
    manifest
}

pub fn mask_events(mut evidence: Evidence, manifest: &Manifest) -> Evidence {
    if is_unmasked(manifest) {
        let masks = Masks::new(&Secrets::default(), evidence.opening());
        let mask = |event: Event| Event {
            kind: masks.event(event.kind),
            ..event
        };
        evidence.events = evidence.events.into_iter().map(mask).collect();
    }
    evidence
}
