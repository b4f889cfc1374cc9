#include "explain.h"

#include <stdio.h>
#include <string.h>

enum { MOST_ROWS = 256 };

typedef struct {
    char text[2 * RQ3_NAME_SIZE];
} Name;

/* With its colour codes, which end where it does. */
static Name player_name(const Rq3Game *game, uint32_t player) {
    char listed[RQ3_NAME_SIZE + 8] = "";
    if (player < Q3_MAX_CLIENTS) rq3_player_info(game->server, (int)player, "n", listed, sizeof listed);
    Name name;
    if (listed[0]) snprintf(name.text, sizeof name.text, "%s%s", listed, strchr(listed, '^') ? "^7" : "");
    else snprintf(name.text, sizeof name.text, "slot %u", player);
    return name;
}

/* The class of the item that gives it, without "weapon_". `rules` may be null. */
static Name weapon_name(RingerRules *rules, uint32_t weapon) {
    Name name;
    RingerItemRules item;
    snprintf(name.text, sizeof name.text, "weapon %u", weapon);
    for (uint32_t kind = 0; rules && !ringer_rules_get_item(rules, kind, &item, sizeof item); kind++) {
        if (item.effect != RINGER_EFFECT_WEAPON || item.weapon != weapon) continue;
        size_t prefix = strncmp(item.class_name, "weapon_", strlen("weapon_")) ? 0 : strlen("weapon_");
        snprintf(name.text, sizeof name.text, "%s", item.class_name + prefix);
        break;
    }
    return name;
}

static const char *item_class(const Rq3Session *session, uint32_t kind) {
    const Rq3Numbering *numbering = rq3_session_numbering(session);
    for (int number = 1; number < Q3_MAX_ITEMS && kind != RINGER_NONE; number++)
        if (numbering->item_kinds[number] == kind) return numbering->item_classes[number];
    return "";
}

static void print_choices(const Rq3Game *game, const Rq3Session *session, RingerBot bot) {
    RingerChoice rows[MOST_ROWS];
    uint32_t count = 0;
    if (ringer_bot_get_choices(rq3_session_handle(session), bot, rows, MOST_ROWS, sizeof *rows, &count)) return;
    for (const RingerChoice *row = rows; row < rows + count; row++)
        rq3_print(game->server, "  %.3f points a second for %s %s", (double)row->score_per_second,
                  ringer_activity_describe(row->activity), item_class(session, row->item));
}

static void print_beliefs(const Rq3Game *game, const Rq3Session *session, RingerBot bot) {
    RingerBelief rows[MOST_ROWS];
    uint32_t count = 0;
    if (ringer_bot_get_beliefs(rq3_session_handle(session), bot, rows, MOST_ROWS, sizeof *rows, &count)) return;
    for (const RingerBelief *row = rows; row < rows + count; row++)
        rq3_print(game->server, "  %s %s was at %.0f %.0f %.0f, %.1f s ago, with about %.0f health and %.0f armour",
                  row->enemy ? "enemy" : "ally", player_name(game, row->player).text, (double)row->position.x,
                  (double)row->position.y, (double)row->position.z, row->age_ms / 1000.0, (double)row->health,
                  (double)row->armor);
}

static void print_accuracy(const Rq3Game *game, const Rq3Session *session, RingerBot bot, RingerRules *rules) {
    RingerAccuracy rows[MOST_ROWS];
    uint32_t count = 0, shots[RINGER_MAX_WEAPONS] = {0}, hits[RINGER_MAX_WEAPONS] = {0};
    if (ringer_bot_get_accuracy(rq3_session_handle(session), bot, rows, MOST_ROWS, sizeof *rows, &count)) return;
    for (const RingerAccuracy *row = rows; row < rows + count; row++)
        shots[row->weapon] += row->shots, hits[row->weapon] += row->hits;
    for (uint32_t weapon = 0; weapon < RINGER_MAX_WEAPONS; weapon++)
        if (shots[weapon])
            rq3_print(game->server, "  %s: %u hits of %u", weapon_name(rules, weapon).text, hits[weapon],
                      shots[weapon]);
}

static void print_trouble(const Rq3Game *game, const RingerExplanation *told) {
    char mover[16] = "";
    if (told->mover != RINGER_NONE) snprintf(mover, sizeof mover, ", *%u", told->mover);
    rq3_print(game->server, "  %s %s %.0f %.0f %.0f for %.1f s: %s%s", ringer_trouble_describe(told->trouble),
              told->trouble == RINGER_TROUBLE_NO_PATH ? "to" : "at", (double)told->trouble_place.x,
              (double)told->trouble_place.y, (double)told->trouble_place.z, told->trouble_ms / 1000.0,
              ringer_hindrance_describe(told->hindrance), mover);
}

void rq3_explain(const Rq3Game *game, const Rq3Session *session, int client) {
    Name name = player_name(game, (uint32_t)client);
    RingerBot bot = rq3_session_bot(session, client);
    RingerExplanation explanation;
    if (ringer_bot_explain(rq3_session_handle(session), bot, &explanation, sizeof explanation)) {
        rq3_print(game->server, "%s has not thought yet", name.text);
        return;
    }
    rq3_print(game->server, "%s is %s, at skill %.1f", name.text, ringer_activity_describe(explanation.activity),
              (double)explanation.skill);
    if (explanation.has_goal)
        rq3_print(game->server, "  going to %.0f %.0f %.0f %s", (double)explanation.goal.x, (double)explanation.goal.y,
                  (double)explanation.goal.z, item_class(session, explanation.item));
    if (explanation.trouble != RINGER_TROUBLE_NONE) print_trouble(game, &explanation);
    /* The rules before the cvars, which may have taken the weapons' items away. */
    RingerError error;
    RingerRules *rules = rq3_load_rules(game, &error);
    if (explanation.enemy != RINGER_NONE)
        rq3_print(game->server, "  aiming at %s with the %s", player_name(game, explanation.enemy).text,
                  weapon_name(rules, explanation.weapon).text);
    if (explanation.odds >= 0)
        rq3_print(game->server, "  expects to win %.0f percent of such fights", 100.0 * explanation.odds);
    print_choices(game, session, bot);
    print_beliefs(game, session, bot);
    print_accuracy(game, session, bot, rules);
    ringer_rules_destroy(rules);
}
