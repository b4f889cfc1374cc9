//! Objectives that the bot carries or comes upon, and what team-mates call out.

use super::{Eyes, Sensing};
use crate::math::{Millis, Vec3};

/// Something secret is noticed within this many units even behind the bot.
const STUMBLE_RANGE: f32 = 200.0;
const SEARCH_EVERY_MS: Millis = 200;
/// A call-out matters within this many units, unless it is of a carrier. It is vague by about this many.
const CALL_OUT: (f32, f32) = (1100.0, 60.0);

impl Sensing<'_> {
    pub(super) fn mind_objectives(&mut self, eyes: &Eyes) {
        let (atlas, own, objectives) = (self.atlas, &self.beliefs.own, &self.view.snapshot.objectives);
        let team = if atlas.rules().mode.teams { own.team } else { 0 };
        let (id, origin) = (own.id, own.body.origin);
        self.beliefs.carrying = objectives.iter().find(|objective| objective.carrier == Some(id)).copied();
        let loose =
            || objectives.iter().filter(|objective| objective.secret && objective.is_loose() && objective.is_for(team));
        self.beliefs.lost_something = loose().any(|objective| objective.recovers);
        self.beliefs.found = self.beliefs.found.filter(|found| loose().any(|objective| objective.id == found.id));
        if (atlas.now + 50 * Millis::from(id)).rem_euclid(SEARCH_EVERY_MS) < atlas.frame_ms {
            let stumbles = |point: Vec3| point.distance(origin) < STUMBLE_RANGE && eyes.has_line_to(point);
            let noticed = loose().filter(|objective| stumbles(objective.position) || eyes.sees(objective.position));
            let nearest = noticed
                .min_by(|a, b| a.position.distance_squared(origin).total_cmp(&b.position.distance_squared(origin)));
            self.beliefs.found = nearest.copied().or(self.beliefs.found);
        }
    }

    pub(super) fn hear_call_outs(&mut self) {
        let (atlas, origin) = (self.atlas, self.beliefs.own.body.origin);
        let channel = self.beliefs.channel(atlas);
        for sighting in channel.call_outs.iter().filter(|_| atlas.radio.turned_at == atlas.now) {
            let carries = || channel.objectives.iter().any(|objective| objective.carrier == Some(sighting.enemy));
            let stale = self.beliefs.contact(sighting.enemy).is_some_and(|known| known.heard_of_at() >= sighting.at);
            let gone = atlas.scoreboard.team_of(sighting.enemy).is_none_or(|team| team == self.beliefs.own.team);
            if stale || gone || (sighting.position.distance(origin) > CALL_OUT.0 && !carries()) {
                continue;
            }
            let position = sighting.position + CALL_OUT.1 * Vec3::new(self.rng.bell(), self.rng.bell(), 0.0);
            if let Some(contact) = self.beliefs.track(atlas, sighting.enemy, true, position) {
                (contact.position, contact.velocity, contact.known_at) =
                    (position, Vec3::ZERO, contact.known_at.min(atlas.now));
                contact.sense(sighting.at, &atlas.rules().vitals);
            }
        }
    }
}
