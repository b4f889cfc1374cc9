//! What a bot tells of its mind, for debugging and for replays.

use super::bot::Bot;
use super::knowledge::Knowledge;
use super::memory::Contact;
use super::time::LONG_AGO;
use crate::frame::{Accuracy, Activity, Belief, Choice, DebugLine, Explanation, Life, LineKind, Trouble};
use crate::math::{Millis, Vec3};
use crate::movement;

/// Someone who has not been sensed for this long is left out of the picture.
const DRAWN_MS: Millis = 15_000;

impl Bot {
    pub fn explain(&self, knowledge: &Knowledge) -> Explanation {
        let decision = self.goals.decision(&self.memory);
        let beliefs = &self.memory.beliefs;
        let idle = Explanation { skill: self.skill.rating, ..Explanation::default() };
        match beliefs.own.life {
            Life::Absent => idle,
            Life::Dead => Explanation { activity: Activity::Dead, ..idle },
            Life::Alive => Explanation {
                activity: self.goals.activity(),
                goal: self.locomotion.destination(),
                item: self.goals.item().map(|spot| knowledge.spots[spot].kind),
                target: decision.target.map(|target| (target.id, target.position)),
                weapon: decision.weapon,
                odds: self.goals.win_chance(),
                trouble: self.locomotion.trouble(),
                host_goal: self.goals.host_goal(),
                holds_fire: self.holds_fire,
                ..idle
            },
        }
    }

    /// Its trouble, or the lack of any, if that was news at this time.
    pub(crate) fn trouble_told_at(&self, time: Millis) -> Option<Option<Trouble>> {
        (self.locomotion.trouble_told_at() == time).then(|| self.locomotion.trouble())
    }

    /// All that it weighed when it last deliberated, the best first.
    pub fn choices(&self) -> &[Choice] {
        self.goals.choices()
    }

    /// The corners of its path that it has yet to pass.
    pub fn way_ahead(&self) -> impl Iterator<Item = Vec3> {
        self.locomotion.way_ahead().filter(|_| self.memory.beliefs.is_alive())
    }

    fn remembered(&self) -> impl Iterator<Item = &Contact> {
        self.memory.beliefs.contacts.iter().filter(|contact| self.memory.beliefs.now - contact.sensed_at < DRAWN_MS)
    }

    pub fn beliefs(&self, knowledge: &Knowledge) -> impl Iterator<Item = Belief> {
        let now = self.memory.beliefs.now;
        self.remembered().map(move |contact| {
            let (health, armor) = contact.vitals(self.tuning(), now, knowledge);
            let Contact { id: player, enemy, position, weapon, relation, velocity, .. } = *contact;
            let in_view = contact.seen_at == now;
            let age_ms = now - contact.sensed_at;
            let ago = |time: Millis| (time > LONG_AGO).then(|| now - time);
            Belief {
                player,
                enemy,
                in_view,
                position,
                age_ms,
                health,
                armor,
                weapon,
                relation,
                velocity,
                is_noticed: now >= contact.known_at,
                seen_ms_ago: ago(contact.seen_at),
                attacked_ms_ago: ago(contact.hurt_me_at),
            }
        })
    }

    pub fn accuracy(&self) -> impl Iterator<Item = Accuracy> {
        self.memory.accuracy.rows()
    }

    pub fn debug_lines(&self, knowledge: &Knowledge) -> impl Iterator<Item = DebugLine> {
        let beliefs = &self.memory.beliefs;
        let rules = &knowledge.rules.movement;
        let origin = beliefs.own.body.origin;
        let eye = movement::eye(rules, &beliefs.own.body);
        let line = |kind, from, to| DebugLine { kind, from, to };
        let upright =
            move |kind, at: Vec3| line(kind, at + Vec3::Z * rules.hull.min.z, at + Vec3::Z * rules.hull.max.z);
        let path = self
            .locomotion
            .way_ahead()
            .scan(origin, move |from, to| Some(line(LineKind::Path, std::mem::replace(from, to), to)));
        let lost = self.memory.lost_enemy.and_then(|lost| beliefs.contact(lost.id));
        let particles = lost.into_iter().flat_map(|lost| lost.particles.places());
        let threats =
            beliefs.threats.iter().map(move |threat| line(LineKind::Threat, threat.missile.position, threat.burst.0));
        path.chain(self.combat.aim_point().map(|mark| line(LineKind::Aim, eye, mark)))
            .chain(
                self.memory.lost_enemy.and_then(|lost| lost.corner).map(|corner| line(LineKind::Corner, eye, corner)),
            )
            .chain(self.remembered().map(move |contact| upright(LineKind::Contact, contact.position)))
            .chain(particles.map(move |particle| upright(LineKind::Guess, particle.point)))
            .chain(threats)
            .filter(|_| beliefs.is_alive())
    }
}
