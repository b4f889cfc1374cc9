/* Preloaded into the server. Its sleeps pass at once and move its clock on, so that a match takes only the processor's
 * time, and a script is typed on its console by that clock. The console's own `wait` would not do: it also holds back
 * the commands that the game itself queues, such as the next map.
 *
 * The script is the standard input. Its line "sleep MS" pauses, and "doze MS" pauses until `clock_wake` at the latest.
 * "die" kills the server outright, and after "disk BYTES" no file of its can grow beyond that size. "weigh" prints the
 * kilobytes of heap in use, the resident kilobytes, and the open files.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <malloc.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

enum { MICROSECONDS = 1000000, MILLISECOND = 1000, LINE_SIZE = 1000 };

/* A fixed start, since the server seeds the game's dice from its clock. */
static int64_t now = INT64_C(1500000000) * MICROSECONDS;
static int64_t paused_until;
static bool dozing;
static char line[LINE_SIZE];

void clock_wake(void) {
    if (dozing) paused_until = now;
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    (void)zone;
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

static bool line_is_ready(void) {
    while (!line[0] && now >= paused_until && fgets(line, sizeof line, stdin)) {
        int pause_ms, bytes;
        if (!strcmp(line, "die\n")) raise(SIGKILL);
        dozing = sscanf(line, "doze %d", &pause_ms) == 1;
        if (!strcmp(line, "weigh\n")) weigh();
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
    /* The server spins through its last millisecond with sleeps of no length. */
    now += asked < MILLISECOND ? MILLISECOND : asked;
    return 0;
}

ssize_t read(int file, void *buffer, size_t size) {
    if (file != STDIN_FILENO) return syscall(SYS_read, file, buffer, size);
    size_t length = strnlen(line, size);
    memcpy(buffer, line, length);
    line[0] = '\0';
    return (ssize_t)length;
}
