/* The library's level and session, and one frame of the bots. */
#include "adapter.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool load_level(RingerQ3 *q3) {
    char map[Q3_MAX_TEXT], path[Q3_MAX_TEXT + sizeof "maps/.bsp"];
    rq3_cvar_text(q3->server, "mapname", map, sizeof map);
    snprintf(path, sizeof path, "maps/%s.bsp", map);
    size_t length = 0;
    void *bytes = rq3_read_file(q3->server, path, &length);
    RingerError error = {RINGER_STATUS_BAD_LEVEL, "the server cannot read it"};
    if (bytes) ringer_level_create_from_bsp_native(bytes, length, NULL, &q3->level, &error);
    free(bytes);
    if (!q3->level) rq3_say(q3->server, "cannot load %s: %s", path, error.message);
    return q3->level != NULL;
}

static uint64_t seed(const RingerQ3 *q3) {
    char text[RQ3_NAME_SIZE];
    rq3_cvar_text(q3->server, "ringer_seed", text, sizeof text);
    return text[0] ? strtoull(text, NULL, 10) : (uint32_t)q3->random_seed;
}

/* Does nothing if there is a session. It is first called for the first bot, or to record, so any other server pays
 * nothing. */
bool rq3_start_session(RingerQ3 *q3) {
    if (q3->session) return true;
    q3->start_failed = true;
    q3->cvars = rq3_read_cvars(q3);
    if (!q3->level && !load_level(q3)) return false;

    RingerSessionSettings settings;
    ringer_session_settings_init(&settings, sizeof settings);
    settings.seed = seed(q3);
    settings.max_players = Q3_MAX_CLIENTS;
    RingerError error;
    RingerRules *rules = rq3_make_rules(q3, &error);
    bool cached = rules && rq3_load_navigation(q3, rules);
    if (rules) ringer_session_create(q3->level, rules, &settings, &q3->session, &error);
    if (q3->session && !cached) rq3_save_navigation(q3, rules);
    ringer_rules_destroy(rules);
    if (!q3->session) {
        rq3_say(q3->server, "the bots cannot play with these settings: %s", error.message);
        return false;
    }
    q3->start_failed = false;
    rq3_view_reset(q3);
    rq3_start_recording(q3);
    return true;
}

void rq3_end_session(RingerQ3 *q3) {
    rq3_stop_recording(q3);
    ringer_session_destroy(q3->session);
    q3->session = NULL;
    q3->start_failed = false;
    for (int client = 0; client < Q3_MAX_CLIENTS; client++) q3->bots[client].brain = 0;
}

static RingerStatus give_brains(RingerQ3 *q3) {
    RingerStatus status = RINGER_STATUS_OK;
    FOR_EACH_CLIENT(client, q3->ours) {
        Rq3Bot *bot = &q3->bots[client];
        if (bot->brain || status) continue;
        RingerBotSettings settings = rq3_bot_settings(q3, client);
        status = ringer_bot_add(q3->session, &settings, &bot->brain);
        if (!status && bot->sent) status = ringer_bot_send(q3->session, bot->brain, &bot->destination);
    }
    return status;
}

/* Says what went wrong once, and not on every frame for which it lasts. */
static void complain(RingerQ3 *q3, RingerStatus status) {
    if (status && status != q3->last_complaint) {
        RingerError error;
        ringer_session_get_error(q3->session, &error);
        rq3_say(q3->server, "the bots missed a frame: %s", error.message);
    }
    q3->last_complaint = status;
    if (status == RINGER_STATUS_POISONED) {
        rq3_end_session(q3);
        q3->start_failed = true;
    }
}

static uint32_t decide(RingerQ3 *q3, RingerCommand commands[Q3_MAX_CLIENTS]) {
    uint32_t count = 0;
    rq3_view_look(q3);
    rq3_record_phase(q3);
    RingerStatus status = give_brains(q3);
    if (!status) status = ringer_session_submit(q3->session, &q3->view.snapshot);
    if (!status) status = ringer_session_step(q3->session);
    if (!status) status = ringer_session_get_commands(q3->session, commands, Q3_MAX_CLIENTS, sizeof *commands, &count);
    q3->view.snapshot.event_count = 0;
    complain(q3, status);
    return status ? 0 : count;
}

/* The game adds an offset of its own to a usercmd's angles, which count 65,536 to the turn. */
static int32_t usercmd_angle(float degrees, int32_t offset) {
    return (int32_t)(((uint32_t)lrintf(degrees * (65536.0f / 360)) - (uint32_t)offset) & 0xFFFF);
}

static void send_usercmd(const RingerQ3 *q3, int client, const RingerCommand *command) {
    const Q3Player *state = rq3_player(q3, client);
    Q3Usercmd usercmd = {
        .time = q3->time,
        .angles = {usercmd_angle(command->pitch, state->delta_angles[Q3_PITCH]),
                   usercmd_angle(command->yaw, state->delta_angles[Q3_YAW]),
                   usercmd_angle(0, state->delta_angles[Q3_ROLL])},
        .buttons = (command->buttons & RINGER_BUTTON_ATTACK ? Q3_BUTTON_ATTACK : 0) |
                   (command->buttons & RINGER_BUTTON_USE ? Q3_BUTTON_USE : 0) |
                   (command->buttons & RINGER_BUTTON_WALK ? Q3_BUTTON_WALK : 0),
        .weapon = (uint8_t)command->weapon,
        .forward = (int8_t)command->forward,
        .right = (int8_t)command->right,
        .up = (int8_t)command->up,
    };
    q3->server(Q3_SERVER_BOT_USERCMD, WORD(client), &usercmd);
}

/* The game repeats a bot's last usercmd for ever, so one with nothing to do must be told to let go. */
static void stand_still(const RingerQ3 *q3, int client) {
    const Q3Player *state = rq3_player(q3, client);
    RingerCommand idle;
    ringer_command_init(&idle, sizeof idle);
    idle.pitch = state->view[Q3_PITCH];
    idle.yaw = state->view[Q3_YAW];
    idle.weapon = (uint32_t)state->weapon;
    send_usercmd(q3, client, &idle);
}

void rq3_think(RingerQ3 *q3) {
    RingerCommand commands[Q3_MAX_CLIENTS];
    uint32_t count = !q3->start_failed && rq3_start_session(q3) ? decide(q3, commands) : 0;
    uint64_t commanded = 0;
    for (uint32_t i = 0; i < count; i++) {
        int client = (int)commands[i].player;
        if (rq3_life(q3, client) == RINGER_LIFE_ABSENT) continue;
        send_usercmd(q3, client, &commands[i]);
        commanded |= rq3_bit(client);
    }
    FOR_EACH_CLIENT(client, q3->ours & ~commanded) stand_still(q3, client);
    if (count) rq3_speak(q3);
}
