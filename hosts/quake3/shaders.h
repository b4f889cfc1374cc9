/* The game's shader scripts, which say how dense a map's fog is. */
#ifndef RINGER_Q3_SHADERS_H
#define RINGER_Q3_SHADERS_H

#include "server.h"

/* Zeroed at first. */
typedef struct {
    char *names;
    const char *next; /* The name of the next script to read. */
    char *text; /* Of those read so far, or null. */
    size_t length;
} Rq3Shaders;

/* Whether any of a compiled map's shaders is a fog, by the flags that the map keeps of them. */
bool rq3_map_has_fog(const char *map, size_t length);

/* Reads one more script. False once there are none left. */
bool rq3_shaders_read_next(Rq3Shaders *shaders, RingerQ3Server server);

void rq3_shaders_free(Rq3Shaders *shaders);

#endif
