/* The games' modes, as the library's objectives. */
#include "adapter.h"

/* In units. */
static const float BASE_RADIUS = 380, POINT_RADIUS = 200, OBELISK_RADIUS = 15, OBELISK_MIDDLE = 48;
/* Only their ratios within a mode matter. */
static const float CAPTURE = 5, RECOVERY = 8, GUARDING = 2.7f, LOITERING = 2.5f, SKULL = 3, POINT = 3;

enum { SKULLS_TO_BANK = 1, OBELISK_FALLEN = 2 };
/* An objective's id is made of what it is, whose, and which. */
enum { ID_CARRY = 1, ID_DEFEND, ID_LOITER, ID_DROPPED, ID_DESTROY, ID_POINT };

static int other_team(int team) { return Q3_TEAM_RED + Q3_TEAM_BLUE - team; }

/* Once the list is full, each new objective replaces the last. */
static RingerObjective *offer(RingerQ3 *q3, uint32_t kind, int team, int what, uint32_t which, float value,
                              RingerVec3 position) {
    uint32_t *count = &q3->view.snapshot.objective_count;
    if (*count < RQ3_MAX_OBJECTIVES) ++*count;
    RingerObjective *objective = &q3->view.objectives[*count - 1];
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

#define FOR_EACH_PIECE(piece, q3)                                                                                      \
    for (const Rq3Piece *piece = (q3)->view.pieces; piece < (q3)->view.pieces + (q3)->view.piece_count; piece++)

static const Rq3Piece *find(const RingerQ3 *q3, int item, bool dropped) {
    FOR_EACH_PIECE(piece, q3) {
        if (piece->item == item && piece->dropped == dropped) return piece;
    }
    return NULL;
}

static const Rq3Piece *flag_home(const RingerQ3 *q3, int team) {
    return find(q3, team == Q3_TEAM_RED ? Q3_ITEM_RED_FLAG : Q3_ITEM_BLUE_FLAG, false);
}

static uint32_t holder(const RingerQ3 *q3, int powerup) {
    FOR_EACH_CLIENT(client, q3->view.lived) {
        if (rq3_player(q3, client)->powerups[powerup] && rq3_life(q3, client) == RINGER_LIFE_ALIVE)
            return (uint32_t)client;
    }
    return RINGER_NONE;
}

/* A flag is at home, dropped, carried by this side, or out of its reach for now. */
static void offer_flag(RingerQ3 *q3, int team, int item, int powerup, RingerVec3 destination) {
    const Rq3Piece *home = find(q3, item, false), *dropped = find(q3, item, true);
    if (!home) return;
    uint32_t carrier = holder(q3, powerup);
    bool ours = carrier != RINGER_NONE && rq3_player(q3, (int)carrier)->lasting[Q3_LASTING_TEAM] == team;
    if (ours || home->present || dropped) {
        const Rq3Piece *flag = dropped ? dropped : home;
        RingerObjective *carry =
            offer(q3, RINGER_OBJECTIVE_CARRY, team, ID_CARRY, flag->entity, CAPTURE, flag->position);
        carry->destination = destination;
        carry->carrier = ours ? carrier : RINGER_NONE;
        carry->secret = dropped != NULL;
    }
    /* It may be back at any moment. */
    if (!home->present) offer(q3, RINGER_OBJECTIVE_HOLD, team, ID_LOITER, 0, LOITERING, home->position);
}

static void offer_two_flags(RingerQ3 *q3, int team) {
    const Rq3Piece *own = flag_home(q3, team), *theirs = flag_home(q3, other_team(team));
    if (!own || !theirs) return;
    int their_powerup = team == Q3_TEAM_RED ? Q3_POWERUP_BLUE_FLAG : Q3_POWERUP_RED_FLAG;
    offer_flag(q3, team, theirs->item, their_powerup, own->position);
    offer(q3, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, own->present ? GUARDING : GUARDING / 2, own->position);
    const Rq3Piece *lost = find(q3, own->item, true);
    if (!lost) return;
    RingerObjective *recover =
        offer(q3, RINGER_OBJECTIVE_REACH, team, ID_DROPPED, lost->entity, RECOVERY, lost->position);
    recover->secret = recover->recovers = true;
}

static void offer_one_flag(RingerQ3 *q3, int team) {
    const Rq3Piece *own = flag_home(q3, team), *theirs = flag_home(q3, other_team(team));
    if (!own || !theirs) return;
    offer_flag(q3, team, Q3_ITEM_NEUTRAL_FLAG, Q3_POWERUP_NEUTRAL_FLAG, theirs->position);
    offer(q3, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, GUARDING, own->position);
}

/* What players see is a model; the obelisk itself is another entity, which has dropped to the floor beneath. */
static bool find_obelisk(RingerQ3 *q3, int team, RingerVec3 *middle, bool *standing) {
    const Rq3Piece *model = find(q3, RQ3_OBELISK + team, false);
    if (!model) return false;
    int *known = &q3->view.obelisks[team];
    for (int number = Q3_MAX_CLIENTS; number < q3->entity_count && !*known; number++) {
        const Q3Entity *entity = rq3_entity(q3, number);
        bool beneath = entity->origin[0] == model->position.x && entity->origin[1] == model->position.y;
        if (entity->type == Q3_TYPE_GENERAL && entity->linked && beneath) *known = number;
    }
    if (!*known) *known = (int)model->entity;
    *middle = rq3_vector(rq3_entity(q3, *known)->origin);
    middle->z += OBELISK_MIDDLE;
    *standing = rq3_entity(q3, (int)model->entity)->frame != OBELISK_FALLEN;
    return true;
}

static void offer_obelisks(RingerQ3 *q3, int team) {
    RingerVec3 middle;
    bool standing;
    if (find_obelisk(q3, team, &middle, &standing))
        offer(q3, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, GUARDING, middle);
    if (!find_obelisk(q3, other_team(team), &middle, &standing)) return;
    if (standing) offer(q3, RINGER_OBJECTIVE_DESTROY, team, ID_DESTROY, 0, CAPTURE, middle)->radius = OBELISK_RADIUS;
    else offer(q3, RINGER_OBJECTIVE_HOLD, team, ID_LOITER, 0, CAPTURE, middle);
}

/* A death throws a skull of the victim's colour from the neutral obelisk, to be brought to the victim's own. */
static void offer_skulls(RingerQ3 *q3, int team) {
    RingerVec3 source, own, bank;
    bool standing;
    if (!find_obelisk(q3, Q3_TEAM_FREE, &source, &standing) || !find_obelisk(q3, team, &own, &standing) ||
        !find_obelisk(q3, other_team(team), &bank, &standing))
        return;
    offer(q3, RINGER_OBJECTIVE_HOLD, team, ID_LOITER, 0, CAPTURE, source);
    offer(q3, RINGER_OBJECTIVE_DEFEND, team, ID_DEFEND, 0, GUARDING / 2, own);
    FOR_EACH_CLIENT(client, q3->view.lived) {
        const Q3Player *state = rq3_player(q3, client);
        bool alive = rq3_life(q3, client) == RINGER_LIFE_ALIVE;
        if (!alive || state->skulls < SKULLS_TO_BANK || state->lasting[Q3_LASTING_TEAM] != team) continue;
        float value = SKULL * (float)state->skulls;
        RingerObjective *load = offer(q3, RINGER_OBJECTIVE_CARRY, team, ID_CARRY, (uint32_t)client, value, bank);
        load->destination = bank, load->carrier = (uint32_t)client, load->secret = true;
    }
    FOR_EACH_PIECE(piece, q3) {
        if (piece->item == (team == Q3_TEAM_RED ? Q3_ITEM_BLUE_SKULL : Q3_ITEM_RED_SKULL) && piece->present)
            offer(q3, RINGER_OBJECTIVE_REACH, team, ID_DROPPED, piece->entity, SKULL, piece->position)->secret = true;
    }
}

static void offer_points(RingerQ3 *q3, int team) {
    static const struct {
        int owner;
        uint32_t letter;
    } POINTS[] = {{Q3_TEAM_BLUE, 'A'}, {Q3_TEAM_BLUE, 'B'}, {Q3_TEAM_RED, 'A'}, {Q3_TEAM_RED, 'B'}, {Q3_TEAM_FREE, 'A'},
                  {Q3_TEAM_FREE, 'B'}, {Q3_TEAM_FREE, 0},   {Q3_TEAM_RED, 0},   {Q3_TEAM_BLUE, 0}};
    FOR_EACH_PIECE(piece, q3) {
        int row = piece->item - Q3_ITEM_FIRST_POINT;
        if (row < 0 || row >= COUNT_OF(POINTS) || !piece->present) continue;
        bool ours = POINTS[row].owner == team;
        RingerObjective *point = offer(q3, ours ? RINGER_OBJECTIVE_DEFEND : RINGER_OBJECTIVE_REACH, team, ID_POINT,
                                       piece->entity, ours ? POINT / 2 : POINT, piece->position);
        point->radius = POINT_RADIUS, point->letter = POINTS[row].letter;
    }
}

void rq3_note_piece(RingerQ3 *q3, int number, const Q3Entity *entity) {
    if (entity->model < 0 || entity->model >= RQ3_ITEM_NUMBERS) return;
    int item = entity->type == Q3_TYPE_TEAM ? RQ3_OBELISK + entity->model : q3->usual_items[entity->model];
    bool is_piece = item == Q3_ITEM_RED_FLAG || item == Q3_ITEM_BLUE_FLAG ||
                    (item >= Q3_ITEM_NEUTRAL_FLAG && item <= Q3_ITEM_BLUE_SKULL) || item >= Q3_ITEM_FIRST_POINT;
    bool present = entity->linked && !(entity->flags & Q3_FLAG_HIDDEN);
    bool dropped = entity->type == Q3_TYPE_ITEM && entity->item_was_dropped;
    if (!is_piece || (dropped && !present) || q3->view.piece_count == COUNT_OF(q3->view.pieces)) return;
    q3->view.pieces[q3->view.piece_count++] =
        (Rq3Piece){(uint32_t)number, item, rq3_vector(entity->origin), present, dropped};
}

void rq3_read_objectives(RingerQ3 *q3) {
    q3->view.snapshot.objective_count = 0;
    for (int team = Q3_TEAM_RED; team <= Q3_TEAM_BLUE; team++) {
        switch (q3->cvars.gametype) {
        case Q3_MODE_FLAGS:
        case Q3_MODE_FLAG_ELIMINATION: offer_two_flags(q3, team); break;
        case Q3_MODE_ONE_FLAG: offer_one_flag(q3, team); break;
        case Q3_MODE_OVERLOAD: offer_obelisks(q3, team); break;
        case Q3_MODE_HARVESTER: offer_skulls(q3, team); break;
        case Q3_MODE_DOUBLE_DOMINATION:
        case Q3_MODE_DOMINATION: offer_points(q3, team); break;
        default: break;
        }
    }
}
