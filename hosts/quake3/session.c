#include "session.h"
#include "chat.h"
#include "learning.h"
#include "level.h"
#include "recorder.h"
#include "snapshot.h"
#include "tuning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    RingerBot handle; /* 0 until it has been added to the running session. */
    bool has_destination; /* From `ringer goto`. */
    RingerVec3 destination;
} Bot;

struct Rq3Session {
    const Rq3Game *game;
    const Rq3Bots *bots;
    Rq3Recorder *recorder;
    Rq3Tuning *tuning;
    Rq3Level *level;
    RingerSession *handle; /* This and the snapshot are null unless it is running. */
    Rq3Snapshot *snapshot;
    bool loading; /* The level has been given new rules, and the next session starts when it is ready. */
    bool announced; /* The console has been told of this build. */
    bool failed;
    bool found_speed; /* Once a map is enough: where speed comes and goes, the bots would keep starting afresh. */
    RingerStatus last_status; /* Of the last frame. */
    Rq3Cvars cvars; /* As they were at the last attempt to start. */
    float gravity; /* That of the running session's rules. */
    int32_t felt_gravity; /* In the first bot's player state, in the last frame. */
    Rq3Numbering numbering;
    char phrasebook[Q3_MAX_STRING_CHARS]; /* As ringer_phrasebook was when this session last looked. */
    uint64_t named; /* The clients whose names the library has. */
    Rq3Stats stats;
    Bot slots[Q3_MAX_CLIENTS];
};

Rq3Session *rq3_session_create(const Rq3Game *game, const Rq3Bots *bots) {
    Rq3Session *session = malloc(sizeof *session);
    if (!session) return NULL;
    *session = (Rq3Session){.game = game, .bots = bots, .recorder = rq3_recorder_create(game)};
    session->tuning = rq3_tuning_create(game->server);
    session->level = rq3_level_create(game);
    if (session->recorder && session->tuning && session->level) return session;
    rq3_level_destroy(session->level);
    rq3_tuning_destroy(session->tuning);
    free(session->recorder);
    free(session);
    return NULL;
}

void rq3_session_destroy(Rq3Session *session) {
    if (!session) return;
    rq3_session_end(session);
    rq3_level_destroy(session->level);
    rq3_tuning_destroy(session->tuning);
    free(session->recorder);
    free(session);
}

static uint64_t seed(const Rq3Game *game) {
    char text[RQ3_NAME_SIZE];
    rq3_cvar_text(game->server, "ringer_seed", text, sizeof text);
    return text[0] ? strtoull(text, NULL, 10) : (uint32_t)game->random_seed;
}

static void give_up(Rq3Session *session) {
    rq3_session_end(session);
    session->failed = true;
}

static void refuse_settings(Rq3Session *session, const RingerError *error) {
    rq3_print(session->game->server, "the bots cannot play with these settings: %s", error->message);
    give_up(session);
}

/* Makes the rules as they are now, and has the level loaded for them. A running session plays on meanwhile. */
static void begin_loading(Rq3Session *session) {
    RingerError error;
    session->cvars = rq3_read_cvars(session->game);
    RingerRules *rules = rq3_make_rules(session->game, &session->cvars, &error);
    if (!rules) {
        refuse_settings(session, &error);
        return;
    }
    rq3_level_set_rules(session->level, rules);
    session->loading = true;
    session->announced = session->failed = false;
}

/* Starts a session on the level, which is ready, in place of any that is running. */
static void begin_playing(Rq3Session *session) {
    RingerQ3Server server = session->game->server;
    if (session->handle) rq3_print(server, "the rules have changed, so the bots start afresh");
    rq3_session_end(session);
    RingerSessionSettings settings;
    ringer_session_settings_init(&settings, sizeof settings);
    settings.seed = seed(session->game);
    settings.max_players = Q3_MAX_CLIENTS;
    RingerError error;
    if (ringer_session_create(rq3_level_handle(session->level), rq3_level_rules(session->level), &settings,
                              &session->handle, &error)) {
        refuse_settings(session, &error);
        return;
    }
    session->gravity = session->cvars.gravity;
    session->numbering = rq3_number(session->game, rq3_level_rules(session->level), rq3_level_handle(session->level),
                                    session->cvars.learns);
    session->snapshot = rq3_snapshot_create(session->game, &session->numbering, session->cvars.gametype);
    if (!session->snapshot) {
        rq3_print(server, "the bots cannot play: memory has run out");
        give_up(session);
        return;
    }
    rq3_session_poll_tuning(session);
    rq3_recorder_start(session->recorder, session->handle);
    rq3_learning_start(session->handle, &session->cvars);
    rq3_session_poll_phrasebook(session);
}

static void print_progress(const Rq3Session *session) {
    rq3_print(session->game->server, "building navigation, %d percent done; %s",
              (int)(100 * rq3_level_progress(session->level)),
              !session->handle                             ? "the bots start when it is ready"
              : session->gravity != session->cvars.gravity ? "until then the bots fight from where they stand"
                                                           : "until then the bots play by the old rules");
}

bool rq3_session_start(Rq3Session *session) {
    if (!session->handle && !session->loading) begin_loading(session);
    if (!session->loading) return !session->failed;
    /* A seed repeats a match only if the bots start in the same frame every time. */
    Rq3LevelState state = rq3_level_advance(session->level, rq3_cvar_is_set(session->game->server, "ringer_seed"));
    if (state == RQ3_LEVEL_READY) begin_playing(session);
    if (state == RQ3_LEVEL_FAILED) give_up(session);
    /* Navigation from the cache comes with no progress on the way, and too soon to need a word. */
    if (state == RQ3_LEVEL_LOADING && !session->announced && rq3_level_progress(session->level) > 0) {
        session->announced = true;
        print_progress(session);
    }
    return !session->failed;
}

void rq3_session_end(Rq3Session *session) {
    rq3_recorder_stop(session->recorder);
    ringer_session_destroy(session->handle);
    rq3_snapshot_destroy(session->snapshot);
    session->handle = NULL;
    session->snapshot = NULL;
    session->loading = session->failed = false;
    session->named = 0;
    session->phrasebook[0] = '\0';
    for (int client = 0; client < Q3_MAX_CLIENTS; client++) session->slots[client].handle = 0;
}

bool rq3_session_has_failed(const Rq3Session *session) { return session->failed; }

void rq3_session_print_status(const Rq3Session *session) {
    if (session->loading) print_progress(session);
    else rq3_learning_print_status(session->game->server, session->handle, &session->cvars);
}

bool rq3_session_is_needed(const Rq3Session *session) {
    bool records = rq3_recorder_mode(session->recorder) != RQ3_RECORD_NOTHING;
    return rq3_bots_clients(session->bots) || (records && session->game->in_game);
}

RingerSession *rq3_session_handle(const Rq3Session *session) { return session->handle; }

RingerBot rq3_session_bot(const Rq3Session *session, int client) { return session->slots[client].handle; }

const RingerSnapshot *rq3_session_snapshot(const Rq3Session *session) {
    return session->snapshot ? rq3_snapshot_get(session->snapshot) : NULL;
}

const Rq3Numbering *rq3_session_numbering(const Rq3Session *session) { return &session->numbering; }

Rq3Stats *rq3_session_stats(Rq3Session *session) { return &session->stats; }

void rq3_session_tune_bot(Rq3Session *session, int client, const RingerTuning *own) {
    RingerBot bot = session->slots[client].handle;
    if (bot) ringer_bot_set_tuning(session->handle, bot, own ? own : rq3_tuning_get(session->tuning));
}

void rq3_session_poll_tuning(Rq3Session *session) {
    if (!rq3_tuning_poll(session->tuning)) return;
    FOR_EACH_CLIENT(client, rq3_bots_clients(session->bots)) {
        if (!rq3_bots_get(session->bots, client)->tuning[0]) rq3_session_tune_bot(session, client, NULL);
    }
}

void rq3_session_poll_phrasebook(Rq3Session *session) {
    rq3_poll_phrasebook(session->game->server, session->handle, session->phrasebook);
}

static void tune_new_bot(Rq3Session *session, int client) {
    const char *path = rq3_bots_get(session->bots, client)->tuning;
    RingerTuning *own = path[0] ? rq3_tuning_read(session->game->server, path) : NULL;
    if (own || rq3_tuning_get(session->tuning)) rq3_session_tune_bot(session, client, own);
    ringer_tuning_destroy(own);
}

static RingerStatus add_new_bots(Rq3Session *session) {
    RingerStatus status = RINGER_STATUS_OK;
    uint64_t clients = rq3_bots_clients(session->bots);
    FOR_EACH_CLIENT(client, clients) {
        Bot *bot = &session->slots[client];
        if (bot->handle || status) continue;
        RingerBotSettings settings = rq3_bots_settings(session->bots, client);
        status = ringer_bot_add(session->handle, &settings, &bot->handle);
        if (!status) tune_new_bot(session, client);
        if (!status && bot->has_destination) status = ringer_bot_send(session->handle, bot->handle, &bot->destination);
    }
    return status;
}

/* Says what went wrong once, and not on every frame for which it lasts. */
static void report_status(Rq3Session *session, RingerStatus status) {
    if (status && status != session->last_status) {
        RingerError error;
        ringer_session_get_error(session->handle, &error);
        rq3_print(session->game->server, "the bots missed a frame: %s", error.message);
    }
    session->last_status = status;
}

/* Their jumps and pads were worked out for another gravity, so bots that are on the ground fight from where they stand.
 */
static void hold_still(const Rq3Session *session, RingerCommand *commands, uint32_t count) {
    for (RingerCommand *command = commands; command < commands + count; command++)
        if (rq3_player_state(session->game, (int)command->player)->groundEntityNum != Q3_ENTITYNUM_NONE)
            command->forward = command->right = command->up = 0;
}

static void name_players(Rq3Session *session) {
    FOR_EACH_CLIENT(client, session->game->in_game & ~session->named) {
        char name[Q3_MAX_STRING_CHARS];
        rq3_player_info(session->game->server, client, "n", name, sizeof name);
        ringer_chat_set_name(session->handle, (uint32_t)client, name);
    }
    session->named = session->game->in_game;
}

uint32_t rq3_session_think(Rq3Session *session, RingerCommand commands[Q3_MAX_CLIENTS]) {
    if (session->failed || !rq3_session_start(session) || !session->handle) return 0;
    uint32_t count = 0;
    rq3_snapshot_update(session->snapshot);
    name_players(session);
    rq3_recorder_mark_phase(session->recorder);
    RingerStatus status = add_new_bots(session);
    if (!status) status = ringer_session_submit(session->handle, rq3_snapshot_get(session->snapshot));
    if (!status) status = ringer_session_step(session->handle);
    if (!status)
        status = ringer_session_get_commands(session->handle, commands, Q3_MAX_CLIENTS, sizeof *commands, &count);
    rq3_stats_count(&session->stats, session->game, session->bots, rq3_snapshot_get(session->snapshot));
    if (!status && session->gravity != session->cvars.gravity) hold_still(session, commands, count);
    rq3_snapshot_clear_events(session->snapshot);
    report_status(session, status);
    if (status == RINGER_STATUS_POISONED) give_up(session);
    return status ? 0 : count;
}

bool rq3_session_send_bot(Rq3Session *session, int client, const RingerVec3 *destination) {
    Bot *bot = &session->slots[client];
    if (bot->handle && ringer_bot_send(session->handle, bot->handle, destination)) return false;
    bot->has_destination = destination != NULL;
    if (destination) bot->destination = *destination;
    return true;
}

static void poll_movement(Rq3Session *session) {
    rq3_learning_poll(session->game->server, session->handle, &session->cvars);
    if (session->found_speed) return;
    session->found_speed =
        rq3_learning_find_speed(session->game, rq3_bots_clients(session->bots), session->handle, &session->cvars);
}

static void poll_cvars(Rq3Session *session) {
    Rq3Cvars cvars = rq3_read_cvars(session->game);
    if (memcmp(&cvars, &session->cvars, sizeof cvars)) begin_loading(session);
}

void rq3_session_poll_rules(Rq3Session *session) {
    rq3_level_print_notes(session->level);
    if (!session->loading) poll_movement(session);
    poll_cvars(session);
}

void rq3_session_watch_gravity(Rq3Session *session) {
    FOR_EACH_CLIENT(client, rq3_bots_clients(session->bots) & session->game->in_game) {
        if (rq3_life(session->game, client) != RINGER_LIFE_ALIVE) continue;
        int32_t gravity = rq3_player_state(session->game, client)->gravity;
        if (session->handle && gravity != session->felt_gravity) poll_cvars(session);
        session->felt_gravity = gravity;
        return;
    }
}

/* A recording that has failed is not tried again until ringer_record changes, or the next session starts. */
void rq3_session_poll_recording(Rq3Session *session) {
    if (!rq3_recorder_poll(session->recorder)) return;
    bool exact = rq3_recorder_mode(session->recorder) == RQ3_RECORD_LOG;
    if (exact && session->handle) rq3_print(session->game->server, "for an exact log, the bots start afresh");
    if (exact || !rq3_bots_clients(session->bots)) rq3_session_end(session);
    else if (session->handle) rq3_recorder_start(session->recorder, session->handle);
}

void rq3_session_poll_scoreboard(Rq3Session *session) {
    if (!session->handle) return;
    rq3_snapshot_update_scores(session->snapshot);
    name_players(session);
}

void rq3_session_update_bot_settings(Rq3Session *session) {
    FOR_EACH_CLIENT(client, rq3_bots_clients(session->bots)) {
        RingerBotSettings settings = rq3_bots_settings(session->bots, client);
        RingerBot bot = session->slots[client].handle;
        if (bot) ringer_bot_set_settings(session->handle, bot, &settings);
    }
}

void rq3_session_catch_up(Rq3Session *session) {
    if (session->snapshot && rq3_snapshot_get(session->snapshot)->time_ms != session->game->time)
        rq3_snapshot_update(session->snapshot);
}

void rq3_session_read_player_events(Rq3Session *session, int client) {
    if (session->snapshot) rq3_snapshot_read_player_events(session->snapshot, client);
}

void rq3_session_finish_recording(Rq3Session *session) {
    if (!rq3_recorder_is_running(session->recorder)) return;
    rq3_snapshot_update(session->snapshot);
    ringer_session_submit(session->handle, rq3_snapshot_get(session->snapshot));
    rq3_recorder_stop(session->recorder);
}

void rq3_session_userinfo_changed(Rq3Session *session, int client) { session->named &= ~rq3_bit(client); }

void rq3_session_forget_client(Rq3Session *session, int client) {
    if (session->slots[client].handle) ringer_bot_remove(session->handle, session->slots[client].handle);
    session->slots[client] = (Bot){0};
    session->stats.people[client] = (Rq3Tally){0};
    session->named &= ~rq3_bit(client);
    if (session->snapshot) rq3_snapshot_forget_client(session->snapshot, client);
}
