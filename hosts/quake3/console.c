#include "console.h"
#include "explain.h"
#include "tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 6, WORD_SIZE = 256 };

/* The words after "ringer VERB". They are copied first, since a call into the game can replace the server's. */
typedef struct {
    int count;
    char words[MAX_WORDS][WORD_SIZE];
} Arguments;

static bool parse_number(const char *word, float *number) {
    char *end;
    *number = strtof(word, &end);
    return end != word && !*end && isfinite(*number);
}

static int find_bot_or_complain(const Rq3Console *console, const char *name) {
    int client = rq3_bots_find(console->bots, name);
    if (client < 0) rq3_print(console->game->server, "no bot of ours is called %s", name);
    return client;
}

/* Such a letter would end an info string or a command. */
static bool has_separator(const char *word) { return strpbrk(word, "\\\";\n\r") != NULL; }

static const char *fault_in_name(const Rq3Console *console, const char *name) {
    if (!name[0] || strlen(name) >= RQ3_NAME_SIZE) return "a name has 1 to 31 bytes";
    if (has_separator(name)) return "a name cannot hold a backslash, a quotation mark, a semicolon or a line break";
    if (rq3_equal_ignoring_case(name, "all")) return "`ringer kick all` needs that name";
    return rq3_bots_find(console->bots, name) >= 0 ? "there is already a bot of that name" : NULL;
}

static void add(const Rq3Console *console, const Arguments *arguments) {
    const char *name = arguments->words[0], *fault = fault_in_name(console, name);
    int team = arguments->count > 2 ? rq3_team_named(arguments->words[2]) : Q3_TEAM_FREE;
    float skill;
    if (!parse_number(arguments->words[1], &skill) || skill < 1 || skill > 5) fault = "skill is a number from 1 to 5";
    if (team < 0) fault = "the team is red, blue or free";
    if (fault) {
        rq3_print(console->game->server, "cannot add %s: %s", name, fault);
        return;
    }
    Rq3Bot bot = {.skill = skill, .team = team, .character = rq3_roster_find(console->roster, name)};
    memcpy(bot.name, name, strlen(name));
    if (rq3_session_start(console->session)) rq3_bots_add(console->bots, &bot);
}

static void kick(const Rq3Console *console, const Arguments *arguments) {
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
static void send(const Rq3Console *console, const Arguments *arguments) {
    const float farthest = 1e6f;
    int client = find_bot_or_complain(console, arguments->words[0]);
    if (client < 0) return;
    bool sent = arguments->count > 1;
    float to[3] = {0};
    for (int axis = 0; axis < 3 && sent; axis++) {
        if (parse_number(arguments->words[1 + axis], &to[axis]) && fabsf(to[axis]) <= farthest) continue;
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
static void tune(const Rq3Console *console, const Arguments *arguments) {
    RingerQ3Server server = console->game->server;
    const char *path = arguments->words[1];
    int client = find_bot_or_complain(console, arguments->words[0]);
    if (client < 0) return;
    if (strlen(path) >= RQ3_TUNING_PATH_SIZE || has_separator(path)) {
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

static void explain(const Rq3Console *console, const Arguments *arguments) {
    int client = find_bot_or_complain(console, arguments->words[0]);
    if (client >= 0) rq3_explain(console->game, console->session, client, rq3_bots_get(console->bots, client)->name);
}

static const char *activity(const Rq3Console *console, int client) {
    RingerExplanation explanation;
    if (rq3_life(console->game, client) == RINGER_LIFE_ABSENT) return "watching";
    if (ringer_bot_explain(rq3_session_handle(console->session), rq3_session_bot(console->session, client),
                           &explanation, sizeof explanation))
        return "idle";
    return ringer_activity_describe(explanation.activity);
}

static void status(const Rq3Console *console, const Arguments *arguments) {
    (void)arguments;
    int count = 0;
    FOR_EACH_CLIENT(client, rq3_bots_clients(console->bots)) count++;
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

static const struct {
    const char *verb, *usage;
    int fewest, most;
    void (*run)(const Rq3Console *, const Arguments *);
} COMMANDS[] = {
    {"add", " NAME SKILL [red|blue|free]", 2, 3, add},
    {"kick", " NAME|all", 1, 1, kick},
    {"goto", " NAME [X Y Z]", 1, 4, send},
    {"tune", " NAME [FILE]", 1, 2, tune},
    {"explain", " NAME", 1, 1, explain},
    {"status", "", 0, 0, status},
};

bool rq3_console_command(const Rq3Console *console) {
    char verb[WORD_SIZE];
    rq3_argv(console->game->server, 0, verb, WORD_SIZE);
    if (!rq3_equal_ignoring_case(verb, "ringer")) return false;
    rq3_argv(console->game->server, 1, verb, WORD_SIZE);
    Arguments arguments = {.count = (int)console->game->server(Q3_G_ARGC) - 2};
    for (int i = 0; i < MAX_WORDS; i++) rq3_argv(console->game->server, 2 + i, arguments.words[i], WORD_SIZE);

    int chosen = -1;
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (rq3_equal_ignoring_case(verb, COMMANDS[i].verb)) chosen = i;
    if (chosen >= 0 && arguments.count >= COMMANDS[chosen].fewest && arguments.count <= COMMANDS[chosen].most) {
        COMMANDS[chosen].run(console, &arguments);
        return true;
    }
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (chosen < 0 || i == chosen)
            rq3_print(console->game->server, "usage: ringer %s%s", COMMANDS[i].verb, COMMANDS[i].usage);
    return true;
}
