#include "level.h"
#include "paths.h"
#include "shaders.h"

#include <stdio.h>
#include <stdlib.h>

#define CACHE_FOLDER "/ringer/navigation"

enum {
    MAP_NAME_SIZE = 256,
    PIECE_BYTES = 128 << 10,
    READ_MS = 8 /* Of each frame. Only the server can read its archives, and a large map takes it several frames. */
};

/* The map's file, while it is being read. */
typedef struct {
    int32_t handle;
    char *bytes;
    int length, done;
    int read_at; /* The game's time at the last piece. */
    Rq3Shaders shaders; /* Read after it, if it has fog. */
} MapFile;

struct Rq3Level {
    const Rq3Game *game;
    char map[MAP_NAME_SIZE];
    RingerRules *rules;
    MapFile file;
    RingerLoader *loader; /* Null until the file has been read. */
    RingerLevel *handle;
    float progress;
};

Rq3Level *rq3_level_create(const Rq3Game *game) {
    Rq3Level *level = malloc(sizeof *level);
    if (level) *level = (Rq3Level){.game = game};
    return level;
}

static void close_file(Rq3Level *level) {
    if (level->file.handle) level->game->server(Q3_G_FS_FCLOSE_FILE, WORD(level->file.handle));
    free(level->file.bytes);
    rq3_shaders_free(&level->file.shaders);
    level->file = (MapFile){0};
}

void rq3_level_destroy(Rq3Level *level) {
    if (!level) return;
    close_file(level);
    ringer_loader_destroy(level->loader);
    ringer_level_destroy(level->handle);
    ringer_rules_destroy(level->rules);
    free(level);
}

void rq3_level_set_rules(Rq3Level *level, RingerRules *rules) {
    ringer_rules_destroy(level->rules);
    level->rules = rules;
    level->progress = 0;
    if (level->loader) ringer_loader_set_rules(level->loader, rules);
}

RingerRules *rq3_level_rules(const Rq3Level *level) { return level->rules; }

float rq3_level_progress(const Rq3Level *level) { return level->progress; }

const RingerLevel *rq3_level_handle(const Rq3Level *level) { return level->handle; }

void rq3_level_print_notes(const Rq3Level *level) {
    const char *note;
    while (level->loader && !ringer_loader_take_note(level->loader, &note)) rq3_print(level->game->server, "%s", note);
}

static Rq3LevelState cannot_load(Rq3Level *level, const char *cause) {
    close_file(level);
    rq3_print(level->game->server, "cannot load maps/%s.bsp: %s", level->map, cause);
    return RQ3_LEVEL_FAILED;
}

static bool open_file(Rq3Level *level) {
    MapFile *file = &level->file;
    char path[MAP_NAME_SIZE + sizeof "maps/.bsp"];
    rq3_cvar_text(level->game->server, "mapname", level->map, sizeof level->map);
    snprintf(path, sizeof path, "maps/%s.bsp", level->map);
    file->length = (int)level->game->server(Q3_G_FS_FOPEN_FILE, path, &file->handle, WORD(0));
    if (file->handle && file->length > 0) file->bytes = calloc(1, (size_t)file->length);
    return file->bytes != NULL;
}

/* False if there was nothing left to read. */
static bool read_piece(MapFile *file, RingerQ3Server server) {
    if (file->done == file->length)
        return rq3_map_has_fog(file->bytes, (size_t)file->length) && rq3_shaders_read_next(&file->shaders, server);
    int size = file->length - file->done < PIECE_BYTES ? file->length - file->done : PIECE_BYTES;
    server(Q3_G_FS_READ, file->bytes + file->done, WORD(size), WORD(file->handle));
    file->done += size;
    return true;
}

/* True once all of it has been read. Several bots may be added in one frame, and then only the first of them reads. */
static bool read_file(Rq3Level *level, bool wait) {
    RingerQ3Server server = level->game->server;
    MapFile *file = &level->file;
    if (!wait && file->done && file->read_at == level->game->time) return false;
    file->read_at = level->game->time;
    uint32_t began = (uint32_t)server(Q3_G_MILLISECONDS);
    while (read_piece(file, server))
        if (!wait && (uint32_t)server(Q3_G_MILLISECONDS) - began >= READ_MS) return false;
    return true;
}

/* A slip of the pen must not read as 0, which would empty the cache. */
static uint32_t cache_megabytes(RingerQ3Server server) {
    char text[RQ3_NAME_SIZE], *end;
    rq3_cvar_text(server, "ringer_cache_mb", text, sizeof text);
    long long megabytes = strtoll(text, &end, 10);
    if (end != text && !*end && megabytes >= 0) return megabytes < UINT32_MAX ? (uint32_t)megabytes : UINT32_MAX;
    rq3_print(server, "ringer_cache_mb is \"%s\", not a whole number of megabytes: no file is removed", text);
    return UINT32_MAX;
}

static RingerStatus start_loader(Rq3Level *level, RingerError *error) {
    char home[RQ3_FOLDER_SIZE], folder[RQ3_FOLDER_SIZE + sizeof CACHE_FOLDER];
    rq3_home_folder(level->game->server, home);
    snprintf(folder, sizeof folder, "%s" CACHE_FOLDER, home);
    char library_folder[sizeof folder];
    rq3_path_as_utf8(folder, library_folder, sizeof library_folder);
    RingerLoaderSettings settings;
    ringer_loader_settings_init(&settings, sizeof settings);
    settings.cache_path = library_folder;
    settings.name = level->map;
    settings.cache_megabytes = cache_megabytes(level->game->server);
    settings.native_curves = true;
    settings.shader_scripts = level->file.shaders.text;
    return ringer_loader_create_from_bsp(level->file.bytes, (size_t)level->file.length, NULL, level->rules, &settings,
                                         &level->loader, error);
}

static Rq3LevelState poll_loader(Rq3Level *level) {
    RingerLoaderStatus status;
    RingerError error;
    bool failed = ringer_loader_poll(level->loader, &status, sizeof status) != RINGER_STATUS_OK;
    if (failed) ringer_loader_get_error(level->loader, &error);
    rq3_level_print_notes(level);
    if (!level->handle && (failed || status.ready)) ringer_loader_get_level(level->loader, &level->handle);
    if (!failed) {
        level->progress = status.progress;
        return status.ready ? RQ3_LEVEL_READY : RQ3_LEVEL_LOADING;
    }
    if (!level->handle) return cannot_load(level, error.message);
    rq3_print(level->game->server, "the bots cannot play with these settings: %s", error.message);
    return RQ3_LEVEL_FAILED;
}

Rq3LevelState rq3_level_advance(Rq3Level *level, bool wait) {
    if (!level->loader) {
        RingerError error;
        if (!level->file.bytes && !open_file(level)) return cannot_load(level, "the server cannot read it");
        if (!read_file(level, wait)) return RQ3_LEVEL_LOADING;
        if (start_loader(level, &error)) return cannot_load(level, error.message);
        close_file(level);
    }
    if (wait) ringer_loader_wait(level->loader);
    return poll_loader(level);
}
