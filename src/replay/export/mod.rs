//! A replay as rows for other tools. Times count from its first frame, and places are in the host's space.

mod analytics;
mod text;

use std::borrow::Cow;
use std::hash::Hasher;
use std::io::{self, Write};

use siphasher::sip::SipHasher24;

use super::{Event, Frame, Kind, Projector, Replay, ReplayError};
use crate::frame::{Life, PlayerId};
use crate::math::{Millis, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    JsonLines,
    /// `time#type#x_y_z#pitch_yaw_roll`.
    Lines,
    /// A Google Analytics 4 Measurement Protocol body on each line. It has events only.
    Analytics,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    Events,
    /// Of each living player, every so many milliseconds.
    Positions(Millis),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Whole,
    Real,
    Text,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    Empty,
    Whole(i64),
    Real(f32),
    Text(Cow<'a, str>),
}

/// Both kinds of row start with these.
const SHARED: [(&str, Type); 14] = [
    ("match_id", Type::Text),
    ("map", Type::Text),
    ("time_ms", Type::Whole),
    ("phase", Type::Text),
    ("type", Type::Text),
    ("player", Type::Whole),
    ("name", Type::Text),
    ("team", Type::Whole),
    ("x", Type::Real),
    ("y", Type::Real),
    ("z", Type::Real),
    ("pitch", Type::Real),
    ("yaw", Type::Real),
    ("roll", Type::Real),
];
const OF_EVENTS: [(&str, Type); 6] = [
    ("detail", Type::Text),
    ("other", Type::Whole),
    ("other_name", Type::Text),
    ("amount", Type::Whole),
    ("text", Type::Text),
    ("payload", Type::Text),
];
const OF_POSITIONS: [(&str, Type); 3] = [("weapon", Type::Text), ("health", Type::Whole), ("armor", Type::Whole)];

impl Rows {
    pub fn columns(self) -> Vec<(&'static str, Type)> {
        [&SHARED[..], if self == Self::Events { &OF_EVENTS[..] } else { &OF_POSITIONS }].concat()
    }

    /// The place of a column that these rows have.
    fn place(self, column: &str) -> usize {
        self.columns().iter().position(|(name, _)| *name == column).expect("the column exists")
    }
}

pub struct Export<'a> {
    replay: &'a Replay,
    id: String,
    /// Of the keyed hash that names are replaced by.
    secret: Option<SipHasher24>,
}

/// In bytes, of an export that is held in memory.
const LONGEST_TEXT: usize = 256 << 20;

struct Held(Vec<u8>);

impl Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(&bytes[..bytes.len().min(LONGEST_TEXT - self.0.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn whole<'a>(number: Option<impl Into<i64>>) -> Cell<'a> {
    number.map_or(Cell::Empty, |number| Cell::Whole(number.into()))
}

fn text<'a>(text: Option<impl Into<Cow<'a, str>>>) -> Cell<'a> {
    text.map(Into::into).filter(|text| !text.is_empty()).map_or(Cell::Empty, Cell::Text)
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

    /// All of it at once, which unlike [`Self::write`] has a limit.
    pub fn text(&self, rows: Rows, format: Format) -> Result<String, ReplayError> {
        let (mut held, what) = (Held(Vec::new()), "bytes to export at once; the command-line tool has no such limit");
        self.write(rows, format, &mut held).map_err(|_| ReplayError::TooLarge { what, limit: LONGEST_TEXT as u64 })?;
        Ok(String::from_utf8_lossy(&held.0).into())
    }

    /// Each row has a cell for each of [`Rows::columns`].
    pub fn each<E>(&self, rows: Rows, mut visit: impl FnMut(&[Cell]) -> Result<(), E>) -> Result<(), E> {
        let Rows::Positions(every) = rows else {
            let mut reel = self.replay.reel();
            while let Some(frame) = reel.advance() {
                frame.events.iter().try_for_each(|event| visit(&self.event(frame, event)))?;
            }
            return Ok(());
        };
        let (mut projector, (first, last), about) =
            (Projector::new(self.replay), self.replay.span(), self.replay.about());
        let (mut time, every) = (first, every.max(1));
        while time <= last {
            let players = projector.sample(time as f64).players.clone();
            if let Some(resumes) = projector.gap_until(time) {
                time += (resumes - time + every - 1) / every * every;
                continue;
            }
            for player in players.iter().filter(|player| player.life == Life::Alive) {
                let (position, view) = (player.body.origin, player.body.view);
                let rotation = Vec3::new(view.pitch, view.yaw, 0.0);
                let sample = Event { time, player: Some(player.id), position, rotation, ..Event::default() };
                let mut row = self.shared(projector.frame(), &sample, "position");
                row.push(Cell::Text(about.weapon_name(player.weapon.into())));
                row.extend([player.health, player.armor].map(|points| Cell::Whole(points.into())));
                visit(&row)?;
            }
            time += every;
        }
        Ok(())
    }

    fn name<'b>(&self, frame: &'b Frame, player: Option<PlayerId>) -> Cell<'b> {
        text(player.map(|player| frame.name(player)).map(|name| match self.secret {
            None => name,
            Some(mut hasher) => {
                hasher.write(name.as_bytes());
                format!("player-{:016x}", hasher.finish()).into()
            }
        }))
    }

    fn shared<'b>(&'b self, frame: &'b Frame, event: &Event, kind: &'b str) -> Vec<Cell<'b>> {
        let (about, team) = (self.replay.about(), event.player.and_then(|id| frame.player(id)).map(|it| it.team));
        let pose = [about.host_position(event.position), about.host_rotation(event.rotation)];
        let mut row = Vec::with_capacity(SHARED.len() + OF_EVENTS.len());
        row.extend([
            text(Some(&self.id)),
            text(Some(about.map_name())),
            Cell::Whole(event.time - self.replay.span().0),
        ]);
        row.extend([text(Some(frame.phase().name())), text(Some(kind))]);
        row.extend([whole(event.player), self.name(frame, event.player), whole(team)]);
        row.extend(pose.iter().flat_map(Vec3::to_array).map(Cell::Real));
        row
    }

    fn event<'b>(&'b self, frame: &'b Frame, event: &'b Event) -> Vec<Cell<'b>> {
        let (mut row, open) = (self.shared(frame, event, event.kind.name()), self.secret.is_none());
        let counts = matches!(event.kind, Kind::PAIN | Kind::DAMAGE | Kind::HOST);
        row.extend([text(self.replay.about().detail(event)), whole(event.other), self.name(frame, event.other)]);
        row.extend([
            whole(counts.then_some(event.amount)),
            text((open && event.kind != Kind::HOST).then_some(&*event.text)),
        ]);
        row.push(text(open.then(|| event.payload.iter().map(|byte| format!("{byte:02x}")).collect::<String>())));
        row
    }
}

impl Cell<'_> {
    pub fn as_text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    fn json(&self) -> serde_json::Value {
        match self {
            Self::Empty => serde_json::Value::Null,
            Self::Whole(number) => (*number).into(),
            // By way of its shortest digits, which widening alone would lengthen.
            Self::Real(number) => number.to_string().parse::<f64>().unwrap_or_default().into(),
            Self::Text(text) => (**text).into(),
        }
    }
}
