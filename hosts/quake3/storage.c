#define _POSIX_C_SOURCE 200809L
#include "storage.h"
#include "paths.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define lstat stat
#endif

enum { MOST_IN_ONE_SECOND = 1000, POLLS_BETWEEN_CHECKS = 60, FILE_NAME_SIZE = 128, MEGABYTE = 1 << 20 };
enum { OLDEST_PROTOCOL = 66, USUAL_PROTOCOL = 68, NEWEST_PROTOCOL = 999 };
/* Another server that shares the folder may still be writing a file that has changed within so many seconds. */
enum { IN_USE_SECONDS = 60 };

/* A name is the prefix, the date, time and number, the map, and the extension. */
#define STAMP_PATTERN "00000000-000000-000-"
static const struct {
    const char *folder, *prefix, *extension;
} KINDS[RQ3_FILE_KINDS] = {[RQ3_FILE_REPLAY] = {"ringer/replays", "", ".replay"},
                           [RQ3_FILE_MULTIVIEW] = {"ringer/demos", "", ".multiview"},
                           [RQ3_FILE_DEMO] = {"demos", "ringer-", ".dm_"}};

int rq3_demo_protocol(RingerQ3Server server) {
    int protocol = rq3_cvar_integer(server, "protocol");
    return protocol >= OLDEST_PROTOCOL && protocol <= NEWEST_PROTOCOL ? protocol : USUAL_PROTOCOL;
}

int rq3_claim_file(RingerQ3Server server, Rq3FileKind kind, time_t now, char path[RQ3_RECORDING_PATH_SIZE]) {
    char home[RQ3_FOLDER_SIZE], map[RQ3_NAME_SIZE], date[RQ3_NAME_SIZE], protocol[RQ3_NAME_SIZE] = "";
    struct tm parts;
    rq3_home_folder(server, home);
    rq3_map_file_name(server, map);
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", gmtime_r(&now, &parts));
    if (kind == RQ3_FILE_DEMO) snprintf(protocol, sizeof protocol, "%d", rq3_demo_protocol(server));
    for (int number = 0; number < MOST_IN_ONE_SECOND; number++) {
        snprintf(path, RQ3_RECORDING_PATH_SIZE, "%s/%s/%s%s-%03d-%s%s%s", home, KINDS[kind].folder, KINDS[kind].prefix,
                 date, number, map, KINDS[kind].extension, protocol);
        rq3_make_folders_for(path);
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file >= 0) return close(file), 0;
        if (errno != EEXIST) break;
    }
    return errno;
}

/* Whether rq3_claim_file could have given this name. */
static bool is_ours(Rq3FileKind kind, const char *name) {
    size_t prefix = strlen(KINDS[kind].prefix), extension = strlen(KINDS[kind].extension);
    if (strlen(name) >= FILE_NAME_SIZE || strncmp(name, KINDS[kind].prefix, prefix)) return false;
    name += prefix;
    for (const char *pattern = STAMP_PATTERN; *pattern; pattern++, name++)
        if (*pattern == '0' ? !isdigit((unsigned char)*name) : *name != *pattern) return false;
    /* A space is the mark of a copy that a file manager has made. */
    const char *dot = strrchr(name, '.');
    if (!dot || strchr(name, ' ') || strncmp(dot, KINDS[kind].extension, extension)) return false;
    const char *rest = dot + extension;
    return kind == RQ3_FILE_DEMO ? *rest && !rest[strspn(rest, "0123456789")] : !*rest;
}

typedef struct {
    Rq3FileKind kind;
    char name[FILE_NAME_SIZE];
    double bytes;
    bool is_in_use;
} StoredFile;

typedef struct {
    char home[RQ3_FOLDER_SIZE];
    StoredFile *files;
    size_t count, capacity;
    double bytes;
} Listing;

static void path_of(const Listing *listing, Rq3FileKind kind, const char *name, char path[RQ3_RECORDING_PATH_SIZE]) {
    snprintf(path, RQ3_RECORDING_PATH_SIZE, "%s/%s/%s", listing->home, KINDS[kind].folder, name);
}

static int compare_ages(const void *first, const void *second) {
    const StoredFile *a = first, *b = second;
    return strcmp(a->name + strlen(KINDS[a->kind].prefix), b->name + strlen(KINDS[b->kind].prefix));
}

/* False if memory has run out. */
static bool list_file(Listing *listing, Rq3FileKind kind, const char *name) {
    char path[RQ3_RECORDING_PATH_SIZE];
    struct stat status;
    path_of(listing, kind, name, path);
    if (!is_ours(kind, name) || lstat(path, &status) || !S_ISREG(status.st_mode)) return true;
    if (listing->count == listing->capacity) {
        listing->capacity = 2 * listing->capacity + 1;
        StoredFile *files = realloc(listing->files, listing->capacity * sizeof *files);
        if (!files) return false;
        listing->files = files;
    }
    StoredFile *file = &listing->files[listing->count++];
    *file = (StoredFile){kind, "", (double)status.st_size, difftime(time(NULL), status.st_mtime) < IN_USE_SECONDS};
    strcpy(file->name, name);
    listing->bytes += file->bytes;
    return true;
}

static bool list_folder(Listing *listing, Rq3FileKind kind) {
    char path[RQ3_RECORDING_PATH_SIZE];
    path_of(listing, kind, "", path);
    DIR *folder = opendir(path);
    if (!folder) return true;
    bool has_memory = true;
    for (const struct dirent *entry; has_memory && (entry = readdir(folder));)
        has_memory = list_file(listing, kind, entry->d_name);
    closedir(folder);
    return has_memory;
}

static void delete_oldest(RingerQ3Server server, Listing *listing, double most_bytes) {
    qsort(listing->files, listing->count, sizeof *listing->files, compare_ages);
    /* The newest of a kind may be this server's own, however long it has been paused. */
    size_t newest[RQ3_FILE_KINDS] = {0};
    for (size_t i = 0; i < listing->count; i++) newest[listing->files[i].kind] = i;
    int deleted = 0;
    for (size_t i = 0; i < listing->count && listing->bytes > most_bytes; i++) {
        const StoredFile *file = &listing->files[i];
        if (file->is_in_use || i == newest[file->kind]) continue;
        char path[RQ3_RECORDING_PATH_SIZE];
        path_of(listing, file->kind, file->name, path);
        if (!remove(path)) deleted++;
        else if (errno != ENOENT) rq3_print(server, "cannot delete %s: %s", path, strerror(errno));
        /* Even if it stays: newer files are not to pay for one that is locked. */
        listing->bytes -= file->bytes;
    }
    if (deleted) rq3_print(server, "old recordings deleted, to keep within ringer_storage_mb: %d", deleted);
}

static void keep_within(RingerQ3Server server, double most_bytes) {
    Listing listing = {0};
    rq3_home_folder(server, listing.home);
    bool is_whole = true;
    for (int kind = 0; is_whole && kind < RQ3_FILE_KINDS; kind++) is_whole = list_folder(&listing, (Rq3FileKind)kind);
    if (is_whole && listing.bytes > most_bytes) delete_oldest(server, &listing, most_bytes);
    free(listing.files);
}

void rq3_storage_poll(Rq3Storage *storage, RingerQ3Server server) {
    char limit[sizeof storage->limit];
    rq3_cvar_text(server, "ringer_storage_mb", limit, sizeof limit);
    bool is_new = strcmp(limit, storage->limit) != 0;
    if (!limit[0] || (!is_new && --storage->polls_left > 0)) return;
    strcpy(storage->limit, limit);
    storage->polls_left = POLLS_BETWEEN_CHECKS;
    /* Strictly, so that "5 GB" is not taken for 5 megabytes. */
    float megabytes;
    if (!rq3_parse_number(limit, &megabytes) || megabytes < 0) {
        if (is_new)
            rq3_print(server, "ringer_storage_mb is \"%s\", not a number of megabytes; nothing is deleted", limit);
    } else if (megabytes > 0) {
        keep_within(server, (double)megabytes * MEGABYTE);
    }
}
