/* What people say and signal, on its way to the library; and what the bots say, on its way to the game. */
#ifndef RINGER_Q3_CHAT_H
#define RINGER_Q3_CHAT_H

#include "game.h"

#define RQ3_DEFAULT_PHRASEBOOK "ringer/phrasebook.toml"

/* Passes on the client command that is being run, if it is chat. `session` may be null. */
void rq3_hear_chat(RingerQ3Server server, RingerSession *session, int client);

/* Has the bots say what they have come up with in this frame, as far as ringer_chat allows. */
void rq3_send_chat(RingerQ3Server server, RingerSession *session);

/* Gives the session the language or file that ringer_phrasebook names, unless `in_use` says that it has been given
 * that. For a new session, `in_use` is empty. After a fault, which the console is told, the bots speak English. */
void rq3_poll_phrasebook(RingerQ3Server server, RingerSession *session, char in_use[Q3_MAX_STRING_CHARS]);

#endif
