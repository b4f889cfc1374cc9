/* What the adapter's files share. A mod includes only ringer_q3.h. */
#ifndef RINGER_Q3_ADAPTER_H
#define RINGER_Q3_ADAPTER_H

#include "q3_abi.h"
#include "ringer.h"
#include "ringer_q3.h"
#include "server.h"

#include <stdbool.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

enum {
    RQ3_NAME_SIZE = 32,
    RQ3_ITEM_NUMBERS = 256, /* As many as the protocol can carry. */
    RQ3_OBELISK = RQ3_ITEM_NUMBERS, /* Plus its team, in place of an item's number. */
    RQ3_MAX_OBJECTIVES = 128,
    RQ3_MAX_EVENTS = 2048 /* A few for every player, and one for every entity. */
};

/* The values of ringer_record. */
enum { RQ3_RECORD_NOTHING, RQ3_RECORD_MOVIE, RQ3_RECORD_LOG };
enum { RQ3_CHAT_ANSWERS = 1, RQ3_CHAT_ALL = 2 };
#define RQ3_USUAL_ROSTER "ringer/roster.toml"
#define RQ3_USUAL_RULES "ringer/rules.toml"

/* What differs between the games. */
typedef struct {
    const char *name;
    uint32_t preset;
    int item_count;
    bool openarena;
} Rq3Dialect;

/* The cvars that the rules are made from. Every member has four bytes, so two of these compare as memory. */
typedef struct {
    float gravity, speed, knockback, damage_scale, weapon_respawn_seconds;
    int32_t gametype, friendly_fire, dmflags, exact_velocity, step_ms, instant_kills, no_items, equal_latency;
} Rq3Cvars;

/* The cvars that say how the bots play. These too compare as memory. */
typedef struct {
    float skill;
    uint32_t adaptive, chatty;
} Rq3Manners;

/* A flag, skull, point or obelisk. */
typedef struct {
    uint32_t entity;
    int item; /* Its number in OpenArena, whatever the game. */
    RingerVec3 position;
    bool present, dropped;
} Rq3Piece;

/* One of our bots. Its name, skill, team and whether it is a filler are also in its userinfo, which outlives the
 * module. */
typedef struct {
    char name[RQ3_NAME_SIZE];
    float skill;
    int team;
    bool filler; /* ringer_fill added it, and may remove it. */
    RingerCharacter character;
    RingerBot brain; /* 0 until it has one in the current session. */
    bool settled; /* It is on its team, and clients have been told that it is a bot. */
    bool sent;
    RingerVec3 destination;
} Rq3Bot;

/* A client as it last was, since most events show only as a difference. */
typedef struct {
    bool alive;
    int32_t event_count, outside_event, outside_event_time;
    int32_t spawns, teleport_toggle, health, armor, captures;
    uint32_t hurt_mark, teleports;
    int64_t rounds; /* Of all weapons together. */
} Rq3Trail;

typedef struct {
    RingerPlayer players[Q3_MAX_CLIENTS];
    RingerMissile missiles[Q3_MAX_ENTITIES];
    RingerItem items[Q3_MAX_ENTITIES];
    RingerMover movers[Q3_MAX_ENTITIES];
    RingerEvent events[RQ3_MAX_EVENTS];
    RingerObjective objectives[RQ3_MAX_OBJECTIVES];
    RingerSnapshot snapshot;
    Rq3Piece pieces[RQ3_MAX_OBJECTIVES / 2];
    int piece_count;
    int obelisks[Q3_TEAM_BLUE + 1]; /* By team: its entity, or 0 until that is found. */
    uint64_t introduced; /* The clients whose names the session has. */
    Rq3Trail trails[Q3_MAX_CLIENTS];
    uint32_t entity_marks[Q3_MAX_ENTITIES]; /* What each entity last was. */
    uint64_t trailed; /* The clients whose trail is filled. */
    RingerItem dropped[Q3_MAX_ENTITIES]; /* By entity: the game frees one as soon as it is taken. */
    uint64_t lived; /* The clients that were alive at any time since the last look. */
    uint64_t picked_up; /* The clients whose own events tell of a pickup that has not been reported yet. */
    uint64_t sounded; /* The clients that the game has given a sound since the last look, as it does a taker. */
    uint64_t gained; /* The clients with more health, armour or ammunition than at the last look. */
    uint32_t picked_kinds[Q3_MAX_CLIENTS];
    int time; /* Of the game frame that was last looked at. */
} Rq3View;

struct RingerQ3 {
    RingerQ3Server server;
    RingerQ3Game game;
    char *entities, *clients;
    int entity_count, entity_size, client_size;

    const char *own_items; /* A mod's list, each entry of which starts with a pointer to its class; or null. */
    int own_item_count;
    size_t own_item_stride;

    const Rq3Dialect *dialect;
    int time; /* Of the last game frame. */
    int thought_at, polled_at;
    int random_seed;
    bool server_calls_bot_frame;
    int owed_bot_frames;
    bool game_has_bots, roster_changed;

    uint64_t present, ours; /* A bit for each client. */
    uint64_t awaited; /* Ours from before a restart, which the server has yet to reconnect. */
    Rq3Bot bots[Q3_MAX_CLIENTS];

    RingerCharacter *cast; /* The roster, once it is needed. */
    uint32_t cast_count;
    Rq3Manners manners;
    bool fill_refused; /* The game turned a filler away, so none is added until someone comes or goes. */

    RingerLevel *level;
    RingerSession *session;
    bool start_failed; /* So it is not tried again until something changes. */
    Rq3Cvars cvars;
    uint32_t item_kinds[RQ3_ITEM_NUMBERS]; /* By the game's number; RINGER_NONE if the rules have no such item. */
    uint8_t usual_items[RQ3_ITEM_NUMBERS]; /* By the game's number: OpenArena's, or 0. */
    uint32_t known_weapons;
    RingerStatus last_complaint;
    int record_level; /* What ringer_record last was. */
    bool recording;

    Rq3View view;
};

static inline uint64_t rq3_bit(int client) { return (uint64_t)1 << client; }
static inline bool rq3_is_client(int number) { return number >= 0 && number < Q3_MAX_CLIENTS; }
static inline uint32_t rq3_player_id(int number) { return rq3_is_client(number) ? (uint32_t)number : RINGER_NONE; }
static inline RingerVec3 rq3_vector(const float v[3]) { return (RingerVec3){v[0], v[1], v[2]}; }

#define FOR_EACH_CLIENT(client, set)                                                                                   \
    for (int client = 0; client < Q3_MAX_CLIENTS && (set) >> client; client++)                                         \
        if ((set) >> client & 1)

static inline Q3Entity *rq3_entity(const RingerQ3 *q3, int number) {
    return (Q3Entity *)(q3->entities + (ptrdiff_t)number * q3->entity_size);
}

static inline const Q3Player *rq3_player(const RingerQ3 *q3, int client) {
    return (const Q3Player *)(q3->clients + (ptrdiff_t)client * q3->client_size);
}

static inline uint32_t rq3_item_kind(const RingerQ3 *q3, int number) {
    return number > 0 && number < RQ3_ITEM_NUMBERS ? q3->item_kinds[number] : RINGER_NONE;
}

static inline bool rq3_knows_weapon(const RingerQ3 *q3, int weapon) {
    return weapon >= 0 && weapon < RINGER_MAX_WEAPONS && (q3->known_weapons >> weapon & 1);
}

/* dialect.c */
const Rq3Dialect *rq3_detect_dialect(RingerQ3Server server);
const char *rq3_item_class(const RingerQ3 *q3, int number);
int rq3_usual_item(const char *class_name);
const char *rq3_mode_name(int gametype);
bool rq3_mode_has_teams(int gametype);
void rq3_explain_death(const Rq3Dialect *dialect, int means, RingerEvent *death);

/* rules.c */
Rq3Cvars rq3_read_cvars(const RingerQ3 *q3);
RingerRules *rq3_load_rules(const RingerQ3 *q3, bool *from_file, RingerError *error);
RingerRules *rq3_make_rules(RingerQ3 *q3, RingerError *error);

/* record.c */
void rq3_start_recording(RingerQ3 *q3);
void rq3_stop_recording(RingerQ3 *q3);
void rq3_keep_recording(RingerQ3 *q3);
void rq3_record_phase(RingerQ3 *q3);
void rq3_record_last_frame(RingerQ3 *q3);

/* cache.c */
void rq3_map_file_name(const RingerQ3 *q3, char map[RQ3_NAME_SIZE]);
void rq3_make_folders_for(char *path);
bool rq3_load_navigation(const RingerQ3 *q3, const RingerRules *rules);
void rq3_save_navigation(const RingerQ3 *q3, const RingerRules *rules);

/* view.c, players.c and entities.c */
void rq3_view_reset(RingerQ3 *q3);
void rq3_view_look(RingerQ3 *q3);
RingerEvent *rq3_view_add_event(RingerQ3 *q3, uint32_t kind, int client, const float position[3]);
uint32_t rq3_life(const RingerQ3 *q3, int client);
void rq3_hear_player(RingerQ3 *q3, int client);
void rq3_read_players(RingerQ3 *q3);
void rq3_read_entities(RingerQ3 *q3);

/* objectives.c */
void rq3_note_piece(RingerQ3 *q3, int number, const Q3Entity *entity);
void rq3_read_objectives(RingerQ3 *q3);

/* chat.c */
void rq3_overhear(RingerQ3 *q3, int client);
void rq3_speak(RingerQ3 *q3);
void rq3_read_scoreboard(RingerQ3 *q3);

/* cast.c */
RingerCharacter rq3_character_called(RingerQ3 *q3, const char *name);
void rq3_pick_name(RingerQ3 *q3, char name[RQ3_NAME_SIZE]);
float rq3_filler_skill(const RingerQ3 *q3, const RingerCharacter *character);
RingerBotSettings rq3_bot_settings(const RingerQ3 *q3, int client);
void rq3_follow_manners(RingerQ3 *q3);

/* fill.c */
void rq3_fill(RingerQ3 *q3, bool may_add);
void rq3_explain_filling(const RingerQ3 *q3);

/* think.c */
bool rq3_start_session(RingerQ3 *q3);
void rq3_end_session(RingerQ3 *q3);
void rq3_think(RingerQ3 *q3);

/* roster.c */
bool rq3_add_bot(RingerQ3 *q3, const Rq3Bot *newcomer);
void rq3_announce_bot(RingerQ3 *q3, int client);
uint64_t rq3_find_bots(const RingerQ3 *q3);
void rq3_adopt_bot(RingerQ3 *q3, int client);
void rq3_forget_client(RingerQ3 *q3, int client);
void rq3_flag_bots(const RingerQ3 *q3, uint64_t clients);
void rq3_discard_messages(const RingerQ3 *q3);
void rq3_keep_teams(RingerQ3 *q3, bool retry);
const char *rq3_team_name(int team);
int rq3_team_named(const char *name);

/* explain.c */
void rq3_explain(const RingerQ3 *q3, int client);

/* console.c */
bool rq3_console_command(RingerQ3 *q3);

#endif
