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
enum { ITEM_OBELISK = Q3_MAX_ITEMS }; /* Plus its team, in place of an item's number. */

/* A flag, skull, point or obelisk. */
typedef struct {
    uint32_t entity;
    int item; /* Its number in OpenArena, whatever the game. */
    RingerVec3 position;
    bool present, dropped;
} TeamItem;

struct Rq3Objectives {
    const Rq3Game *game;
    const Rq3Numbering *numbering;
    int gametype;
    int obelisks[Q3_TEAM_BLUE + 1]; /* By team: its entity, or 0 until that is found. */
    int team_item_count;
    TeamItem team_items[MAX_OBJECTIVES / 2];
    uint32_t count;
    RingerObjective list[MAX_OBJECTIVES];
};

Rq3Objectives *rq3_objectives_create(const Rq3Game *game, const Rq3Numbering *numbering, int gametype) {
    Rq3Objectives *objectives = malloc(sizeof *objectives);
    if (objectives) *objectives = (Rq3Objectives){.game = game, .numbering = numbering, .gametype = gametype};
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
    return find(objectives, team == Q3_TEAM_RED ? Q3_ITEM_RED_FLAG : Q3_ITEM_BLUE_FLAG, false);
}

static uint32_t holder(const Rq3Objectives *objectives, int powerup) {
    FOR_EACH_CLIENT(client, objectives->game->in_game) {
        if (rq3_player_state(objectives->game, client)->powerups[powerup] &&
            rq3_life(objectives->game, client) == RINGER_LIFE_ALIVE)
            return (uint32_t)client;
    }
    return RINGER_NONE;
}

/* A flag is at home, dropped, carried by this side, or out of its reach for now. */
static void add_flag(Rq3Objectives *objectives, int team, int item, int powerup, RingerVec3 destination) {
    const TeamItem *home = find(objectives, item, false), *dropped = find(objectives, item, true);
    if (!home) return;
    uint32_t carrier = holder(objectives, powerup);
    bool ours =
        carrier != RINGER_NONE && rq3_player_state(objectives->game, (int)carrier)->persistant[Q3_PERS_TEAM] == team;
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

static void add_two_flags(Rq3Objectives *objectives, int team) {
    const TeamItem *own = flag_home(objectives, team), *theirs = flag_home(objectives, other_team(team));
    if (!own || !theirs) return;
    int their_powerup = team == Q3_TEAM_RED ? Q3_PW_BLUEFLAG : Q3_PW_REDFLAG;
    add_flag(objectives, team, theirs->item, their_powerup, own->position);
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
    add_flag(objectives, team, Q3_ITEM_NEUTRAL_FLAG, Q3_PW_NEUTRALFLAG, theirs->position);
    add(objectives, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, GUARDING, own->position);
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
        if (!alive || state->generic1 < SKULLS_TO_BANK || state->persistant[Q3_PERS_TEAM] != team) continue;
        float value = SKULL * (float)state->generic1;
        RingerObjective *load = add(objectives, RINGER_OBJECTIVE_CARRY, team, ID_CARRY, (uint32_t)client, value, bank);
        load->destination = bank, load->carrier = (uint32_t)client, load->secret = true;
    }
    FOR_EACH_TEAM_ITEM(each, objectives) {
        if (each->item == (team == Q3_TEAM_RED ? Q3_ITEM_BLUE_SKULL : Q3_ITEM_RED_SKULL) && each->present)
            add(objectives, RINGER_OBJECTIVE_REACH, team, ID_DROPPED, each->entity, SKULL, each->position)->secret =
                true;
    }
}

static void add_points(Rq3Objectives *objectives, int team) {
    static const struct {
        int owner;
        uint32_t letter;
    } POINTS[] = {{Q3_TEAM_BLUE, 'A'}, {Q3_TEAM_BLUE, 'B'}, {Q3_TEAM_RED, 'A'}, {Q3_TEAM_RED, 'B'}, {Q3_TEAM_FREE, 'A'},
                  {Q3_TEAM_FREE, 'B'}, {Q3_TEAM_FREE, 0},   {Q3_TEAM_RED, 0},   {Q3_TEAM_BLUE, 0}};
    FOR_EACH_TEAM_ITEM(each, objectives) {
        int row = each->item - Q3_ITEM_FIRST_POINT;
        if (row < 0 || row >= COUNT_OF(POINTS) || !each->present) continue;
        bool ours = POINTS[row].owner == team;
        RingerObjective *point = add(objectives, ours ? RINGER_OBJECTIVE_DEFEND : RINGER_OBJECTIVE_REACH, team,
                                     ID_POINT, each->entity, ours ? POINT / 2 : POINT, each->position);
        point->radius = POINT_RADIUS, point->letter = POINTS[row].letter;
    }
}

void rq3_objectives_note_entity(Rq3Objectives *objectives, int number, const Q3Entity *entity) {
    if (entity->s.modelindex < 0 || entity->s.modelindex >= Q3_MAX_ITEMS) return;
    int item = entity->s.eType == Q3_ET_TEAM ? ITEM_OBELISK + entity->s.modelindex
                                             : objectives->numbering->standard_items[entity->s.modelindex];
    bool is_team_item = item == Q3_ITEM_RED_FLAG || item == Q3_ITEM_BLUE_FLAG ||
                        (item >= Q3_ITEM_NEUTRAL_FLAG && item <= Q3_ITEM_BLUE_SKULL) || item >= Q3_ITEM_FIRST_POINT;
    bool present = entity->r.linked && !(entity->s.eFlags & Q3_EF_NODRAW);
    bool dropped = entity->s.eType == Q3_ET_ITEM && entity->s.modelindex2;
    if (!is_team_item || (dropped && !present) || objectives->team_item_count == COUNT_OF(objectives->team_items))
        return;
    objectives->team_items[objectives->team_item_count++] =
        (TeamItem){(uint32_t)number, item, rq3_vector(entity->r.currentOrigin), present, dropped};
}

void rq3_objectives_read(Rq3Objectives *objectives, RingerSnapshot *snapshot) {
    objectives->count = 0;
    for (int team = Q3_TEAM_RED; team <= Q3_TEAM_BLUE; team++) {
        switch (objectives->gametype) {
        case Q3_GT_CTF:
        case Q3_GT_CTF_ELIMINATION: add_two_flags(objectives, team); break;
        case Q3_GT_1FCTF: add_one_flag(objectives, team); break;
        case Q3_GT_OBELISK: add_obelisks(objectives, team); break;
        case Q3_GT_HARVESTER: add_skulls(objectives, team); break;
        case Q3_GT_DOUBLE_D:
        case Q3_GT_DOMINATION: add_points(objectives, team); break;
        default: break;
        }
    }
    objectives->team_item_count = 0;
    snapshot->objectives = objectives->list;
    snapshot->objective_count = objectives->count;
}
