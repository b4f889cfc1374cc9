/* A stand-in for the adapter that writes down what the server's own physics does, in the CSV of docs/physics.md. */
#ifndef PROBE_H
#define PROBE_H

#include "q3_abi.h"
#include "server.h"

#include <stdio.h>

enum { SERVER_TRACE = 24, SERVER_UNLINK = 31, SERVER_LIST_FILES = 38 };
enum { POWERUP_HASTE = 3, POWERUP_FLIGHT = 6 };

struct RingerQ3 {
    RingerQ3Server server;
    RingerQ3Game game;
    char *entities, *players;
    int entity_count, entity_size, player_size;
    uint64_t dice;
    /* Where the items lie: places all over the level that players can reach. */
    float places[Q3_MAX_GENTITIES][3];
    int place_count;
    FILE *steps, *motion;
    int steps_wanted, steps_made, puppet;
    double step_nanoseconds;
};

Q3Entity *probe_entity(const RingerQ3 *probe, int number);
Q3PlayerState *probe_player(const RingerQ3 *probe, int client);
float probe_between(RingerQ3 *probe, float low, float high);
int probe_below(RingerQ3 *probe, int count);
/* Where a standing player fits over some item. */
void probe_pick_place(RingerQ3 *probe, float place[3]);
/* Takes every entity out of collision, until the game next moves it. */
void probe_empty_level(RingerQ3 *probe);
double probe_nanoseconds(void);
/* Prints "kind: nanoseconds" on the console. */
void probe_report_time(RingerQ3 *probe, const char *kind, double nanoseconds);
void probe_write_vector(FILE *file, const float vector[3]);

void probe_record_sweeps(RingerQ3 *probe, FILE *file, int count);
void probe_begin_steps(RingerQ3 *probe, FILE *file, int count);
void probe_continue_steps(RingerQ3 *probe, int time);

#endif
