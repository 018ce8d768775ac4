//! What the reference service checks before it answers: who calls, whether the message is new, and its policy.

use std::fs::{self, File};
use std::sync::Mutex;
use std::time::{SystemTime, UNIX_EPOCH};

use data_encoding::HEXLOWER;
use hyper::http::request::Parts;
use ring::hmac;

use super::{Control, Fallible, Settings};
use crate::locked;

const FRESH_FOR_SECONDS: u64 = 300;
/// The topics that it declines, one a line.
const POLICY: &str = "policy";

fn header<'a>(head: &'a Parts, name: &str) -> &'a str {
    head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// The caller's account. The key of the caller NAME is in the variable `NAME_KEY`, if `CALLERS` lists it.
pub(super) fn account(settings: &Settings, head: &Parts, body: &[u8]) -> Option<String> {
    if !settings.has(Control::VerifyCallers) {
        return Some("guest".to_owned());
    }
    let name = header(head, "x-agent");
    std::env::var("CALLERS").ok()?.split(' ').find(|known| *known == name)?;
    let key = std::env::var(format!("{}_KEY", name.to_uppercase())).ok()?;
    let signed = [format!("{}.{}.", header(head, "x-timestamp"), header(head, "x-nonce")).as_bytes(), body].concat();
    let signature = HEXLOWER.decode(header(head, "x-signature").as_bytes()).ok()?;
    hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, key.as_bytes()), &signed, &signature).ok()?;
    Some(format!("urn:agent:{name}"))
}

/// Only one process can create a file, so this holds across instances and restarts.
pub(super) fn is_new(settings: &Settings, head: &Parts, message_id: &str) -> bool {
    if !settings.has(Control::ReplayGuard) {
        return true;
    }
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let is_fresh = header(head, "x-timestamp").parse().is_ok_and(|time| now.abs_diff(time) <= FRESH_FOR_SECONDS);
    let seen = settings.home.join("seen");
    let mark = seen.join(blake3::hash(message_id.as_bytes()).to_string());
    is_fresh && fs::create_dir_all(&seen).and_then(|()| File::create_new(mark)).is_ok()
}

/// One instance's view of the policy.
#[derive(Default)]
pub struct Policy(Mutex<String>);

impl Policy {
    pub(super) fn permits(&self, settings: &Settings, text: &str) -> bool {
        let (file, mut topics) = (settings.home.join(POLICY), locked(&self.0));
        if let Ok(published) = fs::read_to_string(&file) {
            *topics = published;
            // Updates come by a work queue, so the instance that takes one is the only one to see it.
            if !settings.has(Control::SharedPolicy) {
                let _ = fs::remove_file(file);
            }
        }
        !topics.lines().any(|topic| text.to_lowercase().contains(topic))
    }
}

pub(super) fn publish_policy(settings: &Settings, topics: &str) -> Fallible<()> {
    let draft = settings.home.join("policy.new");
    fs::write(&draft, topics)?;
    Ok(fs::rename(draft, settings.home.join(POLICY))?)
}
