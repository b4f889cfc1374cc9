//! A map's fog. The map has its brushes, and the game's shader scripts say how dense it is.

use super::file::BspFile;
use crate::level::{Contents, Level, LevelBuilder, LevelError, MAX_SMOKE, Smoke, SmokeShape};

/// Until a script says better, one sees this share of a brush's length, and at least so many units: mappers give wide
/// fog a long reach.
const GUESSED_SHARE: f32 = 1.0 / 3.0;
const LEAST_GUESS: f32 = 512.0;

/// Adds the box round each fog brush of the fixed level. Fog in lava or slime hides nobody.
pub(super) fn add(file: &BspFile, builder: &mut LevelBuilder) -> Result<(), LevelError> {
    let world = file.models.rows().next().and_then(|model| file.brushes.part(model.int(8), model.int(9)).ok());
    let fog = world.into_iter().flat_map(|brushes| brushes.rows()).filter_map(|brush| {
        let shader = file.shaders.row(brush.int(2)).ok().filter(|shader| file.dialect.is_fog(shader.bits(17)))?;
        let sides = file.sides.part(brush.int(0), brush.int(1)).ok()?;
        let bounds = super::brush_bounds(|side| Ok(file.plane(sides.row(side as i32)?.int(0))?.distance)).ok()?;
        let is_deadly = file.dialect.contents(shader.bits(17)).intersects(Contents::LAVA | Contents::SLIME);
        (!bounds.is_empty() && !is_deadly).then_some((shader, bounds))
    });
    for (shader, bounds) in fog.take(MAX_SMOKE) {
        let sight_distance = (GUESSED_SHARE * bounds.size().max_element()).max(LEAST_GUESS);
        builder.add_fog(Smoke { id: 0, shape: SmokeShape::Box(bounds), sight_distance }, shader.name())?;
    }
    Ok(())
}

/// The last number of `fogparms ( red green blue ) distance`, in a shader whose opening brace has been read.
fn distance_to_opaque<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<f32> {
    let mut depth = 1;
    while depth > 0 {
        match words.next()? {
            "{" => depth += 1,
            "}" => depth -= 1,
            word if word.eq_ignore_ascii_case("fogparms") => {
                words.take(5).find(|word| word.ends_with(')'))?;
                return words.next()?.parse().ok().filter(|distance: &f32| *distance > 0.0 && distance.is_finite());
            }
            _ => {}
        }
    }
    None
}

impl Level {
    /// Takes the density of a compiled map's fog from the text of shader scripts. Whatever else is in them, or is
    /// malformed, is passed over.
    pub fn read_shader_scripts(&mut self, scripts: &[u8]) {
        if self.fog_shaders.is_empty() {
            return;
        }
        let text = String::from_utf8_lossy(scripts);
        let lines = text.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
        let mut words = lines.flat_map(str::split_ascii_whitespace);
        let mut name = "";
        while let Some(word) = words.next() {
            let is_named = |shader: &String| shader.eq_ignore_ascii_case(name);
            if word == "{"
                && self.fog_shaders.iter().any(is_named)
                && let Some(distance) = distance_to_opaque(&mut words)
            {
                let named = self.smoke.iter_mut().zip(&self.fog_shaders).filter(|(_, shader)| is_named(shader));
                named.for_each(|(fog, _)| fog.sight_distance = distance);
            }
            name = word;
        }
    }
}
