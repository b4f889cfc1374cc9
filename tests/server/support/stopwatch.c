/* Linked into a copy of the drop-in module. After each bot frame it prints the processor's nanoseconds for that frame,
 * and for taking in its snapshot, which is where replays are recorded. After each frame of a demo it prints those for
 * all that the demo took. */
#define _POSIX_C_SOURCE 200809L
#include "demos.h"
#include "ringer.h"
#include "ringer_q3.h"

#include <stdio.h>
#include <time.h>

static long snapshot_nanoseconds, demo_nanoseconds;

RingerStatus __real_ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot);
intptr_t __real_ringer_q3_dispatch(RingerQ3 *q3, int call, int first, int second, int third);
void __real_rq3_demos_record(Rq3Demos *demos, Rq3Game *game);
void __real_rq3_demos_poll(Rq3Demos *demos, Rq3Game *game);
void __real_rq3_demos_note_call(Rq3Demos *demos, const Rq3Game *game, int call, int number, const char *text);

static long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

RingerStatus __wrap_ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot) {
    long began = now();
    RingerStatus status = __real_ringer_session_submit(session, snapshot);
    snapshot_nanoseconds = now() - began;
    return status;
}

intptr_t __wrap_ringer_q3_dispatch(RingerQ3 *q3, int call, int first, int second, int third) {
    long began = now();
    intptr_t result = __real_ringer_q3_dispatch(q3, call, first, second, third);
    if (call == Q3_BOTAI_START_FRAME) fprintf(stderr, "Timed: %ld %ld\n", now() - began, snapshot_nanoseconds);
    return result;
}

void __wrap_rq3_demos_poll(Rq3Demos *demos, Rq3Game *game) {
    long began = now();
    __real_rq3_demos_poll(demos, game);
    demo_nanoseconds += now() - began;
}

void __wrap_rq3_demos_note_call(Rq3Demos *demos, const Rq3Game *game, int call, int number, const char *text) {
    long began = now();
    __real_rq3_demos_note_call(demos, game, call, number, text);
    demo_nanoseconds += now() - began;
}

void __wrap_rq3_demos_record(Rq3Demos *demos, Rq3Game *game) {
    long began = now();
    __real_rq3_demos_record(demos, game);
    if (game->demo) fprintf(stderr, "Demo: %ld\n", demo_nanoseconds + now() - began);
    demo_nanoseconds = 0;
}
