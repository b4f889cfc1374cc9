#define _POSIX_C_SOURCE 200809L
#include "recorder.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define REPLAY_FOLDER "/ringer/replays/"

enum { REPLAY_PATH_SIZE = RQ3_FOLDER_SIZE + 128, MOST_IN_ONE_SECOND = 1000 };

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

/* Makes an empty file under a name that no other match or server has taken. Gives an errno. */
static int claim_path(RingerQ3Server server, const char *map, time_t now, char path[REPLAY_PATH_SIZE]) {
    char folder[RQ3_FOLDER_SIZE], date[RQ3_NAME_SIZE];
    struct tm parts;
    rq3_home_folder(server, folder);
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", gmtime_r(&now, &parts));
    for (int number = 0; number < MOST_IN_ONE_SECOND; number++) {
        snprintf(path, REPLAY_PATH_SIZE, "%s" REPLAY_FOLDER "%s-%03d-%s.replay", folder, date, number, map);
        rq3_make_folders_for(path);
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file >= 0) return close(file), 0;
        if (errno != EEXIST) break;
    }
    return errno;
}

void rq3_recorder_start(Rq3Recorder *recorder, RingerSession *session) {
    RingerQ3Server server = recorder->game->server;
    recorder->mode = wanted_mode(server);
    if (recorder->mode == RQ3_RECORD_NOTHING || recorder->session) return;
    char map[RQ3_NAME_SIZE], path[REPLAY_PATH_SIZE];
    rq3_map_file_name(server, map);
    time_t now = time(NULL);
    int fault = claim_path(server, map, now, path);
    if (fault) {
        rq3_print(server, "not recording: cannot write %s: %s", path, strerror(fault));
        return;
    }

    char library_path[REPLAY_PATH_SIZE];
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
