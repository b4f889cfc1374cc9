/* Which folder a file of the game's comes from. The server's file calls search them all, and do not say. */
#ifndef RINGER_Q3_PK3_H
#define RINGER_Q3_PK3_H

#include <stdbool.h>

/* Whether a pk3 or a pk3dir in this folder holds the file. */
bool rq3_pk3s_hold(const char *folder, const char *file);

#endif
