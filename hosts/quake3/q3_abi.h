/* The binary interface between a Quake 3 server and its game module, as far as the adapter uses it.
 * The numbers and layouts are fixed by the engine. Fields have the engine's own spelling, as do constants after their
 * Q3_, so that a modder can look them up. */
#ifndef RINGER_Q3_ABI_H
#define RINGER_Q3_ABI_H

#include <stddef.h>
#include <stdint.h>

enum { Q3_MAX_CLIENTS = 64, Q3_MAX_GENTITIES = 1024, Q3_ENTITYNUM_NONE = 1023, Q3_MAX_STRING_CHARS = 1024 };
enum { Q3_MAX_ITEMS = 256 };

/* The calls to vmMain. */
enum {
    Q3_GAME_INIT = 0,
    Q3_GAME_SHUTDOWN = 1,
    Q3_GAME_CLIENT_CONNECT = 2,
    Q3_GAME_CLIENT_BEGIN = 3,
    Q3_GAME_CLIENT_USERINFO_CHANGED = 4,
    Q3_GAME_CLIENT_DISCONNECT = 5,
    Q3_GAME_CLIENT_COMMAND = 6,
    Q3_GAME_CLIENT_THINK = 7,
    Q3_GAME_RUN_FRAME = 8,
    Q3_GAME_CONSOLE_COMMAND = 9,
    Q3_BOTAI_START_FRAME = 10
};

/* The system calls. */
enum {
    Q3_G_PRINT = 0,
    Q3_G_ERROR = 1,
    Q3_G_MILLISECONDS = 2,
    Q3_G_CVAR_REGISTER = 3,
    Q3_G_CVAR_SET = 5,
    Q3_G_CVAR_VARIABLE_STRING_BUFFER = 7,
    Q3_G_ARGC = 8,
    Q3_G_ARGV = 9,
    Q3_G_FS_FOPEN_FILE = 10,
    Q3_G_FS_READ = 11,
    Q3_G_FS_FCLOSE_FILE = 13,
    Q3_G_SEND_CONSOLE_COMMAND = 14,
    Q3_G_LOCATE_GAME_DATA = 15,
    Q3_G_DROP_CLIENT = 16,
    Q3_G_SEND_SERVER_COMMAND = 17,
    Q3_G_SET_CONFIGSTRING = 18,
    Q3_G_GET_CONFIGSTRING = 19,
    Q3_G_GET_USERINFO = 20,
    Q3_G_SET_USERINFO = 21,
    Q3_G_BOT_ALLOCATE_CLIENT = 34,
    Q3_G_BOT_FREE_CLIENT = 35,
    Q3_G_FS_GETFILELIST = 38,
    Q3_BOTLIB_GET_CONSOLE_MESSAGE = 210,
    Q3_BOTLIB_USER_COMMAND = 211,
    Q3_BOTLIB_EA_COMMAND = 402
};

enum { Q3_EXEC_INSERT = 1 }; /* A console command that runs before those that are waiting. */

/* usercmd_t */
typedef struct {
    int32_t serverTime, angles[3], buttons;
    uint8_t weapon;
    int8_t forwardmove, rightmove, upmove;
} Q3Usercmd;

enum { Q3_PITCH, Q3_YAW, Q3_ROLL };
enum { Q3_BUTTON_ATTACK = 1, Q3_BUTTON_USE_HOLDABLE = 4, Q3_BUTTON_WALKING = 16 };

/* playerState_t, with which each client's record starts in every mod. */
typedef struct {
    int32_t commandTime, pm_type, unused0, pm_flags, pm_time;
    float origin[3], velocity[3];
    int32_t weaponTime, gravity, speed, delta_angles[3], groundEntityNum, unused1[8];
    int32_t eFlags, eventSequence, events[2], eventParms[2];
    int32_t externalEvent, externalEventParm, externalEventTime;
    int32_t clientNum, weapon, unused2;
    float viewangles[3];
    int32_t unused3, damageEvent, damageYaw, damagePitch, damageCount;
    int32_t stats[16], persistant[16], powerups[16], ammo[16], generic1, unused4[6];
} Q3PlayerState;

enum { Q3_PM_NORMAL = 0, Q3_PM_DEAD = 3, Q3_PM_INTERMISSION = 5 };
enum {
    Q3_PMF_DUCKED = 1,
    Q3_PMF_JUMP_HELD = 2,
    Q3_PMF_TIME_LAND = 32,
    Q3_PMF_TIME_KNOCKBACK = 64,
    Q3_PMF_TIME_WATERJUMP = 256,
    Q3_PMF_RESPAWNED = 512,
    Q3_PMF_FOLLOW = 4096
};
enum { Q3_STAT_HEALTH = 0, Q3_PERS_SCORE = 0 }; /* The other slots differ between mods. */
enum { Q3_TEAM_FREE, Q3_TEAM_RED, Q3_TEAM_BLUE, Q3_TEAM_SPECTATOR };

/* trajectory_t */
typedef struct {
    int32_t trType, trTime, trDuration;
    float trBase[3], trDelta[3];
} Q3Trajectory;

enum { Q3_TR_LINEAR = 2, Q3_TR_LINEAR_STOP = 3, Q3_TR_SINE = 4, Q3_TR_GRAVITY = 5 };
enum { Q3_DEFAULT_GRAVITY = 800 }; /* Trajectories fall by this, whatever g_gravity says. */

/* entityState_t: what clients are sent. For an item, modelindex is its number and modelindex2 marks it as dropped. */
typedef struct {
    int32_t number, eType, eFlags;
    Q3Trajectory pos, apos;
    int32_t unused0[14], otherEntityNum, otherEntityNum2, unused1[3], modelindex, modelindex2, clientNum, frame;
    int32_t unused2, event, eventParm, unused3, weapon, unused4[3];
} Q3EntityState;

/* entityShared_t: what the server shares with the game. */
typedef struct {
    int32_t unused0[52], linked, unused1, svFlags, unused2, bmodel, unused3[13];
    float currentOrigin[3], currentAngles[3];
    int32_t ownerNum;
} Q3EntityShared;

/* sharedEntity_t, with which each gentity_t starts. */
typedef struct {
    Q3EntityState s;
    Q3EntityShared r;
} Q3Entity;

enum { Q3_ET_GENERAL = 0, Q3_ET_ITEM = 2, Q3_ET_MISSILE = 3, Q3_ET_MOVER = 4, Q3_ET_TEAM = 12 };
enum { Q3_EF_TELEPORT_BIT = 4, Q3_EF_NODRAW = 128 };
enum { Q3_SVF_BOT = 8 };

enum { Q3_EVENT_MASK = 255 }; /* The bits above tell a repeated event from the one before. */

enum { Q3_WP_NONE = 0, Q3_WP_GAUNTLET = 1, Q3_WP_MACHINEGUN = 2, Q3_WP_RAILGUN = 7 };
enum { Q3_GT_TOURNAMENT = 1, Q3_GT_TEAM = 3 };

/* Configstrings. */
enum { Q3_MAX_CONFIGSTRINGS = 1024, Q3_MAX_GAMESTATE_CHARS = 16000, Q3_CS_SYSTEMINFO = 1 };
enum { Q3_CS_WARMUP = 5, Q3_CS_SCORES1 = 6, Q3_CS_SCORES2 = 7, Q3_CS_PLAYERS = 544 };
enum { Q3_CS_VOTE_TIME = 8, Q3_CS_VOTE_STRING = 9, Q3_CS_VOTE_YES = 10, Q3_CS_VOTE_NO = 11 };
enum { Q3_VOTE_TIME = 30000 }; /* In milliseconds. Clients count it down themselves. */

#define Q3_ASSERT(name, condition) typedef char q3_assert_##name[(condition) ? 1 : -1]
Q3_ASSERT(usercmd_size, sizeof(Q3Usercmd) == 24);
Q3_ASSERT(player_stats, offsetof(Q3PlayerState, stats) == 184);
Q3_ASSERT(player_size, sizeof(Q3PlayerState) == 468);
Q3_ASSERT(entity_event, offsetof(Q3Entity, s.event) == 180);
Q3_ASSERT(entity_linked, offsetof(Q3Entity, r.linked) == 416);
Q3_ASSERT(entity_origin, offsetof(Q3Entity, r.currentOrigin) == 488);

#endif
