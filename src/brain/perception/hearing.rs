//! Hearing: sounds, movers, and what the game announces.

use super::index::{Loudness, PICKUP_REACH};
use super::sensing::Sensing;
use crate::brain::memory::Contact;
use crate::brain::team::ItemCall;
use crate::frame::{Cause, Event, EventKind, FirePolicy, PlayerId};
use crate::math::{Millis, Vec3, seconds};
use crate::rules::WeaponRules;

impl Sensing<'_> {
    pub(super) fn listen(&mut self) {
        let own = self.beliefs.own.id;
        let origin = self.beliefs.own.body.origin;
        let shared = self.view.shared;
        let events = &self.view.snapshot.events;
        shared.events_of(own).for_each(|index| self.notice_own(&events[index], shared.event_spots[index]));
        if self.beliefs.is_alive() {
            let limits = &self.ctx.tuning.limits.hearing;
            let keenness = self.ctx.control.hearing_range.map_or(1.0, |range| range / limits.loud_range.max(1.0));
            let farthest = limits.loud_range.max(limits.soft_range).max(limits.footstep_range);
            // Steps are lost in the din of a melee, to a mind that is full already.
            let is_drowned = self.ctx.is_melee() && self.beliefs.contacts.is_full();
            for sound in shared.sounds.near(origin, keenness * farthest) {
                let range = keenness
                    * match sound.loudness {
                        Loudness::Footstep if is_drowned => 0.0,
                        Loudness::Footstep => limits.footstep_range,
                        Loudness::Soft => limits.soft_range,
                        Loudness::Loud => limits.loud_range,
                    };
                let index = sound.event as usize;
                if events[index].player == Some(own) {
                    self.beliefs.has_footsteps |= matches!(sound.loudness, Loudness::Footstep);
                } else if sound.position.distance_squared(origin) < range * range {
                    self.hear(&events[index], shared.event_spots[index]);
                }
            }
        }
        if !shared.dead.is_empty() {
            self.note_deaths();
        }
    }

    /// What moves by the clock alone is known everywhere. What players set going is known only within earshot.
    /// `before` is the time of the last frame.
    pub(super) fn follow_movers(&mut self, before: Millis) {
        let knowledge = self.ctx.knowledge;
        let shared = self.view.shared;
        let origin = self.beliefs.own.body.origin;
        let range = self.ctx.tuning.limits.hearing.mover_range;
        for (index, swept) in knowledge.courses.iter().enumerate() {
            let known = swept.is_none_or(|swept| swept.nearest(origin).distance_squared(origin) < range * range);
            if swept.is_some() && !self.beliefs.is_alive() {
                continue;
            }
            let (pose, mut velocity) = if known {
                (shared.movers[index], shared.mover_velocities[index])
            } else {
                (knowledge.movers[index], Vec3::ZERO)
            };
            let was_at = std::mem::replace(&mut self.beliefs.movers[index], pose).origin;
            if was_at != pose.origin {
                let has_left_rest = was_at == knowledge.movers[index].origin;
                self.beliefs.mover_clocks[index].note_move((before, self.ctx.now), has_left_rest);
                // A host need not tell velocities.
                if swept.is_none() && velocity == Vec3::ZERO {
                    velocity = (pose.origin - was_at) / seconds(self.ctx.now - before);
                }
            }
            self.beliefs.mover_velocities[index] = velocity;
        }
    }

    /// Every death is announced to all.
    fn note_deaths(&mut self) {
        let rules = self.ctx.rules();
        let now = self.ctx.now;
        let dead = &self.view.shared.dead;
        let own = self.beliefs.own.id;
        if let Ok(at) = dead.binary_search_by_key(&own, |(victim, _)| *victim)
            && let EventKind::Death { killer, cause } = self.view.snapshot.events[dead[at].1 as usize].kind
        {
            let is_players_doing = matches!(cause, Cause::Weapon(_) | Cause::Telefrag | Cause::Suicide);
            self.beliefs.news.killed_by_level = Some(!is_players_doing && killer.is_none_or(|killer| killer == own));
        }
        for contact in &mut self.beliefs.contacts {
            let Ok(at) = dead.binary_search_by_key(&contact.id, |(victim, _)| *victim) else { continue };
            if let EventKind::Death { killer, cause: Cause::Weapon(weapon) } =
                self.view.snapshot.events[dead[at].1 as usize].kind
                && rules.commands_run_in_slot_order
                && killer > Some(own)
                && rules.weapon(weapon).is_some_and(WeaponRules::is_hitscan)
            {
                self.beliefs.news.killed_after_own_turn = Some(contact.id);
            }
            contact.note_death(now, &rules.vitals);
        }
    }

    fn notice_own(&mut self, event: &Event, spot: Option<usize>) {
        match event.kind {
            EventKind::Fire { weapon } => self.beliefs.news.fired = Some(weapon),
            EventKind::Score => self.beliefs.news.scored = true,
            EventKind::Pickup { item } => {
                self.beliefs.news.picked_up = Some(item);
                self.time_item(spot, event.player);
                self.beliefs
                    .dropped_items
                    .retain(|(dropped, _)| dropped.position.distance(event.position) > PICKUP_REACH.0);
            }
            _ => {}
        }
    }

    fn hear(&mut self, event: &Event, spot: Option<usize>) {
        let rules = self.ctx.rules();
        let tuning = self.ctx.tuning;
        let now = self.ctx.now;
        match event.kind {
            EventKind::Pickup { .. } => self.time_item(spot, event.player),
            EventKind::ItemRespawn { .. } => {
                spot.into_iter().for_each(|spot| self.beliefs.items[spot].see_present(now))
            }
            _ => {}
        }
        let provokes = self.ctx.control.fire != FirePolicy::AtWill && self.is_fired_at_bot(event);
        let Some(contact) = event.player.and_then(|id| self.locate_by_ear(id, event.position)) else { return };
        match event.kind {
            EventKind::Fire { weapon } => {
                contact.weapon = weapon;
                contact.hurt_me_at = if provokes { now } else { contact.hurt_me_at };
            }
            EventKind::Pain { health } => contact.hear_pain(tuning, health, &rules.vitals),
            EventKind::Pickup { item } => rules.item(item).into_iter().for_each(|item| contact.pick_up(item.effect)),
            _ => {}
        }
    }

    /// Whether the event is a shot by someone in view, who is aiming at the bot or close by it.
    fn is_fired_at_bot(&self, event: &Event) -> bool {
        let in_view = |id: &PlayerId| self.beliefs.contact(*id).is_some_and(|contact| contact.seen_at == self.ctx.now);
        let shooter = event.player.filter(in_view).and_then(|id| self.view.player(id));
        shooter.filter(|_| matches!(event.kind, EventKind::Fire { .. })).is_some_and(|shooter| {
            let offset = self.beliefs.own.body.origin - shooter.body.origin;
            let aim = shooter.body.view.forward();
            let miss = offset.reject_from_normalized(aim).length();
            offset.dot(aim) > 0.0 && miss < self.ctx.tuning.control.near_miss * self.ctx.width()
        })
    }

    fn time_item(&mut self, spot: Option<usize>, taker: Option<PlayerId>) {
        let Some(spot) = spot else { return };
        let ctx = self.ctx;
        let origin = self.beliefs.own.body.origin;
        let is_own = taker == Some(self.beliefs.own.id);
        let by_enemy = !is_own && taker.is_some_and(|id| self.is_enemy(id));
        let has_heard = |enemy: &Contact| {
            ctx.now - enemy.sensed_at < ctx.tuning.item_timers.overheard_ms
                && enemy.position.distance(origin) < ctx.tuning.limits.hearing.soft_range
        };
        let is_known_to_enemy = by_enemy || self.beliefs.enemies(ctx.now).any(has_heard);
        let count_ms = ctx.knowledge.spots[spot].respawn_ms as f32 * (1.0 + self.skill.miscount * self.rng.gaussian());
        let timer = &mut self.beliefs.items[spot];
        timer.witness_pickup(ctx.now, ctx.now + count_ms as Millis, is_known_to_enemy);
        timer.is_own = is_own;
        timer.enemy_takes = timer.enemy_takes.saturating_add(by_enemy.into());
        if ctx.knowledge.spots[spot].major {
            self.beliefs.item_call = Some(ItemCall { spot, taken_at: ctx.now, due_at: timer.due_at });
        }
    }

    /// Notes roughly where a player is, unless it is in view.
    pub(super) fn locate_by_ear(&mut self, id: PlayerId, truth: Vec3) -> Option<&mut Contact> {
        let ctx = self.ctx;
        let now = self.ctx.now;
        let limits = &ctx.tuning.limits.hearing;
        let known = self.beliefs.contact(id);
        if known.is_some_and(|contact| contact.seen_at == now) {
            return self.beliefs.contact_mut(id);
        }
        // A stream of shots is one sound.
        let same_sound_ms = if ctx.is_melee() { limits.melee_same_sound_ms } else { limits.same_sound_ms };
        if known.is_some_and(|contact| now - contact.sensed_at < same_sound_ms) {
            return self.beliefs.contact_mut(id);
        }
        let is_enemy = || Some(self.is_enemy(self.view.player(id)?.id));
        let enemy = known.map(|contact| contact.enemy).or_else(is_enemy)?;
        // In a crowd, only what is nearer than something already in mind is attended to.
        if known.is_none() && ctx.forced_target != Some(id) {
            let find = || self.beliefs.most_remote(ctx).map_or(f32::INFINITY, |(_, worst)| worst);
            let worst = *self.most_remote.get_or_insert_with(find);
            if !self.beliefs.displaces(ctx, truth, enemy, worst - ctx.tuning.attention.sound_handicap) {
                return None;
            }
        }
        self.most_remote = None;
        // A last shot or cry may come with the news of a death.
        if known.is_some_and(|contact| contact.died_at == now) {
            return None;
        }
        let first_news = known.is_none_or(|contact| contact.known_at == Millis::MAX);
        let known_at = if first_news { now + self.reaction(true) } else { Millis::MAX };
        let error = Vec3::new(self.rng.gaussian(), self.rng.gaussian(), limits.height_error * self.rng.gaussian());
        let position = truth + error * (limits.position_error * truth.distance(self.beliefs.own.body.origin));
        let contact = self.beliefs.track(ctx, id, enemy, position)?;
        // Sounds in quick succession are averaged, as their errors cancel.
        let trust = ((now - contact.sensed_at) as f32 / limits.averaging_ms).clamp(limits.least_new_weight, 1.0);
        contact.position = contact.position.lerp(position, trust);
        contact.velocity = Vec3::ZERO;
        contact.known_at = contact.known_at.min(known_at);
        contact.sense(ctx, now);
        Some(contact)
    }
}
