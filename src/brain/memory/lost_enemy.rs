//! The best guess at where an enemy who is out of sight has got to, and where it would come into view.

use super::beliefs::Beliefs;
use super::contact::Contact;
use super::entrance::Entrance;
use super::firepower::can_pre_fire;
use super::particle_filter::{Motives, ParticleFilter};
use crate::brain::context::BotContext;
use crate::brain::eyes::Eyes;
use crate::brain::skill::Skill;
use crate::collision::OccluderCache;
use crate::frame::PlayerId;
use crate::math::{Millis, Rng, Vec3};
use crate::nav::NavPoint;
use crate::rules::Powers;

/// The lost enemy that matters most.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct LostEnemy {
    pub id: PlayerId,
    /// The likeliest place for it, how likely, and how many seconds away.
    pub place: NavPoint,
    pub chance: f32,
    pub seconds: f32,
    /// Where it would appear, if it may be about to.
    pub corner: Option<Vec3>,
    /// The same more exactly, if it is about to.
    pub entrance: Option<Entrance>,
}

/// The contact to track. There is only one, as a person follows one: whoever was heard of last, allowing for distance.
fn choose_contact(ctx: &BotContext, beliefs: &Beliefs) -> Option<usize> {
    let give_up_ms = ctx.tuning.tracking.give_up_ms;
    let lost = beliefs.contacts.iter().enumerate().filter(|(_, contact)| {
        let known = ctx.now >= contact.known_at || contact.has_died_since_sensed();
        contact.enemy && known && contact.seen_at != ctx.now && ctx.now - contact.heard_of_at() < give_up_ms
    });
    let staleness = |contact: &Contact| match contact.has_died_since_sensed() {
        true => ctx.now - contact.died_at + give_up_ms,
        false => ctx.now - contact.sensed_at + contact.position.distance(beliefs.own.body.origin) as Millis,
    };
    lost.min_by_key(|(_, contact)| staleness(contact)).map(|(index, _)| index)
}

impl LostEnemy {
    /// Moves one enemy's particle filter on to now, and reads the best guess from it. `before` is the last such guess.
    pub(super) fn track(
        ctx: &BotContext,
        beliefs: &mut Beliefs,
        skill: &Skill,
        here: NavPoint,
        before: Option<Self>,
        rng: &mut Rng,
    ) -> Option<Self> {
        let tuning = &ctx.tuning.tracking;
        let index = choose_contact(ctx, beliefs)?;
        let mut particles = std::mem::take(&mut beliefs.contacts[index].particles);
        let contact = &beliefs.contacts[index];
        let motives = &Motives { watcher: here, pursuit: contact.habits.pursuit, items: &beliefs.items };
        if particles.started_at != contact.heard_of_at() {
            match contact.has_died_since_sensed() {
                true => particles.start_at_spawns(ctx, contact.died_at, motives, rng),
                false => particles.start(ctx, (contact.sensed_at, contact.position, contact.velocity), motives, rng),
            }
        }
        let eyes = Eyes::new(ctx, &beliefs.own.body, beliefs.scene(ctx), &beliefs.smoke.volumes);
        // Those that start where it was last seen need a moment to get out of view, as it did.
        let visible = !contact.powers.contains(Powers::INVISIBILITY)
            && ctx.now - contact.seen_at > ctx.tuning.limits.sight.blink_ms;
        let silent = ctx.now - contact.sensed_at > tuning.silence_ms;
        let mut occluders = OccluderCache::default();
        particles.advance(ctx, motives, rng, |point| {
            (silent && point.distance(here.point) < tuning.silence_range)
                || (visible && eyes.sees_cached(point, &mut occluders))
        });
        let guess = Self::best_guess(
            ctx,
            beliefs,
            &particles,
            here,
            contact.id,
            before.filter(|before| before.id == contact.id),
        );
        let has_news = ctx.now - contact.heard_of_at() < ctx.tuning.foresight.news_ms;
        let own = &beliefs.own;
        let is_of_use = || {
            !ctx.is_crowded() || ctx.rules().weapon(own.weapon).is_some_and(|it| can_pre_fire(ctx, own, own.weapon, it))
        };
        let guess = guess.map(|guess| {
            let foresees = has_news && guess.corner.is_some() && is_of_use() && rng.chance(skill.anticipation);
            let entrance = foresees.then(|| Entrance::foresee(ctx, beliefs, &particles, motives, rng)).flatten();
            let likely = entrance.filter(|entrance| entrance.chance >= ctx.tuning.foresight.watch_chance);
            Self { entrance, corner: likely.map(|entrance| entrance.point).or(guess.corner), ..guess }
        });
        beliefs.contacts[index].particles = particles;
        guess
    }

    /// The cluster of particles that is likeliest for its distance.
    fn best_guess(
        ctx: &BotContext,
        beliefs: &Beliefs,
        particles: &ParticleFilter,
        here: NavPoint,
        id: PlayerId,
        before: Option<Self>,
    ) -> Option<Self> {
        let tuning = &ctx.tuning.tracking;
        let rank = |place: NavPoint| {
            let chance = particles.share_near(place.point, tuning.cluster_radius);
            let held = before.is_some_and(|before| {
                before.place.point.distance(place.point) < tuning.same_guess * tuning.cluster_radius
            });
            let weight = chance * if held { tuning.conviction } else { 1.0 };
            (weight / (place.point.distance(here.point) + tuning.distance_offset), chance, place)
        };
        let (_, chance, place) = particles.places().map(rank).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let seconds = ctx.seconds_between(here, place);
        let imminent =
            chance >= tuning.watch_chance && ctx.seconds_between(place, here).min(seconds) < tuning.watch_seconds;
        let corner = imminent.then(|| corner_towards(ctx, beliefs, here, place));
        Some(Self { id, place, chance, seconds, corner, entrance: None })
    }
}

/// Where the route to `goal` leaves the bot's sight. Where that route is not at hand, the goal itself.
pub fn corner_towards(ctx: &BotContext, beliefs: &Beliefs, here: NavPoint, goal: NavPoint) -> Vec3 {
    let tuning = &ctx.tuning.tracking;
    let scene = beliefs.scene(ctx);
    let eye = beliefs.eye(ctx);
    if scene.sees(eye, goal.point) {
        return goal.point;
    }
    let mut polygon = here.polygon;
    let mut last = None;
    for _ in 0..tuning.corner_depth {
        let Some(exit) = ctx.navigation.known_exit(polygon, goal.polygon).filter(|exit| exit.link.is_none()) else {
            break;
        };
        let portal = exit.left.midpoint(exit.right);
        polygon = exit.to;
        last = Some(portal);
        if !scene.sees(eye, portal) {
            break;
        }
    }
    last.filter(|portal| portal.distance(here.point) > tuning.nearest_corner * ctx.width()).unwrap_or(goal.point)
}
