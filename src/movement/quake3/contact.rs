//! Contact resolution: how the surfaces that a player has met turn its velocity.

use crate::math::Vec3;

/// A slide that meets a surface when it already has this many constraints is wedged.
const MAX_CONSTRAINTS: usize = 5;
/// Normals are taken for one surface's if the cosine between them is above this.
const SAME_SURFACE: f32 = 0.99;
/// The speed at which a player is pushed off a surface that rounding made it meet again. In units a second.
const PUSH_OFF_SPEED: f32 = 1.0;
/// A velocity presses on a surface unless it leaves at least this fast. In units a second.
const LEAVING_SPEED: f32 = 0.1;

/// Removes the part of `vector` along `normal`. The result leans slightly away from the surface, by `overclip`.
pub(super) fn clip(vector: Vec3, normal: Vec3, overclip: f32) -> Vec3 {
    let along = vector.dot(normal);
    vector - normal * if along < 0.0 { along * overclip } else { along / overclip }
}

/// Turns a velocity along a surface with no loss of speed.
pub(super) fn redirect(velocity: Vec3, normal: Vec3, overclip: f32) -> Vec3 {
    clip(velocity, normal, overclip).normalize_or_zero() * velocity.length()
}

/// Under gravity a step is covered at its mean velocity and ends at another. Contacts turn both alike.
#[derive(Clone, Copy)]
pub(super) struct Velocities {
    pub travel: Vec3,
    pub exit: Vec3,
}

impl Velocities {
    fn map(self, turn: impl Fn(Vec3) -> Vec3) -> Self {
        Self { travel: turn(self.travel), exit: turn(self.exit) }
    }

    fn press_on(self, normal: Vec3) -> bool {
        self.travel.dot(normal) < LEAVING_SPEED
    }
}

/// The directions that a slide must not oppose, in the order in which it gained them.
pub(super) struct Constraints {
    normals: [Vec3; MAX_CONSTRAINTS],
    count: usize,
    overclip: f32,
}

impl Constraints {
    /// The starting velocity is a constraint too, which keeps a slide from ever turning back.
    pub fn new(support: Option<Vec3>, velocity: Vec3, overclip: f32) -> Self {
        let mut constraints = Self { normals: [Vec3::ZERO; MAX_CONSTRAINTS], count: 0, overclip };
        if let Some(normal) = support {
            constraints.push(normal);
        }
        constraints.push(velocity.normalize_or_zero());
        constraints
    }

    /// The velocities after meeting a surface; `None` if the player is wedged.
    pub fn meet(&mut self, normal: Vec3, velocities: Velocities) -> Option<Velocities> {
        if self.count == MAX_CONSTRAINTS {
            return None;
        }
        if self.entries().any(|(_, known)| normal.dot(known) > SAME_SURFACE) {
            return Some(Velocities { travel: velocities.travel + normal * PUSH_OFF_SPEED, ..velocities });
        }
        self.push(normal);
        self.satisfy(velocities)
    }

    fn push(&mut self, normal: Vec3) {
        self.normals[self.count] = normal;
        self.count += 1;
    }

    fn entries(&self) -> impl Iterator<Item = (usize, Vec3)> {
        self.normals[..self.count].iter().copied().enumerate()
    }

    /// Clips against the earliest constraint that is pressed on, and then gives each of the others one say.
    fn satisfy(&self, incoming: Velocities) -> Option<Velocities> {
        let Some((primary, primary_normal)) = self.entries().find(|(_, normal)| incoming.press_on(*normal)) else {
            return Some(incoming);
        };
        let clipped = |velocities: Velocities, normal| velocities.map(|velocity| clip(velocity, normal, self.overclip));
        let mut others = self.entries().filter(|(index, _)| *index != primary);
        others.try_fold(clipped(incoming, primary_normal), |turned, (other, normal)| {
            if !turned.press_on(normal) {
                return Some(turned);
            }
            let turned = clipped(turned, normal);
            if turned.travel.dot(primary_normal) >= 0.0 {
                Some(turned)
            } else {
                self.along_crease([primary, other], incoming)
            }
        })
    }

    /// The run along the line in which two constraints meet; `None` if a third closes it into a corner.
    fn along_crease(&self, pair: [usize; 2], incoming: Velocities) -> Option<Velocities> {
        let line = self.normals[pair[0]].cross(self.normals[pair[1]]).normalize_or_zero();
        let run = incoming.map(|velocity| line * line.dot(velocity));
        self.entries().all(|(index, normal)| pair.contains(&index) || !run.press_on(normal)).then_some(run)
    }
}
