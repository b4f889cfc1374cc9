/* The game is told that each bot is a person, so that it attaches no AI of its own and needs no .aas file. The entity
 * is then given SVF_BOT, so that it moves in the game frame as any bot does. */
#include "bots.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The userinfo key that marks a slot as ours, and its value for a filler. */
#define OUR_KEY "ringer"
#define FILLER "filler"
#define TUNING_KEY OUR_KEY "_tuning"

/* Between maps it lists the added bots, as info strings that each end in a semicolon. */
#define DROPPED_CVAR "ringer_added"
enum { DROPPED_ENTRY_SIZE = RQ3_NAME_SIZE + RQ3_TUNING_PATH_SIZE + 64 };

/* Every member has four bytes, so two of these compare as memory. */
typedef struct {
    float skill;
    uint32_t adaptive, chatty;
} PlayCvars;

struct Rq3Bots {
    Rq3Game *game;
    Rq3Roster *roster;
    uint64_t clients;
    uint64_t returning; /* Ours from before a restart, which the server has yet to reconnect. */
    PlayCvars cvars;
    Rq3Bot slots[Q3_MAX_CLIENTS];
    char dropped[Q3_MAX_CLIENTS * DROPPED_ENTRY_SIZE]; /* What is left of that list, if the server emptied its slots. */
};

Rq3Bots *rq3_bots_create(Rq3Game *game, Rq3Roster *roster) {
    Rq3Bots *bots = malloc(sizeof *bots);
    if (bots) *bots = (Rq3Bots){.game = game, .roster = roster};
    return bots;
}

uint64_t rq3_bots_clients(const Rq3Bots *bots) { return bots->clients; }

const Rq3Bot *rq3_bots_get(const Rq3Bots *bots, int client) { return &bots->slots[client]; }

int rq3_bots_find(const Rq3Bots *bots, const char *name) {
    FOR_EACH_CLIENT(client, bots->clients) {
        if (rq3_equal_ignoring_case(bots->slots[client].name, name)) return client;
    }
    return -1;
}

static const char *const TEAM_NAMES[] = {[Q3_TEAM_FREE] = "free", [Q3_TEAM_RED] = "red", [Q3_TEAM_BLUE] = "blue"};

const char *rq3_team_name(int team) { return TEAM_NAMES[team]; }

int rq3_team_named(const char *name) {
    for (int team = 0; team < COUNT_OF(TEAM_NAMES); team++)
        if (rq3_equal_ignoring_case(name, TEAM_NAMES[team])) return team;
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
static void write_userinfo(const Rq3Bots *bots, int client) {
    const Rq3Bot *bot = &bots->slots[client];
    const char *model = bot->character.model[0] ? bot->character.model : "sarge";
    char password[Q3_MAX_STRING_CHARS / 4], info[Q3_MAX_STRING_CHARS];
    rq3_cvar_text(bots->game->server, "g_password", password, sizeof password);
    snprintf(info, sizeof info,
             "\\" OUR_KEY "\\%s\\name\\%s\\skill\\%g\\team\\%s\\ip\\localhost\\cl_guid\\52494E474552%04X%016llX"
             "\\model\\%s\\headmodel\\%s\\team_model\\%s\\team_headmodel\\%s"
             "\\handicap\\100\\color1\\4\\color2\\5\\rate\\25000\\snaps\\20\\" TUNING_KEY "\\%s\\password\\%s",
             bot->filler ? FILLER : "1", bot->name, (double)bot->skill, rq3_team_name(bot->team), (unsigned)client,
             hash_name(bot->name), model, model, model, model, bot->tuning, password);
    bots->game->server(Q3_G_SET_USERINFO, WORD(client), info);
}

void rq3_bots_restore_flag(const Rq3Bots *bots, uint64_t clients) {
    FOR_EACH_CLIENT(client, clients & bots->clients & bots->game->in_game)
        rq3_entity(bots->game, client)->r.svFlags |= Q3_SVF_BOT;
}

void rq3_bots_discard_commands(const Rq3Bots *bots) {
    char message[Q3_MAX_STRING_CHARS];
    FOR_EACH_CLIENT(client, bots->clients | bots->returning) {
        while (bots->game->server(Q3_BOTLIB_GET_CONSOLE_MESSAGE, WORD(client), message, WORD(sizeof message))) continue;
    }
}

/* Spectator, for one that only holds the state of whoever it follows. */
static int current_team(const Rq3Bots *bots, int client) {
    const Q3PlayerState *state = rq3_player_state(bots->game, client);
    return state->clientNum == client ? rq3_team(bots->game, client) : Q3_TEAM_SPECTATOR;
}

/* A bot that is still waiting to join counts for the team that it has chosen. */
static int smaller_team(const Rq3Bots *bots) {
    int red_lead = 0;
    FOR_EACH_CLIENT(client, bots->game->in_game) {
        bool waiting = (bots->clients & rq3_bit(client)) && !bots->slots[client].joined;
        int team = waiting ? bots->slots[client].team : current_team(bots, client);
        red_lead += (team == Q3_TEAM_RED) - (team == Q3_TEAM_BLUE);
    }
    return red_lead > 0 ? Q3_TEAM_BLUE : Q3_TEAM_RED;
}

/* A person starts a team game as a spectator. The server ignores the request to join while it loads a map. */
static bool join_team(Rq3Bots *bots, int client) {
    Rq3Bot *bot = &bots->slots[client];
    int team = current_team(bots, client);
    if (bot->team == Q3_TEAM_FREE) bot->team = team == Q3_TEAM_RED || team == Q3_TEAM_BLUE ? team : smaller_team(bots);
    write_userinfo(bots, client);
    if (team != bot->team) {
        char command[RQ3_NAME_SIZE];
        snprintf(command, sizeof command, "team %s", rq3_team_name(bot->team));
        bots->game->server(Q3_BOTLIB_EA_COMMAND, WORD(client), command);
    }
    return current_team(bots, client) != Q3_TEAM_SPECTATOR;
}

static void finish_joining(Rq3Bots *bots, int client) {
    if (rq3_mode(bots->game).teams && !join_team(bots, client)) return;
    /* With SVF_BOT set, this puts the skill in the configstring, where clients look to tell a bot from a person. */
    bots->game->vm_main(Q3_GAME_CLIENT_USERINFO_CHANGED, client, 0, 0);
    bots->slots[client].joined = true;
    rq3_bots_discard_commands(bots);
}

/* OpenArena takes a bot's team from its userinfo at every change, so that must follow any move between teams. */
void rq3_bots_keep_teams(Rq3Bots *bots, bool retry) {
    FOR_EACH_CLIENT(client, bots->clients & bots->game->in_game) {
        Rq3Bot *bot = &bots->slots[client];
        int team = current_team(bots, client);
        if (!bot->joined) {
            if (retry) finish_joining(bots, client);
        } else if (team != bot->team && (team == Q3_TEAM_RED || team == Q3_TEAM_BLUE)) {
            bot->team = team;
            write_userinfo(bots, client);
        }
    }
}

static void publish_userinfo(Rq3Bots *bots, int client) {
    write_userinfo(bots, client);
    if (bots->slots[client].joined) bots->game->vm_main(Q3_GAME_CLIENT_USERINFO_CHANGED, client, 0, 0);
    rq3_bots_discard_commands(bots);
}

bool rq3_bots_add(Rq3Bots *bots, const Rq3Bot *newcomer) {
    const char *name = newcomer->name;
    int client = (int)bots->game->server(Q3_G_BOT_ALLOCATE_CLIENT);
    if (!rq3_is_client(client)) {
        rq3_print(bots->game->server, "cannot add %s: every client slot is taken; raise sv_maxclients", name);
        return false;
    }
    bots->slots[client] = *newcomer;
    write_userinfo(bots, client);
    const char *refusal = (const char *)bots->game->vm_main(Q3_GAME_CLIENT_CONNECT, client, true, false);
    if (refusal) {
        rq3_print(bots->game->server, "the game refused %s: %s", name, refusal);
        bots->game->server(Q3_G_SET_USERINFO, WORD(client), "");
        bots->game->server(Q3_G_BOT_FREE_CLIENT, WORD(client));
        return false;
    }
    bots->clients |= rq3_bit(client);
    rq3_note_client_begin(bots->game, client);
    bots->game->vm_main(Q3_GAME_CLIENT_BEGIN, client, 0, 0);
    rq3_bots_restore_flag(bots, bots->clients);
    rq3_bots_discard_commands(bots);
    finish_joining(bots, client);
    rq3_print(bots->game->server, "added %s, skill %g, in slot %d", name, (double)newcomer->skill, client);
    if (rq3_cvar_integer(bots->game->server, "bot_minplayers") > 0)
        rq3_print(bots->game->server, "bot_minplayers is set, so the game may kick %s to keep to it", name);
    return true;
}

void rq3_bots_set_tuning(Rq3Bots *bots, int client, const char *path) {
    snprintf(bots->slots[client].tuning, sizeof bots->slots[client].tuning, "%s", path);
    write_userinfo(bots, client);
}

/* A person can put our key in their userinfo, but not "localhost": the server sets "ip" itself. */
void rq3_bots_find_returning(Rq3Bots *bots) {
    int slots = rq3_cvar_integer(bots->game->server, "sv_maxclients");
    for (int client = 0; client < slots && client < Q3_MAX_CLIENTS; client++) {
        char info[Q3_MAX_STRING_CHARS], mark[RQ3_NAME_SIZE], address[RQ3_NAME_SIZE];
        bots->game->server(Q3_G_GET_USERINFO, WORD(client), info, WORD(sizeof info));
        rq3_info_value(info, OUR_KEY, mark, sizeof mark);
        rq3_info_value(info, "ip", address, sizeof address);
        if (mark[0] && rq3_equal_ignoring_case(address, "localhost")) bots->returning |= rq3_bit(client);
    }
    if (!bots->returning) rq3_cvar_text(bots->game->server, DROPPED_CVAR, bots->dropped, sizeof bots->dropped);
    bots->game->server(Q3_G_CVAR_SET, DROPPED_CVAR, "");
}

static Rq3Bot bot_from_info(const Rq3Bots *bots, const char *info) {
    char value[RQ3_NAME_SIZE];
    rq3_info_value(info, "skill", value, sizeof value);
    Rq3Bot bot = {.skill = strtof(value, NULL)};
    rq3_info_value(info, "name", bot.name, sizeof bot.name);
    rq3_info_value(info, TUNING_KEY, bot.tuning, sizeof bot.tuning);
    bot.character = rq3_roster_find(bots->roster, bot.name);
    rq3_info_value(info, OUR_KEY, value, sizeof value);
    bot.filler = rq3_equal_ignoring_case(value, FILLER);
    rq3_info_value(info, "team", value, sizeof value);
    if (rq3_team_named(value) >= 0) bot.team = rq3_team_named(value);
    return bot;
}

/* Brings a bot back from what its userinfo holds. */
static void adopt(Rq3Bots *bots, int client) {
    char info[Q3_MAX_STRING_CHARS];
    bots->game->server(Q3_G_GET_USERINFO, WORD(client), info, WORD(sizeof info));
    bots->slots[client] = bot_from_info(bots, info);
    write_userinfo(bots, client); /* The password may have changed. */
    bots->clients |= rq3_bit(client);
}

void rq3_bots_remember(Rq3Bots *bots) {
    char command[RQ3_NAME_SIZE];
    rq3_argv(bots->game->server, 0, command, sizeof command);
    if (rq3_equal_ignoring_case(command, "killserver")) return;
    FOR_EACH_CLIENT(client, bots->clients) {
        const Rq3Bot *bot = &bots->slots[client];
        if (bot->filler) continue;
        size_t length = strlen(bots->dropped);
        snprintf(bots->dropped + length, sizeof bots->dropped - length,
                 "\\name\\%s\\skill\\%g\\team\\%s\\" TUNING_KEY "\\%s;", bot->name, (double)bot->skill,
                 rq3_team_name(bot->team), bot->tuning);
    }
    bots->game->server(Q3_G_CVAR_SET, DROPPED_CVAR, bots->dropped);
}

bool rq3_bots_next_dropped(Rq3Bots *bots, Rq3Bot *bot) {
    for (char *end; (end = strchr(bots->dropped, ';'));) {
        *end = '\0';
        *bot = bot_from_info(bots, bots->dropped);
        memmove(bots->dropped, end + 1, strlen(end + 1) + 1);
        /* The server's config may have added it again. */
        if (bot->name[0] && bot->skill >= 1 && bot->skill <= 5 && rq3_bots_find(bots, bot->name) < 0) return true;
    }
    return false;
}

bool rq3_bots_connect(Rq3Bots *bots, int client, bool is_bot) {
    bool returns = is_bot && (bots->returning & rq3_bit(client));
    rq3_bots_disconnect(bots, client);
    if (returns) adopt(bots, client);
    return returns;
}

void rq3_bots_disconnect(Rq3Bots *bots, int client) {
    bots->clients &= ~rq3_bit(client);
    bots->returning &= ~rq3_bit(client);
}

float rq3_filler_skill(RingerQ3Server server, const RingerCharacter *character) {
    return fminf(fmaxf(rq3_cvar_number(server, "ringer_skill") + character->skill_offset, 1), 5);
}

bool rq3_bots_read_cvars(Rq3Bots *bots) {
    RingerQ3Server server = bots->game->server;
    PlayCvars cvars = {
        .skill = rq3_cvar_number(server, "ringer_skill"),
        .adaptive = rq3_cvar_integer(server, "ringer_adaptive") != 0,
        .chatty = rq3_cvar_integer(server, "ringer_chat") >= RQ3_CHAT_ALL && !rq3_cvar_integer(server, "bot_nochat"),
    };
    if (!memcmp(&cvars, &bots->cvars, sizeof cvars)) return false;
    bots->cvars = cvars;
    if (!(cvars.skill >= 1 && cvars.skill <= 5)) rq3_print(server, "ringer_skill is from 1 to 5; using the nearest");
    FOR_EACH_CLIENT(client, bots->clients) {
        Rq3Bot *bot = &bots->slots[client];
        float skill = bot->filler ? rq3_filler_skill(server, &bot->character) : bot->skill;
        if (skill == bot->skill) continue;
        bot->skill = skill;
        publish_userinfo(bots, client);
    }
    return true;
}

RingerBotSettings rq3_bots_settings(const Rq3Bots *bots, int client) {
    const Rq3Bot *bot = &bots->slots[client];
    RingerBotSettings settings;
    ringer_bot_settings_init(&settings, sizeof settings);
    settings.player = (uint32_t)client;
    settings.skill = bot->skill;
    settings.aggression = bot->character.aggression;
    settings.reaction = bot->character.reaction;
    settings.hand = bot->character.hand;
    settings.favourite_weapons = bot->character.favourite_weapons;
    settings.adaptive = bots->cvars.adaptive;
    settings.chatty = bots->cvars.chatty;
    return settings;
}
