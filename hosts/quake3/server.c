#include "server.h"
#include "q3_abi.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_SIZE = 64 };

void rq3_print(RingerQ3Server server, const char *format, ...) {
    char text[Q3_MAX_STRING_CHARS], line[Q3_MAX_STRING_CHARS + sizeof "ringer: \n"];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    snprintf(line, sizeof line, "ringer: %s\n", text);
    server(Q3_G_PRINT, line);
}

void rq3_register_cvar(RingerQ3Server server, const char *name, const char *value) {
    server(Q3_G_CVAR_REGISTER, WORD(0), name, value, WORD(0));
}

void rq3_cvar_text(RingerQ3Server server, const char *name, char *text, size_t size) {
    text[0] = '\0';
    server(Q3_G_CVAR_VARIABLE_STRING_BUFFER, name, text, WORD(size));
}

bool rq3_cvar_is_set(RingerQ3Server server, const char *name) {
    char text[NUMBER_SIZE];
    rq3_cvar_text(server, name, text, sizeof text);
    return text[0] != '\0';
}

float rq3_cvar_number(RingerQ3Server server, const char *name) {
    char text[NUMBER_SIZE];
    rq3_cvar_text(server, name, text, sizeof text);
    return strtof(text, NULL);
}

int rq3_cvar_integer(RingerQ3Server server, const char *name) {
    char text[NUMBER_SIZE];
    rq3_cvar_text(server, name, text, sizeof text);
    return (int)strtol(text, NULL, 10);
}

void rq3_home_folder(RingerQ3Server server, char path[RQ3_FOLDER_SIZE]) {
    char root[RQ3_FOLDER_SIZE / 2], game[RQ3_FOLDER_SIZE / 2];
    /* Where ioquake3 has the first, it leaves the second empty. */
    rq3_cvar_text(server, "fs_homedatapath", root, sizeof root);
    if (!root[0]) rq3_cvar_text(server, "fs_homepath", root, sizeof root);
    rq3_cvar_text(server, "fs_game", game, sizeof game);
    /* Quake3e names its base game with the first of these, and ioquake3 a mod that others are built on. */
    if (!game[0]) rq3_cvar_text(server, "fs_basegame", game, sizeof game);
    if (!game[0]) rq3_cvar_text(server, "com_basegame", game, sizeof game);
    snprintf(path, RQ3_FOLDER_SIZE, "%s/%s", root, game[0] ? game : "baseq3");
}

void *rq3_read_file(RingerQ3Server server, const char *path, size_t *length) {
    int32_t file = 0;
    int size = (int)server(Q3_G_FS_FOPEN_FILE, path, &file, WORD(0));
    if (!file) return NULL;
    void *bytes = size > 0 ? calloc(1, (size_t)size) : NULL;
    if (bytes) server(Q3_G_FS_READ, bytes, WORD(size), WORD(file));
    server(Q3_G_FS_FCLOSE_FILE, WORD(file));
    *length = (size_t)size;
    return bytes;
}

void rq3_list_files(RingerQ3Server server, const char *folder, const char *ending, char *list, size_t size) {
    memset(list, 0, size);
    server(Q3_G_FS_GETFILELIST, folder, ending, list, WORD(size - 1));
}

void rq3_info_value(const char *info, const char *key, char *value, size_t size) {
    value[0] = '\0';
    while (*info == '\\') {
        const char *name = info + 1, *separator = strchr(name, '\\');
        if (!separator) return;
        size_t name_length = (size_t)(separator - name), length = strcspn(separator + 1, "\\");
        if (name_length == strlen(key) && !strncmp(name, key, name_length)) {
            snprintf(value, size, "%.*s", (int)length, separator + 1);
            return;
        }
        info = separator + 1 + length;
    }
}

void rq3_argv(RingerQ3Server server, int index, char *word, size_t size) {
    server(Q3_G_ARGV, WORD(index), word, WORD(size));
}

int rq3_configstring_integer(RingerQ3Server server, int index) {
    char text[NUMBER_SIZE] = "";
    server(Q3_G_GET_CONFIGSTRING, WORD(index), text, WORD(sizeof text));
    return (int)strtol(text, NULL, 10);
}

void rq3_player_info(RingerQ3Server server, int client, const char *key, char *value, size_t size) {
    char info[Q3_MAX_STRING_CHARS] = "\\";
    server(Q3_G_GET_CONFIGSTRING, WORD(Q3_CS_PLAYERS + client), info + 1, WORD(sizeof info - 1));
    rq3_info_value(info, key, value, size);
}

void rq3_userinfo_value(RingerQ3Server server, int client, const char *key, char *value, size_t size) {
    char info[Q3_MAX_STRING_CHARS] = "";
    server(Q3_G_GET_USERINFO, WORD(client), info, WORD(sizeof info));
    rq3_info_value(info, key, value, size);
}

static int lower(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

bool rq3_equal_ignoring_case(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) a++, b++;
    return !*a && !*b;
}

bool rq3_starts_with_ignoring_case(const char *text, const char *start) {
    while (*start && lower(*text) == lower(*start)) text++, start++;
    return !*start;
}

static const char *skip_colours(const char *text) {
    while (text[0] == '^' && ((lower(text[1]) >= 'a' && lower(text[1]) <= 'z') || (text[1] >= '0' && text[1] <= '9')))
        text += 2;
    return text;
}

bool rq3_same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a = skip_colours(a);
        b = skip_colours(b);
        if (!*a || lower(*a) != lower(*b)) return !*a && !*b;
    }
}

bool rq3_has_separator(const char *word) { return strpbrk(word, "\\\";\n\r") != NULL; }

bool rq3_parse_number(const char *word, float *number) {
    char *end;
    *number = strtof(word, &end);
    return end != word && !*end && isfinite(*number);
}

uint64_t rq3_hash(const char *text) {
    uint64_t hash = 0xCBF29CE484222325u;
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 0x100000001B3u;
    return hash;
}

bool rq3_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && rq3_equal_ignoring_case(dot, extension);
}
