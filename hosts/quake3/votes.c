#include "votes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAUSE_MS = 30000 }; /* Before someone whose vote failed may call another. */
enum { MOST_FAILURES = 3 }; /* For one person on one map, since a running vote holds up the game's own. */
enum { LINE_SIZE = 128, LIST_SIZE = 900 };
static const float SKILL_STEP = 0.5f;

#define HOW_TO_VOTE "To call a vote, say !bots more, fewer, easier or harder."

typedef struct {
    const char *word, *question, *refusal;
    int fill_step, skill_step;
} Motion;

static const Motion MOTIONS[] = {
    {"more", "More bots?", "There is no room for more bots.", 1, 0},
    {"fewer", "Fewer bots?", "No more bots can be voted off.", -1, 0},
    {"easier", "Easier bots?", "No bot can be made easier.", 0, -1},
    {"harder", "Harder bots?", "No bot can be made harder.", 0, 1},
};

struct Rq3Votes {
    const Rq3Game *game;
    const Rq3Bots *bots;
    const Rq3Fill *fill;
    uint64_t ungreeted;
    const Motion *motion; /* Null unless a vote is running. */
    int caller, called_at;
    uint64_t yes, no;
    int64_t may_call_at[Q3_MAX_CLIENTS];
    int failures[Q3_MAX_CLIENTS];
};

Rq3Votes *rq3_votes_create(const Rq3Game *game, const Rq3Bots *bots, const Rq3Fill *fill) {
    Rq3Votes *votes = malloc(sizeof *votes);
    if (votes) *votes = (Rq3Votes){.game = game, .bots = bots, .fill = fill};
    return votes;
}

static bool is_allowed(const Rq3Votes *votes) { return rq3_cvar_integer(votes->game->server, "ringer_vote") != 0; }

/* As in the game's own votes, spectators have none. */
static uint64_t voters(const Rq3Game *game) { return rq3_people(game) & rq3_playing_clients(game) & game->in_game; }

/* Finds the nearest number of players, within the owner's bounds, that changes how many bots there are. */
static bool step_fill(const Rq3Votes *votes, int step, bool apply) {
    Rq3FillSettings settings = rq3_read_fill_settings(votes->game);
    int target = rq3_fill_target(votes->fill, settings.wanted), wanted = settings.wanted + step;
    for (; rq3_may_vote_for_fill(&settings, wanted); wanted += step) {
        if (rq3_fill_target(votes->fill, wanted) == target) continue;
        if (apply) rq3_set_voted_fill(votes->game->server, wanted - settings.owners);
        return true;
    }
    return false;
}

static bool step_skill(const Rq3Votes *votes, int step, bool apply) {
    Rq3SkillSettings before = rq3_read_skill_settings(votes->game), after = before;
    /* The owner may have changed the skill since the last vote, and left the first steps with nothing to do. */
    for (float moved = SKILL_STEP; moved <= RQ3_HIGHEST_SKILL; moved += SKILL_STEP) {
        after.voted = before.voted + (float)step * moved;
        FOR_EACH_CLIENT(client, rq3_bots_clients(votes->bots)) {
            const Rq3Bot *bot = rq3_bots_get(votes->bots, client);
            if (rq3_bot_skill(bot, &after) == rq3_bot_skill(bot, &before)) continue;
            if (apply) rq3_set_voted_skill(votes->game->server, after.voted);
            return true;
        }
    }
    return false;
}

/* Whether the motion would change anything. */
static bool carry_out(const Rq3Votes *votes, const Motion *motion, bool apply) {
    return motion->fill_step ? step_fill(votes, motion->fill_step, apply)
                             : step_skill(votes, motion->skill_step, apply);
}

static void show_number(const Rq3Game *game, int configstring, int number) {
    char text[RQ3_NAME_SIZE];
    snprintf(text, sizeof text, "%d", number);
    rq3_set_configstring(game, configstring, text);
}

void rq3_votes_cancel(Rq3Votes *votes) {
    if (votes->motion) rq3_set_configstring(votes->game, Q3_CS_VOTE_TIME, "");
    votes->motion = NULL;
}

static void count_votes(Rq3Votes *votes) {
    const Rq3Game *game = votes->game;
    uint64_t electorate = voters(game);
    int all = rq3_count_clients(electorate), yes = rq3_count_clients(votes->yes & electorate),
        no = rq3_count_clients(votes->no & electorate);
    bool passed = 2 * yes > all && is_allowed(votes);
    if (!passed && 2 * no < all && (int64_t)game->time - votes->called_at < Q3_VOTE_TIME) {
        show_number(game, Q3_CS_VOTE_YES, yes);
        show_number(game, Q3_CS_VOTE_NO, no);
        return;
    }
    if (passed) carry_out(votes, votes->motion, true);
    else votes->may_call_at[votes->caller] = (int64_t)game->time + PAUSE_MS;
    votes->failures[votes->caller] += !passed;
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "Vote %s: %s bots.", passed ? "passed" : "failed", votes->motion->word);
    rq3_tell(game, RQ3_EVERYONE, line);
    rq3_print(game->server, "%s", line);
    rq3_votes_cancel(votes);
}

/* The game leaves its configstring behind if the map restarts during a vote. */
static bool is_game_voting(const Rq3Game *game) {
    int began = rq3_configstring_integer(game->server, Q3_CS_VOTE_TIME);
    return began && began <= game->time && (int64_t)game->time - began <= Q3_VOTE_TIME;
}

static const char *objection(const Rq3Votes *votes, int client, const Motion *motion) {
    if (!motion) return HOW_TO_VOTE;
    if (votes->motion || is_game_voting(votes->game)) return "Another vote is running.";
    if (!(voters(votes->game) & rq3_bit(client))) return "Join the game to call a vote.";
    if (votes->failures[client] >= MOST_FAILURES) return "Too many of your votes have failed; wait for the next map.";
    if (votes->game->time < votes->may_call_at[client]) return "Your last vote failed; try again in half a minute.";
    return carry_out(votes, motion, false) ? NULL : motion->refusal;
}

static void call_vote(Rq3Votes *votes, int client, const char *word) {
    const Rq3Game *game = votes->game;
    const Motion *motion = NULL;
    for (int i = 0; i < COUNT_OF(MOTIONS); i++)
        if (rq3_equal_ignoring_case(rq3_equal_ignoring_case(word, "less") ? "fewer" : word, MOTIONS[i].word))
            motion = &MOTIONS[i];
    const char *fault = objection(votes, client, motion);
    if (fault) {
        rq3_tell(game, client, fault);
        return;
    }
    char name[2 * RQ3_NAME_SIZE], line[LINE_SIZE];
    rq3_player_info(game->server, client, "n", name, sizeof name);
    snprintf(line, sizeof line, "%s^7 calls a vote for %s bots.", name, motion->word);
    rq3_tell(game, RQ3_EVERYONE, line);
    votes->motion = motion;
    votes->caller = client;
    votes->called_at = game->time;
    votes->yes = rq3_bit(client);
    votes->no = 0;
    rq3_set_configstring(game, Q3_CS_VOTE_STRING, motion->question);
    show_number(game, Q3_CS_VOTE_TIME, game->time);
    count_votes(votes);
}

static void cast_vote(Rq3Votes *votes, int client, const char *word) {
    bool is_yes = word[0] == 'y' || word[0] == 'Y' || word[0] == '1', counts = voters(votes->game) & rq3_bit(client);
    rq3_tell(votes->game, client, counts ? "Your vote is counted." : "Join the game to vote.");
    if (!counts) return;
    votes->yes = is_yes ? votes->yes | rq3_bit(client) : votes->yes & ~rq3_bit(client);
    votes->no = is_yes ? votes->no & ~rq3_bit(client) : votes->no | rq3_bit(client);
    count_votes(votes);
}

/* Many bots go on a line, since a client is dropped if it is sent too many commands at once. */
static void list_bots(const Rq3Votes *votes, int asker) {
    char list[LIST_SIZE + LINE_SIZE] = "";
    size_t length = 0;
    uint64_t left = rq3_bots_clients(votes->bots);
    rq3_tell(votes->game, asker, left ? "The bots' skill, from 1 to 5:" : "There are no Ringer bots here now.");
    FOR_EACH_CLIENT(client, rq3_bots_clients(votes->bots)) {
        const Rq3Bot *bot = rq3_bots_get(votes->bots, client);
        length += (size_t)snprintf(list + length, LINE_SIZE, "%s%s^7 %.3g", length ? ", " : "", bot->name,
                                   (double)bot->skill);
        left &= ~rq3_bit(client);
        if (left && length < LIST_SIZE) continue;
        rq3_tell(votes->game, asker, list);
        length = 0;
    }
    if (rq3_cvar_integer(votes->game->server, "ringer_adaptive"))
        rq3_tell(votes->game, asker, "From there they adapt to each person.");
    rq3_tell(votes->game, asker, HOW_TO_VOTE);
}

/* The command's first words. Chat comes as one argument or as several, by how it was typed. */
static void read_words(RingerQ3Server server, char words[3][RQ3_NAME_SIZE]) {
    char arguments[3][LINE_SIZE], line[sizeof arguments];
    for (int i = 0; i < 3; i++) {
        rq3_argv(server, i, arguments[i], LINE_SIZE);
        words[i][0] = '\0';
    }
    snprintf(line, sizeof line, "%s %s %s", arguments[0], arguments[1], arguments[2]);
    sscanf(line, "%31s %31s %31s", words[0], words[1], words[2]);
}

bool rq3_votes_client_command(Rq3Votes *votes, int client) {
    char words[3][RQ3_NAME_SIZE];
    read_words(votes->game->server, words);
    bool is_chat = rq3_equal_ignoring_case(words[0], "say") || rq3_equal_ignoring_case(words[0], "say_team"),
         is_call = rq3_equal_ignoring_case(words[0], "callvote") || rq3_equal_ignoring_case(words[0], "cv");
    const char *word = rq3_equal_ignoring_case(words[0], "bots")               ? words[1]
                       : is_chat && rq3_equal_ignoring_case(words[1], "!bots") ? words[2]
                       : is_call && rq3_equal_ignoring_case(words[1], "bots")  ? words[2]
                                                                               : NULL;
    if (votes->motion && rq3_equal_ignoring_case(words[0], "vote")) cast_vote(votes, client, words[1]);
    else if (votes->motion && is_call) rq3_tell(votes->game, client, "Another vote is running.");
    /* Unless the owner allows them, these commands are the game's, which may have a use for them. */
    else if (!word || !is_allowed(votes)) return false;
    else if (word[0] || is_call) call_vote(votes, client, word);
    else list_bots(votes, client);
    return true;
}

void rq3_votes_note_arrival(Rq3Votes *votes, int client) {
    votes->ungreeted |= rq3_bit(client);
    votes->may_call_at[client] = votes->failures[client] = 0;
    votes->yes &= ~rq3_bit(client);
    votes->no &= ~rq3_bit(client);
}

void rq3_votes_update(Rq3Votes *votes) {
    const Rq3Game *game = votes->game;
    uint64_t entered = votes->ungreeted & game->in_game;
    votes->ungreeted &= ~entered;
    FOR_EACH_CLIENT(client, entered) {
        if (is_allowed(votes)) rq3_tell(game, client, "Say !bots to see the bots' skill, or to vote on it.");
    }
    if (votes->motion) count_votes(votes);
}

void rq3_votes_undo_if_deserted(const Rq3Votes *votes) {
    const Rq3Game *game = votes->game;
    if (!rq3_has_voted_changes(game->server) || rq3_people(game)) return;
    rq3_set_voted_fill(game->server, 0);
    rq3_set_voted_skill(game->server, 0);
}
