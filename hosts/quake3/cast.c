/* Who the bots are: the roster file, and each bot's settings. */
#include "adapter.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_cast(RingerQ3 *q3, const void *bytes, size_t length, RingerError *error) {
    /* Without the cvars, since a mode may have taken the weapons away. */
    bool from_file;
    RingerRules *rules = rq3_load_rules(q3, &from_file, error);
    uint32_t count = 0;
    if (!rules) return false;
    if (!ringer_roster_read(bytes, length, rules, NULL, 0, 0, &count, error))
        q3->cast = calloc(count, sizeof *q3->cast);
    if (q3->cast) ringer_roster_read(bytes, length, rules, q3->cast, count, sizeof *q3->cast, &q3->cast_count, error);
    ringer_rules_destroy(rules);
    return q3->cast != NULL;
}

static void load_cast(RingerQ3 *q3) {
    if (q3->cast) return;
    char path[Q3_MAX_TEXT];
    size_t length = 0;
    RingerError error = {RINGER_STATUS_OK, "it cannot be read"};
    rq3_cvar_text(q3->server, "ringer_roster", path, sizeof path);
    void *bytes = path[0] ? rq3_read_file(q3->server, path, &length) : NULL;
    bool loaded = bytes && read_cast(q3, bytes, length, &error);
    if (!loaded && path[0] && (bytes || !rq3_same_word(path, RQ3_USUAL_ROSTER)))
        rq3_say(q3->server, "using the built-in roster in place of %s: %s", path, error.message);
    if (!loaded) read_cast(q3, NULL, 0, &error);
    free(bytes);
}

/* Someone who is not on the roster has the usual personality. */
RingerCharacter rq3_character_called(RingerQ3 *q3, const char *name) {
    load_cast(q3);
    for (uint32_t i = 0; i < q3->cast_count; i++)
        if (rq3_same_word(q3->cast[i].name, name)) return q3->cast[i];
    return (RingerCharacter){.size = sizeof(RingerCharacter)};
}

static bool is_in_use(const RingerQ3 *q3, const char *name) {
    char other[Q3_MAX_TEXT];
    for (int client = 0; client < Q3_MAX_CLIENTS; client++) {
        rq3_player_info(q3->server, client, "n", other, sizeof other);
        if (rq3_same_word(other, name) || ((q3->ours & rq3_bit(client)) && rq3_same_word(q3->bots[client].name, name)))
            return true;
    }
    return false;
}

/* Once the roster is used up, its names come round again with a number. */
void rq3_pick_name(RingerQ3 *q3, char name[RQ3_NAME_SIZE]) {
    load_cast(q3);
    for (uint32_t tried = 0; tried == 0 || is_in_use(q3, name); tried++) {
        uint32_t count = q3->cast_count ? q3->cast_count : 1, round = tried / count;
        const char *base = q3->cast_count ? q3->cast[((uint32_t)q3->random_seed + tried) % count].name : "Bot";
        if (round) snprintf(name, RQ3_NAME_SIZE, "%.26s %u", base, (round + 1) % 1000);
        else snprintf(name, RQ3_NAME_SIZE, "%s", base);
    }
}

float rq3_filler_skill(const RingerQ3 *q3, const RingerCharacter *character) {
    return fminf(fmaxf(rq3_cvar_number(q3->server, "ringer_skill") + character->skill_offset, 1), 5);
}

RingerBotSettings rq3_bot_settings(const RingerQ3 *q3, int client) {
    const Rq3Bot *bot = &q3->bots[client];
    RingerBotSettings settings;
    ringer_bot_settings_init(&settings, sizeof settings);
    settings.player = (uint32_t)client;
    settings.skill = bot->skill;
    settings.aggression = bot->character.aggression;
    settings.reaction = bot->character.reaction;
    settings.hand = bot->character.hand;
    settings.favourite_weapons = bot->character.favourite_weapons;
    settings.adaptive = q3->manners.adaptive;
    settings.chatty = q3->manners.chatty;
    return settings;
}

/* Brings the bots into line with the cvars that say how they play. */
void rq3_follow_manners(RingerQ3 *q3) {
    Rq3Manners before = q3->manners, *now = &q3->manners;
    now->skill = rq3_cvar_number(q3->server, "ringer_skill");
    now->adaptive = rq3_cvar_integer(q3->server, "ringer_adaptive") != 0;
    now->chatty =
        rq3_cvar_integer(q3->server, "ringer_chat") >= RQ3_CHAT_ALL && !rq3_cvar_integer(q3->server, "bot_nochat");
    if (!memcmp(&before, now, sizeof before)) return;
    if (!(now->skill >= 1 && now->skill <= 5)) rq3_say(q3->server, "ringer_skill is from 1 to 5; using the nearest");
    FOR_EACH_CLIENT(client, q3->ours) {
        Rq3Bot *bot = &q3->bots[client];
        float skill = bot->filler ? rq3_filler_skill(q3, &bot->character) : bot->skill;
        if (skill != bot->skill) bot->skill = skill, rq3_announce_bot(q3, client);
        RingerBotSettings settings = rq3_bot_settings(q3, client);
        if (bot->brain) ringer_bot_set_settings(q3->session, bot->brain, &settings);
    }
}
