// ringer.hpp: ownership, spans and failures. The example engine plays matches through it.
#include "ringer.hpp"
#include "ringer_q3.h"

#include <array>
#include <cstring>
#include <string>

static_assert(std::is_nothrow_move_constructible_v<ringer::Session> && !std::is_copy_constructible_v<ringer::Level>);

#define CHECK(condition) ((condition) ? void() : (std::printf("line %d: %s\n", __LINE__, #condition), std::exit(1)))

template <class Action> static bool fails(RingerStatus status, const char *words, Action action) try {
    action();
    return false;
} catch (const ringer::Error &error) {
    return error.status == status && std::strstr(error.what(), words);
}

// What the library reads is neither first nor alone.
struct Named {
    std::string name;
};
struct Soldier : Named, RingerPlayer {};

static ringer::Session start() {
    ringer::Builder builder;
    builder.add_box({-512, -512, -40}, {512, 512, -25});
    builder.add_convex(std::array<RingerVec3, 4>{{{200, 0, -25}, {300, 0, -25}, {200, 100, -25}, {200, 0, 200}}});
    return ringer::Session(ringer::Level(builder), ringer::Rules());
}

int main() {
    CHECK(fails(RINGER_STATUS_INVALID, "line 1: preset", [] { ringer::Rules::from_toml(std::string("preset = 3")); }));
    CHECK(fails(RINGER_STATUS_BAD_LEVEL, "empty", [] { ringer::Level::from_bsp(std::vector<char>()); }));
    CHECK(fails(RINGER_STATUS_BAD_LEVEL, "not a pk3", [] { ringer::Level::from_pk3(std::string("text")); }));

    ringer::Rules rules;
    RingerMovementRules movement = rules.movement();
    movement.run_speed = 200;
    rules.set(movement);
    CHECK(rules.movement().run_speed == 200 && rules.weapon(5)->speed == 900 && !rules.weapon(15));

    ringer::Session session = start();
    std::vector<Soldier> soldiers;
    for (uint32_t id = 0; id < 3; id++) {
        soldiers.push_back({{"Soldier"}, ringer::defaults(ringer_player_init)});
        soldiers[id].id = id;
        soldiers[id].origin.y = 100.0f * static_cast<float>(id);
        session.add_bot(id, 5);
    }
    ringer::Tuning tuning = ringer::Tuning::from_toml(std::string("items.loyalty = 2\nitems.zest = 1"));
    CHECK(tuning.value("items.loyalty") == 2 && tuning.warnings().size() == 1 && !tuning.set("items.zest", 1));
    CHECK(tuning.set("items.loyalty", 3) &&
          fails(RINGER_STATUS_INVALID, "from 1 to 5", [&] { tuning.set("items.loyalty", 9); }));
    session.set_tuning(session.add_bot(3, 5), tuning);
    const ringer::Checkpoint before(session);
    const std::vector<RingerCommand> commands = session.think(ringer::Snapshot(50).with(soldiers));
    CHECK(commands.size() == 3 && commands[2].player == 2);
    CHECK(fails(RINGER_STATUS_TIME_RAN_BACKWARDS, "", [&] { session.think(ringer::Snapshot(0)); }));
    before.restore(session);
    CHECK(session.think(ringer::Snapshot(0).with(ringer::Span<RingerPlayer>(&soldiers[1], 1))).at(0).player == 1);

    const auto polygons = session.list<RingerPolygon>(ringer_mesh_get_polygons);
    CHECK(polygons.size() > 1);
    CHECK(session.list<RingerVec3>(ringer_mesh_get_corners).size() ==
          polygons.back().first_corner + polygons.back().corner_count);
    CHECK(fails(RINGER_STATUS_STALE_HANDLE, "bot", [&] { session.remove_bot(0); }));

    ringer::look_along(soldiers[0], {0, -1, 1}, ringer::space(RINGER_UP_Y, RINGER_HANDEDNESS_LEFT, 1));
    CHECK(std::abs(soldiers[0].pitch - 45) < 0.01f && std::abs(soldiers[0].yaw - 90) < 0.01f);
}
