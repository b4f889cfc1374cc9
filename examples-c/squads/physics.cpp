#include "physics.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <deque>
#include <map>

namespace {

constexpr int LEVEL = btBroadphaseProxy::StaticFilter, CHARACTER = btBroadphaseProxy::CharacterFilter;
// A climber stops this far short of what it meets.
constexpr float SKIN = 0.02f;

btVector3 to_bullet(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
Vec3 from_bullet(const btVector3 &vector) { return {vector.x(), vector.y(), vector.z()}; }
btTransform at(const btVector3 &center) { return btTransform(btQuaternion::getIdentity(), center); }

struct Solid {
    explicit Solid(const Box &box) : shape(to_bullet((box.max - box.min) * 0.5f)) {
        object.setCollisionShape(&shape);
        object.setWorldTransform(at(to_bullet(box.center())));
    }

    btBoxShape shape;
    btCollisionObject object;
};

struct Character {
    explicit Character(const RingerMovementRules &rules)
        : shape(rules.hull_max.x, rules.hull_max.y - 2 * rules.hull_max.x),
          controller(&ghost, &shape, rules.step_height, to_bullet(UP)) {
        ghost.setCollisionShape(&shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controller.setGravity(to_bullet(UP * -rules.gravity));
        controller.setJumpSpeed(rules.jump_speed);
    }

    btCapsuleShape shape;
    btPairCachingGhostObject ghost;
    btKinematicCharacterController controller;
};

} // namespace

struct Physics::World {
    RingerMovementRules rules{};
    Vec3 to_center{};
    std::deque<Solid> solids; // The doors come first.
    std::map<uint32_t, Character> characters;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld collision{&dispatcher, &broadphase, &configuration};
};

Physics::Physics(const Layout &layout, const RingerMovementRules &rules) : world_(std::make_unique<World>()) {
    world_->rules = rules;
    world_->to_center = UP * (rules.hull_max.y / 2);
    world_->broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&world_->ghost_pairs);
    // The default of 4 cm is meant for rigid bodies, and sinks a character that far into the floor.
    world_->collision.getDispatchInfo().m_allowedCcdPenetration = 0.0001f;
    for (const auto *boxes : {&layout.doors, &layout.walls})
        for (const Box &box : *boxes)
            world_->collision.addCollisionObject(&world_->solids.emplace_back(box).object, LEVEL, CHARACTER);
}

Physics::~Physics() {
    for (auto &entry : world_->characters) world_->collision.removeCollisionObject(&entry.second.ghost);
}

void Physics::add(uint32_t id, Vec3 feet) {
    Character &character = world_->characters.try_emplace(id, world_->rules).first->second;
    character.controller.warp(to_bullet(feet + world_->to_center));
    world_->collision.addCollisionObject(&character.ghost, CHARACTER, LEVEL | CHARACTER);
}

void Physics::remove(uint32_t id) {
    world_->collision.removeCollisionObject(&world_->characters.at(id).ghost);
    world_->characters.erase(id);
}

Physics::Step Physics::walk(uint32_t id, Vec3 velocity, bool jumps, float seconds) {
    Character &character = world_->characters.at(id);
    world_->collision.updateSingleAabb(&character.ghost);
    world_->collision.computeOverlappingPairs();
    if (jumps) character.controller.jump(to_bullet(UP * world_->rules.jump_speed));
    character.controller.setWalkDirection(to_bullet(velocity * seconds));
    character.controller.updateAction(&world_->collision, seconds);
    const Vec3 center = from_bullet(character.ghost.getWorldTransform().getOrigin());
    return {center - world_->to_center, character.controller.onGround()};
}

Physics::Step Physics::climb(uint32_t id, Vec3 velocity, float seconds) {
    Character &character = world_->characters.at(id);
    btVector3 center = character.ghost.getWorldTransform().getOrigin();
    const auto moves = [&](Vec3 by) {
        const btVector3 end = center + to_bullet(by + at_most(by * 1e3f, SKIN));
        btCollisionWorld::ClosestConvexResultCallback sweep(center, end);
        sweep.m_collisionFilterGroup = CHARACTER;
        sweep.m_collisionFilterMask = LEVEL;
        world_->collision.convexSweepTest(&character.shape, at(center), at(end), sweep, SKIN);
        const bool is_blocked = sweep.hasHit() && dot(from_bullet(sweep.m_hitNormalWorld), by) < -0.5f * length(by);
        if (!is_blocked) center += to_bullet(by);
        return !is_blocked;
    };
    const bool has_landed = !moves(UP * (velocity.y * seconds)) && velocity.y < 0;
    moves(level(velocity) * seconds);
    character.controller.reset(&world_->collision);
    character.controller.warp(center);
    return {from_bullet(center) - world_->to_center, has_landed};
}

void Physics::place_door(size_t door, Vec3 center) {
    btCollisionObject &object = world_->solids.at(door).object;
    object.setWorldTransform(at(to_bullet(center)));
    world_->collision.updateSingleAabb(&object);
}

std::optional<Physics::Hit> Physics::cast_ray(Vec3 from, Vec3 to) const {
    btCollisionWorld::ClosestRayResultCallback ray(to_bullet(from), to_bullet(to));
    ray.m_collisionFilterGroup = CHARACTER;
    ray.m_collisionFilterMask = LEVEL;
    world_->collision.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    if (!ray.hasHit()) return std::nullopt;
    return Hit{from_bullet(ray.m_hitPointWorld), from_bullet(ray.m_hitNormalWorld)};
}
