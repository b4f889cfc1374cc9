/* The numbers that differ between Quake 3, Team Arena, OpenArena and mods of them. */
#ifndef RINGER_Q3_DIALECT_H
#define RINGER_Q3_DIALECT_H

#include "ringer.h"
#include "server.h"

typedef struct {
    const char *name;
    uint32_t preset; /* The library's rules for it. */
    int item_count;
    bool openarena;
} Rq3Dialect;

/* A mod's own bg_itemlist. */
typedef struct {
    const char *first_classname; /* Where the first entry keeps its `classname` pointer. Null if there is no list. */
    int count;
    size_t stride;
} Rq3ItemList;

/* The one that ringer_dialect names, or else the one whose cvars the game has registered. */
const Rq3Dialect *rq3_detect_dialect(RingerQ3Server server);

/* The classname of the game's item with this number, or "" if there is none. */
const char *rq3_item_class(const Rq3Dialect *dialect, const Rq3ItemList *mod_items, int number);

/* The number that OpenArena gives the item, or 0. The Q3_ITEM_ constants are such numbers. */
int rq3_standard_item_number(const char *class_name);

const char *rq3_mode_name(int gametype);
bool rq3_mode_has_teams(int gametype);

/* Fills in a death's cause and weapon from an obituary's means of death. */
void rq3_set_cause_of_death(const Rq3Dialect *dialect, int means, RingerEvent *death);

#endif
