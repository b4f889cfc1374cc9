/* The running game module: how to call it and the server, and where its entities and player states lie. */
#ifndef RINGER_Q3_GAME_H
#define RINGER_Q3_GAME_H

#include "dialect.h"
#include "q3_abi.h"

/* Other files only read this: adapter.c keeps it up to date, and bots.c notes when it brings a bot in. */
typedef struct {
    RingerQ3Server server;
    RingerQ3Game vm_main;
    char *entities, *clients; /* As given to trap_LocateGameData, like the three below. */
    int entity_count, entity_size, client_size;
    const Rq3Dialect *dialect; /* Null until GAME_INIT has succeeded. */
    Rq3ItemList mod_items;
    int random_seed; /* As given to GAME_INIT. */
    int time; /* Of the last game frame. */
    uint64_t in_game; /* A bit for each client that has entered the game. */
    uint32_t client_changes; /* Counts each connect, begin and disconnect. */
} Rq3Game;

/* A set of clients is a uint64_t with a bit for each. */
static inline uint64_t rq3_bit(int client) { return (uint64_t)1 << client; }

#define FOR_EACH_CLIENT(client, set)                                                                                   \
    for (int client = 0; client < Q3_MAX_CLIENTS && (set) >> client; client++)                                         \
        if ((set) >> client & 1)

static inline void rq3_note_client_begin(Rq3Game *game, int client) {
    game->in_game |= rq3_bit(client);
    game->client_changes++;
}

/* For a connect as well as a disconnect: either way, whoever had the slot is gone. */
static inline void rq3_note_client_gone(Rq3Game *game, int client) {
    game->in_game &= ~rq3_bit(client);
    game->client_changes++;
}

static inline bool rq3_is_client(int number) { return number >= 0 && number < Q3_MAX_CLIENTS; }
static inline uint32_t rq3_player_id(int number) { return rq3_is_client(number) ? (uint32_t)number : RINGER_NONE; }
static inline RingerVec3 rq3_vector(const float v[3]) { return (RingerVec3){v[0], v[1], v[2]}; }

static inline Q3Entity *rq3_entity(const Rq3Game *game, int number) {
    return (Q3Entity *)(game->entities + (ptrdiff_t)number * game->entity_size);
}

static inline const Q3PlayerState *rq3_player_state(const Rq3Game *game, int client) {
    return (const Q3PlayerState *)(game->clients + (ptrdiff_t)client * game->client_size);
}

/* A RINGER_LIFE_ constant. */
static inline uint32_t rq3_life(const Rq3Game *game, int client) {
    const Q3PlayerState *state = rq3_player_state(game, client);
    /* A spectator that follows someone holds a copy of that player's state. */
    bool spectating = state->clientNum != client || (state->pm_flags & Q3_PMF_FOLLOW) ||
                      state->persistant[Q3_PERS_TEAM] == Q3_TEAM_SPECTATOR;
    if (spectating || (state->pm_type != Q3_PM_NORMAL && state->pm_type != Q3_PM_DEAD)) return RINGER_LIFE_ABSENT;
    return state->stats[Q3_STAT_HEALTH] > 0 ? RINGER_LIFE_ALIVE : RINGER_LIFE_DEAD;
}

#endif
