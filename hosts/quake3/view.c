/* The snapshot that is kept up to date from the game's memory. */
#include "adapter.h"

#include <string.h>

void rq3_view_reset(RingerQ3 *q3) {
    Rq3View *view = &q3->view;
    memset(view, 0, sizeof *view);
    for (int i = 0; i < Q3_MAX_CLIENTS; i++) ringer_player_init(&view->players[i], sizeof *view->players);
    for (int i = 0; i < RQ3_MAX_EVENTS; i++) ringer_event_init(&view->events[i], sizeof *view->events);
    for (int i = 0; i < Q3_MAX_ENTITIES; i++) {
        ringer_missile_init(&view->missiles[i], sizeof *view->missiles);
        ringer_item_init(&view->items[i], sizeof *view->items);
        ringer_mover_init(&view->movers[i], sizeof *view->movers);
    }
    RingerSnapshot *snapshot = &view->snapshot;
    ringer_snapshot_init(snapshot, sizeof *snapshot);
    snapshot->players = view->players;
    snapshot->missiles = view->missiles;
    snapshot->items = view->items;
    snapshot->movers = view->movers;
    snapshot->objectives = view->objectives;
    snapshot->events = view->events;

    /* Whatever is under way happened before the session began. */
    rq3_view_look(q3);
    snapshot->event_count = 0;
}

/* Replaces the lists, and adds to the events. */
void rq3_view_look(RingerQ3 *q3) {
    q3->view.snapshot.time_ms = q3->view.time = q3->time;
    rq3_read_players(q3);
    rq3_read_entities(q3);
    q3->view.sounded = 0;
    rq3_read_objectives(q3);
}

/* The caller fills in whatever else the kind names. Once the list is full, each new event replaces the last. */
RingerEvent *rq3_view_add_event(RingerQ3 *q3, uint32_t kind, int client, const float position[3]) {
    uint32_t *count = &q3->view.snapshot.event_count;
    if (*count < RQ3_MAX_EVENTS) ++*count;
    RingerEvent *event = &q3->view.events[*count - 1];
    event->kind = kind;
    event->player = rq3_player_id(client);
    event->position = rq3_vector(position);
    return event;
}
