//! Analytics over many replays: statistics, heatmaps and highlights for a game and its maps.

mod analyzer;
mod comparison;
mod heatmap_svg;
mod labels;
mod page;
mod places;
mod report;
mod stats;
mod tables;

pub use report::{MiningReport, Unreadable};
pub use stats::{
    HEATMAP_CELL_SIZE, Heatmap, Highlight, ItemControl, PhaseStats, PlayerStats, Quit, ReplayMoment, Stuck,
    WeaponAccuracy,
};
pub use tables::{clock, printable};

#[deprecated(since = "1.1.0", note = "renamed to `WeaponAccuracy`")]
pub type Accuracy = WeaponAccuracy;
#[deprecated(since = "1.1.0", note = "renamed to `MiningReport`")]
pub type Findings = MiningReport;
#[deprecated(since = "1.1.0", note = "renamed to `Heatmap`")]
pub type Heat = Heatmap;
#[deprecated(since = "1.1.0", note = "renamed to `PlayerStats`")]
pub type PlayerTally = PlayerStats;
#[deprecated(since = "1.1.0", note = "renamed to `PhaseStats`")]
pub type Tally = PhaseStats;
#[deprecated(since = "1.1.0", note = "renamed to `ReplayMoment`")]
pub type Where = ReplayMoment;
#[deprecated(since = "1.1.0", note = "renamed to `HEATMAP_CELL_SIZE`")]
pub const CELL: f32 = HEATMAP_CELL_SIZE;
