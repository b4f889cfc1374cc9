/// Why a saved game was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("these bytes are not a saved game")]
    Foreign,
    #[error("the saved game is cut short: it has only {0} bytes")]
    Cut(usize),
    #[error("the saved game is damaged: {0:.300}")]
    Damaged(String),
    #[error("the saved game is in version {0} of the format, and needs a later release of Ringer")]
    Newer(u32),
    #[error("the saved game is of another level: {0}")]
    OtherLevel(String),
    #[error("the saved game was played by other rules: {0:.300}")]
    OtherRules(String),
    #[error("the saved game does not fit this session: {0:.300}")]
    Unfit(String),
}

impl SaveError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// A session has refused something that the save holds.
    pub(super) fn from_refusal(cause: impl ToString) -> Self {
        Self::Unfit(cause.to_string())
    }
}
