#include "snapshot.h"
#include "entities.h"
#include "players.h"

#include <stdlib.h>

struct Rq3Snapshot {
    const Rq3Game *game;
    Rq3Events *events;
    Rq3Pickups *pickups;
    Rq3Objectives *objectives;
    Rq3Players *players;
    Rq3Entities *entities;
    RingerSnapshot lists; /* They point into the parts above. */
};

Rq3Snapshot *rq3_snapshot_create(const Rq3Game *game, const Rq3Numbering *numbering, int gametype) {
    Rq3Snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (!snapshot) return NULL;
    snapshot->game = game;
    snapshot->events = rq3_events_create();
    snapshot->pickups = rq3_pickups_create(game, snapshot->events);
    snapshot->objectives = rq3_objectives_create(game, numbering, gametype);
    snapshot->players = rq3_players_create(game, numbering, snapshot->events, snapshot->pickups);
    snapshot->entities = rq3_entities_create(game, numbering, snapshot->events, snapshot->pickups, snapshot->objectives,
                                             snapshot->players);
    if (!snapshot->events || !snapshot->pickups || !snapshot->objectives || !snapshot->players || !snapshot->entities) {
        rq3_snapshot_destroy(snapshot);
        return NULL;
    }
    ringer_snapshot_init(&snapshot->lists, sizeof snapshot->lists);
    /* Whatever is under way happened before the session began. */
    rq3_snapshot_update(snapshot);
    rq3_snapshot_clear_events(snapshot);
    return snapshot;
}

void rq3_snapshot_destroy(Rq3Snapshot *snapshot) {
    if (!snapshot) return;
    free(snapshot->entities);
    free(snapshot->players);
    free(snapshot->objectives);
    free(snapshot->pickups);
    free(snapshot->events);
    free(snapshot);
}

/* Players come first, since they hold the evidence of who took the items that the entities show to be gone. */
void rq3_snapshot_update(Rq3Snapshot *snapshot) {
    snapshot->lists.time_ms = snapshot->game->time;
    rq3_players_read(snapshot->players, &snapshot->lists);
    rq3_entities_read(snapshot->entities, &snapshot->lists);
    rq3_players_add_unannounced_deaths(snapshot->players);
    rq3_pickups_end_frame(snapshot->pickups);
    rq3_objectives_read(snapshot->objectives, &snapshot->lists);
    rq3_events_list(snapshot->events, &snapshot->lists);
}

void rq3_snapshot_update_scores(Rq3Snapshot *snapshot) {
    snapshot->lists.red_score = rq3_configstring_integer(snapshot->game->server, Q3_CS_SCORES1);
    snapshot->lists.blue_score = rq3_configstring_integer(snapshot->game->server, Q3_CS_SCORES2);
}

const RingerSnapshot *rq3_snapshot_get(const Rq3Snapshot *snapshot) { return &snapshot->lists; }

void rq3_snapshot_read_player_events(Rq3Snapshot *snapshot, int client) {
    rq3_players_read_events(snapshot->players, client);
}

void rq3_snapshot_clear_events(Rq3Snapshot *snapshot) {
    rq3_events_clear(snapshot->events);
    rq3_events_list(snapshot->events, &snapshot->lists);
}

void rq3_snapshot_forget_client(Rq3Snapshot *snapshot, int client) { rq3_players_forget(snapshot->players, client); }
