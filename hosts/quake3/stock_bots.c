#include "stock_bots.h"
#include "clients.h"
#include "script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BOTS = 1024, LIST_SIZE = 8192 };

struct Rq3StockBots {
    const Rq3Game *game;
    Rq3StockBot *bots; /* Null until they are loaded. */
    int count;
    uint32_t random;
};

Rq3StockBots *rq3_stock_bots_create(const Rq3Game *game) {
    Rq3StockBots *stock = malloc(sizeof *stock);
    if (stock) *stock = (Rq3StockBots){.game = game};
    return stock;
}

void rq3_stock_bots_destroy(Rq3StockBots *stock) {
    if (stock) free(stock->bots);
    free(stock);
}

static void set_field(Rq3StockBot *bot, const char *key, const char *value) {
    const struct {
        const char *key;
        char *text;
        size_t size;
    } fields[] = {{"name", bot->name, sizeof bot->name},
                  {"funname", bot->funname, sizeof bot->funname},
                  {"model", bot->model, sizeof bot->model},
                  {"headmodel", bot->headmodel, sizeof bot->headmodel}};
    for (int i = 0; i < COUNT_OF(fields); i++)
        if (rq3_equal_ignoring_case(key, fields[i].key) && strlen(value) < fields[i].size && !rq3_has_separator(value))
            memcpy(fields[i].text, value, strlen(value) + 1);
}

/* Each bot is a pair of braces around keys, each with its value on the same line. */
static void read_file(Rq3StockBots *stock, const char *path) {
    char *file = rq3_read_text_file(stock->game->server, path), key[RQ3_WORD_SIZE], value[RQ3_WORD_SIZE];
    Rq3StockBot bot = {0};
    for (const char *text = file; text && stock->count < MOST_BOTS && rq3_next_token(&text, key) != RQ3_TOKEN_END;) {
        if (!strcmp(key, "{") || !strcmp(key, "}")) {
            if (bot.name[0]) stock->bots[stock->count++] = bot;
            bot = (Rq3StockBot){0};
        } else if (key[0] && rq3_next_token(&text, value) == RQ3_TOKEN_WORD) {
            set_field(&bot, key, value);
        }
    }
    free(file);
}

static void load(Rq3StockBots *stock) {
    if (stock->bots || !(stock->bots = calloc(MOST_BOTS, sizeof *stock->bots))) return;
    char path[sizeof "scripts/" + LIST_SIZE], list[LIST_SIZE];
    rq3_cvar_text(stock->game->server, "g_botsFile", path, sizeof path);
    read_file(stock, path[0] ? path : "scripts/bots.txt");
    rq3_list_files(stock->game->server, "scripts", ".bot", list, sizeof list);
    for (const char *name = list; *name; name += strlen(name) + 1) {
        snprintf(path, sizeof path, "scripts/%s", name);
        read_file(stock, path);
    }
    stock->random = (uint32_t)stock->game->random_seed;
}

const Rq3StockBot *rq3_stock_bots_get(Rq3StockBots *stock, int index) {
    load(stock);
    return index < stock->count ? &stock->bots[index] : NULL;
}

const Rq3StockBot *rq3_stock_bots_find(Rq3StockBots *stock, const char *name) {
    load(stock);
    for (int i = 0; i < stock->count; i++)
        if (rq3_same_name(stock->bots[i].name, name)) return &stock->bots[i];
    return NULL;
}

const Rq3StockBot *rq3_stock_bots_pick(Rq3StockBots *stock) {
    load(stock);
    /* A linear congruential generator, whose high bits are the random ones. */
    stock->random = stock->random * 1664525u + 1013904223u;
    const Rq3StockBot *bot = NULL;
    for (int i = 0; i < stock->count; i++) {
        bot = &stock->bots[((int)(stock->random >> 16) + i) % stock->count];
        if (!rq3_is_name_taken(stock->game, rq3_stock_bot_shown_name(bot))) break;
    }
    return bot;
}
