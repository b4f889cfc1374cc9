#include "objectives.h"

#include <stdlib.h>

/* In units. */
static const float BASE_RADIUS = 380, POINT_RADIUS = 200, OBELISK_RADIUS = 15, OBELISK_MIDDLE = 48;
/* What each objective is worth. Only the ratios within a game type matter. */
static const float CAPTURE = 5, RECOVERY = 8, GUARDING = 2.7f, LOITERING = 2.5f, SKULL = 3, POINT = 3;

enum { SKULLS_TO_BANK = 1, OBELISK_FALLEN = 2 };
/* An objective's id is made of what it is, whose, and which. */
enum { ID_CARRY = 1, ID_DEFEND, ID_LOITER, ID_DROPPED, ID_DESTROY, ID_POINT };

enum { MAX_OBJECTIVES = 128 };

/* The items that objectives are made of. An obelisk is ITEM_OBELISK plus its team. */
enum { ITEM_NONE, ITEM_RED_FLAG, ITEM_BLUE_FLAG, ITEM_NEUTRAL_FLAG, ITEM_RED_SKULL, ITEM_BLUE_SKULL, ITEM_FIRST_POINT };
static const struct {
    const char *class_name;
    int owner; /* Of a point. */
    uint32_t letter;
} ITEMS[] = {
    [ITEM_NONE] = {"", 0, 0},
    [ITEM_RED_FLAG] = {"team_CTF_redflag", 0, 0},
    [ITEM_BLUE_FLAG] = {"team_CTF_blueflag", 0, 0},
    [ITEM_NEUTRAL_FLAG] = {"team_CTF_neutralflag", 0, 0},
    [ITEM_RED_SKULL] = {"item_redcube", 0, 0},
    [ITEM_BLUE_SKULL] = {"item_bluecube", 0, 0},
    [ITEM_FIRST_POINT] = {"team_DD_pointAblue", Q3_TEAM_BLUE, 'A'},
    {"team_DD_pointBblue", Q3_TEAM_BLUE, 'B'},
    {"team_DD_pointAred", Q3_TEAM_RED, 'A'},
    {"team_DD_pointBred", Q3_TEAM_RED, 'B'},
    {"team_DD_pointAwhite", Q3_TEAM_FREE, 'A'},
    {"team_DD_pointBwhite", Q3_TEAM_FREE, 'B'},
    {"team_dom_pointWhite", Q3_TEAM_FREE, 0},
    {"team_dom_pointRed", Q3_TEAM_RED, 0},
    {"team_dom_pointBlue", Q3_TEAM_BLUE, 0},
};
enum { ITEM_OBELISK = COUNT_OF(ITEMS) };

/* A flag, skull, point or obelisk. */
typedef struct {
    uint32_t entity;
    int item;
    RingerVec3 position;
    bool present, dropped;
} TeamItem;

struct Rq3Objectives {
    const Rq3Game *game;
    uint32_t objective; /* One of RINGER_MOD_OBJECTIVE_. */
    uint8_t items[Q3_MAX_ITEMS]; /* By the game's number. */
    int obelisks[Q3_TEAM_BLUE + 1]; /* By team: its entity, or 0 until that is found. */
    int team_item_count;
    TeamItem team_items[MAX_OBJECTIVES / 2];
    uint32_t count;
    RingerObjective list[MAX_OBJECTIVES];
};

Rq3Objectives *rq3_objectives_create(const Rq3Game *game, const Rq3Numbering *numbering, int gametype) {
    Rq3Objectives *objectives = malloc(sizeof *objectives);
    if (!objectives) return NULL;
    *objectives = (Rq3Objectives){.game = game, .objective = rq3_mod_mode(&game->mod, gametype).objective};
    for (int number = 0; number < Q3_MAX_ITEMS; number++)
        for (int item = ITEM_RED_FLAG; item < COUNT_OF(ITEMS); item++)
            if (rq3_equal_ignoring_case(numbering->item_classes[number], ITEMS[item].class_name))
                objectives->items[number] = (uint8_t)item;
    return objectives;
}

static int other_team(int team) { return Q3_TEAM_RED + Q3_TEAM_BLUE - team; }

/* Once the list is full, each new objective replaces the last. */
static RingerObjective *add(Rq3Objectives *objectives, uint32_t kind, int team, int what, uint32_t which, float value,
                            RingerVec3 position) {
    uint32_t *count = &objectives->count;
    if (*count < MAX_OBJECTIVES) ++*count;
    RingerObjective *objective = &objectives->list[*count - 1];
    *objective = (RingerObjective){.size = sizeof *objective,
                                   .id = which << 8 | (uint32_t)(what << 2 | team),
                                   .kind = kind,
                                   .team = (uint32_t)team,
                                   .value = value,
                                   .position = position,
                                   .radius = BASE_RADIUS,
                                   .carrier = RINGER_NONE};
    return objective;
}

#define FOR_EACH_TEAM_ITEM(each, objectives)                                                                           \
    for (const TeamItem *each = (objectives)->team_items;                                                              \
         each < (objectives)->team_items + (objectives)->team_item_count; each++)

static const TeamItem *find(const Rq3Objectives *objectives, int item, bool dropped) {
    FOR_EACH_TEAM_ITEM(each, objectives) {
        if (each->item == item && each->dropped == dropped) return each;
    }
    return NULL;
}

static const TeamItem *flag_home(const Rq3Objectives *objectives, int team) {
    return find(objectives, team == Q3_TEAM_RED ? ITEM_RED_FLAG : ITEM_BLUE_FLAG, false);
}

static uint32_t holder(const Rq3Objectives *objectives, int flag_owner) {
    uint32_t powerup = objectives->game->mod.info.flag_powerups[flag_owner];
    FOR_EACH_CLIENT(client, objectives->game->in_game) {
        if (powerup && rq3_player_state(objectives->game, client)->powerups[powerup] &&
            rq3_life(objectives->game, client) == RINGER_LIFE_ALIVE)
            return (uint32_t)client;
    }
    return RINGER_NONE;
}

/* A flag is at home, dropped, carried by this side, or out of its reach for now. */
static void add_flag(Rq3Objectives *objectives, int team, int item, int owner, RingerVec3 destination) {
    const TeamItem *home = find(objectives, item, false), *dropped = find(objectives, item, true);
    if (!home) return;
    uint32_t carrier = holder(objectives, owner);
    bool ours = carrier != RINGER_NONE && rq3_team(objectives->game, (int)carrier) == team;
    if (ours || home->present || dropped) {
        const TeamItem *flag = dropped ? dropped : home;
        RingerObjective *carry =
            add(objectives, RINGER_OBJECTIVE_CARRY, team, ID_CARRY, flag->entity, CAPTURE, flag->position);
        carry->destination = destination;
        carry->carrier = ours ? carrier : RINGER_NONE;
        carry->secret = dropped != NULL;
    }
    /* It may be back at any moment. */
    if (!home->present) add(objectives, RINGER_OBJECTIVE_HOLD, team, ID_LOITER, 0, LOITERING, home->position);
}

/* Defenders may touch no flag, and win by holding out. */
static void add_one_way_flag(Rq3Objectives *objectives, int team, const TeamItem *own, const TeamItem *theirs) {
    if (team == objectives->game->attacking_team)
        add_flag(objectives, team, theirs->item, other_team(team), own->position);
    else add(objectives, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, GUARDING, own->position);
}

static void add_two_flags(Rq3Objectives *objectives, int team) {
    const TeamItem *own = flag_home(objectives, team), *theirs = flag_home(objectives, other_team(team));
    if (!own || !theirs) return;
    if (objectives->game->attacking_team != Q3_TEAM_FREE) {
        add_one_way_flag(objectives, team, own, theirs);
        return;
    }
    add_flag(objectives, team, theirs->item, other_team(team), own->position);
    add(objectives, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, own->present ? GUARDING : GUARDING / 2, own->position);
    const TeamItem *lost = find(objectives, own->item, true);
    if (!lost) return;
    RingerObjective *recover =
        add(objectives, RINGER_OBJECTIVE_REACH, team, ID_DROPPED, lost->entity, RECOVERY, lost->position);
    recover->secret = recover->recovers = true;
}

static void add_one_flag(Rq3Objectives *objectives, int team) {
    const TeamItem *own = flag_home(objectives, team), *theirs = flag_home(objectives, other_team(team));
    if (!own || !theirs) return;
    add_flag(objectives, team, ITEM_NEUTRAL_FLAG, Q3_TEAM_FREE, theirs->position);
    add(objectives, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, GUARDING, own->position);
}

/* It is everyone's, and the scoreboard shows who has it. */
static void add_kept_flag(Rq3Objectives *objectives) {
    const TeamItem *home = find(objectives, ITEM_NEUTRAL_FLAG, false),
                   *dropped = find(objectives, ITEM_NEUTRAL_FLAG, true);
    const TeamItem *flag = dropped ? dropped : home;
    if (!flag) return;
    RingerObjective *keep =
        add(objectives, RINGER_OBJECTIVE_KEEP, Q3_TEAM_FREE, ID_CARRY, flag->entity, CAPTURE, flag->position);
    keep->carrier = holder(objectives, Q3_TEAM_FREE);
    keep->secret = dropped != NULL;
}

/* What players see is a model; the obelisk itself is another entity, which has dropped to the floor beneath. */
static bool find_obelisk(Rq3Objectives *objectives, int team, RingerVec3 *middle, bool *standing) {
    const TeamItem *model = find(objectives, ITEM_OBELISK + team, false);
    if (!model) return false;
    int *known = &objectives->obelisks[team];
    for (int number = Q3_MAX_CLIENTS; number < objectives->game->entity_count && !*known; number++) {
        const Q3Entity *entity = rq3_entity(objectives->game, number);
        bool beneath =
            entity->r.currentOrigin[0] == model->position.x && entity->r.currentOrigin[1] == model->position.y;
        if (entity->s.eType == Q3_ET_GENERAL && entity->r.linked && beneath) *known = number;
    }
    if (!*known) *known = (int)model->entity;
    *middle = rq3_vector(rq3_entity(objectives->game, *known)->r.currentOrigin);
    middle->z += OBELISK_MIDDLE;
    *standing = rq3_entity(objectives->game, (int)model->entity)->s.frame != OBELISK_FALLEN;
    return true;
}

static void add_obelisks(Rq3Objectives *objectives, int team) {
    RingerVec3 middle;
    bool standing;
    if (find_obelisk(objectives, team, &middle, &standing))
        add(objectives, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, GUARDING, middle);
    if (!find_obelisk(objectives, other_team(team), &middle, &standing)) return;
    if (standing)
        add(objectives, RINGER_OBJECTIVE_DESTROY, team, ID_DESTROY, 0, CAPTURE, middle)->radius = OBELISK_RADIUS;
    else add(objectives, RINGER_OBJECTIVE_HOLD, team, ID_LOITER, 0, CAPTURE, middle);
}

/* In Harvester, a player state's generic1 counts the skulls that it carries. A death throws a skull of the victim's
 * colour from the neutral obelisk, to be brought to the victim's own. */
static void add_skulls(Rq3Objectives *objectives, int team) {
    RingerVec3 source, own, bank;
    bool standing;
    if (!find_obelisk(objectives, Q3_TEAM_FREE, &source, &standing) ||
        !find_obelisk(objectives, team, &own, &standing) ||
        !find_obelisk(objectives, other_team(team), &bank, &standing))
        return;
    add(objectives, RINGER_OBJECTIVE_HOLD, team, ID_LOITER, 0, CAPTURE, source);
    add(objectives, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, GUARDING / 2, own);
    FOR_EACH_CLIENT(client, objectives->game->in_game) {
        const Q3PlayerState *state = rq3_player_state(objectives->game, client);
        bool alive = rq3_life(objectives->game, client) == RINGER_LIFE_ALIVE;
        if (!alive || state->generic1 < SKULLS_TO_BANK || rq3_team(objectives->game, client) != team) continue;
        float value = SKULL * (float)state->generic1;
        RingerObjective *load = add(objectives, RINGER_OBJECTIVE_CARRY, team, ID_CARRY, (uint32_t)client, value, bank);
        load->destination = bank, load->carrier = (uint32_t)client, load->secret = true;
    }
    FOR_EACH_TEAM_ITEM(each, objectives) {
        if (each->item == (team == Q3_TEAM_RED ? ITEM_BLUE_SKULL : ITEM_RED_SKULL) && each->present)
            add(objectives, RINGER_OBJECTIVE_REACH, team, ID_DROPPED, each->entity, SKULL, each->position)->secret =
                true;
    }
}

static void add_points(Rq3Objectives *objectives, int team) {
    FOR_EACH_TEAM_ITEM(each, objectives) {
        if (each->item < ITEM_FIRST_POINT || each->item >= ITEM_OBELISK || !each->present) continue;
        bool ours = ITEMS[each->item].owner == team;
        RingerObjective *point = add(objectives, ours ? RINGER_OBJECTIVE_DEFEND : RINGER_OBJECTIVE_REACH, team,
                                     ID_POINT, each->entity, ours ? POINT / 2 : POINT, each->position);
        point->radius = POINT_RADIUS, point->letter = ITEMS[each->item].letter;
    }
}

void rq3_objectives_note_entity(Rq3Objectives *objectives, int number, const Q3Entity *entity) {
    if (entity->s.modelindex < 0 || entity->s.modelindex >= Q3_MAX_ITEMS) return;
    int item =
        entity->s.eType == Q3_ET_TEAM ? ITEM_OBELISK + entity->s.modelindex : objectives->items[entity->s.modelindex];
    bool present = entity->r.linked && !(entity->s.eFlags & Q3_EF_NODRAW);
    bool dropped = entity->s.eType == Q3_ET_ITEM && entity->s.modelindex2;
    if (item == ITEM_NONE || (dropped && !present) || objectives->team_item_count == COUNT_OF(objectives->team_items))
        return;
    objectives->team_items[objectives->team_item_count++] =
        (TeamItem){(uint32_t)number, item, rq3_vector(entity->r.currentOrigin), present, dropped};
}

void rq3_objectives_read(Rq3Objectives *objectives, RingerSnapshot *snapshot) {
    objectives->count = 0;
    for (int team = Q3_TEAM_RED; team <= Q3_TEAM_BLUE; team++) {
        switch (objectives->objective) {
        case RINGER_MOD_OBJECTIVE_TWO_FLAGS: add_two_flags(objectives, team); break;
        case RINGER_MOD_OBJECTIVE_ONE_FLAG: add_one_flag(objectives, team); break;
        case RINGER_MOD_OBJECTIVE_OBELISKS: add_obelisks(objectives, team); break;
        case RINGER_MOD_OBJECTIVE_SKULLS: add_skulls(objectives, team); break;
        case RINGER_MOD_OBJECTIVE_POINTS: add_points(objectives, team); break;
        default: break;
        }
    }
    if (objectives->objective == RINGER_MOD_OBJECTIVE_KEPT_FLAG) add_kept_flag(objectives);
    objectives->team_item_count = 0;
    snapshot->objectives = objectives->list;
    snapshot->objective_count = objectives->count;
}
