#include "console.h"
#include "explain.h"
#include "tuning.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static int find_bot_or_complain(const Rq3Console *console, const char *name) {
    int client = rq3_bots_find(console->bots, name);
    if (client < 0) rq3_print(console->game->server, "no bot of ours is called %s", name);
    return client;
}

static void kick(const Rq3Console *console, const Rq3Arguments *arguments) {
    uint64_t leaving = rq3_bots_clients(console->bots);
    if (!rq3_equal_ignoring_case(arguments->words[0], "all")) {
        int client = find_bot_or_complain(console, arguments->words[0]);
        leaving = client < 0 ? 0 : rq3_bit(client);
    }
    FOR_EACH_CLIENT(client, leaving) {
        rq3_print(console->game->server, "kicked %s", rq3_bots_get(console->bots, client)->name);
        console->game->server(Q3_G_DROP_CLIENT, WORD(client), "was kicked");
    }
}

/* With a name alone, the bot goes back to its own business. */
static void send(const Rq3Console *console, const Rq3Arguments *arguments) {
    const float farthest = 1e6f;
    int client = find_bot_or_complain(console, arguments->words[0]);
    if (client < 0) return;
    bool sent = arguments->count > 1;
    float to[3] = {0};
    for (int axis = 0; axis < 3 && sent; axis++) {
        if (rq3_parse_number(arguments->words[1 + axis], &to[axis]) && fabsf(to[axis]) <= farthest) continue;
        rq3_print(console->game->server, "X, Y and Z are three numbers, each within a million of 0");
        return;
    }
    const Rq3Bot *bot = rq3_bots_get(console->bots, client);
    RingerVec3 destination = rq3_vector(to);
    if (!rq3_session_send_bot(console->session, client, sent ? &destination : NULL)) {
        RingerError error;
        ringer_session_get_error(rq3_session_handle(console->session), &error);
        rq3_print(console->game->server, "cannot send %s: %s", bot->name, error.message);
        return;
    }
    rq3_print(console->game->server, "%s %s", bot->name, sent ? "is on its way" : "plays on");
}

/* With a name alone, the bot goes back to the tuning that all the others have. */
static void tune(const Rq3Console *console, const Rq3Arguments *arguments) {
    RingerQ3Server server = console->game->server;
    const char *path = arguments->words[1];
    int client = find_bot_or_complain(console, arguments->words[0]);
    if (client < 0) return;
    if (strlen(path) >= RQ3_TUNING_PATH_SIZE || rq3_has_separator(path)) {
        rq3_print(server, "a tuning's path has at most 63 bytes, and no backslash, quotation mark or semicolon");
        return;
    }
    RingerTuning *own = path[0] ? rq3_tuning_read(server, path) : NULL;
    if (path[0] && !own) return;
    rq3_bots_set_tuning(console->bots, client, path);
    rq3_session_tune_bot(console->session, client, own);
    ringer_tuning_destroy(own);
    rq3_print(server, "%s plays by %s", rq3_bots_get(console->bots, client)->name, path[0] ? path : "ringer_tuning");
}

static void explain(const Rq3Console *console, const Rq3Arguments *arguments) {
    int client = find_bot_or_complain(console, arguments->words[0]);
    if (client >= 0) rq3_explain(console->game, console->session, client);
}

static const char *activity(const Rq3Console *console, int client) {
    RingerExplanation explanation;
    if (rq3_life(console->game, client) == RINGER_LIFE_ABSENT) return "watching";
    if (ringer_bot_explain(rq3_session_handle(console->session), rq3_session_bot(console->session, client),
                           &explanation, sizeof explanation))
        return "idle";
    if (explanation.trouble != RINGER_TROUBLE_NONE) return ringer_trouble_describe(explanation.trouble);
    return ringer_activity_describe(explanation.activity);
}

static void status(const Rq3Console *console, const Rq3Arguments *arguments) {
    (void)arguments;
    int count = rq3_count_clients(rq3_bots_clients(console->bots));
    rq3_print(console->game->server, "%d bot%s, playing %s", count, count == 1 ? "" : "s",
              console->game->mod.info.name);
    rq3_session_print_status(console->session);
    rq3_fill_print_status(console->fill);
    FOR_EACH_CLIENT(client, rq3_bots_clients(console->bots)) {
        const Rq3Bot *bot = rq3_bots_get(console->bots, client);
        const Q3PlayerState *state = rq3_player_state(console->game, client);
        int team = rq3_team(console->game, client);
        rq3_print(console->game->server,
                  "slot %2d  %-12s  skill %-4g  %-4s  score %3d  health %3d  at %.0f %.0f %.0f  %s", client, bot->name,
                  (double)bot->skill, team >= 0 && team < Q3_TEAM_SPECTATOR ? rq3_team_name(team) : "-",
                  state->persistant[Q3_PERS_SCORE], state->stats[Q3_STAT_HEALTH], (double)state->origin[0],
                  (double)state->origin[1], (double)state->origin[2], activity(console, client));
    }
}

static void list_roster(const Rq3Console *console, const Rq3Arguments *arguments) {
    (void)arguments;
    const RingerCharacter *each;
    for (uint32_t i = 0; (each = rq3_roster_get(console->roster, i)); i++)
        rq3_print(
            console->game->server, "%-12s  %-14s  skill %+4.1f  aggression %+4.1f  reaction %+4.1f  hand %+4.1f%s",
            each->name, each->model[0] ? each->model : "-", (double)each->skill_offset, (double)each->aggression,
            (double)each->reaction, (double)each->hand, rq3_bots_find(console->bots, each->name) < 0 ? "" : "  here");
}

static void stats(const Rq3Console *console, const Rq3Arguments *arguments) {
    if (!arguments->count) {
        rq3_stats_print(rq3_session_stats(console->session), console->game);
    } else if (rq3_equal_ignoring_case(arguments->words[0], "reset")) {
        rq3_stats_reset(rq3_session_stats(console->session), console->game);
        rq3_print(console->game->server, "the count starts again");
    } else {
        rq3_print(console->game->server, "usage: ringer stats [reset]");
    }
}

static const struct {
    const char *verb, *usage;
    int fewest, most;
    void (*run)(const Rq3Console *, const Rq3Arguments *);
} COMMANDS[] = {
    {"add", " [NAME] [SKILL] [red|blue|free] [MODEL]", 0, 4, rq3_ringer_add},
    {"kick", " NAME|all", 1, 1, kick},
    {"goto", " NAME [X Y Z]", 1, 4, send},
    {"tune", " NAME [FILE]", 1, 2, tune},
    {"explain", " NAME", 1, 1, explain},
    {"status", "", 0, 0, status},
    {"roster", "", 0, 0, list_roster},
    {"stats", " [reset]", 0, 1, stats},
};

static Rq3Arguments read_arguments(RingerQ3Server server, int first) {
    Rq3Arguments arguments = {.count = (int)server(Q3_G_ARGC) - first};
    for (int i = 0; i < RQ3_MOST_ARGUMENTS; i++) rq3_argv(server, first + i, arguments.words[i], RQ3_WORD_SIZE);
    return arguments;
}

/* The server takes a cvar that does not exist yet for a command, and a map's own cannot be registered beforehand. */
static bool set_maps_cvar(RingerQ3Server server, const char *name) {
    bool is_maps =
        rq3_starts_with_ignoring_case(name, "ringer_fill_") || rq3_starts_with_ignoring_case(name, "ringer_skill_");
    if (!is_maps || rq3_has_separator(name) || server(Q3_G_ARGC) < 2) return false;
    Rq3Arguments arguments = read_arguments(server, 1);
    char value[2 * RQ3_WORD_SIZE];
    snprintf(value, sizeof value, arguments.count > 1 ? "%s %s" : "%s%s", arguments.words[0], arguments.words[1]);
    server(Q3_G_CVAR_SET, name, value);
    return true;
}

bool rq3_console_command(const Rq3Console *console) {
    RingerQ3Server server = console->game->server;
    char verb[RQ3_WORD_SIZE];
    rq3_argv(server, 0, verb, sizeof verb);
    if (rq3_equal_ignoring_case(verb, "addbot") && rq3_cvar_integer(server, "ringer_replace_bots")) {
        Rq3Arguments arguments = read_arguments(server, 1);
        rq3_addbot(console, &arguments);
        return true;
    }
    if (!rq3_equal_ignoring_case(verb, "ringer")) return set_maps_cvar(server, verb);
    rq3_argv(server, 1, verb, sizeof verb);
    Rq3Arguments arguments = read_arguments(server, 2);

    int chosen = -1;
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (rq3_equal_ignoring_case(verb, COMMANDS[i].verb)) chosen = i;
    if (chosen >= 0 && arguments.count >= COMMANDS[chosen].fewest && arguments.count <= COMMANDS[chosen].most) {
        COMMANDS[chosen].run(console, &arguments);
        return true;
    }
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (chosen < 0 || i == chosen) rq3_print(server, "usage: ringer %s%s", COMMANDS[i].verb, COMMANDS[i].usage);
    return true;
}
