/* ringer_record: a replay file for each session. */
#ifndef RINGER_Q3_RECORDER_H
#define RINGER_Q3_RECORDER_H

#include "game.h"

/* The values of ringer_record. */
enum { RQ3_RECORD_NOTHING, RQ3_RECORD_MOVIE, RQ3_RECORD_LOG };

typedef struct Rq3Recorder Rq3Recorder;

/* Null if memory has run out. The caller stops and frees it. */
Rq3Recorder *rq3_recorder_create(const Rq3Game *game);

/* Does nothing unless ringer_record is set. An exact log can only start with its session. */
void rq3_recorder_start(Rq3Recorder *recorder, RingerSession *session);
void rq3_recorder_stop(Rq3Recorder *recorder);
bool rq3_recorder_is_running(const Rq3Recorder *recorder);

/* Stops a recording that has failed, or that ringer_record no longer asks for. True if that cvar has changed. */
bool rq3_recorder_poll(Rq3Recorder *recorder);

/* What ringer_record was when it was last read. */
int rq3_recorder_mode(const Rq3Recorder *recorder);

/* Tells the recording whether this frame is warmup, match or intermission. */
void rq3_recorder_mark_phase(Rq3Recorder *recorder);

#endif
