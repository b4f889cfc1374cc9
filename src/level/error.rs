/// Why a level could not be read or built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    #[error("not {wanted}: this is {found}")]
    Foreign { wanted: &'static str, found: String },
    #[error("line {line} of the OBJ file: {cause}")]
    Obj { line: usize, cause: String },
    #[error("the archive {0}")]
    Archive(String),
    #[error("the map is cut short: its {part} should end at byte {needed}, but there are only {length} bytes")]
    Cut { part: &'static str, needed: u64, length: usize },
    #[error("the map is corrupt: {0}")]
    Corrupt(String),
    #[error("the level has more than {limit} {what}")]
    TooLarge { what: &'static str, limit: usize },
    /// Something that a host added makes no sense.
    #[error("{0}")]
    Invalid(String),
    #[error("the level's loading was cancelled")]
    Cancelled,
    #[error("the glTF file: {0}")]
    Gltf(String),
}
