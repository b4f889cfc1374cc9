/* The order is ioquake3's: the mod before the base game, the home folder before the installation, and in each folder a
 * native module before bytecode. It is used on Quake3e too, whose own order lets the base game's native module replace
 * a mod's bytecode. */
#define _POSIX_C_SOURCE 200809L
#include "search.h"
#include "bytecode.h"
#include "native.h"
#include "pk3.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Engines, and the games that were built for them, disagree on what to call a processor. */
static const char *const PROCESSORS[] = {
#if defined(__x86_64__)
    "x86_64",
#elif defined(__i386__)
    "x86",
    "i386",
#elif defined(__aarch64__)
    "aarch64",
    "arm64",
#elif defined(__arm__)
    "arm",
#else
    "",
#endif
};

static const char *const GAME_CVARS[] = {"fs_game", "fs_basegame", "com_basegame"};
static const char *const ROOT_CVARS[] = {"fs_homeconfigpath", "fs_homedatapath",      "fs_homestatepath",
                                         "fs_homepath",       "fs_basepath",          "fs_steampath",
                                         "fs_gogpath",        "fs_microsoftstorepath"};

enum { PART_SIZE = RQ3_FOLDER_SIZE / 2, MAX_GAMES = COUNT_OF(GAME_CVARS) + 1 };

typedef struct {
    RingerQ3Server server;
    char *path; /* The result. */
    char own_game[PART_SIZE], own_file[RQ3_NAME_SIZE]; /* The last two parts of this module's path. */
    bool has_bytecode; /* The server's own search finds some. */
    bool prefers_plain_name; /* Newer builds of ioquake3 look for a module with no processor in its name first. */
    bool passed_loaded_module;
} Search;

static void find_self(Search *search) {
    char path[RQ3_GAME_PATH_SIZE];
    rq3_native_own_path(path, sizeof path);
    char *slash = strrchr(path, '/');
    if (!slash) return;
    *slash = '\0';
    const char *before = strrchr(path, '/');
    snprintf(search->own_file, sizeof search->own_file, "%.*s", RQ3_NAME_SIZE - 1, slash + 1);
    snprintf(search->own_game, sizeof search->own_game, "%.*s", PART_SIZE - 1, before ? before + 1 : path);
}

static bool try_native(Search *search, const char *folder, const char *processor) {
    snprintf(search->path, RQ3_GAME_PATH_SIZE, "%s/qagame%s" RQ3_NATIVE_EXTENSION, folder, processor);
    if (access(search->path, F_OK)) return false;
    /* What the server did load is this module, or another relay that loaded this one. */
    if (!search->passed_loaded_module && rq3_native_is_open(search->path)) {
        search->passed_loaded_module = true;
        return false;
    }
    RingerError error;
    void *library = rq3_native_open(search->path, &error);
    if (!library) {
        rq3_print(search->server, "passing over %s, as the server would: %s", search->path, error.message);
        return false;
    }
    bool is_game = !rq3_native_find(library, RQ3_DROP_IN_MARK);
    rq3_native_close(library);
    return is_game;
}

static bool find_native(Search *search, const char *folder) {
    if (search->prefers_plain_name && try_native(search, folder, "")) return true;
    for (int i = 0; i < COUNT_OF(PROCESSORS); i++)
        if (try_native(search, folder, PROCESSORS[i])) return true;
    return !search->prefers_plain_name && !search->has_bytecode && try_native(search, folder, "");
}

static bool find_bytecode(Search *search, const char *folder) {
    snprintf(search->path, RQ3_GAME_PATH_SIZE, "%s/" RQ3_BYTECODE_FILE, folder);
    bool is_loose = !access(search->path, F_OK);
    /* Quake3e reads every pk3 before any loose file, so Debian's stand-in can hide a mod there. */
    if (!search->has_bytecode) return is_loose;
    snprintf(search->path, RQ3_GAME_PATH_SIZE, RQ3_BYTECODE_FILE);
    return is_loose || rq3_pk3s_hold(folder, RQ3_BYTECODE_FILE);
}

/* Counts the name that has been written just past the list's end, unless it is empty or in the list already. */
static void add_name(char list[][PART_SIZE], int *count) {
    for (int i = 0; i < *count; i++)
        if (!strcmp(list[i], list[*count])) return;
    if (list[*count][0]) ++*count;
}

static int read_names(RingerQ3Server server, const char *const cvars[], int cvar_count, char list[][PART_SIZE]) {
    int count = 0;
    for (int i = 0; i < cvar_count; i++) {
        rq3_cvar_text(server, cvars[i], list[count], PART_SIZE);
        add_name(list, &count);
    }
    return count;
}

bool rq3_search_for_game(RingerQ3Server server, char path[RQ3_GAME_PATH_SIZE]) {
    Search search = {.server = server, .path = path, .has_bytecode = rq3_bytecode_exists(server, RQ3_BYTECODE_FILE)};
    find_self(&search);
    search.prefers_plain_name = rq3_cvar_is_set(server, "fs_homedatapath") ||
                                rq3_equal_ignoring_case(search.own_file, "qagame" RQ3_NATIVE_EXTENSION);

    char games[MAX_GAMES][PART_SIZE], roots[COUNT_OF(ROOT_CVARS)][PART_SIZE];
    int root_count = read_names(server, ROOT_CVARS, COUNT_OF(ROOT_CVARS), roots);
    int game_count = read_names(server, GAME_CVARS, COUNT_OF(GAME_CVARS), games);
    /* No cvar names the base game of an old engine, or any but the last of Quake3e's. */
    memcpy(games[game_count], search.own_game, PART_SIZE);
    add_name(games, &game_count);

    for (int game = 0; game < game_count; game++) {
        for (int root = 0; root < root_count; root++) {
            char folder[RQ3_FOLDER_SIZE];
            snprintf(folder, sizeof folder, "%.*s/%.*s", PART_SIZE - 1, roots[root], PART_SIZE - 1, games[game]);
            if (find_native(&search, folder)) {
                if (search.has_bytecode)
                    rq3_print(server, "for the game's bytecode, set ringer_game " RQ3_BYTECODE_FILE);
                return true;
            }
            if (find_bytecode(&search, folder)) return true;
        }
    }
    snprintf(path, RQ3_GAME_PATH_SIZE, RQ3_BYTECODE_FILE);
    return search.has_bytecode;
}
