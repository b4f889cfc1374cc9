/* The files that matches are recorded to: their names, and ringer_storage_mb, which limits their total size. */
#ifndef RINGER_Q3_STORAGE_H
#define RINGER_Q3_STORAGE_H

#include "server.h"

#include <time.h>

typedef enum { RQ3_FILE_REPLAY, RQ3_FILE_MULTIVIEW, RQ3_FILE_DEMO, RQ3_FILE_KINDS } Rq3FileKind;

enum { RQ3_RECORDING_PATH_SIZE = RQ3_FOLDER_SIZE + 384 };

/* The number in the extension of this server's demos. */
int rq3_demo_protocol(RingerQ3Server server);

/* Makes an empty file under a name that no other match or server has taken. Gives an errno. */
int rq3_claim_file(RingerQ3Server server, Rq3FileKind kind, time_t now, char path[RQ3_RECORDING_PATH_SIZE]);

/* Zeroed at first. */
typedef struct {
    char limit[RQ3_NAME_SIZE]; /* The cvar, as it last was. */
    int polls_left;
} Rq3Storage;

/* Call it once a second. When the limit is new, and then once a minute, it deletes the oldest files that are over it.
 */
void rq3_storage_poll(Rq3Storage *storage, RingerQ3Server server);

#endif
