//! What a session hands to the recorder each frame.

use arrayvec::ArrayString;

use crate::frame::{Belief, Explanation, PlayerId, Snapshot};
use crate::math::{Bounds, Vec3};
use crate::replay::format::delta::EntityRow;
use crate::replay::format::rows;
use crate::replay::format::schema::{self, Phase};
use crate::replay::format::varint::WriteVarint;

/// The longest name, in bytes.
const MAX_LABEL_BYTES: usize = 63;

/// One frame, as the recorder is given it.
pub struct FrameInput<'a> {
    pub snapshot: &'a Snapshot,
    pub fresh_events: &'a [crate::frame::Event],
    pub captions: &'a MatchLabels,
}

/// What a movie shows that snapshots do not carry: the players' names and the phase of the match.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct MatchLabels {
    pub phase: Phase,
    /// Indexed by player id.
    names: Vec<ArrayString<MAX_LABEL_BYTES>>,
    /// Counts changes to `names`, so that the encoder can tell when to write them again.
    pub(super) names_version: u64,
}

impl MatchLabels {
    /// A name of more than 63 bytes is truncated.
    pub fn set_name(&mut self, player: PlayerId, name: &str) {
        let index = usize::from(player);
        let name = &name[..name.floor_char_boundary(MAX_LABEL_BYTES)];
        self.names.resize(self.names.len().max(index + 1), ArrayString::new());
        if self.names[index] != *name {
            self.names[index].clear();
            self.names[index].push_str(name);
            self.names_version += 1;
        }
    }

    pub(super) fn write_names(&self, scratch: &mut Vec<u8>, out: &mut Vec<u8>) {
        scratch.clear();
        for (player, name) in (0..).zip(&self.names).filter(|(_, name)| !name.is_empty()) {
            scratch.write_varint(player);
            scratch.write_bytes(name.as_bytes());
        }
        out.write_varint(schema::NAMES);
        out.write_bytes(scratch);
    }
}

/// An obstacle of the host's, as the recorder is given it.
pub(crate) enum RecordedObstacle<'a> {
    Box(Bounds),
    Points(&'a [Vec3]),
}

impl RecordedObstacle<'_> {
    pub(super) fn row(&self, id: u32) -> EntityRow {
        match *self {
            Self::Box(Bounds { min, max }) => rows::obstacle_row(id, &[min, max, min.with_x(max.x), min.with_y(max.y)]),
            Self::Points(points) => rows::obstacle_row(id, points),
        }
    }
}

/// The part of a bot's internal state that a movie records.
pub trait RecordedBot {
    fn player(&self) -> PlayerId;
    fn explanation(&self) -> Explanation;
    /// The nearest corner first.
    fn path(&self) -> impl Iterator<Item = Vec3>;
    fn beliefs(&self) -> impl Iterator<Item = Belief>;
}
