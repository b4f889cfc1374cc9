#include "events.h"

#include <stdlib.h>

enum { MAX_EVENTS = 2048 }; /* A few for every player, and one for every entity. */

struct Rq3Events {
    uint32_t count;
    RingerEvent list[MAX_EVENTS];
};

Rq3Events *rq3_events_create(void) {
    Rq3Events *events = calloc(1, sizeof *events);
    for (int i = 0; events && i < MAX_EVENTS; i++) ringer_event_init(&events->list[i], sizeof *events->list);
    return events;
}

RingerEvent *rq3_events_add(Rq3Events *events, uint32_t kind, int client, const float position[3]) {
    if (events->count < MAX_EVENTS) events->count++;
    RingerEvent *event = &events->list[events->count - 1];
    event->kind = kind;
    event->player = rq3_player_id(client);
    event->position = rq3_vector(position);
    return event;
}

void rq3_events_list(const Rq3Events *events, RingerSnapshot *snapshot) {
    snapshot->events = events->list;
    snapshot->event_count = events->count;
}

void rq3_events_clear(Rq3Events *events) { events->count = 0; }
