// Bullet's btKinematicCharacterController, with its own gravity and jump.
#include "controller.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <map>

namespace {

const btVector3 UPWARD(0, 1, 0);

struct GhostCharacter {
    explicit GhostCharacter(const Capsule &capsule)
        : shape(capsule.radius, capsule.height - 2 * capsule.radius),
          controller(&ghost, &shape, capsule.step_height, UPWARD) {
        ghost.setCollisionShape(&shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controller.setGravity(-capsule.gravity * UPWARD);
        controller.setJumpSpeed(capsule.jump_speed);
        controller.setMaxSlope(capsule.slope_limit);
    }

    btCapsuleShape shape;
    btPairCachingGhostObject ghost;
    btKinematicCharacterController controller;
};

} // namespace

struct PhysicsWorld {
    Capsule capsule{};
    btTriangleMesh triangles;
    btBvhTriangleMeshShape *shape = nullptr;
    btCollisionObject level;
    std::map<uint32_t, GhostCharacter> characters;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld collision{&dispatcher, &broadphase, &configuration};
};

const char *physics_name() { return "bullet"; }

PhysicsWorld *physics_create(const float *vertices, uint32_t, const uint32_t *indices, uint32_t triangle_count,
                             const Capsule *capsule) {
    auto *world = new PhysicsWorld;
    world->capsule = *capsule;
    const auto corner = [&](uint32_t at) {
        const float *vertex = vertices + 3 * indices[at];
        return btVector3(vertex[0], vertex[1], vertex[2]);
    };
    for (uint32_t at = 0; at < 3 * triangle_count; at += 3)
        world->triangles.addTriangle(corner(at), corner(at + 1), corner(at + 2));
    world->shape = new btBvhTriangleMeshShape(&world->triangles, true);
    world->level.setCollisionShape(world->shape);
    world->broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&world->ghost_pairs);
    // The default of 4 cm is meant for rigid bodies, and sinks a character that far into the floor.
    world->collision.getDispatchInfo().m_allowedCcdPenetration = 0.0001f;
    world->collision.addCollisionObject(&world->level, btBroadphaseProxy::StaticFilter,
                                        btBroadphaseProxy::CharacterFilter);
    return world;
}

void physics_destroy(PhysicsWorld *world) {
    while (!world->characters.empty()) physics_remove(world, world->characters.begin()->first);
    world->collision.removeCollisionObject(&world->level);
    delete world->shape;
    delete world;
}

void physics_add(PhysicsWorld *world, uint32_t id, const float feet[3]) {
    GhostCharacter &character = world->characters.try_emplace(id, world->capsule).first->second;
    // This also stands the capsule up again: the controller's constructor turns it as if Z had been up.
    character.controller.warp({feet[0], feet[1] + world->capsule.height / 2, feet[2]});
    world->collision.addCollisionObject(&character.ghost, btBroadphaseProxy::CharacterFilter,
                                        btBroadphaseProxy::StaticFilter | btBroadphaseProxy::CharacterFilter);
}

void physics_remove(PhysicsWorld *world, uint32_t id) {
    world->collision.removeCollisionObject(&world->characters.at(id).ghost);
    world->characters.erase(id);
}

void physics_move(PhysicsWorld *world, uint32_t id, float x, float z, uint32_t jumps, float seconds, Stance *stance) {
    GhostCharacter &character = world->characters.at(id);
    // What a dynamics world does before it runs its actions. There are no rigid bodies to simulate.
    world->collision.updateSingleAabb(&character.ghost);
    world->collision.computeOverlappingPairs();
    if (jumps) character.controller.jump(world->capsule.jump_speed * UPWARD);
    character.controller.setWalkDirection({x * seconds, 0, z * seconds});
    character.controller.updateAction(&world->collision, seconds);
    const btVector3 center = character.ghost.getWorldTransform().getOrigin();
    *stance = {{center.x(), center.y() - world->capsule.height / 2, center.z()}, character.controller.onGround()};
}
