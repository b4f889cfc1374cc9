#include "fill.h"

#include <stdlib.h>

/* A filler that spectates within this time of arriving has been refused a place. */
enum { TRIAL_MS = 500 };

/* Who is on the server, and what the library advises. */
typedef struct {
    Rq3FillSettings settings;
    RingerSeat seats[Q3_MAX_CLIENTS];
    RingerFilling filling;
    RingerAdvice advice;
} Census;

struct Rq3Fill {
    const Rq3Game *game;
    Rq3Roster *roster;
    Rq3StockBots *stock;
    Rq3Bots *bots;
    Rq3Session *session;
    uint64_t newcomer; /* The last filler's bit. */
    int added_at; /* In the game's time. */
    bool refused; /* The last filler could not be added, or could not play. */
    uint32_t client_changes; /* The game's count at that moment. */
    bool lacks_slots; /* For ringer_fill, and the console has been told. */
};

Rq3Fill *rq3_fill_create(const Rq3Game *game, Rq3Roster *roster, Rq3StockBots *stock, Rq3Bots *bots,
                         Rq3Session *session) {
    Rq3Fill *fill = malloc(sizeof *fill);
    if (fill) *fill = (Rq3Fill){.game = game, .roster = roster, .stock = stock, .bots = bots, .session = session};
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

/* bot_minplayers removes any of the game's own bots, and so does whatever takes its place. */
static uint32_t occupant(const Rq3Fill *fill, const Rq3FillSettings *settings, int client) {
    bool ours = rq3_bots_clients(fill->bots) & rq3_bit(client);
    if (!ours && !rq3_is_bot(fill->game, client)) return RINGER_OCCUPANT_PERSON;
    Rq3Origin origin = ours ? rq3_bots_get(fill->bots, client)->origin : RQ3_ADDBOT;
    bool may_go = origin == RQ3_FILLER || (origin == RQ3_ADDBOT && settings->overrides_minplayers);
    return may_go ? RINGER_OCCUPANT_FILLER : RINGER_OCCUPANT_GUEST;
}

/* False for an empty slot. */
static bool describe_seat(const Rq3Fill *fill, const Rq3FillSettings *settings, int client, RingerSeat *seat) {
    int team = rq3_listed_team(fill->game, client);
    if (team == RQ3_NO_TEAM) return false;
    const Rq3Bot *bot = rq3_bots_get(fill->bots, client);
    if ((rq3_bots_clients(fill->bots) & rq3_bit(client)) && !bot->joined && rq3_mode(fill->game).teams)
        team = bot->team;
    ringer_seat_init(seat, sizeof *seat);
    seat->player = (uint32_t)client;
    seat->occupant = occupant(fill, settings, client);
    seat->team = team == Q3_TEAM_SPECTATOR ? RINGER_NONE : (uint32_t)team;
    seat->score = rq3_player_state(fill->game, client)->persistant[Q3_PERS_SCORE];
    seat->carrying = is_carrying(fill, client);
    seat->out = !(fill->game->in_game & rq3_bit(client)) || rq3_life(fill->game, client) == RINGER_LIFE_ABSENT;
    return true;
}

/* The team-orders menu lists only the bots in slots above the player's. So once no slot is free below the bots, the
 * lowest slot leaves in place of the lowest score, for the next person to take. */
static void keep_low_slots_for_people(Census *census, int private_slots) {
    RingerSeat *end = census->seats + census->filling.seat_count;
    uint32_t next_slot = (uint32_t)private_slots;
    for (const RingerSeat *seat = census->seats; seat < end; seat++) {
        if (seat->player > next_slot) return;
        if (seat->occupant == RINGER_OCCUPANT_FILLER) break;
        next_slot += seat->player == next_slot;
    }
    for (RingerSeat *seat = census->seats; seat < end; seat++) seat->score = (int32_t)seat->player;
}

static void take_census(const Rq3Fill *fill, Census *census) {
    const Rq3Game *game = fill->game;
    int slots = rq3_slot_count(game), private_slots = rq3_cvar_integer(game->server, "sv_privateClients");
    private_slots = private_slots < 0 ? 0 : private_slots > slots ? slots : private_slots;
    census->settings = rq3_read_fill_settings(game);
    RingerFilling *filling = &census->filling;
    ringer_filling_init(filling, sizeof *filling);
    filling->wanted = (uint32_t)census->settings.wanted;
    filling->slots = (uint32_t)(slots - private_slots);
    filling->teams = rq3_mode(game).teams;
    filling->most_players = (uint32_t)rq3_player_limit(game);
    filling->seats = census->seats;
    for (int client = 0; client < slots; client++)
        filling->seat_count += describe_seat(fill, &census->settings, client, &census->seats[filling->seat_count]);
    if (filling->teams) keep_low_slots_for_people(census, private_slots);
}

static bool advise(Census *census) {
    return !ringer_filling_advise(&census->filling, &census->advice, sizeof census->advice, NULL);
}

static RingerSeat *find_seat(Census *census, int client) {
    for (RingerSeat *seat = census->seats; seat < census->seats + census->filling.seat_count; seat++)
        if (seat->player == (uint32_t)client) return seat;
    return NULL;
}

/* Of one team, or with RQ3_NO_TEAM of any. */
static uint64_t fillers_of(const Rq3Fill *fill, int team) {
    uint64_t fillers = 0;
    FOR_EACH_CLIENT(client, rq3_bots_clients(fill->bots)) {
        const Rq3Bot *bot = rq3_bots_get(fill->bots, client);
        if (bot->origin == RQ3_FILLER && (team == RQ3_NO_TEAM || bot->team == team)) fillers |= rq3_bit(client);
    }
    return fillers;
}

/* The place in the range of skills that the fewest of its team have, so that teams get the same spread. */
static float place_in_skill_range(const Rq3Fill *fill, int team) {
    static const float PLACES[] = {0.5f, 1, 0, 0.25f, 0.75f};
    int counts[COUNT_OF(PLACES)] = {0}, best = 0;
    uint64_t rivals = fillers_of(fill, team == Q3_TEAM_FREE ? RQ3_NO_TEAM : team);
    for (int i = 0; i < COUNT_OF(PLACES); i++) {
        FOR_EACH_CLIENT(client, rivals) counts[i] += rq3_bots_get(fill->bots, client)->given_skill == PLACES[i];
        if (counts[i] < counts[best]) best = i;
    }
    return PLACES[best];
}

static void add_filler(Rq3Fill *fill, int team, bool uses_stock_bots) {
    Rq3Bot bot = {.origin = RQ3_FILLER, .team = team, .given_skill = place_in_skill_range(fill, team)};
    const Rq3StockBot *stock = uses_stock_bots ? rq3_stock_bots_pick(fill->stock) : NULL;
    if (stock) rq3_bot_imitate(&bot, stock);
    else rq3_roster_next_name(fill->roster, bot.name);
    rq3_make_name_unique(fill->game, bot.name);
    uint64_t before = rq3_bots_clients(fill->bots);
    fill->refused = !rq3_session_start(fill->session) || !rq3_bots_add(fill->bots, &bot);
    fill->client_changes = fill->game->client_changes;
    fill->newcomer = rq3_bots_clients(fill->bots) & ~before;
    fill->added_at = fill->game->time;
}

/* A game may have reasons of its own to keep a bot out of play. The next would fare no better, and everyone would be
 * told of each. */
static void remove_filler(Rq3Fill *fill, int client) {
    bool was_refused = (fill->newcomer & rq3_bit(client)) && (int64_t)fill->game->time - fill->added_at <= TRIAL_MS &&
                       rq3_listed_team(fill->game, client) == Q3_TEAM_SPECTATOR;
    fill->game->server(Q3_G_DROP_CLIENT, WORD(client), "made room");
    if (!was_refused) return;
    rq3_print(fill->game->server, "the game lets no more bots play, so none is added until someone comes or goes");
    fill->refused = true;
    fill->client_changes = fill->game->client_changes;
}

/* The engine's default of eight slots holds only seven players, which would otherwise pass unnoticed. */
static void warn_of_too_few_slots(Rq3Fill *fill, const RingerFilling *filling) {
    uint32_t limit = filling->most_players, wanted = limit && limit < filling->wanted ? limit : filling->wanted;
    bool lacks_slots = wanted && wanted >= filling->slots;
    if (lacks_slots && !fill->lacks_slots)
        rq3_print(fill->game->server,
                  "%u public slots are too few for %u players, since one is kept free for people; raise sv_maxclients",
                  filling->slots, wanted);
    fill->lacks_slots = lacks_slots;
}

void rq3_fill_update(Rq3Fill *fill, bool may_add) {
    RingerQ3Server server = fill->game->server;
    if (rq3_cvar_integer(server, "ringer_fill") > 0 && rq3_cvar_integer(server, "bot_minplayers") > 0) {
        rq3_print(server, "ringer_fill is set, so bot_minplayers is now 0");
        server(Q3_G_CVAR_SET, "bot_minplayers", "0");
    }
    Rq3FillSettings settings = rq3_read_fill_settings(fill->game);
    if (!settings.wanted && !settings.overrides_minplayers && !fillers_of(fill, RQ3_NO_TEAM)) return;
    Census census;
    take_census(fill, &census);
    if (!advise(&census)) return;
    warn_of_too_few_slots(fill, &census.filling);
    if (census.advice.remove_player != RINGER_NONE) {
        remove_filler(fill, (int)census.advice.remove_player);
    } else if (census.advice.add_to_team != RINGER_NONE && may_add && !cannot_add(fill)) {
        add_filler(fill, (int)census.advice.add_to_team, settings.uses_stock_bots);
    }
}

static int team_with_more_fillers(const Rq3Fill *fill) {
    int red = rq3_count_clients(fillers_of(fill, Q3_TEAM_RED));
    return rq3_count_clients(fillers_of(fill, Q3_TEAM_BLUE)) > red ? Q3_TEAM_BLUE : Q3_TEAM_RED;
}

static bool is_full(const Rq3Game *game) {
    int limit = rq3_player_limit(game);
    return limit && rq3_count_clients(rq3_playing_clients(game)) >= limit;
}

int rq3_fill_make_room(Rq3Fill *fill, int client, int team) {
    if (!is_full(fill->game)) return RQ3_NO_TEAM;
    if (!rq3_mode(fill->game).teams) team = Q3_TEAM_FREE;
    else if (team == Q3_TEAM_FREE) team = team_with_more_fillers(fill);
    if (team == rq3_listed_team(fill->game, client)) return RQ3_NO_TEAM;
    for (int tries = 0; tries < Q3_MAX_CLIENTS && is_full(fill->game); tries++) {
        Census census;
        take_census(fill, &census);
        RingerSeat *seat = find_seat(&census, client);
        if (!seat) return RQ3_NO_TEAM;
        /* The game wants a free place even for a player who only changes sides. */
        census.filling.most_players -= seat->team != RINGER_NONE;
        seat->team = (uint32_t)team;
        seat->out = false;
        if (!advise(&census) || census.advice.remove_player == RINGER_NONE) return RQ3_NO_TEAM;
        remove_filler(fill, (int)census.advice.remove_player);
    }
    return team;
}

int rq3_fill_target(const Rq3Fill *fill, int wanted) {
    Census census;
    take_census(fill, &census);
    census.filling.wanted = (uint32_t)wanted;
    return advise(&census) ? (int)census.advice.target : 0;
}

static const char *reason_for_target(const Rq3Fill *fill, const Census *census) {
    uint32_t wanted = census->filling.wanted, target = census->advice.target, limit = census->filling.most_players;
    if (cannot_add(fill)) return ", but a bot could not be added; see above";
    if (target > wanted) return ", which keeps everyone in and the teams even";
    if (target == wanted) return "";
    return limit && limit <= target + census->filling.teams ? ", the most that the game lets play"
                                                            : ", which keeps a slot free";
}

void rq3_fill_print_status(const Rq3Fill *fill) {
    RingerQ3Server server = fill->game->server;
    Census census;
    take_census(fill, &census);
    if (!advise(&census)) return;
    int playing[RINGER_OCCUPANT_GUEST + 1] = {0}, spectators = 0;
    for (const RingerSeat *seat = census.seats; seat < census.seats + census.filling.seat_count; seat++) {
        if (seat->team == RINGER_NONE) spectators++;
        else playing[seat->occupant]++;
    }
    rq3_print(server, "people playing %d, fillers %d, other bots %d, spectators %d; %u slots",
              playing[RINGER_OCCUPANT_PERSON], playing[RINGER_OCCUPANT_FILLER], playing[RINGER_OCCUPANT_GUEST],
              spectators, census.filling.slots);
    const Rq3FillSettings *settings = &census.settings;
    int asked = rq3_cvar_integer(server, settings->cvar);
    const char *votes = settings->wanted == settings->owners ? "" : " and the players have voted";
    if (!settings->wanted) rq3_print(server, "%s is %d%s, so no bots are added", settings->cvar, asked, votes);
    else
        rq3_print(server, "%s is %d%s, so it aims for %u players%s", settings->cvar, asked, votes, census.advice.target,
                  reason_for_target(fill, &census));
}
