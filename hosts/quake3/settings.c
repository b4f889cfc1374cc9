#include "settings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VOTED_FILL_CVAR "ringer_voted_fill"
#define VOTED_SKILL_CVAR "ringer_voted_skill"

static const Rq3Range SKILLS = {RQ3_LOWEST_SKILL, RQ3_HIGHEST_SKILL}, PLAYERS = {0, Q3_MAX_CLIENTS};

static float clamp(float value, Rq3Range range) { return fminf(fmaxf(value, range.low), range.high); }

/* Reads "3", "2-4" or "2 4". False if it is anything else, or outside `bounds`; the range is then the nearest. */
static bool read_range(RingerQ3Server server, const char *cvar, Rq3Range bounds, Rq3Range *range) {
    char text[RQ3_NAME_SIZE], *end;
    rq3_cvar_text(server, cvar, text, sizeof text);
    float first = strtof(text, &end), last = first;
    bool is_number = end != text && (!*end || rq3_parse_number(end + strspn(end, " -"), &last));
    if (!is_number) last = first;
    *range = (Rq3Range){clamp(fminf(first, last), bounds), clamp(fmaxf(first, last), bounds)};
    return is_number && clamp(first, bounds) == first && clamp(last, bounds) == last;
}

/* The map's own cvar, such as ringer_fill_oa_dm1, if that is set. */
static bool find_maps_cvar(RingerQ3Server server, const char *general, char cvar[RQ3_CVAR_NAME_SIZE]) {
    char map[RQ3_CVAR_NAME_SIZE - RQ3_NAME_SIZE];
    rq3_cvar_text(server, "mapname", map, sizeof map);
    snprintf(cvar, RQ3_CVAR_NAME_SIZE, "%s_%s", general, map);
    return rq3_cvar_is_set(server, cvar);
}

static bool replaces_minplayers(RingerQ3Server server) {
    return rq3_cvar_integer(server, "ringer_replace_bots") && rq3_cvar_integer(server, "bot_minplayers") > 0 &&
           rq3_cvar_integer(server, "ringer_fill") <= 0;
}

static void find_skill_cvar(RingerQ3Server server, char cvar[RQ3_CVAR_NAME_SIZE]) {
    if (find_maps_cvar(server, "ringer_skill", cvar)) return;
    bool is_games = replaces_minplayers(server) && rq3_cvar_is_set(server, "g_spSkill");
    snprintf(cvar, RQ3_CVAR_NAME_SIZE, "%s", is_games ? "g_spSkill" : "ringer_skill");
}

/* A vote never takes a number out of the owner's bounds, nor further from them than the owner put it. */
static float after_votes(float owners, float voted, Rq3Range votable) {
    return clamp(owners + voted, (Rq3Range){fminf(owners, votable.low), fmaxf(owners, votable.high)});
}

static float voted_change(RingerQ3Server server, const char *cvar) {
    float change = rq3_cvar_integer(server, "ringer_vote") ? rq3_cvar_number(server, cvar) : 0;
    return isfinite(change) ? change : 0;
}

Rq3FillSettings rq3_read_fill_settings(const Rq3Game *game) {
    RingerQ3Server server = game->server;
    Rq3FillSettings settings = {.uses_stock_bots = replaces_minplayers(server)};
    float sides = 1;
    if (!find_maps_cvar(server, "ringer_fill", settings.cvar)) {
        snprintf(settings.cvar, sizeof settings.cvar, settings.uses_stock_bots ? "bot_minplayers" : "ringer_fill");
        /* The game takes it for the size of each team. */
        if (settings.uses_stock_bots && rq3_mode(game).teams) sides = 2;
    }
    settings.owners = (int)clamp(sides * (float)rq3_cvar_integer(server, settings.cvar), PLAYERS);
    read_range(server, "ringer_vote_fill", PLAYERS, &settings.votable);
    bool has_minplayers = rq3_cvar_integer(server, "bot_minplayers") > 0;
    settings.overrides_minplayers = has_minplayers && (settings.uses_stock_bots || settings.owners);
    settings.is_left_to_game = has_minplayers && !settings.overrides_minplayers;
    float voted = settings.is_left_to_game ? 0 : voted_change(server, VOTED_FILL_CVAR);
    settings.wanted = (int)after_votes((float)settings.owners, voted, settings.votable);
    return settings;
}

Rq3SkillSettings rq3_read_skill_settings(const Rq3Game *game) {
    Rq3SkillSettings settings = {.voted = voted_change(game->server, VOTED_SKILL_CVAR)};
    char cvar[RQ3_CVAR_NAME_SIZE];
    find_skill_cvar(game->server, cvar);
    read_range(game->server, cvar, SKILLS, &settings.fillers);
    read_range(game->server, "ringer_vote_skill", SKILLS, &settings.votable);
    return settings;
}

void rq3_check_settings(const Rq3Game *game, uint64_t *known) {
    char skill[RQ3_CVAR_NAME_SIZE], fault[Q3_MAX_STRING_CHARS] = "";
    find_skill_cvar(game->server, skill);
    const struct {
        const char *name;
        Rq3Range bounds;
    } cvars[] = {{skill, SKILLS}, {"ringer_vote_skill", SKILLS}, {"ringer_vote_fill", PLAYERS}};
    for (int i = 0; i < COUNT_OF(cvars) && !fault[0]; i++) {
        Rq3Range range;
        if (read_range(game->server, cvars[i].name, cvars[i].bounds, &range)) continue;
        snprintf(fault, sizeof fault, "%s is from %g to %g, as a number or a range such as 2-4; using %g-%g",
                 cvars[i].name, (double)cvars[i].bounds.low, (double)cvars[i].bounds.high, (double)range.low,
                 (double)range.high);
    }
    if (fault[0] && rq3_hash(fault) != *known) rq3_print(game->server, "%s", fault);
    *known = rq3_hash(fault);
}

bool rq3_may_vote_for_fill(const Rq3FillSettings *settings, int wanted) {
    if (settings->is_left_to_game) return false;
    return after_votes((float)settings->owners, (float)(wanted - settings->owners), settings->votable) == (float)wanted;
}

float rq3_skill_after_votes(const Rq3SkillSettings *settings, float skill) {
    return after_votes(clamp(skill, SKILLS), settings->voted, settings->votable);
}

static void set_number(RingerQ3Server server, const char *cvar, float number) {
    char text[RQ3_NAME_SIZE];
    snprintf(text, sizeof text, "%g", (double)number);
    server(Q3_G_CVAR_SET, cvar, text);
}

void rq3_set_voted_fill(RingerQ3Server server, int change) { set_number(server, VOTED_FILL_CVAR, (float)change); }

void rq3_set_voted_skill(RingerQ3Server server, float change) { set_number(server, VOTED_SKILL_CVAR, change); }

bool rq3_has_voted_changes(RingerQ3Server server) {
    return rq3_cvar_number(server, VOTED_FILL_CVAR) != 0 || rq3_cvar_number(server, VOTED_SKILL_CVAR) != 0;
}
