/* What the adapter does around each of the server's calls into the game. */
#include "adapter.h"

#include <stdlib.h>
#include <string.h>

enum {
    POLL_MS = 1000, /* How often cvars are read: often enough for an operator, and too seldom to cost anything. */
    FIRST_BOT_FRAMES = 40 /* The game's bot library finishes loading during these, and `addbot` fails until it has. */
};

RingerQ3 *ringer_q3_create(RingerQ3Server server, RingerQ3Game game) {
    RingerQ3 *q3 = calloc(1, sizeof *q3);
    if (!q3) return NULL;
    q3->server = server;
    q3->game = game;
    q3->owed_bot_frames = FIRST_BOT_FRAMES;
    return q3;
}

void ringer_q3_destroy(RingerQ3 *q3) {
    if (!q3) return;
    rq3_end_session(q3);
    ringer_level_destroy(q3->level);
    free(q3->cast);
    free(q3);
}

void ringer_q3_locate(RingerQ3 *q3, void *entities, int entity_count, int entity_size, void *clients, int client_size) {
    q3->entities = entities;
    q3->entity_count = entity_count < Q3_MAX_ENTITIES ? entity_count : Q3_MAX_ENTITIES;
    q3->entity_size = entity_size;
    q3->clients = clients;
    q3->client_size = client_size;
}

void ringer_q3_name_items(RingerQ3 *q3, const void *first_class_name, int count, size_t stride) {
    q3->own_items = first_class_name;
    q3->own_item_count = count;
    q3->own_item_stride = stride;
}

static void start(RingerQ3 *q3, int time, int random_seed) {
    static const char *const CVARS[][2] = {{"ringer_seed", ""},
                                           {"ringer_dialect", ""},
                                           {"ringer_equal_latency", "1"},
                                           {"ringer_record", "0"},
                                           {"ringer_fill", "0"},
                                           {"ringer_skill", "3"},
                                           {"ringer_adaptive", "0"},
                                           {"ringer_chat", "2"},
                                           {"ringer_roster", RQ3_USUAL_ROSTER},
                                           {"ringer_rules", RQ3_USUAL_RULES}};
    for (int i = 0; i < COUNT_OF(CVARS); i++) rq3_declare_cvar(q3->server, CVARS[i][0], CVARS[i][1]);
    q3->time = q3->polled_at = q3->thought_at = time;
    q3->random_seed = random_seed;
    q3->server_calls_bot_frame = rq3_cvar_integer(q3->server, "bot_enable") != 0;
    if (!q3->entities) {
        rq3_say(q3->server, "no bots: the game has not said where its entities are (ringer_q3_locate)");
        return;
    }
    q3->awaited = rq3_find_bots(q3);
    q3->dialect = rq3_detect_dialect(q3->server);
    rq3_say(q3->server, "ready, playing %s; try `ringer add NAME SKILL`", q3->dialect->name);
}

static bool game_has_bots(const RingerQ3 *q3) {
    FOR_EACH_CLIENT(client, ~q3->ours) {
        if (rq3_entity(q3, client)->server_flags & Q3_SERVER_FLAG_BOT) return true;
    }
    return rq3_cvar_integer(q3->server, "bot_minplayers") > 0;
}

static void follow_cvars(RingerQ3 *q3) {
    Rq3Cvars cvars = rq3_read_cvars(q3);
    if (!memcmp(&cvars, &q3->cvars, sizeof cvars)) return;
    if (q3->session) rq3_say(q3->server, "the rules have changed, so the bots start afresh");
    rq3_end_session(q3);
}

/* An empty server has nothing to record. */
static bool is_watching(const RingerQ3 *q3) { return q3->ours || (q3->record_level && q3->present); }

static void run_bots(RingerQ3 *q3) {
    bool poll = (int64_t)q3->time - q3->polled_at >= POLL_MS, changed = q3->roster_changed;
    if (poll) q3->polled_at = q3->time;
    if (poll || changed) q3->game_has_bots = game_has_bots(q3);
    q3->roster_changed = false;
    if (poll || changed) rq3_keep_recording(q3);
    if (poll || changed) rq3_follow_manners(q3), rq3_fill(q3, poll);
    /* A listen server calls for bots more often than it runs the game. */
    if (!is_watching(q3) || q3->thought_at == q3->time) return;
    q3->thought_at = q3->time;
    if (poll) follow_cvars(q3);
    rq3_keep_teams(q3, poll || changed);
    if (q3->session && (poll || changed)) rq3_read_scoreboard(q3);
    rq3_think(q3);
}

/* The game's own bot frame costs more than ours even when it has nobody to think for. */
static intptr_t bot_frame(RingerQ3 *q3, int time) {
    run_bots(q3);
    if (q3->owed_bot_frames > 0) q3->owed_bot_frames--;
    else if (!q3->game_has_bots) return true;
    return q3->game(Q3_GAME_BOT_FRAME, time, 0, 0);
}

static void before_game_frame(RingerQ3 *q3, int time) {
    if (!q3->server_calls_bot_frame) run_bots(q3);
    /* A server that is catching up runs several frames with no bot frame between, and their events must not be lost. */
    if (q3->session && q3->view.time != q3->time) rq3_view_look(q3);
    if (!q3->server_calls_bot_frame || q3->thought_at != q3->time) rq3_discard_messages(q3);
    q3->time = time;
}

/* The game connects its own bots without the server, so a usercmd may be the first that is heard of a client. */
static intptr_t client_think(RingerQ3 *q3, int client) {
    intptr_t result = q3->game(Q3_GAME_THINK, client, 0, 0);
    q3->present |= rq3_bit(client);
    rq3_flag_bots(q3, rq3_bit(client));
    /* A person moves many times a frame, and a state holds only two events. */
    if (q3->session && !(rq3_entity(q3, client)->server_flags & Q3_SERVER_FLAG_BOT)) rq3_hear_player(q3, client);
    return result;
}

static intptr_t change_roster(RingerQ3 *q3, int call, int client, int first_time, int is_bot) {
    bool returning = call == Q3_GAME_CONNECT && is_bot && (q3->awaited & rq3_bit(client));
    if (call != Q3_GAME_BEGIN) rq3_forget_client(q3, client);
    if (returning) rq3_adopt_bot(q3, client);
    if (call == Q3_GAME_BEGIN) q3->present |= rq3_bit(client);
    q3->roster_changed = true;
    q3->fill_refused = false;
    intptr_t result = q3->game(call, client, first_time, is_bot && !returning);
    if (call != Q3_GAME_DISCONNECT || is_watching(q3)) return result;
    /* There is nothing left to watch the game for. The level stays, and its navigation with it. */
    if (q3->recording) rq3_record_last_frame(q3);
    rq3_end_session(q3);
    return result;
}

static intptr_t dispatch(RingerQ3 *q3, int call, int first, int second, int third) {
    switch (call) {
    case Q3_GAME_BOT_FRAME: return bot_frame(q3, first);
    case Q3_GAME_FRAME: before_game_frame(q3, first); break;
    case Q3_GAME_CONNECT:
    case Q3_GAME_BEGIN:
    case Q3_GAME_DISCONNECT:
        if (rq3_is_client(first)) return change_roster(q3, call, first, second, third);
        break;
    case Q3_GAME_USERINFO_CHANGED:
        if (rq3_is_client(first)) q3->view.introduced &= ~rq3_bit(first);
        break;
    case Q3_GAME_CLIENT_COMMAND:
        if (rq3_is_client(first)) rq3_overhear(q3, first);
        break;
    case Q3_GAME_SHUTDOWN:
        /* The last game frame has had no bot frame after it. */
        if (q3->recording) rq3_record_last_frame(q3);
        break;
    case Q3_GAME_CONSOLE_COMMAND:
        q3->roster_changed = true; /* It may be `addbot`. */
        if (rq3_console_command(q3)) return true;
        break;
    default: break;
    }
    return q3->game(call, first, second, third);
}

intptr_t ringer_q3_dispatch(RingerQ3 *q3, int call, int first, int second, int third) {
    if (call == Q3_GAME_INIT || !q3->dialect) {
        intptr_t result = q3->game(call, first, second, third);
        if (call == Q3_GAME_INIT) start(q3, first, second);
        return result;
    }
    if (call == Q3_GAME_THINK && rq3_is_client(first)) return client_think(q3, first);
    intptr_t result = dispatch(q3, call, first, second, third);
    rq3_flag_bots(q3, q3->ours);
    /* The bot frame that follows a game frame does it for both. */
    if (call != Q3_GAME_FRAME && call != Q3_GAME_SHUTDOWN) rq3_discard_messages(q3);
    return result;
}
