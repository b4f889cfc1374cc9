/* The game is told that each bot is a person, so that it attaches no AI of its own and needs no .aas file. The entity
 * is given SVF_BOT, so that it moves in the game frame as any bot does. */
#include "bots.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Between maps it lists the added bots, as info strings that each end in a semicolon. */
#define DROPPED_CVAR "ringer_added"

/* Every member has four bytes, so two of these compare as memory. */
typedef struct {
    Rq3SkillSettings skills;
    uint32_t adaptive, chatty;
} PlayCvars;

struct Rq3Bots {
    Rq3Game *game;
    Rq3Roster *roster;
    Rq3Models *models;
    uint64_t clients;
    uint64_t returning; /* Ours from before a restart, which the server has yet to reconnect. */
    PlayCvars cvars;
    Rq3Bot slots[Q3_MAX_CLIENTS];
    char dropped[Q3_MAX_CLIENTS * RQ3_BOT_INFO_SIZE]; /* What is left of that list, if the server emptied its slots. */
};

Rq3Bots *rq3_bots_create(Rq3Game *game, Rq3Roster *roster, Rq3Models *models) {
    Rq3Bots *bots = malloc(sizeof *bots);
    if (bots) *bots = (Rq3Bots){.game = game, .roster = roster, .models = models};
    return bots;
}

uint64_t rq3_bots_clients(const Rq3Bots *bots) { return bots->clients; }

const Rq3Bot *rq3_bots_get(const Rq3Bots *bots, int client) { return &bots->slots[client]; }

int rq3_bots_find(const Rq3Bots *bots, const char *name) {
    int found = -1;
    FOR_EACH_CLIENT(client, bots->clients) {
        if (rq3_equal_ignoring_case(bots->slots[client].name, name)) return client;
        if (found < 0 && rq3_same_name(bots->slots[client].name, name)) found = client;
    }
    return found;
}

static void write_userinfo(const Rq3Bots *bots, int client) {
    rq3_write_userinfo(bots->game->server, client, &bots->slots[client]);
}

void rq3_bots_restore_flag(const Rq3Bots *bots, uint64_t clients) {
    FOR_EACH_CLIENT(client, clients & bots->clients & bots->game->in_game)
        rq3_entity(bots->game, client)->r.svFlags |= Q3_SVF_BOT;
}

void rq3_bots_discard_commands(const Rq3Bots *bots) {
    char message[Q3_MAX_STRING_CHARS];
    FOR_EACH_CLIENT(client, bots->clients | bots->returning) {
        while (bots->game->server(Q3_BOTLIB_GET_CONSOLE_MESSAGE, WORD(client), message, WORD(sizeof message)))
            rq3_note_server_command(bots->game, message);
    }
}

/* Spectator, for one that only holds the state of whoever it follows. */
static int current_team(const Rq3Bots *bots, int client) {
    const Q3PlayerState *state = rq3_player_state(bots->game, client);
    return state->clientNum == client ? rq3_team(bots->game, client) : Q3_TEAM_SPECTATOR;
}

/* A bot counts for the team that it has chosen, even before it has joined. */
static int smaller_team(const Rq3Bots *bots) {
    int red_lead = 0;
    FOR_EACH_CLIENT(client, bots->game->in_game | bots->clients) {
        int team = bots->clients & rq3_bit(client) ? bots->slots[client].team : rq3_listed_team(bots->game, client);
        red_lead += (team == Q3_TEAM_RED) - (team == Q3_TEAM_BLUE);
    }
    return red_lead > 0 ? Q3_TEAM_BLUE : Q3_TEAM_RED;
}

/* Some games start it as a spectator, whatever its userinfo says. The server ignores the request to join while it loads
 * a map. */
static bool join_team(Rq3Bots *bots, int client) {
    int team = bots->slots[client].team;
    if (current_team(bots, client) != team) rq3_request_team(bots->game, client, team);
    return current_team(bots, client) != Q3_TEAM_SPECTATOR;
}

static void finish_joining(Rq3Bots *bots, int client) {
    if (rq3_mode(bots->game).teams && !join_team(bots, client)) return;
    /* A game that cleared SVF_BOT left the skill out of the configstring, where clients look to tell a bot from a
     * person. */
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

/* Gives it what follows from its name and the cvars. The game sees its team and SVF_BOT as it connects, and so need not
 * start it as a spectator, for whom a map may have no place. */
static void prepare(Rq3Bots *bots, int client, const Rq3Bot *given) {
    Rq3Bot *bot = &bots->slots[client];
    Rq3SkillSettings skills = rq3_read_skill_settings(bots->game);
    *bot = *given;
    bot->character = rq3_roster_find(bots->roster, bot->name);
    bot->skill = rq3_bot_skill(bot, &skills);
    if (bot->team == Q3_TEAM_FREE && rq3_mode(bots->game).teams) bot->team = smaller_team(bots);
    rq3_models_assign(bots->models, bot);
    write_userinfo(bots, client);
    rq3_entity(bots->game, client)->r.svFlags |= Q3_SVF_BOT;
}

/* The server offers its lowest free slot, to bots and people alike. Bots take the highest, since OpenArena's
 * team-orders menu lists only those above the player, and the private slots are the lowest. With the network off,
 * neither matters. */
static int allocate_slot(RingerQ3Server server) {
    int client = (int)server(Q3_G_BOT_ALLOCATE_CLIENT);
    if (rq3_cvar_is_set(server, "net_enabled") && !rq3_cvar_integer(server, "net_enabled")) return client;
    uint64_t lower = 0;
    for (int next; rq3_is_client(client) && rq3_is_client(next = (int)server(Q3_G_BOT_ALLOCATE_CLIENT)); client = next)
        lower |= rq3_bit(client);
    FOR_EACH_CLIENT(slot, lower) server(Q3_G_BOT_FREE_CLIENT, WORD(slot));
    return client;
}

/* A newcomer must not be taken for a bot that has left: the game would give it that one's score, or its ban. */
static uint64_t new_id(const Rq3Game *game, const char *name) {
    char text[4 * RQ3_NAME_SIZE];
    snprintf(text, sizeof text, "%s %d %d %u", name, game->random_seed, game->time, game->client_changes);
    return rq3_hash(text);
}

bool rq3_bots_add(Rq3Bots *bots, const Rq3Bot *newcomer) {
    const char *name = newcomer->name;
    int client = allocate_slot(bots->game->server);
    if (!rq3_is_client(client)) {
        rq3_print(bots->game->server, "cannot add %s: every client slot is taken; raise sv_maxclients", name);
        return false;
    }
    Rq3Bot bot = *newcomer;
    bot.id = new_id(bots->game, name);
    prepare(bots, client, &bot);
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
    rq3_print(bots->game->server, "added %s, skill %g, in slot %d", name, (double)bots->slots[client].skill, client);
    if (rq3_cvar_integer(bots->game->server, "bot_minplayers") > 0 &&
        !rq3_read_fill_settings(bots->game).overrides_minplayers)
        rq3_print(bots->game->server, "bot_minplayers is set, so the game may kick %s to keep to it", name);
    return true;
}

void rq3_bots_set_tuning(Rq3Bots *bots, int client, const char *path) {
    snprintf(bots->slots[client].tuning, sizeof bots->slots[client].tuning, "%s", path);
    write_userinfo(bots, client);
}

void rq3_bots_find_returning(Rq3Bots *bots) {
    for (int client = 0, slots = rq3_slot_count(bots->game); client < slots; client++)
        if (rq3_has_our_userinfo(bots->game->server, client)) bots->returning |= rq3_bit(client);
    if (!bots->returning) rq3_cvar_text(bots->game->server, DROPPED_CVAR, bots->dropped, sizeof bots->dropped);
    bots->game->server(Q3_G_CVAR_SET, DROPPED_CVAR, "");
}

/* Brings a bot back from what its userinfo holds. */
static void adopt(Rq3Bots *bots, int client) {
    char info[Q3_MAX_STRING_CHARS];
    bots->game->server(Q3_G_GET_USERINFO, WORD(client), info, WORD(sizeof info));
    Rq3Bot bot = rq3_bot_from_info(info);
    prepare(bots, client, &bot);
    bots->clients |= rq3_bit(client);
}

void rq3_bots_remember(Rq3Bots *bots) {
    char command[RQ3_NAME_SIZE];
    rq3_argv(bots->game->server, 0, command, sizeof command);
    if (rq3_equal_ignoring_case(command, "killserver")) return;
    FOR_EACH_CLIENT(client, bots->clients) {
        const Rq3Bot *bot = &bots->slots[client];
        if (bot->origin == RQ3_FILLER) continue;
        char info[RQ3_BOT_INFO_SIZE];
        rq3_bot_to_info(bot, info);
        size_t length = strlen(bots->dropped);
        snprintf(bots->dropped + length, sizeof bots->dropped - length, "%s;", info);
    }
    bots->game->server(Q3_G_CVAR_SET, DROPPED_CVAR, bots->dropped);
}

bool rq3_bots_next_dropped(Rq3Bots *bots, Rq3Bot *bot) {
    for (char *end; (end = strchr(bots->dropped, ';'));) {
        *end = '\0';
        *bot = rq3_bot_from_info(bots->dropped);
        memmove(bots->dropped, end + 1, strlen(end + 1) + 1);
        /* The server's config may have added it again. */
        if (bot->name[0] && rq3_bots_find(bots, bot->name) < 0) return true;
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

float rq3_bot_skill(const Rq3Bot *bot, const Rq3SkillSettings *settings) {
    if (bot->origin != RQ3_FILLER) return rq3_skill_after_votes(settings, bot->given_skill);
    float in_range = settings->fillers.low + bot->given_skill * (settings->fillers.high - settings->fillers.low);
    return rq3_skill_after_votes(settings, in_range + bot->character.skill_offset);
}

bool rq3_bots_read_cvars(Rq3Bots *bots) {
    RingerQ3Server server = bots->game->server;
    PlayCvars cvars = {
        .skills = rq3_read_skill_settings(bots->game),
        .adaptive = rq3_cvar_integer(server, "ringer_adaptive") != 0,
        .chatty = rq3_cvar_integer(server, "ringer_chat") >= RQ3_CHAT_ALL && !rq3_cvar_integer(server, "bot_nochat"),
    };
    if (!memcmp(&cvars, &bots->cvars, sizeof cvars)) return false;
    bots->cvars = cvars;
    FOR_EACH_CLIENT(client, bots->clients) {
        Rq3Bot *bot = &bots->slots[client];
        float skill = rq3_bot_skill(bot, &cvars.skills);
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
