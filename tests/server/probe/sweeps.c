/* Sight lines across the level, and player boxes on short moves that start against its walls and floors. */
#include "probe.h"

#include <stdlib.h>
#include <string.h>

enum { CONTENTS_SOLID = 1, CONTENTS_PLAYER_CLIP = 0x10000 };
/* As many as `ringer check traces` times, and likewise the middle one counts. */
enum { PASSES = 5 };

typedef struct {
    int32_t all_solid, start_solid;
    float fraction, end[3], normal[3];
    int32_t unused[5];
} Answer;

typedef struct {
    float from[3], to[3];
    Answer answer;
} Sweep;

typedef struct {
    const char *name;
    float low[3], high[3];
    int mask;
} Kind;

static const Kind sight = {"sight", {0, 0, 0}, {0, 0, 0}, CONTENTS_SOLID};
static const Kind player = {"player", {-15, -15, -24}, {15, 15, 32}, CONTENTS_SOLID | CONTENTS_PLAYER_CLIP};

static void ask(RingerQ3 *probe, const Kind *kind, Sweep *sweep) {
    probe->server(SERVER_TRACE, &sweep->answer, sweep->from, kind->low, kind->high, sweep->to, WORD(Q3_ENTITYNUM_NONE),
                  WORD(kind->mask));
}

/* Where a player gets to by setting off from an item in some direction. */
static void wander(RingerQ3 *probe, float place[3]) {
    Sweep walk = {0};
    probe_pick_place(probe, walk.from);
    for (int axis = 0; axis < 3; axis++) {
        float reach = axis < 2 ? 384 : 48;
        walk.to[axis] = walk.from[axis] + probe_between(probe, -reach, reach);
    }
    ask(probe, &player, &walk);
    memcpy(place, walk.answer.end, sizeof walk.answer.end);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void record(RingerQ3 *probe, FILE *file, const Kind *kind, Sweep *sweeps, int count) {
    for (int i = 0; i < count; i++) {
        wander(probe, sweeps[i].from);
        if (kind == &sight) {
            wander(probe, sweeps[i].to);
            sweeps[i].from[2] += 26; /* From the eyes. */
        } else {
            for (int axis = 0; axis < 3; axis++)
                sweeps[i].to[axis] = sweeps[i].from[axis] + probe_between(probe, -30, 30);
        }
    }
    double times[PASSES];
    for (int pass = 0; pass < PASSES; pass++) {
        double began = probe_nanoseconds();
        for (int i = 0; i < count; i++) ask(probe, kind, &sweeps[i]);
        times[pass] = probe_nanoseconds() - began;
    }
    qsort(times, PASSES, sizeof *times, compare_times);
    probe_report_time(probe, kind->name, times[PASSES / 2] / count);
    for (int i = 0; i < count; i++) {
        fputs(kind->name, file);
        probe_write_vector(file, sweeps[i].from);
        probe_write_vector(file, sweeps[i].to);
        fprintf(file, ",%.9g,%d\n", (double)sweeps[i].answer.fraction, sweeps[i].answer.start_solid);
    }
}

void probe_record_sweeps(RingerQ3 *probe, FILE *file, int count) {
    Sweep *sweeps = calloc((size_t)count, sizeof *sweeps);
    if (!sweeps) return;
    probe_empty_level(probe);
    fputs("kind,x,y,z,x1,y1,z1,fraction,start_solid\n", file);
    record(probe, file, &sight, sweeps, count / 2);
    record(probe, file, &player, sweeps, count / 2);
    free(sweeps);
}
