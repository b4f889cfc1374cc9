//! A BSP file's header and lumps, with every offset and index checked.

use std::ops::Range;

use crate::level::builder::within_limit;
use crate::level::{Contents, LevelError, MAX_FILE, Plane, Surface, kind};
use crate::math::Vec3;

/// What differs between the variants of the format: Quake 3's IBSP, Qfusion's FBSP and Raven's RBSP.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// Sides, vertices and surfaces carry four sets of lighting.
    wide: bool,
    /// The bit of a brush's contents.
    fog: u32,
    contents: &'static [(u32, Contents)],
    surfaces: &'static [(u32, Surface)],
}

const QUAKE3: Dialect = Dialect {
    wide: false,
    fog: 0x40,
    contents: &[
        (0x1, Contents::SOLID),
        (0x8, Contents::LAVA),
        (0x10, Contents::SLIME),
        (0x20, Contents::WATER),
        (0x1_0000, Contents::PLAYER_CLIP),
        (0x40_0000, Contents::BOT_CLIP),
    ],
    surfaces: &[
        (0x1, Surface::NO_DAMAGE),
        (0x2, Surface::SLICK),
        (0x8, Surface::LADDER),
        (0x10, Surface::NO_IMPACT),
        (0x2000, Surface::NO_STEPS),
    ],
};

const QFUSION: Dialect = Dialect { wide: true, ..QUAKE3 };

const RAVEN: Dialect = Dialect {
    wide: true,
    fog: 0x8,
    contents: &[
        (0x1, Contents::SOLID),
        (0x2, Contents::LAVA),
        (0x4, Contents::WATER),
        (0x10, Contents::PLAYER_CLIP),
        (0x40, Contents::BOT_CLIP),
        // Terrain, which the game treats as solid whether or not that bit is set too.
        (0x1000, Contents::SOLID),
        (0x2000, Contents::LADDER),
        (0x2_0000, Contents::SLIME),
    ],
    surfaces: &[
        (0x4000, Surface::SLICK),
        (0x4_0000, Surface::NO_DAMAGE),
        (0x8_0000, Surface::NO_IMPACT),
        (0x40_0000, Surface::NO_STEPS),
    ],
};

impl Dialect {
    fn of(bytes: &[u8]) -> Result<Self, LevelError> {
        let word = |at: usize| bytes.get(at..at + 4).map(|word| LumpRow(word).int(0));
        match (bytes.get(..4).unwrap_or(bytes), word(4)) {
            (b"IBSP", Some(46 | 47)) => Ok(QUAKE3),
            (b"FBSP", Some(1)) => Ok(QFUSION),
            (b"RBSP", Some(1)) => Ok(RAVEN),
            (b"IBSP" | b"FBSP" | b"RBSP", None) => {
                Err(LevelError::Cut { part: "header", needed: 144, length: bytes.len() })
            }
            _ => Err(LevelError::Foreign { wanted: "a compiled Quake 3 map", found: kind::describe(bytes) }),
        }
    }

    /// Whether Quake 3 cannot load it.
    pub fn is_foreign(self) -> bool {
        self.wide
    }

    /// Translates the file's content bits. Bits that block nothing become `TRIGGER`, since trigger brushes have them.
    pub fn contents(self, bits: u32) -> Contents {
        let known: Contents = translate(self.contents, bits);
        if known.is_empty() && bits != 0 { Contents::TRIGGER } else { known }
    }

    pub fn is_fog(self, bits: u32) -> bool {
        bits & self.fog != 0
    }

    pub fn surface(self, bits: u32) -> Surface {
        translate(self.surfaces, bits)
    }
}

fn translate<Flags: Copy + FromIterator<Flags>>(table: &[(u32, Flags)], bits: u32) -> Flags {
    table.iter().filter(|(bit, _)| bits & bit != 0).map(|(_, flag)| *flag).collect()
}

/// One record of a lump, read as 32-bit words.
#[derive(Clone, Copy)]
pub(super) struct LumpRow<'a>(&'a [u8]);

impl LumpRow<'_> {
    pub fn bits(self, word: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[word])
    }

    pub fn int(self, word: usize) -> i32 {
        self.bits(word) as i32
    }

    pub fn float(self, word: usize) -> f32 {
        f32::from_bits(self.bits(word))
    }

    pub fn vector(self, word: usize) -> Vec3 {
        Vec3::new(self.float(word), self.float(word + 1), self.float(word + 2))
    }

    /// The text that a shader's record starts with.
    pub fn name(self) -> String {
        const LONGEST: usize = 64;
        String::from_utf8_lossy(self.0[..LONGEST].split(|byte| *byte == 0).next().unwrap_or_default()).into()
    }

    pub fn words(self) -> usize {
        self.0.len() / 4
    }
}

/// One section of the file: an array of records of a fixed size.
#[derive(Clone, Copy)]
pub(super) struct Lump<'a> {
    name: &'static str,
    pub bytes: &'a [u8],
    row_size: usize,
}

impl<'a> Lump<'a> {
    pub fn len(self) -> usize {
        self.bytes.len() / self.row_size
    }

    pub fn rows(self) -> impl ExactSizeIterator<Item = LumpRow<'a>> {
        self.bytes.chunks_exact(self.row_size).map(LumpRow)
    }

    /// Checks that `count` rows from `first` exist.
    pub fn span(self, first: i32, count: i32) -> Result<Range<usize>, LevelError> {
        match (usize::try_from(first), usize::try_from(count)) {
            (_, Ok(0)) => Ok(0..0),
            (Ok(first), Ok(count)) if first + count <= self.len() => Ok(first..first + count),
            _ => Err(LevelError::Corrupt(format!(
                "it refers to {count} of its {} from number {first}, but has {}",
                self.name,
                self.len()
            ))),
        }
    }

    pub fn part(self, first: i32, count: i32) -> Result<Self, LevelError> {
        let span = self.span(first, count)?;
        Ok(Self { bytes: &self.bytes[span.start * self.row_size..span.end * self.row_size], ..self })
    }

    pub fn row(self, index: i32) -> Result<LumpRow<'a>, LevelError> {
        Ok(LumpRow(self.part(index, 1)?.bytes))
    }
}

pub(super) struct BspFile<'a> {
    pub dialect: Dialect,
    pub entities: Lump<'a>,
    pub shaders: Lump<'a>,
    pub planes: Lump<'a>,
    pub nodes: Lump<'a>,
    pub leaves: Lump<'a>,
    pub leaf_surfaces: Lump<'a>,
    pub leaf_brushes: Lump<'a>,
    pub models: Lump<'a>,
    pub brushes: Lump<'a>,
    pub sides: Lump<'a>,
    pub vertices: Lump<'a>,
    pub surfaces: Lump<'a>,
    pub visibility: &'a [u8],
}

impl<'a> BspFile<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, LevelError> {
        let dialect = Dialect::of(bytes)?;
        within_limit(bytes.len(), MAX_FILE, "bytes")?;
        let take = |part, start: u64, size: u64| {
            let cut = LevelError::Cut { part, needed: start + size, length: bytes.len() };
            if start + size <= bytes.len() as u64 { Ok(&bytes[start as usize..][..size as usize]) } else { Err(cut) }
        };
        let directory = LumpRow(take("header", 8, 17 * 8)?);
        let table = |lump: usize, name, row_size| {
            let bytes = take(name, directory.bits(2 * lump).into(), directory.bits(2 * lump + 1).into())?;
            if bytes.len() % row_size != 0 {
                return Err(LevelError::Corrupt(format!("its {name} do not fill whole records of {row_size} bytes")));
            }
            Ok(Lump { name, bytes, row_size })
        };
        let optional = |lump: usize, name| match directory.bits(2 * lump + 1) {
            0 => Ok(&[][..]),
            _ => table(lump, name, 1).map(|table| table.bytes),
        };
        let (side, vertex, surface) = if dialect.wide { (12, 80, 148) } else { (8, 44, 104) };
        let file = Self {
            dialect,
            entities: table(0, "entities", 1)?,
            shaders: table(1, "shaders", 72)?,
            planes: table(2, "planes", 16)?,
            nodes: table(3, "nodes", 36)?,
            leaves: table(4, "leaves", 48)?,
            leaf_surfaces: table(5, "leaf surfaces", 4)?,
            leaf_brushes: table(6, "leaf brushes", 4)?,
            models: table(7, "models", 40)?,
            brushes: table(8, "brushes", 12)?,
            sides: table(9, "brush sides", side)?,
            vertices: table(10, "vertices", vertex)?,
            surfaces: table(13, "surfaces", surface)?,
            visibility: optional(16, "visibility")?,
        };
        // Collision needs none of these, but a file that lacks them is not the one that the game has.
        for (lump, name) in [(11, "indices"), (14, "lightmaps"), (15, "light grid")] {
            optional(lump, name)?;
        }
        Ok(file)
    }

    pub fn plane(&self, index: i32) -> Result<Plane, LevelError> {
        let row = self.planes.row(index)?;
        let plane = Plane { normal: row.vector(0), distance: row.float(3) };
        if plane.is_valid() {
            return Ok(plane);
        }
        Err(LevelError::Corrupt(format!("plane {index} is not finite, or has no unit normal")))
    }

    pub fn material(&self, shader: i32) -> Result<(Contents, Surface), LevelError> {
        let row = self.shaders.row(shader)?;
        Ok((self.dialect.contents(row.bits(17)), self.dialect.surface(row.bits(16))))
    }
}
