//! Levels, collision, movement and prediction, on levels made in code. `tests/server` holds them to the real game.

mod bsp;
mod collision;
mod fog;
mod gltf;
mod gltf_file;
mod history;
#[cfg(feature = "cli")]
mod kinematic;
mod level_files;
mod levels;
mod limits;
mod map_file;
mod meshes;
mod missiles;
mod movement;
mod mutants;
mod obj;
mod pk3;
mod prediction;
mod properties;
mod rules_file;
#[cfg(feature = "cli")]
mod shapes;
mod tool;
mod visibility;
