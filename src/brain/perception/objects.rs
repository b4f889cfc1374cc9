//! Seeing missiles and items.

use super::index::SpotState;
use super::sensing::Sensing;
use crate::brain::eyes::Eyes;
use crate::brain::memory::Threat;
use crate::brain::tuning::Tuning;
use crate::frame::Missile;
use crate::level::PvsRow;
use crate::math::{Millis, Vec3};
use crate::predict::MissileFlight;

fn is_nearing(tuning: &Tuning, missile: &Missile, origin: Vec3) -> bool {
    let limits = &tuning.limits.sight;
    let offset = origin - missile.position;
    let closing = offset.dot(missile.velocity);
    let squared = offset.length_squared();
    let is_coming = closing * closing.abs()
        > limits.missile_approach * limits.missile_approach * squared * missile.velocity.length_squared();
    is_coming | (squared < limits.missile_near_range * limits.missile_near_range)
}

impl Sensing<'_> {
    pub(super) fn look_at_missiles(&mut self, eyes: &Eyes) {
        let limits = &self.ctx.tuning.limits.sight;
        let now = self.ctx.now;
        let id = self.beliefs.own.id;
        let origin = self.beliefs.own.body.origin;
        let view = self.view;
        // A missile that has passed is forgotten at once, but one that bounces about stays a danger.
        let lingers =
            |threat: &Threat| self.ctx.rules().weapon(threat.missile.weapon).is_some_and(|weapon| weapon.bounce > 0.0);
        self.beliefs.threats.retain(|threat| {
            now - threat.seen_at < if lingers(threat) { limits.missile_foresight_ms } else { limits.blink_ms }
        });
        // A grenade is heard to burst.
        if self.ctx.knowledge.is_tactical {
            let earshot = self.ctx.tuning.limits.hearing.loud_range;
            let flies = |id: u32| view.snapshot.missiles.binary_search_by_key(&id, |missile| missile.id).is_ok();
            let is_thrown =
                |it: &Threat| self.ctx.rules().weapon(it.missile.weapon).is_some_and(|it| it.handling.thrown);
            let has_burst = |it: &Threat| !flies(it.missile.id) && it.burst.0.distance(origin) <= earshot;
            self.beliefs.threats.retain(|it| !(is_thrown(it) && has_burst(it)));
        }
        let near = view.shared.missiles.near(origin, limits.detail_range).map(|index| &view.snapshot.missiles[index]);
        for missile in near.filter(|missile| is_nearing(self.ctx.tuning, missile, origin)) {
            // A grenade clatters, so one within its own reach is noticed from any side, and whoever threw it.
            let clatters = self.ctx.knowledge.is_tactical
                && self.ctx.rules().weapon(missile.weapon).is_some_and(|weapon| {
                    let is_leaving = missile.velocity.dot(missile.position - origin) > 0.0 && missile.owner == Some(id);
                    weapon.handling.thrown
                        && !is_leaving
                        && missile.position.distance(origin) < weapon.splash_radius + self.ctx.width()
                });
            if !clatters && (missile.owner == Some(id) || !eyes.could_make_out(missile.position)) {
                continue;
            }
            let known = self.beliefs.threats.iter().position(|threat| threat.missile.id == missile.id);
            let is_needless = known.map_or(self.beliefs.threats.is_full(), |index| {
                let threat = &self.beliefs.threats[index];
                threat.missile.velocity == missile.velocity && now - threat.seen_at < limits.missile_recheck_ms
            });
            if is_needless || !eyes.has_line_to(missile.position) {
                continue;
            }
            match known {
                Some(index) => {
                    let threat = self.beliefs.threats[index];
                    let bounced = (missile.velocity - threat.missile.velocity).truncate().length() > 1.0;
                    let burst = if bounced { self.burst(missile) } else { threat.burst };
                    self.beliefs.threats[index] = Threat { missile: *missile, seen_at: now, burst, ..threat }
                }
                None => {
                    let noticed_at = now + self.reaction(true);
                    self.beliefs.threats.push(Threat {
                        missile: *missile,
                        noticed_at,
                        seen_at: now,
                        burst: self.burst(missile),
                    });
                }
            }
        }
    }

    /// Where and when a missile will burst. One without splash is a danger only in passing, and is not flown.
    fn burst(&self, missile: &Missile) -> (Vec3, Millis) {
        let limits = &self.ctx.tuning.limits.sight;
        let mut flight = MissileFlight::seen(missile.position, missile.velocity, 0);
        let weapon = self.ctx.rules().weapon(missile.weapon);
        match weapon.filter(|weapon| weapon.splash_radius > self.ctx.width()) {
            Some(weapon) if weapon.handling.thrown => {
                flight.advance(&self.beliefs.scene(self.ctx), weapon, limits.grenade_foresight_ms)
            }
            Some(weapon) => flight.advance(&self.beliefs.scene(self.ctx), weapon, limits.missile_foresight_ms),
            None => return (missile.position, self.ctx.now + limits.missile_foresight_ms),
        }
        (flight.position, self.ctx.now + flight.age_ms)
    }

    /// Goes round the item spots nearby, a few in each frame.
    pub(super) fn look_at_items(&mut self, eyes: &Eyes, pvs_row: PvsRow) {
        let limits = &self.ctx.tuning.limits.sight;
        let ctx = self.ctx;
        let now = self.ctx.now;
        let shared = self.view.shared;
        let last = self.beliefs.next_look;
        let origin = self.beliefs.own.body.origin;
        let mut looks = 0;
        let near = ctx.knowledge.spots_near(origin, limits.detail_range);
        let in_turn = near.clone().after(last).chain(near.take_while(|spot| *spot <= last));
        for spot in in_turn.take((limits.items_considered * ctx.frame_seconds()) as usize + 1) {
            self.beliefs.next_look = spot;
            let SpotState { position, cluster, present } = shared.spots[spot];
            let timer = &mut self.beliefs.items[spot];
            let underfoot =
                position.distance_squared(origin) < limits.item_underfoot_range * limits.item_underfoot_range;
            if !underfoot
                && (!eyes.could_make_out(position)
                    || now - timer.checked_at < limits.item_recheck_ms
                    || (timer.timed && now < timer.due_at))
            {
                continue;
            }
            looks += 1;
            if underfoot || (!pvs_row.hides(cluster) && eyes.has_line_to(position)) {
                match present {
                    true => timer.see_present(now),
                    false => {
                        let known = &ctx.knowledge.spots[spot];
                        let reckons = known.major && self.rng.chance(self.skill.anticipation);
                        timer.see_missing(ctx.tuning, now, known.respawn_ms, reckons);
                    }
                }
            }
            if looks == limits.item_looks_per_frame {
                break;
            }
        }
    }

    pub(super) fn look_at_dropped_items(&mut self, eyes: &Eyes) {
        let limits = &self.ctx.tuning.limits.sight;
        if !self.is_own_turn(limits.dropped_item_period_ms) {
            return;
        }
        let now = self.ctx.now;
        let memory_ms = self.ctx.tuning.attention.dropped_item_memory_ms;
        let dropped = &mut self.beliefs.dropped_items;
        dropped.retain(|(item, seen_at)| now - *seen_at < memory_ms && !eyes.makes_out(item.position));
        let visible = self
            .view
            .shared
            .dropped_items
            .near(eyes.at, limits.detail_range)
            .filter(|item| eyes.makes_out(item.position));
        dropped.extend(visible.take(dropped.remaining_capacity()).map(|item| (*item, now)));
    }
}
