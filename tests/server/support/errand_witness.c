/* Linked into a copy of the drop-in module with --wrap. It watches a lone bot that is sent to an item, and ends the
 * script's doze once the bot is there. A player cannot take an item that is away or of no use, so it tells apart
 * taking the item from only touching its place, by the game's own measure of touching. */
#define _GNU_SOURCE
#include "ringer.h"

#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

RingerStatus __real_ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot);
RingerStatus __real_ringer_bot_send(RingerSession *session, RingerBot bot, const RingerVec3 *place);

static RingerVec3 item;
static bool under_way;

RingerStatus __wrap_ringer_bot_send(RingerSession *session, RingerBot bot, const RingerVec3 *place) {
    under_way = place != NULL;
    if (place) item = *place;
    return __real_ringer_bot_send(session, bot, place);
}

static bool touches(const RingerPlayer *player) {
    RingerVec3 at = player->origin;
    return player->life == RINGER_LIFE_ALIVE && at.x - item.x <= 44 && at.x - item.x >= -50 &&
           fabsf(at.y - item.y) <= 36 && fabsf(at.z - item.z) <= 36;
}

static bool was_taken(const RingerSnapshot *snapshot) {
    for (const RingerEvent *event = snapshot->events; event < snapshot->events + snapshot->event_count; event++) {
        RingerVec3 at = event->position;
        if (event->kind == RINGER_EVENT_PICKUP && hypotf(hypotf(at.x - item.x, at.y - item.y), at.z - item.z) < 8)
            return true;
    }
    return false;
}

RingerStatus __wrap_ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot) {
    bool taken = under_way && was_taken(snapshot);
    if (taken || (under_way && snapshot->player_count && touches(snapshot->players))) {
        under_way = false;
        fputs(taken ? "SawTaken\n" : "SawTouched\n", stderr);
        void *symbol = dlsym(RTLD_DEFAULT, "clock_wake");
        void (*wake)(void);
        memcpy(&wake, &symbol, sizeof wake);
        wake();
    }
    return __real_ringer_session_submit(session, snapshot);
}
