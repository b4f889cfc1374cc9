/* What the tests of obstacles, areas and sections ask of a session whose navigation changes. */
#ifndef CHANGING_H
#define CHANGING_H

#include "course.h"

enum { MOST_CORNERS = 64 };

typedef struct {
    uint32_t count; /* 0 if there is no path. */
    RingerWaypoint waypoints[MOST_CORNERS];
} Route;

/* A level of one box. A null space is Quake's. */
RingerLevel *make_block(const RingerSpace *space, RingerVec3 min, RingerVec3 max);
RingerMeshStatus mesh_status(RingerSession *session);
/* Steps until obstacles have come to rest and no tile is waiting. */
void settle(RingerSession *session);
/* A request that may only walk. */
RingerPathRequest walk(RingerVec3 from, RingerVec3 to);
/* By a path and by the immediate test, which must agree. */
Route find_route(RingerSession *session, RingerPathRequest request);
bool can_walk(RingerSession *session, RingerVec3 from, RingerVec3 to);

#endif
