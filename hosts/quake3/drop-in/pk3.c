#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64
#include "pk3.h"
#include "server.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From the zip format: the record that ends an archive, and each entry of the directory that comes just before it. */
enum { END_SIZE = 22, END_DIRECTORY_SIZE = 12, LONGEST_COMMENT = 0xFFFF };
enum { ENTRY_SIZE = 46, ENTRY_NAME_LENGTH = 28, ENTRY_EXTRA_LENGTH = 30, ENTRY_COMMENT_LENGTH = 32 };

enum { PATH_SIZE = 2 * RQ3_FOLDER_SIZE, LONGEST_NAME = 63 };

static long read_16(const unsigned char *bytes) { return bytes[0] | bytes[1] << 8; }

static bool seek_directory(FILE *archive) {
    long size = fseek(archive, 0, SEEK_END) ? -1 : ftell(archive);
    long length = size < END_SIZE + LONGEST_COMMENT ? size : END_SIZE + LONGEST_COMMENT;
    unsigned char *tail = length >= END_SIZE ? malloc((size_t)length) : NULL;
    if (!tail) return false;
    bool found = false;
    if (!fseek(archive, -length, SEEK_END) && fread(tail, (size_t)length, 1, archive)) {
        long at = length - END_SIZE;
        while (at > 0 && memcmp(tail + at, "PK\5\6", 4)) at--;
        const unsigned char *field = tail + at + END_DIRECTORY_SIZE;
        int64_t start = size - length + at - (read_16(field) + (int64_t)read_16(field + 2) * 0x10000);
        found = start >= 0 && !fseek(archive, (long)start, SEEK_SET);
    }
    free(tail);
    return found;
}

static bool lists(FILE *archive, const char *file) {
    unsigned char entry[ENTRY_SIZE];
    while (fread(entry, sizeof entry, 1, archive) && !memcmp(entry, "PK\1\2", 4)) {
        char name[LONGEST_NAME + 1] = "";
        long length = read_16(entry + ENTRY_NAME_LENGTH);
        long rest = length + read_16(entry + ENTRY_EXTRA_LENGTH) + read_16(entry + ENTRY_COMMENT_LENGTH);
        if (length <= LONGEST_NAME) rest -= (long)fread(name, 1, (size_t)length, archive);
        for (char *slash; (slash = strchr(name, '\\'));) *slash = '/';
        if (rq3_equal_ignoring_case(name, file)) return true;
        if (rest && fseek(archive, rest, SEEK_CUR)) break;
    }
    return false;
}

static bool holds(const char *folder, const char *name, const char *file) {
    char path[PATH_SIZE];
    if (rq3_has_extension(name, ".pk3dir")) {
        snprintf(path, sizeof path, "%s/%s/%s", folder, name, file);
        return !access(path, F_OK);
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *archive = rq3_has_extension(name, ".pk3") ? fopen(path, "rb") : NULL;
    if (!archive) return false;
    bool found = seek_directory(archive) && lists(archive, file);
    fclose(archive);
    return found;
}

bool rq3_pk3s_hold(const char *folder, const char *file) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    bool found = false;
    for (struct dirent *entry; !found && (entry = readdir(listing));) found = holds(folder, entry->d_name, file);
    closedir(listing);
    return found;
}
