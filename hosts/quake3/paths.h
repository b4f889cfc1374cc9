/* Names for the files that the adapter writes in the game's home folder. */
#ifndef RINGER_Q3_PATHS_H
#define RINGER_Q3_PATHS_H

#include "server.h"

/* The map's name, with nothing in it that would make it a path. */
void rq3_map_file_name(RingerQ3Server server, char map[RQ3_NAME_SIZE]);

/* Makes the folders above a file. One that cannot be made shows when the file is opened. */
void rq3_make_folders_for(char *path);

/* A path of the server's, as the library takes it. On Windows the server's are in the system's code page. */
void rq3_path_as_utf8(const char *path, char *utf8, size_t size);

#endif
