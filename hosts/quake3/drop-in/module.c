/* The drop-in game module: it opens the real one, and relays between that and the server with the adapter between. */
#define _GNU_SOURCE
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

enum { MOST_ARGUMENTS = 15, PATH_SIZE = RQ3_FOLDER_SIZE + sizeof "/" MODULE_FILE };

typedef intptr_t (*GameMain)(int, int, int, int, int, int, int, int, int, int, int, int, int);
typedef void (*GameEntry)(RingerQ3Server);

/* Exported, so that one copy of this module can tell another from a game. */
const int ringer_drop_in = 1;

/* The server's interface passes no context, so a module's state can only be static. */
static RingerQ3Server server;
static void *game_library;
static GameMain game_main;
static RingerQ3 *adapter;

static intptr_t call_game(int call, int first, int second, int third) {
    return game_main(call, first, second, third, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

/* Like the server itself, this reads as many arguments as any call has. */
static intptr_t call_server(intptr_t call, ...) {
    intptr_t a[MOST_ARGUMENTS];
    va_list arguments;
    va_start(arguments, call);
    for (int i = 0; i < MOST_ARGUMENTS; i++) a[i] = va_arg(arguments, intptr_t);
    va_end(arguments);
    if ((int)call == Q3_G_LOCATE_GAME_DATA && adapter)
        ringer_q3_locate(adapter, (void *)a[0], (int)a[1], (int)a[2], (void *)a[3], (int)a[4]);
    return server(call, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13], a[14]);
}

static bool has_bytecode(void) {
    int32_t file = 0;
    server(Q3_G_FS_FOPEN_FILE, BYTECODE_FILE, &file, WORD(0));
    if (file) server(Q3_G_FS_FCLOSE_FILE, WORD(file));
    return file != 0;
}

/* The name of the game's folder in which the server found this module: a mod that has no code runs the base game's. */
static void find_own_folder(char name[RQ3_FOLDER_SIZE / 2]) {
    Dl_info self;
    const char *path = dladdr(&ringer_drop_in, &self) ? self.dli_fname : "";
    const char *end = strrchr(path, '/'), *start = end;
    while (start && start > path && start[-1] != '/') start--;
    snprintf(name, RQ3_FOLDER_SIZE / 2, "%.*s", end ? (int)(end - start) : 0, end ? start : "");
}

/* Unless ringer_game names it, the game is the module that the server would have loaded without this one. */
static void find_game(char path[PATH_SIZE]) {
    rq3_register_cvar(server, "ringer_game", "");
    rq3_cvar_text(server, "ringer_game", path, PATH_SIZE);
    if (path[0]) return;
    char root[RQ3_FOLDER_SIZE / 2], folder[RQ3_FOLDER_SIZE / 2];
    rq3_cvar_text(server, "fs_basepath", root, sizeof root);
    find_own_folder(folder);
    snprintf(path, PATH_SIZE, "%s/%s/" PLAIN_MODULE_FILE, root, folder);
    if (access(path, F_OK)) snprintf(path, PATH_SIZE, "%s/%s/" MODULE_FILE, root, folder);
    if (access(path, F_OK) && has_bytecode()) snprintf(path, PATH_SIZE, BYTECODE_FILE);
}

/* Gives what is wrong, or null. */
static const char *open_game(const char *path) {
    const char *extension = strrchr(path, '.');
    if (extension && rq3_equal_ignoring_case(extension, ".qvm"))
        return "it is a QVM, and only a native module can be relayed";
    game_library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!game_library) return dlerror();
    if (dlsym(game_library, "ringer_drop_in")) return "it is Ringer's own module";

    void *main_symbol = dlsym(game_library, "vmMain"), *entry_symbol = dlsym(game_library, "dllEntry");
    if (!main_symbol || !entry_symbol) return "it has no vmMain or no dllEntry";
    adapter = ringer_q3_create(server, call_game);
    if (!adapter) return "memory has run out";
    /* ISO C has no cast from an object pointer to a function pointer. */
    GameEntry entry;
    memcpy(&entry, &entry_symbol, sizeof entry);
    memcpy(&game_main, &main_symbol, sizeof game_main);
    entry(call_server);
    return NULL;
}

/* The game counts on fresh globals for every level, so it is unloaded whenever this module is shut down. */
static void close_game(void) {
    ringer_q3_destroy(adapter);
    adapter = NULL;
    if (game_library) dlclose(game_library);
    game_library = NULL;
}

/* On failure the server leaves the map, and stays up for its operator to put things right. */
static void load_game(void) {
    char path[PATH_SIZE], message[PATH_SIZE + Q3_MAX_STRING_CHARS];
    find_game(path);
    const char *fault = open_game(path);
    if (!fault) return;
    snprintf(
        message, sizeof message,
        "ringer: cannot use %s as the real game module: %s. Set ringer_game to the path of the game's " MODULE_FILE,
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
