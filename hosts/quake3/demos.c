#include "demos.h"
#include "clients.h"
#include "paths.h"
#include "storage.h"

#include <stdio.h>

static void report_failure(const Rq3Game *game) {
    RingerError error;
    ringer_demo_get_error(game->demo, &error);
    rq3_print(game->server, "the demo has stopped, and the game goes on: %s", error.message);
}

static void discard(Rq3Game *game) {
    ringer_demo_destroy(game->demo);
    game->demo = NULL;
}

void rq3_demos_stop(Rq3Game *game) {
    if (game->demo && ringer_demo_finish(game->demo)) report_failure(game);
    discard(game);
}

static void copy_configstrings(const Rq3Game *game, int count) {
    char text[Q3_MAX_GAMESTATE_CHARS];
    for (int index = 0; index < count; index++) {
        text[0] = '\0';
        game->server(Q3_G_GET_CONFIGSTRING, WORD(index), text, WORD(sizeof text));
        ringer_demo_set_configstring(game->demo, (uint32_t)index, text);
    }
}

/* The server sets this configstring last, some frames into a map. */
static bool has_map_loaded(const Rq3Game *game) {
    char start[2] = "";
    game->server(Q3_G_GET_CONFIGSTRING, WORD(Q3_CS_SYSTEMINFO), start, WORD(sizeof start));
    return start[0];
}

static bool claim(RingerQ3Server server, Rq3FileKind kind, time_t now, char path[RQ3_RECORDING_PATH_SIZE]) {
    int fault = rq3_claim_file(server, kind, now, path);
    if (fault) rq3_print(server, "no demo: cannot write %s: %s", path, strerror(fault));
    return !fault;
}

static bool create(Rq3Game *game, const char *demo_path, const char *multiview_path) {
    char demo_utf8[RQ3_RECORDING_PATH_SIZE], multiview_utf8[RQ3_RECORDING_PATH_SIZE];
    rq3_path_as_utf8(demo_path, demo_utf8, sizeof demo_utf8);
    rq3_path_as_utf8(multiview_path, multiview_utf8, sizeof multiview_utf8);
    RingerDemoSettings settings;
    ringer_demo_settings_init(&settings, sizeof settings);
    settings.protocol = (uint32_t)rq3_demo_protocol(game->server);
    settings.demo_path = demo_utf8;
    settings.multiview_path = multiview_utf8;
    RingerError error;
    if (ringer_demo_create(&settings, &game->demo, &error)) rq3_print(game->server, "no demo: %s", error.message);
    return game->demo != NULL;
}

static bool start(const Rq3Demos *demos, Rq3Game *game) {
    if (!demos->hears_game) {
        rq3_print(game->server, "no demo: the game does not pass on its system calls (ringer_q3_note_call)");
        return false;
    }
    char demo_path[RQ3_RECORDING_PATH_SIZE], multiview_path[RQ3_RECORDING_PATH_SIZE];
    time_t now = time(NULL);
    if (!claim(game->server, RQ3_FILE_MULTIVIEW, now, multiview_path)) return false;
    bool has_both = claim(game->server, RQ3_FILE_DEMO, now, demo_path);
    if (!has_both || !create(game, demo_path, multiview_path)) {
        remove(multiview_path);
        if (has_both) remove(demo_path);
        return false;
    }
    copy_configstrings(game, Q3_MAX_CONFIGSTRINGS);
    rq3_print(game->server, "writing the demo %s", demo_path);
    return true;
}

/* A person who plays, or else a bot that does, or else anyone. It stays with one for as long as none is better. */
static void choose_viewer(Rq3Demos *demos, const Rq3Game *game) {
    uint64_t playing = game->in_game & rq3_playing_clients(game);
    uint64_t people = playing & rq3_people(game);
    uint64_t best = people ? people : playing ? playing : game->in_game;
    FOR_EACH_CLIENT(client, best) {
        if (!(best & rq3_bit(demos->viewer))) demos->viewer = client;
    }
}

void rq3_demos_poll(Rq3Demos *demos, Rq3Game *game) {
    demos->is_wanted = rq3_cvar_integer(game->server, "ringer_demos") > 0;
    if (!demos->is_wanted) demos->has_failed = false;
    if (!game->demo) return;
    /* The server changes the first two itself, unheard. */
    copy_configstrings(game, Q3_CS_SYSTEMINFO + 1);
    choose_viewer(demos, game);
}

static bool add_frame(const Rq3Demos *demos, const Rq3Game *game) {
    RingerDemoFrame frame;
    ringer_demo_frame_init(&frame, sizeof frame);
    frame.time_ms = game->time;
    frame.clients = game->in_game;
    frame.viewer = (uint32_t)demos->viewer;
    frame.entity_size = (uint32_t)game->entity_size;
    frame.player_size = (uint32_t)game->client_size;
    size_t slots = 0;
    FOR_EACH_CLIENT(client, game->in_game) slots = (size_t)client + 1;
    return !ringer_demo_add_frame(game->demo, &frame, game->entities, (size_t)game->entity_count * frame.entity_size,
                                  game->clients, slots * frame.player_size);
}

void rq3_demos_record(Rq3Demos *demos, Rq3Game *game) {
    if (!demos->is_wanted || demos->has_failed || !game->in_game) {
        if (game->demo) rq3_demos_stop(game);
        return;
    }
    bool is_first = !game->demo;
    if (is_first ? !has_map_loaded(game) : game->time <= demos->recorded_at) return;
    if (is_first && !start(demos, game)) {
        demos->has_failed = true;
        return;
    }
    if (is_first || !(game->in_game & rq3_bit(demos->viewer))) choose_viewer(demos, game);
    demos->recorded_at = game->time;
    if (add_frame(demos, game)) return;
    report_failure(game);
    discard(game);
    demos->has_failed = true;
}

/* What one player has said to another with `tell`. The game puts the speaker in brackets, after an escape. */
static bool is_private(const char *command) {
    return rq3_starts_with_ignoring_case(command, "chat \"\x19[") || rq3_starts_with_ignoring_case(command, "vtell ");
}

void rq3_demos_note_call(Rq3Demos *demos, const Rq3Game *game, int call, int number, const char *text) {
    demos->hears_game = true;
    if (!game->demo) return;
    if (call == Q3_G_SET_CONFIGSTRING) ringer_demo_set_configstring(game->demo, (uint32_t)number, text ? text : "");
    if (call == Q3_G_SEND_SERVER_COMMAND && text && !is_private(text))
        ringer_demo_add_command(game->demo, number, text);
}
