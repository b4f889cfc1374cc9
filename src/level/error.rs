/// Why a level could not be read or built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    #[error("not a Quake 3 map: this is {0}")]
    Foreign(String),
    #[error("the map is cut short: its {part} should end at byte {needed}, but there are only {length} bytes")]
    Cut { part: &'static str, needed: u64, length: usize },
    #[error("the map is corrupt: {0}")]
    Corrupt(String),
    #[error("the level has more than {limit} {what}")]
    TooLarge { what: &'static str, limit: usize },
    /// Something that a host added makes no sense.
    #[error("{0}")]
    Invalid(String),
}
