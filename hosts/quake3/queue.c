#include "queue.h"

#include <stdio.h>
#include <stdlib.h>

#define HOPEFULS_CVAR "ringer_waiting"

/* The game refuses a second `team` command within the first time. Someone whom it has refused for another reason, such
 * as a locked team, has no room made for the second. */
enum { SWITCH_MS = 5000, REFUSED_MS = 30000 };

struct Rq3Queue {
    const Rq3Game *game;
    Rq3Fill *fill;
    uint64_t hopefuls; /* They want to play, and have yet to enter this map. */
    uint64_t admitted; /* A filler has left for each. */
    uint64_t watchers; /* They have asked to spectate. */
    int64_t may_ask_at[Q3_MAX_CLIENTS];
    int admitted_at; /* In the game's time. */
    int teams[Q3_MAX_CLIENTS]; /* Of those admitted. */
};

Rq3Queue *rq3_queue_create(const Rq3Game *game, Rq3Fill *fill) {
    Rq3Queue *queue = malloc(sizeof *queue);
    if (queue) *queue = (Rq3Queue){.game = game, .fill = fill};
    return queue;
}

void rq3_queue_restore(Rq3Queue *queue) {
    char text[RQ3_NAME_SIZE];
    rq3_cvar_text(queue->game->server, HOPEFULS_CVAR, text, sizeof text);
    queue->hopefuls = strtoull(text, NULL, 16);
}

/* Whoever plays now counts too, since the next map's mode may have fewer places. */
void rq3_queue_remember(const Rq3Queue *queue) {
    uint64_t wanting = queue->hopefuls | queue->admitted | rq3_playing_clients(queue->game);
    char text[RQ3_NAME_SIZE];
    snprintf(text, sizeof text, "%llx", (unsigned long long)(wanting & rq3_people(queue->game)));
    queue->game->server(Q3_G_CVAR_SET, HOPEFULS_CVAR, text);
}

void rq3_queue_note_arrival(Rq3Queue *queue, int client) {
    char team[RQ3_NAME_SIZE], preference[RQ3_NAME_SIZE];
    rq3_userinfo_value(queue->game->server, client, "team", team, sizeof team);
    rq3_userinfo_value(queue->game->server, client, "teampref", preference, sizeof preference);
    rq3_queue_forget_client(queue, client);
    queue->may_ask_at[client] = 0;
    if (team[0] != 's' && preference[0] != 's') queue->hopefuls |= rq3_bit(client);
}

void rq3_queue_forget_client(Rq3Queue *queue, int client) {
    queue->hopefuls &= ~rq3_bit(client);
    queue->admitted &= ~rq3_bit(client);
    queue->watchers &= ~rq3_bit(client);
}

static bool is_intermission(const Rq3Game *game, int client) {
    return rq3_player_state(game, client)->pm_type == Q3_PM_INTERMISSION;
}

static bool admit(Rq3Queue *queue, int client, int team) {
    int place = rq3_fill_make_room(queue->fill, client, team);
    if (place == RQ3_NO_TEAM) return false;
    queue->teams[client] = place;
    queue->admitted |= rq3_bit(client);
    queue->admitted_at = queue->game->time;
    return true;
}

/* In a duel the game would put the person straight back, so a filler takes the place, unless someone waits. */
static void let_watch(Rq3Queue *queue, int client) {
    const Rq3Game *game = queue->game;
    game->vm_main(Q3_GAME_CLIENT_COMMAND, client, 0, 0);
    queue->watchers |= rq3_bit(client);
    if (!(rq3_people(game) & ~rq3_playing_clients(game) & ~queue->watchers)) rq3_fill_update(queue->fill, true);
}

bool rq3_queue_client_command(Rq3Queue *queue, int client) {
    const Rq3Game *game = queue->game;
    char word[RQ3_NAME_SIZE];
    rq3_argv(game->server, 0, word, sizeof word);
    if (!rq3_equal_ignoring_case(word, "team") || game->server(Q3_G_ARGC) != 2) return false;
    if (!(game->in_game & rq3_bit(client)) || is_intermission(game, client)) return false;
    if (game->time < queue->may_ask_at[client]) return false;
    rq3_queue_forget_client(queue, client);
    rq3_argv(game->server, 1, word, sizeof word);
    int team = rq3_team_asked_for(word);
    if (team != RQ3_NO_TEAM && team != Q3_TEAM_SPECTATOR && admit(queue, client, team)) return true;
    queue->may_ask_at[client] = (int64_t)game->time + SWITCH_MS;
    if (team != Q3_TEAM_SPECTATOR) return false;
    if (rq3_cvar_integer(game->server, "g_gametype") != Q3_GT_TOURNAMENT) return false;
    let_watch(queue, client);
    return true;
}

bool rq3_queue_update(Rq3Queue *queue) {
    const Rq3Game *game = queue->game;
    /* A game frame comes between the leaving and the joining, in which a duel starts afresh with the next in line. */
    uint64_t joining = queue->admitted_at == game->time ? 0 : queue->admitted;
    queue->admitted &= ~joining;
    FOR_EACH_CLIENT(client, joining) {
        if (rq3_listed_team(game, client) != queue->teams[client]) rq3_request_team(game, client, queue->teams[client]);
        if (rq3_listed_team(game, client) != queue->teams[client])
            queue->may_ask_at[client] = (int64_t)game->time + REFUSED_MS;
    }
    uint64_t entered = queue->hopefuls & game->in_game;
    FOR_EACH_CLIENT(client, entered) {
        if (is_intermission(game, client)) continue;
        queue->hopefuls &= ~rq3_bit(client);
        bool chooses_team = rq3_mode(game).teams && !rq3_cvar_integer(game->server, "g_teamAutoJoin");
        if (!chooses_team && !rq3_is_bot(game, client) && rq3_listed_team(game, client) == Q3_TEAM_SPECTATOR)
            admit(queue, client, Q3_TEAM_FREE);
    }
    return queue->admitted != 0;
}
