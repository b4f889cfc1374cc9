/* The binary interface between a Quake 3 server and its game module, as far as the adapter uses it.
 * The names are our own; the numbers and layouts are fixed by the engine. */
#ifndef RINGER_Q3_ABI_H
#define RINGER_Q3_ABI_H

#include <stddef.h>
#include <stdint.h>

enum { Q3_MAX_CLIENTS = 64, Q3_MAX_ENTITIES = 1024, Q3_NO_ENTITY = 1023, Q3_MAX_TEXT = 1024 };

/* What the server asks of the game. */
enum {
    Q3_GAME_INIT = 0,
    Q3_GAME_SHUTDOWN = 1,
    Q3_GAME_CONNECT = 2,
    Q3_GAME_BEGIN = 3,
    Q3_GAME_USERINFO_CHANGED = 4,
    Q3_GAME_DISCONNECT = 5,
    Q3_GAME_CLIENT_COMMAND = 6,
    Q3_GAME_THINK = 7,
    Q3_GAME_FRAME = 8,
    Q3_GAME_CONSOLE_COMMAND = 9,
    Q3_GAME_BOT_FRAME = 10
};

/* What the game asks of the server. */
enum {
    Q3_SERVER_PRINT = 0,
    Q3_SERVER_ERROR = 1,
    Q3_SERVER_REGISTER_CVAR = 3,
    Q3_SERVER_SET_CVAR = 5,
    Q3_SERVER_READ_CVAR = 7,
    Q3_SERVER_COUNT_WORDS = 8,
    Q3_SERVER_READ_WORD = 9,
    Q3_SERVER_OPEN_FILE = 10,
    Q3_SERVER_READ_FILE = 11,
    Q3_SERVER_CLOSE_FILE = 13,
    Q3_SERVER_LOCATE_GAME_DATA = 15,
    Q3_SERVER_DROP_CLIENT = 16,
    Q3_SERVER_GET_CONFIG = 19,
    Q3_SERVER_GET_USERINFO = 20,
    Q3_SERVER_SET_USERINFO = 21,
    Q3_SERVER_ALLOCATE_BOT = 34,
    Q3_SERVER_FREE_BOT = 35,
    Q3_SERVER_NEXT_BOT_MESSAGE = 210,
    Q3_SERVER_BOT_USERCMD = 211,
    Q3_SERVER_BOT_CLIENT_COMMAND = 402
};

typedef struct {
    int32_t time, angles[3], buttons;
    uint8_t weapon;
    int8_t forward, right, up;
} Q3Usercmd;

enum { Q3_PITCH, Q3_YAW, Q3_ROLL };
enum { Q3_BUTTON_ATTACK = 1, Q3_BUTTON_USE = 4, Q3_BUTTON_WALK = 16 };

/* The leading bytes of each client's record, the same in every mod. */
typedef struct {
    int32_t command_time, move_type, unused0, move_flags, move_timer;
    float origin[3], velocity[3];
    int32_t weapon_time, gravity, speed, delta_angles[3], ground_entity, unused2[8];
    int32_t entity_flags, event_count, events[2], event_parameters[2];
    int32_t outside_event, outside_event_parameter, outside_event_time;
    int32_t client, weapon, unused4;
    float view[3];
    int32_t unused5, hurt_cries, hurt_yaw, hurt_pitch, hurt_amount;
    int32_t stats[16], lasting[16], powerups[16], ammo[16], skulls, unused6[6];
} Q3Player;

enum { Q3_MOVE_NORMAL = 0, Q3_MOVE_DEAD = 3, Q3_MOVE_INTERMISSION = 5 };
enum {
    Q3_MOVE_CROUCHED = 1,
    Q3_MOVE_JUMP_HELD = 2,
    Q3_MOVE_LANDED = 32,
    Q3_MOVE_KNOCKED = 64,
    Q3_MOVE_WATER_JUMP = 256,
    Q3_MOVE_RESPAWNED = 512,
    Q3_MOVE_FOLLOWING = 4096
};
/* Team Arena and OpenArena 0.8 have one more slot before the weapons. */
enum { Q3_STAT_HEALTH = 0, Q3_STAT_HOLDABLE = 1, Q3_STAT_WEAPONS = 2, Q3_STAT_ARMOR = 3, Q3_STAT_MAX_HEALTH = 6 };
enum {
    Q3_LASTING_SCORE = 0,
    Q3_LASTING_TEAM = 3,
    Q3_LASTING_SPAWNS = 4,
    Q3_LASTING_ATTACKER = 6,
    Q3_LASTING_CAPTURES = 14
};
enum { Q3_TEAM_FREE, Q3_TEAM_RED, Q3_TEAM_BLUE, Q3_TEAM_SPECTATOR };
enum { Q3_POWERUP_FIRST = 1, Q3_POWERUP_LAST = 6 }; /* Quad, suit, haste, invisibility, regeneration, flight. */

enum { Q3_POWERUP_RED_FLAG = 7, Q3_POWERUP_BLUE_FLAG, Q3_POWERUP_NEUTRAL_FLAG };

typedef struct {
    int32_t type, start_time, duration;
    float base[3], delta[3];
} Q3Trajectory;

enum { Q3_PATH_LINEAR = 2, Q3_PATH_LINEAR_STOP = 3, Q3_PATH_SINE = 4, Q3_PATH_GRAVITY = 5 };
enum { Q3_PATH_GRAVITY_PULL = 800 }; /* Whatever g_gravity says. */

/* The leading bytes of each entity's record: what clients are sent, then what the server shares with the game. */
typedef struct {
    int32_t number, type, flags;
    Q3Trajectory path, turn;
    int32_t unused0[14], other, second_other, unused1[3], model, item_was_dropped, client, frame, unused3;
    int32_t event, event_parameter, unused4, weapon, unused5[3];

    int32_t unused6[52], linked, unused7, server_flags, unused8, is_brush_model, unused9[13];
    float origin[3], angles[3];
    int32_t owner;
} Q3Entity;

/* An entity of type Q3_TYPE_EVENT + n exists only to carry event n. */
enum {
    Q3_TYPE_GENERAL = 0,
    Q3_TYPE_ITEM = 2,
    Q3_TYPE_MISSILE = 3,
    Q3_TYPE_MOVER = 4,
    Q3_TYPE_TEAM = 12,
    Q3_TYPE_EVENT = 13
};
enum { Q3_FLAG_TELEPORT_TOGGLE = 4, Q3_FLAG_HIDDEN = 128 };
enum { Q3_SERVER_FLAG_BOT = 8 };

enum {
    Q3_EVENT_FOOTSTEP = 1, /* Up to the next: on metal, in a puddle, wading. */
    Q3_EVENT_SWIM = 5,
    Q3_EVENT_FALL_SHORT = 10,
    Q3_EVENT_FALL_FAR = 12,
    Q3_EVENT_PAD = 13,
    Q3_EVENT_JUMP = 14,
    Q3_EVENT_PICKUP = 19,
    Q3_EVENT_FIRE = 23,
    Q3_EVENT_TELEPORT_IN = 42,
    Q3_EVENT_MISSILE_HIT = 50,
    Q3_EVENT_MISSILE_MISS_METAL = 52,
    Q3_EVENT_PAIN = 56,
    Q3_EVENT_OBITUARY = 60,
    Q3_EVENT_MASK = 255 /* The bits above tell a repeated event from the one before. */
};

enum { Q3_WEAPON_GAUNTLET = 1, Q3_WEAPON_MACHINEGUN = 2, Q3_WEAPON_RAILGUN = 7 };

enum {
    Q3_ITEM_RED_FLAG = 34,
    Q3_ITEM_BLUE_FLAG,
    Q3_ITEM_NEUTRAL_FLAG = 46,
    Q3_ITEM_RED_SKULL,
    Q3_ITEM_BLUE_SKULL,
    Q3_ITEM_FIRST_POINT = 52
};

/* By g_gametype. Team Arena ends with the harvester. */
enum {
    Q3_MODE_DUEL = 1,
    Q3_MODE_TEAMS = 3,
    Q3_MODE_FLAGS,
    Q3_MODE_ONE_FLAG,
    Q3_MODE_OVERLOAD,
    Q3_MODE_HARVESTER,
    Q3_MODE_ELIMINATION,
    Q3_MODE_FLAG_ELIMINATION,
    Q3_MODE_LAST_MAN_STANDING,
    Q3_MODE_DOUBLE_DOMINATION,
    Q3_MODE_DOMINATION
};

/* The texts that the server keeps every client told of. */
enum { Q3_CONFIG_WARMUP = 5, Q3_CONFIG_SCORES = 6, Q3_CONFIG_PLAYERS = 544 };

#define Q3_ASSERT(name, condition) typedef char q3_assert_##name[(condition) ? 1 : -1]
Q3_ASSERT(usercmd_size, sizeof(Q3Usercmd) == 24);
Q3_ASSERT(player_stats, offsetof(Q3Player, stats) == 184);
Q3_ASSERT(player_size, sizeof(Q3Player) == 468);
Q3_ASSERT(entity_event, offsetof(Q3Entity, event) == 180);
Q3_ASSERT(entity_linked, offsetof(Q3Entity, linked) == 416);
Q3_ASSERT(entity_origin, offsetof(Q3Entity, origin) == 488);

#endif
