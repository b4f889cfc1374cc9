//! Where the bot's feet are: on the navmesh, on a mover, in water, thrown by a pad, or falling.

use crate::brain::context::BotContext;
use crate::brain::memory::Beliefs;
use crate::collision::Target;
use crate::level::{Contents, ModelId};
use crate::math::{Bounds, Millis, Vec3};
use crate::movement::{self, MovementModel};
use crate::nav::{Area, BLOCKING, Cell, HARMFUL, NavPoint, Reachability, Steering, SurfaceKind, is_swimming};

/// The moments of a fall, in seconds, at which somewhere to land is looked for.
const FALL_TIMES: [f32; 5] = [0.1, 0.35, 0.65, 1.0, 1.5];
/// What a grounded body stands on is within this many units below it.
const FOOT_PROBE: f32 = 4.0;
/// Added to the effort of landing somewhere above the top of the fall, so that any other place is preferred.
const OUT_OF_REACH: f32 = 1e6;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Location {
    /// The ground at or just below the feet.
    pub cell: Option<Cell>,
    pub swimming: bool,
    /// The pad that is throwing the bot in this very frame.
    pub thrown_by: Option<SurfaceKind>,
    grounded: bool,
    /// The lift or platform that it stands on.
    pub on_mover: Option<ModelId>,
    platform_was_at: Option<Vec3>,
    off_mesh_since: Option<Millis>,
    /// Where and when it was last on the navmesh, on a mover, swimming or getting anywhere.
    anchor: Option<(Vec3, Millis)>,
    submerged_since: Option<Millis>,
    last_ground: Option<Vec3>,
    /// Where it is trying to come down, and when it chose that.
    landing: Option<(Option<Vec3>, Millis)>,
}

impl Location {
    pub fn update(&mut self, ctx: &BotContext, beliefs: &Beliefs) {
        let body = &beliefs.own.body;
        let ground = ctx.ground();
        let rules = ctx.movement();
        let scene = beliefs.scene(ctx);
        let drop = if body.grounded() { ground.step } else { ctx.navigation.profile.jump_height() + 2.0 * ground.step };
        self.grounded = body.grounded();
        self.cell =
            ground.beneath(body.origin).map(|cell| ground.get(cell)).filter(|cell| body.origin.z - cell.z <= drop);
        let dry = self.cell.is_some_and(|cell| !cell.area.contains(Area::WATER) && self.grounded);
        self.swimming = !dry && is_swimming(&scene, body);
        let submerged = self.swimming && scene.contents(beliefs.eye(ctx)).intersects(Contents::LIQUID);
        self.submerged_since = self.submerged_since.or(Some(ctx.now)).filter(|_| submerged);
        self.thrown_by = movement::touch_triggers(ctx.world, rules, &mut body.clone()).pad.map(SurfaceKind::Pad);
        let unsure =
            self.grounded && self.cell.is_none_or(|cell| cell.area.contains(Area::RISKY)) && !beliefs.movers.is_empty();
        let under = unsure.then(|| {
            scene
                .sweep(body.origin, body.origin - Vec3::Z * FOOT_PROBE, movement::hull(rules, body), Contents::SOLID)
                .target
        });
        // No path starts on a mover that is not for riding, such as a button, so standing there is being off the navmesh.
        let is_rideable = |model| {
            let mut stations = ctx.navigation.link_nodes();
            stations.any(|(_, footing)| matches!(footing, SurfaceKind::Deck { model: own, .. } if own == model))
        };
        self.on_mover = match under {
            Some(Target::Mover(model)) if is_rideable(model) => Some(model),
            _ => None,
        };
        let platform = self.on_mover.and_then(|model| beliefs.mover(model));
        let jammed = platform.is_some_and(|(at, velocity)| velocity != Vec3::ZERO && self.platform_was_at == Some(at));
        self.platform_was_at = platform.map(|(at, _)| at);
        let near_mesh = || {
            ground
                .nearest(body.origin, Bounds::new(body.origin, body.origin).grown(Vec3::splat(ground.step)), |_| true)
                .is_some()
        };
        let adrift = self.cell.is_none()
            && self.on_mover.is_none()
            && body.velocity.z.abs() < ctx.tuning.recovery.standing_speed
            && !self.swimming
            && !near_mesh()
            && !ctx.overlay.hides(body.origin);
        self.off_mesh_since = self
            .off_mesh_since
            .or(Some(ctx.now))
            .filter(|_| adrift || (self.cell.is_none() && self.off_mesh_since.is_some() && !self.grounded));
        let firm = self.swimming
            || (platform.is_some() && !jammed)
            || (self.grounded && (self.cell.is_some() || near_mesh() || ctx.overlay.hides(body.origin)));
        let held = self
            .anchor
            .filter(|(spot, _)| !firm && spot.distance(body.origin) < ctx.tuning.recovery.wedged_radius * ctx.width());
        self.anchor = held.or(Some((body.origin, ctx.now)));
        if self.grounded {
            self.landing = None;
            self.last_ground = self.cell.map(|_| body.origin).or(self.last_ground);
        }
    }

    pub fn is_lost(&self, ctx: &BotContext) -> bool {
        self.off_mesh_since.is_some_and(|since| ctx.now - since > ctx.tuning.recovery.lost_ms) || self.is_wedged(ctx)
    }

    /// Between steep slopes, on a jammed lift, or under something that a pad throws it against.
    fn is_wedged(&self, ctx: &BotContext) -> bool {
        self.anchor.is_some_and(|(_, since)| ctx.now - since > ctx.tuning.recovery.wedged_ms)
    }

    /// No deadly edge is known to be near.
    pub fn is_safe(&self, ctx: &BotContext) -> bool {
        self.cell.is_none_or(|cell| cell.safety >= ctx.tuning.avoidance.edge_safety)
    }

    /// High in the air, where no path can start.
    pub fn is_in_flight(&self) -> bool {
        !self.grounded && !self.swimming && self.cell.is_none() && self.thrown_by.is_none()
    }

    pub fn needs_air(&self, ctx: &BotContext, beliefs: &Beliefs) -> bool {
        let longest_dive_ms = || (ctx.rules().vitals.breath_ms as f32 * ctx.tuning.recovery.breath_used) as Millis;
        let breathless = self.submerged_since.is_some_and(|since| ctx.now - since > longest_dive_ms());
        let scene = beliefs.scene(ctx);
        let origin = beliefs.own.body.origin;
        let rules = ctx.movement();
        // Under a roof, rising would only pin the bot to it: the way on is the way to air.
        let air_above = || {
            let hull = movement::hull(rules, &beliefs.own.body);
            let rise = Vec3::Z * ctx.tuning.recovery.air_range * ctx.width();
            let top = scene.sweep(origin, origin + rise, hull, BLOCKING).end;
            !scene.contents(beliefs.eye(ctx) + top - origin).intersects(Contents::LIQUID)
        };
        breathless && air_above()
    }

    /// In lava or slime.
    pub fn is_burning(&self, ctx: &BotContext, beliefs: &Beliefs) -> bool {
        self.swimming && beliefs.scene(ctx).contents(beliefs.own.body.origin).intersects(HARMFUL)
    }

    /// Where on the navmesh a path would start.
    pub fn place(&self, ctx: &BotContext, beliefs: &Beliefs) -> Option<NavPoint> {
        let navigation = ctx.navigation;
        let origin = beliefs.own.body.origin;
        let pad = self.thrown_by.and_then(|pad| navigation.link_nodes().find(|(_, footing)| *footing == pad));
        // On a mover, the platform that counts is the one that it is nearest to or making for.
        let platform = self.on_mover.and_then(|model| {
            let (at, velocity) = beliefs.mover(model)?;
            let platforms = navigation.link_nodes().filter_map(|(place, footing)| match footing {
                SurfaceKind::Deck { model: own, origin } if own == model => Some((
                    place,
                    (origin - at).length() - 1e3 * (origin - at).dot(velocity).signum() * velocity.length().min(1.0),
                )),
                _ => None,
            });
            platforms.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
        });
        let floor = || {
            self.cell
                .map(|cell| NavPoint { polygon: cell.polygon, point: origin.with_z(cell.z) })
                .filter(|place| ctx.overlay.is_free(place.point))
        };
        pad.map(|(place, _)| place).or(platform).or_else(floor).or_else(|| ctx.overlay.locate(origin))
    }

    /// Steering for a bot that is in the air by accident, towards ground that it can still reach.
    pub fn rescue(&mut self, ctx: &BotContext, beliefs: &Beliefs) -> Option<Steering> {
        let tuning = &ctx.tuning.recovery;
        let body = &beliefs.own.body;
        let knocked = body.velocity.truncate().length() > tuning.thrown_speed * ctx.movement().run_speed;
        let is_safe_ahead = || {
            let ahead = (body.origin + body.velocity * tuning.thrown_lookahead).truncate();
            ctx.ground()
                .beneath(body.origin)
                .is_some_and(|cell| ctx.ground().walk_sparse(cell, ahead, |_| true).safety > tuning.fall_safety)
        };
        let is_over_safe_ground =
            || self.cell.is_some_and(|cell| cell.safety > tuning.fall_safety && (!knocked || is_safe_ahead()));
        // Many character controllers lose the ground for a few frames on the way down a slope.
        let is_skimming = !movement::model(ctx.movement()).is_exact()
            && !knocked
            && self.cell.is_some_and(|cell| body.origin.z - cell.z < ctx.ground().step);
        if self.grounded || self.swimming || is_skimming || is_over_safe_ground() || self.is_wedged(ctx) {
            return None;
        }
        if self.landing.is_none_or(|(_, chosen_at)| ctx.now - chosen_at >= tuning.landing_period_ms) {
            self.landing = Some((self.choose_landing(ctx, beliefs), ctx.now));
        }
        let landing = self.landing?.0?;
        Some(Steering::land_on(ctx.movement(), body, landing, ctx.frame_seconds()))
    }

    fn choose_landing(&self, ctx: &BotContext, beliefs: &Beliefs) -> Option<Vec3> {
        let body = &beliefs.own.body;
        let ground = ctx.ground();
        let rules = ctx.movement();
        let model = movement::model(rules);
        let arc = model.arc(body.velocity.z);
        let apex = body.origin.z + arc.apex_height();
        let has_way_back = |cell: &Cell| ctx.navigation.reach(cell.polygon) >= Reachability::RocketJump;
        let below = FALL_TIMES.into_iter().filter_map(|time| {
            let point = (body.origin + body.velocity * time).with_z(apex);
            ground.beneath(point).filter(|cell| has_way_back(&ground.get(*cell)))
        });
        let known = self
            .landing
            .and_then(|(landing, _)| landing)
            .into_iter()
            .chain(self.last_ground)
            .filter_map(|point| ground.beneath(point));
        // The steady acceleration that it would take to come down there, as a share of the most that the air allows.
        let effort = |point: Vec3| {
            let time = arc.landing_time(point.z - body.origin.z).max(0.01);
            let needed =
                2.0 * ((point - body.origin).truncate() - body.velocity.truncate() * time).length() / (time * time);
            let too_high = if point.z > apex + ground.step { OUT_OF_REACH } else { 0.0 };
            needed / model.air_control().max(1.0) + too_high
        };
        let inset = ctx.tuning.recovery.landing_inset;
        let spots = below.chain(known).map(|cell| ground.position(ground.inset(cell, inset, inset.into())));
        spots.map(|point| (effort(point), point)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
    }
}
