#include "roster.h"
#include "clients.h"
#include "rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Rq3Roster {
    const Rq3Game *game;
    RingerCharacter *characters; /* Null until it is loaded. */
    uint32_t count;
    uint32_t turns; /* Names that have been offered. */
};

Rq3Roster *rq3_roster_create(const Rq3Game *game) {
    Rq3Roster *roster = malloc(sizeof *roster);
    if (roster) *roster = (Rq3Roster){.game = game};
    return roster;
}

void rq3_roster_destroy(Rq3Roster *roster) {
    if (roster) free(roster->characters);
    free(roster);
}

/* With null bytes, it reads the library's built-in roster. */
static bool parse(Rq3Roster *roster, const void *bytes, size_t length, RingerError *error) {
    /* Favourite weapons are looked up in the rules without the cvars, which may have taken the weapons away. */
    RingerRules *rules = rq3_load_rules(roster->game, error);
    uint32_t count = 0;
    if (!rules) return false;
    if (!ringer_roster_read(bytes, length, rules, NULL, 0, 0, &count, error))
        roster->characters = calloc(count, sizeof *roster->characters);
    if (roster->characters)
        ringer_roster_read(bytes, length, rules, roster->characters, count, sizeof *roster->characters, &roster->count,
                           error);
    ringer_rules_destroy(rules);
    return roster->characters != NULL;
}

static void load(Rq3Roster *roster) {
    if (roster->characters) return;
    char path[Q3_MAX_STRING_CHARS];
    size_t length = 0;
    RingerError error = {RINGER_STATUS_OK, "it cannot be read"};
    rq3_cvar_text(roster->game->server, "ringer_roster", path, sizeof path);
    void *bytes = path[0] ? rq3_read_file(roster->game->server, path, &length) : NULL;
    bool loaded = bytes && parse(roster, bytes, length, &error);
    if (!loaded && path[0] && (bytes || !rq3_equal_ignoring_case(path, RQ3_DEFAULT_ROSTER)))
        rq3_print(roster->game->server, "using the built-in roster in place of %s: %s", path, error.message);
    if (!loaded) parse(roster, NULL, 0, &error);
    free(bytes);
}

RingerCharacter rq3_roster_find(Rq3Roster *roster, const char *name) {
    load(roster);
    for (uint32_t i = 0; i < roster->count; i++)
        if (rq3_equal_ignoring_case(roster->characters[i].name, name)) return roster->characters[i];
    for (uint32_t i = 0; i < roster->count; i++)
        if (rq3_same_name(roster->characters[i].name, name)) return roster->characters[i];
    return (RingerCharacter){.size = sizeof(RingerCharacter)};
}

const RingerCharacter *rq3_roster_get(Rq3Roster *roster, uint32_t index) {
    load(roster);
    return index < roster->count ? &roster->characters[index] : NULL;
}

static void take_turn(Rq3Roster *roster, char name[RQ3_NAME_SIZE]) {
    uint32_t turn = (uint32_t)roster->game->random_seed + roster->turns++;
    snprintf(name, RQ3_NAME_SIZE, "%s", roster->count ? roster->characters[turn % roster->count].name : "Bot");
}

void rq3_roster_next_name(Rq3Roster *roster, char name[RQ3_NAME_SIZE]) {
    load(roster);
    take_turn(roster, name);
    for (uint32_t i = 0; i < roster->count && rq3_is_name_taken(roster->game, name); i++) take_turn(roster, name);
    rq3_make_name_unique(roster->game, name);
}
