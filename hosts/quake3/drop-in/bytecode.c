#include "bytecode.h"
#include "q3_abi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Far more than any mod needs. */
enum { LARGEST_FILE = 64 << 20 };

bool rq3_bytecode_exists(RingerQ3Server server, const char *path) {
    char start[4] = {0};
    int32_t file = 0;
    server(Q3_G_FS_FOPEN_FILE, path, &file, WORD(0));
    if (!file) return false;
    server(Q3_G_FS_READ, start, WORD(sizeof start), WORD(file));
    server(Q3_G_FS_FCLOSE_FILE, WORD(file));
    return memcmp(start, "NTVE", sizeof start) != 0;
}

/* For the caller to free. Null if it cannot be read. */
static void *read_from_disk(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    long size = fseek(file, 0, SEEK_END) ? -1 : ftell(file);
    void *bytes = size > 0 && size <= LARGEST_FILE && !fseek(file, 0, SEEK_SET) ? malloc((size_t)size) : NULL;
    if (bytes) *length = fread(bytes, 1, (size_t)size, file);
    fclose(file);
    return bytes;
}

RingerQvm *rq3_bytecode_load(RingerQ3Server server, const char *path, RingerError *error) {
    size_t length = 0;
    bool is_absolute = path[0] == '/' || path[0] == '\\' || strchr(path, ':');
    void *bytes = is_absolute ? NULL : rq3_read_file(server, path, &length);
    if (!bytes) bytes = read_from_disk(path, &length);
    RingerQvmSettings settings;
    ringer_qvm_settings_init(&settings, sizeof settings);
    settings.max_clients = (uint32_t)rq3_cvar_integer(server, "sv_maxclients");
    RingerQvm *qvm = NULL;
    *error = (RingerError){RINGER_STATUS_FILE, "it cannot be read"};
    if (bytes) ringer_qvm_create(bytes, length, &settings, &qvm, error);
    free(bytes);
    return qvm;
}

bool rq3_bytecode_call(RingerQvm *qvm, RingerQ3Server server, const int arguments[4], intptr_t *result) {
    RingerQvmStop stop;
    RingerStatus status =
        ringer_qvm_call(qvm, arguments[0], arguments[1], arguments[2], arguments[3], &stop, sizeof stop);
    while (!status && !stop.returned) {
        const int64_t *a = stop.arguments;
        /* No system call has more than 13 arguments. */
        intptr_t answer =
            server(stop.value, WORD(a[0]), WORD(a[1]), WORD(a[2]), WORD(a[3]), WORD(a[4]), WORD(a[5]), WORD(a[6]),
                   WORD(a[7]), WORD(a[8]), WORD(a[9]), WORD(a[10]), WORD(a[11]), WORD(a[12]), WORD(0), WORD(0));
        status = ringer_qvm_resume(qvm, (int32_t)answer, &stop, sizeof stop);
    }
    if (status) return false;
    *result = stop.value;
    /* The one result that is an address: why a client is refused. */
    const char *refusal;
    if (arguments[0] == Q3_GAME_CLIENT_CONNECT && stop.value && !ringer_qvm_get_text(qvm, stop.value, &refusal))
        *result = WORD(refusal);
    return true;
}
