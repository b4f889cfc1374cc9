/* Checks that carry on after a failure, and what several tests start from. */
#ifndef HARNESS_H
#define HARNESS_H

#include "arena.h"

#include <math.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Declares a test and enters it in the list before main runs. */
#define TEST(name)                                                                                                     \
    static void name(void);                                                                                            \
    __attribute__((constructor)) static void enter_##name(void) { harness_enter(#name, name); }                        \
    static void name(void)

#define CHECK(condition) harness_check((condition), __FILE__, __LINE__, #condition)
#define CHECK_NEAR(value, wanted, tolerance) CHECK(fabs((double)(value) - (double)(wanted)) <= (tolerance))
#define CHECK_OK(call) CHECK((call) == RINGER_STATUS_OK)

/* The call gave this status, and `error` holds it too, with these words in its message. */
#define CHECK_ERROR(call, status, error, words) harness_check_error((call), status, &(error), words, __FILE__, __LINE__)

/* The same for a call on an object: CHECK_REFUSED(session, my_session, call, status, "words"). */
#define CHECK_REFUSED(type, object, call, status, words)                                                               \
    do {                                                                                                               \
        RingerStatus got_ = (call);                                                                                    \
        RingerError error_;                                                                                            \
        ringer_##type##_get_error(object, &error_);                                                                    \
        CHECK_ERROR(got_, status, error_, words);                                                                      \
    } while (0)

void harness_enter(const char *name, void (*run)(void));
bool harness_check(bool holds, const char *file, int line, const char *text);
void harness_check_error(RingerStatus got, RingerStatus wanted, const RingerError *error, const char *words,
                         const char *file, int line);

/* The arena's level, made once. */
const RingerLevel *hall(void);
/* A match in it at skill 5. The caller destroys it. */
Arena *start_match(uint32_t bots, uint64_t seed);
void play(Arena *arena, int64_t duration_ms);
/* Of the commands in half a minute of the same match every time. */
uint64_t hash_of_match_on(const RingerLevel *hall_level);
/* Steps until the path is no longer computing. */
RingerPathInfo finish_path(RingerSession *session, RingerPath path);
RingerPath request_path(RingerSession *session, RingerVec3 from, RingerVec3 to, uint32_t abilities);

#endif
