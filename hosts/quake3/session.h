/* The library's session for this map, and our bots' handles in it. The level is loaded for the first bot or recording,
 * so any other server pays nothing, and a session starts when that is done. It ends when one for new rules is ready, or
 * there is nothing left to watch. */
#ifndef RINGER_Q3_SESSION_H
#define RINGER_Q3_SESSION_H

#include "bots.h"
#include "numbering.h"
#include "rules.h"
#include "stats.h"

typedef struct Rq3Session Rq3Session;

/* It is not started yet. Null if memory has run out. */
Rq3Session *rq3_session_create(const Rq3Game *game, const Rq3Bots *bots);
void rq3_session_destroy(Rq3Session *session);

/* Starts it if the level is ready, and otherwise sees to its loading; with ringer_seed set, it waits for that. False if
 * it cannot start, which the console is told. */
bool rq3_session_start(Rq3Session *session);

/* Whether it could not start or has broken down, and so should not be tried again until something changes. */
bool rq3_session_has_failed(const Rq3Session *session);

/* Its part of `ringer status`. */
void rq3_session_print_status(const Rq3Session *session);

/* Whether there are bots to run, or players to record. */
bool rq3_session_is_needed(const Rq3Session *session);

/* The level stays, and its navigation with it. */
void rq3_session_end(Rq3Session *session);

/* The library's own objects. Each is null, or 0, while there is none. */
RingerSession *rq3_session_handle(const Rq3Session *session);
RingerBot rq3_session_bot(const Rq3Session *session, int client);
const RingerSnapshot *rq3_session_snapshot(const Rq3Session *session);

const Rq3Numbering *rq3_session_numbering(const Rq3Session *session);
Rq3Stats *rq3_session_stats(Rq3Session *session);

/* Runs the bots for the last game frame, starting the session if need be. Gives the number of commands. */
uint32_t rq3_session_think(Rq3Session *session, RingerCommand commands[Q3_MAX_CLIENTS]);

/* Sends a bot somewhere, in this session and later ones, or with null lets it play on. False if the library refuses. */
bool rq3_session_send_bot(Rq3Session *session, int client, const RingerVec3 *destination);

/* Gives a bot that is playing a tuning, or with null that of ringer_tuning. */
void rq3_session_tune_bot(Rq3Session *session, int client, const RingerTuning *own);

/* For every frame: a change of gravity cannot wait for the next poll. */
void rq3_session_watch_gravity(Rq3Session *session);

/* Each brings the session into line with something that changes seldom. New rules hold once their navigation is ready.
 */
void rq3_session_poll_rules(Rq3Session *session);
void rq3_session_poll_tuning(Rq3Session *session);
void rq3_session_poll_phrasebook(Rq3Session *session);
void rq3_session_poll_recording(Rq3Session *session);
void rq3_session_poll_scoreboard(Rq3Session *session);
void rq3_session_update_bot_settings(Rq3Session *session);

/* Gathers the events of a game frame that no bot frame has read. */
void rq3_session_catch_up(Rq3Session *session);

/* Gathers one player's events between frames. */
void rq3_session_read_player_events(Rq3Session *session, int client);

/* Adds the last game frame to the recording, if there is one, and stops it. */
void rq3_session_finish_recording(Rq3Session *session);

void rq3_session_userinfo_changed(Rq3Session *session, int client);
void rq3_session_forget_client(Rq3Session *session, int client);

#endif
