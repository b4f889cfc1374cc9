#include "stats.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Kills and deaths against each whole skill, from the lowest. */
#define TOTALS_CVAR "ringer_kills"
enum { SKILLS = RQ3_HIGHEST_SKILL - RQ3_LOWEST_SKILL + 1, TOTALS_SIZE = 2 * SKILLS * sizeof "4294967295 " };

static void read_totals(RingerQ3Server server, Rq3Tally totals[SKILLS]) {
    char text[TOTALS_SIZE], *next = text;
    rq3_cvar_text(server, TOTALS_CVAR, text, sizeof text);
    for (int i = 0; i < SKILLS; i++) {
        totals[i].kills = (uint32_t)strtoul(next, &next, 10);
        totals[i].deaths = (uint32_t)strtoul(next, &next, 10);
    }
}

static void write_totals(RingerQ3Server server, const Rq3Tally totals[SKILLS]) {
    char text[TOTALS_SIZE];
    size_t length = 0;
    for (int i = 0; i < SKILLS; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%u %u ", totals[i].kills, totals[i].deaths);
    server(Q3_G_CVAR_SET, TOTALS_CVAR, text);
}

static void add(Rq3Tally *tally, Rq3Tally more) {
    tally->kills += more.kills;
    tally->deaths += more.deaths;
}

static void count_death(Rq3Stats *stats, const Rq3Game *game, const Rq3Bots *bots, int killer, int victim) {
    bool person_won = rq3_bots_clients(bots) & rq3_bit(victim);
    int person = person_won ? killer : victim, bot = person_won ? victim : killer;
    if (rq3_is_bot(game, person) || !(rq3_bots_clients(bots) & rq3_bit(bot))) return;
    if (rq3_mode(game).teams && rq3_listed_team(game, person) == rq3_listed_team(game, bot)) return;
    Rq3Tally totals[SKILLS], result = {person_won, !person_won};
    read_totals(game->server, totals);
    add(&totals[lroundf(rq3_bots_get(bots, bot)->skill) - RQ3_LOWEST_SKILL], result);
    write_totals(game->server, totals);
    add(&stats->people[person], result);
}

void rq3_stats_count(Rq3Stats *stats, const Rq3Game *game, const Rq3Bots *bots, const RingerSnapshot *snapshot) {
    for (uint32_t i = 0; i < snapshot->event_count; i++) {
        const RingerEvent *event = &snapshot->events[i];
        if (event->kind == RINGER_EVENT_DEATH && event->player < Q3_MAX_CLIENTS && event->other < Q3_MAX_CLIENTS)
            count_death(stats, game, bots, (int)event->other, (int)event->player);
    }
}

static void print_tally(RingerQ3Server server, const char *label, Rq3Tally tally) {
    double fights = (double)tally.kills + tally.deaths;
    if (fights > 0)
        rq3_print(server, "%s: kills %u, deaths %u, won %.0f percent", label, tally.kills, tally.deaths,
                  100 * (double)tally.kills / fights);
}

void rq3_stats_print(const Rq3Stats *stats, const Rq3Game *game) {
    Rq3Tally totals[SKILLS], all = {0};
    char label[4 * RQ3_NAME_SIZE], name[2 * RQ3_NAME_SIZE];
    read_totals(game->server, totals);
    for (int i = 0; i < SKILLS; i++) add(&all, totals[i]);
    if (!all.kills && !all.deaths) rq3_print(game->server, "no person and bot have killed one another yet");
    print_tally(game->server, "people against bots", all);
    for (int i = 0; i < SKILLS; i++) {
        snprintf(label, sizeof label, "  against skill %d", RQ3_LOWEST_SKILL + i);
        print_tally(game->server, label, totals[i]);
    }
    FOR_EACH_CLIENT(client, game->in_game) {
        rq3_player_info(game->server, client, "n", name, sizeof name);
        snprintf(label, sizeof label, "  %s^7 in this match", name);
        print_tally(game->server, label, stats->people[client]);
    }
}

void rq3_stats_reset(Rq3Stats *stats, const Rq3Game *game) {
    *stats = (Rq3Stats){0};
    game->server(Q3_G_CVAR_SET, TOTALS_CVAR, "");
}
