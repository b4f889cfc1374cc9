/* Finds the game that the server would have loaded without this module. */
#ifndef RINGER_Q3_SEARCH_H
#define RINGER_Q3_SEARCH_H

#include "server.h"

#define RQ3_BYTECODE_FILE "vm/qagame.qvm"

/* The symbol that every copy of this module exports, and no game does. */
#define RQ3_DROP_IN_MARK "ringer_drop_in"

enum { RQ3_GAME_PATH_SIZE = RQ3_FOLDER_SIZE + RQ3_NAME_SIZE };

/* Gives the path of a native module or of bytecode. False if there is none. */
bool rq3_search_for_game(RingerQ3Server server, char path[RQ3_GAME_PATH_SIZE]);

#endif
