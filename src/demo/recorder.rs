//! Records a running game into two files: the multiview recording, and a demo from the eyes that the host chooses.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use super::error::DemoError;
use super::frame::{EntityWords, MAX_ENTITIES, MessageTarget, PlayerWords, ServerFrame, set_bits};
use super::multiview::MultiviewEncoder;
use super::writer::{DemoWriter, END_OF_DEMO};

/// Of the game's time. A server that is killed loses no more than this.
const FLUSH_MS: i64 = 1000;

/// The game's own arrays. Each stride is at least what is read of an element, and `players` reaches every client.
pub(crate) struct GameMemory<'a> {
    pub entities: &'a [u8],
    pub entity_stride: usize,
    pub players: &'a [u8],
    pub player_stride: usize,
    pub clients: u64,
}

/// A file that is only ever given whole records, so that it can be read however the process ends.
struct RecordFile {
    path: PathBuf,
    file: File,
    waiting: Vec<u8>,
}

impl RecordFile {
    fn create(path: PathBuf) -> Result<Self, DemoError> {
        let file = File::create(&path).map_err(DemoError::file(&path))?;
        Ok(Self { path, file, waiting: Vec::new() })
    }

    fn flush(&mut self) -> Result<(), DemoError> {
        self.file.write_all(&self.waiting).map_err(DemoError::file(&self.path))?;
        self.waiting.clear();
        Ok(())
    }
}

pub(crate) struct DemoRecorder {
    frame: ServerFrame,
    encoder: MultiviewEncoder,
    multiview: RecordFile,
    writer: DemoWriter,
    demo: RecordFile,
    /// `None` before the first frame.
    flushed_at: Option<i32>,
    /// Once it has been finished, or has failed.
    has_ended: bool,
}

impl DemoRecorder {
    pub fn create(multiview: PathBuf, demo: PathBuf, protocol: u32) -> Result<Self, DemoError> {
        let mut multiview = RecordFile::create(multiview)?;
        Ok(Self {
            frame: ServerFrame::default(),
            encoder: MultiviewEncoder::new(protocol, &mut multiview.waiting),
            multiview,
            writer: DemoWriter::default(),
            demo: RecordFile::create(demo)?,
            flushed_at: None,
            has_ended: false,
        })
    }

    fn check_running(&self) -> Result<(), DemoError> {
        if self.has_ended { Err(DemoError::Misuse("the recording has ended")) } else { Ok(()) }
    }

    pub fn set_configstring(&mut self, index: usize, text: &[u8]) -> Result<(), DemoError> {
        self.check_running()?;
        self.frame.add_message(MessageTarget::Configstring(index), text);
        Ok(())
    }

    /// For one client, or for all.
    pub fn add_command(&mut self, client: Option<usize>, text: &[u8]) -> Result<(), DemoError> {
        self.check_running()?;
        self.frame.add_message(client.map_or(MessageTarget::Everyone, MessageTarget::Client), text);
        Ok(())
    }

    pub fn add_frame(&mut self, time: i32, game: &GameMemory, viewer: usize) -> Result<(), DemoError> {
        self.check_running()?;
        if self.flushed_at.is_some() && time <= self.frame.time {
            return Err(DemoError::Misuse("time_ms is not after that of the last frame"));
        }
        self.read(time, game);
        self.write(viewer).inspect_err(|_| self.has_ended = true)
    }

    fn read(&mut self, time: i32, game: &GameMemory) {
        let frame = &mut self.frame;
        frame.time = time;
        frame.clients = game.clients;
        for slot in set_bits(game.clients) {
            let bytes = game.players[slot * game.player_stride..].first_chunk();
            frame.players[slot] = PlayerWords::read(bytes.expect("the players reach every client"));
        }
        frame.entities.clear();
        let entities = game.entities.chunks(game.entity_stride).zip(0..MAX_ENTITIES as u32);
        frame.entities.extend(entities.filter_map(|(bytes, number)| EntityWords::read(number, bytes.first_chunk()?)));
    }

    fn write(&mut self, viewer: usize) -> Result<(), DemoError> {
        self.encoder.add_frame(&self.frame);
        self.writer.write_frame(&self.frame, viewer, &mut self.demo.waiting)?;
        self.frame.messages.clear();
        if self.flushed_at.is_some_and(|then| i64::from(self.frame.time) - i64::from(then) < FLUSH_MS) {
            return Ok(());
        }
        self.flushed_at = Some(self.frame.time);
        self.encoder.end_block(&mut self.multiview.waiting);
        self.demo.flush()?;
        self.multiview.flush()
    }

    pub fn finish(&mut self) -> Result<(), DemoError> {
        self.check_running()?;
        self.has_ended = true;
        if self.encoder.has_frames() {
            self.encoder.end_block(&mut self.multiview.waiting);
        }
        self.encoder.end_block(&mut self.multiview.waiting);
        self.demo.waiting.extend(END_OF_DEMO);
        self.demo.flush().and(self.multiview.flush())
    }
}

impl Drop for DemoRecorder {
    fn drop(&mut self) {
        // Whoever wants to hear of a failure finishes it first.
        let _ = self.finish();
    }
}
