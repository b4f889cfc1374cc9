/* The drop-in game module: it opens the real one, and relays between that and the server with the adapter between. */
#include "bytecode.h"
#include "native.h"
#include "q3_abi.h"
#include "ringer_q3.h"
#include "search.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_ARGUMENTS = 15 };

typedef intptr_t (*GameMain)(int, int, int, int, int, int, int, int, int, int, int, int, int);
typedef void (*GameEntry)(RingerQ3Server);

/* Exported, so that one copy of this module can tell another from a game. */
RQ3_EXPORT const int ringer_drop_in = 1;

/* The server's interface passes no context, so a module's state can only be static. */
static RingerQ3Server server;
static void *game_library;
static GameMain game_main;
static RingerQvm *game_bytecode;
static bool has_located_data, has_failed;
static RingerQ3 *adapter;

static intptr_t call_native_game(int call, int first, int second, int third) {
    return game_main(call, first, second, third, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

/* Like the server itself, this reads as many arguments as any call has. */
static intptr_t call_server(intptr_t call, ...) {
    intptr_t a[MAX_ARGUMENTS];
    va_list arguments;
    va_start(arguments, call);
    for (int i = 0; i < MAX_ARGUMENTS; i++) a[i] = va_arg(arguments, intptr_t);
    va_end(arguments);
    if ((int)call == Q3_G_LOCATE_GAME_DATA && adapter) {
        has_located_data = true;
        ringer_q3_locate(adapter, (void *)a[0], (int)a[1], (int)a[2], (void *)a[3], (int)a[4]);
    }
    if (((int)call == Q3_G_SEND_SERVER_COMMAND || (int)call == Q3_G_SET_CONFIGSTRING) && adapter)
        ringer_q3_note_call(adapter, (int)call, (int)a[0], (const char *)a[1]);
    return server(call, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13], a[14]);
}

/* The server shuts this module down and leaves the map, and never returns from here. */
static void give_up_bytecode(const char *cause) {
    char message[Q3_MAX_STRING_CHARS];
    snprintf(message, sizeof message, "ringer: the game's bytecode is at fault: %.900s", cause);
    has_failed = true;
    server(Q3_G_ERROR, message);
}

static intptr_t call_bytecode_game(int call, int first, int second, int third) {
    intptr_t result = 0;
    if (has_failed) return 0;
    if (!rq3_bytecode_call(game_bytecode, call_server, (int[]){call, first, second, third}, &result)) {
        RingerError error;
        ringer_qvm_get_error(game_bytecode, &error);
        give_up_bytecode(error.message);
    } else if (call == Q3_GAME_INIT && !has_located_data) {
        give_up_bytecode("it started without saying where its entities are");
    }
    return result;
}

/* These two give what is wrong, or null. */
static const char *open_native_game(const char *path, RingerError *error) {
    game_library = rq3_native_open(path, error);
    if (!game_library) return error->message;
    if (rq3_native_find(game_library, RQ3_DROP_IN_MARK)) return "it is Ringer's own module";

    GameEntry entry = (GameEntry)rq3_native_find(game_library, "dllEntry");
    game_main = (GameMain)rq3_native_find(game_library, "vmMain");
    if (!game_main || !entry) return "it has no vmMain or no dllEntry";
    adapter = ringer_q3_create(server, call_native_game);
    if (!adapter) return "memory has run out";
    rq3_print(server, "running %s", path);
    entry(call_server);
    return NULL;
}

static const char *open_bytecode_game(const char *path, RingerError *error) {
    game_bytecode = rq3_bytecode_load(server, path, error);
    if (!game_bytecode) return error->message;
    adapter = ringer_q3_create(server, call_bytecode_game);
    if (!adapter) return "memory has run out";
    rq3_print(server, "running %s as bytecode", path);
    return NULL;
}

/* The game counts on fresh globals for every level, so it is unloaded whenever this module is shut down. */
static void close_game(void) {
    ringer_q3_destroy(adapter);
    adapter = NULL;
    if (game_library) rq3_native_close(game_library);
    game_library = NULL;
    ringer_qvm_destroy(game_bytecode);
    game_bytecode = NULL;
    has_located_data = has_failed = false;
}

#define ADVICE "Set ringer_game to the path of the game's qagame*" RQ3_NATIVE_EXTENSION " or qagame.qvm"

/* On failure the server leaves the map, and stays up for its operator to put things right. */
static void load_game(void) {
    char path[RQ3_GAME_PATH_SIZE], message[RQ3_GAME_PATH_SIZE + Q3_MAX_STRING_CHARS];
    rq3_register_cvar(server, "ringer_game", "");
    rq3_cvar_text(server, "ringer_game", path, sizeof path);
    if (!path[0] && !rq3_search_for_game(server, path)) {
        server(Q3_G_ERROR, "ringer: the game has no bytecode, and no native module for this processor. " ADVICE);
        return;
    }
    RingerError error;
    const char *fault =
        rq3_has_extension(path, ".qvm") ? open_bytecode_game(path, &error) : open_native_game(path, &error);
    if (!fault) return;
    snprintf(message, sizeof message, "ringer: cannot use %s as the real game module: %s. " ADVICE, path, fault);
    close_game();
    server(Q3_G_ERROR, message);
}

/* The server cannot take calls yet. */
RQ3_EXPORT void dllEntry(RingerQ3Server system_call) { server = system_call; }

RQ3_EXPORT intptr_t vmMain(int call, int first, int second, int third) {
    if (call == Q3_GAME_INIT) load_game();
    if (!adapter) return 0;
    intptr_t result = ringer_q3_dispatch(adapter, call, first, second, third);
    if (call == Q3_GAME_SHUTDOWN) close_game();
    return result;
}
