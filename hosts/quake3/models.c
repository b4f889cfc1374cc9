#include "models.h"
#include "clients.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MODELS = 64, ENOUGH_MODELS = 8, LIST_SIZE = 1024 };

struct Rq3Models {
    const Rq3Game *game;
    Rq3StockBots *stock;
    RingerCharacter built_in[MOST_MODELS];
    uint32_t built_in_count; /* 0 until it and the choices are loaded. */
    const char *choices[MOST_MODELS];
    int choice_count;
};

Rq3Models *rq3_models_create(const Rq3Game *game, Rq3StockBots *stock) {
    Rq3Models *models = malloc(sizeof *models);
    if (models) *models = (Rq3Models){.game = game, .stock = stock};
    return models;
}

/* It lists the folder, since opening a file would make clients download its archive. */
static bool has_file(RingerQ3Server server, const char *model, const char *file) {
    static const char *const PARENTS[] = {"models/players", "models/players/characters"};
    for (int i = 0; i < COUNT_OF(PARENTS); i++) {
        char folder[2 * RQ3_MODEL_SIZE], list[LIST_SIZE];
        snprintf(folder, sizeof folder, "%s/%.*s", PARENTS[i], (int)strcspn(model, "/"), model);
        rq3_list_files(server, folder, file, list, sizeof list);
        for (const char *name = list; *name; name += strlen(name) + 1)
            if (rq3_equal_ignoring_case(name, file)) return true;
    }
    return false;
}

bool rq3_model_exists(RingerQ3Server server, const char *model) {
    const char *slash = strchr(model, '/');
    char skin[2 * RQ3_MODEL_SIZE];
    snprintf(skin, sizeof skin, "lower_%s.skin", slash ? slash + 1 : "default");
    return strlen(model) < RQ3_MODEL_SIZE && has_file(server, model, skin);
}

static void offer(Rq3Models *models, const char *model) {
    for (int i = 0; i < models->choice_count; i++)
        if (rq3_equal_ignoring_case(models->choices[i], model)) return;
    if (models->choice_count < MOST_MODELS && rq3_model_exists(models->game->server, model))
        models->choices[models->choice_count++] = model;
}

/* The built-in roster's come first, since some of OpenArena's own bots wear models that players may leave out. */
static void load(Rq3Models *models) {
    if (models->built_in_count) return;
    ringer_roster_read(NULL, 0, NULL, models->built_in, MOST_MODELS, sizeof *models->built_in, &models->built_in_count,
                       NULL);
    for (uint32_t i = 0; i < models->built_in_count; i++) offer(models, models->built_in[i].model);
    if (models->choice_count >= ENOUGH_MODELS) return;
    for (int i = 0; rq3_stock_bots_get(models->stock, i); i++)
        offer(models, rq3_stock_bots_get(models->stock, i)->model);
}

static const char *least_worn(const Rq3Models *models, const char *name) {
    int wearers[MOST_MODELS] = {0};
    FOR_EACH_CLIENT(client, models->game->in_game) {
        char model[RQ3_MODEL_SIZE];
        rq3_player_info(models->game->server, client, "model", model, sizeof model);
        for (int i = 0; i < models->choice_count; i++) wearers[i] += rq3_equal_ignoring_case(model, models->choices[i]);
    }
    int best = (int)(rq3_hash(name) % (uint64_t)models->choice_count);
    for (int i = 1, first = best; i < models->choice_count; i++)
        if (wearers[(first + i) % models->choice_count] < wearers[best]) best = (first + i) % models->choice_count;
    return models->choices[best];
}

static bool is_built_in(const Rq3Models *models, const char *model) {
    for (uint32_t i = 0; i < models->built_in_count; i++)
        if (rq3_equal_ignoring_case(model, models->built_in[i].model)) return true;
    return false;
}

/* The clients of a server that is not pure may have models that it lacks, and its owner is believed about those. */
static bool may_clients_have(RingerQ3Server server, const char *model) {
    return !rq3_cvar_integer(server, "sv_pure") && !has_file(server, model, "lower.md3");
}

void rq3_models_assign(Rq3Models *models, Rq3Bot *bot) {
    RingerQ3Server server = models->game->server;
    const char *wanted = bot->has_own_model || !bot->character.model[0] ? bot->model : bot->character.model;
    const char *model = wanted;
    if (!wanted[0] || !rq3_model_exists(server, wanted)) {
        load(models);
        bool is_owners = wanted[0] && !is_built_in(models, wanted);
        if (!models->choice_count) model = wanted[0] ? wanted : "sarge";
        else if (is_owners && may_clients_have(server, wanted)) model = wanted;
        else if (rq3_model_exists(server, bot->model)) model = bot->model;
        else model = least_worn(models, bot->name);
        if (is_owners && models->choice_count)
            rq3_print(server, "the server lacks the model %s; %s wears %s", wanted, bot->name,
                      model == wanted ? "it for the clients that have it" : model);
    }
    if (model != wanted) bot->headmodel[0] = '\0';
    if (model != bot->model) snprintf(bot->model, sizeof bot->model, "%s", model);
}
