use glam::Vec3;

/// The library's own scale, which is Quake's.
pub const UNITS_PER_METRE: f32 = 32.0;

/// A host's or a file's coordinate system, and the conversion to the library's: Z up, right-handed, Quake units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    y_up: bool,
    /// 1 if the second horizontal axis runs along the library's Y, and -1 if against it.
    pub side: f32,
    /// Library units per unit of this system.
    pub scale: f32,
}

impl Axes {
    pub const QUAKE: Self = Self::new(false, false, UNITS_PER_METRE);
    /// What modelling programs write to an OBJ file unless told otherwise: Y up, right-handed, metres.
    pub const OBJ: Self = Self::new(true, false, 1.0);
    /// What glTF prescribes, which is the same.
    pub const GLTF: Self = Self::OBJ;
    pub const UNITS_PER_METRE_RANGE: std::ops::RangeInclusive<f32> = 0.001..=10_000.0;

    pub const fn new(y_up: bool, left_handed: bool, units_per_metre: f32) -> Self {
        // Swapping two axes is itself a mirroring.
        Self { y_up, side: if y_up == left_handed { 1.0 } else { -1.0 }, scale: UNITS_PER_METRE / units_per_metre }
    }

    pub fn is_left_handed(self) -> bool {
        self.y_up == (self.side > 0.0)
    }

    /// Converts a position or vector to the library's coordinates.
    #[inline]
    pub fn inward(self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        self.scale * if self.y_up { Vec3::new(x, z * self.side, y) } else { Vec3::new(x, y * self.side, z) }
    }

    /// Converts a direction from the library's coordinates, without scaling it.
    pub fn direction_outward(self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        if self.y_up { Vec3::new(x, z, y * self.side) } else { Vec3::new(x, y * self.side, z) }
    }

    /// Converts a position or vector from the library's coordinates.
    pub fn outward(self, vector: Vec3) -> Vec3 {
        self.direction_outward(vector / self.scale)
    }

    /// Reverses a triangle's winding if the conversion mirrors it, so that its normal still points out of the same
    /// face.
    pub fn wound_inward(self, [a, b, c]: [u32; 3]) -> [u32; 3] {
        if self.is_left_handed() { [a, c, b] } else { [a, b, c] }
    }
}
