#include "startup.h"
#include "q3_abi.h"
#include "script.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

#define DONE_CVAR "ringer_started"

enum { MOST_WORDS = 8, MOST_DEPTH = 16, MOST_SCRIPTS = 1024, TEXT_SIZE = 8192 };

typedef struct {
    int count;
    char words[MOST_WORDS][RQ3_WORD_SIZE];
} Command;

typedef struct {
    RingerQ3Server server;
    bool reached_map; /* From there on, the server ran the commands itself. */
    int scripts;
    char commands[TEXT_SIZE];
    char cvars[TEXT_SIZE]; /* Those that were set here, in lower case, as an info string. */
} Replay;

static void run_text(Replay *replay, const char *text, int depth);

static void run_file(Replay *replay, const char *name, int depth) {
    char path[RQ3_WORD_SIZE + sizeof ".cfg"];
    const char *dot = strrchr(name, '.');
    snprintf(path, sizeof path, "%s%s", name, dot && !strchr(dot, '/') ? "" : ".cfg");
    char *text = rq3_read_text_file(replay->server, path);
    if (text) run_text(replay, text, depth);
    free(text);
}

static void run_cvar(Replay *replay, const char *name, int depth) {
    char text[Q3_MAX_STRING_CHARS];
    rq3_cvar_text(replay->server, name, text, sizeof text);
    run_text(replay, text, depth);
}

static bool append(char text[TEXT_SIZE], const char *before, const char *word, const char *after) {
    size_t length = strlen(text);
    if (length + strlen(before) + strlen(word) + strlen(after) >= TEXT_SIZE) return false;
    sprintf(text + length, "%s%s%s", before, word, after);
    return true;
}

static void queue_command(Replay *replay, const Command *command) {
    char line[TEXT_SIZE] = "";
    for (int i = 0; i < command->count; i++) append(line, "\"", command->words[i], "\" ");
    if (!append(replay->commands, "", line, "\n"))
        rq3_print(replay->server, "too many commands come before the first map, so this is ignored: %.200s", line);
}

/* A cvar that something else has set existed in time for the line, or was set after it. */
static void set_cvar(Replay *replay, const Command *command) {
    char name[RQ3_WORD_SIZE], value[TEXT_SIZE] = "", is_ours[2];
    memcpy(name, command->words[0], sizeof name);
    for (char *letter = name; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    rq3_info_value(replay->cvars, name, is_ours, sizeof is_ours);
    if (!is_ours[0] && rq3_cvar_is_set(replay->server, name)) return;
    for (int i = 1; i < command->count; i++) append(value, i > 1 ? " " : "", command->words[i], "");
    append(replay->cvars, "\\", name, "\\1");
    replay->server(Q3_G_CVAR_SET, name, value);
}

static bool is_any(const char *word, const char *const *list) {
    while (*list && !rq3_equal_ignoring_case(word, *list)) list++;
    return *list != NULL;
}

static void run_command(Replay *replay, const Command *command, int depth) {
    static const char *const MAPS[] = {"map", "devmap", "spmap", "spdevmap", NULL}, *const EXECS[] = {"exec", "execq",
                                                                                                      NULL};
    if (command->count < 2) return;
    const char *verb = command->words[0];
    /* The server has overwritten nextmap by now, so what it held cannot be followed. */
    bool is_next_map = rq3_equal_ignoring_case(verb, "vstr") && rq3_equal_ignoring_case(command->words[1], "nextmap");
    if (is_any(verb, MAPS) || is_next_map) replay->reached_map = true;
    else if (is_any(verb, EXECS)) run_file(replay, command->words[1], depth + 1);
    else if (rq3_equal_ignoring_case(verb, "vstr")) run_cvar(replay, command->words[1], depth + 1);
    else if (rq3_equal_ignoring_case(verb, "ringer")) queue_command(replay, command);
    else if (rq3_starts_with_ignoring_case(verb, "ringer_") && !rq3_has_separator(verb)) set_cvar(replay, command);
}

static void run_text(Replay *replay, const char *text, int depth) {
    if (depth > MOST_DEPTH || ++replay->scripts > MOST_SCRIPTS) return;
    Command command = {0};
    char word[RQ3_WORD_SIZE];
    for (Rq3Token token = RQ3_TOKEN_BREAK; token != RQ3_TOKEN_END && !replay->reached_map;) {
        token = rq3_next_token(&text, word);
        if (token != RQ3_TOKEN_WORD) {
            run_command(replay, &command, depth);
            command.count = 0;
        } else if (command.count < MOST_WORDS) {
            memcpy(command.words[command.count++], word, sizeof word);
        }
    }
}

/* As the engine sees it: the arguments in one line, with quotation marks around any that has a space. */
static void read_command_line(char line[TEXT_SIZE]) {
#ifdef _WIN32
    snprintf(line, TEXT_SIZE, "%s", GetCommandLineA());
#else
    char arguments[TEXT_SIZE];
    FILE *file = fopen("/proc/self/cmdline", "rb");
    size_t length = file ? fread(arguments, 1, sizeof arguments - 1, file) : 0;
    if (file) fclose(file);
    arguments[length] = line[0] = '\0';
    for (const char *word = arguments; word < arguments + length; word += strlen(word) + 1)
        append(line, strchr(word, ' ') ? "\"" : "", word, strchr(word, ' ') ? "\" " : " ");
#endif
}

/* Each plus sign outside quotation marks starts a command. The program's name reads as one that is not ours. */
static void run_command_line(Replay *replay) {
    char line[TEXT_SIZE];
    read_command_line(line);
    bool is_quoted = false;
    for (char *letter = line; *letter; letter++) {
        is_quoted ^= *letter == '"';
        if (*letter == '+' && !is_quoted) *letter = '\n';
    }
    run_text(replay, line, 0);
}

void rq3_replay_startup(RingerQ3Server server) {
    if (rq3_cvar_is_set(server, DONE_CVAR)) return;
    server(Q3_G_CVAR_SET, DONE_CVAR, "1");
    Replay replay = {.server = server};
    run_file(&replay, "autoexec.cfg", 0);
    run_command_line(&replay);
    if (replay.commands[0]) server(Q3_G_SEND_CONSOLE_COMMAND, WORD(Q3_EXEC_INSERT), replay.commands);
}
