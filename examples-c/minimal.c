/* A floor, a bot and a frame loop: the bot is sent across the floor. Errors are left unread for brevity. */
#include "ringer.h"
#include <stdio.h>

int main(void) {
    RingerBuilder *builder;
    RingerLevel *level;
    RingerSession *session;
    RingerScene *scene; /* Stands in for your game's own player movement. */
    RingerBot bot;
    ringer_builder_create(NULL, &builder, NULL);
    ringer_builder_add_box(builder, &(RingerVec3){-512, -512, -40}, &(RingerVec3){512, 512, -25},
                           RINGER_CONTENTS_SOLID);
    ringer_level_create(builder, &level, NULL);
    ringer_session_create(level, NULL, NULL, &session, NULL);
    ringer_scene_create(level, NULL, &scene, NULL);
    ringer_bot_add(session, NULL, &bot);
    ringer_bot_send(session, bot, &(RingerVec3){300, 200, 0});

    RingerPlayer player;
    RingerSnapshot snapshot;
    ringer_player_init(&player, sizeof player);
    ringer_snapshot_init(&snapshot, sizeof snapshot);
    snapshot.players = &player, snapshot.player_count = 1;
    for (; snapshot.time_ms < 5000; snapshot.time_ms += 50) {
        RingerCommand command;
        uint32_t count;
        if (ringer_session_submit(session, &snapshot) || ringer_session_step(session)) return 1;
        ringer_session_get_commands(session, &command, 1, sizeof command, &count);
        if (count) ringer_scene_move(scene, &player, &command, 50, NULL, 0);
    }
    printf("The bot is at %.0f, %.0f.\n", player.origin.x, player.origin.y);

    ringer_scene_destroy(scene);
    ringer_session_destroy(session);
    ringer_level_destroy(level);
    ringer_builder_destroy(builder);
    return player.origin.x > 250 && player.origin.y > 150 ? 0 : 1;
}
