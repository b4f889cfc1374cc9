/* A puppet that makes one run of random commands a frame, through a level with no entities in it. The game runs a
 * person's command at once, so a whole run fits between two frames, where lava and drowning cannot interrupt it. */
#include "probe.h"

#include <limits.h>
#include <string.h>

enum { STEPS_A_RUN = 200, QUARTER_TURN = 16384 };

void probe_begin_steps(RingerQ3 *probe, FILE *file, int count) {
    probe->steps = file;
    probe->steps_wanted = count;
    probe->puppet = (int)probe->server(Q3_G_BOT_ALLOCATE_CLIENT);
    probe->server(Q3_G_SET_USERINFO, WORD(probe->puppet),
                  "\\name\\Puppet\\ip\\localhost\\cl_guid\\00000000000000000000000000000001");
    intptr_t refusal = probe->game(Q3_GAME_CLIENT_CONNECT, probe->puppet, true, false);
    if (refusal) probe->server(Q3_G_ERROR, refusal);
    probe->game(Q3_GAME_CLIENT_BEGIN, probe->puppet, 0, 0);
    fputs("msec,pitch,yaw,forward,right,up,gravity,speed,flying,flags,timer,grounded,"
          "x,y,z,vx,vy,vz,x1,y1,z1,vx1,vy1,vz1\n",
          file);
}

/* Full on, off, or now and then somewhere between, as from a joystick. */
static int8_t press(RingerQ3 *probe, int positive_percent, int negative_percent) {
    int roll = probe_below(probe, 100);
    int strength = probe_below(probe, 8) ? 127 : probe_below(probe, 127);
    return (int8_t)(roll < positive_percent ? strength : roll < positive_percent + negative_percent ? -strength : 0);
}

/* As a blast does. */
static void knock(RingerQ3 *probe, Q3PlayerState *player) {
    for (int axis = 0; axis < 3; axis++) player->velocity[axis] += probe_between(probe, -400, 400);
    if (player->pm_time > 0) return;
    player->pm_flags |= Q3_PMF_TIME_KNOCKBACK;
    player->pm_time = 50 + probe_below(probe, 150);
}

/* The player's clock is put back, so that the command lasts `msec` and yet ends now. */
static void run_command(RingerQ3 *probe, Q3Usercmd *command, int time, int msec) {
    probe_player(probe, probe->puppet)->commandTime = time - msec;
    command->serverTime = time;
    probe->server(Q3_BOTLIB_USER_COMMAND, WORD(probe->puppet), command);
}

static void record_step(RingerQ3 *probe, Q3Usercmd *command, int time, int msec) {
    const Q3PlayerState *after = probe_player(probe, probe->puppet), before = *after;
    double began = probe_nanoseconds();
    run_command(probe, command, time, msec);
    probe->step_nanoseconds += probe_nanoseconds() - began;
    fprintf(probe->steps, "%d,%d,%d,%d,%d,%d,%d,%d,%d,%d,%d,%d", after->commandTime - (time - msec),
            (command->angles[Q3_PITCH] + before.delta_angles[Q3_PITCH]) & 0xffff,
            (command->angles[Q3_YAW] + before.delta_angles[Q3_YAW]) & 0xffff, command->forwardmove, command->rightmove,
            command->upmove, after->gravity, after->speed, before.powerups[POWERUP_FLIGHT] != 0, before.pm_flags,
            before.pm_time, before.groundEntityNum != Q3_ENTITYNUM_NONE);
    probe_write_vector(probe->steps, before.origin);
    probe_write_vector(probe->steps, before.velocity);
    probe_write_vector(probe->steps, after->origin);
    probe_write_vector(probe->steps, after->velocity);
    fputc('\n', probe->steps);
}

void probe_continue_steps(RingerQ3 *probe, int time) {
    static const int lengths[] = {8, 11, 25, 50, 50, 120};
    char message[Q3_MAX_STRING_CHARS];
    while (probe->server(Q3_BOTLIB_GET_CONSOLE_MESSAGE, WORD(probe->puppet), message, WORD(sizeof message))) continue;
    probe_empty_level(probe);

    Q3PlayerState *player = probe_player(probe, probe->puppet);
    if (player->stats[Q3_STAT_HEALTH] <= 0) probe->server(Q3_G_ERROR, "probe: the puppet has died");
    player->powerups[POWERUP_FLIGHT] = probe_below(probe, 12) ? 0 : INT_MAX;
    player->powerups[POWERUP_HASTE] = probe_below(probe, 8) ? 0 : INT_MAX;
    probe_pick_place(probe, player->origin);
    memset(player->velocity, 0, sizeof player->velocity);

    Q3Usercmd command = {.angles = {0, probe_below(probe, 4 * QUARTER_TURN)}};
    int msec = 0, turn_rate = 0;
    for (int step = 0; step < STEPS_A_RUN && probe->steps_made < probe->steps_wanted; step++, probe->steps_made++) {
        if (step == 0 || probe_below(probe, 12) == 0) {
            command.forwardmove = press(probe, 70, 12);
            command.rightmove = press(probe, 25, 25);
            command.upmove = press(probe, 25, 12);
            command.angles[Q3_PITCH] =
                probe_below(probe, 2 * QUARTER_TURN) - QUARTER_TURN - player->delta_angles[Q3_PITCH];
            turn_rate = probe_below(probe, 81) - 40;
            msec = lengths[probe_below(probe, sizeof lengths / sizeof *lengths)];
        }
        if (probe_below(probe, 150) == 0) knock(probe, player);
        command.angles[Q3_YAW] += turn_rate * msec;
        record_step(probe, &command, time, msec);
    }
    if (probe->steps_made == probe->steps_wanted)
        probe_report_time(probe, "step", probe->step_nanoseconds / probe->steps_made);
    /* It waits out the frame far above everything. */
    player->origin[2] = 60000;
    run_command(probe, &command, time, 50);
}
