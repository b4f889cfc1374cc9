//! Repeats the bots' real steps under each preset, and counts how many each gets right.

use crate::collision::Scene;
use crate::frame::{Command, EventKind, Life, Player, Snapshot};
use crate::math::{Bounds, Millis, Vec3};
use crate::movement;
use crate::rules::{MovementRules, Powers, Rules};

/// The latest steps that count.
const WINDOW: usize = 400;
/// Once the window is full, one step in so many frames is enough to follow a change.
const FRAMES_APART: usize = 4;
/// And one in so many to notice it, while the rules hold.
const FRAMES_APART_IF_RIGHT: usize = 16;
/// A step agrees if it ends this near, in units and in units a second. That allows for a game that rounds velocity, or
/// cuts a command into shorter steps.
const ORIGIN_TOLERANCE: f32 = 0.5;
const VELOCITY_TOLERANCE: f32 = 3.0;
/// Another player or a mover this near may have been in the way.
const CLEARANCE: Vec3 = Vec3::splat(64.0);
const LONGEST_STEP_MS: Millis = 200;

/// Whose acceleration, friction and air control a step is repeated with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handling {
    AsGiven,
    Quake3,
    Cpm,
    Kinematic,
}

impl Handling {
    const ALL: [Self; 4] = [Self::AsGiven, Self::Quake3, Self::Cpm, Self::Kinematic];

    fn applied_to(self, rules: MovementRules) -> MovementRules {
        match self {
            Self::AsGiven => rules,
            Self::Quake3 => rules.with_handling_of(&MovementRules::QUAKE3),
            Self::Cpm => rules.with_handling_of(&MovementRules::CPM),
            Self::Kinematic => rules.with_handling_of(&MovementRules::CHARACTER),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MovementFit {
    pub steps: u32,
    pub agreed: u32,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct MovementCheck {
    /// A bot as it was when it gave a command, until the next snapshot shows what came of that.
    trial: Option<(Player, Command)>,
    /// A ring, by step and then by `Handling`.
    #[serde(with = "serde_big_array::BigArray")]
    verdicts: [[bool; Handling::ALL.len()]; WINDOW],
    steps: usize,
    frames: usize,
}

impl Default for MovementCheck {
    fn default() -> Self {
        Self { trial: None, verdicts: [Default::default(); WINDOW], steps: 0, frames: 0 }
    }
}

/// Whether anything but the fixed level and its own keys may have moved the player.
fn was_disturbed(scene: &Scene, snapshot: &Snapshot, player: &Player, hull: Bounds) -> bool {
    let near = hull.moved(player.body.origin).grown(CLEARANCE);
    let pushed = snapshot.events.iter().any(|event| match event.kind {
        EventKind::Damage { .. } | EventKind::Pad => event.player == Some(player.id),
        _ => false,
    });
    let mut others = snapshot.players.iter().filter(|other| other.id != player.id && other.life == Life::Alive);
    let mut movers = scene.world.level().entities().movers.iter().map(|mover| {
        let posed = snapshot.movers.binary_search_by_key(&mover.model, |state| state.model);
        mover.bounds.moved(posed.map_or(mover.rest, |at| snapshot.movers[at].origin))
    });
    pushed || others.any(|other| near.contains(other.body.origin)) || movers.any(|mover| mover.overlaps(near))
}

impl MovementCheck {
    /// Picks one of a frame's commands to check, in turn. `command` gives the one at an index below `count`.
    pub fn choose(&mut self, count: usize, command: impl FnOnce(usize) -> Option<(Player, Command)>) {
        self.frames = self.frames.wrapping_add(1);
        let has_agreed = |back: usize| self.verdicts[(self.steps - back) % WINDOW][Handling::AsGiven as usize];
        let apart = match () {
            () if self.steps < WINDOW => 1,
            () if (1..=4).all(has_agreed) => FRAMES_APART_IF_RIGHT,
            () => FRAMES_APART,
        };
        let due = count > 0 && self.frames.is_multiple_of(apart);
        // Standing still fits any rules.
        let tells = |(player, command): &(Player, Command)| {
            player.life == Life::Alive && (command.forward != 0 || command.right != 0)
        };
        self.trial = due.then(|| command(self.frames / apart % count)).flatten().filter(tells);
    }

    /// Compares the chosen command's outcome with each preset's. The snapshot's lists must be sorted.
    pub fn observe(&mut self, scene: &Scene, rules: &Rules, snapshot: &Snapshot) {
        let Some((before, command)) = self.trial.take() else { return };
        let Some(after) = snapshot.player_in_game(before.id) else { return };
        let given = rules.class(before.class).movement;
        let msec = after.moved_at - before.moved_at;
        let is_one_step =
            after.life == Life::Alive && after.teleports == before.teleports && (1..=LONGEST_STEP_MS).contains(&msec);
        // A hook pulls, a shield roots, and runes give speeds that the rules do not have.
        let is_special = rules.grapple_bit() >> before.weapon & 1 != 0
            || after.powers.intersects(Powers::INVULNERABILITY | Powers::NO_ARMOR);
        if !is_one_step || is_special || was_disturbed(scene, snapshot, after, given.hull) {
            return;
        }
        let agrees = |rules: &MovementRules| {
            let mut body = before.body;
            movement::step(scene, rules, &mut body, &command, msec as i32);
            body.origin.abs_diff_eq(after.body.origin, ORIGIN_TOLERANCE)
                && body.velocity.abs_diff_eq(after.body.velocity, VELOCITY_TOLERANCE)
        };
        let as_given = agrees(&given);
        self.verdicts[self.steps % WINDOW] = Handling::ALL
            .map(|handling| handling.applied_to(given))
            .map(|rules| if rules == given { as_given } else { agrees(&rules) });
        self.steps += 1;
    }

    pub fn fit(&self, handling: Handling) -> MovementFit {
        let verdicts = &self.verdicts[..self.steps.min(WINDOW)];
        let agreed = verdicts.iter().filter(|verdict| verdict[handling as usize]).count();
        MovementFit { steps: verdicts.len() as u32, agreed: agreed as u32 }
    }
}
