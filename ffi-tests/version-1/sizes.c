// Passes structs that are shorter and longer than the library's, as older and newer programs do.
#include "holds.h"

// No release will have a struct of half this size.
enum { LONG = 2048, JUNK = 0x5A, FRAMES = 100 };

typedef union {
    uint32_t size;
    uint64_t aligned;
    unsigned char bytes[LONG + 8];
} Room;

static int all_are(const unsigned char *bytes, size_t count, int value) {
    while (count && bytes[count - 1] == value) count--;
    return !count;
}

#define CHECK_INIT(init, Type)                                                                                         \
    for (uint32_t size = 8; size <= LONG; size += 8) {                                                                 \
        Room whole, room;                                                                                              \
        memset(&room, JUNK, sizeof room);                                                                              \
        OK(init((Type *)&whole, LONG));                                                                                \
        OK(init((Type *)&room, size));                                                                                 \
        HOLDS(room.size == size && !memcmp(room.bytes + 4, whole.bytes + 4, size - 4));                                \
        HOLDS(all_are(room.bytes + size, sizeof room - size, JUNK) && all_are(whole.bytes + LONG / 2, LONG / 2, 0));   \
        OK(init((Type *)&room, sizeof(Type)));                                                                         \
    }

static void check_every_init(void) {
    CHECK_INIT(ringer_space_init, RingerSpace);
    CHECK_INIT(ringer_weapon_rules_init, RingerWeaponRules);
    CHECK_INIT(ringer_item_rules_init, RingerItemRules);
    CHECK_INIT(ringer_player_init, RingerPlayer);
    CHECK_INIT(ringer_event_init, RingerEvent);
    CHECK_INIT(ringer_objective_init, RingerObjective);
    CHECK_INIT(ringer_missile_init, RingerMissile);
    CHECK_INIT(ringer_item_init, RingerItem);
    CHECK_INIT(ringer_mover_init, RingerMover);
    CHECK_INIT(ringer_snapshot_init, RingerSnapshot);
    CHECK_INIT(ringer_command_init, RingerCommand);
    CHECK_INIT(ringer_entity_init, RingerEntity);
    CHECK_INIT(ringer_mover_settings_init, RingerMoverSettings);
    CHECK_INIT(ringer_switch_settings_init, RingerSwitchSettings);
    CHECK_INIT(ringer_survey_settings_init, RingerSurveySettings);
    CHECK_INIT(ringer_session_settings_init, RingerSessionSettings);
    CHECK_INIT(ringer_bot_settings_init, RingerBotSettings);
    CHECK_INIT(ringer_order_init, RingerOrder);
    CHECK_INIT(ringer_seat_init, RingerSeat);
    CHECK_INIT(ringer_filling_init, RingerFilling);
    CHECK_INIT(ringer_recorder_settings_init, RingerRecorderSettings);
    CHECK_INIT(ringer_host_event_init, RingerHostEvent);
    CHECK_INIT(ringer_export_settings_init, RingerExportSettings);
    CHECK_INIT(ringer_path_request_init, RingerPathRequest);
    CHECK_INIT(ringer_link_settings_init, RingerLinkSettings);
    CHECK_INIT(ringer_sweep_init, RingerSweep);
    CHECK_INIT(ringer_shot_init, RingerShot);
    CHECK_INIT(ringer_flight_init, RingerFlight);
}

typedef struct {
    uint32_t settings, bot, player, snapshot, command;
} Sizes;

// Sets the bytes that the library must neither read nor write: all past the size, or else those that it cannot know.
static void *spoil(Room *room) {
    uint32_t known = room->size < LONG / 2 ? room->size : LONG / 2;
    memset(room->bytes + known, JUNK, sizeof *room - known);
    return room;
}

// A bot is sent across a floor. Gives where it was in each frame.
static void play(const RingerLevel *level, Sizes sizes, RingerVec3 track[FRAMES]) {
    static Room rooms[5];
    RingerSessionSettings *settings = (void *)&rooms[0];
    RingerBotSettings *manner = (void *)&rooms[1];
    RingerPlayer *player = (void *)&rooms[2];
    RingerSnapshot *snapshot = (void *)&rooms[3];
    RingerCommand *command = (void *)&rooms[4];
    OK(ringer_session_settings_init(settings, sizes.settings));
    OK(ringer_bot_settings_init(manner, sizes.bot));
    OK(ringer_player_init(player, sizes.player));
    OK(ringer_snapshot_init(snapshot, sizes.snapshot));
    settings->seed = 9, manner->player = player->id = 2;
    snapshot->players = spoil(&rooms[2]), snapshot->player_count = 1;

    RingerSession *session;
    RingerScene *scene;
    RingerBot bot;
    OK(ringer_session_create(level, NULL, spoil(&rooms[0]), &session, NULL));
    OK(ringer_scene_create(level, NULL, &scene, NULL));
    OK(ringer_bot_add(session, spoil(&rooms[1]), &bot));
    OK(ringer_bot_send(session, bot, &(RingerVec3){300, 200, 0}));
    for (int frame = 0; frame < FRAMES; frame++, snapshot->time_ms += 50) {
        uint32_t count;
        memset(command, JUNK, sizeof(Room));
        OK(ringer_session_submit(session, spoil(&rooms[3])));
        OK(ringer_session_step(session));
        OK(ringer_session_get_commands(session, command, 1, sizes.command, &count));
        HOLDS(count == 1 && command->size == sizes.command && command->bot == bot);
        HOLDS(all_are(rooms[4].bytes + sizes.command, sizeof(Room) - sizes.command, JUNK));
        OK(ringer_scene_move(scene, player, spoil(&rooms[4]), 50, NULL, 0));
        track[frame] = player->origin;
    }
    uint32_t known = sizes.player < LONG / 2 ? sizes.player : LONG / 2;
    HOLDS(player->size == sizes.player && all_are(rooms[2].bytes + known, sizeof(Room) - known, JUNK));
    OK(ringer_scene_destroy(scene));
    OK(ringer_session_destroy(session));
}

int main(void) {
    check_every_init();

    RingerBuilder *builder;
    RingerLevel *level;
    OK(ringer_builder_create(NULL, &builder, NULL));
    OK(ringer_builder_add_box(builder, &(RingerVec3){-512, -512, -40}, &(RingerVec3){512, 512, -25},
                              RINGER_CONTENTS_SOLID));
    OK(ringer_level_create(builder, &level, NULL));
    const Sizes usual = {sizeof(RingerSessionSettings), sizeof(RingerBotSettings), sizeof(RingerPlayer),
                         sizeof(RingerSnapshot), sizeof(RingerCommand)};
    const Sizes shorter = {offsetof(RingerSessionSettings, max_paths), offsetof(RingerBotSettings, skill),
                           offsetof(RingerPlayer, health), offsetof(RingerSnapshot, missiles),
                           offsetof(RingerCommand, wish)};
    static RingerVec3 tracks[3][FRAMES];
    play(level, usual, tracks[0]);
    play(level, shorter, tracks[1]);
    play(level, (Sizes){LONG, LONG, LONG, LONG, LONG}, tracks[2]);
    HOLDS(tracks[0][FRAMES - 1].x > 200);
    HOLDS(!memcmp(tracks[0], tracks[1], sizeof *tracks) && !memcmp(tracks[0], tracks[2], sizeof *tracks));
    OK(ringer_level_destroy(level));
    OK(ringer_builder_destroy(builder));
    return 0;
}
