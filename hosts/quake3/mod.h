/* Which mod is running, and so what its numbers mean. */
#ifndef RINGER_Q3_MOD_H
#define RINGER_Q3_MOD_H

#include "ringer.h"
#include "server.h"

#define RQ3_MODS_FOLDER "ringer/mods"

typedef struct {
    RingerMod *handle; /* Null if there is none. */
    RingerModInfo info;
} Rq3Mod;

/* A mod's own bg_itemlist. */
typedef struct {
    const char *first_classname; /* Where the first entry keeps its `classname` pointer. Null if there is no list. */
    int count;
    size_t stride;
} Rq3ItemList;

/* Takes the description that ringer_dialect names, or else one whose cvar the game has registered. The owner's files
 * come before the library's. */
void rq3_mod_detect(RingerQ3Server server, Rq3Mod *mod);

/* The classname of the game's item with this number, or "" if there is none. */
const char *rq3_mod_item_class(const Rq3Mod *mod, const Rq3ItemList *own_items, int number);

RingerModMode rq3_mod_mode(const Rq3Mod *mod, int gametype);

#endif
