/* Steady: once warm, a frame allocates nothing. */
#include "allocations.h"
#include "arena.h"

enum { BOTS = 20, PATHS = 8, WARM_UP_FRAMES = 20, FRAMES = 6000 };

/* A frame of the match, in which the host also has paths of its own found between players, steers a crowd along
 * them, and drains a replay. */
static bool play_frame(Arena *arena, RingerError *error) {
    RingerPath paths[PATHS];
    for (int i = 0; i < PATHS; i++) {
        RingerPathRequest request;
        ringer_path_request_init(&request, sizeof request);
        request.from = arena->state.players[i].state.origin;
        request.to = arena->state.players[i + PATHS].state.origin;
        if (ringer_path_find(arena->session, &request, &paths[i])) return false;
    }
    if (!arena_play(arena, ARENA_FRAME_MS, error)) return false;
    RingerCrowdAgent agents[PATHS];
    RingerCrowdMove moves[PATHS];
    for (int i = 0; i < PATHS; i++) {
        ringer_crowd_agent_init(&agents[i], sizeof agents[i]);
        agents[i].path = paths[i];
        agents[i].origin = arena->state.players[i].state.origin;
    }
    if (ringer_crowd_steer(arena->session, agents, PATHS, 0, ARENA_FRAME_MS, moves, sizeof *moves)) return false;
    static char bytes[1 << 16];
    for (uint32_t count = 1; count;)
        if (ringer_recorder_drain(arena->session, bytes, sizeof bytes, &count)) return false;
    for (int i = 0; i < PATHS; i++)
        if (ringer_path_release(arena->session, paths[i])) return false;
    return true;
}

/* A team game in which the first player is a person who stands still, so that the bots have someone to call out to. */
static bool call_outs_are_steady(const RingerLevel *level) {
    enum { PLAYERS = 8 };
    RingerError error = {0};
    Arena *arena = arena_create(
        level, &(ArenaOptions){.bots = PLAYERS, .skill = 5, .seed = 1, .teams = true, .heist = true}, &error);
    if (!arena || ringer_bot_remove(arena->session, arena->bots[0])) return false;
    for (uint32_t player = 1; player < PLAYERS; player++) {
        RingerBotSettings settings;
        ringer_bot_settings_init(&settings, sizeof settings);
        settings.player = player, settings.chatty = 1;
        if (ringer_bot_set_settings(arena->session, arena->bots[player], &settings)) return false;
    }
    long while_warming = 0, call_outs = 0;
    for (int frame = 0; frame < WARM_UP_FRAMES + FRAMES; frame++) {
        RingerRemark remarks[PLAYERS];
        uint32_t count;
        if (frame == WARM_UP_FRAMES) while_warming = allocations_so_far();
        if (!arena_play(arena, ARENA_FRAME_MS, &error) ||
            ringer_chat_get_remarks(arena->session, remarks, PLAYERS, sizeof *remarks, &count))
            return false;
        while (count--) call_outs += remarks[count].reach == RINGER_CHAT_TEAM;
    }
    long once_warm = allocations_so_far() - while_warming;
    printf("%ld allocations in a team game with %ld call-outs\n", once_warm, call_outs);
    arena_destroy(arena);
    return call_outs > 0 && once_warm == 0;
}

int main(void) {
    RingerError error = {0};
    RingerLevel *level = arena_level_create(&error);
    Arena *arena =
        level ? arena_create(level,
                             &(ArenaOptions){
                                 .bots = BOTS, .helpers = 1, .skill = 5, .seed = 1, .record = true, .exact_log = true},
                             &error)
              : NULL;
    long while_warming = 0;
    for (int frame = 0; frame < WARM_UP_FRAMES + FRAMES; frame++) {
        if (frame == WARM_UP_FRAMES) while_warming = allocations_so_far();
        if (!arena || !play_frame(arena, &error)) return printf("the match failed: %s\n", error.message), 1;
    }
    long once_warm = allocations_so_far() - while_warming;
    printf("%ld allocations to start, and %ld in %d warm frames\n", while_warming, once_warm, FRAMES);
    arena_destroy(arena);
    bool in_teams_too = call_outs_are_steady(level);
    ringer_level_destroy(level);
    return while_warming == 0 || once_warm != 0 || !in_teams_too;
}
