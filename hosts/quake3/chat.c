#include "chat.h"
#include "bots.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REMARKS = 32 };

/* The voice menu's signals, in words. */
static const char *const VOICES[][2] = {
    {"getflag", "get the flag"},
    {"offense", "attack"},
    {"defend", "defend the base"},
    {"defendflag", "defend the flag"},
    {"patrol", "roam"},
    {"camp", "camp here"},
    {"followme", "follow me"},
    {"returnflag", "return our flag"},
    {"followflagcarrier", "escort our flag carrier"},
    {"startleader", "i am the leader"},
    {"stopleader", "i stop being the leader"},
    {"whoisleader", "who is the leader"},
    {"wantondefense", "i will defend"},
    {"wantonoffense", "i will attack"},
};
/* The `gc` command's orders, by number. */
static const char *const GAME_COMMANDS[] = {
    "hold your position", "hold this position", "come here", "cover me", "guard here", "roam", "report"};

typedef enum { TYPED, VOICED, NUMBERED } Form;
static const struct {
    const char *verb;
    uint32_t reach;
    Form form;
} COMMANDS[] = {{"say", RINGER_CHAT_ALL, TYPED},          {"say_team", RINGER_CHAT_TEAM, TYPED},
                {"tell", RINGER_CHAT_PRIVATE, TYPED},     {"vsay_team", RINGER_CHAT_TEAM, VOICED},
                {"vosay_team", RINGER_CHAT_TEAM, VOICED}, {"vtell", RINGER_CHAT_PRIVATE, VOICED},
                {"votell", RINGER_CHAT_PRIVATE, VOICED},  {"gc", RINGER_CHAT_PRIVATE, NUMBERED}};

static void join_arguments(RingerQ3Server server, int first, char text[Q3_MAX_STRING_CHARS]) {
    size_t length = 0;
    text[0] = '\0';
    for (int i = first, count = (int)server(Q3_G_ARGC); i < count && length + 2 < Q3_MAX_STRING_CHARS; i++) {
        if (length) text[length++] = ' ';
        rq3_argv(server, i, text + length, Q3_MAX_STRING_CHARS - length);
        length += strlen(text + length);
    }
}

/* -1 unless the whole word is a number below `limit`. */
static int number_below(const char *word, int limit) {
    char *end;
    long number = strtol(word, &end, 10);
    return end != word && !*end && number >= 0 && number < limit ? (int)number : -1;
}

static const char *as_text(Form form, const char *text) {
    if (form == TYPED) return text;
    int number = number_below(text, COUNT_OF(GAME_COMMANDS));
    if (form == NUMBERED) return number >= 0 ? GAME_COMMANDS[number] : NULL;
    for (int i = 0; i < COUNT_OF(VOICES); i++)
        if (rq3_equal_ignoring_case(text, VOICES[i][0])) return VOICES[i][1];
    return NULL;
}

/* The command itself tells who spoke. The lines that the game sends on have only a name, which anyone can take. */
void rq3_hear_chat(RingerQ3Server server, RingerSession *session, int client) {
    char word[RQ3_NAME_SIZE], text[Q3_MAX_STRING_CHARS];
    rq3_argv(server, 0, word, sizeof word);
    int row = 0;
    while (row < COUNT_OF(COMMANDS) && !rq3_equal_ignoring_case(word, COMMANDS[row].verb)) row++;
    if (!session || row == COUNT_OF(COMMANDS)) return;
    bool to_one = COMMANDS[row].reach == RINGER_CHAT_PRIVATE;
    rq3_argv(server, 1, word, sizeof word);
    int listener = to_one ? number_below(word, Q3_MAX_CLIENTS) : 0;
    join_arguments(server, to_one ? 2 : 1, text);
    const char *line = as_text(COMMANDS[row].form, text);
    if (line && listener >= 0)
        ringer_chat_tell(session, (uint32_t)client, COMMANDS[row].reach, (uint32_t)listener, line);
}

/* A remark may hold a player's name or a map's words. It goes between quotation marks into a command, and then into a
 * format; games take a line that starts with ! or / for a command of their own; and clients show only ASCII. */
static void sanitize(char *text) {
    char *kept = text;
    for (const char *next = text + strspn(text, "!/ \"\\;%"); *next; next++) {
        unsigned char byte = (unsigned char)*next;
        bool continues_letter = (byte & 0xc0) == 0x80;
        if (continues_letter) continue;
        *kept++ = byte > '~' ? '?' : byte < ' ' || strchr("\"\\;%", byte) ? ' ' : *next;
    }
    *kept = '\0';
}

void rq3_send_chat(RingerQ3Server server, RingerSession *session) {
    RingerRemark remarks[MOST_REMARKS];
    uint32_t count = 0;
    if (ringer_chat_get_remarks(session, remarks, MOST_REMARKS, sizeof *remarks, &count) || !count) return;
    if (rq3_cvar_integer(server, "ringer_chat") < RQ3_CHAT_ANSWERS) return;
    for (RingerRemark *remark = remarks; remark < remarks + count; remark++) {
        char command[Q3_MAX_STRING_CHARS];
        sanitize(remark->text);
        snprintf(command, sizeof command, "%s \"%s\"", remark->reach == RINGER_CHAT_TEAM ? "say_team" : "say",
                 remark->text);
        server(Q3_BOTLIB_EA_COMMAND, WORD(remark->player), command);
    }
}

void rq3_poll_phrasebook(RingerQ3Server server, RingerSession *session, char in_use[Q3_MAX_STRING_CHARS]) {
    char name[Q3_MAX_STRING_CHARS];
    rq3_cvar_text(server, "ringer_phrasebook", name, sizeof name);
    if (!name[0]) strcpy(name, "en");
    if (!session || !strcmp(name, in_use)) return;
    bool is_first = !in_use[0], is_file = strpbrk(name, "./\\") != NULL;
    strcpy(in_use, name);
    size_t length = SIZE_MAX;
    void *bytes = is_file ? rq3_read_file(server, name, &length) : NULL;
    RingerError error = {RINGER_STATUS_NOT_FOUND, "it cannot be read"};
    /* An empty file gives no bytes, and is a phrasebook all the same. */
    bool is_missing = is_file && !bytes && length;
    if (!is_missing)
        error.status = is_file ? ringer_chat_set_phrasebook(session, bytes ? bytes : "", length, true)
                               : ringer_chat_set_language(session, name, true);
    free(bytes);
    if (!error.status) {
        rq3_print(server, "using the phrasebook %s", name);
        return;
    }
    if (!is_missing) ringer_session_get_error(session, &error);
    if (!is_missing || !rq3_equal_ignoring_case(name, RQ3_DEFAULT_PHRASEBOOK))
        rq3_print(server, "not using the phrasebook %s: %s", name, error.message);
    if (!is_first) ringer_chat_set_language(session, "en", true);
}
