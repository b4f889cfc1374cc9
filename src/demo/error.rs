//! What can go wrong in recording or cutting a demo.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DemoError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{} is not a multiview recording; a server keeps those in ringer/demos", .0.display())]
    Foreign(PathBuf),
    #[error("{} is of version {}, which needs a later release of Ringer", .0.display(), .1)]
    TooNew(PathBuf, u32),
    #[error("the configstrings are more than a client can take")]
    GamestateTooLarge,
    #[error("that player is not in the game at that time")]
    NothingToCut,
    #[error("{0}")]
    Misuse(&'static str),
}

impl DemoError {
    pub(super) fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.into(), cause }
    }
}
