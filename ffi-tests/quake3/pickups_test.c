/* Who the Quake 3 adapter says took an item, in scenes that a real match brings about only by chance. */
#include "snapshot.h"

#undef COUNT_OF
#include "../harness.h"

enum { ANN, BOB, PLAYERS, FIRST = Q3_MAX_CLIENTS, SECOND, ENTITIES };
enum { ARMOR = 2, LAUNCHER = 12, ROCKETS = 5 };
enum { EV_ITEM_PICKUP = 19, EV_PAIN = 56, STAT_ARMOR = 3, STAT_MAX_HEALTH = 6 };

static Rq3Game game;
static Rq3Numbering numbering;
static Rq3Snapshot *snapshot;
static Q3Entity entities[ENTITIES];
static Q3PlayerState players[PLAYERS];

static void lay(int number, int kind, bool dropped, float x) {
    entities[number] = (Q3Entity){.s = {.eType = Q3_ET_ITEM, .modelindex = kind, .modelindex2 = dropped},
                                  .r = {.linked = 1, .currentOrigin = {x, 0, 0}}};
}

/* Everything stands along one line. */
static void begin(float ann_x, float bob_x) {
    game.entities = (char *)entities, game.entity_size = sizeof *entities, game.entity_count = ENTITIES;
    game.clients = (char *)players, game.client_size = sizeof *players, game.in_game = rq3_bit(ANN) | rq3_bit(BOB);
    const char quake3[] = "name = 'quake3'";
    ringer_mod_create_from_toml(quake3, strlen(quake3), &game.mod.handle, NULL);
    ringer_mod_get_info(game.mod.handle, &game.mod.info, sizeof game.mod.info);
    for (uint32_t number = 0; number < Q3_MAX_ITEMS; number++)
        numbering.item_kinds[number] = number, numbering.item_classes[number] = "";
    for (int client = 0; client < PLAYERS; client++) {
        players[client] = (Q3PlayerState){.clientNum = client, .origin = {client == ANN ? ann_x : bob_x, 0, 0}};
        players[client].stats[Q3_STAT_HEALTH] = players[client].stats[STAT_MAX_HEALTH] = 100;
    }
    snapshot = rq3_snapshot_create(&game, &numbering, 0);
}

static void sound(int client, int event, int parameter) {
    players[client].externalEvent = event;
    players[client].externalEventParm = parameter;
}

static void free_entity(int number) { memset(&entities[number], 0, sizeof *entities); }

/* Ends the scene, and clears it for the next. */
static void check_pickups(int by_ann, int by_bob) {
    int counts[PLAYERS] = {0};
    rq3_snapshot_update(snapshot);
    const RingerSnapshot *lists = rq3_snapshot_get(snapshot);
    for (const RingerEvent *event = lists->events; event < lists->events + lists->event_count; event++)
        if (event->kind == RINGER_EVENT_PICKUP && CHECK(event->player < PLAYERS)) counts[event->player]++;
    CHECK(counts[ANN] == by_ann);
    CHECK(counts[BOB] == by_bob);
    rq3_snapshot_destroy(snapshot);
    ringer_mod_destroy(game.mod.handle);
    memset(entities, 0, sizeof entities);
}

TEST(a_dropped_item_that_expires_beside_players_is_taken_by_nobody) {
    lay(FIRST, LAUNCHER, true, 0);
    begin(56, -62);
    free_entity(FIRST);
    sound(BOB, EV_PAIN, 80);
    check_pickups(0, 0);
}

TEST(a_taker_whose_sound_was_replaced_is_known_by_touching) {
    lay(FIRST, LAUNCHER, true, 0);
    begin(-49, 46);
    free_entity(FIRST);
    sound(ANN, EV_PAIN, 80);
    sound(BOB, EV_PAIN, 80);
    check_pickups(1, 0);
}

TEST(of_two_who_touch_and_cry_out_the_one_who_gained_is_the_taker) {
    lay(FIRST, ARMOR, false, 0);
    begin(40, -10);
    entities[FIRST].s.eFlags = Q3_EF_NODRAW;
    players[ANN].stats[STAT_ARMOR] = 45;
    sound(ANN, EV_PAIN, 80);
    sound(BOB, EV_PAIN, 80);
    check_pickups(1, 0);
}

TEST(two_like_items_taken_at_once_go_each_to_its_taker) {
    lay(FIRST, LAUNCHER, true, 150);
    lay(SECOND, LAUNCHER, true, -20);
    begin(0, 170);
    free_entity(FIRST), free_entity(SECOND);
    for (int client = 0; client < PLAYERS; client++) {
        players[client].ammo[ROCKETS] = 10;
        sound(client, EV_ITEM_PICKUP, LAUNCHER);
    }
    check_pickups(1, 1);
}

/* It has moved on since the last look, so the wrong player seems to touch it. */
TEST(an_item_in_flight_goes_to_whoever_gained_it) {
    lay(FIRST, ARMOR, false, 90);
    lay(SECOND, LAUNCHER, true, 0);
    begin(60, -49);
    entities[FIRST].s.eFlags = Q3_EF_NODRAW;
    free_entity(SECOND);
    players[ANN].ammo[ROCKETS] = 10;
    sound(ANN, EV_ITEM_PICKUP, ARMOR);
    check_pickups(2, 0);
}
