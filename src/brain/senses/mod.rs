//! The only part of the brain that reads the snapshot. A [`View`] keeps it private, and writes into a bot's beliefs
//! just what that bot can see, hear or feel.

mod briefing;
mod eyes;
mod hearing;
mod observation;
mod sight;
mod sightlines;
mod things;
mod touch;

use super::atlas::Atlas;
use super::beliefs::{Beliefs, News};
use super::skill::Skill;
use crate::frame::{Life, Player, PlayerId, Snapshot};
use crate::math::{Millis, Rng, Vec3};

pub(super) use eyes::Eyes;
pub use observation::Observation;
pub(super) use sightlines::Sightlines;
pub(super) use touch::DAMAGE_BOOST;

/// Doors and lifts are heard moving within this many units.
const MOVER_EARSHOT: f32 = 700.0;

#[derive(Clone, Copy)]
pub struct View<'a> {
    snapshot: &'a Snapshot,
    shared: &'a Observation,
}

/// One bot sensing one frame.
struct Sensing<'a> {
    view: View<'a>,
    atlas: &'a Atlas<'a>,
    skill: &'a Skill,
    rng: &'a mut Rng,
    beliefs: &'a mut Beliefs,
    sightlines: &'a mut Sightlines,
}

impl View<'_> {
    fn player(&self, id: PlayerId) -> Option<&Player> {
        let index = self.shared.player_indices[usize::from(id)];
        self.snapshot.players.get(usize::from(index)).filter(|player| player.id == id)
    }

    pub(super) fn inform(
        &self,
        atlas: &Atlas,
        skill: &Skill,
        rng: &mut Rng,
        beliefs: &mut Beliefs,
        target: Option<PlayerId>,
        sightlines: &mut Sightlines,
    ) {
        let (before, own) = (beliefs.own, self.player(beliefs.own.id));
        (beliefs.present, beliefs.now) = (own.is_some(), atlas.now);
        beliefs.own = own.copied().unwrap_or(Player { life: Life::Absent, ..before });
        let spawned = beliefs.own.life == Life::Alive && before.life != Life::Alive;
        beliefs.news =
            News { spawned, teleported: !spawned && beliefs.own.teleports != before.teleports, ..News::default() };
        if beliefs.own.life != before.life {
            beliefs.life_changed_at = atlas.now;
        }
        let (teams, team) = (atlas.rules().mode.teams, beliefs.own.team);
        let is_as_it_was =
            |id, enemy| atlas.scoreboard.team_of(id).is_some_and(|other| enemy == (!teams || other != team));
        if !beliefs.contacts.iter().all(|contact| is_as_it_was(contact.id, contact.enemy)) {
            beliefs.contacts.retain(|contact| is_as_it_was(contact.id, contact.enemy));
        }
        let mut sensing = Sensing { view: *self, atlas, skill, rng, beliefs, sightlines };
        if sensing.beliefs.is_alive() {
            sensing.follow_movers();
            sensing.look(target);
            sensing.hear_call_outs();
        }
        sensing.feel();
        sensing.listen();
    }
}

impl Sensing<'_> {
    fn is_enemy(&self, other: &Player) -> bool {
        !self.atlas.rules().mode.teams || other.team != self.beliefs.own.team
    }

    /// A time to react in, which varies as a person's does: never much quicker than usual, sometimes much slower.
    fn reaction(&mut self, expected: bool) -> Millis {
        const EXPECTED_SHARE: f32 = 0.85;
        let spread = libm::expf(0.16 * self.rng.bell()).max(0.82);
        (self.skill.reaction_ms * spread * if expected { EXPECTED_SHARE } else { 1.0 }) as Millis
    }

    /// What moves by the clock alone is known everywhere. What players set going is known only within earshot.
    fn follow_movers(&mut self) {
        let (atlas, shared) = (self.atlas, self.view.shared);
        let origin = self.beliefs.own.body.origin;
        for (index, course) in atlas.knowledge.courses.iter().enumerate() {
            let known = course
                .is_none_or(|course| course.nearest(origin).distance_squared(origin) < MOVER_EARSHOT * MOVER_EARSHOT);
            (self.beliefs.movers[index], self.beliefs.mover_velocities[index]) = if known {
                (shared.movers[index], shared.mover_velocities[index])
            } else {
                (atlas.knowledge.movers[index], Vec3::ZERO)
            };
        }
    }
}
