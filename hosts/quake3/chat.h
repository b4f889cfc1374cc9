/* What people say and signal, on its way to the library; and what the bots say, on its way to the game. */
#ifndef RINGER_Q3_CHAT_H
#define RINGER_Q3_CHAT_H

#include "game.h"

/* Passes on the client command that is being run, if it is chat. `session` may be null. */
void rq3_hear_chat(RingerQ3Server server, RingerSession *session, int client);

/* Has the bots say what they have come up with in this frame, as far as ringer_chat allows. */
void rq3_send_chat(RingerQ3Server server, RingerSession *session);

#endif
