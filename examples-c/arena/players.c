/* Spawning, moving, hurting and dying. */
#include "game.h"

enum { STARTING_BULLETS = 100, KNOCKED_MS = 100 };
static const float STRIDE = 100, SPAWN_CLEARANCE = 64;

static bool is_clear(const Arena *arena, RingerVec3 place) {
    for (uint32_t i = 0; i < arena->state.player_count; i++) {
        const ArenaPlayer *other = &arena->state.players[i];
        if (is_alive(other) && length(between(other->state.origin, place)) < SPAWN_CLEARANCE) return false;
    }
    return true;
}

/* If every spawn is taken, the player stays dead and asks again. */
void arena_spawn(Arena *arena, ArenaPlayer *player) {
    uint32_t first = (uint32_t)(arena_roll(arena) * (float)arena->spawn_count);
    for (uint32_t i = 0; i < arena->spawn_count; i++) {
        const RingerEntity *spawn = &arena->spawns[(first + i) % arena->spawn_count];
        if (!is_clear(arena, spawn->position)) continue;
        RingerPlayer before = player->state, *state = &player->state;
        ringer_player_init(state, sizeof *state);
        state->id = before.id;
        state->team = before.team;
        state->class_number = before.class_number;
        state->score = before.score;
        state->teleports = before.teleports + 1;
        state->origin = spawn->position;
        state->yaw = spawn->yaw;
        state->health = arena->vitals.spawn_health;
        state->weapon = RIFLE;
        state->weapons = 1u << RIFLE;
        state->ammo[RIFLE] = STARTING_BULLETS;
        arena_announce(arena, RINGER_EVENT_TELEPORT, state->id, state->origin);
        arena_refresh_scene(arena);
        return;
    }
}

static void die(Arena *arena, ArenaPlayer *victim, Blow blow) {
    uint32_t killer = blow.attacker;
    victim->state.life = RINGER_LIFE_DEAD;
    victim->died_at_ms = arena->state.time_ms;
    victim->deaths++;
    if (killer == RINGER_NONE || killer == victim->state.id) {
        victim->own_fault_deaths++;
        victim->state.score--;
    } else {
        arena->state.players[killer].kills++;
        arena->state.players[killer].state.score++;
    }
    RingerEvent *event = arena_announce(arena, RINGER_EVENT_DEATH, victim->state.id, victim->state.origin);
    event->other = killer;
    event->cause = blow.cause;
    event->weapon = blow.weapon;
    arena_refresh_scene(arena);
}

/* `direction` is the push's, and is zero for none. */
void arena_hurt(Arena *arena, ArenaPlayer *victim, Blow blow, float damage, RingerVec3 direction) {
    uint32_t attacker = blow.attacker;
    RingerPlayer *state = &victim->state;
    if (!is_alive(victim) || damage < 1) return;
    if (length(direction) > 0) {
        state->velocity = along(state->velocity, direction, damage * arena->vitals.knockback);
        state->flags |= RINGER_BODY_KNOCKED;
        if (!state->timer_ms) state->timer_ms = KNOCKED_MS;
    }
    if (attacker == state->id) damage *= arena->vitals.self_damage;
    else if (attacker != RINGER_NONE && arena->options.teams &&
             arena->state.players[attacker].state.team == state->team)
        return;

    int32_t amount = (int32_t)ceilf(damage), absorbed = (int32_t)(damage * arena->vitals.armor_protection);
    if (absorbed > state->armor) absorbed = state->armor;
    state->armor -= absorbed;
    state->health -= amount - absorbed;
    RingerEvent *event = arena_announce(arena, RINGER_EVENT_DAMAGE, state->id, state->origin);
    event->other = attacker;
    event->amount = amount;
    if (state->health <= 0) die(arena, victim, blow);
    else arena_announce(arena, RINGER_EVENT_PAIN, state->id, state->origin)->amount = state->health;
}

static void make_footsteps(Arena *arena, ArenaPlayer *player, const RingerCommand *command) {
    const RingerPlayer *state = &player->state;
    bool quiet = (command->buttons & RINGER_BUTTON_WALK) || (state->flags & RINGER_BODY_CROUCHED);
    if (quiet || !(state->flags & RINGER_BODY_GROUNDED)) return;
    player->stride += length(state->velocity) * FRAME_SECONDS;
    if (player->stride < STRIDE) return;
    player->stride = 0;
    arena_announce(arena, RINGER_EVENT_FOOTSTEP, state->id, state->origin);
}

static void move(Arena *arena, ArenaPlayer *player, const RingerCommand *command) {
    RingerPlayer *state = &player->state;
    RingerMoveReport moved;
    RingerTouchReport touched;
    if (ringer_scene_move(arena->scene, state, command, ARENA_FRAME_MS, &moved, sizeof moved)) return;
    if (ringer_scene_touch(arena->scene, state, &touched, sizeof touched)) return;
    if (moved.jumped) arena_announce(arena, RINGER_EVENT_JUMP, state->id, state->origin);
    if (moved.landed) arena_announce(arena, RINGER_EVENT_LAND, state->id, state->origin);
    if (touched.launched) arena_announce(arena, RINGER_EVENT_PAD, state->id, state->origin);
    make_footsteps(arena, player, command);
    float damage = moved.fall_damage + touched.damage_per_second * FRAME_SECONDS;
    Blow blow = {RINGER_NONE, moved.fall_damage > 0 ? RINGER_CAUSE_FALL : RINGER_CAUSE_HAZARD, 0};
    arena_hurt(arena, player, blow, damage, (RingerVec3){0, 0, 0});
    if (!touched.teleported) return;

    arena_announce(arena, RINGER_EVENT_TELEPORT, state->id, state->origin);
    /* Two bodies cannot share a place, so whoever stood at the exit is lost. */
    RingerVec3 size = between(arena->movement.hull_min, arena->movement.hull_max);
    for (uint32_t i = 0; i < arena->state.player_count; i++) {
        ArenaPlayer *other = &arena->state.players[i];
        RingerVec3 gap = between(state->origin, other->state.origin);
        if (other == player || !is_alive(other)) continue;
        if (fabsf(gap.x) <= size.x && fabsf(gap.y) <= size.y && fabsf(gap.z) <= size.z) {
            other->state.health = 0;
            die(arena, other, (Blow){state->id, RINGER_CAUSE_TELEFRAG, 0});
        }
    }
}

void arena_run_command(Arena *arena, ArenaPlayer *player, const RingerCommand *command) {
    if (!is_alive(player)) {
        bool rested = arena->state.time_ms - player->died_at_ms >= arena->vitals.respawn_delay_ms;
        if (rested && (command->buttons & RINGER_BUTTON_ATTACK)) arena_spawn(arena, player);
        return;
    }
    move(arena, player, command);
    if (is_alive(player)) arena_pick_up(arena, player);
    if (is_alive(player)) arena_use_weapon(arena, player, command);
}
