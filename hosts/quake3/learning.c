#include "learning.h"

#include <stdio.h>

/* Another preset is taken when it is right in so many more steps: a twentieth of those that the library keeps. */
enum { LEAD = 20 };
/* Rules fit badly if they predict less than this share of at least so many steps. */
enum { BAD_PERCENT = 90, FEWEST_STEPS = 100 };

static RingerMovementFit fit_of(RingerSession *session, uint32_t preset) {
    RingerMovementFit fit = {0};
    ringer_session_get_movement_fit(session, preset, &fit, sizeof fit);
    return fit;
}

static int percent(RingerMovementFit fit) { return (int)(100 * fit.agreed / fit.steps); }

void rq3_learning_start(RingerSession *session, const Rq3Cvars *cvars) {
    ringer_session_set_learning(session, RINGER_LEARN_MOVEMENT | (cvars->learns ? RINGER_LEARN_WEAPONS : 0u));
}

void rq3_learning_poll(RingerQ3Server server, RingerSession *session, const Rq3Cvars *cvars) {
    if (!session || !cvars->finds_handling) return;
    RingerMovementFit present = fit_of(session, RINGER_NONE);
    for (const Rq3Handling *each = RQ3_HANDLINGS; each->name; each++) {
        RingerMovementFit fit = fit_of(session, each->preset);
        if (fit.agreed < present.agreed + LEAD || each->preset == cvars->handling) continue;
        rq3_print(
            server,
            "%s movement predicts %d percent of the bots' steps, and the present rules %d percent: changing to it",
            each->name, percent(fit), percent(present));
        server(Q3_G_CVAR_SET, "ringer_movement_found", each->name);
    }
}

/* The speed that the game gives all those of the bots that are alive and hold no powerup. 0 if they differ. */
static int32_t common_speed(const Rq3Game *game, uint64_t bots) {
    int32_t speed = 0;
    FOR_EACH_CLIENT(client, bots & game->in_game) {
        const Q3PlayerState *state = rq3_player_state(game, client);
        bool is_plain = rq3_life(game, client) == RINGER_LIFE_ALIVE;
        for (int slot = 0; slot < COUNT_OF(state->powerups); slot++) is_plain &= !state->powerups[slot];
        if (is_plain && speed && state->speed != speed) return 0;
        if (is_plain) speed = state->speed;
    }
    return speed;
}

bool rq3_learning_find_speed(const Rq3Game *game, uint64_t bots, RingerSession *session, const Rq3Cvars *cvars) {
    RingerMovementFit fit = fit_of(session, RINGER_NONE);
    if (!cvars->learns || fit.steps < FEWEST_STEPS || percent(fit) >= BAD_PERCENT) return false;
    int32_t speed = common_speed(game, bots), usual = rq3_cvar_integer(game->server, "g_speed");
    if (speed <= 0 || usual <= 0 || (float)speed == cvars->speed) return false;
    char scale[RQ3_NAME_SIZE];
    snprintf(scale, sizeof scale, "%.5f", (double)speed / usual);
    game->server(Q3_G_CVAR_SET, "ringer_speed_found", scale);
    rq3_print(game->server, "the bots run at %d, not %g: changing to that", speed, (double)cvars->speed);
    return true;
}

static void print_weapon(RingerQ3Server server, uint32_t number, const RingerWeaponRules *weapon) {
    rq3_print(server,
              "learned weapon %u: damage = %g, refire_ms = %u, speed = %g, gravity = %g, loft = %.2f, "
              "splash_damage = %g, splash_radius = %g",
              number, (double)weapon->damage, weapon->refire_ms, (double)weapon->speed, (double)weapon->gravity,
              (double)weapon->loft, (double)weapon->splash_damage, (double)weapon->splash_radius);
}

void rq3_learning_print_status(RingerQ3Server server, RingerSession *session, const Rq3Cvars *cvars) {
    RingerMovementFit fit = fit_of(session, RINGER_NONE);
    const char *name = "the game's";
    for (const Rq3Handling *each = RQ3_HANDLINGS; each->name; each++)
        if (each->preset == cvars->handling) name = each->name;
    if (fit.steps)
        rq3_print(server, "%s movement predicts %d percent of the last %u steps", name, percent(fit), fit.steps);
    for (uint32_t number = 0; number < RINGER_MAX_WEAPONS; number++) {
        RingerWeaponRules weapon;
        if (!ringer_session_get_learned_weapon(session, number, &weapon, sizeof weapon))
            print_weapon(server, number, &weapon);
    }
}
