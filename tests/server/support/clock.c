/* Preloaded into the server. Its sleeps pass at once and move its clock on, so that a match takes only the processor's
 * time, and a script is typed on its console by that clock. The console's own `wait` would not do: it also holds back
 * the commands that the game itself queues, such as the next map.
 *
 * The script is the standard input. Its line "sleep MS" pauses, and "doze MS" pauses until `clock_wake` at the latest.
 * "die" kills the server outright, and after "disk BYTES" no file of its can grow beyond that size. "weigh" prints the
 * kilobytes of heap in use, the resident kilobytes, and the open files. "await WORDS" pauses until the server has
 * printed those since the last line was typed. After "live" the clock is the real one, and each spell of work between
 * two sleeps is printed, with the millisecond at which it ended and the microseconds that it took.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { MICROSECONDS = 1000000, MILLISECOND = 1000, LINE_SIZE = 1000, PIECE_SIZE = 1 << 16, LEAST_SPELL = 50 };

/* A fixed start, since the server seeds the game's dice from its clock. */
static int64_t now = INT64_C(1500000000) * MICROSECONDS;
static int64_t paused_until;
static bool dozing;
static char line[LINE_SIZE];
static char awaited[LINE_SIZE];
static off_t searched; /* How much of the server's output is known not to hold the awaited words. */
static bool is_live;
static int64_t went_live, woke, real_lead; /* The last is how far the system's clock is ahead of this one. */

static int64_t real_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * MICROSECONDS + time.tv_nsec / 1000;
}

static void update_now(void) {
    if (is_live) now = real_time() - real_lead;
}

void clock_wake(void) {
    if (dozing) paused_until = now;
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    (void)zone;
    update_now();
    time->tv_sec = now / MICROSECONDS;
    time->tv_usec = now % MICROSECONDS;
    return 0;
}

static void weigh(void) {
    struct mallinfo2 heap = mallinfo2();
    long pages = 0, files = 0;
    FILE *sizes = fopen("/proc/self/statm", "r");
    DIR *open_files = opendir("/proc/self/fd");
    if (!sizes || !open_files || fscanf(sizes, "%*d %ld", &pages) != 1) raise(SIGABRT);
    while (readdir(open_files)) files++;
    dprintf(STDERR_FILENO, "Weight: %zu %ld %ld\n", (heap.uordblks + heap.hblkhd) / 1024,
            pages * sysconf(_SC_PAGESIZE) / 1024, files);
    fclose(sizes);
    closedir(open_files);
}

static bool is_awaiting(void) {
    static char piece[PIECE_SIZE];
    if (!awaited[0]) return false;
    int output = open("/proc/self/fd/2", O_RDONLY);
    ssize_t length = pread(output, piece, sizeof piece, searched), words = (ssize_t)strlen(awaited);
    if (length < 0) abort();
    close(output);
    if (memmem(piece, (size_t)length, awaited, (size_t)words)) awaited[0] = '\0';
    else if (length > words) searched += length - words;
    return awaited[0];
}

static void go_live(void) {
    is_live = true;
    went_live = woke = now;
    real_lead = real_time() - now;
}

static void sleep_live(int64_t duration) {
    update_now();
    if (now - woke >= LEAST_SPELL)
        dprintf(STDERR_FILENO, "Awake: %ld %ld\n", (long)((now - went_live) / MILLISECOND), (long)(now - woke));
    if (duration) usleep((useconds_t)duration);
    update_now();
    woke = now;
}

static bool line_is_ready(void) {
    while (!line[0] && now >= paused_until && !is_awaiting() && fgets(line, sizeof line, stdin)) {
        int pause_ms, bytes;
        if (!strcmp(line, "die\n")) raise(SIGKILL);
        dozing = sscanf(line, "doze %d", &pause_ms) == 1;
        if (!strcmp(line, "weigh\n")) weigh();
        else if (!strcmp(line, "live\n")) go_live();
        else if (!strncmp(line, "await ", strlen("await "))) sscanf(line, "await %999[^\n]", awaited);
        else if (sscanf(line, "disk %d", &bytes) == 1) {
            signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)bytes, (rlim_t)bytes});
        } else if (dozing || sscanf(line, "sleep %d", &pause_ms) == 1)
            paused_until = now + (int64_t)pause_ms * MILLISECOND;
        else break;
        line[0] = '\0';
    }
    return line[0];
}

/* The network is off, so the server either looks at its console or sleeps. */
int select(int count, fd_set *restrict readable, fd_set *restrict writable, fd_set *restrict failed,
           struct timeval *restrict timeout) {
    (void)writable, (void)failed;
    if (count > 0 && line_is_ready()) return 1;
    if (readable) FD_ZERO(readable);
    if (count > 0 || !timeout) return 0;
    int64_t asked = timeout->tv_sec * MICROSECONDS + timeout->tv_usec;
    if (is_live) {
        sleep_live(asked);
        return 0;
    }
    /* What is awaited comes from another thread, which needs the processor and real time. */
    if (awaited[0]) usleep(MILLISECOND);
    /* The server spins through its last millisecond with sleeps of no length. */
    now += asked < MILLISECOND ? MILLISECOND : asked;
    return 0;
}

ssize_t read(int file, void *buffer, size_t size) {
    if (file != STDIN_FILENO) return syscall(SYS_read, file, buffer, size);
    size_t length = strnlen(line, size);
    memcpy(buffer, line, length);
    line[0] = '\0';
    searched = lseek(STDERR_FILENO, 0, SEEK_CUR);
    return (ssize_t)length;
}
