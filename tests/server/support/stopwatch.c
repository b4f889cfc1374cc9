/* Linked into a copy of the drop-in module. At shutdown it prints the processor's nanoseconds for a bot frame, and for
 * taking in a snapshot, which is where all recording is done. */
#define _POSIX_C_SOURCE 200809L
#include "adapter.h"

#include <stdio.h>
#include <time.h>

typedef struct {
    int64_t nanoseconds, calls;
} Total;

static Total bot_frames, snapshots;

RingerStatus __real_ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot);
intptr_t __real_ringer_q3_dispatch(RingerQ3 *q3, int call, int first, int second, int third);

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static void add(Total *total, int64_t since) { total->nanoseconds += now() - since, total->calls++; }

static long mean(Total total) { return total.calls ? (long)(total.nanoseconds / total.calls) : 0; }

RingerStatus __wrap_ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot) {
    int64_t began = now();
    RingerStatus status = __real_ringer_session_submit(session, snapshot);
    add(&snapshots, began);
    return status;
}

intptr_t __wrap_ringer_q3_dispatch(RingerQ3 *q3, int call, int first, int second, int third) {
    int64_t began = now();
    intptr_t result = __real_ringer_q3_dispatch(q3, call, first, second, third);
    if (call == Q3_GAME_BOT_FRAME) add(&bot_frames, began);
    if (call == Q3_GAME_SHUTDOWN) fprintf(stderr, "Timed: %ld %ld\n", mean(bot_frames), mean(snapshots));
    return result;
}
