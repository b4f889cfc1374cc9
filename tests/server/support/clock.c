/* Preloaded into the server: its sleeps pass at once and move its clock on, so that a match takes only the
 * processor's time. The network is off, so there is nothing for a sleep to wait for. */
#define _GNU_SOURCE
#include <stdint.h>
#include <sys/select.h>
#include <sys/time.h>

enum { MICROSECONDS = 1000000, SHORTEST_SLEEP = 1000 };

/* A fixed start, since the server seeds the game's dice from its clock. */
static int64_t now = INT64_C(1500000000) * MICROSECONDS;

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    (void)zone;
    time->tv_sec = now / MICROSECONDS;
    time->tv_usec = now % MICROSECONDS;
    return 0;
}

int select(int count, fd_set *restrict readable, fd_set *restrict writable, fd_set *restrict failed,
           struct timeval *restrict timeout) {
    (void)writable, (void)failed;
    if (readable) FD_ZERO(readable);
    if (count > 0 || !timeout) return 0; /* A look at the console, and no sleep. */
    int64_t asked = timeout->tv_sec * MICROSECONDS + timeout->tv_usec;
    /* The server spins through its last millisecond with sleeps of no length. */
    now += asked < SHORTEST_SLEEP ? SHORTEST_SLEEP : asked;
    return 0;
}
