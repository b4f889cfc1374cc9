/* Linked into a copy of the drop-in module with --wrap, to play a person without a network. It holds a bot's slot in
 * the server's eyes, and is a person's client in those of the adapter and the game.
 *
 *     visitor join NAME | visitor do COMMAND... | visitor leave | visitor as SLOT COMMAND...
 *
 * Several may join; `do` and `leave` are for the one in the lowest slot.
 */
#include "session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

intptr_t __real_ringer_q3_dispatch(RingerQ3 *q3, int call, int first, int second, int third);
Rq3Session *__real_rq3_session_create(const Rq3Game *, const Rq3Bots *);

/* The adapter's parts, which are caught as it makes them. */
static const Rq3Game *game;
static const Rq3Bots *bots;
static Rq3Session *session;

Rq3Session *__wrap_rq3_session_create(const Rq3Game *its_game, const Rq3Bots *its_bots) {
    game = its_game;
    bots = its_bots;
    return session = __real_rq3_session_create(game, bots);
}

static uint64_t find_visitors(void) {
    uint64_t visitors = 0;
    for (int client = 0; client < rq3_slot_count(game); client++) {
        char mark[RQ3_NAME_SIZE];
        rq3_userinfo_value(game->server, client, "visitor", mark, sizeof mark);
        if (mark[0]) visitors |= rq3_bit(client);
    }
    return visitors;
}

static void join(RingerQ3 *q3, const char *name) {
    char info[2 * Q3_MAX_STRING_CHARS];
    int client = (int)game->server(Q3_G_BOT_ALLOCATE_CLIENT);
    fprintf(stderr, "Visitor: %d\n", client);
    if (client < 0) return;
    snprintf(info, sizeof info, "\\visitor\\1\\name\\%s\\ip\\localhost\\cl_guid\\%032d", name, 7 + client);
    game->server(Q3_G_SET_USERINFO, WORD(client), info);
    __real_ringer_q3_dispatch(q3, Q3_GAME_CLIENT_CONNECT, client, true, false);
    __real_ringer_q3_dispatch(q3, Q3_GAME_CLIENT_BEGIN, client, 0, 0);
}

/* Prints each change in a bot's order: its slot, the order's progress, and how far it is from the visitor. */
static void watch_orders(int visitor) {
    static uint32_t before[Q3_MAX_CLIENTS];
    FOR_EACH_CLIENT(client, rq3_bots_clients(bots)) {
        uint32_t progress = 0;
        ringer_order_poll(rq3_session_handle(session), rq3_session_bot(session, client), &progress, NULL, 0);
        const float *a = rq3_player_state(game, client)->origin, *b = rq3_player_state(game, visitor)->origin;
        int gap = (int)(__builtin_hypotf(a[0] - b[0], a[1] - b[1]) + __builtin_fabsf(a[2] - b[2]));
        if (progress != before[client] || (progress == RINGER_PROGRESS_UNDERWAY && game->time % 1000 == 0))
            fprintf(stderr, "Order: %d %u %d\n", client, progress, gap);
        before[client] = progress;
    }
}

static bool command(RingerQ3 *q3, int visitor) {
    char word[Q3_MAX_STRING_CHARS], line[Q3_MAX_STRING_CHARS] = "";
    rq3_argv(game->server, 0, word, sizeof word);
    if (strcmp(word, "visitor")) return false;
    rq3_argv(game->server, 1, word, sizeof word);
    bool names_slot = !strcmp(word, "as");
    if (names_slot) {
        rq3_argv(game->server, 2, line, sizeof line);
        visitor = atoi(line);
        line[0] = '\0';
    }
    for (int i = 2 + names_slot; i < game->server(Q3_G_ARGC); i++) {
        size_t length = strlen(line);
        if (length && length + 2 < sizeof line) line[length++] = ' ';
        rq3_argv(game->server, i, line + length, sizeof line - length);
    }
    if (!strcmp(word, "join")) join(q3, line);
    if (!strcmp(word, "do") || names_slot) game->server(Q3_BOTLIB_EA_COMMAND, WORD(visitor), line);
    if (!strcmp(word, "leave")) game->server(Q3_G_DROP_CLIENT, WORD(visitor), "left");
    return true;
}

/* Prints the chat that a visitor is sent, and after its slot the other messages and the vote's configstrings. */
static void read_messages(int visitor) {
    char message[Q3_MAX_STRING_CHARS];
    while (game->server(Q3_BOTLIB_GET_CONSOLE_MESSAGE, WORD(visitor), message, WORD(sizeof message))) {
        int index = strncmp(message, "cs ", 3) ? 0 : atoi(message + 3);
        if (strstr(message, "chat ")) fprintf(stderr, "Read: %s\n", message);
        else if (!strncmp(message, "print ", 6) || (index >= Q3_CS_VOTE_TIME && index <= Q3_CS_VOTE_NO))
            fprintf(stderr, "Told %d: %s\n", visitor, message);
    }
}

intptr_t __wrap_ringer_q3_dispatch(RingerQ3 *q3, int call, int first, int second, int third) {
    static int depth;
    uint64_t visitors = call == Q3_GAME_INIT ? 0 : find_visitors();
    FOR_EACH_CLIENT(visitor, visitors) rq3_entity(game, visitor)->r.svFlags &= ~Q3_SVF_BOT;
    depth++;
    bool taken = call == Q3_GAME_CONSOLE_COMMAND && command(q3, visitors ? __builtin_ctzll(visitors) : -1);
    bool connects = call == Q3_GAME_CLIENT_CONNECT && (visitors & rq3_bit(first));
    intptr_t result = taken ? true : __real_ringer_q3_dispatch(q3, call, first, second, connects ? false : third);
    visitors = --depth || call == Q3_GAME_SHUTDOWN ? 0 : find_visitors();
    FOR_EACH_CLIENT(visitor, visitors) read_messages(visitor);
    if (visitors && call == Q3_BOTAI_START_FRAME && rq3_session_handle(session))
        watch_orders(__builtin_ctzll(visitors));
    /* Without the flag the server would send the slot snapshots. */
    FOR_EACH_CLIENT(visitor, visitors) rq3_entity(game, visitor)->r.svFlags |= Q3_SVF_BOT;
    return result;
}
