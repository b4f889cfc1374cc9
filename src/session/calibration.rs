//! Calibrates movement rules by a recording.

use crate::collision::World;
use crate::frame::Player;
use crate::learning::{Calibration, Calibrator};
use crate::level::{Contents, LevelBuilder, LevelError};
use crate::replay::{LevelGeometry, Material, Replay};
use crate::rules::Rules;

/// The fixed solids' faces, as a mesh.
fn world_of(geometry: &LevelGeometry) -> Result<World, LevelError> {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for face in geometry.faces.iter().filter(|face| face.model == 0 && face.material == Material::SOLID) {
        let first = vertices.len() as u32;
        triangles.extend((2..face.corners.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
        vertices.extend(&face.corners);
    }
    let mut builder = LevelBuilder::new();
    builder.add_mesh(&vertices, &triangles, Contents::SOLID)?;
    builder.build().map(World::new)
}

/// Measures the players of a replay's movie against `rules`, and gives a calibration for each class in turn.
pub fn calibrate(replay: &Replay, rules: &Rules) -> Result<Vec<Calibration>, LevelError> {
    let world = world_of(&replay.geometry())?;
    let mut calibrator = Calibrator::new(rules, super::MAX_PLAYERS);
    let mut decoder = replay.decoder();
    while let Some(frame) = decoder.advance() {
        let players = frame.players().map(|player| Player { moved_at: frame.time, ..player });
        calibrator.observe(&world.scene(), rules, players);
    }
    Ok((0..=rules.classes.len() as u8).filter_map(|class| calibrator.calibration(rules, class)).collect())
}
