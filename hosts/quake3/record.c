/* ringer_record: a replay of each match, with the names, chat and phases that snapshots do not hold. */
#define _POSIX_C_SOURCE 200809L
#include "adapter.h"

#include <ctype.h>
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
    rq3_game_folder(q3->server, "fs_homepath", folder);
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

/* The length of the well-formed UTF-8 sequence of two bytes or more that starts here, or 0. */
static int utf8_length(const unsigned char *at) {
    int length = *at < 0xC2 || *at > 0xF4 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
    for (int i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    bool barred = length && ((*at == 0xE0 && at[1] < 0xA0) || (*at == 0xED && at[1] > 0x9F) ||
                             (*at == 0xF0 && at[1] < 0x90) || (*at == 0xF4 && at[1] > 0x8F));
    return barred ? 0 : length;
}

/* Without colour codes, and in UTF-8: other high bytes are taken for Latin-1. `plain` needs twice the room. */
static void make_plain(const char *text, char *plain) {
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        int length = *at < 0x80 ? 1 : utf8_length(at);
        if (*at == '^' && at[1] < 0x80 && isalnum(at[1])) at += 2;
        else if (length) memcpy(plain, at, (size_t)length), plain += length, at += length;
        else *plain++ = (char)(0xC0 | *at >> 6), *plain++ = (char)(0x80 | (*at++ & 0x3F));
    }
    *plain = '\0';
}

static void read_shared(const RingerQ3 *q3, int number, char *text, size_t size) {
    text[0] = '\0';
    q3->server(Q3_SERVER_GET_CONFIG, WORD(number), text, WORD(size));
}

static uint32_t phase(const RingerQ3 *q3) {
    char text[RQ3_NAME_SIZE];
    FOR_EACH_CLIENT(client, q3->present) {
        if (rq3_player(q3, client)->move_type == Q3_MOVE_INTERMISSION) return RINGER_PHASE_OVER;
    }
    read_shared(q3, Q3_CONFIG_WARMUP, text, sizeof text);
    return strtol(text, NULL, 10) ? RINGER_PHASE_WARMUP : RINGER_PHASE_MATCH;
}

/* Names are read for whoever is new, and for everyone at each poll. */
void rq3_caption_frame(RingerQ3 *q3) {
    if (!q3->recording) return;
    ringer_recorder_set_phase(q3->session, phase(q3));
    FOR_EACH_CLIENT(client, q3->polled_at == q3->time ? q3->present : q3->present & ~q3->view.named) {
        char info[Q3_MAX_TEXT + 1] = "\\", name[2 * RQ3_NAME_SIZE], plain[2 * sizeof name];
        read_shared(q3, Q3_CONFIG_PLAYERS + client, info + 1, Q3_MAX_TEXT);
        rq3_info_value(info, "n", name, sizeof name);
        make_plain(name, plain);
        ringer_recorder_set_name(q3->session, (uint32_t)client, plain);
    }
    q3->view.named = q3->present;
}

void rq3_record_last_frame(RingerQ3 *q3) {
    rq3_view_look(q3);
    ringer_session_submit(q3->session, &q3->view.snapshot);
    rq3_stop_recording(q3);
}

/* What is said to one player is private, and is left out. */
void rq3_record_chat(RingerQ3 *q3, int client) {
    char word[Q3_MAX_TEXT], line[Q3_MAX_TEXT] = "", plain[2 * sizeof line];
    if (!q3->recording) return;
    q3->server(Q3_SERVER_READ_WORD, WORD(0), word, WORD(sizeof word));
    bool team_only = rq3_same_word(word, "say_team");
    if (!team_only && !rq3_same_word(word, "say")) return;
    for (int i = 1, count = (int)q3->server(Q3_SERVER_COUNT_WORDS); i < count; i++) {
        q3->server(Q3_SERVER_READ_WORD, WORD(i), word, WORD(sizeof word));
        if (i > 1) strncat(line, " ", sizeof line - strlen(line) - 1);
        strncat(line, word, sizeof line - strlen(line) - 1);
    }
    make_plain(line, plain);
    if (plain[0]) ringer_recorder_add_chat(q3->session, (uint32_t)client, team_only, plain);
}
