#define _POSIX_C_SOURCE 200809L
#include "paths.h"

#include <string.h>
#include <sys/stat.h>

void rq3_map_file_name(RingerQ3Server server, char map[RQ3_NAME_SIZE]) {
    rq3_cvar_text(server, "mapname", map, RQ3_NAME_SIZE);
    for (char *separator; (separator = strpbrk(map, "/\\:"));) *separator = '_';
}

void rq3_make_folders_for(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}
