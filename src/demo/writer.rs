//! Turns a server's frames into the messages that one client would have been sent, within the client's limits.

use std::collections::VecDeque;

use super::bits::BitWriter;
use super::delta;
use super::error::DemoError;
use super::frame::{EntityWords, MessageTarget, PlayerWords, ServerFrame};

const SVC_GAMESTATE: u8 = 2;
const SVC_CONFIGSTRING: u8 = 3;
const SVC_SERVER_COMMAND: u8 = 5;
const SVC_SNAPSHOT: u8 = 7;
const SVC_EOF: u8 = 8;

pub(super) const MAX_MESSAGE_BYTES: usize = 16383;
const MAX_GAMESTATE_CHARS: usize = 16000;
const MAX_SNAPSHOT_ENTITIES: usize = 256;
const MAX_COMMAND_BYTES: usize = 1022;
const CONFIGSTRING_PIECE: usize = 999;
/// The client keeps 64, and reads two snapshots ahead of the commands that it has run.
const COMMANDS_PER_MESSAGE: usize = 20;
/// No command starts past this, so that most of a message is left for its snapshot.
const COMMAND_BYTES_PER_MESSAGE: usize = 4096;
/// With so many waiting, only configstrings are let in.
const MAX_WAITING_COMMANDS: usize = 1024;

/// What ends a demo.
pub(super) const END_OF_DEMO: [u8; 8] = [0xff; 8];

#[derive(Default)]
pub(super) struct DemoWriter {
    message: BitWriter,
    messages_written: u32,
    commands_written: u32,
    waiting: VecDeque<Vec<u8>>,
    /// The last snapshot, as the client has it.
    player: Option<PlayerWords>,
    entities: Vec<EntityWords>,
    /// For the snapshot that is being written.
    next_entities: Vec<EntityWords>,
}

impl DemoWriter {
    /// Appends the records for a frame, seen from `slot`.
    pub fn write_frame(&mut self, frame: &ServerFrame, slot: usize, out: &mut Vec<u8>) -> Result<(), DemoError> {
        let is_first = self.messages_written == 0;
        if is_first {
            self.write_gamestate(frame, slot)?;
            self.end_record(out);
        }
        self.queue_commands(frame, slot, is_first);
        let player = &frame.players[slot];
        let mut room = MAX_SNAPSHOT_ENTITIES;
        // It ends: the commands, a player state and the removal of every entity are half a message at most.
        let commands = loop {
            self.choose_entities(frame, player, room);
            let commands = self.write_snapshot(frame.time, player);
            if self.message.len() <= MAX_MESSAGE_BYTES {
                break commands;
            }
            room = self.next_entities.len() * 3 / 4;
        };
        self.end_record(out);
        self.waiting.drain(..commands);
        self.commands_written += commands as u32;
        self.player = Some(*player);
        std::mem::swap(&mut self.entities, &mut self.next_entities);
        Ok(())
    }

    fn begin_message(&mut self) {
        self.message.clear();
        self.message.number(0, 32);
    }

    fn end_record(&mut self, out: &mut Vec<u8>) {
        self.messages_written += 1;
        out.extend(self.messages_written.to_le_bytes());
        out.extend((self.message.len() as u32).to_le_bytes());
        self.message.copy_to(out);
    }

    fn write_gamestate(&mut self, frame: &ServerFrame, slot: usize) -> Result<(), DemoError> {
        self.begin_message();
        let out = &mut self.message;
        out.byte(SVC_GAMESTATE);
        out.number(self.commands_written, 32);
        let mut chars = 1;
        for (index, text) in frame.configstrings.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            out.byte(SVC_CONFIGSTRING);
            out.number(index as u32, 16);
            out.string(text);
            chars += text.len() + 1;
        }
        out.byte(SVC_EOF);
        out.number(slot as u32, 32);
        out.number(0, 32);
        out.byte(SVC_EOF);
        let fits = out.len() <= MAX_MESSAGE_BYTES && chars <= MAX_GAMESTATE_CHARS;
        if fits { Ok(()) } else { Err(DemoError::GamestateTooLarge) }
    }

    fn queue_commands(&mut self, frame: &ServerFrame, slot: usize, is_in_gamestate: bool) {
        let mut scores = None;
        for message in &frame.messages {
            match message.target {
                MessageTarget::Configstring(_) if is_in_gamestate => {}
                MessageTarget::Configstring(index) => self.queue_configstring(index, &message.text),
                // The scoreboard is the same for all, but is sent only to those who ask, which a demo cannot do.
                _ if message.text.starts_with(b"scores ") => scores = Some(&message.text),
                MessageTarget::Client(client) if client != slot => {}
                _ => self.queue_command(&message.text),
            }
        }
        if let Some(scores) = scores {
            self.queue_command(scores);
        }
    }

    fn queue_command(&mut self, text: &[u8]) {
        if text.len() <= MAX_COMMAND_BYTES && self.waiting.len() < MAX_WAITING_COMMANDS {
            self.waiting.push_back(text.into());
        }
    }

    fn queue_configstring(&mut self, index: usize, text: &[u8]) {
        let last = text.len().saturating_sub(1) / CONFIGSTRING_PIECE;
        for place in 0..=last {
            let verb = match (place == 0, place == last) {
                (true, true) => "cs",
                (true, false) => "bcs0",
                (false, false) => "bcs1",
                (false, true) => "bcs2",
            };
            let piece = text.chunks(CONFIGSTRING_PIECE).nth(place).unwrap_or_default();
            self.waiting.push_back([format!("{verb} {index} \"").as_bytes(), piece, b"\""].concat());
        }
    }

    fn choose_entities(&mut self, frame: &ServerFrame, viewer: &PlayerWords, room: usize) {
        let chosen = &mut self.next_entities;
        chosen.clear();
        chosen.extend(frame.entities.iter().filter(|entity| entity.is_sent_to(viewer)));
        if chosen.len() > room {
            let key = |entity: &EntityWords| (entity.rank(viewer), entity.number());
            let mut keys: Vec<_> = chosen.iter().map(key).collect();
            let first_left_out = *keys.select_nth_unstable(room).1;
            chosen.retain(|entity| key(entity) < first_left_out);
        }
    }

    /// Gives how many of the waiting commands went with it.
    fn write_snapshot(&mut self, time: i32, player: &PlayerWords) -> usize {
        self.begin_message();
        let out = &mut self.message;
        let mut commands = 0;
        while commands < self.waiting.len().min(COMMANDS_PER_MESSAGE) && out.len() < COMMAND_BYTES_PER_MESSAGE {
            out.byte(SVC_SERVER_COMMAND);
            out.number(self.commands_written + commands as u32 + 1, 32);
            out.string(&self.waiting[commands]);
            commands += 1;
        }
        out.byte(SVC_SNAPSHOT);
        out.number(time as u32, 32);
        out.byte(self.player.is_some().into());
        // No flags, and no hidden areas.
        out.byte(0);
        out.byte(0);
        delta::write_player(out, self.player.as_ref().unwrap_or(&PlayerWords::ZERO), player);
        delta::write_entities(out, &self.entities, &self.next_entities);
        out.byte(SVC_EOF);
        commands
    }
}
