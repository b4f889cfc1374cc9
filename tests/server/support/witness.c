/* Linked into a copy of the drop-in module with --wrap, to print what the adapter tells the library. */
#include "ringer.h"

#include <stdio.h>

RingerStatus __real_ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot);

RingerStatus __wrap_ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot) {
    static const char *const KINDS[] = {"Footstep", "Jump",        "Land", "Pad",    "Teleport", "Fire", "Explosion",
                                        "Pickup",   "ItemRespawn", "Pain", "Damage", "Death",    "Score"};
    for (const RingerEvent *event = snapshot->events; event < snapshot->events + snapshot->event_count; event++)
        fprintf(stderr, "Saw%s: %d %d %d %d\n", KINDS[event->kind], (int)event->player, (int)event->other,
                (int)event->amount, (int)event->weapon);
    const RingerPlayer *first = snapshot->players;
    if (snapshot->player_count)
        fprintf(stderr, "SawPlayer: %d %d %u %d\n", first->health, first->armor, first->weapons,
                first->ammo[first->weapon]);
    fprintf(stderr, "SawLists: %u %u %u %u\n", snapshot->player_count, snapshot->missile_count, snapshot->item_count,
            snapshot->mover_count);
    return __real_ringer_session_submit(session, snapshot);
}
