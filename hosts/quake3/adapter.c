/* What the adapter does around each of the server's calls to vmMain. It owns the other files' state. */
#include "chat.h"
#include "console.h"
#include "demos.h"
#include "level.h"
#include "queue.h"
#include "ringer_q3.h"
#include "startup.h"
#include "storage.h"
#include "tuning.h"
#include "usercmds.h"
#include "votes.h"

#include <stdlib.h>

enum {
    POLL_MS = 1000, /* How often cvars are read: often enough for an operator, and too seldom to cost anything. */
    FIRST_BOT_FRAMES = 40 /* The game's bot library finishes loading during these, and `addbot` fails until it has. */
};

struct RingerQ3 {
    Rq3Game game;
    Rq3Roster *roster;
    Rq3StockBots *stock;
    Rq3Models *models;
    Rq3Bots *bots;
    Rq3Session *session;
    Rq3Fill *fill;
    Rq3Queue *queue;
    Rq3Votes *votes;
    Rq3Demos demos;
    Rq3Storage storage;

    int thought_at, polled_at; /* In the game's time. */
    uint32_t client_changes; /* The game's count when it was last looked at. */
    bool had_command; /* Since then, on the console or from a person. It may have been `addbot`. */
    bool server_calls_bot_frame; /* It does not with bot_enable 0. */
    bool game_has_bots; /* Of its own. */
    bool overrides_minplayers;
    int first_bot_frames_left;
    uint64_t known_fault; /* In the settings. */
};

RingerQ3 *ringer_q3_create(RingerQ3Server server, RingerQ3Game game) {
    RingerQ3 *adapter = malloc(sizeof *adapter);
    if (!adapter) return NULL;
    *adapter = (RingerQ3){.game = {.server = server, .vm_main = game}, .first_bot_frames_left = FIRST_BOT_FRAMES};
    adapter->roster = rq3_roster_create(&adapter->game);
    adapter->stock = rq3_stock_bots_create(&adapter->game);
    adapter->models = rq3_models_create(&adapter->game, adapter->stock);
    adapter->bots = rq3_bots_create(&adapter->game, adapter->roster, adapter->models);
    adapter->session = rq3_session_create(&adapter->game, adapter->bots);
    adapter->fill = rq3_fill_create(&adapter->game, adapter->roster, adapter->stock, adapter->bots, adapter->session);
    adapter->queue = rq3_queue_create(&adapter->game, adapter->fill);
    adapter->votes = rq3_votes_create(&adapter->game, adapter->bots, adapter->fill);
    if (adapter->roster && adapter->stock && adapter->models && adapter->bots && adapter->session && adapter->fill &&
        adapter->queue && adapter->votes)
        return adapter;
    ringer_q3_destroy(adapter);
    return NULL;
}

void ringer_q3_destroy(RingerQ3 *adapter) {
    if (!adapter) return;
    ringer_demo_destroy(adapter->game.demo);
    free(adapter->votes);
    free(adapter->queue);
    free(adapter->fill);
    rq3_session_destroy(adapter->session);
    free(adapter->bots);
    free(adapter->models);
    rq3_stock_bots_destroy(adapter->stock);
    rq3_roster_destroy(adapter->roster);
    ringer_mod_destroy(adapter->game.mod.handle);
    free(adapter);
}

void ringer_q3_locate(RingerQ3 *adapter, void *entities, int entity_count, int entity_size, void *clients,
                      int client_size) {
    Rq3Game *game = &adapter->game;
    game->entities = entities;
    game->entity_count = entity_count < Q3_MAX_GENTITIES ? entity_count : Q3_MAX_GENTITIES;
    game->entity_size = entity_size;
    game->clients = clients;
    game->client_size = client_size;
}

void ringer_q3_name_items(RingerQ3 *adapter, const void *first_class_name, int count, size_t stride) {
    adapter->game.own_items = (Rq3ItemList){first_class_name, count, stride};
}

void ringer_q3_note_call(RingerQ3 *adapter, int call, int number, const char *text) {
    rq3_demos_note_call(&adapter->demos, &adapter->game, call, number, text);
}

static void after_game_init(RingerQ3 *adapter, int time, int random_seed) {
    static const char *const CVARS[][2] = {{"ringer_seed", ""},
                                           {"ringer_dialect", ""},
                                           {"ringer_learn", "1"},
                                           {"ringer_movement", ""},
                                           {"ringer_equal_latency", "1"},
                                           {"ringer_record", "0"},
                                           {"ringer_demos", "0"},
                                           {"ringer_storage_mb", "0"},
                                           {"ringer_cache_mb", RQ3_DEFAULT_CACHE_MB},
                                           {"ringer_fill", "0"},
                                           {"ringer_skill", "3"},
                                           {"ringer_replace_bots", "0"},
                                           {"ringer_vote", "0"},
                                           {"ringer_vote_fill", "0-64"},
                                           {"ringer_vote_skill", "1-5"},
                                           {"ringer_adaptive", "0"},
                                           {"ringer_chat", "2"},
                                           {"ringer_phrasebook", RQ3_DEFAULT_PHRASEBOOK},
                                           {"ringer_roster", RQ3_DEFAULT_ROSTER},
                                           {"ringer_rules", RQ3_DEFAULT_RULES},
                                           {"ringer_tuning", RQ3_DEFAULT_TUNING}};
    Rq3Game *game = &adapter->game;
    rq3_replay_startup(game->server);
    for (int i = 0; i < COUNT_OF(CVARS); i++) rq3_register_cvar(game->server, CVARS[i][0], CVARS[i][1]);
    game->time = adapter->polled_at = adapter->thought_at = time;
    game->random_seed = random_seed;
    adapter->server_calls_bot_frame = rq3_cvar_integer(game->server, "bot_enable") != 0;
    if (!game->entities) {
        rq3_print(game->server, "no bots: the game has not said where its entities are (ringer_q3_locate)");
        return;
    }
    rq3_bots_find_returning(adapter->bots);
    rq3_queue_restore(adapter->queue);
    rq3_mod_detect(game->server, &game->mod);
    adapter->overrides_minplayers = rq3_read_fill_settings(game).overrides_minplayers;
    game->first_gravity = rq3_gravity(game);
    game->has_rules_file = rq3_has_rules_file(game->server);
    rq3_demos_poll(&adapter->demos, game);
    rq3_print(game->server, "ready, playing %s; try `ringer add`", game->mod.info.name);
}

static bool game_has_bots(const RingerQ3 *adapter) {
    FOR_EACH_CLIENT(client, ~rq3_bots_clients(adapter->bots)) {
        if (rq3_is_bot(&adapter->game, client)) return true;
    }
    return !adapter->overrides_minplayers && rq3_cvar_integer(adapter->game.server, "bot_minplayers") > 0;
}

static void think(RingerQ3 *adapter, bool poll) {
    RingerCommand commands[Q3_MAX_CLIENTS];
    uint32_t count = rq3_session_think(adapter->session, commands);
    bool shows_life = poll && rq3_cvar_integer(adapter->game.server, "g_inactivity") > 0;
    rq3_send_usercmds(&adapter->game, adapter->bots, commands, count, shows_life);
    if (!count) return;
    rq3_send_chat(adapter->game.server, rq3_session_handle(adapter->session));
    rq3_send_respawn_commands(&adapter->game, rq3_session_handle(adapter->session));
}

static void bring_back_dropped_bots(RingerQ3 *adapter) {
    for (Rq3Bot bot; rq3_bots_next_dropped(adapter->bots, &bot);)
        if (rq3_session_start(adapter->session)) rq3_bots_add(adapter->bots, &bot);
}

/* What changes seldom: who is here, and what the cvars ask for. */
static void refresh_settings(RingerQ3 *adapter) {
    adapter->had_command = false;
    adapter->client_changes = adapter->game.client_changes;
    rq3_votes_update(adapter->votes);
    rq3_check_settings(&adapter->game, &adapter->known_fault);
    adapter->overrides_minplayers = rq3_read_fill_settings(&adapter->game).overrides_minplayers;
    adapter->game_has_bots = game_has_bots(adapter);
    rq3_session_poll_recording(adapter->session);
    if (rq3_bots_read_cvars(adapter->bots)) rq3_session_update_bot_settings(adapter->session);
}

static void run_bots(RingerQ3 *adapter) {
    const Rq3Game *game = &adapter->game;
    bool holds_place = rq3_queue_update(adapter->queue);
    bool poll = (int64_t)game->time - adapter->polled_at >= POLL_MS;
    bool clients_changed = adapter->client_changes != game->client_changes;
    bool refresh = poll || clients_changed || adapter->had_command;
    if (poll) adapter->polled_at = game->time;
    if (poll) rq3_demos_poll(&adapter->demos, &adapter->game);
    if (poll) rq3_storage_poll(&adapter->storage, game->server);
    /* These two wait for the first poll, when the server has finished loading the map and reconnected everyone. */
    if (poll) rq3_votes_undo_if_deserted(adapter->votes);
    if (refresh) refresh_settings(adapter);
    if (poll) bring_back_dropped_bots(adapter);
    /* When someone leaves, the game has a frame in which to give the place to a person who is waiting. */
    if (refresh) rq3_fill_update(adapter->fill, poll && !clients_changed && !holds_place);
    /* A listen server runs bot frames more often than game frames. */
    if (!rq3_session_is_needed(adapter->session) || adapter->thought_at == game->time) return;
    adapter->thought_at = game->time;
    if (poll) rq3_session_poll_rules(adapter->session);
    rq3_session_watch_gravity(adapter->session);
    if (poll) rq3_session_poll_tuning(adapter->session);
    if (poll) rq3_session_poll_phrasebook(adapter->session);
    if (poll && !rq3_cvar_integer(game->server, "elimination_ctf_oneway")) adapter->game.attacking_team = Q3_TEAM_FREE;
    rq3_bots_keep_teams(adapter->bots, refresh);
    if (poll) rq3_send_arming_commands(game, adapter->bots);
    if (refresh) rq3_session_poll_scoreboard(adapter->session);
    think(adapter, poll);
}

/* The game keeps to bot_minplayers in its bot frame, so that is hidden from it where filling does the job. */
static intptr_t run_games_bots(const RingerQ3 *adapter, int time) {
    const Rq3Game *game = &adapter->game;
    if (!adapter->overrides_minplayers) return game->vm_main(Q3_BOTAI_START_FRAME, time, 0, 0);
    char owners[RQ3_NAME_SIZE];
    rq3_cvar_text(game->server, "bot_minplayers", owners, sizeof owners);
    game->server(Q3_G_CVAR_SET, "bot_minplayers", "0");
    intptr_t result = game->vm_main(Q3_BOTAI_START_FRAME, time, 0, 0);
    game->server(Q3_G_CVAR_SET, "bot_minplayers", owners);
    return result;
}

/* The game's own bot frame costs more than ours even when it has nobody to think for, so then it is left out. */
static intptr_t bot_frame(RingerQ3 *adapter, int time) {
    run_bots(adapter);
    if (adapter->first_bot_frames_left > 0) adapter->first_bot_frames_left--;
    else if (!adapter->game_has_bots) return true;
    return run_games_bots(adapter, time);
}

static void before_game_frame(RingerQ3 *adapter, int time) {
    if (!adapter->server_calls_bot_frame) run_bots(adapter);
    /* A server that is catching up runs several frames with no bot frame between, and their events must not be lost. */
    rq3_session_catch_up(adapter->session);
    if (!adapter->server_calls_bot_frame || adapter->thought_at != adapter->game.time)
        rq3_bots_discard_commands(adapter->bots);
    adapter->game.time = time;
}

static intptr_t client_think(RingerQ3 *adapter, int client) {
    intptr_t result = adapter->game.vm_main(Q3_GAME_CLIENT_THINK, client, 0, 0);
    /* The game connects its own bots without the server, so a usercmd may be the first that is heard of a client. */
    adapter->game.in_game |= rq3_bit(client);
    rq3_bots_restore_flag(adapter->bots, rq3_bit(client));
    /* A person moves many times a frame, and a player state holds only two events. */
    if (!rq3_is_bot(&adapter->game, client)) rq3_session_read_player_events(adapter->session, client);
    return result;
}

/* A bot of ours that comes back after a restart is passed to the game as a person, as when it was added. */
static intptr_t client_connect(RingerQ3 *adapter, int client, int first_time, int is_bot) {
    rq3_session_forget_client(adapter->session, client);
    rq3_note_client_gone(&adapter->game, client);
    bool ours = rq3_bots_connect(adapter->bots, client, is_bot);
    if (first_time && !is_bot) {
        rq3_queue_note_arrival(adapter->queue, client);
        rq3_votes_note_arrival(adapter->votes, client);
    }
    return adapter->game.vm_main(Q3_GAME_CLIENT_CONNECT, client, first_time, is_bot && !ours);
}

static intptr_t client_disconnect(RingerQ3 *adapter, int client) {
    rq3_session_forget_client(adapter->session, client);
    rq3_note_client_gone(&adapter->game, client);
    rq3_bots_disconnect(adapter->bots, client);
    rq3_queue_forget_client(adapter->queue, client);
    intptr_t result = adapter->game.vm_main(Q3_GAME_CLIENT_DISCONNECT, client, 0, 0);
    if (!rq3_session_is_needed(adapter->session)) {
        rq3_session_finish_recording(adapter->session);
        rq3_session_end(adapter->session);
    }
    return result;
}

/* True if the command is ours alone. */
static bool client_command(RingerQ3 *adapter, int client) {
    if (!rq3_is_bot(&adapter->game, client) &&
        (rq3_votes_client_command(adapter->votes, client) || rq3_queue_client_command(adapter->queue, client))) {
        adapter->had_command = true;
        return true;
    }
    rq3_hear_chat(adapter->game.server, rq3_session_handle(adapter->session), client);
    return false;
}

static bool console_command(RingerQ3 *adapter) {
    Rq3Console console = {&adapter->game, adapter->roster,  adapter->stock,
                          adapter->bots,  adapter->session, adapter->fill};
    adapter->had_command = true;
    return rq3_console_command(&console);
}

static intptr_t dispatch(RingerQ3 *adapter, int call, int first, int second, int third) {
    switch (call) {
    case Q3_BOTAI_START_FRAME: return bot_frame(adapter, first);
    case Q3_GAME_RUN_FRAME: before_game_frame(adapter, first); break;
    case Q3_GAME_CLIENT_CONNECT:
        if (rq3_is_client(first)) return client_connect(adapter, first, second, third);
        break;
    case Q3_GAME_CLIENT_BEGIN:
        if (rq3_is_client(first)) rq3_note_client_begin(&adapter->game, first);
        break;
    case Q3_GAME_CLIENT_DISCONNECT:
        if (rq3_is_client(first)) return client_disconnect(adapter, first);
        break;
    case Q3_GAME_CLIENT_USERINFO_CHANGED:
        if (rq3_is_client(first)) rq3_session_userinfo_changed(adapter->session, first);
        break;
    case Q3_GAME_CLIENT_COMMAND:
        if (rq3_is_client(first) && client_command(adapter, first)) return 0;
        break;
    case Q3_GAME_SHUTDOWN:
        /* The last game frame has had no bot frame after it. */
        rq3_session_finish_recording(adapter->session);
        rq3_demos_stop(&adapter->game);
        rq3_bots_remember(adapter->bots);
        rq3_queue_remember(adapter->queue);
        rq3_votes_cancel(adapter->votes);
        break;
    case Q3_GAME_CONSOLE_COMMAND:
        if (console_command(adapter)) return true;
        break;
    default: break;
    }
    return adapter->game.vm_main(call, first, second, third);
}

intptr_t ringer_q3_dispatch(RingerQ3 *adapter, int call, int first, int second, int third) {
    if (call == Q3_GAME_INIT || !adapter->game.mod.handle) {
        intptr_t result = adapter->game.vm_main(call, first, second, third);
        if (call == Q3_GAME_INIT) after_game_init(adapter, first, second);
        return result;
    }
    if (call == Q3_GAME_CLIENT_THINK && rq3_is_client(first)) return client_think(adapter, first);
    intptr_t result = dispatch(adapter, call, first, second, third);
    rq3_bots_restore_flag(adapter->bots, rq3_bots_clients(adapter->bots));
    if (call == Q3_GAME_RUN_FRAME) rq3_demos_record(&adapter->demos, &adapter->game);
    /* The bot frame that follows a game frame does it for both. */
    if (call != Q3_GAME_RUN_FRAME && call != Q3_GAME_SHUTDOWN) rq3_bots_discard_commands(adapter->bots);
    return result;
}
