//! Height against time, for a body that nothing but gravity acts on.

use crate::math::Vec3;

/// A ballistic arc. Heights are above its start, and times in seconds from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JumpArc {
    pub gravity: f32,
    pub upward_speed: f32,
}

impl JumpArc {
    /// Without gravity nothing would ever come down, so times are worked out with a little.
    fn pull(self) -> f32 {
        self.gravity.max(1.0)
    }

    /// When it passes `height` going up, and going down. If it never does, both are its apex.
    pub fn times_at(self, height: f32) -> [f32; 2] {
        let speed = self.upward_speed;
        let root = (speed * speed - 2.0 * self.pull() * height).max(0.0).sqrt();
        [(speed - root) / self.pull(), (speed + root) / self.pull()]
    }

    /// When it comes down to `height`.
    pub fn landing_time(self, height: f32) -> f32 {
        self.times_at(height)[1]
    }

    /// How far a body with this velocity moves in `seconds`, and how much upward speed it loses.
    pub fn coast(self, velocity: Vec3, seconds: f32) -> (Vec3, f32) {
        ((velocity - Vec3::Z * (0.5 * self.gravity * seconds)) * seconds, self.gravity * seconds)
    }

    pub fn reaches(self, height: f32) -> bool {
        self.upward_speed * self.upward_speed >= 2.0 * self.gravity * height
    }

    pub fn apex_height(self) -> f32 {
        self.upward_speed.max(0.0).powi(2) / (2.0 * self.pull())
    }

    pub fn apex_time(self) -> f32 {
        self.upward_speed.max(0.0) / self.pull()
    }

    pub fn apex_ms(self) -> f32 {
        1000.0 * self.upward_speed.max(0.0) / self.pull()
    }
}
