/* The events that have happened since the library was last given a snapshot. */
#ifndef RINGER_Q3_EVENTS_H
#define RINGER_Q3_EVENTS_H

#include "game.h"

typedef struct Rq3Events Rq3Events;

/* Null if memory has run out. The caller frees it. */
Rq3Events *rq3_events_create(void);

/* The caller fills in whatever else the kind has. Once the list is full, each new event replaces the last. */
RingerEvent *rq3_events_add(Rq3Events *events, uint32_t kind, int client, const float position[3]);

/* Points the snapshot at the events so far. */
void rq3_events_list(const Rq3Events *events, RingerSnapshot *snapshot);

void rq3_events_clear(Rq3Events *events);

#endif
