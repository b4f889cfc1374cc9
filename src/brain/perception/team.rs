//! Objectives that the bot carries or comes upon, and what team-mates call out.

use super::sensing::Sensing;
use crate::brain::eyes::Eyes;
use crate::math::Vec3;

impl Sensing<'_> {
    pub(super) fn look_at_objectives(&mut self, eyes: &Eyes) {
        let ctx = self.ctx;
        let own = &self.beliefs.own;
        let objectives = &self.view.snapshot.objectives;
        let team = if ctx.rules().mode.teams { own.team } else { 0 };
        let id = own.id;
        let origin = own.body.origin;
        self.beliefs.carrying = objectives.iter().find(|objective| objective.carrier == Some(id)).copied();
        let loose =
            || objectives.iter().filter(|objective| objective.secret && objective.is_loose() && objective.is_for(team));
        self.beliefs.own_objective_is_loose = loose().any(|objective| objective.recovers);
        self.beliefs.found = self.beliefs.found.filter(|found| loose().any(|objective| objective.id == found.id));
        if self.is_own_turn(ctx.tuning.limits.sight.objective_period_ms) {
            let is_near = |point: Vec3| {
                point.distance(origin) < ctx.tuning.limits.sight.objective_near_range && eyes.has_line_to(point)
            };
            let noticed = loose().filter(|objective| is_near(objective.position) || eyes.sees(objective.position));
            let nearest = noticed
                .min_by(|a, b| a.position.distance_squared(origin).total_cmp(&b.position.distance_squared(origin)));
            self.beliefs.found = nearest.copied().or(self.beliefs.found);
        }
    }

    pub(super) fn hear_call_outs(&mut self) {
        let ctx = self.ctx;
        let origin = self.beliefs.own.body.origin;
        let channel = self.beliefs.channel(ctx);
        for sighting in channel.call_outs.iter().filter(|_| channel.refreshed_at == ctx.now) {
            let carries = || channel.objectives.iter().any(|objective| objective.carrier == Some(sighting.enemy));
            let stale = self.beliefs.contact(sighting.enemy).is_some_and(|known| known.heard_of_at() >= sighting.at);
            if stale
                || !self.is_enemy(sighting.enemy)
                || (sighting.position.distance(origin) > ctx.tuning.limits.hearing.call_out_range && !carries())
            {
                continue;
            }
            let position = sighting.position
                + ctx.tuning.limits.hearing.call_out_error * Vec3::new(self.rng.gaussian(), self.rng.gaussian(), 0.0);
            if let Some(contact) = self.beliefs.track(ctx, sighting.enemy, true, position) {
                contact.position = position;
                contact.velocity = Vec3::ZERO;
                contact.known_at = contact.known_at.min(ctx.now);
                contact.sense(ctx, sighting.at);
            }
        }
        if channel.refreshed_at != ctx.now {
            return;
        }
        for call in &channel.item_calls {
            let Some(timer) = self.beliefs.items.get_mut(call.spot) else { continue };
            let is_news =
                call.taken_at > timer.taken_at && (call.taken_at > timer.checked_at || timer.due_at > ctx.now);
            if is_news && self.rng.chance(self.skill.cooperation * ctx.tuning.teamwork.item_calls) {
                timer.witness_pickup(call.taken_at, call.due_at, false);
            }
        }
    }
}
