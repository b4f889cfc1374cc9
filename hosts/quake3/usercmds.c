#include "usercmds.h"

#include <math.h>

/* The game adds delta_angles to a usercmd's angles, which count 65,536 to the turn. */
static int32_t usercmd_angle(float degrees, int32_t offset) {
    return (int32_t)(((uint32_t)lrintf(degrees * (65536.0f / 360)) - (uint32_t)offset) & 0xFFFF);
}

static void send_usercmd(const Rq3Game *game, int client, const RingerCommand *command, bool shows_life) {
    const Q3PlayerState *state = rq3_player_state(game, client);
    Q3Usercmd usercmd = {
        .serverTime = game->time,
        .angles = {usercmd_angle(command->pitch, state->delta_angles[Q3_PITCH]),
                   usercmd_angle(command->yaw, state->delta_angles[Q3_YAW]),
                   usercmd_angle(0, state->delta_angles[Q3_ROLL])},
        .buttons = (command->buttons & RINGER_BUTTON_ATTACK ? Q3_BUTTON_ATTACK : 0) |
                   (command->buttons & RINGER_BUTTON_USE ? Q3_BUTTON_USE_HOLDABLE : 0) |
                   (command->buttons & RINGER_BUTTON_WALK ? Q3_BUTTON_WALKING : 0),
        .weapon = (uint8_t)command->weapon,
        .forwardmove = (int8_t)command->forward,
        .rightmove = (int8_t)command->right,
        .upmove = (int8_t)command->up,
    };
    /* Too light a press to be a jump. */
    if (shows_life && !usercmd.forwardmove && !usercmd.rightmove && !usercmd.upmove) usercmd.upmove = 1;
    game->server(Q3_BOTLIB_USER_COMMAND, WORD(client), &usercmd);
}

/* The game repeats a bot's last usercmd for ever, so one with nothing to do must be told to let go. */
static void stand_still(const Rq3Game *game, int client, bool shows_life) {
    const Q3PlayerState *state = rq3_player_state(game, client);
    RingerCommand idle;
    ringer_command_init(&idle, sizeof idle);
    idle.pitch = state->viewangles[Q3_PITCH];
    idle.yaw = state->viewangles[Q3_YAW];
    idle.weapon = (uint32_t)state->weapon;
    send_usercmd(game, client, &idle, shows_life);
}

void rq3_send_usercmds(const Rq3Game *game, const Rq3Bots *bots, const RingerCommand *commands, uint32_t count,
                       bool shows_life) {
    uint64_t commanded = 0;
    for (uint32_t i = 0; i < count; i++) {
        int client = (int)commands[i].player;
        if (rq3_life(game, client) == RINGER_LIFE_ABSENT) continue;
        send_usercmd(game, client, &commands[i], shows_life);
        commanded |= rq3_bit(client);
    }
    FOR_EACH_CLIENT(client, rq3_bots_clients(bots) & ~commanded) stand_still(game, client, shows_life);
}

/* Each bot starts elsewhere in the list, so that they choose different classes. The game ignores what does not apply.
 */
void rq3_send_arming_commands(const Rq3Game *game, const Rq3Bots *bots) {
    const RingerModInfo *mod = &game->mod.info;
    FOR_EACH_CLIENT(client, mod->arming_command_count ? rq3_bots_clients(bots) & game->in_game : 0) {
        const Q3PlayerState *state = rq3_player_state(game, client);
        bool is_armed = state->clientNum == client && rq3_shifted_stat(mod, state, mod->weapons_stat);
        for (uint32_t i = 0; i < mod->arming_command_count && !is_armed; i++) {
            const char *command = "";
            ringer_mod_get_arming_command(game->mod.handle, ((uint32_t)client + i) % mod->arming_command_count,
                                          &command);
            game->server(Q3_BOTLIB_EA_COMMAND, WORD(client), command);
        }
    }
}

void rq3_send_respawn_commands(const Rq3Game *game, RingerSession *session) {
    RingerTroubleEvent events[Q3_MAX_CLIENTS];
    uint32_t count = 0;
    if (ringer_trouble_get_events(session, events, Q3_MAX_CLIENTS, sizeof *events, &count)) return;
    for (const RingerTroubleEvent *event = events; event < events + count; event++)
        if (event->wants_respawn) game->server(Q3_BOTLIB_EA_COMMAND, WORD(event->player), "kill");
}
