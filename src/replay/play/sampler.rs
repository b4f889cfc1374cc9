//! Random access to a movie: samples the world at any time, interpolating between the recorded frames.

use std::borrow::Borrow;

use super::decoder::FrameDecoder;
use super::file::Replay;
use super::frame::Frame;
use crate::frame::{Life, Snapshot};
use crate::math::{Angles, Millis, Vec3, wrap_degrees};

/// A longer time between two frames counts as a gap.
const MAX_FRAME_MS: Millis = 60_000;

/// Samples a replay at any time, in any order. Sampling forwards is cheapest, since it needs no seek.
pub struct Sampler<R = Replay> {
    /// Positioned on the frame after `current`, if `has_next`.
    decoder: FrameDecoder<R>,
    has_next: bool,
    /// The last frame at or before the time that was sampled, and the block that this time lies in.
    current: Frame,
    block: Option<usize>,
    snapshot: Snapshot,
}

/// A point in time between two consecutive frames.
#[derive(Clone, Copy)]
struct Interpolation {
    /// From 0 at the earlier frame to 1 at the later.
    fraction: f32,
    /// The time between the two frames.
    seconds: f32,
}

impl Interpolation {
    /// Interpolates a position in place, and returns its velocity.
    fn position(self, position: &mut Vec3, to: Vec3) -> Vec3 {
        let offset = to - *position;
        *position += offset * self.fraction;
        offset / self.seconds
    }

    /// Interpolates an angle the shorter way round, which is right unless it turned half a circle in one frame.
    fn angle(self, from: f32, to: f32) -> f32 {
        from + wrap_degrees(to - from) * self.fraction
    }
}

impl<R: Borrow<Replay>> Sampler<R> {
    pub fn new(replay: R) -> Self {
        Self {
            decoder: FrameDecoder::new(replay),
            has_next: false,
            current: Frame::default(),
            block: None,
            snapshot: Snapshot::default(),
        }
    }

    pub fn replay(&self) -> &Replay {
        self.decoder.replay()
    }

    /// The recorded frame at or before the last sample, with its names, phase and bot state.
    pub fn frame(&self) -> &Frame {
        &self.current
    }

    /// The world at a time in milliseconds, without events. Before the start, after the end and in a gap it stands
    /// still. Teleports and respawns are not interpolated.
    pub fn sample(&mut self, time: f64) -> &Snapshot {
        let time_ms = libm::floor(time) as Millis;
        self.seek(time_ms);
        let Self { current, snapshot, decoder, .. } = self;
        snapshot.time = time_ms;
        refill(&mut snapshot.players, current.players());
        refill(&mut snapshot.missiles, current.missiles());
        refill(&mut snapshot.items, current.items());
        refill(&mut snapshot.movers, current.movers());
        refill(&mut snapshot.objectives, current.objectives());
        refill(&mut snapshot.smoke, current.smoke());
        snapshot.team_scores = current.team_scores();
        snapshot.players.iter_mut().for_each(|player| player.moved_at = time_ms);
        let next = decoder.frame();
        if let Some(elapsed) = next.elapsed.filter(|elapsed| self.has_next && *elapsed > 0 && current.time <= time_ms) {
            let fraction = ((time - current.time as f64) / elapsed as f64) as f32;
            interpolate(snapshot, next, Interpolation { fraction, seconds: crate::math::seconds(elapsed) });
        }
        snapshot
    }

    /// If `time`, which must be the last one sampled, lies in a pause or a lost block: the time at which the movie
    /// resumes.
    pub fn gap_until(&self, time: Millis) -> Option<Millis> {
        let next = self.decoder.frame();
        let end = self.replay().span().1 + 1;
        match time.cmp(&self.current.time) {
            std::cmp::Ordering::Less => Some(self.current.time),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater if !self.has_next => Some(end),
            std::cmp::Ordering::Greater => {
                next.elapsed.is_none_or(|elapsed| elapsed > MAX_FRAME_MS).then_some(next.time)
            }
        }
    }

    fn seek(&mut self, time: Millis) {
        let block = self.replay().movie.partition_point(|entry| entry.first <= time).saturating_sub(1);
        if self.block.replace(block) != Some(block) || time < self.current.time {
            self.seek_keyframe(block, time);
        }
        while self.has_next && self.decoder.frame().time <= time {
            while self.decoder.next_time().is_some_and(|next| next <= time) && self.decoder.advance().is_some() {}
            self.take_frame();
        }
    }

    /// Goes to the keyframe of this block or, if that is damaged, of the nearest intact block before it.
    fn seek_keyframe(&mut self, block: usize, time: Millis) {
        for block in (0..=block).rev() {
            self.decoder.seek_to_block(block);
            if self.decoder.advance().is_some_and(|frame| frame.time <= time || block == 0) {
                return self.take_frame();
            }
        }
        self.has_next = false;
    }

    fn take_frame(&mut self) {
        self.current.clone_from(self.decoder.frame());
        self.has_next = self.decoder.advance().is_some();
    }
}

fn refill<T>(list: &mut Vec<T>, with: impl Iterator<Item = T>) {
    list.clear();
    list.extend(with);
}

fn interpolate(snapshot: &mut Snapshot, next: &Frame, blend: Interpolation) {
    for player in &mut snapshot.players {
        let respawns = |life| player.life != Life::Alive && life == Life::Alive;
        if let Some(to) = next.player(player.id).filter(|to| to.teleports == player.teleports && !respawns(to.life)) {
            let body = &mut player.body;
            let to = to.body;
            body.velocity = blend.position(&mut body.origin, to.origin);
            let view = body.view;
            body.view = Angles::new(blend.angle(view.pitch, to.view.pitch), blend.angle(view.yaw, to.view.yaw));
        }
    }
    for objective in &mut snapshot.objectives {
        let carrier = snapshot.players.iter().find(|player| Some(player.id) == objective.carrier);
        objective.position = carrier.map_or(objective.position, |carrier| carrier.body.origin);
    }
    for missile in &mut snapshot.missiles {
        if let Some(to) = next.missile(missile.id).filter(|to| (to.owner, to.weapon) == (missile.owner, missile.weapon))
        {
            missile.velocity = blend.position(&mut missile.position, to.position);
        }
    }
    for mover in &mut snapshot.movers {
        if let Some(to) = next.mover(mover.model) {
            mover.velocity = blend.position(&mut mover.origin, to.origin);
            mover.angles = [0, 1, 2].map(|axis| blend.angle(mover.angles[axis], to.angles[axis])).into();
        }
    }
}
