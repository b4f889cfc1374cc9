/* The server's services, and the text that they deal in. */
#ifndef RINGER_Q3_SERVER_H
#define RINGER_Q3_SERVER_H

#include "ringer_q3.h"

#include <stdbool.h>
#include <stddef.h>

/* The server reads every argument as a whole word, so a plain int would bring along whatever lay beside it. */
#define WORD(value) ((intptr_t)(value))

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
/* Prints one line on the console, after "ringer: ". */
void rq3_say(RingerQ3Server server, const char *format, ...);

void rq3_declare_cvar(RingerQ3Server server, const char *name, const char *value);
void rq3_cvar_text(RingerQ3Server server, const char *name, char *text, size_t size);
bool rq3_cvar_is_set(RingerQ3Server server, const char *name);
float rq3_cvar_number(RingerQ3Server server, const char *name);
int rq3_cvar_integer(RingerQ3Server server, const char *name);

enum { RQ3_FOLDER_SIZE = 2048 };

/* The game's folder among those that the server writes to. */
void rq3_home_folder(RingerQ3Server server, char path[RQ3_FOLDER_SIZE]);

/* A file of the game's, from its folders or archives, for the caller to free. Null if it cannot be read. */
void *rq3_read_file(RingerQ3Server server, const char *path, size_t *length);

/* A word of the command that the server is passing to the game. */
void rq3_read_word(RingerQ3Server server, int index, char *word, size_t size);

/* Looks a key up in what the game tells clients of a player: "n" is its name and "t" its team. */
void rq3_player_info(RingerQ3Server server, int client, const char *key, char *value, size_t size);

/* Looks a key up in "\key\value\key\value" text. A missing one gives "". */
void rq3_info_value(const char *info, const char *key, char *value, size_t size);

/* Whether two words are the same but for the case of their ASCII letters. */
bool rq3_same_word(const char *a, const char *b);

#endif
