/* Sessions and threads. The checks themselves all run on the main thread. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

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

/* Each match has a level of its own, so that its workers build the navigation too. */
static uint64_t hash_with_helpers(uint32_t helpers) {
    RingerError error;
    RingerLevel *level = arena_level_create(&error);
    Arena *arena = arena_create(level, &(ArenaOptions){.bots = 64, .helpers = helpers, .skill = 5, .seed = 3}, &error);
    CHECK(arena != NULL);
    play(arena, MATCH_MS / 2);
    uint64_t hash = arena->state.command_hash;
    arena_destroy(arena);
    ringer_level_destroy(level);
    return hash;
}

TEST(workers_change_no_command) {
    uint64_t alone = hash_with_helpers(0);
    CHECK(hash_with_helpers(1) == alone && hash_with_helpers(4) == alone);
}

static void *survey_with(uint32_t workers, uint32_t *size) {
    RingerLevel *level = arena_level_create(&(RingerError){0});
    RingerSurveySettings settings;
    RingerSurvey *survey;
    CHECK_OK(ringer_survey_settings_init(&settings, sizeof settings));
    settings.workers = workers;
    CHECK_OK(ringer_survey_create(level, NULL, &settings, &survey, NULL));
    for (float progress = 0; progress < 1;) CHECK_OK(ringer_survey_advance(survey, 10000, &progress));
    ringer_survey_destroy(survey);
    CHECK_OK(ringer_cache_save(level, NULL, NULL, 0, size, NULL));
    void *bytes = malloc(*size);
    CHECK_OK(ringer_cache_save(level, NULL, bytes, *size, size, NULL));
    ringer_level_destroy(level);
    return bytes;
}

TEST(workers_change_no_byte_of_a_navigation) {
    uint32_t alone_size, shared_size;
    void *alone = survey_with(1, &alone_size), *shared = survey_with(3, &shared_size);
    CHECK(alone_size > 0 && alone_size == shared_size && !memcmp(alone, shared, alone_size));
    free(alone);
    free(shared);
}

TEST(a_count_of_workers_out_of_range_is_refused) {
    RingerSessionSettings settings;
    RingerSession *session;
    RingerError error;
    CHECK_OK(ringer_session_settings_init(&settings, sizeof settings));
    for (settings.workers = 0; settings.workers <= 65; settings.workers += 65) {
        CHECK(ringer_session_create(hall(), NULL, &settings, &session, &error) == RINGER_STATUS_INVALID);
        CHECK(strstr(error.message, "workers must be from 1 to 64") != NULL);
    }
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
