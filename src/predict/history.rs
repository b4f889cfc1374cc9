//! The recent past of one player.

use crate::frame::{Body, BodyFlags, Player};
use crate::math::{Angles, Millis, Vec3, prefetch_one};

const CAPACITY: usize = 24;
/// Samples that come faster are thinned to this spacing, so a history spans over half a second at any rate.
const MIN_SPACING_MS: Millis = 25;

/// What an onlooker can tell about a player at one moment. It holds no keys and no timers.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sample {
    pub time: Millis,
    pub origin: Vec3,
    pub velocity: Vec3,
    pub view: Angles,
    /// Only those of [`Self::VISIBLE`].
    pub flags: BodyFlags,
    /// Motion is never joined across a change in this.
    pub teleports: u32,
}

impl Sample {
    pub const VISIBLE: BodyFlags = BodyFlags::GROUNDED
        .union(BodyFlags::CROUCHED)
        .union(BodyFlags::FLYING)
        .union(BodyFlags::HASTED)
        .union(BodyFlags::BOT);

    pub fn new(time: Millis, body: &Body, teleports: u32) -> Self {
        let Body { origin, velocity, view, flags, .. } = *body;
        Self { time, origin, velocity, view, flags: flags & Self::VISIBLE, teleports }
    }

    /// Dated by the command that last moved the player, which for people falls between frames.
    pub fn of(player: &Player) -> Self {
        Self::new(player.moved_at, &player.body, player.teleports)
    }

    pub fn body(&self) -> Body {
        let Self { origin, velocity, view, flags, .. } = *self;
        Body { origin, velocity, view, flags: flags & Self::VISIBLE, timer_ms: 0 }
    }

    pub fn grounded(&self) -> bool {
        self.flags.contains(BodyFlags::GROUNDED)
    }

    /// The moment `time` on the way to `next`. Until a teleport is seen, the player stays where it was.
    pub(super) fn towards(&self, next: &Self, time: Millis) -> Self {
        if self.teleports != next.teleports {
            return Self { time, ..*self };
        }
        let share = (time - self.time) as f32 / (next.time - self.time) as f32;
        Self {
            time,
            origin: self.origin + (next.origin - self.origin) * share,
            velocity: self.velocity + (next.velocity - self.velocity) * share,
            view: if share == 0.0 { self.view } else { self.view.turned(self.view.turn_to(next.view) * share) },
            ..*self
        }
    }
}

/// The latest samples of one player, at whatever times they came. Plain data, of fixed size.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[repr(C)] // The counts lie next to whatever its owner reads before them.
pub struct History {
    newest: usize,
    count: usize,
    ring: [Sample; CAPACITY],
}

impl History {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Starts fetching what [`Self::record`] will touch.
    pub fn prefetch(&self) {
        (CAPACITY - 1..CAPACITY + 3).for_each(|offset| prefetch_one(&self.ring[(self.newest + offset) % CAPACITY]));
    }

    /// Adds a sample, which replaces one of the same time. One from the past is refused.
    pub fn record(&mut self, sample: Sample) -> bool {
        let replaces = match (self.back(0), self.back(1)) {
            (Some(latest), _) if sample.time < latest.time => return false,
            (Some(latest), _) if sample.time == latest.time => true,
            (Some(latest), Some(before)) => {
                let unbroken = before.teleports == latest.teleports && latest.teleports == sample.teleports;
                unbroken && latest.time - before.time < MIN_SPACING_MS
            }
            _ => false,
        };
        if !replaces {
            self.newest = (self.newest + 1) % CAPACITY;
            self.count = CAPACITY.min(self.count + 1);
        }
        self.ring[self.newest] = sample;
        true
    }

    pub fn latest(&self) -> Option<&Sample> {
        self.back(0)
    }

    /// Newest first.
    pub fn samples(&self) -> impl Iterator<Item = &Sample> + Clone {
        (0..).map_while(|age| self.back(age))
    }

    /// The player at `time`. Outside the span that is held it gives the nearest sample, with that sample's own time.
    pub fn at(&self, time: Millis) -> Option<Sample> {
        let mut later = None;
        for sample in self.samples() {
            if sample.time <= time {
                return Some(later.map_or(*sample, |later| sample.towards(later, time)));
            }
            later = Some(sample);
        }
        later.copied()
    }

    fn back(&self, age: usize) -> Option<&Sample> {
        (age < self.count).then(|| &self.ring[(self.newest + CAPACITY - age) % CAPACITY])
    }
}
