/* Our bots' client slots. The game is told that each is a person, so that it attaches no AI of its own and needs no
 * .aas file; the entity is then flagged as a bot, so that it moves in the game frame as any bot does. */
#include "adapter.h"

#include <stdio.h>
#include <stdlib.h>

/* The userinfo key that marks a slot as ours, and its value for a filler. */
#define OUR_KEY "ringer"
#define FILLER "filler"

static const char *const TEAM_NAMES[] = {[Q3_TEAM_FREE] = "free", [Q3_TEAM_RED] = "red", [Q3_TEAM_BLUE] = "blue"};

const char *rq3_team_name(int team) { return TEAM_NAMES[team]; }

/* -1 if there is no such team. */
int rq3_team_named(const char *name) {
    for (int team = 0; team < COUNT_OF(TEAM_NAMES); team++)
        if (rq3_same_word(name, TEAM_NAMES[team])) return team;
    return -1;
}

/* FNV-1a. */
static unsigned long long hash_name(const char *name) {
    uint64_t hash = 0xCBF29CE484222325u;
    for (; *name; name++) hash = (hash ^ (unsigned char)*name) * 0x100000001B3u;
    return hash;
}

/* "localhost" exempts it from g_inactivity and bans. OpenArena wants a unique id of 32 hex digits, and gives a
 * newcomer the score of whoever last had that id, so the name is part of it. */
static void write_userinfo(const RingerQ3 *q3, int client) {
    const Rq3Bot *bot = &q3->bots[client];
    const char *model = bot->character.model[0] ? bot->character.model : "sarge";
    char password[Q3_MAX_TEXT / 4], info[Q3_MAX_TEXT];
    rq3_cvar_text(q3->server, "g_password", password, sizeof password);
    snprintf(info, sizeof info,
             "\\" OUR_KEY "\\%s\\name\\%s\\skill\\%g\\team\\%s\\ip\\localhost\\cl_guid\\52494E474552%04X%016llX"
             "\\model\\%s\\headmodel\\%s\\team_model\\%s\\team_headmodel\\%s"
             "\\handicap\\100\\color1\\4\\color2\\5\\rate\\25000\\snaps\\20\\password\\%s",
             bot->filler ? FILLER : "1", bot->name, (double)bot->skill, rq3_team_name(bot->team), (unsigned)client,
             hash_name(bot->name), model, model, model, model, password);
    q3->server(Q3_SERVER_SET_USERINFO, WORD(client), info);
}

/* Without the flag the server would try to send the slot snapshots. The game clears it in more than one place. */
void rq3_flag_bots(const RingerQ3 *q3, uint64_t clients) {
    FOR_EACH_CLIENT(client, clients & q3->ours & q3->present)
        rq3_entity(q3, client)->server_flags |= Q3_SERVER_FLAG_BOT;
}

/* The server drops a client with 64 unread messages, and every player who joins or leaves causes a few. */
void rq3_discard_messages(const RingerQ3 *q3) {
    char message[Q3_MAX_TEXT];
    FOR_EACH_CLIENT(client, q3->ours | q3->awaited) {
        while (q3->server(Q3_SERVER_NEXT_BOT_MESSAGE, WORD(client), message, WORD(sizeof message))) continue;
    }
}

/* Spectator, for one that only holds the state of whoever it follows. */
static int current_team(const RingerQ3 *q3, int client) {
    const Q3Player *state = rq3_player(q3, client);
    return state->client == client ? state->lasting[Q3_LASTING_TEAM] : Q3_TEAM_SPECTATOR;
}

/* A bot that is still waiting to join counts for the team that it has chosen. */
static int smaller_team(const RingerQ3 *q3) {
    int red_lead = 0;
    FOR_EACH_CLIENT(client, q3->present) {
        bool waiting = (q3->ours & rq3_bit(client)) && !q3->bots[client].settled;
        int team = waiting ? q3->bots[client].team : current_team(q3, client);
        red_lead += (team == Q3_TEAM_RED) - (team == Q3_TEAM_BLUE);
    }
    return red_lead > 0 ? Q3_TEAM_BLUE : Q3_TEAM_RED;
}

/* A person starts a team game as a spectator. The server ignores the request to join while it loads a map. */
static bool join_team(RingerQ3 *q3, int client) {
    Rq3Bot *bot = &q3->bots[client];
    int team = current_team(q3, client);
    if (bot->team == Q3_TEAM_FREE) bot->team = team == Q3_TEAM_RED || team == Q3_TEAM_BLUE ? team : smaller_team(q3);
    write_userinfo(q3, client);
    if (team != bot->team) {
        char command[RQ3_NAME_SIZE];
        snprintf(command, sizeof command, "team %s", rq3_team_name(bot->team));
        q3->server(Q3_SERVER_BOT_CLIENT_COMMAND, WORD(client), command);
    }
    return current_team(q3, client) != Q3_TEAM_SPECTATOR;
}

static void settle(RingerQ3 *q3, int client) {
    if (rq3_mode_has_teams(rq3_cvar_integer(q3->server, "g_gametype")) && !join_team(q3, client)) return;
    /* With the flag set, this puts the skill where clients look to tell a bot from a person. */
    q3->game(Q3_GAME_USERINFO_CHANGED, client, 0, 0);
    q3->bots[client].settled = true;
    rq3_discard_messages(q3);
}

/* OpenArena takes a bot's team from its userinfo at every change, so that must follow any move between teams. */
void rq3_keep_teams(RingerQ3 *q3, bool retry) {
    FOR_EACH_CLIENT(client, q3->ours & q3->present) {
        Rq3Bot *bot = &q3->bots[client];
        int team = current_team(q3, client);
        if (!bot->settled) {
            if (retry) settle(q3, client);
        } else if (team != bot->team && (team == Q3_TEAM_RED || team == Q3_TEAM_BLUE)) {
            bot->team = team;
            write_userinfo(q3, client);
        }
    }
}

void rq3_announce_bot(RingerQ3 *q3, int client) {
    write_userinfo(q3, client);
    if (q3->bots[client].settled) q3->game(Q3_GAME_USERINFO_CHANGED, client, 0, 0);
    rq3_discard_messages(q3);
}

/* False if it could not be added, which the console is told. */
bool rq3_add_bot(RingerQ3 *q3, const Rq3Bot *newcomer) {
    const char *name = newcomer->name;
    if (!rq3_start_session(q3)) return false;
    int client = (int)q3->server(Q3_SERVER_ALLOCATE_BOT);
    if (!rq3_is_client(client)) {
        rq3_say(q3->server, "cannot add %s: every client slot is taken; raise sv_maxclients", name);
        return false;
    }
    q3->bots[client] = *newcomer;
    write_userinfo(q3, client);
    const char *refusal = (const char *)q3->game(Q3_GAME_CONNECT, client, true, false);
    if (refusal) {
        rq3_say(q3->server, "the game refused %s: %s", name, refusal);
        q3->server(Q3_SERVER_SET_USERINFO, WORD(client), "");
        q3->server(Q3_SERVER_FREE_BOT, WORD(client));
        return false;
    }
    q3->ours |= rq3_bit(client);
    ringer_q3_dispatch(q3, Q3_GAME_BEGIN, client, 0, 0);
    settle(q3, client);
    rq3_say(q3->server, "added %s, skill %g, in slot %d", name, (double)newcomer->skill, client);
    if (rq3_cvar_integer(q3->server, "bot_minplayers") > 0)
        rq3_say(q3->server, "bot_minplayers is set, so the game may kick %s to keep to it", name);
    return true;
}

/* The slots that were ours before a restart or a map change. The server sets a person's "ip" itself. */
uint64_t rq3_find_bots(const RingerQ3 *q3) {
    uint64_t found = 0;
    int slots = rq3_cvar_integer(q3->server, "sv_maxclients");
    for (int client = 0; client < slots && client < Q3_MAX_CLIENTS; client++) {
        char info[Q3_MAX_TEXT], mark[RQ3_NAME_SIZE], address[RQ3_NAME_SIZE];
        q3->server(Q3_SERVER_GET_USERINFO, WORD(client), info, WORD(sizeof info));
        rq3_info_value(info, OUR_KEY, mark, sizeof mark);
        rq3_info_value(info, "ip", address, sizeof address);
        if (mark[0] && rq3_same_word(address, "localhost")) found |= rq3_bit(client);
    }
    return found;
}

/* Takes over one of those slots, as the server reconnects it. */
void rq3_adopt_bot(RingerQ3 *q3, int client) {
    char info[Q3_MAX_TEXT], value[RQ3_NAME_SIZE];
    q3->server(Q3_SERVER_GET_USERINFO, WORD(client), info, WORD(sizeof info));
    Rq3Bot *bot = &q3->bots[client];
    rq3_info_value(info, "skill", value, sizeof value);
    *bot = (Rq3Bot){.skill = strtof(value, NULL)};
    rq3_info_value(info, "name", bot->name, sizeof bot->name);
    bot->character = rq3_character_called(q3, bot->name);
    rq3_info_value(info, OUR_KEY, value, sizeof value);
    bot->filler = rq3_same_word(value, FILLER);
    rq3_info_value(info, "team", value, sizeof value);
    if (rq3_team_named(value) >= 0) bot->team = rq3_team_named(value);
    write_userinfo(q3, client); /* The password may have changed. */
    q3->ours |= rq3_bit(client);
}

void rq3_forget_client(RingerQ3 *q3, int client) {
    Rq3Bot *bot = &q3->bots[client];
    if (bot->brain) ringer_bot_remove(q3->session, bot->brain);
    bot->brain = 0;
    q3->ours &= ~rq3_bit(client);
    q3->awaited &= ~rq3_bit(client);
    q3->present &= ~rq3_bit(client);
    q3->view.trailed &= ~rq3_bit(client);
    q3->view.introduced &= ~rq3_bit(client);
}
