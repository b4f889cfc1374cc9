#define _POSIX_C_SOURCE 200809L
#include "paths.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#include <windows.h>

#define SEPARATORS "/\\"
static void make_folder(const char *path) { _mkdir(path); }
#else
#define SEPARATORS "/"
static void make_folder(const char *path) { mkdir(path, 0777); }
#endif

void rq3_map_file_name(RingerQ3Server server, char map[RQ3_NAME_SIZE]) {
    rq3_cvar_text(server, "mapname", map, RQ3_NAME_SIZE);
    for (char *separator; (separator = strpbrk(map, "/\\:"));) *separator = '_';
}

void rq3_make_folders_for(char *path) {
    for (char *slash = path; (slash = strpbrk(slash + 1, SEPARATORS));) {
        char separator = *slash;
        *slash = '\0';
        make_folder(path);
        *slash = separator;
    }
}

void rq3_path_as_utf8(const char *path, char *utf8, size_t size) {
#ifdef _WIN32
    wchar_t wide[2 * RQ3_FOLDER_SIZE];
    if (MultiByteToWideChar(CP_ACP, 0, path, -1, wide, COUNT_OF(wide)) &&
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, utf8, (int)size, NULL, NULL))
        return;
#endif
    snprintf(utf8, size, "%s", path);
}
