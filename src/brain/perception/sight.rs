//! Sight: what a bot attends to, and seeing other players.

use arrayvec::ArrayVec;

use super::index::sight_points;
use super::sensing::Sensing;
use crate::brain::context::BotContext;
use crate::brain::eyes::Eyes;
use crate::brain::memory::MAX_CONTACTS;
use crate::frame::{Life, Player, PlayerId};
use crate::level::PvsRow;
use crate::math::{Millis, Vec3};
use crate::predict::Sample;
use crate::rules::Powers;

/// How far off newcomers are looked for in a bot's `turn`th frame. Among very many players, twice as far means an eighth
/// as often, so that the work for each does not grow with their number.
fn reach_in_a_crowd(ctx: &BotContext, turn: Millis) -> f32 {
    let crowd = ctx.tuning.limits.sight.crowd_size as f32;
    let players = ctx.scoreboard.playing() as f32;
    if players <= crowd {
        return f32::INFINITY;
    }
    let usual = 0.5 * (ctx.knowledge.area * crowd / players).sqrt();
    usual * (1 << (turn.trailing_zeros() / 3)) as f32
}

impl Sensing<'_> {
    pub(super) fn look(&mut self, target: Option<PlayerId>) {
        let view = self.view;
        let id = self.beliefs.own.id;
        let scene = self.ctx.scene(&view.shared.movers);
        let eyes = Eyes::new(self.ctx, &self.beliefs.own.body, scene, &view.snapshot.smoke);
        let pvs_row = self.ctx.pvs_row(view.shared.clusters[usize::from(id)]);
        let is_fighting = self.look_at_players(&eyes, pvs_row, target);
        let is_glancing = self.is_glancing(id);
        if is_glancing || !(is_fighting && self.beliefs.contacts.is_full()) {
            self.look_at_missiles(&eyes);
        }
        if is_glancing || !(is_fighting || self.ctx.is_melee() && self.beliefs.contacts.is_full()) {
            self.look_at_items(&eyes, pvs_row);
        }
        if !is_fighting {
            self.look_at_dropped_items(&eyes);
        }
        self.look_at_objectives(&eyes);
        self.look_at_smoke(&eyes);
        self.look_at_bystanders(&eyes);
    }

    /// Says whether the target is in view.
    fn look_at_players(&mut self, eyes: &Eyes, pvs_row: PvsRow, target: Option<PlayerId>) -> bool {
        let view = self.view;
        let id = self.beliefs.own.id;
        let origin = self.beliefs.own.body.origin;
        let touching = self.ctx.tuning.limits.sight.touch_range * self.ctx.width();
        let may_show = |other: PlayerId, point: Vec3| {
            (eyes.faces(point) || point.distance_squared(origin) < touching * touching)
                && !pvs_row.hides(view.shared.clusters[usize::from(other)])
        };
        // Those in mind come first, wherever they are, and the target before them all.
        let mut known: ArrayVec<PlayerId, MAX_CONTACTS> = self.beliefs.contacts.iter().map(|known| known.id).collect();
        known.iter().position(|id| Some(*id) == target).into_iter().for_each(|place| known.swap(0, place));
        let mut is_fighting = false;
        for other in known.iter().filter_map(|id| view.player(*id)) {
            if other.life != Life::Alive || !may_show(other.id, other.body.origin) {
                continue;
            }
            let is_aside = is_fighting && self.can_wait(other);
            // Two players glance at each other in the same frame, and so share the test.
            if (!is_aside || self.is_glancing(id + other.id)) && self.can_see(eyes, other, is_aside) {
                self.note_sighting(eyes, other);
                is_fighting |= Some(other.id) == target;
            }
        }
        if let Some(other) = self.ctx.forced_target.filter(|id| !known.contains(id)).and_then(|id| view.player(id))
            && other.life == Life::Alive
            && may_show(other.id, other.body.origin)
            && self.can_see(eyes, other, false)
        {
            self.note_sighting(eyes, other);
        }
        // A mind that is full or in a fight looks round for newcomers only in every other frame.
        let turn = self.ctx.now / self.ctx.frame_ms + Millis::from(id);
        if (known.is_full() || is_fighting) && turn % 2 != 0 {
            return is_fighting;
        }
        // A newcomer must be near enough to push another out of mind.
        let most_remote = self.beliefs.most_remote(self.ctx).map_or(f32::INFINITY, |(_, remoteness)| remoteness);
        let reach = (most_remote / self.ctx.tuning.attention.newcomer_margin).min(reach_in_a_crowd(self.ctx, turn));
        for entry in view.shared.living_players.near(origin, reach) {
            let is_near = entry.origin.distance_squared(origin) <= reach * reach;
            if !(is_near && may_show(entry.id, entry.origin))
                || entry.id == id
                || known.contains(&entry.id)
                || Some(entry.id) == self.ctx.forced_target
            {
                continue;
            }
            let other = &view.snapshot.players[usize::from(entry.index)];
            if self.beliefs.displaces(self.ctx, entry.origin, self.is_enemy(other.id), most_remote)
                && self.can_see(eyes, other, true)
            {
                self.note_sighting(eyes, other);
            }
        }
        is_fighting
    }

    fn is_glancing(&self, phase: PlayerId) -> bool {
        let limits = &self.ctx.tuning.limits.sight;
        let period_ms = if self.ctx.is_melee() { limits.melee_glance_period_ms } else { limits.glance_period_ms };
        self.is_turn(period_ms, limits.glance_period_ms / 2 * Millis::from(phase))
    }

    /// Whether a glance will do for someone in mind. A reaction that is under way needs an unbroken look.
    fn can_wait(&self, other: &Player) -> bool {
        let limits = &self.ctx.tuning.limits.sight;
        let reacting = self.beliefs.contact(other.id).is_some_and(|contact| {
            contact.seen_at < contact.noticed_at && self.ctx.now - contact.seen_at <= limits.flicker_ms
        });
        !reacting && other.body.origin.distance(self.beliefs.own.body.origin) > limits.watched_range * self.ctx.width()
    }

    /// Tests lines of sight to someone inside the view cone. `seldom` says that it is called only in every other frame.
    fn can_see(&mut self, eyes: &Eyes, other: &Player, seldom: bool) -> bool {
        let limits = &self.ctx.tuning.limits.sight;
        let origin = other.body.origin;
        if other.powers.contains(Powers::INVISIBILITY)
            && origin.distance(self.beliefs.own.body.origin) >= self.ctx.tuning.limits.sight.shimmer_range
        {
            return false;
        }
        let known = self.beliefs.contact(other.id);
        // The eyes every frame; the chest and the feet by turns, or both while the eye is on that player.
        let [other_eyes, mut parts @ ..] = sight_points(self.ctx, other);
        let followed = known.is_some_and(|contact| self.ctx.now - contact.seen_at < limits.blink_ms);
        let frames_a_turn = if seldom { 2 } else { 1 };
        parts.swap(0, (self.ctx.now / self.ctx.frame_ms / frames_a_turn).rem_euclid(2) as usize);
        let slot = usize::from(other.id) % self.beliefs.occluders.len();
        let occluders = &mut self.beliefs.occluders[slot];
        let eye_to_eye = || eyes.scene.sees_both_ways(eyes.at, other_eyes, occluders);
        let shows_eyes = self.sightlines.between(self.beliefs.own.id, other.id, eye_to_eye) && eyes.reaches(other_eyes);
        let shows = |part: &Vec3| eyes.scene.sees_cached(eyes.at, *part, occluders) && eyes.reaches(*part);
        shows_eyes || parts[..1 + usize::from(followed)].iter().any(shows)
    }

    fn note_sighting(&mut self, eyes: &Eyes, other: &Player) {
        let limits = &self.ctx.tuning.limits.sight;
        let reaction = &self.ctx.tuning.limits.reaction;
        let ctx = self.ctx;
        let now = self.ctx.now;
        let origin = other.body.origin;
        let enemy = self.is_enemy(other.id);
        let Some(contact) = self.beliefs.track(ctx, other.id, enemy, origin) else { return };
        // A glimpse that ended before it was noticed does not count towards the next.
        let gap = now - contact.seen_at;
        let fresh = gap > limits.blink_ms
            || (gap > limits.flicker_ms.max(2 * ctx.frame_ms) && contact.seen_at < contact.noticed_at);
        let expected = fresh.then(|| {
            let recent = now - contact.sensed_at < reaction.expected_ms && now >= contact.known_at;
            recent || contact.particles.share_near(origin, reaction.expected_range) > 0.0
        });
        let noticed_at = expected.map(|expected| {
            let aside = (1.0 - (origin - eyes.at).normalize_or_zero().dot(eyes.forward)) / (1.0 - eyes.field_of_view);
            now + (self.reaction(expected) as f32 * (1.0 + reaction.peripheral_delay * aside.min(1.0))) as Millis
        });
        let Some(contact) = self.beliefs.contact_mut(other.id) else { return };
        if let Some(noticed_at) = noticed_at {
            if gap < ctx.tuning.tracking.give_up_ms {
                contact.habits.note_meeting(ctx.tuning, gap, other.body.velocity.dot(eyes.at - origin) > 0.0);
            }
            contact.history.clear();
            contact.noticed_at = noticed_at;
            contact.known_at = contact.known_at.min(noticed_at);
        }
        contact.history.record(Sample::of(other));
        contact.habits.study(ctx.tuning, &contact.history, now, ctx.movement().run_speed);
        contact.sense(ctx, now);
        contact.position = origin;
        contact.velocity = other.body.velocity;
        contact.class = other.class;
        contact.seen_at = now;
        contact.weapon = other.weapon;
        contact.powers = other.powers;
    }
}
