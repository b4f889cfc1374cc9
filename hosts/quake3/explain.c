/* A bot's mind, as lines on the console. */
#include "adapter.h"

enum { MOST_ROWS = 256 };

static const char *item_class(const RingerQ3 *q3, uint32_t kind) {
    for (int number = 1; number < RQ3_ITEM_NUMBERS && kind != RINGER_NONE; number++)
        if (q3->item_kinds[number] == kind) return rq3_item_class(q3, number);
    return "";
}

static void tell_choices(const RingerQ3 *q3, RingerBot brain) {
    RingerChoice rows[MOST_ROWS];
    uint32_t count = 0;
    if (ringer_bot_get_choices(q3->session, brain, rows, MOST_ROWS, sizeof *rows, &count)) return;
    for (const RingerChoice *row = rows; row < rows + count; row++)
        rq3_say(q3->server, "  %.3f points a second for %s %s", (double)row->score_per_second,
                ringer_activity_describe(row->activity), item_class(q3, row->item));
}

static void tell_beliefs(const RingerQ3 *q3, RingerBot brain) {
    RingerBelief rows[MOST_ROWS];
    uint32_t count = 0;
    if (ringer_bot_get_beliefs(q3->session, brain, rows, MOST_ROWS, sizeof *rows, &count)) return;
    for (const RingerBelief *row = rows; row < rows + count; row++)
        rq3_say(q3->server, "  %s in slot %u was at %.0f %.0f %.0f, %.1f s ago, with about %.0f health and %.0f armour",
                row->enemy ? "enemy" : "ally", row->player, (double)row->position.x, (double)row->position.y,
                (double)row->position.z, row->age_ms / 1000.0, (double)row->health, (double)row->armor);
}

static void tell_accuracy(const RingerQ3 *q3, RingerBot brain) {
    RingerAccuracy rows[MOST_ROWS];
    uint32_t count = 0, shots[RINGER_MAX_WEAPONS] = {0}, hits[RINGER_MAX_WEAPONS] = {0};
    if (ringer_bot_get_accuracy(q3->session, brain, rows, MOST_ROWS, sizeof *rows, &count)) return;
    for (const RingerAccuracy *row = rows; row < rows + count; row++)
        shots[row->weapon] += row->shots, hits[row->weapon] += row->hits;
    for (int weapon = 0; weapon < RINGER_MAX_WEAPONS; weapon++)
        if (shots[weapon]) rq3_say(q3->server, "  weapon %d: %u hits of %u", weapon, hits[weapon], shots[weapon]);
}

void rq3_explain(const RingerQ3 *q3, int client) {
    const Rq3Bot *bot = &q3->bots[client];
    RingerExplanation told;
    if (ringer_bot_explain(q3->session, bot->brain, &told, sizeof told)) {
        rq3_say(q3->server, "%s has not thought yet", bot->name);
        return;
    }
    rq3_say(q3->server, "%s is %s, at skill %.1f", bot->name, ringer_activity_describe(told.activity),
            (double)told.skill);
    if (told.has_goal)
        rq3_say(q3->server, "  going to %.0f %.0f %.0f %s", (double)told.goal.x, (double)told.goal.y,
                (double)told.goal.z, item_class(q3, told.item));
    if (told.enemy != RINGER_NONE) rq3_say(q3->server, "  aiming at slot %u with weapon %u", told.enemy, told.weapon);
    if (told.odds >= 0) rq3_say(q3->server, "  expects to win %.0f%% of such fights", 100.0 * told.odds);
    tell_choices(q3, bot->brain);
    tell_beliefs(q3, bot->brain);
    tell_accuracy(q3, bot->brain);
}
