//! One player, one command, one step: the duplicate of Quake 3's player movement.

mod drive;
mod footing;
mod slide;
mod triggers;

pub use triggers::{Touched, launch_velocity, teleport, touch_triggers};

use crate::collision::{Hit, Scene, Target};
use crate::frame::{Body, BodyFlags, Buttons, Command};
use crate::level::{Contents, Surface};
use crate::math::{Angles, Bounds, Vec2, Vec3};
use crate::rules::MovementRules;

/// The game drops whatever a command lasts beyond this.
pub const MAX_COMMAND_MS: i32 = 1000;
/// An `up` of at least this is the jump key.
const JUMP_PRESS: i8 = 10;
/// What the game takes `up` for in the later steps of a command, once a jump has been used.
const JUMP_KEPT: i8 = 20;
const TIMED: BodyFlags = BodyFlags::LANDED.union(BodyFlags::KNOCKED).union(BodyFlags::WATER_JUMP);

/// What happened during a command, and how it left the player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StepReport {
    pub jumped: bool,
    /// Downwards, at the moment of touching ground.
    pub landing_speed: Option<f32>,
    /// 0 dry, 1 feet under, 2 waist under, 3 eyes under.
    pub water_level: u8,
    /// What the feet are in.
    pub liquid: Contents,
    pub ground: Target,
    pub ground_surface: Surface,
    /// It slid along something too steep to walk on and too high to step over.
    pub blocked: bool,
}

impl StepReport {
    /// The health that the landing cost. Crouching makes a fall worse, and water softens it.
    pub fn fall_damage(&self, rules: &MovementRules, body: &Body) -> f32 {
        const ENERGY_LEFT_BY_WATER_LEVEL: [f32; 4] = [1.0, 0.5, 0.25, 0.0];
        let stiffness = if body.crouched() { 2.0 } else { 1.0 };
        let energy = stiffness * ENERGY_LEFT_BY_WATER_LEVEL[usize::from(self.water_level.min(3))];
        let speed = self.landing_speed.filter(|_| !self.ground_surface.contains(Surface::NO_DAMAGE));
        speed.map_or(0.0, |speed| rules.landing_damage(speed * energy.sqrt()))
    }
}

/// The body's box about its origin.
pub fn hull(rules: &MovementRules, body: &Body) -> Bounds {
    if body.crouched() { rules.crouch_hull() } else { rules.hull }
}

/// In the level's coordinates.
pub fn eye(rules: &MovementRules, body: &Body) -> Vec3 {
    body.origin + Vec3::Z * eye_height(rules, body)
}

fn eye_height(rules: &MovementRules, body: &Body) -> f32 {
    if body.crouched() { rules.crouch_eye_height } else { rules.eye_height }
}

/// What blocks the body.
pub fn clip_mask(body: &Body) -> Contents {
    let anyone = Contents::SOLID | Contents::PLAYER_CLIP | Contents::BODY;
    if body.flags.contains(BodyFlags::BOT) { anyone | Contents::BOT_CLIP } else { anyone }
}

/// The body's top speed on level ground.
pub fn run_speed(rules: &MovementRules, body: &Body) -> f32 {
    if body.flags.contains(BodyFlags::HASTED) { rules.run_speed * rules.haste_scale } else { rules.run_speed }
}

/// As in [`StepReport::water_level`].
pub fn water_level(scene: &Scene, rules: &MovementRules, body: &Body) -> u8 {
    footing::immersion(scene, rules, body).0
}

/// Runs a command that lasts `msec`. Pads and teleporters are left to [`touch_triggers`].
pub fn step(scene: &Scene, rules: &MovementRules, body: &mut Body, command: &Command, msec: i32) -> StepReport {
    step_on(scene, rules, body, command, msec, &mut Underfoot::default())
}

/// The last look for ground, and the origin that it was made from. One step ends with it and the next begins with it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Underfoot(Option<(Vec3, Hit)>);

/// As [`step`], and quicker for one body's commands in a row, through a scene that stays as it is.
pub fn step_on(
    scene: &Scene,
    rules: &MovementRules,
    body: &mut Body,
    command: &Command,
    msec: i32,
    underfoot: &mut Underfoot,
) -> StepReport {
    let mut left = msec.min(MAX_COMMAND_MS);
    if left <= 0 {
        return StepReport::default();
    }
    body.view = Angles::new(command.view.pitch.max(-rules.max_pitch).min(rules.max_pitch), command.view.yaw);
    if !command.buttons.intersects(Buttons::ATTACK | Buttons::USE) {
        body.flags.remove(BodyFlags::JUST_SPAWNED);
    }
    let mut stride = Stride {
        scene,
        rules,
        keys: *command,
        heading: body.view.heading(),
        hull: hull(rules, body),
        mask: clip_mask(body),
        seconds: 0.0,
        start: (body.origin, body.velocity),
        support: None,
        underfoot,
        report: StepReport::default(),
        body,
    };
    stride.measure_water();
    while left > 0 {
        let msec = left.min(rules.max_step_ms.max(1));
        stride.run(msec);
        left -= msec;
    }
    stride.report
}

/// A surface under the feet, whether or not it is flat enough to stand on.
#[derive(Clone, Copy)]
struct Support {
    normal: Vec3,
    slick: bool,
}

/// A command being run.
struct Stride<'a> {
    scene: &'a Scene<'a>,
    rules: &'a MovementRules,
    body: &'a mut Body,
    keys: Command,
    heading: Vec2,
    hull: Bounds,
    mask: Contents,
    /// The length of the present step.
    seconds: f32,
    /// Origin and velocity when the present step began.
    start: (Vec3, Vec3),
    support: Option<Support>,
    underfoot: &'a mut Underfoot,
    report: StepReport,
}

impl Stride<'_> {
    fn run(&mut self, msec: i32) {
        self.seconds = (f64::from(msec) * 0.001) as f32;
        self.start = (self.body.origin, self.body.velocity);
        if self.keys.up < JUMP_PRESS {
            self.body.flags.remove(BodyFlags::JUMP_HELD);
        }
        self.choose_stance();
        self.find_ground();
        if self.body.timer_ms > msec {
            self.body.timer_ms -= msec;
        } else if self.body.timer_ms != 0 {
            self.end_timer();
        }
        self.drive();
        self.find_ground();
        self.measure_water();
        if self.rules.round_velocity {
            self.body.velocity = self.body.velocity.map(round_to_even);
        }
        if self.has(BodyFlags::JUMP_HELD) {
            self.keys.up = JUMP_KEPT;
        }
    }

    fn has(&self, flag: BodyFlags) -> bool {
        self.body.flags.contains(flag)
    }

    fn end_timer(&mut self) {
        self.body.flags.remove(TIMED);
        self.body.timer_ms = 0;
    }

    fn sweep(&self, from: Vec3, to: Vec3) -> Hit {
        self.scene.sweep(from, to, self.hull, self.mask)
    }
}

/// Adding and taking away a number too large to have a fraction rounds with no library call, for any speed in a game.
fn round_to_even(speed: f32) -> f32 {
    const NO_FRACTION: f32 = 12_582_912.0;
    (speed + NO_FRACTION) - NO_FRACTION
}
