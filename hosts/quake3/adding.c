#include "adding.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ADDBOT_DEFAULT_SKILL = 4 };

static const char *fault_in_name(const char *name) {
    if (!name[0] || strlen(name) >= RQ3_NAME_SIZE) return "a name has 1 to 31 bytes";
    if (rq3_has_separator(name)) return "a name cannot hold a backslash, a quotation mark, a semicolon or a line break";
    return rq3_equal_ignoring_case(name, "all") ? "`ringer kick all` needs that name" : NULL;
}

static void add(const Rq3Console *console, const Rq3Bot *bot) {
    if (rq3_session_start(console->session)) rq3_bots_add(console->bots, bot);
}

/* It may be a wrong one, such as "3x" or "nan". */
static bool is_meant_as_skill(const char *word) {
    char *end;
    strtof(word, &end);
    return end != word && (!*end || strchr("0123456789+-.", word[0]));
}

/* A bot may be called "7" or "red", if a skill follows. */
static bool starts_with_name(const Rq3Arguments *arguments) {
    float skill;
    const char *first = arguments->words[0];
    return arguments->count > 0 && (is_meant_as_skill(arguments->words[1]) ||
                                    (!rq3_parse_number(first, &skill) && rq3_team_named(first) == RQ3_NO_TEAM));
}

/* The middle of the fillers' range, as its character moves it. */
static float default_skill(const Rq3Console *console, const char *name) {
    Rq3SkillSettings settings = rq3_read_skill_settings(console->game);
    settings.voted = 0;
    Rq3Bot filler = {.origin = RQ3_FILLER, .given_skill = 0.5f, .character = rq3_roster_find(console->roster, name)};
    return rq3_bot_skill(&filler, &settings);
}

/* Reads the words that follow the name, and gives what is wrong with them, or null. */
static const char *read_options(const Rq3Console *console, const Rq3Arguments *arguments, int next, Rq3Bot *bot) {
    if (!is_meant_as_skill(arguments->words[next])) bot->given_skill = default_skill(console, bot->name);
    else if (!rq3_parse_number(arguments->words[next++], &bot->given_skill) || bot->given_skill < RQ3_LOWEST_SKILL ||
             bot->given_skill > RQ3_HIGHEST_SKILL)
        return "skill is a number from 1 to 5";
    bool has_team = rq3_team_named(arguments->words[next]) != RQ3_NO_TEAM;
    if (has_team) bot->team = rq3_team_named(arguments->words[next++]);
    if (next >= arguments->count) return NULL;
    const char *model = arguments->words[next];
    if (next + 1 < arguments->count) return "the order is name, skill, team, model, and the team is red, blue or free";
    if (rq3_has_separator(model) || !rq3_model_exists(console->game->server, model))
        return has_team ? "the server has no such model"
                        : "the server has no such model, and the team is red, blue or free";
    memcpy(bot->model, model, strlen(model) + 1);
    bot->has_own_model = true;
    return NULL;
}

static bool is_already_here(const Rq3Console *console, const char *name) {
    int client = rq3_bots_find(console->bots, name);
    return client >= 0 && rq3_equal_ignoring_case(rq3_bots_get(console->bots, client)->name, name);
}

void rq3_ringer_add(const Rq3Console *console, const Rq3Arguments *arguments) {
    Rq3Bot bot = {.origin = RQ3_ADDED};
    bool is_named = starts_with_name(arguments);
    const char *name = is_named ? arguments->words[0] : "a bot", *fault = fault_in_name(name);
    if (!is_named) rq3_roster_next_name(console->roster, bot.name);
    else if (is_already_here(console, name)) fault = "there is already a bot of that name";
    else if (!fault) memcpy(bot.name, name, strlen(name));
    if (!fault) fault = read_options(console, arguments, is_named, &bot);
    if (fault) rq3_print(console->game->server, "cannot add %s: %s", name, fault);
    else add(console, &bot);
}

/* Gives it the name, and the model if there is one, of the game's bot or else the roster's. */
static bool find_character(const Rq3Console *console, const char *name, Rq3Bot *bot) {
    bool is_random = rq3_equal_ignoring_case(name, "random");
    const Rq3StockBot *stock =
        is_random ? rq3_stock_bots_pick(console->stock) : rq3_stock_bots_find(console->stock, name);
    if (stock) rq3_bot_imitate(bot, stock);
    else if (is_random) rq3_roster_next_name(console->roster, bot->name);
    else memcpy(bot->name, rq3_roster_find(console->roster, name).name, sizeof bot->name);
    return bot->name[0] != '\0';
}

/* The delay only spreads out the loading of the game's own bots, so it is ignored. */
void rq3_addbot(const Rq3Console *console, const Rq3Arguments *arguments) {
    const char *name = arguments->words[0], *skill = arguments->words[1], *other_name = arguments->words[4];
    if (!name[0]) {
        rq3_print(console->game->server, "usage: addbot NAME|random [SKILL [TEAM [DELAY [ALTNAME]]]]");
        return;
    }
    Rq3Bot bot = {.origin = RQ3_ADDBOT, .team = rq3_team_asked_for(arguments->words[2])};
    if (bot.team == RQ3_NO_TEAM) bot.team = Q3_TEAM_FREE;
    bot.given_skill =
        skill[0] ? fminf(fmaxf(strtof(skill, NULL), RQ3_LOWEST_SKILL), RQ3_HIGHEST_SKILL) : ADDBOT_DEFAULT_SKILL;
    const char *fault = other_name[0] ? fault_in_name(other_name) : NULL;
    if (bot.team == Q3_TEAM_SPECTATOR) fault = "the team is red, blue or free";
    if (!find_character(console, name, &bot)) fault = "neither `botlist` nor `ringer roster` has that name";
    if (fault) {
        rq3_print(console->game->server, "cannot add %s: %s", name, fault);
        return;
    }
    if (other_name[0]) memcpy(bot.name, other_name, strlen(other_name) + 1);
    rq3_make_name_unique(console->game, bot.name);
    add(console, &bot);
}
