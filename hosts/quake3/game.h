/* The running game module: how to call it and the server, and where its entities and player states lie. */
#ifndef RINGER_Q3_GAME_H
#define RINGER_Q3_GAME_H

#include "mod.h"
#include "q3_abi.h"

#include <string.h>

/* Other files only read this: adapter.c keeps it up to date, bots.c notes when it brings a bot in, and demos.c owns
 * `demo`. */
typedef struct {
    RingerQ3Server server;
    RingerQ3Game vm_main;
    char *entities, *clients; /* As given to trap_LocateGameData, like the three below. */
    int entity_count, entity_size, client_size;
    Rq3Mod mod; /* Its handle is null until GAME_INIT has succeeded. */
    Rq3ItemList own_items;
    bool has_rules_file; /* From ringer_rules. Then bots take it at its word. */
    int random_seed; /* As given to GAME_INIT. */
    float first_gravity; /* At the start of the map, which is when the game aims its jump pads. */
    int attacking_team; /* Where teams take turns to attack; Q3_TEAM_FREE elsewhere. */
    int time; /* Of the last game frame. */
    uint64_t in_game; /* A bit for each client that has entered the game. */
    uint32_t client_changes; /* Counts each connect, begin and disconnect. */
    RingerDemo *demo; /* Null unless one is being recorded. */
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

/* A command that the game has sent to a bot's client. It is the only word of whose turn it is to attack. */
static inline void rq3_note_server_command(Rq3Game *game, const char *command) {
    static const char ATTACKING[] = "attackingteam ";
    if (!strncmp(command, ATTACKING, sizeof ATTACKING - 1)) game->attacking_team = command[sizeof ATTACKING - 1] - '0';
}

/* These two tell the demo as well as the server. */
static inline void rq3_send_server_command(const Rq3Game *game, int client, const char *command) {
    if (game->demo) ringer_demo_add_command(game->demo, client, command);
    game->server(Q3_G_SEND_SERVER_COMMAND, WORD(client), command);
}

static inline void rq3_set_configstring(const Rq3Game *game, int index, const char *text) {
    if (game->demo) ringer_demo_set_configstring(game->demo, (uint32_t)index, text);
    game->server(Q3_G_SET_CONFIGSTRING, WORD(index), text);
}

static inline bool rq3_is_client(int number) { return number >= 0 && number < Q3_MAX_CLIENTS; }
static inline uint32_t rq3_player_id(int number) { return rq3_is_client(number) ? (uint32_t)number : RINGER_NONE; }
static inline RingerVec3 rq3_vector(const float v[3]) { return (RingerVec3){v[0], v[1], v[2]}; }

static inline Q3Entity *rq3_entity(const Rq3Game *game, int number) {
    return (Q3Entity *)(game->entities + (ptrdiff_t)number * game->entity_size);
}

static inline bool rq3_is_bot(const Rq3Game *game, int client) {
    return rq3_entity(game, client)->r.svFlags & Q3_SVF_BOT;
}

static inline const Q3PlayerState *rq3_player_state(const Rq3Game *game, int client) {
    return (const Q3PlayerState *)(game->clients + (ptrdiff_t)client * game->client_size);
}

/* Some games have one more stat before STAT_WEAPONS, and releases of one game differ, so the state itself must tell:
 * where the stats have moved up, the place of STAT_MAX_HEALTH holds something that is 0 throughout play. */
static inline int32_t rq3_shifted_stat(const RingerModInfo *mod, const Q3PlayerState *state, uint32_t slot) {
    return state->stats[slot + (mod->stats_may_shift && !state->stats[mod->max_health_stat])];
}

static inline int rq3_team(const Rq3Game *game, int client) {
    return rq3_player_state(game, client)->persistant[game->mod.info.team_persistant];
}

/* What the game's event means: a RINGER_EVENT_ constant, or RINGER_NONE. */
static inline uint32_t rq3_event_kind(const Rq3Game *game, int event) {
    return game->mod.info.events[event & Q3_EVENT_MASK];
}

static inline RingerModMode rq3_mode(const Rq3Game *game) {
    return rq3_mod_mode(&game->mod, rq3_cvar_integer(game->server, "g_gametype"));
}

/* A RINGER_LIFE_ constant. */
static inline uint32_t rq3_life(const Rq3Game *game, int client) {
    const Q3PlayerState *state = rq3_player_state(game, client);
    /* A spectator that follows someone holds a copy of that player's state. */
    bool spectating =
        state->clientNum != client || (state->pm_flags & Q3_PMF_FOLLOW) || rq3_team(game, client) == Q3_TEAM_SPECTATOR;
    if (spectating || (state->pm_type != Q3_PM_NORMAL && state->pm_type != Q3_PM_DEAD)) return RINGER_LIFE_ABSENT;
    return state->stats[Q3_STAT_HEALTH] > 0 ? RINGER_LIFE_ALIVE : RINGER_LIFE_DEAD;
}

#endif
