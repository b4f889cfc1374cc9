#include "clients.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int rq3_slot_count(const Rq3Game *game) {
    int slots = rq3_cvar_integer(game->server, "sv_maxclients");
    return slots < Q3_MAX_CLIENTS ? slots : Q3_MAX_CLIENTS;
}

int rq3_player_limit(const Rq3Game *game) {
    if (rq3_cvar_integer(game->server, "g_gametype") == Q3_GT_TOURNAMENT) return 2;
    int limit = rq3_cvar_integer(game->server, "g_maxGameClients");
    return limit > 0 && limit <= Q3_MAX_CLIENTS ? limit : 0;
}

int rq3_listed_team(const Rq3Game *game, int client) {
    char text[RQ3_NAME_SIZE];
    rq3_player_info(game->server, client, "t", text, sizeof text);
    long team = strtol(text, NULL, 10);
    return !text[0] ? RQ3_NO_TEAM : team >= Q3_TEAM_FREE && team <= Q3_TEAM_BLUE ? (int)team : Q3_TEAM_SPECTATOR;
}

uint64_t rq3_playing_clients(const Rq3Game *game) {
    uint64_t playing = 0;
    for (int client = 0, slots = rq3_slot_count(game); client < slots; client++) {
        int team = rq3_listed_team(game, client);
        if (team != RQ3_NO_TEAM && team != Q3_TEAM_SPECTATOR) playing |= rq3_bit(client);
    }
    return playing;
}

uint64_t rq3_people(const Rq3Game *game) {
    uint64_t people = 0;
    for (int client = 0, slots = rq3_slot_count(game); client < slots; client++)
        if (!rq3_is_bot(game, client) && rq3_listed_team(game, client) != RQ3_NO_TEAM) people |= rq3_bit(client);
    return people;
}

int rq3_count_clients(uint64_t clients) {
    int count = 0;
    FOR_EACH_CLIENT(client, clients) count++;
    return count;
}

bool rq3_is_name_taken(const Rq3Game *game, const char *name) {
    for (int client = 0, slots = rq3_slot_count(game); client < slots; client++) {
        char other[Q3_MAX_STRING_CHARS];
        rq3_userinfo_value(game->server, client, "name", other, sizeof other);
        if (other[0] && rq3_same_name(other, name)) return true;
    }
    return false;
}

void rq3_make_name_unique(const Rq3Game *game, char name[RQ3_NAME_SIZE]) {
    char base[RQ3_NAME_SIZE];
    memcpy(base, name, sizeof base);
    for (unsigned char number = 2; rq3_is_name_taken(game, name); number++)
        snprintf(name, RQ3_NAME_SIZE, "%.26s %u", base, number);
}

/* A quotation mark would end the command. */
void rq3_tell(const Rq3Game *game, int client, const char *text) {
    char line[Q3_MAX_STRING_CHARS - RQ3_NAME_SIZE], command[Q3_MAX_STRING_CHARS];
    snprintf(line, sizeof line, "%s", text);
    for (char *quote; (quote = strchr(line, '"'));) *quote = '\'';
    snprintf(command, sizeof command, "print \"%s\n\"", line);
    rq3_send_server_command(game, client, command);
}

static const char *const TEAM_NAMES[] = {[Q3_TEAM_FREE] = "free", [Q3_TEAM_RED] = "red", [Q3_TEAM_BLUE] = "blue"};

void rq3_request_team(const Rq3Game *game, int client, int team) {
    char command[RQ3_NAME_SIZE];
    snprintf(command, sizeof command, "team %s", rq3_team_name(team));
    game->server(Q3_BOTLIB_EA_COMMAND, WORD(client), command);
}

const char *rq3_team_name(int team) { return TEAM_NAMES[team]; }

int rq3_team_named(const char *name) {
    for (int team = 0; team < COUNT_OF(TEAM_NAMES); team++)
        if (rq3_equal_ignoring_case(name, TEAM_NAMES[team])) return team;
    return RQ3_NO_TEAM;
}

int rq3_team_asked_for(const char *word) {
    static const char *const WATCHING[] = {"s", "spectator", "score", "scoreboard", "follow1", "follow2"};
    for (int i = 0; i < COUNT_OF(WATCHING); i++)
        if (rq3_equal_ignoring_case(word, WATCHING[i])) return Q3_TEAM_SPECTATOR;
    if (rq3_equal_ignoring_case(word, "r")) return Q3_TEAM_RED;
    if (rq3_equal_ignoring_case(word, "b")) return Q3_TEAM_BLUE;
    if (rq3_equal_ignoring_case(word, "f") || rq3_equal_ignoring_case(word, "auto")) return Q3_TEAM_FREE;
    return rq3_team_named(word);
}
