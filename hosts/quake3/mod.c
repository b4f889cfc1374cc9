#include "mod.h"
#include "q3_abi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIST_SIZE = 8192 };

/* The reasons for taking a description, from the weakest. */
typedef enum { UNFIT, BUILT_IN, OWNERS_FOR_ANY_GAME, OWNERS_DETECTED, NAMED } Claim;

typedef struct {
    RingerQ3Server server;
    char wanted[sizeof((RingerModInfo *)0)->name];
    Rq3Mod *best;
    Claim claim;
} Search;

static bool is_running(RingerQ3Server server, const RingerModInfo *info) {
    char value[Q3_MAX_STRING_CHARS];
    rq3_cvar_text(server, info->detect_cvar, value, sizeof value);
    return value[0] && rq3_starts_with_ignoring_case(value, info->detect_prefix);
}

static Claim claim_of(const Search *search, const RingerModInfo *info, bool is_owners) {
    if (rq3_equal_ignoring_case(search->wanted, info->name)) return NAMED;
    if (!info->detect_cvar[0]) return is_owners ? OWNERS_FOR_ANY_GAME : BUILT_IN;
    return !is_running(search->server, info) ? UNFIT : is_owners ? OWNERS_DETECTED : BUILT_IN;
}

/* Keeps or destroys the description. Of equal claims the first wins. */
static void consider(Search *search, RingerMod *handle, bool is_owners) {
    Rq3Mod mod = {.handle = handle};
    ringer_mod_get_info(handle, &mod.info, sizeof mod.info);
    Claim claim = claim_of(search, &mod.info, is_owners);
    ringer_mod_destroy(claim > search->claim ? search->best->handle : handle);
    if (claim <= search->claim) return;
    *search->best = mod;
    search->claim = claim;
}

static void consider_file(Search *search, const char *name) {
    char path[sizeof RQ3_MODS_FOLDER + LIST_SIZE];
    snprintf(path, sizeof path, RQ3_MODS_FOLDER "/%s", name);
    size_t length = 0;
    void *bytes = rq3_read_file(search->server, path, &length);
    RingerMod *handle = NULL;
    RingerError error = {RINGER_STATUS_FILE, "it is empty, or cannot be read"};
    if (bytes) ringer_mod_create_from_toml(bytes, length, &handle, &error);
    free(bytes);
    if (handle) consider(search, handle, true);
    else rq3_print(search->server, "%.200s is ignored: %s", path, error.message);
}

static int by_name(const void *a, const void *b) { return strcmp(*(const char *const *)a, *(const char *const *)b); }

/* By name, since the server lists them in the order of the disk. */
static void consider_owners_files(Search *search) {
    char list[LIST_SIZE] = "";
    const char *names[LIST_SIZE / sizeof ".toml"] = {0};
    int listed = (int)search->server(Q3_G_FS_GETFILELIST, RQ3_MODS_FOLDER, ".toml", list, WORD(sizeof list - 1));
    int count = 0;
    for (const char *name = list; count < listed && count < COUNT_OF(names) && *name; name += strlen(name) + 1)
        names[count++] = name;
    qsort(names, (size_t)count, sizeof *names, by_name);
    for (int i = 0; i < count; i++) consider_file(search, names[i]);
}

void rq3_mod_detect(RingerQ3Server server, Rq3Mod *mod) {
    Search search = {.server = server, .best = mod, .claim = UNFIT};
    rq3_cvar_text(server, "ringer_dialect", search.wanted, sizeof search.wanted);
    consider_owners_files(&search);
    RingerMod *handle;
    for (uint32_t index = 0; search.claim < (search.wanted[0] ? NAMED : BUILT_IN); index++) {
        if (ringer_mod_create_built_in(index, &handle, NULL)) break;
        consider(&search, handle, false);
    }
    if (search.wanted[0] && search.claim != NAMED)
        rq3_print(server, "ringer_dialect is \"%s\", which no mod's file has for its name: ignored", search.wanted);
}

const char *rq3_mod_item_class(const Rq3Mod *mod, const Rq3ItemList *own_items, int number) {
    const char *name = NULL;
    if (!own_items->first_classname) ringer_mod_get_item_class(mod->handle, (uint32_t)number, &name);
    else if (number < own_items->count)
        memcpy(&name, own_items->first_classname + (size_t)number * own_items->stride, sizeof name);
    return name ? name : "";
}

RingerModMode rq3_mod_mode(const Rq3Mod *mod, int gametype) {
    RingerModMode mode = {0};
    ringer_mod_get_mode(mod->handle, gametype > 0 ? (uint32_t)gametype : 0, &mode, sizeof mode);
    return mode;
}
