//! What a bot tells of its mind.

use super::beliefs::Contact;
use super::{Bot, Knowledge};
use crate::frame::{Accuracy, Activity, Belief, Choice, DebugLine, Explanation, Life, LineKind};
use crate::math::{Millis, Vec3};

/// Someone who has not been sensed for this long is left out of the picture.
const DRAWN_MS: Millis = 15_000;

impl Bot {
    pub fn explain(&self, knowledge: &Knowledge) -> Explanation {
        let (beliefs, idle) = (&self.beliefs, Explanation { skill: self.skill.dial, ..Explanation::default() });
        match beliefs.own.life {
            Life::Absent => idle,
            Life::Dead => Explanation { activity: Activity::Dead, ..idle },
            Life::Alive => Explanation {
                activity: self.plan.activity,
                goal: self.legs.destination(),
                item: self.plan.item().map(|spot| knowledge.spots[spot].kind),
                target: self.target().map(|target| (target.id, target.position)),
                weapon: self.arsenal.wanted(&beliefs.own),
                odds: self.plan.odds.map(|odds| odds.chance),
                ..idle
            },
        }
    }

    /// All that it weighed when it last deliberated, the best first.
    pub fn choices(&self) -> &[Choice] {
        &self.plan.choices
    }

    /// The corners of its path that it has yet to pass.
    pub fn way_ahead(&self) -> impl Iterator<Item = Vec3> {
        self.legs.way_ahead().filter(|_| self.beliefs.is_alive())
    }

    fn remembered(&self) -> impl Iterator<Item = &Contact> {
        self.beliefs.contacts.iter().filter(|contact| self.beliefs.now - contact.sensed_at < DRAWN_MS)
    }

    pub fn beliefs(&self, knowledge: &Knowledge) -> impl Iterator<Item = Belief> {
        let now = self.beliefs.now;
        self.remembered().map(move |contact| {
            let (health, armor) = contact.vitals(now, &knowledge.rules.vitals);
            let Contact { id: player, enemy, position, weapon, .. } = *contact;
            let (in_view, age_ms) = (contact.seen_at == now, now - contact.sensed_at);
            Belief { player, enemy, in_view, position, age_ms, health, armor, weapon }
        })
    }

    pub fn accuracy(&self) -> impl Iterator<Item = Accuracy> {
        self.arsenal.record.rows()
    }

    pub fn debug_lines(&self, knowledge: &Knowledge) -> impl Iterator<Item = DebugLine> {
        let (beliefs, movement) = (&self.beliefs, &knowledge.rules.movement);
        let (origin, eye) = (beliefs.own.body.origin, crate::movement::eye(movement, &beliefs.own.body));
        let line = |kind, from, to| DebugLine { kind, from, to };
        let upright =
            move |kind, at: Vec3| line(kind, at + Vec3::Z * movement.hull.min.z, at + Vec3::Z * movement.hull.max.z);
        let path = self
            .legs
            .way_ahead()
            .scan(origin, move |from, to| Some(line(LineKind::Path, std::mem::replace(from, to), to)));
        let lost = self.suspicion.and_then(|lost| beliefs.contact(lost.id));
        let guesses = lost.into_iter().flat_map(|lost| lost.trail.places());
        let threats =
            beliefs.threats.iter().map(move |threat| line(LineKind::Threat, threat.missile.position, threat.burst.0));
        path.chain(self.intent.mark().map(|mark| line(LineKind::Aim, eye, mark)))
            .chain(self.suspicion.and_then(|lost| lost.corner).map(|corner| line(LineKind::Corner, eye, corner)))
            .chain(self.remembered().map(move |contact| upright(LineKind::Contact, contact.position)))
            .chain(guesses.map(move |guess| upright(LineKind::Guess, guess.point)))
            .chain(threats)
            .filter(|_| beliefs.is_alive())
    }
}
