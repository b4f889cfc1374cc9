#include "game.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int by_score(const void *left, const void *right) {
    const RingerPlayer *a = &((const ArenaPlayer *)left)->state, *b = &((const ArenaPlayer *)right)->state;
    return a->score != b->score ? b->score - a->score : (int)a->id - (int)b->id;
}

void arena_print_scoreboard(const Arena *arena, FILE *out) {
    static const char *const TEAMS[] = {"", "red", "blue"};
    const ArenaState *state = &arena->state;
    ArenaPlayer ranked[ARENA_MAX_PLAYERS];
    memcpy(ranked, state->players, sizeof ranked);
    qsort(ranked, state->player_count, sizeof *ranked, by_score);

    int64_t seconds = state->time_ms / 1000;
    fprintf(out, "After %" PRId64 ":%02" PRId64 " at skill %g, seed %" PRIu64 "\n\n", seconds / 60, seconds % 60,
            (double)arena->options.skill, arena->options.seed);
    fprintf(out, "%-12s %5s %6s %7s %10s %6s\n", "Player", "Score", "Kills", "Deaths", "Own fault", "Items");
    for (uint32_t i = 0; i < state->player_count; i++) {
        const ArenaPlayer *player = &ranked[i];
        fprintf(out, "Bot %-3" PRIu32 " %-4s %5" PRId32 " %6d %7d %10d %6d\n", player->state.id + 1,
                TEAMS[player->state.team], player->state.score, player->kills, player->deaths, player->own_fault_deaths,
                player->pickups);
    }
    if (arena->options.heist)
        fprintf(out, "\nRed %" PRId32 ", blue %" PRId32 ": %" PRIu32 " loads of gold banked, %" PRIu32 " towers down\n",
                state->heist.scores[0], state->heist.scores[1], state->heist.banked, state->heist.toppled);
    fprintf(out, "\nHash of all commands: %016" PRIx64 "\n", state->command_hash);
}
