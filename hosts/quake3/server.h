/* The server's system calls, and helpers for the strings that they deal in. */
#ifndef RINGER_Q3_SERVER_H
#define RINGER_Q3_SERVER_H

#include "ringer_q3.h"

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* The server reads every argument as a whole word, so a plain int would bring along whatever lay beside it. */
#define WORD(value) ((intptr_t)(value))

#if defined(__MINGW32__)
__attribute__((format(gnu_printf, 2, 3)))
#elif defined(__GNUC__)
__attribute__((format(printf, 2, 3)))
#endif
/* Prints one line on the console, after "ringer: ". Spell out "percent": over rcon, clients show the sign as a dot. */
void rq3_print(RingerQ3Server server, const char *format, ...);

void rq3_register_cvar(RingerQ3Server server, const char *name, const char *value);
void rq3_cvar_text(RingerQ3Server server, const char *name, char *text, size_t size);
bool rq3_cvar_is_set(RingerQ3Server server, const char *name);
float rq3_cvar_number(RingerQ3Server server, const char *name);
int rq3_cvar_integer(RingerQ3Server server, const char *name);

enum { RQ3_NAME_SIZE = 32, RQ3_FOLDER_SIZE = 2048 };

/* The game's folder among those that the server writes to. */
void rq3_home_folder(RingerQ3Server server, char path[RQ3_FOLDER_SIZE]);

/* A file of the game's, from its folders or archives, for the caller to free. Null if it cannot be read. */
void *rq3_read_file(RingerQ3Server server, const char *path, size_t *length);

/* The names of the game's files in a folder that end in `ending`, each after the last one's NUL, and then an empty one.
 */
void rq3_list_files(RingerQ3Server server, const char *folder, const char *ending, char *list, size_t size);

/* An argument of the console or client command that is being run. */
void rq3_argv(RingerQ3Server server, int index, char *word, size_t size);

/* The number that a configstring starts with, or 0. */
int rq3_configstring_integer(RingerQ3Server server, int index);

/* Looks a key up in a player's configstring: "n" is its name and "t" its team. */
void rq3_player_info(RingerQ3Server server, int client, const char *key, char *value, size_t size);

/* Looks a key up in the userinfo of a slot below sv_maxclients. */
void rq3_userinfo_value(RingerQ3Server server, int client, const char *key, char *value, size_t size);

/* Looks a key up in an info string, "\key\value\key\value". A missing one gives "". */
void rq3_info_value(const char *info, const char *key, char *value, size_t size);

/* Only ASCII letters have a case, whatever the locale. */
bool rq3_equal_ignoring_case(const char *a, const char *b);
bool rq3_starts_with_ignoring_case(const char *text, const char *start);

/* Whether two players' names read the same, whatever their case and colour codes. */
bool rq3_same_name(const char *a, const char *b);

/* Whether it holds a letter that would end an info string or a command. */
bool rq3_has_separator(const char *word);

/* False unless the whole word is a finite number. */
bool rq3_parse_number(const char *word, float *number);

/* FNV-1a. */
uint64_t rq3_hash(const char *text);

/* `extension` starts with its dot, and may be in another case. */
bool rq3_has_extension(const char *path, const char *extension);

#endif
