/* Keeps the server as full as ringer_fill asks, on the library's advice. */
#include "adapter.h"

#include <stdlib.h>

typedef struct {
    RingerSeat seats[Q3_MAX_CLIENTS];
    RingerFilling filling;
    RingerAdvice advice;
} Census;

static bool is_carrying(const RingerQ3 *q3, int client) {
    for (uint32_t i = 0; q3->session && i < q3->view.snapshot.objective_count; i++)
        if (q3->view.objectives[i].carrier == (uint32_t)client) return true;
    return false;
}

/* By what the game tells clients, since a player's state holds another's while it waits for the next round. */
static bool describe_seat(const RingerQ3 *q3, int client, RingerSeat *seat) {
    char text[RQ3_NAME_SIZE];
    rq3_player_info(q3->server, client, "t", text, sizeof text);
    bool ours = q3->ours & rq3_bit(client), is_bot = rq3_entity(q3, client)->server_flags & Q3_SERVER_FLAG_BOT;
    if (!text[0]) return false;
    long team = strtol(text, NULL, 10);
    if (ours && !q3->bots[client].settled) team = q3->bots[client].team;
    ringer_seat_init(seat, sizeof *seat);
    seat->player = (uint32_t)client;
    seat->occupant = ours && q3->bots[client].filler ? RINGER_OCCUPANT_FILLER
                     : ours || is_bot                ? RINGER_OCCUPANT_GUEST
                                                     : RINGER_OCCUPANT_PERSON;
    seat->team = team >= Q3_TEAM_FREE && team <= Q3_TEAM_BLUE ? (uint32_t)team : RINGER_NONE;
    seat->score = rq3_player(q3, client)->lasting[Q3_LASTING_SCORE];
    seat->carrying = is_carrying(q3, client);
    return true;
}

static uint32_t within(int value, int most) { return (uint32_t)(value < 0 ? 0 : value > most ? most : value); }

static bool take_census(const RingerQ3 *q3, Census *census) {
    int gametype = rq3_cvar_integer(q3->server, "g_gametype"), slots = rq3_cvar_integer(q3->server, "sv_maxclients");
    RingerFilling *filling = &census->filling;
    ringer_filling_init(filling, sizeof *filling);
    filling->wanted =
        within(rq3_cvar_integer(q3->server, "ringer_fill"), gametype == Q3_MODE_DUEL ? 2 : Q3_MAX_CLIENTS);
    filling->slots = within(slots - rq3_cvar_integer(q3->server, "sv_privateClients"), Q3_MAX_CLIENTS);
    filling->teams = rq3_mode_has_teams(gametype);
    filling->seats = census->seats;
    for (int client = 0; client < slots && client < Q3_MAX_CLIENTS; client++)
        filling->seat_count += describe_seat(q3, client, &census->seats[filling->seat_count]);
    return !ringer_filling_advise(filling, &census->advice, sizeof census->advice, NULL);
}

static bool has_fillers(const RingerQ3 *q3) {
    FOR_EACH_CLIENT(client, q3->ours) {
        if (q3->bots[client].filler) return true;
    }
    return false;
}

/* Bots leave at once, and arrive only when `may_add`, so that they come one at a time. */
void rq3_fill(RingerQ3 *q3, bool may_add) {
    bool wanted = rq3_cvar_integer(q3->server, "ringer_fill") > 0;
    if (wanted && rq3_cvar_integer(q3->server, "bot_minplayers") > 0) {
        rq3_say(q3->server, "ringer_fill is set, so bot_minplayers is now 0");
        q3->server(Q3_SERVER_SET_CVAR, "bot_minplayers", "0");
    }
    Census census;
    if (!(wanted || has_fillers(q3)) || !take_census(q3, &census)) return;
    if (census.advice.remove_player != RINGER_NONE) {
        q3->server(Q3_SERVER_DROP_CLIENT, WORD(census.advice.remove_player), "made room");
    } else if (census.advice.add_to_team != RINGER_NONE && may_add && !q3->start_failed && !q3->fill_refused) {
        Rq3Bot bot = {.team = (int)census.advice.add_to_team, .filler = true};
        rq3_pick_name(q3, bot.name);
        bot.character = rq3_character_called(q3, bot.name);
        bot.skill = rq3_filler_skill(q3, &bot.character);
        q3->fill_refused = !rq3_add_bot(q3, &bot);
    }
}

void rq3_explain_filling(const RingerQ3 *q3) {
    Census census;
    if (!take_census(q3, &census)) return;
    int playing[RINGER_OCCUPANT_GUEST + 1] = {0}, watching = 0;
    for (const RingerSeat *seat = census.seats; seat < census.seats + census.filling.seat_count; seat++) {
        if (seat->team == RINGER_NONE) watching++;
        else playing[seat->occupant]++;
    }
    rq3_say(q3->server, "people playing %d, fillers %d, other bots %d, spectators %d; %u slots",
            playing[RINGER_OCCUPANT_PERSON], playing[RINGER_OCCUPANT_FILLER], playing[RINGER_OCCUPANT_GUEST], watching,
            census.filling.slots);
    uint32_t wanted = census.filling.wanted, target = census.advice.target;
    int asked = rq3_cvar_integer(q3->server, "ringer_fill");
    if (!wanted) rq3_say(q3->server, "ringer_fill is 0, so no bots are added");
    else
        rq3_say(q3->server, "ringer_fill is %d, so it aims for %u players%s", asked, target,
                q3->fill_refused || q3->start_failed ? ", but a bot could not be added; see above"
                : target < wanted                    ? ", which keeps a slot free"
                : target > wanted                    ? ", which keeps everyone in and the teams even"
                : (int)wanted < asked                ? ", the most that this mode has"
                                                     : "");
}
