/* Sessions and threads. The checks themselves all run on the main thread. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <pthread.h>

enum { THREADS = 4, MATCH_MS = 20000 };

typedef struct {
    const RingerLevel *level;
    uint64_t seed, hash;
} Job;

static void *play_job(void *argument) {
    Job *job = argument;
    RingerError error;
    Arena *arena = arena_create(job->level, &(ArenaOptions){.bots = 4, .skill = 5, .seed = job->seed}, &error);
    if (arena && arena_play(arena, MATCH_MS, &error)) job->hash = arena->state.command_hash;
    arena_destroy(arena);
    return NULL;
}

/* The level is new, so the sessions also race to build its navigation. */
TEST(sessions_share_a_level_across_threads) {
    RingerError error;
    RingerLevel *level = arena_level_create(&error);
    pthread_t threads[THREADS];
    Job jobs[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (Job){level, (uint64_t)i, 0};
        CHECK(pthread_create(&threads[i], NULL, play_job, &jobs[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        Job alone = {hall(), (uint64_t)i, 0};
        play_job(&alone);
        CHECK(alone.hash != 0 && alone.hash == jobs[i].hash);
    }
    ringer_level_destroy(level);
}

typedef struct {
    RingerSession *session;
    int busy, other_failures;
} Contest;

/* Both threads call until one has been turned away. The limit only ends a test that would never pass. */
static void *contend(void *argument) {
    Contest *contest = argument;
    for (long call = 0; call < 200000000 && !__atomic_load_n(&contest->busy, __ATOMIC_RELAXED); call++) {
        RingerStatus status = ringer_session_step(contest->session);
        if (status)
            __atomic_add_fetch(status == RINGER_STATUS_BUSY ? &contest->busy : &contest->other_failures, 1,
                               __ATOMIC_RELAXED);
    }
    return NULL;
}

TEST(a_second_caller_is_told_that_the_session_is_busy) {
    Arena *arena = start_match(8, 1);
    play(arena, 1000);
    Contest contest = {arena->session, 0, 0};
    pthread_t rival;
    CHECK(pthread_create(&rival, NULL, contend, &contest) == 0);
    contend(&contest);
    pthread_join(rival, NULL);
    CHECK(contest.busy > 0 && contest.other_failures == 0);
    CHECK_REFUSED(session, arena->session, RINGER_STATUS_BUSY, RINGER_STATUS_BUSY, "another thread");
    play(arena, 1000);
    arena_destroy(arena);
}
