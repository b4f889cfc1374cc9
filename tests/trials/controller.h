/* What the trials need of a physics engine: upright capsules, moved over a triangle mesh by its character controller.
 * Y is up, and lengths are metres. Each program links one engine. */
#ifndef TRIALS_CONTROLLER_H
#define TRIALS_CONTROLLER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PhysicsWorld PhysicsWorld;

typedef struct {
    float radius;
    float height; /* From the feet to the top of the head. */
    float step_height;
    float slope_limit; /* In radians. */
    float gravity;
    float jump_speed;
} Capsule;

typedef struct {
    float feet[3];
    uint32_t grounded;
} Stance;

const char *physics_name(void);

PhysicsWorld *physics_create(const float *vertices, uint32_t vertex_count, const uint32_t *indices,
                             uint32_t triangle_count, const Capsule *capsule);
void physics_destroy(PhysicsWorld *world);

/* `id` is a small number that no other character has. The character starts at rest. */
void physics_add(PhysicsWorld *world, uint32_t id, const float feet[3]);
void physics_remove(PhysicsWorld *world, uint32_t id);

/* Moves one character at a horizontal velocity, under gravity, against the mesh and the other characters. */
void physics_move(PhysicsWorld *world, uint32_t id, float x, float z, uint32_t jumps, float seconds, Stance *stance);

#ifdef __cplusplus
}
#endif

#endif
