/* Linked into a copy of the drop-in module with --wrap, to play a person without a network. It holds a bot's slot in
 * the server's eyes, and is a person's client in those of the adapter and the game.
 *
 *     visitor join NAME | visitor do COMMAND... | visitor leave
 */
#include "adapter.h"

#include <stdio.h>
#include <string.h>

intptr_t __real_ringer_q3_dispatch(RingerQ3 *q3, int call, int first, int second, int third);

static int find_visitor(const RingerQ3 *q3) {
    char info[Q3_MAX_TEXT];
    for (int client = 0; client < rq3_cvar_integer(q3->server, "sv_maxclients"); client++) {
        q3->server(Q3_SERVER_GET_USERINFO, WORD(client), info, WORD(sizeof info));
        if (strstr(info, "\\visitor\\")) return client;
    }
    return -1;
}

static void join(RingerQ3 *q3, const char *name) {
    char info[2 * Q3_MAX_TEXT];
    int client = (int)q3->server(Q3_SERVER_ALLOCATE_BOT);
    fprintf(stderr, "Visitor: %d\n", client);
    if (client < 0) return;
    snprintf(info, sizeof info, "\\visitor\\1\\name\\%s\\ip\\localhost\\cl_guid\\%032d", name, 7);
    q3->server(Q3_SERVER_SET_USERINFO, WORD(client), info);
    __real_ringer_q3_dispatch(q3, Q3_GAME_CONNECT, client, true, false);
    __real_ringer_q3_dispatch(q3, Q3_GAME_BEGIN, client, 0, 0);
}

/* Prints each change in a bot's order: its slot, the order's progress, and how far it is from the visitor. */
static void watch_orders(const RingerQ3 *q3, int visitor) {
    static uint32_t before[Q3_MAX_CLIENTS];
    FOR_EACH_CLIENT(client, q3->ours) {
        uint32_t progress = 0;
        ringer_order_poll(q3->session, q3->bots[client].brain, &progress, NULL, 0);
        const float *a = rq3_player(q3, client)->origin, *b = rq3_player(q3, visitor)->origin;
        int gap = (int)(__builtin_hypotf(a[0] - b[0], a[1] - b[1]) + __builtin_fabsf(a[2] - b[2]));
        if (progress != before[client] || (progress == RINGER_PROGRESS_UNDERWAY && q3->time % 1000 == 0))
            fprintf(stderr, "Order: %d %u %d\n", client, progress, gap);
        before[client] = progress;
    }
}

static bool command(RingerQ3 *q3, int visitor) {
    char word[Q3_MAX_TEXT], line[Q3_MAX_TEXT] = "";
    rq3_read_word(q3->server, 0, word, sizeof word);
    if (strcmp(word, "visitor")) return false;
    for (int i = 2; i < q3->server(Q3_SERVER_COUNT_WORDS); i++) {
        size_t length = strlen(line);
        if (length && length + 2 < sizeof line) line[length++] = ' ';
        rq3_read_word(q3->server, i, line + length, sizeof line - length);
    }
    rq3_read_word(q3->server, 1, word, sizeof word);
    if (!strcmp(word, "join")) join(q3, line);
    if (!strcmp(word, "do")) q3->server(Q3_SERVER_BOT_CLIENT_COMMAND, WORD(visitor), line);
    if (!strcmp(word, "leave")) q3->server(Q3_SERVER_DROP_CLIENT, WORD(visitor), "left");
    return true;
}

intptr_t __wrap_ringer_q3_dispatch(RingerQ3 *q3, int call, int first, int second, int third) {
    static int depth;
    int visitor = call == Q3_GAME_INIT ? -1 : find_visitor(q3);
    if (visitor >= 0) rq3_entity(q3, visitor)->server_flags &= ~Q3_SERVER_FLAG_BOT;
    depth++;
    bool taken = call == Q3_GAME_CONSOLE_COMMAND && command(q3, visitor);
    intptr_t result = taken ? true
                            : __real_ringer_q3_dispatch(q3, call, first, second,
                                                        call == Q3_GAME_CONNECT && first == visitor ? false : third);
    visitor = --depth || call == Q3_GAME_SHUTDOWN ? -1 : find_visitor(q3);
    if (visitor < 0) return result;
    char message[Q3_MAX_TEXT];
    while (q3->server(Q3_SERVER_NEXT_BOT_MESSAGE, WORD(visitor), message, WORD(sizeof message)))
        if (strstr(message, "chat ")) fprintf(stderr, "Read: %s\n", message);
    if (call == Q3_GAME_BOT_FRAME && q3->session) watch_orders(q3, visitor);
    /* Without the flag the server would send the slot snapshots. */
    rq3_entity(q3, visitor)->server_flags |= Q3_SERVER_FLAG_BOT;
    return result;
}
