#include "script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_break(char letter) { return letter == '\n' || letter == '\r' || letter == ';'; }
static bool is_blank(char letter) { return letter && (unsigned char)letter <= ' ' && !is_break(letter); }
static bool is_comment(const char *text) { return text[0] == '/' && (text[1] == '/' || text[1] == '*'); }

static const char *skip_blanks_and_comments(const char *text) {
    for (;;) {
        while (is_blank(*text)) text++;
        if (!is_comment(text)) return text;
        const char *end = text[1] == '/' ? text + strcspn(text, "\n\r") : strstr(text + 2, "*/");
        text = !end ? text + strlen(text) : text[1] == '/' ? end : end + 2;
    }
}

Rq3Token rq3_next_token(const char **text, char word[RQ3_WORD_SIZE]) {
    const char *start = skip_blanks_and_comments(*text), *end = start;
    word[0] = '\0';
    if (!*start || is_break(*start)) {
        *text = start + (*start != '\0');
        return *start ? RQ3_TOKEN_BREAK : RQ3_TOKEN_END;
    }
    if (*start == '"') {
        start++;
        end = start + strcspn(start, "\"\n\r");
        *text = end + (*end == '"');
    } else {
        while ((unsigned char)*end > ' ' && *end != ';' && *end != '"' && !is_comment(end)) end++;
        *text = end;
    }
    snprintf(word, RQ3_WORD_SIZE, "%.*s", (int)(end - start), start);
    return RQ3_TOKEN_WORD;
}

char *rq3_read_text_file(RingerQ3Server server, const char *path) {
    size_t length = 0;
    void *bytes = rq3_read_file(server, path, &length);
    char *text = bytes ? calloc(1, length + 1) : NULL;
    if (text) memcpy(text, bytes, length);
    free(bytes);
    return text;
}
