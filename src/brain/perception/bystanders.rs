//! Seeing the neutral players whom a shot might hit. There may be more of them than a bot keeps track of.

use super::index::sight_points;
use super::sensing::Sensing;
use crate::brain::eyes::Eyes;
use crate::frame::{Life, PlayerId};
use crate::math::Vec3;
use crate::rules::Relation;

impl Sensing<'_> {
    pub(super) fn look_at_bystanders(&mut self, eyes: &Eyes) {
        let ctx = self.ctx;
        self.beliefs.bystanders.clear();
        if ctx.scoreboard.factions.is_empty() || self.beliefs.enemies(ctx.now).next().is_none() {
            return;
        }
        let offside = |point: &Vec3| (*point - eyes.at).reject_from_normalized(eyes.forward).length_squared();
        for other in self.view.snapshot.players.iter().filter(|other| other.life == Life::Alive) {
            let origin = other.body.origin;
            if !eyes.faces(origin) || !self.is_bystander(other.id) {
                continue;
            }
            let kept = &mut self.beliefs.bystanders;
            let place = kept.partition_point(|nearer| offside(nearer) <= offside(&origin));
            if place < kept.capacity() && sight_points(ctx, other).into_iter().any(|point| eyes.has_line_to(point)) {
                kept.truncate(kept.capacity() - 1);
                kept.insert(place, origin);
            }
        }
    }

    fn is_bystander(&self, id: PlayerId) -> bool {
        self.beliefs.relation_to(self.ctx, id) == Relation::Neutral && !self.is_enemy(id)
    }
}
