#include "fill.h"

#include <stdlib.h>

/* Who is on the server, and what the library advises. */
typedef struct {
    RingerSeat seats[Q3_MAX_CLIENTS];
    RingerFilling filling;
    RingerAdvice advice;
} Census;

struct Rq3Fill {
    const Rq3Game *game;
    Rq3Roster *roster;
    Rq3Bots *bots;
    Rq3Session *session;
    bool refused; /* The last filler could not be added. */
    uint32_t client_changes; /* The game's count at that moment. */
    bool lacks_slots; /* For ringer_fill, and the console has been told. */
};

Rq3Fill *rq3_fill_create(const Rq3Game *game, Rq3Roster *roster, Rq3Bots *bots, Rq3Session *session) {
    Rq3Fill *fill = malloc(sizeof *fill);
    if (fill) *fill = (Rq3Fill){.game = game, .roster = roster, .bots = bots, .session = session};
    return fill;
}

/* After a refusal, no filler is tried until someone comes or goes. */
static bool cannot_add(const Rq3Fill *fill) {
    return rq3_session_has_failed(fill->session) ||
           (fill->refused && fill->client_changes == fill->game->client_changes);
}

static bool is_carrying(const Rq3Fill *fill, int client) {
    const RingerSnapshot *snapshot = rq3_session_snapshot(fill->session);
    for (uint32_t i = 0; snapshot && i < snapshot->objective_count; i++)
        if (snapshot->objectives[i].carrier == (uint32_t)client) return true;
    return false;
}

/* False for an empty slot. The team comes from the configstring, since a player state holds another's while it waits
 * for the next round. */
static bool describe_seat(const Rq3Fill *fill, int client, RingerSeat *seat) {
    char text[RQ3_NAME_SIZE];
    rq3_player_info(fill->game->server, client, "t", text, sizeof text);
    bool ours = rq3_bots_clients(fill->bots) & rq3_bit(client),
         is_bot = rq3_entity(fill->game, client)->r.svFlags & Q3_SVF_BOT;
    if (!text[0]) return false;
    long team = strtol(text, NULL, 10);
    if (ours && !rq3_bots_get(fill->bots, client)->joined) team = rq3_bots_get(fill->bots, client)->team;
    ringer_seat_init(seat, sizeof *seat);
    seat->player = (uint32_t)client;
    seat->occupant = ours && rq3_bots_get(fill->bots, client)->filler ? RINGER_OCCUPANT_FILLER
                     : ours || is_bot                                 ? RINGER_OCCUPANT_GUEST
                                                                      : RINGER_OCCUPANT_PERSON;
    seat->team = team >= Q3_TEAM_FREE && team <= Q3_TEAM_BLUE ? (uint32_t)team : RINGER_NONE;
    seat->score = rq3_player_state(fill->game, client)->persistant[Q3_PERS_SCORE];
    seat->carrying = is_carrying(fill, client);
    return true;
}

static uint32_t clamp(int value, int most) { return (uint32_t)(value < 0 ? 0 : value > most ? most : value); }

static bool take_census(const Rq3Fill *fill, Census *census) {
    int gametype = rq3_cvar_integer(fill->game->server, "g_gametype"),
        slots = rq3_cvar_integer(fill->game->server, "sv_maxclients");
    RingerFilling *filling = &census->filling;
    ringer_filling_init(filling, sizeof *filling);
    filling->wanted =
        clamp(rq3_cvar_integer(fill->game->server, "ringer_fill"), gametype == Q3_GT_TOURNAMENT ? 2 : Q3_MAX_CLIENTS);
    filling->slots = clamp(slots - rq3_cvar_integer(fill->game->server, "sv_privateClients"), Q3_MAX_CLIENTS);
    filling->teams = rq3_mode(fill->game).teams;
    filling->seats = census->seats;
    for (int client = 0; client < slots && client < Q3_MAX_CLIENTS; client++)
        filling->seat_count += describe_seat(fill, client, &census->seats[filling->seat_count]);
    return !ringer_filling_advise(filling, &census->advice, sizeof census->advice, NULL);
}

static bool has_fillers(const Rq3Fill *fill) {
    FOR_EACH_CLIENT(client, rq3_bots_clients(fill->bots)) {
        if (rq3_bots_get(fill->bots, client)->filler) return true;
    }
    return false;
}

static bool is_name_taken(const Rq3Fill *fill, const char *name) {
    for (int client = 0; client < Q3_MAX_CLIENTS; client++) {
        char other[Q3_MAX_STRING_CHARS];
        rq3_player_info(fill->game->server, client, "n", other, sizeof other);
        if (rq3_equal_ignoring_case(other, name)) return true;
    }
    return rq3_bots_find(fill->bots, name) >= 0;
}

static void add_filler(Rq3Fill *fill, int team) {
    Rq3Bot bot = {.team = team, .filler = true};
    uint32_t attempt = 0;
    do rq3_roster_suggest_name(fill->roster, attempt++, bot.name);
    while (is_name_taken(fill, bot.name));
    bot.character = rq3_roster_find(fill->roster, bot.name);
    bot.skill = rq3_filler_skill(fill->game->server, &bot.character);
    fill->refused = !rq3_session_start(fill->session) || !rq3_bots_add(fill->bots, &bot);
    fill->client_changes = fill->game->client_changes;
}

/* The engine's default of eight slots holds only seven players, which would otherwise pass unnoticed. */
static void warn_of_too_few_slots(Rq3Fill *fill, const RingerFilling *filling) {
    bool lacks_slots = filling->wanted && filling->wanted >= filling->slots;
    if (lacks_slots && !fill->lacks_slots)
        rq3_print(fill->game->server,
                  "%u public slots are too few for %u players, since one is kept free for people; raise sv_maxclients",
                  filling->slots, filling->wanted);
    fill->lacks_slots = lacks_slots;
}

void rq3_fill_update(Rq3Fill *fill, bool may_add) {
    bool wanted = rq3_cvar_integer(fill->game->server, "ringer_fill") > 0;
    if (wanted && rq3_cvar_integer(fill->game->server, "bot_minplayers") > 0) {
        rq3_print(fill->game->server, "ringer_fill is set, so bot_minplayers is now 0");
        fill->game->server(Q3_G_CVAR_SET, "bot_minplayers", "0");
    }
    Census census;
    if (!(wanted || has_fillers(fill)) || !take_census(fill, &census)) return;
    warn_of_too_few_slots(fill, &census.filling);
    if (census.advice.remove_player != RINGER_NONE) {
        fill->game->server(Q3_G_DROP_CLIENT, WORD(census.advice.remove_player), "made room");
    } else if (census.advice.add_to_team != RINGER_NONE && may_add && !cannot_add(fill)) {
        add_filler(fill, (int)census.advice.add_to_team);
    }
}

void rq3_fill_print_status(const Rq3Fill *fill) {
    Census census;
    if (!take_census(fill, &census)) return;
    int playing[RINGER_OCCUPANT_GUEST + 1] = {0}, spectators = 0;
    for (const RingerSeat *seat = census.seats; seat < census.seats + census.filling.seat_count; seat++) {
        if (seat->team == RINGER_NONE) spectators++;
        else playing[seat->occupant]++;
    }
    rq3_print(fill->game->server, "people playing %d, fillers %d, other bots %d, spectators %d; %u slots",
              playing[RINGER_OCCUPANT_PERSON], playing[RINGER_OCCUPANT_FILLER], playing[RINGER_OCCUPANT_GUEST],
              spectators, census.filling.slots);
    uint32_t wanted = census.filling.wanted, target = census.advice.target;
    int asked = rq3_cvar_integer(fill->game->server, "ringer_fill");
    if (!wanted) rq3_print(fill->game->server, "ringer_fill is 0, so no bots are added");
    else
        rq3_print(fill->game->server, "ringer_fill is %d, so it aims for %u players%s", asked, target,
                  cannot_add(fill)      ? ", but a bot could not be added; see above"
                  : target < wanted     ? ", which keeps a slot free"
                  : target > wanted     ? ", which keeps everyone in and the teams even"
                  : (int)wanted < asked ? ", the most that this mode has"
                                        : "");
}
