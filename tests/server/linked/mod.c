/* A mod of our own that links the adapter, just as docs/mod.md says: a deathmatch with one gun, whose number is the
 * cvar mod_gun. Everyone carries an item of the mod's own, and is reported for using it.
 * The library's scene stands in for the movement code that a real mod has. */
#include "q3_abi.h"
#include "ringer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The names that the manual's code expects of a mod. */
#define Q_EXPORT
enum { GAME_INIT = Q3_GAME_INIT, GAME_SHUTDOWN = Q3_GAME_SHUTDOWN, G_LOCATE_GAME_DATA = Q3_G_LOCATE_GAME_DATA };
enum { G_SEND_SERVER_COMMAND = Q3_G_SEND_SERVER_COMMAND, G_SET_CONFIGSTRING = Q3_G_SET_CONFIGSTRING };
typedef Q3Entity gentity_t;
typedef Q3PlayerState playerState_t;
static intptr_t (*syscall)(intptr_t call, ...);
static const struct {
    int quantity;
    const char *classname;
} bg_itemlist[] = {{0, NULL}, {1, "holdable_charm"}};
static const int bg_numItems = sizeof bg_itemlist / sizeof *bg_itemlist;

#include "mod_glue.h"

enum { STAT_HOLDABLE_ITEM = 1, STAT_WEAPONS = 2, STAT_MAX_HEALTH = 6, EV_FIRE_WEAPON = 23 };
enum { PERS_SPAWN_COUNT = 4, PERS_ATTACKER = 6 };
enum { SERVER_GET_USERCMD = 36, FRAME_MS = 50, REFIRE_MS = 100, DAMAGE = 7, FULL_HEALTH = 100, MOST_THINGS = 1024 };

static Q3Entity entities[Q3_MAX_CLIENTS];
static Q3PlayerState states[Q3_MAX_CLIENTS];
static RingerPlayer bodies[Q3_MAX_CLIENTS];
static RingerEntity things[MOST_THINGS];
static uint32_t thing_count, next_thing;
static RingerScene *scene;
static int gun;

void dllEntry(intptr_t (*server)(intptr_t call, ...)) { syscall = server; }

static void load_map(void) {
    char map[64], path[sizeof map + sizeof "maps/.bsp"];
    int32_t file;
    syscall(Q3_G_CVAR_VARIABLE_STRING_BUFFER, "mapname", map, sizeof map);
    snprintf(path, sizeof path, "maps/%s.bsp", map);
    size_t length = (size_t)(int)syscall(Q3_G_FS_FOPEN_FILE, path, &file, (intptr_t)0);
    void *bytes = calloc(1, length);
    syscall(Q3_G_FS_READ, bytes, length, (intptr_t)file);
    syscall(Q3_G_FS_FCLOSE_FILE, (intptr_t)file);
    RingerLevel *level;
    RingerError error;
    if (ringer_level_create_from_bsp(bytes, length, NULL, &level, &error) ||
        ringer_scene_create(level, NULL, &scene, &error) ||
        ringer_level_get_entities(level, things, MOST_THINGS, sizeof *things, &thing_count, &error))
        syscall(Q3_G_ERROR, error.message);
    ringer_level_destroy(level);
    free(bytes);
}

static void start(void) {
    syscall(Q3_G_CVAR_REGISTER, NULL, "g_gravity", "800", (intptr_t)0);
    syscall(Q3_G_CVAR_REGISTER, NULL, "g_speed", "320", (intptr_t)0);
    char number[16];
    syscall(Q3_G_CVAR_REGISTER, NULL, "mod_gun", "2", (intptr_t)0);
    syscall(Q3_G_CVAR_VARIABLE_STRING_BUFFER, "mod_gun", number, sizeof number);
    gun = atoi(number);
    load_map();
    for (uint32_t client = 0; client < Q3_MAX_CLIENTS; client++) {
        ringer_player_init(&bodies[client], sizeof *bodies);
        bodies[client].id = client;
        bodies[client].life = RINGER_LIFE_ABSENT;
    }
    trap_LocateGameData(entities, Q3_MAX_CLIENTS, sizeof *entities, states, sizeof *states);
}

static void spawn(int client) {
    do next_thing = (next_thing + 1) % thing_count;
    while (things[next_thing].kind != RINGER_ENTITY_SPAWN);
    Q3PlayerState *state = &states[client];
    bodies[client].life = RINGER_LIFE_ALIVE;
    bodies[client].origin = things[next_thing].position;
    state->clientNum = client;
    state->weapon = gun;
    state->ammo[gun] = -1;
    state->stats[STAT_WEAPONS] = 1 << gun;
    state->stats[STAT_HOLDABLE_ITEM] = 1;
    state->stats[Q3_STAT_HEALTH] = state->stats[STAT_MAX_HEALTH] = FULL_HEALTH;
    state->persistant[PERS_SPAWN_COUNT]++;
}

static void fire(int client) {
    const RingerPlayer *body = &bodies[client];
    const float radians = 0.017453292f, eye = 26, range = 8192, level = range * cosf(body->pitch * radians);
    RingerSweep shot;
    RingerHit hit;
    ringer_sweep_init(&shot, sizeof shot);
    shot.from = (RingerVec3){body->origin.x, body->origin.y, body->origin.z + eye};
    shot.to =
        (RingerVec3){shot.from.x + level * cosf(body->yaw * radians), shot.from.y + level * sinf(body->yaw * radians),
                     shot.from.z - range * sinf(body->pitch * radians)};
    shot.mask |= RINGER_CONTENTS_BODY;
    shot.ignore = body->id;
    states[client].weaponTime = REFIRE_MS;
    states[client].events[states[client].eventSequence++ & 1] = EV_FIRE_WEAPON;
    if (ringer_scene_sweep(scene, &shot, &hit, sizeof hit) || hit.player == RINGER_NONE) return;
    states[hit.player].persistant[PERS_ATTACKER] = client;
    if ((states[hit.player].stats[Q3_STAT_HEALTH] -= DAMAGE) > 0) return;
    char line[64];
    snprintf(line, sizeof line, "Kill: %d %d 3: shot\n", client, (int)hit.player);
    syscall(Q3_G_PRINT, line);
    spawn((int)hit.player);
}

static void run_client(int client, int time) {
    Q3Usercmd keys;
    RingerCommand command;
    RingerTouchReport touched;
    RingerPlayer *body = &bodies[client];
    Q3PlayerState *state = &states[client];
    syscall(SERVER_GET_USERCMD, (intptr_t)client, &keys);
    ringer_command_init(&command, sizeof command);
    command.pitch = (float)(int16_t)keys.angles[Q3_PITCH] * 360 / 65536;
    command.yaw = (float)(int16_t)keys.angles[Q3_YAW] * 360 / 65536;
    command.forward = keys.forwardmove, command.right = keys.rightmove, command.up = keys.upmove;
    ringer_scene_move(scene, body, &command, FRAME_MS, NULL, 0);
    if (ringer_scene_touch(scene, body, &touched, sizeof touched) || touched.damage_per_second > 0) spawn(client);
    if ((state->weaponTime -= FRAME_MS) <= 0 && (keys.buttons & Q3_BUTTON_ATTACK)) fire(client);
    if (keys.buttons & Q3_BUTTON_USE_HOLDABLE) syscall(Q3_G_PRINT, "The charm is used\n");

    state->commandTime = time;
    state->origin[0] = body->origin.x, state->origin[1] = body->origin.y, state->origin[2] = body->origin.z;
    state->velocity[0] = body->velocity.x, state->velocity[1] = body->velocity.y, state->velocity[2] = body->velocity.z;
    state->viewangles[Q3_PITCH] = body->pitch, state->viewangles[Q3_YAW] = body->yaw;
    state->groundEntityNum = body->flags & RINGER_BODY_GROUNDED ? Q3_ENTITYNUM_NONE - 1 : Q3_ENTITYNUM_NONE;
    state->pm_flags = body->flags & RINGER_BODY_JUMP_HELD ? Q3_PMF_JUMP_HELD : 0;
}

static void run_frame(int time) {
    RingerSnapshot all;
    ringer_snapshot_init(&all, sizeof all);
    all.players = bodies, all.player_count = Q3_MAX_CLIENTS;
    ringer_scene_place(scene, &all);
    for (int client = 0; client < Q3_MAX_CLIENTS; client++)
        if (bodies[client].life == RINGER_LIFE_ALIVE) run_client(client, time);
}

intptr_t game_main(int call, int first, int second, int third) {
    (void)second, (void)third;
    switch (call) {
    case Q3_GAME_INIT: start(); break;
    case Q3_GAME_SHUTDOWN: ringer_scene_destroy(scene); break;
    case Q3_GAME_CLIENT_BEGIN: spawn(first); break;
    case Q3_GAME_CLIENT_DISCONNECT: bodies[first].life = RINGER_LIFE_ABSENT; break;
    case Q3_GAME_RUN_FRAME: run_frame(first); break;
    default: break;
    }
    return 0;
}
