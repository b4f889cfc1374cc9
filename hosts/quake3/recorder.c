#include "recorder.h"
#include "paths.h"
#include "storage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct Rq3Recorder {
    const Rq3Game *game;
    int mode;
    RingerSession *session; /* The one that is being recorded, or null. */
};

Rq3Recorder *rq3_recorder_create(const Rq3Game *game) {
    Rq3Recorder *recorder = malloc(sizeof *recorder);
    if (recorder) *recorder = (Rq3Recorder){.game = game};
    return recorder;
}

static int wanted_mode(RingerQ3Server server) {
    int mode = rq3_cvar_integer(server, "ringer_record");
    return mode < 0 ? RQ3_RECORD_NOTHING : mode > RQ3_RECORD_LOG ? RQ3_RECORD_LOG : mode;
}

void rq3_recorder_start(Rq3Recorder *recorder, RingerSession *session) {
    RingerQ3Server server = recorder->game->server;
    recorder->mode = wanted_mode(server);
    if (recorder->mode == RQ3_RECORD_NOTHING || recorder->session) return;
    char map[RQ3_NAME_SIZE], path[RQ3_RECORDING_PATH_SIZE];
    rq3_map_file_name(server, map);
    time_t now = time(NULL);
    int fault = rq3_claim_file(server, RQ3_FILE_REPLAY, now, path);
    if (fault) {
        rq3_print(server, "not recording: cannot write %s: %s", path, strerror(fault));
        return;
    }

    char library_path[RQ3_RECORDING_PATH_SIZE];
    rq3_path_as_utf8(path, library_path, sizeof library_path);
    RingerRecorderSettings settings;
    ringer_recorder_settings_init(&settings, sizeof settings);
    settings.path = library_path;
    settings.map = map;
    settings.exact_log = recorder->mode == RQ3_RECORD_LOG;
    settings.started_at_ms = (int64_t)now * 1000;
    if (ringer_recorder_start(session, &settings)) {
        RingerError error;
        ringer_session_get_error(session, &error);
        remove(path);
        rq3_print(server, "not recording: %s", error.message);
        return;
    }
    recorder->session = session;
    rq3_print(server, "recording to %s", path);
}

void rq3_recorder_stop(Rq3Recorder *recorder) {
    if (recorder->session && ringer_recorder_stop(recorder->session)) {
        RingerError error;
        ringer_session_get_error(recorder->session, &error);
        rq3_print(recorder->game->server, "the recording has stopped, and the game goes on: %s", error.message);
    }
    recorder->session = NULL;
}

bool rq3_recorder_is_running(const Rq3Recorder *recorder) { return recorder->session != NULL; }

bool rq3_recorder_poll(Rq3Recorder *recorder) {
    int mode = wanted_mode(recorder->game->server);
    bool changed = mode != recorder->mode;
    RingerRecorderStatus status = {0};
    if (recorder->session) ringer_recorder_get_status(recorder->session, &status, sizeof status);
    if (status.state == RINGER_RECORDER_FAILED || changed) rq3_recorder_stop(recorder);
    recorder->mode = mode;
    return changed;
}

int rq3_recorder_mode(const Rq3Recorder *recorder) { return recorder->mode; }

static uint32_t phase(const Rq3Game *game) {
    FOR_EACH_CLIENT(client, game->in_game) {
        if (rq3_player_state(game, client)->pm_type == Q3_PM_INTERMISSION) return RINGER_PHASE_OVER;
    }
    return rq3_configstring_integer(game->server, Q3_CS_WARMUP) ? RINGER_PHASE_WARMUP : RINGER_PHASE_MATCH;
}

void rq3_recorder_mark_phase(Rq3Recorder *recorder) {
    if (recorder->session) ringer_recorder_set_phase(recorder->session, phase(recorder->game));
}
