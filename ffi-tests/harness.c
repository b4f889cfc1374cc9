/* Runs every test, or those whose names hold the first argument. The library must print nothing, so its standard
 * output and error lead to a file for as long as the tests run, and that file must stay empty. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_TESTS = 256, MOST_PATH_STEPS = 1000 };

static struct {
    const char *name;
    void (*run)(void);
} tests[MAX_TESTS];
static int test_count, failures;
static const char *running;
static FILE *report;
static RingerLevel *level;

void harness_enter(const char *name, void (*run)(void)) {
    if (test_count == MAX_TESTS) abort();
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

bool harness_check(bool holds, const char *file, int line, const char *text) {
    if (holds) return true;
    fprintf(report, "%s:%d: %s: %s\n", file, line, running, text);
    fflush(report);
    failures++;
    return false;
}

void harness_check_error(RingerStatus got, RingerStatus wanted, const RingerError *error, const char *words,
                         const char *file, int line) {
    char text[1024];
    snprintf(text, sizeof text, "wanted %s with \"%s\", got %s with \"%s\"", ringer_status_describe(wanted), words,
             ringer_status_describe(got), error->message);
    harness_check(got == wanted && error->status == wanted && strstr(error->message, words), file, line, text);
}

static void require(bool holds, const RingerError *error) {
    if (!harness_check(holds, __FILE__, __LINE__, error->message)) exit(1);
}

const RingerLevel *hall(void) {
    RingerError error = {0};
    if (!level) level = arena_level_create(&error);
    require(level, &error);
    return level;
}

Arena *start_match(uint32_t bots, uint64_t seed) {
    RingerError error = {0};
    Arena *arena = arena_create(hall(), &(ArenaOptions){.bots = bots, .skill = 5, .seed = seed}, &error);
    require(arena, &error);
    return arena;
}

void play(Arena *arena, int64_t duration_ms) {
    RingerError error = {0};
    require(arena_play(arena, duration_ms, &error), &error);
}

RingerPath request_path(RingerSession *session, RingerVec3 from, RingerVec3 to, uint32_t abilities) {
    RingerPathRequest request;
    RingerPath path = 0;
    ringer_path_request_init(&request, sizeof request);
    request.from = from;
    request.to = to;
    request.abilities = abilities;
    CHECK_OK(ringer_path_find(session, &request, &path));
    return path;
}

uint64_t hash_of_match_on(const RingerLevel *hall_level) {
    RingerError error;
    Arena *arena = arena_create(hall_level, &(ArenaOptions){.bots = 4, .skill = 5, .seed = 1}, &error);
    if (!CHECK(arena != NULL)) return 0;
    play(arena, 30000);
    uint64_t hash = arena->state.command_hash;
    arena_destroy(arena);
    return hash;
}

RingerPathInfo finish_path(RingerSession *session, RingerPath path) {
    RingerPathInfo info = {.state = RINGER_PATH_COMPUTING};
    for (int step = 0; step < MOST_PATH_STEPS && info.state == RINGER_PATH_COMPUTING; step++)
        if (!CHECK_OK(ringer_session_step(session)) || !CHECK_OK(ringer_path_poll(session, path, &info, sizeof info)))
            break;
    return info;
}

static int run_tests(const char *filter) {
    int ran = 0;
    for (int i = 0; i < test_count; i++) {
        if (!strstr(tests[i].name, filter)) continue;
        running = tests[i].name;
        tests[i].run();
        ran++;
    }
    ringer_level_destroy(level);
    fprintf(report, "%d tests, %d failed checks\n", ran, failures);
    fclose(report);
    return failures > 0 || ran == 0;
}

/* The tests run in a child, so that what a sanitizer or a crash printed there is still shown. */
int main(int count, char **words) {
    FILE *printed = tmpfile();
    if (!printed) return perror("tmpfile"), 1;
    pid_t child = fork();
    if (child < 0) return perror("fork"), fclose(printed), 1;
    if (child == 0) {
        report = fdopen(dup(STDOUT_FILENO), "w");
        if (!report || dup2(fileno(printed), STDOUT_FILENO) < 0 || dup2(fileno(printed), STDERR_FILENO) < 0) return 1;
        return run_tests(count > 1 ? words[1] : "");
    }
    int status = 1, letter;
    waitpid(child, &status, 0);
    bool silent = fseek(printed, 0, SEEK_END) == 0 && ftell(printed) == 0;
    if (!silent) puts("The library must print nothing, but this was printed:");
    for (rewind(printed); (letter = fgetc(printed)) != EOF;) putchar(letter);
    fclose(printed);
    if (WIFSIGNALED(status)) printf("The tests died of signal %d\n", WTERMSIG(status));
    return status != 0 || !silent;
}
