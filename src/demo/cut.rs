//! Says who is in a multiview recording, and cuts a demo from it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::error::DemoError;
use super::frame::{MAX_CLIENTS, MessageTarget, ServerFrame, ServerMessage, set_bits};
use super::multiview::MultiviewReader;
use super::writer::{DemoWriter, END_OF_DEMO};
use crate::math::Vec3;
use crate::text;

const CS_SERVERINFO: usize = 0;
const CS_PLAYERS: usize = 544;

/// One player's stay in a slot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    pub slot: usize,
    /// The last that they had, without its colour codes.
    pub name: String,
    pub is_bot: bool,
    /// In the server's milliseconds.
    pub span: RangeInclusive<i32>,
}

/// A match that a server has recorded from everyone's eyes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Multiview {
    path: PathBuf,
    pub map: String,
    /// The number in the extension of its demos.
    pub protocol: u32,
    /// In the server's milliseconds.
    pub span: RangeInclusive<i32>,
    /// In order of arrival.
    pub appearances: Vec<Appearance>,
    /// The file is still being written, or was cut short or damaged. What came before that can be used.
    pub is_truncated: bool,
}

/// Looks a key up in an info string, `key\value\key\value`, which may start with a backslash.
fn info_value<'a>(info: &'a [u8], key: &str) -> Option<&'a [u8]> {
    let mut words = info.strip_prefix(b"\\").unwrap_or(info).split(|byte| *byte == b'\\');
    std::iter::from_fn(|| words.next().zip(words.next())).find(|pair| pair.0 == key.as_bytes()).map(|pair| pair.1)
}

fn without_colours(mut name: &[u8]) -> String {
    let mut plain = Vec::new();
    while let Some(&byte) = name.split_off_first() {
        match name {
            [colour, rest @ ..] if byte == b'^' && colour.is_ascii_alphanumeric() => name = rest,
            _ => plain.push(byte),
        }
    }
    text::decode(&plain).into()
}

impl Multiview {
    pub fn open(path: &Path) -> Result<Self, DemoError> {
        let mut reader = MultiviewReader::open(path)?;
        let mut found = Self {
            path: path.into(),
            map: String::new(),
            protocol: reader.protocol,
            span: 0..=0,
            appearances: Vec::new(),
            is_truncated: false,
        };
        let mut start = None;
        let mut seated = [None; MAX_CLIENTS];
        while let Some(frame) = reader.next_frame()? {
            if start.is_none() {
                let map = info_value(&frame.configstrings[CS_SERVERINFO], "mapname");
                found.map = text::decode(map.unwrap_or_default()).into();
            }
            found.span = *start.get_or_insert(frame.time)..=frame.time;
            for (slot, seat) in seated.iter_mut().enumerate() {
                *seat = frame.has_client(slot).then(|| found.note_player(frame, slot, *seat));
            }
        }
        found.is_truncated = !reader.is_whole;
        Ok(found)
    }

    /// Gives the index of the slot's appearance. `before` is the one that it had in the frame before.
    fn note_player(&mut self, frame: &ServerFrame, slot: usize, before: Option<usize>) -> usize {
        let is_news = |message: &&ServerMessage| message.target == MessageTarget::Configstring(CS_PLAYERS + slot);
        let news = frame.messages.iter().filter(is_news);
        // A slot can change hands between two frames.
        let staying = before.filter(|_| !news.clone().any(|message| message.text.is_empty()));
        let index = staying.unwrap_or_else(|| {
            let span = frame.time..=frame.time;
            self.appearances.push(Appearance { slot, name: String::new(), is_bot: false, span });
            self.appearances.len() - 1
        });
        let appearance = &mut self.appearances[index];
        appearance.span = *appearance.span.start()..=frame.time;
        if staying.is_none() || news.count() > 0 {
            let info = &frame.configstrings[CS_PLAYERS + slot];
            appearance.name = without_colours(info_value(info, "n").unwrap_or_default());
            appearance.is_bot = info_value(info, "skill").is_some_and(|skill| !skill.is_empty());
        }
        index
    }

    /// Each slot that is in the game at that time of the server's, and where it is.
    pub fn positions(&self, time: i32) -> Result<Vec<(usize, Vec3)>, DemoError> {
        let mut reader = MultiviewReader::open(&self.path)?;
        while let Some(frame) = reader.next_frame()?.filter(|_| self.span.contains(&time)) {
            if frame.time >= time {
                return Ok(set_bits(frame.clients).map(|slot| (slot, frame.players[slot].origin())).collect());
            }
        }
        Ok(Vec::new())
    }

    /// The bytes of a demo from the eyes of whoever has `slot`, over that span of the server's milliseconds.
    pub fn cut(&self, slot: usize, span: RangeInclusive<i32>) -> Result<Vec<u8>, DemoError> {
        let mut reader = MultiviewReader::open(&self.path)?;
        let mut writer = DemoWriter::default();
        let mut demo = Vec::new();
        while let Some(frame) = reader.next_frame()?.filter(|frame| frame.time <= *span.end()) {
            if frame.time >= *span.start() && frame.has_client(slot) {
                writer.write_frame(frame, slot, &mut demo)?;
            } else if !demo.is_empty() {
                break;
            }
        }
        if demo.is_empty() {
            return Err(DemoError::NothingToCut);
        }
        demo.extend(END_OF_DEMO);
        Ok(demo)
    }
}
