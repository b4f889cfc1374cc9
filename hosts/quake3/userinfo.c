#include "userinfo.h"
#include "clients.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ORIGIN_KEY "ringer"
#define SKILL_KEY "ringer_skill"
#define OWN_MODEL_KEY "ringer_model"
#define TUNING_KEY "ringer_tuning"
#define ADDRESS_PREFIX "bot-"

static const char *const ORIGINS[] = {[RQ3_ADDED] = "1", [RQ3_FILLER] = "filler", [RQ3_ADDBOT] = "addbot"};

void rq3_bot_imitate(Rq3Bot *bot, const Rq3StockBot *stock) {
    snprintf(bot->name, sizeof bot->name, "%s", rq3_stock_bot_shown_name(stock));
    memcpy(bot->model, stock->model, sizeof bot->model);
    memcpy(bot->headmodel, stock->headmodel, sizeof bot->headmodel);
    bot->has_own_model = stock->model[0] != '\0';
}

static const char *head_of(const Rq3Bot *bot) { return bot->headmodel[0] ? bot->headmodel : bot->model; }

/* Each bot has an address of its own, which is part of no other. The game lets nobody kick "localhost", and bans every
 * address that contains the one that an admin kicks, so an empty one would ban everybody. */
void rq3_bot_to_info(const Rq3Bot *bot, char info[RQ3_BOT_INFO_SIZE]) {
    snprintf(info, RQ3_BOT_INFO_SIZE,
             "\\" ORIGIN_KEY "\\%s\\name\\%s\\skill\\%g\\" SKILL_KEY "\\%g\\team\\%s\\ip\\" ADDRESS_PREFIX "%016llX"
             "\\model\\%s\\headmodel\\%s\\" OWN_MODEL_KEY "\\%d\\" TUNING_KEY "\\%s",
             ORIGINS[bot->origin], bot->name, (double)bot->skill, (double)bot->given_skill, rq3_team_name(bot->team),
             (unsigned long long)bot->id, bot->model, head_of(bot), bot->has_own_model, bot->tuning);
}

static bool is_our_address(const char *address) { return !strncmp(address, ADDRESS_PREFIX, strlen(ADDRESS_PREFIX)); }

/* The module may have been upgraded since this was written, and so any key may be missing. */
Rq3Bot rq3_bot_from_info(const char *info) {
    Rq3Bot bot = {0};
    char value[RQ3_NAME_SIZE];
    rq3_info_value(info, "name", bot.name, sizeof bot.name);
    rq3_info_value(info, "model", bot.model, sizeof bot.model);
    rq3_info_value(info, TUNING_KEY, bot.tuning, sizeof bot.tuning);
    rq3_info_value(info, ORIGIN_KEY, value, sizeof value);
    for (int origin = 0; origin < COUNT_OF(ORIGINS); origin++)
        if (!strcmp(value, ORIGINS[origin])) bot.origin = (Rq3Origin)origin;
    rq3_info_value(info, SKILL_KEY, value, sizeof value);
    if (!value[0] && bot.origin != RQ3_FILLER) rq3_info_value(info, "skill", value, sizeof value);
    bot.given_skill = strtof(value, NULL);
    rq3_info_value(info, "team", value, sizeof value);
    if (rq3_team_named(value) != RQ3_NO_TEAM) bot.team = rq3_team_named(value);
    rq3_info_value(info, OWN_MODEL_KEY, value, sizeof value);
    bot.has_own_model = value[0] == '1';
    if (bot.has_own_model) rq3_info_value(info, "headmodel", bot.headmodel, sizeof bot.headmodel);
    rq3_info_value(info, "ip", value, sizeof value);
    bot.id = is_our_address(value) ? strtoull(value + strlen(ADDRESS_PREFIX), NULL, 16) : rq3_hash(bot.name);
    return bot;
}

/* OpenArena wants a unique GUID of 32 hex digits, and takes a new bot's team from `team`; ioquake3 from `teampref`. */
void rq3_write_userinfo(RingerQ3Server server, int client, const Rq3Bot *bot) {
    char own[RQ3_BOT_INFO_SIZE], password[Q3_MAX_STRING_CHARS / 4], info[2 * Q3_MAX_STRING_CHARS];
    rq3_bot_to_info(bot, own);
    rq3_cvar_text(server, "g_password", password, sizeof password);
    snprintf(info, sizeof info,
             "%s\\teampref\\%s\\cl_guid\\52494E474552%04X%016llX\\team_model\\%s\\team_headmodel\\%s"
             "\\handicap\\100\\color1\\4\\color2\\5\\rate\\25000\\snaps\\20\\password\\%s",
             own, rq3_team_name(bot->team), (unsigned)client, (unsigned long long)bot->id, bot->model, head_of(bot),
             password);
    server(Q3_G_SET_USERINFO, WORD(client), info);
}

/* A person can put our key in their userinfo, but the server sets "ip" itself. Release 1.0 gave bots "localhost". */
bool rq3_has_our_userinfo(RingerQ3Server server, int client) {
    char origin[RQ3_NAME_SIZE], address[RQ3_NAME_SIZE];
    rq3_userinfo_value(server, client, ORIGIN_KEY, origin, sizeof origin);
    rq3_userinfo_value(server, client, "ip", address, sizeof address);
    return origin[0] && (is_our_address(address) || !strcmp(address, "localhost"));
}
