//! `controller.h` for a controller that only moves a capsule by a displacement, and leaves gravity to the game.
//! Callers keep to that header's terms: a world that `physics_create` gave, and arrays as long as their counts.

#[cfg_attr(feature = "rapier", path = "rapier.rs")]
#[cfg_attr(feature = "physx", path = "physx.rs")]
mod engine;

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::slice;

#[repr(C)]
#[derive(Clone, Copy)]
struct Capsule {
    radius: f32,
    height: f32,
    step_height: f32,
    slope_limit: f32,
    gravity: f32,
    jump_speed: f32,
}

#[repr(C)]
struct Stance {
    feet: [f32; 3],
    grounded: u32,
}

struct Moved {
    feet: [f32; 3],
    grounded: bool,
    hit_ceiling: bool,
}

struct Character {
    handle: engine::Handle,
    upward_speed: f32,
}

struct PhysicsWorld {
    scene: engine::Scene,
    capsule: Capsule,
    characters: BTreeMap<u32, Character>,
}

#[unsafe(no_mangle)]
extern "C" fn physics_name() -> *const c_char {
    engine::NAME.as_ptr()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn physics_create(
    vertices: *const [f32; 3],
    vertex_count: u32,
    triangles: *const [u32; 3],
    triangle_count: u32,
    capsule: &Capsule,
) -> Box<PhysicsWorld> {
    // SAFETY: the caller gives as many as it says.
    let vertices = unsafe { slice::from_raw_parts(vertices, vertex_count as usize) };
    // SAFETY: likewise.
    let triangles = unsafe { slice::from_raw_parts(triangles, triangle_count as usize) };
    let scene = engine::Scene::new(vertices, triangles, capsule);
    Box::new(PhysicsWorld { scene, capsule: *capsule, characters: BTreeMap::new() })
}

#[unsafe(no_mangle)]
extern "C" fn physics_destroy(_: Box<PhysicsWorld>) {}

#[unsafe(no_mangle)]
extern "C" fn physics_add(world: &mut PhysicsWorld, id: u32, feet: &[f32; 3]) {
    world.characters.insert(id, Character { handle: world.scene.add(*feet), upward_speed: 0.0 });
}

#[unsafe(no_mangle)]
extern "C" fn physics_remove(world: &mut PhysicsWorld, id: u32) {
    world.scene.remove(world.characters.remove(&id).expect("no such character").handle);
}

#[unsafe(no_mangle)]
extern "C" fn physics_move(
    world: &mut PhysicsWorld,
    id: u32,
    x: f32,
    z: f32,
    jumps: u32,
    seconds: f32,
    stance: &mut Stance,
) {
    let character = world.characters.get_mut(&id).expect("no such character");
    let before = if jumps == 0 { character.upward_speed } else { world.capsule.jump_speed };
    let upward = before - world.capsule.gravity * seconds;
    let moved = world.scene.slide(character.handle, [x, upward, z].map(|speed| speed * seconds), seconds);
    // Passing close over a ledge must not end a jump.
    let grounded = moved.grounded && upward <= 0.0;
    character.upward_speed = if grounded || (moved.hit_ceiling && upward > 0.0) { 0.0 } else { upward };
    *stance = Stance { feet: moved.feet, grounded: grounded.into() };
}
