/* The console commands, each of which writes one file:
 *
 *   probe maps FILE            the names of the installed maps
 *   probe copy FILE NAME       a file out of the game's archives
 *   probe sweeps FILE COUNT    random sweeps, with the server's time for them on the console
 *   probe steps FILE COUNT     random steps, 200 a frame, likewise
 *   probe motion FILE          every living player, every frame from now on */
#define _POSIX_C_SOURCE 200809L
#include "probe.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PERS_SPAWN_COUNT = 4 };

RingerQ3 *ringer_q3_create(RingerQ3Server server, RingerQ3Game game) {
    RingerQ3 *probe = calloc(1, sizeof *probe);
    if (probe) *probe = (RingerQ3){.server = server, .game = game, .dice = 0x2545f4914f6cdd1d};
    return probe;
}

void ringer_q3_destroy(RingerQ3 *probe) {
    if (probe && probe->steps) fclose(probe->steps);
    if (probe && probe->motion) fclose(probe->motion);
    free(probe);
}

void ringer_q3_locate(RingerQ3 *probe, void *entities, int entity_count, int entity_size, void *clients,
                      int client_size) {
    probe->entities = entities;
    probe->entity_count = entity_count;
    probe->entity_size = entity_size;
    probe->players = clients;
    probe->player_size = client_size;
}

/* The drop-in module calls this for demos, which a probe does not record. */
void ringer_q3_note_call(RingerQ3 *probe, int call, int number, const char *text) {
    (void)probe, (void)call, (void)number, (void)text;
}

Q3Entity *probe_entity(const RingerQ3 *probe, int number) {
    return (void *)(probe->entities + number * probe->entity_size);
}

Q3PlayerState *probe_player(const RingerQ3 *probe, int client) {
    return (void *)(probe->players + client * probe->player_size);
}

int probe_below(RingerQ3 *probe, int count) {
    probe->dice ^= probe->dice << 13;
    probe->dice ^= probe->dice >> 7;
    probe->dice ^= probe->dice << 17;
    return (int)((probe->dice >> 32) * (uint64_t)count >> 32);
}

float probe_between(RingerQ3 *probe, float low, float high) {
    enum { STEPS = 1 << 24 };
    return low + (high - low) * (float)probe_below(probe, STEPS) / STEPS;
}

void probe_pick_place(RingerQ3 *probe, float place[3]) {
    memcpy(place, probe->places[probe_below(probe, probe->place_count)], sizeof probe->places[0]);
    place[2] += 10; /* An item's centre is 15 above the floor, and a player's origin 24. */
}

void probe_empty_level(RingerQ3 *probe) {
    for (int number = 0; number < probe->entity_count; number++)
        probe->server(SERVER_UNLINK, probe_entity(probe, number));
}

double probe_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

void probe_report_time(RingerQ3 *probe, const char *kind, double nanoseconds) {
    char line[64];
    snprintf(line, sizeof line, "%s: %.0f\n", kind, nanoseconds);
    probe->server(Q3_G_PRINT, line);
}

void probe_write_vector(FILE *file, const float vector[3]) {
    fprintf(file, ",%.9g,%.9g,%.9g", (double)vector[0], (double)vector[1], (double)vector[2]);
}

static void find_places(RingerQ3 *probe) {
    if (probe->place_count > 0) return;
    for (int number = Q3_MAX_CLIENTS; number < probe->entity_count; number++) {
        const Q3Entity *entity = probe_entity(probe, number);
        if (entity->s.eType == Q3_ET_ITEM && entity->r.linked)
            memcpy(probe->places[probe->place_count++], entity->r.currentOrigin, sizeof entity->r.currentOrigin);
    }
    if (probe->place_count == 0) probe->server(Q3_G_ERROR, "probe: the map has no items");
}

static void list_maps(RingerQ3 *probe, FILE *file) {
    char names[16384];
    int count = (int)probe->server(SERVER_LIST_FILES, "maps", ".bsp", names, WORD(sizeof names));
    for (const char *name = names; count-- > 0; name += strlen(name) + 1) fprintf(file, "%s\n", name);
}

static void copy_file(RingerQ3 *probe, FILE *file, const char *name) {
    size_t length = 0;
    void *bytes = rq3_read_file(probe->server, name, &length);
    if (bytes) fwrite(bytes, 1, length, file);
    free(bytes);
}

/* One line for each player: its slot, time, origin, velocity and view, then the counts and flags that can be seen. */
static void record_motion(RingerQ3 *probe) {
    int slots = rq3_cvar_integer(probe->server, "sv_maxclients");
    for (int client = 0; client < slots; client++) {
        const Q3PlayerState *player = probe_player(probe, client);
        if (!probe_entity(probe, client)->r.linked || player->pm_type != Q3_PM_NORMAL) continue;
        if (player->stats[Q3_STAT_HEALTH] <= 0) continue;
        fprintf(probe->motion, "%d,%d", client, player->commandTime);
        probe_write_vector(probe->motion, player->origin);
        probe_write_vector(probe->motion, player->velocity);
        probe_write_vector(probe->motion, player->viewangles);
        fprintf(probe->motion, ",%d,%d,%d,%d,%d,%d\n", player->persistant[PERS_SPAWN_COUNT],
                (player->eFlags & Q3_EF_TELEPORT_BIT) != 0, player->groundEntityNum != Q3_ENTITYNUM_NONE,
                player->pm_flags & Q3_PMF_DUCKED, player->powerups[POWERUP_FLIGHT] != 0,
                player->powerups[POWERUP_HASTE] != 0);
    }
}

static bool run_command(RingerQ3 *probe) {
    char words[4][Q3_MAX_STRING_CHARS];
    for (int i = 0; i < 4; i++) probe->server(Q3_G_ARGV, WORD(i), words[i], WORD(Q3_MAX_STRING_CHARS));
    if (strcmp(words[0], "probe") != 0) return false;
    FILE *file = fopen(words[2], "wb");
    if (!file) return probe->server(Q3_G_ERROR, "probe: cannot write the file");

    bool steps = !strcmp(words[1], "steps"), sweeps = !strcmp(words[1], "sweeps");
    if (steps || sweeps) find_places(probe);
    if (steps) {
        probe_begin_steps(probe, file, atoi(words[3]));
    } else if (!strcmp(words[1], "motion")) {
        probe->motion = file;
    } else {
        if (sweeps) probe_record_sweeps(probe, file, atoi(words[3]));
        if (!strcmp(words[1], "maps")) list_maps(probe, file);
        if (!strcmp(words[1], "copy")) copy_file(probe, file, words[3]);
        fclose(file);
    }
    return true;
}

intptr_t ringer_q3_dispatch(RingerQ3 *probe, int call, int first, int second, int third) {
    if (call == Q3_GAME_CONSOLE_COMMAND && run_command(probe)) return 1;
    intptr_t result = probe->game(call, first, second, third);
    if (call == Q3_GAME_RUN_FRAME && probe->steps_made < probe->steps_wanted) probe_continue_steps(probe, first);
    if (call == Q3_GAME_RUN_FRAME && probe->motion) record_motion(probe);
    return result;
}
