#include "dialect.h"
#include "q3_abi.h"

#include <string.h>

/* By the number that the games give an item. Team Arena adds to Quake 3's, and OpenArena to those. */
/* clang-format off */
static const char *const ITEM_CLASSES[] = {
    "", "item_armor_shard", "item_armor_combat", "item_armor_body", "item_health_small", "item_health",
    "item_health_large", "item_health_mega", "weapon_gauntlet", "weapon_shotgun", "weapon_machinegun",
    "weapon_grenadelauncher", "weapon_rocketlauncher", "weapon_lightning", "weapon_railgun", "weapon_plasmagun",
    "weapon_bfg", "weapon_grapplinghook", "ammo_shells", "ammo_bullets", "ammo_grenades", "ammo_cells",
    "ammo_lightning", "ammo_rockets", "ammo_slugs", "ammo_bfg", "holdable_teleporter", "holdable_medkit", "item_quad",
    "item_enviro", "item_haste", "item_invis", "item_regen", "item_flight", "team_CTF_redflag", "team_CTF_blueflag",

    "holdable_kamikaze", "holdable_portal", "holdable_invulnerability", "ammo_nails", "ammo_mines", "ammo_belt",
    "item_scout", "item_guard", "item_doubler", "item_ammoregen", "team_CTF_neutralflag", "item_redcube",
    "item_bluecube", "weapon_nailgun", "weapon_prox_launcher", "weapon_chaingun",

    "team_DD_pointAblue", "team_DD_pointBblue", "team_DD_pointAred", "team_DD_pointBred", "team_DD_pointAwhite",
    "team_DD_pointBwhite", "team_dom_pointWhite", "team_dom_pointRed", "team_dom_pointBlue"};
/* clang-format on */
enum { QUAKE3_ITEMS = 36, ALL_ITEMS = COUNT_OF(ITEM_CLASSES) };
Q3_ASSERT(item_numbers, (int)ALL_ITEMS <= (int)Q3_MAX_ITEMS);

enum { QUAKE3, TEAM_ARENA, OPENARENA };
static const Rq3Dialect DIALECTS[] = {
    [QUAKE3] = {"quake3", RINGER_PRESET_QUAKE3, QUAKE3_ITEMS, false},
    [TEAM_ARENA] = {"teamarena", RINGER_PRESET_OPENARENA, ALL_ITEMS, false},
    [OPENARENA] = {"openarena", RINGER_PRESET_OPENARENA, ALL_ITEMS, true},
};

/* By g_gametype, under the names that maps use. */
static const struct {
    const char *name;
    bool teams;
} MODES[] = {{"ffa", false},    {"tournament", false}, {"single", false},   {"team", true},        {"ctf", true},
             {"oneflag", true}, {"obelisk", true},     {"harvester", true}, {"elimination", true}, {"ctf", true},
             {"lms", false},    {"dd", true},          {"dom", true},       {"pos", false}};

const Rq3Dialect *rq3_detect_dialect(RingerQ3Server server) {
    char wanted[RQ3_NAME_SIZE];
    rq3_cvar_text(server, "ringer_dialect", wanted, sizeof wanted);
    for (int i = 0; i < COUNT_OF(DIALECTS); i++)
        if (rq3_equal_ignoring_case(wanted, DIALECTS[i].name)) return &DIALECTS[i];
    if (wanted[0]) rq3_print(server, "ringer_dialect is \"%s\", not quake3, teamarena or openarena: ignored", wanted);
    /* Mods change their game's name, but keep its cvars. These two are never saved, so another game's config cannot
     * bring them. */
    if (rq3_cvar_is_set(server, "elimflags")) return &DIALECTS[OPENARENA];
    return &DIALECTS[rq3_cvar_is_set(server, "g_obeliskHealth") ? TEAM_ARENA : QUAKE3];
}

const char *rq3_item_class(const Rq3Dialect *dialect, const Rq3ItemList *mod_items, int number) {
    if (!mod_items->first_classname) return number < dialect->item_count ? ITEM_CLASSES[number] : "";
    const char *name = NULL;
    if (number < mod_items->count)
        memcpy(&name, mod_items->first_classname + (size_t)number * mod_items->stride, sizeof name);
    return name ? name : "";
}

int rq3_standard_item_number(const char *class_name) {
    int number = ALL_ITEMS - 1;
    while (number && !rq3_equal_ignoring_case(class_name, ITEM_CLASSES[number])) number--;
    return number;
}

static int known_mode(int gametype) { return gametype >= 0 && gametype < COUNT_OF(MODES) ? gametype : 0; }

const char *rq3_mode_name(int gametype) { return MODES[known_mode(gametype)].name; }

bool rq3_mode_has_teams(int gametype) { return MODES[known_mode(gametype)].teams; }

/* By means of death (MOD_): a weapon's number, or the negative of another cause. */
/* clang-format off */
static const int MEANS[] = {
    0, 3, 1, 2, 4, 4, 5, 5, 8, 8, 7, 6, 9, 9, -RINGER_CAUSE_DROWNING, -RINGER_CAUSE_SLIME, -RINGER_CAUSE_LAVA,
    -RINGER_CAUSE_CRUSHING, -RINGER_CAUSE_TELEFRAG, -RINGER_CAUSE_FALL, -RINGER_CAUSE_SUICIDE, -RINGER_CAUSE_HAZARD,
    -RINGER_CAUSE_HAZARD,

    11, 13, 12, 0, 12};
/* clang-format on */
enum { QUAKE3_MEANS = 23 };

void rq3_set_cause_of_death(const Rq3Dialect *dialect, int means, RingerEvent *death) {
    int known = dialect == &DIALECTS[QUAKE3] ? QUAKE3_MEANS : COUNT_OF(MEANS);
    int meaning = means >= 0 && means < known ? MEANS[means] : 0;
    death->cause = meaning > 0 ? RINGER_CAUSE_WEAPON : (uint32_t)-meaning;
    death->weapon = meaning > 0 ? (uint32_t)meaning : 0;
}
