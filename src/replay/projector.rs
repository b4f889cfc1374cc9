//! Samples a movie at any time, in any order.

use std::borrow::Borrow;

use super::{Frame, Reel, Replay};
use crate::frame::{Life, Snapshot};
use crate::math::{Angles, Millis, Vec3, wrap_degrees};

/// A longer time between two frames counts as a gap.
const LONGEST_FRAME_MS: Millis = 60_000;

pub struct Projector<R = Replay> {
    /// It stands on the frame after `shown`, if `more`.
    reel: Reel<R>,
    more: bool,
    /// The last frame at or before the time that was sampled, and the block that this time lies in.
    shown: Frame,
    block: Option<usize>,
    snapshot: Snapshot,
}

/// The way from one frame to the next.
#[derive(Clone, Copy)]
struct Between {
    share: f32,
    seconds: f32,
}

impl Between {
    /// Moves a position on, and gives its velocity.
    fn carry(self, position: &mut Vec3, to: Vec3) -> Vec3 {
        let way = to - *position;
        *position += way * self.share;
        way / self.seconds
    }

    /// By the shorter way round, which is the way that it went unless it turned half a circle in one frame.
    fn turn(self, from: f32, to: f32) -> f32 {
        from + wrap_degrees(to - from) * self.share
    }
}

impl<R: Borrow<Replay>> Projector<R> {
    pub fn new(replay: R) -> Self {
        Self {
            reel: Reel::new(replay),
            more: false,
            shown: Frame::default(),
            block: None,
            snapshot: Snapshot::default(),
        }
    }

    pub fn replay(&self) -> &Replay {
        self.reel.replay()
    }

    /// The recorded frame that the last sample started from, with its names, phase and minds.
    pub fn frame(&self) -> &Frame {
        &self.shown
    }

    /// The world at a time in milliseconds, without events. Before the start, after the end and in a gap it stands
    /// still. Nothing glides through a teleporter.
    pub fn sample(&mut self, time: f64) -> &Snapshot {
        let whole = libm::floor(time) as Millis;
        self.seek(whole);
        let Self { shown, snapshot, reel, .. } = self;
        snapshot.time = whole;
        refill(&mut snapshot.players, shown.players());
        refill(&mut snapshot.missiles, shown.missiles());
        refill(&mut snapshot.items, shown.items());
        refill(&mut snapshot.movers, shown.movers());
        refill(&mut snapshot.objectives, shown.objectives());
        snapshot.team_scores = shown.team_scores();
        snapshot.players.iter_mut().for_each(|player| player.moved_at = whole);
        let next = reel.frame();
        if let Some(elapsed) = next.elapsed.filter(|elapsed| self.more && *elapsed > 0 && shown.time <= whole) {
            let share = ((time - shown.time as f64) / elapsed as f64) as f32;
            glide(snapshot, next, Between { share, seconds: crate::math::seconds(elapsed) });
        }
        snapshot
    }

    /// If the time that was last sampled lies in a pause or a lost block: when the movie goes on.
    pub fn gap_until(&self, time: Millis) -> Option<Millis> {
        let (next, end) = (self.reel.frame(), self.replay().span().1 + 1);
        match time.cmp(&self.shown.time) {
            std::cmp::Ordering::Less => Some(self.shown.time),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater if !self.more => Some(end),
            std::cmp::Ordering::Greater => {
                next.elapsed.is_none_or(|elapsed| elapsed > LONGEST_FRAME_MS).then_some(next.time)
            }
        }
    }

    fn seek(&mut self, time: Millis) {
        let block = self.replay().movie.partition_point(|entry| entry.first <= time).saturating_sub(1);
        if self.block.replace(block) != Some(block) || time < self.shown.time {
            self.start_by(block, time);
        }
        while self.more && self.reel.frame().time <= time {
            while self.reel.next_time().is_some_and(|next| next <= time) && self.reel.advance().is_some() {}
            self.show();
        }
    }

    /// Shows the first frame of this block, or if that is lost then of the nearest whole one before it.
    fn start_by(&mut self, block: usize, time: Millis) {
        for block in (0..=block).rev() {
            self.reel.wind_to(block);
            if self.reel.advance().is_some_and(|frame| frame.time <= time || block == 0) {
                return self.show();
            }
        }
        self.more = false;
    }

    fn show(&mut self) {
        self.shown.clone_from(self.reel.frame());
        self.more = self.reel.advance().is_some();
    }
}

fn refill<T>(list: &mut Vec<T>, with: impl Iterator<Item = T>) {
    list.clear();
    list.extend(with);
}

fn glide(snapshot: &mut Snapshot, next: &Frame, between: Between) {
    for player in &mut snapshot.players {
        let respawns = |life| player.life != Life::Alive && life == Life::Alive;
        if let Some(to) = next.player(player.id).filter(|to| to.teleports == player.teleports && !respawns(to.life)) {
            let (body, to) = (&mut player.body, to.body);
            body.velocity = between.carry(&mut body.origin, to.origin);
            let view = body.view;
            body.view = Angles::new(between.turn(view.pitch, to.view.pitch), between.turn(view.yaw, to.view.yaw));
        }
    }
    for objective in &mut snapshot.objectives {
        let carrier = snapshot.players.iter().find(|player| Some(player.id) == objective.carrier);
        objective.position = carrier.map_or(objective.position, |carrier| carrier.body.origin);
    }
    for missile in &mut snapshot.missiles {
        if let Some(to) = next.missile(missile.id).filter(|to| (to.owner, to.weapon) == (missile.owner, missile.weapon))
        {
            missile.velocity = between.carry(&mut missile.position, to.position);
        }
    }
    for mover in &mut snapshot.movers {
        if let Some(to) = next.mover(mover.model) {
            mover.velocity = between.carry(&mut mover.origin, to.origin);
            mover.angles = [0, 1, 2].map(|axis| between.turn(mover.angles[axis], to.angles[axis])).into();
        }
    }
}
