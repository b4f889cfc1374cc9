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

static ringer::Level block(RingerVec3 min, RingerVec3 max) {
    ringer::Builder builder;
    builder.add_box(min, max);
    return ringer::Level(builder);
}

static void settle(ringer::Session &session) {
    for (int step = 0; step < 1000 && (step == 0 || session.poll_mesh().waiting_tiles); step++)
        session.call(ringer_session_step);
    CHECK(session.poll_mesh().waiting_tiles == 0);
}

static bool has_way(ringer::Session &session, RingerVec3 from, RingerVec3 to, float cost_of_kind_1 = 1) {
    settle(session);
    RingerPathRequest request = ringer::defaults(ringer_path_request_init);
    request.from = from, request.to = to, request.abilities = 0, request.area_costs[1] = cost_of_kind_1;
    return session.read<uint32_t>(ringer_path_test, &request);
}

static void check_shapes() {
    ringer::Session session(block({-512, -128, -16}, {512, 128, 0}), ringer::Rules());
    const RingerVec3 west = {-450, 0, 24}, east = {450, 0, 24}, middle = {0, 0, 32};
    const ringer::Shape beam = ringer::Shape::box(middle, {200, 10, 32}), across = beam.rotated(0, 0, 0.7071f, 0.7071f);
    const RingerObstacle obstacle = session.add_obstacle(beam);
    CHECK(has_way(session, west, east));
    session.move_obstacle(obstacle, across);
    CHECK(!has_way(session, west, east));
    session.move_obstacle(obstacle, ringer::Shape::cylinder(middle, 64, 150));
    CHECK(has_way(session, west, east));
    session.move_obstacle(obstacle, ringer::Shape::cylinder(middle, 150, 64));
    CHECK(!has_way(session, west, east));
    const RingerVec3 wedge[] = {{0, -150, -32}, {0, 150, -32}, {50, 0, 32}};
    session.move_obstacle(obstacle, ringer::Shape::convex(middle, wedge));
    CHECK(!has_way(session, west, east));
    session.remove_obstacle(obstacle);

    const RingerArea mud = session.add_area(across, 1);
    CHECK(has_way(session, west, east) && !has_way(session, west, east, RINGER_COST_FORBIDDEN));
    session.remove_area(mud);
    CHECK(has_way(session, west, east, RINGER_COST_FORBIDDEN));
    const RingerBot bot = session.add_bot(0, 5);
    session.set_area_cost(bot, 1, RINGER_COST_FORBIDDEN);
    CHECK(fails(RINGER_STATUS_INVALID, "kind 2 is 500", [&] { session.set_area_cost(bot, 2, 500); }));
}

static void check_sections() {
    const RingerVec3 min = {0, -256, -16}, max = {1024, 256, 0}, west = {-900, 0, 24}, east = {900, 0, 24};
    const ringer::Level home = block({-1024, -256, -16}, {0, 256, 0}), annex = block(min, max);
    ringer::Session session(home, ringer::Rules());
    RingerSection section = session.load_section(annex);
    CHECK(has_way(session, west, east));
    const std::vector<uint8_t> baked = session.bake_section(min, max);

    ringer::Scene scene(home, ringer::Rules());
    scene.copy_destruction(session);
    const RingerVec3 in_annex = {900, 0, -8};
    CHECK(scene.read<uint32_t>(ringer_scene_get_contents, &in_annex) == RINGER_CONTENTS_SOLID);

    for (const bool with_solids : {true, false}) {
        session.remove_section(section);
        CHECK(!has_way(session, west, east));
        section = with_solids ? session.load_section(annex, baked) : session.load_section(baked);
        CHECK(has_way(session, west, east));
    }
    CHECK(fails(RINGER_STATUS_BAD_CACHE, "", [&] { session.load_section(annex, std::string()); }));

    session.remove_section(section);
    settle(session);
    session.set_mesh_limit(0);
    session.load_section(annex);
    CHECK(fails(RINGER_STATUS_BAD_LEVEL, "its limit is 0 MiB", [&] { settle(session); }));
}

int main() {
    check_shapes();
    check_sections();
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
    const std::vector<uint8_t> saved = session.save();
    ringer::Session resumed = start();
    CHECK(resumed.load(saved).kind == RINGER_RESUMED_EXACT);
    CHECK(resumed.think(ringer::Snapshot(100).with(soldiers)).at(2).bot == commands[2].bot);
    CHECK(fails(RINGER_STATUS_BAD_SAVE, "not a saved game", [&] { resumed.load(std::string("text")); }));
    before.restore(session);
    CHECK(session.think(ringer::Snapshot(0).with(ringer::Span<RingerPlayer>(&soldiers[1], 1))).at(0).player == 1);

    const RingerVec3 far_off = {9000, 9000, 0};
    session.call(ringer_bot_send, commands[1].bot, &far_off);
    session.think(ringer::Snapshot(1000).with(soldiers));
    const std::vector<RingerTroubleEvent> events = session.trouble_events();
    CHECK(events.size() == 1 && events[0].player == 1 && events[0].trouble == RINGER_TROUBLE_NO_PATH);
    CHECK(session.explain(commands[1].bot).hindrance == RINGER_HINDRANCE_UNREACHABLE);

    const auto polygons = session.list<RingerPolygon>(ringer_mesh_get_polygons);
    CHECK(polygons.size() > 1);
    CHECK(session.list<RingerVec3>(ringer_mesh_get_corners).size() ==
          polygons.back().first_corner + polygons.back().corner_count);
    CHECK(fails(RINGER_STATUS_STALE_HANDLE, "bot", [&] { session.remove_bot(0); }));

    ringer::look_along(soldiers[0], {0, -1, 1}, ringer::space(RINGER_UP_Y, RINGER_HANDEDNESS_LEFT, 1));
    CHECK(std::abs(soldiers[0].pitch - 45) < 0.01f && std::abs(soldiers[0].yaw - 90) < 0.01f);
}
