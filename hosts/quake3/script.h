/* Splitting the game's text files into words, as the engine does. */
#ifndef RINGER_Q3_SCRIPT_H
#define RINGER_Q3_SCRIPT_H

#include "server.h"

enum { RQ3_WORD_SIZE = 256 };

typedef enum { RQ3_TOKEN_END, RQ3_TOKEN_WORD, RQ3_TOKEN_BREAK } Rq3Token;

/* Moves `text` past comments and the next token. A break is the end of a line, or a semicolon. A word loses its
 * quotation marks, and is cut short if it does not fit. */
Rq3Token rq3_next_token(const char **text, char word[RQ3_WORD_SIZE]);

/* A file of the game's as a string, for the caller to free. Null if it cannot be read. */
char *rq3_read_text_file(RingerQ3Server server, const char *path);

#endif
