/* Records, to the file and under the map's name that are given, a yard in which a wall falls at 1 s, an obstacle stands
 * from 2 s to 3 s, and smoke hangs from 4 s to 5 s. Nothing else moves. */
#include "ringer.h"
#include <stdlib.h>

static void must(RingerStatus status) {
    if (status) abort();
}

int main(int count, char **words) {
    const RingerVec3 wall[] = {{-200, 0, 0}, {200, 32, 60}}, crate[] = {{-150, -200, 0}, {50, -50, 60}};
    RingerBuilder *builder;
    RingerLevel *level;
    RingerSession *session;
    if (count != 3) return 2;
    must(ringer_builder_create(NULL, &builder, NULL));
    must(ringer_builder_add_box(builder, &(RingerVec3){-400, -400, -16}, &(RingerVec3){400, 400, 0},
                                RINGER_CONTENTS_SOLID));
    must(ringer_builder_add_box(builder, &wall[0], &wall[1], RINGER_CONTENTS_SOLID));
    must(ringer_level_create(builder, &level, NULL));
    must(ringer_session_create(level, NULL, NULL, &session, NULL));

    RingerRecorderSettings settings;
    RingerPlayer player;
    RingerSmoke smoke;
    RingerSnapshot snapshot;
    RingerObstacle obstacle = 0;
    uint32_t removed;
    must(ringer_recorder_settings_init(&settings, sizeof settings));
    must(ringer_player_init(&player, sizeof player));
    must(ringer_smoke_init(&smoke, sizeof smoke));
    must(ringer_snapshot_init(&snapshot, sizeof snapshot));
    settings.path = words[1];
    settings.map = words[2];
    player.origin = (RingerVec3){0, 150, 24};
    smoke.radius = 200, smoke.sight_distance = 64;
    snapshot.players = &player, snapshot.player_count = 1, snapshot.smoke = &smoke;
    must(ringer_recorder_start(session, &settings));
    for (; snapshot.time_ms <= 6000; snapshot.time_ms += 50) {
        if (snapshot.time_ms == 1000) must(ringer_solids_remove_within(session, &wall[0], &wall[1], &removed));
        if (snapshot.time_ms == 2000) must(ringer_obstacle_add(session, &crate[0], &crate[1], &obstacle));
        if (snapshot.time_ms == 3000) must(ringer_obstacle_remove(session, obstacle));
        snapshot.smoke_count = snapshot.time_ms / 1000 == 4;
        must(ringer_session_submit(session, &snapshot));
    }
    must(ringer_recorder_stop(session));
    ringer_session_destroy(session);
    ringer_level_destroy(level);
    ringer_builder_destroy(builder);
    return 0;
}
