/* The `ringer` console command. */
#include "adapter.h"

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

static int find_bot(const RingerQ3 *q3, const char *name) {
    FOR_EACH_CLIENT(client, q3->ours) {
        if (rq3_same_word(q3->bots[client].name, name)) return client;
    }
    return -1;
}

static int need_bot(const RingerQ3 *q3, const char *name) {
    int client = find_bot(q3, name);
    if (client < 0) rq3_say(q3->server, "no bot of ours is called %s", name);
    return client;
}

static const char *fault_in_name(const RingerQ3 *q3, const char *name) {
    if (!name[0] || strlen(name) >= RQ3_NAME_SIZE) return "a name has 1 to 31 bytes";
    if (strpbrk(name, "\\\";\n\r"))
        return "a name cannot hold a backslash, a quotation mark, a semicolon or a line break";
    if (rq3_same_word(name, "all")) return "`ringer kick all` needs that name";
    return find_bot(q3, name) >= 0 ? "there is already a bot of that name" : NULL;
}

static void add(RingerQ3 *q3, const Arguments *arguments) {
    const char *name = arguments->words[0], *fault = fault_in_name(q3, name);
    int team = arguments->count > 2 ? rq3_team_named(arguments->words[2]) : Q3_TEAM_FREE;
    float skill;
    if (!parse_number(arguments->words[1], &skill) || skill < 1 || skill > 5) fault = "skill is a number from 1 to 5";
    if (team < 0) fault = "the team is red, blue or free";
    if (fault) {
        rq3_say(q3->server, "cannot add %s: %s", name, fault);
        return;
    }
    Rq3Bot bot = {.skill = skill, .team = team, .character = rq3_character_called(q3, name)};
    memcpy(bot.name, name, strlen(name));
    rq3_add_bot(q3, &bot);
}

static void kick(RingerQ3 *q3, const Arguments *arguments) {
    uint64_t leaving = q3->ours;
    if (!rq3_same_word(arguments->words[0], "all")) {
        int client = need_bot(q3, arguments->words[0]);
        leaving = client < 0 ? 0 : rq3_bit(client);
    }
    FOR_EACH_CLIENT(client, leaving) {
        rq3_say(q3->server, "kicked %s", q3->bots[client].name);
        q3->server(Q3_SERVER_DROP_CLIENT, WORD(client), "was kicked");
    }
}

/* With a name alone, the bot goes back to its own business. */
static void send(RingerQ3 *q3, const Arguments *arguments) {
    const float farthest = 1e6f;
    int client = need_bot(q3, arguments->words[0]);
    if (client < 0) return;
    bool sent = arguments->count > 1;
    float to[3] = {0};
    for (int axis = 0; axis < 3 && sent; axis++) {
        if (parse_number(arguments->words[1 + axis], &to[axis]) && fabsf(to[axis]) <= farthest) continue;
        rq3_say(q3->server, "X, Y and Z are three numbers, each within a million of 0");
        return;
    }
    Rq3Bot *bot = &q3->bots[client];
    RingerVec3 destination = rq3_vector(to);
    if (bot->brain && ringer_bot_send(q3->session, bot->brain, sent ? &destination : NULL)) {
        RingerError error;
        ringer_session_get_error(q3->session, &error);
        rq3_say(q3->server, "cannot send %s: %s", bot->name, error.message);
        return;
    }
    bot->sent = sent;
    bot->destination = destination;
    rq3_say(q3->server, "%s %s", bot->name, sent ? "is on its way" : "plays on");
}

static void explain(RingerQ3 *q3, const Arguments *arguments) {
    int client = need_bot(q3, arguments->words[0]);
    if (client >= 0) rq3_explain(q3, client);
}

static const char *activity(const RingerQ3 *q3, int client) {
    RingerExplanation explanation;
    if (rq3_life(q3, client) == RINGER_LIFE_ABSENT) return "watching";
    if (ringer_bot_explain(q3->session, q3->bots[client].brain, &explanation, sizeof explanation)) return "idle";
    return ringer_activity_describe(explanation.activity);
}

static void status(RingerQ3 *q3, const Arguments *arguments) {
    (void)arguments;
    int count = 0;
    FOR_EACH_CLIENT(client, q3->ours) count++;
    rq3_say(q3->server, "%d bot%s, playing %s", count, count == 1 ? "" : "s", q3->dialect->name);
    rq3_explain_filling(q3);
    FOR_EACH_CLIENT(client, q3->ours) {
        const Rq3Bot *bot = &q3->bots[client];
        const Q3Player *state = rq3_player(q3, client);
        int team = state->lasting[Q3_LASTING_TEAM];
        rq3_say(q3->server, "slot %2d  %-12s  skill %-4g  %-4s  score %3d  health %3d  at %.0f %.0f %.0f  %s", client,
                bot->name, (double)bot->skill, team >= 0 && team < Q3_TEAM_SPECTATOR ? rq3_team_name(team) : "-",
                state->lasting[Q3_LASTING_SCORE], state->stats[Q3_STAT_HEALTH], (double)state->origin[0],
                (double)state->origin[1], (double)state->origin[2], activity(q3, client));
    }
}

static const struct {
    const char *verb, *usage;
    int fewest, most;
    void (*run)(RingerQ3 *, const Arguments *);
} COMMANDS[] = {
    {"add", " NAME SKILL [red|blue|free]", 2, 3, add},
    {"kick", " NAME|all", 1, 1, kick},
    {"goto", " NAME [X Y Z]", 1, 4, send},
    {"explain", " NAME", 1, 1, explain},
    {"status", "", 0, 0, status},
};

/* False if the command is not ours. */
bool rq3_console_command(RingerQ3 *q3) {
    char verb[WORD_SIZE];
    rq3_read_word(q3->server, 0, verb, WORD_SIZE);
    if (!rq3_same_word(verb, "ringer")) return false;
    rq3_read_word(q3->server, 1, verb, WORD_SIZE);
    Arguments arguments = {.count = (int)q3->server(Q3_SERVER_COUNT_WORDS) - 2};
    for (int i = 0; i < MAX_WORDS; i++) rq3_read_word(q3->server, 2 + i, arguments.words[i], WORD_SIZE);

    int chosen = -1;
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (rq3_same_word(verb, COMMANDS[i].verb)) chosen = i;
    if (chosen >= 0 && arguments.count >= COMMANDS[chosen].fewest && arguments.count <= COMMANDS[chosen].most) {
        COMMANDS[chosen].run(q3, &arguments);
        return true;
    }
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (chosen < 0 || i == chosen) rq3_say(q3->server, "usage: ringer %s%s", COMMANDS[i].verb, COMMANDS[i].usage);
    return true;
}
