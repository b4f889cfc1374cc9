#include "shaders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAMES_SIZE = 256 << 10, MOST_TEXT = 16 << 20, SCRIPT_PATH_SIZE = 512 };

static uint32_t word_at(const char *bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

bool rq3_map_has_fog(const char *map, size_t length) {
    enum { LUMP_START = 16, LUMP_LENGTH = 20, SHADER_SIZE = 72, CONTENTS = 68, FOG = 0x40, LAVA_OR_SLIME = 0x18 };
    if (length < LUMP_LENGTH + sizeof(uint32_t)) return false;
    size_t start = word_at(map, LUMP_START), size = word_at(map, LUMP_LENGTH);
    if (start > length || size > length - start) return false;
    for (size_t shader = 0; shader < size / SHADER_SIZE; shader++)
        if ((word_at(map, start + shader * SHADER_SIZE + CONTENTS) & (FOG | LAVA_OR_SLIME)) == FOG) return true;
    return false;
}

static void append(Rq3Shaders *shaders, const char *script, size_t length) {
    char *text = shaders->length + length < MOST_TEXT ? realloc(shaders->text, shaders->length + length + 2) : NULL;
    if (!text) return;
    for (size_t i = 0; i < length; i++) text[shaders->length++] = script[i] ? script[i] : ' ';
    text[shaders->length++] = '\n';
    text[shaders->length] = '\0';
    shaders->text = text;
}

bool rq3_shaders_read_next(Rq3Shaders *shaders, RingerQ3Server server) {
    if (!shaders->names) {
        shaders->next = shaders->names = malloc(NAMES_SIZE);
        if (!shaders->names) return false;
        rq3_list_files(server, "scripts", ".shader", shaders->names, NAMES_SIZE);
    }
    if (!*shaders->next) return false;
    char path[SCRIPT_PATH_SIZE];
    snprintf(path, sizeof path, "scripts/%s", shaders->next);
    shaders->next += strlen(shaders->next) + 1;
    size_t length;
    char *script = rq3_read_file(server, path, &length);
    if (script) append(shaders, script, length);
    free(script);
    return true;
}

void rq3_shaders_free(Rq3Shaders *shaders) {
    free(shaders->names);
    free(shaders->text);
    *shaders = (Rq3Shaders){0};
}
