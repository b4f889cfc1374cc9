/* The server's own file calls cannot rename, and would also look inside downloaded archives, so this uses the system's.
 */
#define _POSIX_C_SOURCE 200809L
#include "cache.h"
#include "paths.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CACHE_FOLDER "/ringer/navigation/"

enum { CACHE_PATH_SIZE = RQ3_FOLDER_SIZE + 128, LARGEST_CACHE = 1 << 30 };

/* The key alone tells one from another; the map's name is there for the operator. */
static void cache_path(RingerQ3Server server, RingerLevel *level, const RingerRules *rules,
                       char path[CACHE_PATH_SIZE]) {
    char folder[RQ3_FOLDER_SIZE], map[RQ3_NAME_SIZE];
    uint64_t key = 0;
    rq3_home_folder(server, folder);
    rq3_map_file_name(server, map);
    ringer_cache_get_key(level, rules, &key, NULL);
    snprintf(path, CACHE_PATH_SIZE, "%s" CACHE_FOLDER "%s-%016" PRIx64 ".nav", folder, map, key);
}

bool rq3_load_navigation(RingerQ3Server server, RingerLevel *level, const RingerRules *rules) {
    char path[CACHE_PATH_SIZE];
    cache_path(server, level, rules, path);
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    struct stat status;
    bool sane = !fstat(fileno(file), &status) && status.st_size <= LARGEST_CACHE;
    char *bytes = sane ? malloc((size_t)status.st_size + 1) : NULL;
    RingerError error = {RINGER_STATUS_BAD_CACHE, "it is too large"};
    if (bytes) ringer_cache_load(level, rules, bytes, fread(bytes, 1, (size_t)status.st_size, file), &error);
    free(bytes);
    fclose(file);
    if (error.status) rq3_print(server, "replacing %s: %s", path, error.message);
    return !error.status;
}

/* Under another name first, so that neither a crash nor a second server ever leaves half a file. Gives an errno. */
static int replace_file(const char *path, const void *bytes, size_t length) {
    char partial[CACHE_PATH_SIZE + RQ3_NAME_SIZE];
    snprintf(partial, sizeof partial, "%s.%ld", path, (long)getpid());
    rq3_make_folders_for(partial);
    FILE *file = fopen(partial, "wb");
    if (!file) return errno;
    int fault = fwrite(bytes, 1, length, file) == length ? 0 : errno;
    if (fclose(file) && !fault) fault = errno;
    if (!fault && rename(partial, path)) fault = errno;
    if (fault) remove(partial);
    return fault;
}

void rq3_save_navigation(RingerQ3Server server, RingerLevel *level, const RingerRules *rules) {
    char path[CACHE_PATH_SIZE];
    uint32_t length = 0;
    cache_path(server, level, rules, path);
    void *bytes = ringer_cache_save(level, rules, NULL, 0, &length, NULL) ? NULL : malloc(length);
    bool saved = bytes && !ringer_cache_save(level, rules, bytes, length, &length, NULL);
    int fault = saved ? replace_file(path, bytes, length) : ENOMEM;
    free(bytes);
    if (fault) rq3_print(server, "built navigation, but cannot keep it in %s: %s", path, strerror(fault));
    else rq3_print(server, "built navigation, and kept it in %s", path);
}
