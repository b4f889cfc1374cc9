/* What the arena's own files share. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "arena.h"

#include <math.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { RIFLE = 1, SCATTERGUN, LAUNCHER, LANCE };

/* Who dealt some damage, and how. */
typedef struct {
    uint32_t attacker, cause, weapon;
} Blow;

static const float FRAME_SECONDS = ARENA_FRAME_MS / 1000.0f;

static inline RingerVec3 along(RingerVec3 from, RingerVec3 direction, float distance) {
    return (RingerVec3){from.x + direction.x * distance, from.y + direction.y * distance,
                        from.z + direction.z * distance};
}

static inline RingerVec3 between(RingerVec3 from, RingerVec3 to) { return along(to, from, -1); }
static inline RingerVec3 scaled(RingerVec3 v, float scale) { return along((RingerVec3){0, 0, 0}, v, scale); }
static inline float length(RingerVec3 v) { return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z); }
static inline RingerVec3 unit(RingerVec3 v) { return length(v) > 0 ? scaled(v, 1 / length(v)) : v; }
static inline bool is_alive(const ArenaPlayer *player) { return player->state.life == RINGER_LIFE_ALIVE; }

/* match.c */
float arena_roll(Arena *arena); /* From 0 up to 1. */
RingerEvent *arena_announce(Arena *arena, uint32_t kind, uint32_t player, RingerVec3 position);
RingerHit arena_ray(const Arena *arena, RingerVec3 from, RingerVec3 to, uint32_t mask, uint32_t ignore);
void arena_refresh_scene(Arena *arena);

/* replay.c */
bool arena_start_replay(Arena *arena, RingerError *error);
void arena_keep_state(Arena *arena);

/* players.c */
void arena_spawn(Arena *arena, ArenaPlayer *player);
void arena_run_command(Arena *arena, ArenaPlayer *player, const RingerCommand *command);
void arena_hurt(Arena *arena, ArenaPlayer *victim, Blow blow, float damage, RingerVec3 direction);

/* weapons.c */
void arena_use_weapon(Arena *arena, ArenaPlayer *player, const RingerCommand *command);
void arena_fly_missiles(Arena *arena);

/* items.c */
void arena_place_item(Arena *arena, RingerRules *rules, const RingerEntity *entity);
void arena_pick_up(Arena *arena, ArenaPlayer *player);
void arena_respawn_items(Arena *arena);

/* heist.c */
RingerStatus heist_set_rules(RingerRules *rules);
void heist_begin(Arena *arena);
uint32_t heist_class(uint32_t player);
bool heist_may_take(const RingerPlayer *player, uint32_t weapon);
void heist_move_gold(Arena *arena);
bool heist_shoot_tower(Arena *arena, uint32_t shooter, RingerVec3 from, RingerVec3 to, float damage);
void heist_describe(Arena *arena, RingerSnapshot *snapshot);

#endif
