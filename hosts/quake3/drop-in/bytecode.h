/* A game that comes as a QVM, run in the library's sandbox so that it can be called like a native one. */
#ifndef RINGER_Q3_BYTECODE_H
#define RINGER_Q3_BYTECODE_H

#include "ringer.h"
#include "server.h"

/* Whether the game's files have bytecode of this name. Debian's have stand-ins, which only point to a native module. */
bool rq3_bytecode_exists(RingerQ3Server server, const char *path);

/* `path` is among the game's files, in a pk3 or not; or else anywhere on the disk. Null, with the reason, on failure.
 */
RingerQvm *rq3_bytecode_load(RingerQ3Server server, const char *path, RingerError *error);

/* Runs one call to its vmMain, giving its system calls to `server`. False if it is at fault. */
bool rq3_bytecode_call(RingerQvm *qvm, RingerQ3Server server, const int arguments[4], intptr_t *result);

#endif
