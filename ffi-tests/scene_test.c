/* Collision and movement, in the arena's hall. */
#include "harness.h"

static RingerPlayer *stand(Arena *arena, uint32_t id, RingerVec3 origin) {
    arena->state.players[id].state.origin = origin;
    RingerSnapshot snapshot = arena_snapshot(arena);
    CHECK_OK(ringer_scene_place(arena->scene, &snapshot));
    return &arena->state.players[id].state;
}

TEST(a_player_runs_until_another_is_in_the_way) {
    Arena *arena = start_match(2, 1);
    stand(arena, 1, (RingerVec3){460, 100, 24.125f});
    RingerPlayer *runner = stand(arena, 0, (RingerVec3){460, -300, 24.125f});
    RingerCommand command;
    ringer_command_init(&command, sizeof command);
    command.yaw = 90;
    command.forward = 127;
    CHECK_OK(ringer_scene_move(arena->scene, runner, &command, 1000, NULL, 0));
    CHECK_NEAR(runner->velocity.y, 320, 1);
    CHECK_OK(ringer_scene_move(arena->scene, runner, &command, 1000, NULL, 0));
    CHECK_NEAR(runner->origin.y, 70, 0.5);

    RingerSweep sweep;
    RingerHit hit;
    ringer_sweep_init(&sweep, sizeof sweep);
    sweep.from = (RingerVec3){460, -300, 30};
    sweep.to = (RingerVec3){460, 300, 30};
    sweep.mask |= RINGER_CONTENTS_BODY;
    CHECK(!ringer_scene_sweep(arena->scene, &sweep, &hit, sizeof hit) && hit.player == 0);
    CHECK_NEAR(hit.end.y, 55, 0.5);
    sweep.ignore = 0;
    CHECK(!ringer_scene_sweep(arena->scene, &sweep, &hit, sizeof hit) && hit.player == 1);

    RingerMoveReport report;
    command.up = 127;
    CHECK(!ringer_scene_move(arena->scene, runner, &command, 50, &report, sizeof report) && report.jumped);
    command.up = 128;
    CHECK_REFUSED(scene, arena->scene, ringer_scene_move(arena->scene, runner, &command, 50, NULL, 0),
                  RINGER_STATUS_INVALID, "up is 128");
    arena_destroy(arena);
}

TEST(the_pad_the_teleporter_and_the_lava_act) {
    Arena *arena = start_match(1, 1);
    RingerTouchReport report;
    RingerPlayer *player = stand(arena, 0, (RingerVec3){0, 248, 25});
    CHECK(!ringer_scene_touch(arena->scene, player, &report, sizeof report) && report.launched && !report.teleported);
    CHECK(player->velocity.z > 600 && player->velocity.y > 100);

    uint32_t teleports = stand(arena, 0, (RingerVec3){730, -730, 25})->teleports, contents;
    CHECK(!ringer_scene_touch(arena->scene, player, &report, sizeof report) && report.teleported);
    CHECK(player->origin.y == 620 && player->teleports == teleports + 1);

    stand(arena, 0, (RingerVec3){0, 0, -70});
    CHECK(!ringer_scene_touch(arena->scene, player, &report, sizeof report) && report.damage_per_second == 300);
    CHECK(!ringer_scene_get_contents(arena->scene, &(RingerVec3){100, 0, -50}, &contents) &&
          contents == RINGER_CONTENTS_LAVA);
    arena_destroy(arena);
}
