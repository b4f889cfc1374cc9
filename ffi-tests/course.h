/* Small levels that each try one thing, and a lone bot in them. */
#ifndef COURSE_H
#define COURSE_H

#include "harness.h"

#define AT(x, y, z) ((RingerVec3){x, y, z})

enum { STAND = 25 };

/* A level with nothing in it but a spawn. */
RingerBuilder *begin_course(RingerVec3 spawn);
void add_block(RingerBuilder *builder, RingerVec3 min, RingerVec3 max);
void add_pad(RingerBuilder *builder, RingerVec3 middle, RingerVec3 velocity);
void add_item(RingerBuilder *builder, const char *class_name, RingerVec3 position, bool suspended);
/* Destroys the builder. The bots are allies, so that nothing but moving is tried. */
Arena *start_course(RingerBuilder *builder, uint32_t bots, float skill);

RingerPlayer *runner(Arena *arena);
float distance_between(RingerVec3 a, RingerVec3 b);
bool is_at(Arena *arena, RingerVec3 place);
/* The seconds that the first bot takes to get there, or infinity if it dies or takes a minute. */
float run_to(Arena *arena, RingerVec3 place);

#endif
