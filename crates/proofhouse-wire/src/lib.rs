//! The wire formats of the model providers' APIs.
//!
//! Each API is one [`WireFormat`] under `formats`, and no other crate knows one format from
//! another. A format is read and written in both directions, because Proofhouse is the server to an
//! agent and the client to a provider.
//!
//! The model tap and the importers of logs share two things from here: the readers of content
//! blocks in [`block`], and [`Reading`], which finds the keys of an object that a reader did not
//! take.

mod address;
mod answer;
pub mod block;
pub mod conversation;
mod ending;
mod error_body;
pub mod errors;
mod format;
mod formats;
mod framing;
mod input;
mod json;
mod metadata;
mod reading;
mod route;
pub mod sessions;
mod settings;
pub mod stored;
mod stream;
#[cfg(test)]
mod tests;
mod tool_names;
mod tools;
mod unread;
mod usage;
mod vendor;

pub use self::address::{Address, unspoken_api};
pub use self::block::reply_text;
pub use self::format::{Thread, WireFormat};
pub use self::formats::Wire;
pub use self::framing::Framing;
pub use self::input::has_media;
pub use self::json::{strings, strings_mut};
pub use self::metadata::Metadata;
pub use self::reading::Reading;
pub use self::route::Route;
pub use self::stream::{ReplyError, Stream};
pub use self::tool_names::ToolNames;
pub use self::unread::{Scope, Unread, looks_like_content};
pub use self::usage::Billed;
pub use self::vendor::{Service, Vendor};
