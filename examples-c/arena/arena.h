/* A small, complete deathmatch that uses only Ringer's public header: the demo, and the C tests' host. */
#ifndef ARENA_H
#define ARENA_H

#include "ringer.h"

#include <stdbool.h>
#include <stdio.h>

/* Raise it to make room for a level of many halls. */
#ifndef ARENA_ROOM
#define ARENA_ROOM 1
#endif
#ifndef ARENA_FRAME_MS
#define ARENA_FRAME_MS 50
#endif

enum {
    ARENA_MAX_PLAYERS = 64 * ARENA_ROOM,
    ARENA_MAX_MISSILES = 512 * ARENA_ROOM,
    ARENA_MAX_EVENTS = 2048 * ARENA_ROOM,
    ARENA_MAX_ENTITIES = 64 * ARENA_ROOM
};

typedef struct {
    uint32_t bots; /* Up to ARENA_MAX_PLAYERS. */
    uint32_t helpers; /* Threads that share each step with the caller. */
    float skill;
    uint64_t seed;
    bool teams;
    bool record, exact_log;
    const char *record_to; /* Without a file, the bytes wait to be drained. */
    bool rewind; /* Keep the last ten seconds. */
    bool heist; /* A team game of two classes, gold and towers; see heist.c. */
} ArenaOptions;

/* Each of these begins with what the library reads of it, so a snapshot points straight at the game's own arrays. */
typedef struct {
    RingerPlayer state;
    int64_t died_at_ms;
    float stride; /* Distance run since the last footstep. */
    int kills, deaths, own_fault_deaths, pickups;
} ArenaPlayer;

typedef struct {
    RingerMissile state;
    int64_t bursts_at_ms;
} ArenaMissile;

typedef struct {
    RingerItem state;
    RingerItemRules rules;
    int64_t back_at_ms;
    bool present;
} ArenaItem;

/* By side, red first. */
typedef struct {
    RingerVec3 gold;
    uint32_t carrier, banked, toppled;
    int32_t scores[2];
    float tower_damage[2];
    int64_t rebuilt_at_ms[2];
} ArenaHeist;

/* All that changes during a match. Assign it to save it, or to put it back. */
typedef struct {
    int64_t time_ms;
    uint64_t dice;
    uint64_t command_hash; /* Of every command so far. */
    ArenaPlayer players[ARENA_MAX_PLAYERS];
    ArenaMissile missiles[ARENA_MAX_MISSILES];
    ArenaItem items[ARENA_MAX_ENTITIES];
    RingerEvent events[ARENA_MAX_EVENTS];
    uint32_t player_count, missile_count, item_count, event_count, missiles_fired;
    uint32_t event_totals[RINGER_EVENT_SCORE + 1];
    ArenaHeist heist;
} ArenaState;

typedef struct {
    ArenaOptions options;
    RingerScene *scene;
    RingerSession *session;
    RingerBot bots[ARENA_MAX_PLAYERS];

    RingerMovementRules movement;
    RingerVitalRules vitals;
    RingerTimingRules timing;
    RingerWeaponRules weapons[RINGER_MAX_WEAPONS];
    RingerEntity spawns[ARENA_MAX_ENTITIES];
    uint32_t spawn_count;
    /* The arena moves none itself: whoever gives it a level with movers keeps these up to date. */
    RingerMover movers[ARENA_MAX_ENTITIES];
    uint32_t mover_count;

    ArenaState state;
    RingerItem present_items[ARENA_MAX_ENTITIES];
    RingerObjective objectives[6];
} Arena;

/* These give null, or false, with the reason in `error`. */
RingerLevel *arena_level_create(RingerError *error);
RingerLevel *arena_level_create_tiled(int halls_across, RingerError *error); /* A square of halls, with doorways. */
RingerRules *arena_rules_create(bool teams, RingerError *error);
Arena *arena_create(const RingerLevel *level, const ArenaOptions *options, RingerError *error);
bool arena_play(Arena *arena, int64_t duration_ms, RingerError *error);

/* Puts the game and its bots back to the last checkpoint by that time. */
bool arena_rewind(Arena *arena, int64_t time_ms, RingerError *error);
/* Plays until someone is killed, takes that back, gives the victim armour, and says so. */
bool arena_give_second_chance(Arena *arena, int64_t until_ms, FILE *out, RingerError *error);

void arena_destroy(Arena *arena);

/* The game as it is now. It points into the arena, and is good until that plays on. */
RingerSnapshot arena_snapshot(Arena *arena);

void arena_print_scoreboard(const Arena *arena, FILE *out);

#endif
