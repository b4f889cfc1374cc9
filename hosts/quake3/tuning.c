#include "tuning.h"

#include <stdlib.h>
#include <string.h>

/* So that some other kind of file does not flood the console. */
enum { MAX_WARNINGS = 32 };

struct Rq3Tuning {
    RingerQ3Server server;
    char path[Q3_MAX_STRING_CHARS]; /* As ringer_tuning was at the last poll. */
    RingerTuning *values;
};

Rq3Tuning *rq3_tuning_create(RingerQ3Server server) {
    Rq3Tuning *tuning = malloc(sizeof *tuning);
    if (tuning) *tuning = (Rq3Tuning){.server = server};
    return tuning;
}

void rq3_tuning_destroy(Rq3Tuning *tuning) {
    if (tuning) ringer_tuning_destroy(tuning->values);
    free(tuning);
}

static void print_warnings(RingerQ3Server server, const char *path, RingerTuning *values) {
    const char *warning;
    for (uint32_t i = 0; i < MAX_WARNINGS && !ringer_tuning_get_warning(values, i, &warning); i++)
        rq3_print(server, "%s, %s", path, warning);
    if (!ringer_tuning_get_warning(values, MAX_WARNINGS, &warning))
        rq3_print(server, "%s has more unknown keys; the tool's `ringer tuning FILE` lists them all", path);
}

static RingerTuning *read_file(RingerQ3Server server, const char *path, bool may_be_missing) {
    size_t length = SIZE_MAX;
    void *bytes = rq3_read_file(server, path, &length);
    RingerTuning *values = NULL;
    RingerError error = {RINGER_STATUS_OK, "it cannot be read"};
    /* An empty file gives no bytes, and is a tuning all the same. */
    if (bytes || !length) ringer_tuning_create_from_toml(bytes ? bytes : "", length, &values, &error);
    if (values) print_warnings(server, path, values);
    else if (bytes || !may_be_missing) rq3_print(server, "not using the tuning %s: %s", path, error.message);
    free(bytes);
    return values;
}

RingerTuning *rq3_tuning_read(RingerQ3Server server, const char *path) { return read_file(server, path, false); }

bool rq3_tuning_poll(Rq3Tuning *tuning) {
    char path[sizeof tuning->path];
    rq3_cvar_text(tuning->server, "ringer_tuning", path, sizeof path);
    if (!strcmp(path, tuning->path)) return false;
    strcpy(tuning->path, path);
    ringer_tuning_destroy(tuning->values);
    tuning->values =
        path[0] ? read_file(tuning->server, path, rq3_equal_ignoring_case(path, RQ3_DEFAULT_TUNING)) : NULL;
    if (tuning->values) rq3_print(tuning->server, "using the tuning %s", path);
    return true;
}

const RingerTuning *rq3_tuning_get(const Rq3Tuning *tuning) { return tuning->values; }
