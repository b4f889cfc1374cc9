//! What can go wrong in recording or opening a replay.

use std::io;
use std::path::Path;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    #[error("{0}")]
    File(String),
    #[error("this is not a Ringer replay")]
    Foreign,
    #[error("this replay is in version {0} of the format, which needs a later release of Ringer")]
    Newer(u16),
    #[error("{0} bytes of the recording were still waiting to be drained when the next block was ready")]
    Undrained(usize),
    #[error("a checkpoint was restored from a future that the recording had already dropped")]
    DroppedFuture,
    #[error("{0}")]
    NoLog(String),
    #[error("the replay has more than {limit} {what}")]
    TooLarge { what: &'static str, limit: u64 },
}

pub fn file_error(path: &Path, verb: &str, error: io::Error) -> ReplayError {
    ReplayError::File(format!("cannot {verb} {}: {error}", path.display()))
}
