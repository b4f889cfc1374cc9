/* ringer_record: a replay of each match. */
#define _POSIX_C_SOURCE 200809L
#include "adapter.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define REPLAY_FOLDER "/ringer/replays/"

enum { REPLAY_PATH_SIZE = RQ3_FOLDER_SIZE + 128, MOST_IN_ONE_SECOND = 1000 };

static int wanted_level(const RingerQ3 *q3) {
    int level = rq3_cvar_integer(q3->server, "ringer_record");
    return level < 0 ? RQ3_RECORD_NOTHING : level > RQ3_RECORD_LOG ? RQ3_RECORD_LOG : level;
}

/* Makes an empty file under a name that no other match or server has taken. Gives an errno. */
static int claim_path(const RingerQ3 *q3, const char *map, time_t now, char path[REPLAY_PATH_SIZE]) {
    char folder[RQ3_FOLDER_SIZE], date[RQ3_NAME_SIZE];
    struct tm parts;
    rq3_home_folder(q3->server, folder);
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

/* Called as a session begins, which is when an exact log must. */
void rq3_start_recording(RingerQ3 *q3) {
    q3->record_level = wanted_level(q3);
    if (!q3->record_level || q3->recording) return;
    char map[RQ3_NAME_SIZE], path[REPLAY_PATH_SIZE];
    rq3_map_file_name(q3, map);
    time_t now = time(NULL);
    int fault = claim_path(q3, map, now, path);
    if (fault) {
        rq3_say(q3->server, "not recording: cannot write %s: %s", path, strerror(fault));
        return;
    }

    RingerRecorderSettings settings;
    ringer_recorder_settings_init(&settings, sizeof settings);
    settings.path = path;
    settings.map = map;
    settings.exact_log = q3->record_level == RQ3_RECORD_LOG;
    settings.started_at_ms = (int64_t)now * 1000;
    q3->recording = !ringer_recorder_start(q3->session, &settings);
    RingerError error;
    ringer_session_get_error(q3->session, &error);
    if (q3->recording) rq3_say(q3->server, "recording to %s", path);
    else remove(path), rq3_say(q3->server, "not recording: %s", error.message);
}

void rq3_stop_recording(RingerQ3 *q3) {
    if (q3->recording && ringer_recorder_stop(q3->session)) {
        RingerError error;
        ringer_session_get_error(q3->session, &error);
        rq3_say(q3->server, "the recording has stopped, and the game goes on: %s", error.message);
    }
    q3->recording = false;
}

/* One that has failed is not tried again until the cvar changes, or the next match begins. */
void rq3_keep_recording(RingerQ3 *q3) {
    int level = wanted_level(q3);
    RingerRecorderStatus status = {0};
    if (q3->recording) ringer_recorder_get_status(q3->session, &status, sizeof status);
    if (status.state == RINGER_RECORDER_FAILED || level != q3->record_level) rq3_stop_recording(q3);
    if (level == q3->record_level) return;
    q3->record_level = level;
    if (level == RQ3_RECORD_LOG && q3->session) rq3_say(q3->server, "for an exact log, the bots start afresh");
    if (level == RQ3_RECORD_LOG || !q3->ours) rq3_end_session(q3);
    else if (q3->session) rq3_start_recording(q3);
}

static uint32_t phase(const RingerQ3 *q3) {
    char text[RQ3_NAME_SIZE] = "";
    FOR_EACH_CLIENT(client, q3->present) {
        if (rq3_player(q3, client)->move_type == Q3_MOVE_INTERMISSION) return RINGER_PHASE_OVER;
    }
    q3->server(Q3_SERVER_GET_CONFIG, WORD(Q3_CONFIG_WARMUP), text, WORD(sizeof text));
    return strtol(text, NULL, 10) ? RINGER_PHASE_WARMUP : RINGER_PHASE_MATCH;
}

void rq3_record_phase(RingerQ3 *q3) {
    if (q3->recording) ringer_recorder_set_phase(q3->session, phase(q3));
}

void rq3_record_last_frame(RingerQ3 *q3) {
    rq3_view_look(q3);
    ringer_session_submit(q3->session, &q3->view.snapshot);
    rq3_stop_recording(q3);
}
