//! What a bot does in a frame, in what order, and how often.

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
    Scan,
    /// Picks whom to fight.
    Target,
    /// Guesses where lost enemies are.
    Suspect,
    /// Works out what its order or its role asks.
    Serve,
    /// Picks a weapon.
    Arm,
    /// Picks where to go.
    Plan,
    /// Gets a path there.
    Route,
    /// Decides the keys.
    Step,
    /// Turns the view.
    Aim,
    /// Decides the buttons.
    Fire,
}

impl Task {
    pub const IN_ORDER: [Self; 11] = [
        Self::Review,
        Self::Scan,
        Self::Target,
        Self::Suspect,
        Self::Serve,
        Self::Arm,
        Self::Plan,
        Self::Route,
        Self::Step,
        Self::Aim,
        Self::Fire,
    ];

    /// Its tier, and the tasks whose results it needs fresh from the same frame. What deliberation has decided stands
    /// until it is revised, and any task may read it.
    pub const fn needs(self) -> (Tier, &'static [Self]) {
        match self {
            Self::Review => (Tier::Upkeep, &[]),
            Self::Scan => (Tier::Reflex, &[Self::Review]),
            Self::Target => (Tier::Reflex, &[Self::Scan]),
            Self::Suspect => (Tier::Deliberation, &[Self::Scan, Self::Target]),
            Self::Serve => (Tier::Deliberation, &[Self::Scan]),
            Self::Arm => (Tier::Deliberation, &[Self::Target, Self::Suspect]),
            Self::Plan => (Tier::Deliberation, &[Self::Target, Self::Suspect, Self::Serve, Self::Arm]),
            Self::Route => (Tier::Reflex, &[Self::Review, Self::Scan]),
            Self::Step => (Tier::Reflex, &[Self::Target, Self::Route]),
            Self::Aim => (Tier::Reflex, &[Self::Target, Self::Step]),
            Self::Fire => (Tier::Reflex, &[Self::Aim]),
        }
    }

    pub const fn tier(self) -> Tier {
        self.needs().0
    }
}

const PERIOD_MS: Millis = 300;
/// Even urgent news is not pondered more often than this.
const LEAST_GAP_MS: Millis = 100;
/// The golden section of the period, so that any number of neighbouring players' turns fall far apart.
const STAGGER_MS: Millis = 115;

/// When one bot deliberates.
#[derive(Clone, Debug)]
pub struct Turns {
    offset: Millis,
    last: Option<Millis>,
    urgent: bool,
}

impl Turns {
    pub fn new(player: PlayerId) -> Self {
        Self { offset: Millis::from(player) * STAGGER_MS, last: None, urgent: false }
    }

    pub fn hurry(&mut self) {
        self.last = None;
    }

    pub fn is_due(&mut self, now: Millis, urgent: bool) -> bool {
        self.urgent |= urgent;
        let turn = |time: Millis| (time + self.offset).div_euclid(PERIOD_MS);
        let due = self.last.is_none_or(|last| turn(last) != turn(now) || (self.urgent && now - last >= LEAST_GAP_MS));
        if due {
            (self.last, self.urgent) = (Some(now), false);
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
        let mut turns: Vec<Turns> = (0..24).map(Turns::new).collect();
        let mut due_at = |now| turns.iter_mut().map(|turns| u32::from(turns.is_due(now, false))).sum::<u32>();
        assert_eq!(due_at(0), 24);
        let counts: Vec<u32> = (1..=12).map(|frame| due_at(frame * 50)).collect();
        assert_eq!(counts.iter().sum::<u32>(), 48);
        assert!(counts.iter().all(|count| (3..=5).contains(count)), "{counts:?}");
    }
}
