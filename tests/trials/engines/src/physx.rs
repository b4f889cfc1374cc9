//! PhysX's capsule controller, with its defaults. Those include a skin of 10 cm round the capsule.
//!
//! Every call is unsafe only because the bindings are raw: each pointer is one that PhysX gave and has not released.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use physx_sys::*;

use crate::{Capsule, Moved};

pub const NAME: &CStr = c"physx";

/// Unity's default for the shortest move that is made.
const SHORTEST_MOVE: f32 = 0.001;

pub type Handle = *mut PxController;

pub struct Scene {
    scene: *mut PxScene,
    manager: *mut PxControllerManager,
    description: *mut PxCapsuleControllerDesc,
}

thread_local! {
    /// A process may have only one.
    static PHYSICS: *mut PxPhysics = unsafe { physx_create_physics(physx_create_foundation()) };
}

fn describe<T>(data: &mut PxBoundedData, list: &[T]) {
    data.data = list.as_ptr().cast();
    data.count = list.len() as u32;
    data.stride = size_of::<T>() as u32;
}

impl Scene {
    pub fn new(vertices: &[[f32; 3]], triangles: &[[u32; 3]], capsule: &Capsule) -> Self {
        let physics = PHYSICS.with(|physics| *physics);
        // A controller falls through the back of a triangle, and the top of a ceiling is ground like any other.
        let triangles: Vec<[u32; 3]> = triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [c, b, a]]).collect();
        unsafe {
            let scale = PxPhysics_getTolerancesScale(physics);
            let mut settings = PxSceneDesc_new(scale);
            let waiting = PxDefaultCpuDispatcherWaitForWorkMode::WaitForWork;
            settings.cpuDispatcher = phys_PxDefaultCpuDispatcherCreate(0, null_mut(), waiting, 0).cast();
            settings.filterShader = get_default_simulation_filter_shader();
            let scene = PxPhysics_createScene_mut(physics, &settings);

            let mut source = PxTriangleMeshDesc_new();
            describe(&mut source.points, vertices);
            describe(&mut source.triangles, &triangles);
            let insertion = PxPhysics_getPhysicsInsertionCallback_mut(physics);
            let mesh = phys_PxCreateTriangleMesh(&PxCookingParams_new(scale), &source, insertion, null_mut());
            assert!(!mesh.is_null(), "a bad mesh");
            let geometry = PxTriangleMeshGeometry_new(mesh, &PxMeshScale_new(), PxMeshGeometryFlags::empty());
            let material = PxPhysics_createMaterial_mut(physics, 0.5, 0.5, 0.0);
            let identity = PxTransform_new_2(PxIDENTITY::PxIdentity);
            let level = phys_PxCreateStatic(physics, &identity, (&raw const geometry).cast(), material, &identity);
            PxScene_addActor_mut(scene, level.cast(), null());

            let description = &mut *PxCapsuleControllerDesc_new_alloc();
            description.radius = capsule.radius;
            description.height = capsule.height - 2.0 * capsule.radius;
            description.stepOffset = capsule.step_height;
            description.slopeLimit = capsule.slope_limit.cos();
            description.material = material;
            Self { scene, manager: phys_PxCreateControllerManager(scene, false), description }
        }
    }

    pub fn add(&mut self, feet: [f32; 3]) -> Handle {
        let [x, y, z] = feet.map(f64::from);
        unsafe {
            let controller = PxControllerManager_createController_mut(self.manager, self.description.cast());
            assert!(!controller.is_null(), "a bad capsule");
            PxController_setFootPosition_mut(controller, &PxExtendedVec3 { x, y, z });
            controller
        }
    }

    pub fn remove(&mut self, controller: Handle) {
        unsafe { PxController_release_mut(controller) }
    }

    pub fn slide(&mut self, controller: Handle, [x, y, z]: [f32; 3], seconds: f32) -> Moved {
        unsafe {
            // The manager has controllers collide with each other. Their actors move only in a simulation, and none runs.
            let mut filters = PxControllerFilters_new(null(), null_mut(), null_mut());
            filters.mFilterFlags = PxQueryFlags::Static;
            let hits = PxController_move_mut(controller, &PxVec3 { x, y, z }, SHORTEST_MOVE, seconds, &filters, null());
            let feet = PxController_getFootPosition(controller);
            Moved {
                feet: [feet.x, feet.y, feet.z].map(|part| part as f32),
                grounded: hits.contains(PxControllerCollisionFlags::CollisionDown),
                hit_ceiling: hits.contains(PxControllerCollisionFlags::CollisionUp),
            }
        }
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        unsafe {
            PxCapsuleControllerDesc_delete(self.description);
            PxControllerManager_release_mut(self.manager);
            PxScene_release_mut(self.scene);
        }
    }
}
