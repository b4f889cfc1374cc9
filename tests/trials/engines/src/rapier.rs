//! Rapier's `KinematicCharacterController`, with its defaults and with stairs switched on.

use std::ffi::CStr;

use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, QueryFilter, SharedShape, Vector};

use crate::{Capsule, Moved};

pub const NAME: &CStr = c"rapier";

pub type Handle = ColliderHandle;

pub struct Scene {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    shape: SharedShape,
    to_center: Vector,
}

impl Scene {
    pub fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]], capsule: &Capsule) -> Self {
        let mut world = PhysicsWorld::new();
        let vertices = vertices.iter().copied().map(Vector::from).collect();
        world.insert_collider(ColliderBuilder::trimesh(vertices, triangles.to_vec()).expect("a bad mesh"), None);
        let max_height = CharacterLength::Absolute(capsule.step_height);
        let controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep { max_height, ..CharacterAutostep::default() }),
            max_slope_climb_angle: capsule.slope_limit,
            ..KinematicCharacterController::default()
        };
        let shape = SharedShape::capsule_y(capsule.height / 2.0 - capsule.radius, capsule.radius);
        Self { world, controller, shape, to_center: Vector::Y * capsule.height / 2.0 }
    }

    pub fn add(&mut self, feet: [f32; 3]) -> Handle {
        let collider = ColliderBuilder::new(self.shape.clone()).translation(Vector::from(feet) + self.to_center);
        let handle = self.world.insert_collider(collider, None);
        self.world.step();
        handle
    }

    pub fn remove(&mut self, handle: Handle) {
        self.world.remove_collider(handle);
        self.world.step();
    }

    pub fn slide(&mut self, handle: Handle, by: [f32; 3], seconds: f32) -> Moved {
        let world = &mut self.world;
        let pose = *world.colliders[handle].position();
        let others = world.query_pipeline_with_filter(QueryFilter::default().exclude_collider(handle));
        let mut hit_ceiling = false;
        let movement = self.controller.move_shape(seconds, &others, &*self.shape, &pose, by.into(), |collision| {
            hit_ceiling |= collision.hit.normal1.y < -0.7;
        });
        let center = pose.translation + movement.translation;
        let collider = &mut world.colliders[handle];
        collider.set_translation(center);
        // So that those who move later in this frame meet it where it now is.
        world.broad_phase.set_aabb(&world.integration_parameters, handle, collider.compute_aabb());
        Moved { feet: (center - self.to_center).into(), grounded: movement.grounded, hit_ceiling }
    }
}
