/* Shots that hit at once, missiles and their splash. */
#include "game.h"

enum { SHOT_MASK = RINGER_CONTENTS_SOLID | RINGER_CONTENTS_BODY };

/* The C library's differs in its last bit between platforms, and the arena plays the same match on all. */
static float sine(float degrees) {
    float turned = degrees - 360 * floorf((degrees + 90) / 360);
    float x = (turned > 90 ? 180 - turned : turned) * 0.017453292f, series = 1;
    for (int term = 10; term > 0; term -= 2) series = 1 - series * x * x / (float)(term * (term + 1));
    return x * series;
}

static float cosine(float degrees) { return sine(degrees + 90); }

static RingerVec3 facing(float pitch, float yaw) {
    return (RingerVec3){cosine(pitch) * cosine(yaw), cosine(pitch) * sine(yaw), -sine(pitch)};
}

static RingerVec3 scattered_aim(Arena *arena, const RingerPlayer *shooter, float spread) {
    float angle = arena_roll(arena) * 360, stray = arena_roll(arena) * spread;
    return facing(shooter->pitch + stray * sine(angle), shooter->yaw + stray * cosine(angle));
}

static void launch(Arena *arena, const RingerPlayer *shooter, RingerVec3 muzzle, RingerVec3 aim) {
    ArenaState *state = &arena->state;
    const RingerWeaponRules *weapon = &arena->weapons[shooter->weapon];
    if (state->missile_count == ARENA_MAX_MISSILES) return;
    ArenaMissile *missile = &state->missiles[state->missile_count++];
    ringer_missile_init(&missile->state, sizeof missile->state);
    missile->state.id = state->missiles_fired++;
    missile->state.owner = shooter->id;
    missile->state.weapon = shooter->weapon;
    missile->state.position = muzzle;
    missile->state.velocity = scaled(aim, weapon->speed);
    missile->bursts_at_ms = state->time_ms + weapon->fuse_ms;
}

static void fire(Arena *arena, RingerPlayer *shooter) {
    const RingerWeaponRules *weapon = &arena->weapons[shooter->weapon];
    Blow blow = {shooter->id, RINGER_CAUSE_WEAPON, shooter->weapon};
    RingerVec3 eye = shooter->origin;
    eye.z += shooter->flags & RINGER_BODY_CROUCHED ? arena->movement.crouch_eye_height : arena->movement.eye_height;
    shooter->ammo[shooter->weapon] -= weapon->ammo_per_shot;
    shooter->weapon_wait_ms = (int32_t)weapon->refire_ms;
    arena_announce(arena, RINGER_EVENT_FIRE, shooter->id, shooter->origin)->weapon = shooter->weapon;
    for (uint32_t pellet = 0; pellet < weapon->pellets; pellet++) {
        RingerVec3 aim = scattered_aim(arena, shooter, weapon->spread);
        if (weapon->speed > 0) {
            launch(arena, shooter, eye, aim);
            continue;
        }
        RingerHit hit = arena_ray(arena, eye, along(eye, aim, weapon->range), SHOT_MASK, shooter->id);
        if (heist_shoot_tower(arena, shooter->id, eye, hit.end, weapon->damage)) continue;
        if (hit.player != RINGER_NONE) arena_hurt(arena, &arena->state.players[hit.player], blow, weapon->damage, aim);
    }
}

void arena_use_weapon(Arena *arena, ArenaPlayer *player, const RingerCommand *command) {
    RingerPlayer *state = &player->state;
    state->weapon_wait_ms = state->weapon_wait_ms > ARENA_FRAME_MS ? state->weapon_wait_ms - ARENA_FRAME_MS : 0;
    if (state->weapon_wait_ms) return;
    if (command->weapon != state->weapon && (state->weapons >> command->weapon & 1)) {
        state->weapon = command->weapon;
        state->weapon_wait_ms = (int32_t)arena->timing.weapon_switch_ms;
    } else if ((command->buttons & RINGER_BUTTON_ATTACK) &&
               state->ammo[state->weapon] >= arena->weapons[state->weapon].ammo_per_shot) {
        fire(arena, state);
    }
}

static float clamp(float value, float low, float high) { return fminf(fmaxf(value, low), high); }

static float distance_to_body(const Arena *arena, RingerVec3 point, const RingerPlayer *player) {
    RingerVec3 offset = between(player->origin, point), min = arena->movement.hull_min, max = arena->movement.hull_max;
    RingerVec3 nearest = {clamp(offset.x, min.x, max.x), clamp(offset.y, min.y, max.y), clamp(offset.z, min.z, max.z)};
    return length(between(nearest, offset));
}

/* Whoever is hit directly takes the missile's own damage in place of its splash. */
static void burst(Arena *arena, const RingerMissile *missile, uint32_t struck) {
    const RingerWeaponRules *weapon = &arena->weapons[missile->weapon];
    Blow blow = {missile->owner, RINGER_CAUSE_WEAPON, missile->weapon};
    arena_announce(arena, RINGER_EVENT_EXPLOSION, missile->owner, missile->position)->weapon = missile->weapon;
    for (uint32_t id = 0; id < arena->state.player_count; id++) {
        ArenaPlayer *player = &arena->state.players[id];
        if (id == struck) {
            arena_hurt(arena, player, blow, weapon->damage, unit(missile->velocity));
            continue;
        }
        float share = 1 - distance_to_body(arena, missile->position, &player->state) / weapon->splash_radius;
        RingerVec3 origin = player->state.origin;
        if (share > 0 && arena_ray(arena, missile->position, origin, RINGER_CONTENTS_SOLID, RINGER_NONE).fraction == 1)
            arena_hurt(arena, player, blow, weapon->splash_damage * share, unit(between(missile->position, origin)));
    }
}

void arena_fly_missiles(Arena *arena) {
    ArenaState *state = &arena->state;
    for (uint32_t i = 0; i < state->missile_count;) {
        RingerMissile *missile = &state->missiles[i].state;
        RingerVec3 to = along(missile->position, missile->velocity, FRAME_SECONDS);
        RingerHit hit = arena_ray(arena, missile->position, to, SHOT_MASK, missile->owner);
        bool stopped = heist_shoot_tower(arena, missile->owner, missile->position, hit.end,
                                         arena->weapons[missile->weapon].damage);
        missile->position = hit.end;
        if (!stopped && hit.fraction == 1 && state->time_ms < state->missiles[i].bursts_at_ms) {
            i++;
            continue;
        }
        burst(arena, missile, hit.player);
        state->missiles[i] = state->missiles[--state->missile_count];
    }
}
