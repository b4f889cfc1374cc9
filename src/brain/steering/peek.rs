//! Peeking: stepping behind the nearest corner while a slow weapon recovers, and out again as it is ready.

use crate::brain::context::BotContext;
use crate::brain::goals::Decision;
use crate::brain::memory::{Beliefs, Contact};
use crate::brain::skill::Skill;
use crate::collision::OccluderCache;
use crate::frame::PlayerId;
use crate::math::{Millis, Rng, Vec2, Vec3, millis, seconds};

/// From the way to the enemy: to each side, slanting away, straight back, and slanting in.
const TURNS: [Vec2; 7] = [
    Vec2::Y,
    Vec2::NEG_Y,
    Vec2::new(-0.707, 0.707),
    Vec2::new(-0.707, -0.707),
    Vec2::NEG_X,
    Vec2::new(0.707, 0.707),
    Vec2::new(0.707, -0.707),
];

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Shelter {
    enemy: PlayerId,
    point: Vec3,
    /// Where it fired from, if it means to go back there.
    post: Option<Vec3>,
    ready_at: Millis,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Peek {
    shelter: Option<Shelter>,
    search_after: Option<Millis>,
}

/// Where the enemy's eye will be by the time that the bot has moved.
fn eye_ahead(ctx: &BotContext, enemy: &Contact) -> Vec3 {
    enemy.eye(ctx) + enemy.velocity.with_z(0.0) * ctx.tuning.peeking.lead_seconds
}

/// The place out of the enemy's sight that a straight run reaches soonest, if one does within `longest` seconds.
fn find_shelter(ctx: &BotContext, beliefs: &Beliefs, enemy: &Contact, onward: Vec2, longest: f32) -> Option<Vec3> {
    let tuning = &ctx.tuning.peeking;
    let body = &beliefs.own.body;
    let ground = ctx.ground();
    let speed = ctx.movement().run_speed;
    let start = ground.beneath(body.origin)?;
    let toward = (enemy.position - body.origin).truncate().try_normalize()?;
    let scene = beliefs.scene(ctx);
    let eye = eye_ahead(ctx, enemy);
    let mut occluders = OccluderCache::default();
    let mut is_hidden = |point: Vec3| {
        [ctx.movement().eye_height, 0.0].iter().all(|z| !scene.sees_cached(eye, point + Vec3::Z * *z, &mut occluders))
    };
    let mut best = None;
    let mut best_seconds = longest;
    for way in TURNS.map(|turn| toward.rotate(turn)) {
        let turning = ctx.tuning.dodging.inertia_seconds * (1.0 - way.dot(body.velocity.truncate()) / speed);
        let handicap = turning.max(0.0) + 0.5 * tuning.detour_seconds * (1.0 - way.dot(onward));
        let reach = (best_seconds - handicap) * speed;
        if reach < ctx.width() {
            continue;
        }
        let walk = ground.walk_sparse(start, body.origin.truncate() + way * reach, |cell| cell.area.is_empty());
        let end = ground.position(walk.last);
        if walk.safety < ctx.tuning.dodging.open_safety || !is_hidden(end) || ctx.overlay.blocks(body.origin, end) {
            continue;
        }
        // Bisection for the edge of the shadow.
        let (_, edge) = (0..3).fold((body.origin, end), |(open, hidden), _| match open.midpoint(hidden) {
            middle if is_hidden(middle) => (open, middle),
            middle => (middle, hidden),
        });
        best = Some(edge.move_towards(end, tuning.depth * ctx.width()));
        best_seconds = handicap + edge.distance(body.origin) / speed;
    }
    best
}

impl Peek {
    /// The way to run, which is zero to stand, in place of `onward` along the path.
    pub fn steer(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        (decision, onward): (&Decision, Vec2),
        rng: &mut Rng,
    ) -> Option<Vec2> {
        if self.shelter.is_none() {
            self.shelter = self.begin(ctx, beliefs, skill, (decision, onward), rng);
        }
        let way = self.shelter.and_then(|shelter| shelter.way(ctx, beliefs, onward));
        self.shelter.take_if(|_| way.is_none());
        way
    }

    fn begin(
        &mut self,
        ctx: &BotContext,
        beliefs: &Beliefs,
        skill: &Skill,
        (decision, onward): (&Decision, Vec2),
        rng: &mut Rng,
    ) -> Option<Shelter> {
        let tuning = &ctx.tuning.peeking;
        let enemy = decision.target.filter(|enemy| enemy.seen_at == ctx.now && Some(ctx.now) >= self.search_after)?;
        let origin = beliefs.own.body.origin;
        let wait_ms = Millis::from(beliefs.own.weapon_wait_ms);
        let is_threat = ctx.rules().weapon(enemy.weapon).is_some_and(|it| enemy.position.distance(origin) < it.range);
        if wait_ms < tuning.least_wait_ms
            || !is_threat
            || ctx.is_crowded()
            || !decision.is_free_to_dodge(beliefs)
            || decision.leash.is_some()
            || ctx.knowledge.is_tactical
            || beliefs.enemies(ctx.now).any(|other| other.id != enemy.id && ctx.now - other.seen_at < tuning.alone_ms)
        {
            return None;
        }
        let thinks_of_it = rng.chance(skill.anticipation);
        self.search_after = Some(ctx.now + if thinks_of_it { tuning.retry_ms } else { wait_ms });
        let longest = tuning.longest_run.min(seconds(wait_ms));
        let point = thinks_of_it.then(|| find_shelter(ctx, beliefs, enemy, onward, longest))??;
        let returns = !decision.avoids_fight && rng.chance(tuning.return_share);
        Some(Shelter { enemy: enemy.id, point, post: returns.then_some(origin), ready_at: ctx.now + wait_ms })
    }
}

impl Shelter {
    /// `None` once it is of no more use.
    fn way(&self, ctx: &BotContext, beliefs: &Beliefs, onward: Vec2) -> Option<Vec2> {
        let tuning = &ctx.tuning.peeking;
        let origin = beliefs.own.body.origin;
        let speed = ctx.movement().run_speed;
        let enemy = beliefs.contact(self.enemy).filter(|enemy| !enemy.has_died_since_sensed())?;
        let is_seen = enemy.seen_at == ctx.now;
        // The straight run that was checked no longer holds for a bot that has been thrown off it.
        if self.point.distance(origin) > (tuning.longest_run * speed + tuning.depth * ctx.width()) {
            return None;
        }
        let left_ms = self.ready_at - ctx.now;
        let way_to = |point: Vec3| {
            let offset = (point - origin).truncate();
            (offset.length() > tuning.arrival * ctx.width()).then(|| offset.normalize())
        };
        if left_ms < tuning.early_ms {
            let post = self.post.filter(|_| !is_seen && -left_ms < millis(tuning.longest_run))?;
            return way_to(post);
        }
        let ahead = beliefs.eye(ctx) + (onward * tuning.longest_run * speed).extend(0.0);
        if !is_seen && self.post.is_none() && !beliefs.scene(ctx).sees(enemy.eye(ctx), ahead) {
            return None;
        }
        match way_to(self.point) {
            Some(way) => Some(way),
            None => (!is_seen).then_some(Vec2::ZERO),
        }
    }
}
