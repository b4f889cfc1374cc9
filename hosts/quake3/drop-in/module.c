/* The drop-in game module: it opens the real one, and relays between that and the server with the adapter between. */
#define _GNU_SOURCE
#include "bytecode.h"
#include "q3_abi.h"
#include "ringer_q3.h"
#include "server.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#if defined(__aarch64__)
#define MODULE_FILE "qagameaarch64.so"
#elif defined(__i386__)
#define MODULE_FILE "qagamei386.so"
#else
#define MODULE_FILE "qagamex86_64.so"
#endif

/* Newer builds of ioquake3 leave the processor out. */
#define PLAIN_MODULE_FILE "qagame.so"
#define BYTECODE_FILE "vm/qagame.qvm"

enum { MAX_ARGUMENTS = 15, PATH_SIZE = RQ3_FOLDER_SIZE + sizeof "/" MODULE_FILE };

typedef intptr_t (*GameMain)(int, int, int, int, int, int, int, int, int, int, int, int, int);
typedef void (*GameEntry)(RingerQ3Server);

/* Exported, so that one copy of this module can tell another from a game. */
const int ringer_drop_in = 1;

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

/* The name of the game's folder in which the server found this module: a mod that has no code runs the base game's. */
static void find_own_folder(char name[RQ3_FOLDER_SIZE / 2]) {
    Dl_info self;
    const char *path = dladdr(&ringer_drop_in, &self) ? self.dli_fname : "";
    const char *end = strrchr(path, '/'), *start = end;
    while (start && start > path && start[-1] != '/') start--;
    snprintf(name, RQ3_FOLDER_SIZE / 2, "%.*s", end ? (int)(end - start) : 0, end ? start : "");
}

/* Whether a game's folder in the installation has a native module. `path` is set to where one would be. */
static bool find_native_game(const char *folder, char path[PATH_SIZE]) {
    char root[RQ3_FOLDER_SIZE / 2];
    rq3_cvar_text(server, "fs_basepath", root, sizeof root);
    snprintf(path, PATH_SIZE, "%s/%s/" PLAIN_MODULE_FILE, root, folder);
    if (access(path, F_OK)) snprintf(path, PATH_SIZE, "%s/%s/" MODULE_FILE, root, folder);
    return !access(path, F_OK);
}

/* Unless ringer_game names it, the game is the module that the server would have loaded without this one: the running
 * game's native module, else bytecode, else the base game's native module. Quake3e loads this module from the base
 * game's folder even for a mod that has bytecode of its own. */
static void find_game(char path[PATH_SIZE]) {
    rq3_register_cvar(server, "ringer_game", "");
    rq3_cvar_text(server, "ringer_game", path, PATH_SIZE);
    if (path[0]) return;
    char own_folder[RQ3_FOLDER_SIZE / 2], mod_folder[RQ3_FOLDER_SIZE / 2];
    find_own_folder(own_folder);
    rq3_cvar_text(server, "fs_game", mod_folder, sizeof mod_folder);
    bool has_bytecode = rq3_bytecode_exists(server, BYTECODE_FILE);
    if (find_native_game(mod_folder[0] ? mod_folder : own_folder, path)) {
        if (has_bytecode) rq3_print(server, "using %s; for the game's bytecode, set ringer_game " BYTECODE_FILE, path);
    } else if (has_bytecode) {
        snprintf(path, PATH_SIZE, BYTECODE_FILE);
    } else {
        find_native_game(own_folder, path);
    }
}

/* These two give what is wrong, or null. */
static const char *open_native_game(const char *path) {
    game_library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!game_library) return dlerror();
    if (dlsym(game_library, "ringer_drop_in")) return "it is Ringer's own module";

    void *main_symbol = dlsym(game_library, "vmMain"), *entry_symbol = dlsym(game_library, "dllEntry");
    if (!main_symbol || !entry_symbol) return "it has no vmMain or no dllEntry";
    adapter = ringer_q3_create(server, call_native_game);
    if (!adapter) return "memory has run out";
    /* ISO C has no cast from an object pointer to a function pointer. */
    GameEntry entry;
    memcpy(&entry, &entry_symbol, sizeof entry);
    memcpy(&game_main, &main_symbol, sizeof game_main);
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
    if (game_library) dlclose(game_library);
    game_library = NULL;
    ringer_qvm_destroy(game_bytecode);
    game_bytecode = NULL;
    has_located_data = has_failed = false;
}

/* On failure the server leaves the map, and stays up for its operator to put things right. */
static void load_game(void) {
    char path[PATH_SIZE], message[PATH_SIZE + Q3_MAX_STRING_CHARS];
    find_game(path);
    RingerError error;
    const char *extension = strrchr(path, '.');
    bool is_bytecode = extension && rq3_equal_ignoring_case(extension, ".qvm");
    const char *fault = is_bytecode ? open_bytecode_game(path, &error) : open_native_game(path);
    if (!fault) return;
    snprintf(message, sizeof message,
             "ringer: cannot use %s as the real game module: %s. Set ringer_game to the path of the game's " MODULE_FILE
             " or qagame.qvm",
             path, fault);
    close_game();
    server(Q3_G_ERROR, message);
}

/* The server cannot take calls yet. */
void dllEntry(RingerQ3Server system_call) { server = system_call; }

intptr_t vmMain(int call, int first, int second, int third) {
    if (call == Q3_GAME_INIT) load_game();
    if (!adapter) return 0;
    intptr_t result = ringer_q3_dispatch(adapter, call, first, second, third);
    if (call == Q3_GAME_SHUTDOWN) close_game();
    return result;
}
