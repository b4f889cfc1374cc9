//! What a bot does in a frame, in what order, and how often.

use super::tuning::Tuning;
use crate::frame::PlayerId;
use crate::math::Millis;

/// How often a task runs, the most frequent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// On every call to step.
    Upkeep,
    /// Once for every new snapshot.
    Reflex,
    /// A few times a second, at moments that differ between bots, and when there is news.
    Deliberation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Takes in what the host has changed about the world.
    Review,
    /// Looks and listens.
    Perceive,
    /// Picks whom to fight.
    Target,
    /// Guesses where lost enemies are.
    Track,
    /// Works out what its order or its role asks.
    Duty,
    /// Picks a weapon.
    Weapon,
    /// Picks where to go.
    Goal,
    /// Gets a path there.
    Route,
    /// Decides the keys.
    Steer,
    /// Turns the view.
    Aim,
    /// Decides the buttons.
    Fire,
}

impl Task {
    pub const IN_ORDER: [Self; 11] = [
        Self::Review,
        Self::Perceive,
        Self::Target,
        Self::Track,
        Self::Duty,
        Self::Weapon,
        Self::Goal,
        Self::Route,
        Self::Steer,
        Self::Aim,
        Self::Fire,
    ];

    /// Its tier, and the tasks whose results it needs fresh from the same frame. What deliberation has decided stands
    /// until it is revised, and any task may read it.
    pub const fn needs(self) -> (Tier, &'static [Self]) {
        match self {
            Self::Review => (Tier::Upkeep, &[]),
            Self::Perceive => (Tier::Reflex, &[Self::Review]),
            Self::Target => (Tier::Reflex, &[Self::Perceive]),
            Self::Track => (Tier::Deliberation, &[Self::Perceive, Self::Target]),
            Self::Duty => (Tier::Deliberation, &[Self::Perceive]),
            Self::Weapon => (Tier::Deliberation, &[Self::Target, Self::Track]),
            Self::Goal => (Tier::Deliberation, &[Self::Target, Self::Track, Self::Duty, Self::Weapon]),
            Self::Route => (Tier::Reflex, &[Self::Review, Self::Perceive]),
            Self::Steer => (Tier::Reflex, &[Self::Target, Self::Route]),
            Self::Aim => (Tier::Reflex, &[Self::Target, Self::Steer]),
            Self::Fire => (Tier::Reflex, &[Self::Aim]),
        }
    }

    pub const fn tier(self) -> Tier {
        self.needs().0
    }
}

/// The offset between players, as a fraction of the period. It is near to the golden section, so that any number of neighbouring players' turns fall far apart.
const STAGGER: (Millis, Millis) = (23, 60);

/// When one bot deliberates.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct DeliberationTimer {
    player: PlayerId,
    last: Option<Millis>,
    urgent: bool,
}

impl DeliberationTimer {
    pub fn new(player: PlayerId) -> Self {
        Self { player, last: None, urgent: false }
    }

    /// Makes it due at once.
    pub fn hurry(&mut self) {
        self.last = None;
    }

    pub fn hurry_if(&mut self, condition: bool) {
        if condition {
            self.hurry();
        }
    }

    /// `urgent` news brings the next turn forward. `slack` multiplies the time between the others.
    pub fn is_due(&mut self, tuning: &Tuning, slack: f32, now: Millis, urgent: bool) -> bool {
        let period = (tuning.limits.reaction.deliberation_period_ms as f32 * slack) as Millis;
        let gap = tuning.limits.reaction.deliberation_gap_ms;
        let offset = Millis::from(self.player) * (period * STAGGER.0 / STAGGER.1);
        let turn = |time: Millis| (time + offset).div_euclid(period);
        self.urgent |= urgent;
        let due = self.last.is_none_or(|last| turn(last) != turn(now) || (self.urgent && now - last >= gap));
        if due {
            self.last = Some(now);
            self.urgent = false;
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_task_runs_before_its_inputs_or_more_often() {
        for (index, task) in Task::IN_ORDER.iter().enumerate() {
            for input in task.needs().1 {
                assert!(Task::IN_ORDER[..index].contains(input), "{task:?} runs before {input:?}");
                assert!(task.tier() as u8 >= input.tier() as u8, "{task:?} runs more often than {input:?}");
            }
        }
    }

    #[test]
    fn deliberation_is_spread_evenly_over_frames() {
        let mut timers: Vec<DeliberationTimer> = (0..24).map(DeliberationTimer::new).collect();
        let mut due_at =
            |now| timers.iter_mut().map(|timer| u32::from(timer.is_due(Tuning::DEFAULT, 1.0, now, false))).sum::<u32>();
        assert_eq!(due_at(0), 24);
        let counts: Vec<u32> = (1..=12).map(|frame| due_at(frame * 50)).collect();
        assert_eq!(counts.iter().sum::<u32>(), 48);
        assert!(counts.iter().all(|count| (3..=5).contains(count)), "{counts:?}");
    }
}
