//! Decides what a fall, a stall, a failed link or a death is the fault of. It goes only by where the bot's own body has
//! been, so it works for any host's controller.

use super::crossing::Crossing;
use super::follower::{Exposure, PathFollower};
use crate::brain::context::BotContext;
use crate::brain::lesson::Harm;
use crate::brain::memory::Beliefs;
use crate::frame::Life;
use crate::level::TeleporterExit;
use crate::math::{Bounds, Millis, Vec3};
use crate::nav::{Link, PenaltySubject, SurfaceKind, Travel};

fn place_around(ctx: &BotContext, point: Vec3) -> PenaltySubject {
    PenaltySubject::Ground(Bounds::POINT.moved(point).grown(Vec3::splat(ctx.tuning.lessons.place_radius * ctx.width())))
}

pub fn subject_of(ctx: &BotContext, link: &Link) -> PenaltySubject {
    match link.leaves {
        // Where a teleporter puts the bot is no choice of the bot's.
        SurfaceKind::Teleporter(_) => PenaltySubject::Launcher(link.leaves),
        _ => PenaltySubject::Link { from: link.from, to: link.to, reach: ctx.tuning.lessons.same_link * ctx.width() },
    }
}

impl PathFollower {
    /// Runs in every frame, dead or alive, before anything else.
    pub fn learn_from_frame(&mut self, ctx: &BotContext, beliefs: &Beliefs, is_on_hook: bool) {
        let has_died = beliefs.own.life == Life::Dead && beliefs.life_changed_at == ctx.now;
        if has_died || beliefs.news.killed_by_level.is_some() {
            self.blame_death(ctx, beliefs);
        }
        self.lessons.review(ctx, beliefs);
        if beliefs.is_between_lives() || is_on_hook || self.is_desperate(ctx) {
            self.exposure = None;
            self.lessons.doubt_passages();
        }
        if beliefs.is_between_lives() {
            self.troubles.clear(ctx.now);
        }
        let range = ctx.tuning.lessons.jostling_range * ctx.width();
        let mut sensed =
            beliefs.contacts.iter().filter(|other| ctx.now - other.sensed_at < ctx.tuning.lessons.excused_ms);
        if sensed.any(|other| other.position.distance_squared(beliefs.own.body.origin) < range * range) {
            self.jostled_at = ctx.now;
        }
    }

    /// Whether a player may have caused what went wrong from this time on.
    pub fn is_excused(&self, ctx: &BotContext, beliefs: &Beliefs, since: Millis) -> bool {
        beliefs.hit_at.max(self.jostled_at) >= since - ctx.tuning.lessons.excused_ms
    }

    /// Notes what the bot now depends on, and notices when it has come down from a fall.
    pub fn track_exposure(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        let tuning = &ctx.tuning.lessons;
        let origin = beliefs.own.body.origin;
        let is_settled = beliefs.own.body.grounded() || self.location.swimming;
        if let Some(crossing) = &self.crossing {
            let since = if is_settled { ctx.now } else { crossing.began_at };
            self.exposure = Some(Exposure { subject: subject_of(ctx, &crossing.link), since, floor: None });
            return;
        }
        match self.exposure {
            _ if beliefs.news.teleported || self.location.thrown_by.is_some() => self.exposure = None,
            _ if !is_settled && self.location.cell.is_none() => {}
            Some(Exposure { floor: None, since, .. }) if ctx.now - since < tuning.aftermath_ms => {}
            before => {
                if let Some(Exposure { subject, since, floor: Some(floor) }) = before
                    && self.location.cell.map_or(origin.z, |cell| cell.z) < floor - tuning.fall_height * ctx.width()
                {
                    self.lessons.doubt_passages();
                    if !self.is_excused(ctx, beliefs, since) {
                        self.lessons.learn(ctx, subject, Harm::Fall, None);
                    }
                    self.exposure = None;
                }
                // The slope that it slides down, or the lava that it lies in, is not where it went wrong.
                if let Some(cell) = self.location.cell {
                    let origin = origin.with_z(cell.z);
                    // A blow counts for as long as it keeps the bot in the air.
                    let since = before.filter(|_| !is_settled).map_or(ctx.now, |before| before.since);
                    let ahead = self.path.waypoints().iter().skip(self.next).take(2).filter(|_| self.is_following());
                    let floor = ahead.map(|waypoint| waypoint.position.z).fold(origin.z, f32::min);
                    self.exposure = Some(Exposure { subject: place_around(ctx, origin), since, floor: Some(floor) });
                } else if self.location.on_mover.is_some()
                    || (self.location.swimming && !self.location.is_burning(ctx, beliefs))
                {
                    self.exposure = None;
                }
            }
        }
    }

    fn blame_death(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        let origin = beliefs.own.body.origin;
        let since = self.exposure.map_or(ctx.now, |exposure| exposure.since);
        // A host may announce no deaths.
        let has_enemy =
            || beliefs.enemies(ctx.now).any(|enemy| enemy.sensed_at >= since - ctx.tuning.lessons.excused_ms);
        if !beliefs.news.killed_by_level.unwrap_or_else(|| !has_enemy()) {
            return;
        }
        let mut teleporters = ctx.world.level().entities().teleporters.iter().filter(|_| beliefs.news.teleported);
        let is_here =
            |exit: &TeleporterExit| exit.position.distance(origin) < ctx.tuning.lessons.same_link * ctx.width();
        // Whatever made the bot go in, the teleporter put it where it died.
        if let Some(index) = teleporters.position(|teleporter| teleporter.exits.iter().any(is_here)) {
            self.lessons.learn(ctx, PenaltySubject::Launcher(SurfaceKind::Teleporter(index)), Harm::Death, None);
        } else if let Some(Exposure { subject, floor, .. }) =
            self.exposure.filter(|_| !self.is_excused(ctx, beliefs, since))
        {
            let has_fallen = floor.is_some_and(|floor| origin.z < floor - ctx.ground().step);
            let margin = Vec3::new(1.0, 1.0, 0.0) * ctx.tuning.lessons.deadly_margin * ctx.width();
            let subject = match subject {
                PenaltySubject::Ground(place) if !has_fallen => PenaltySubject::Ground(place.grown(margin)),
                other => other,
            };
            self.lessons.learn(ctx, subject, if has_fallen { Harm::FatalFall } else { Harm::Death }, None);
        }
    }

    pub fn blame_crossing(&mut self, ctx: &BotContext, beliefs: &Beliefs, crossing: &Crossing) {
        let link = &crossing.link;
        let idle_lift = link.leaves.platform().filter(|_| link.travel == Travel::Ride).filter(|model| {
            ctx.knowledge
                .mover_index(*model)
                .is_some_and(|index| beliefs.mover_clocks[index].moved_at < crossing.began_at)
        });
        if let Some(launcher) = crossing.dead_launcher {
            self.lessons.learn(ctx, PenaltySubject::Launcher(launcher), Harm::Broken, None);
        } else if self.is_excused(ctx, beliefs, crossing.began_at) {
        } else if let Some(model) = idle_lift {
            self.lessons.learn(ctx, PenaltySubject::Platform(model), Harm::Broken, Some(model));
        } else if let Some(switch) = crossing.switch.filter(|_| link.travel == Travel::Teleport) {
            self.lessons.learn(
                ctx,
                PenaltySubject::Switch(switch.bounds),
                switch.harm_if_dead(ctx, &self.lessons),
                None,
            );
        } else {
            let depth = link.from.z.min(link.to.z) - beliefs.own.body.origin.z;
            let harm = if depth > ctx.tuning.lessons.fall_height * ctx.width() { Harm::Fall } else { Harm::Delay };
            self.lessons.learn(ctx, subject_of(ctx, link), harm, None);
        }
    }

    /// One stall may be bad luck, so it takes a second at the same spot. `link` is the one that it could not start.
    pub fn blame_stall(&mut self, ctx: &BotContext, beliefs: &Beliefs, toward: Vec3, link: Option<&Link>) {
        let origin = beliefs.own.body.origin;
        let radius = ctx.tuning.lessons.place_radius * ctx.width();
        let direction = (toward - origin).truncate();
        let ahead = origin + (direction / direction.abs().max_element().max(1.0)).extend(0.0) * radius;
        let is_dodging = beliefs.enemies(ctx.now).any(|enemy| enemy.seen_at >= self.progressed_at);
        if is_dodging || self.is_excused(ctx, beliefs, self.progressed_at) || ctx.overlay.blocks(origin, ahead) {
            return;
        }
        let subject = link.map_or(place_around(ctx, ahead), |link| subject_of(ctx, link));
        let is_repeated = self.stalled_at.replace(origin).is_some_and(|before| before.distance(origin) < 2.0 * radius);
        if is_repeated || self.lessons.knows(ctx, subject) {
            self.lessons.learn(ctx, subject, Harm::Delay, None);
        }
    }
}
