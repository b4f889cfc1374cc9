//! A replay as rows for other tools. Times count from its first frame, and places are in the host's space.

mod analytics;
mod text;

use std::borrow::Cow;
use std::hash::Hasher;
use std::io::{self, Write};

use siphasher::sip::SipHasher24;

use crate::frame::{Life, PlayerId};
use crate::math::{Millis, Vec3};
use crate::replay::error::ReplayError;
use crate::replay::format::event::{ReplayEvent, ReplayEventKind};
use crate::replay::play::file::Replay;
use crate::replay::play::frame::Frame;
use crate::replay::play::sampler::Sampler;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    JsonLines,
    /// `time#type#x_y_z#pitch_yaw_roll`.
    Lines,
    /// A Google Analytics 4 Measurement Protocol body on each line. It has events only.
    Analytics,
}

/// Which table to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    Events,
    /// A row for each living player, at this interval in milliseconds.
    Positions(Millis),
}

/// The type of a column: integer, floating point or text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Whole,
    Real,
    Text,
}

/// One value of an exported row.
#[derive(Clone, Debug, PartialEq)]
pub enum ExportValue<'a> {
    Empty,
    Whole(i64),
    Real(f32),
    Text(Cow<'a, str>),
}

/// The columns that event rows and position rows both start with.
const SHARED_COLUMNS: [(&str, ColumnType); 14] = [
    ("match_id", ColumnType::Text),
    ("map", ColumnType::Text),
    ("time_ms", ColumnType::Whole),
    ("phase", ColumnType::Text),
    ("type", ColumnType::Text),
    ("player", ColumnType::Whole),
    ("name", ColumnType::Text),
    ("team", ColumnType::Whole),
    ("x", ColumnType::Real),
    ("y", ColumnType::Real),
    ("z", ColumnType::Real),
    ("pitch", ColumnType::Real),
    ("yaw", ColumnType::Real),
    ("roll", ColumnType::Real),
];
const EVENT_COLUMNS: [(&str, ColumnType); 6] = [
    ("detail", ColumnType::Text),
    ("other", ColumnType::Whole),
    ("other_name", ColumnType::Text),
    ("amount", ColumnType::Whole),
    ("text", ColumnType::Text),
    ("payload", ColumnType::Text),
];
const POSITION_COLUMNS: [(&str, ColumnType); 3] =
    [("weapon", ColumnType::Text), ("health", ColumnType::Whole), ("armor", ColumnType::Whole)];

impl Rows {
    pub fn columns(self) -> Vec<(&'static str, ColumnType)> {
        [&SHARED_COLUMNS[..], if self == Self::Events { &EVENT_COLUMNS[..] } else { &POSITION_COLUMNS }].concat()
    }

    /// The index of a column, which must be one of these rows'.
    fn column_index(self, column: &str) -> usize {
        self.columns().iter().position(|(name, _)| *name == column).expect("the column exists")
    }
}

/// Turns one replay into rows, and writes them in any [`Format`].
pub struct Export<'a> {
    replay: &'a Replay,
    id: String,
    /// The keyed hash (SipHash-2-4) that turns names into pseudonyms.
    secret: Option<SipHasher24>,
}

/// The largest export that is held in memory, in bytes.
const MAX_TEXT_BYTES: usize = 256 << 20;

/// A buffer that refuses to grow past [`MAX_TEXT_BYTES`].
struct BoundedBuffer(Vec<u8>);

impl Write for BoundedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(&bytes[..bytes.len().min(MAX_TEXT_BYTES - self.0.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn integer<'a>(number: Option<impl Into<i64>>) -> ExportValue<'a> {
    number.map_or(ExportValue::Empty, |number| ExportValue::Whole(number.into()))
}

fn text<'a>(text: Option<impl Into<Cow<'a, str>>>) -> ExportValue<'a> {
    text.map(Into::into).filter(|text| !text.is_empty()).map_or(ExportValue::Empty, ExportValue::Text)
}

impl<'a> Export<'a> {
    /// With a `secret`, names become pseudonyms, the same for the same secret in any replay. Chat and payloads are
    /// then left out, since they may hold names.
    pub fn new(replay: &'a Replay, secret: Option<&str>) -> Self {
        let key = |secret: &str| xxhash_rust::xxh3::xxh3_128(secret.as_bytes()).to_le_bytes();
        Self { replay, id: replay.id(), secret: secret.map(|secret| SipHasher24::new_with_key(&key(secret))) }
    }

    /// What the `match_id` column holds.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn write(&self, rows: Rows, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Csv => text::csv(self, rows, out),
            Format::JsonLines => text::json_lines(self, rows, out),
            Format::Lines => text::lines(self, rows, out),
            Format::Analytics => analytics::bodies(self, out),
        }
    }

    /// The whole export as a string. Unlike [`Self::write`], it has a size limit.
    pub fn text(&self, rows: Rows, format: Format) -> Result<String, ReplayError> {
        let mut buffer = BoundedBuffer(Vec::new());
        let what = "bytes to export at once; the command-line tool has no such limit";
        self.write(rows, format, &mut buffer)
            .map_err(|_| ReplayError::TooLarge { what, limit: MAX_TEXT_BYTES as u64 })?;
        Ok(String::from_utf8_lossy(&buffer.0).into())
    }

    /// Calls `visit` for each row, with a value for each of [`Rows::columns`].
    pub fn each<E>(&self, rows: Rows, mut visit: impl FnMut(&[ExportValue]) -> Result<(), E>) -> Result<(), E> {
        let Rows::Positions(every) = rows else {
            let mut decoder = self.replay.decoder();
            while let Some(frame) = decoder.advance() {
                frame.events.iter().try_for_each(|event| visit(&self.event(frame, event)))?;
            }
            return Ok(());
        };
        let mut sampler = Sampler::new(self.replay);
        let (first, last) = self.replay.span();
        let about = self.replay.about();
        let mut time = first;
        let every = every.max(1);
        while time <= last {
            let players = sampler.sample(time as f64).players.clone();
            if let Some(resumes) = sampler.gap_until(time) {
                time += (resumes - time + every - 1) / every * every;
                continue;
            }
            for player in players.iter().filter(|player| player.life == Life::Alive) {
                let position = player.body.origin;
                let view = player.body.view;
                let rotation = Vec3::new(view.pitch, view.yaw, 0.0);
                let sample =
                    ReplayEvent { time, player: Some(player.id), position, rotation, ..ReplayEvent::default() };
                let mut row = self.shared(sampler.frame(), &sample, "position");
                row.push(ExportValue::Text(about.weapon_name(player.weapon.into())));
                row.extend([player.health, player.armor].map(|points| ExportValue::Whole(points.into())));
                visit(&row)?;
            }
            time += every;
        }
        Ok(())
    }

    fn name<'b>(&self, frame: &'b Frame, player: Option<PlayerId>) -> ExportValue<'b> {
        text(player.map(|player| frame.name(player)).map(|name| match self.secret {
            None => name,
            Some(mut hasher) => {
                hasher.write(name.as_bytes());
                format!("player-{:016x}", hasher.finish()).into()
            }
        }))
    }

    fn shared<'b>(&'b self, frame: &'b Frame, event: &ReplayEvent, kind: &'b str) -> Vec<ExportValue<'b>> {
        let about = self.replay.about();
        let team = event.player.and_then(|id| frame.player(id)).map(|it| it.team);
        let pose = [about.host_position(event.position), about.host_rotation(event.rotation)];
        let mut row = Vec::with_capacity(SHARED_COLUMNS.len() + EVENT_COLUMNS.len());
        row.extend([
            text(Some(&self.id)),
            text(Some(about.map_name())),
            ExportValue::Whole(event.time - self.replay.span().0),
        ]);
        row.extend([text(Some(frame.phase().name())), text(Some(kind))]);
        row.extend([integer(event.player), self.name(frame, event.player), integer(team)]);
        row.extend(pose.iter().flat_map(Vec3::to_array).map(ExportValue::Real));
        row
    }

    fn event<'b>(&'b self, frame: &'b Frame, event: &'b ReplayEvent) -> Vec<ExportValue<'b>> {
        let mut row = self.shared(frame, event, event.kind.name());
        let keeps_text = self.secret.is_none();
        let counts = matches!(event.kind, ReplayEventKind::PAIN | ReplayEventKind::DAMAGE | ReplayEventKind::HOST);
        row.extend([text(self.replay.about().detail(event)), integer(event.other), self.name(frame, event.other)]);
        row.extend([
            integer(counts.then_some(event.amount)),
            text((keeps_text && event.kind != ReplayEventKind::HOST).then_some(&*event.text)),
        ]);
        row.push(text(keeps_text.then(|| event.payload.iter().map(|byte| format!("{byte:02x}")).collect::<String>())));
        row
    }
}

impl ExportValue<'_> {
    pub fn as_text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    fn json(&self) -> serde_json::Value {
        match self {
            Self::Empty => serde_json::Value::Null,
            Self::Whole(number) => (*number).into(),
            // Goes through its shortest decimal form, since a plain cast to f64 would add spurious digits.
            Self::Real(number) => number.to_string().parse::<f64>().unwrap_or_default().into(),
            Self::Text(text) => (**text).into(),
        }
    }
}

// Not type aliases, through which variants cannot be imported.
#[deprecated(since = "1.1.0", note = "renamed to `ColumnType`")]
#[doc(hidden)]
pub use ColumnType as Type;
#[deprecated(since = "1.1.0", note = "renamed to `ExportValue`")]
#[doc(hidden)]
pub use ExportValue as Cell;
