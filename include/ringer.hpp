// Ringer for C++17: ownership, spans and exceptions over ringer.h, which remains the reference.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The everyday calls are methods. Any other is one line away, and as well checked:
//
//     session.call(ringer_bot_send, bot, &place);
//     auto mind = session.read<RingerExplanation>(ringer_bot_explain, bot);
//     auto links = session.list<RingerLinkInfo>(ringer_mesh_get_links);
//
// A failure throws ringer::Error. To do without exceptions, define RINGER_FAIL(error) before including this file; it is
// given a RingerError, and must not return. Where exceptions are off, the default prints the message and aborts.
#ifndef RINGER_HPP
#define RINGER_HPP

#include "ringer.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#ifndef RINGER_FAIL
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define RINGER_FAIL(error) throw ::ringer::Error(error)
#else
#define RINGER_FAIL(error) (std::fprintf(stderr, "ringer: %s\n", (error).message), std::abort())
#endif
#endif

namespace ringer {

class Error : public std::runtime_error {
  public:
    explicit Error(const RingerError &error) : std::runtime_error(error.message), status(error.status) {}
    RingerStatus status;
};

// A struct with its defaults: `auto player = ringer::defaults(ringer_player_init);`
template <class T> T defaults(RingerStatus (*init)(T *, uint32_t)) {
    T value;
    init(&value, sizeof value);
    return value;
}

inline RingerSpace space(uint32_t up, uint32_t handedness, float units_per_metre) {
    return {sizeof(RingerSpace), up, handedness, units_per_metre};
}

inline RingerSpace quake_space() { return space(RINGER_UP_Z, RINGER_HANDEDNESS_RIGHT, 32); }

// Sets a player's pitch and yaw from the direction that it looks in, whose length does not matter.
inline void look_along(RingerPlayer &player, RingerVec3 view, const RingerSpace &space) {
    constexpr float DEGREES = 57.29578f;
    const float up = space.up == RINGER_UP_Y ? view.y : view.z, across = space.up == RINGER_UP_Y ? view.z : view.y;
    player.pitch = -DEGREES * std::atan2(up, std::hypot(view.x, across));
    player.yaw = DEGREES * std::atan2(across, view.x);
}

// Elements to be read, borrowed from an array, a vector, a std::span or the like. They may be of a class of your own
// that derives from T.
template <class T> struct Span {
    const T *data = nullptr;
    uint32_t count = 0, stride = sizeof(T);

    Span() = default;
    template <class U, class = std::enable_if_t<std::is_convertible_v<const U *, const T *>>>
    Span(const U *first, size_t size) : data(first), count(static_cast<uint32_t>(size)), stride(sizeof(U)) {}
    template <class Range, class First = decltype(std::data(std::declval<const Range &>())),
              class = std::enable_if_t<std::is_convertible_v<First, const T *>>>
    Span(const Range &range) : Span(std::data(range), std::size(range)) {}
};

// A file's content, borrowed from a string, a vector or the like.
struct Bytes {
    const void *data;
    size_t length;

    Bytes(const void *first, size_t size) : data(size ? first : ""), length(size) {}
    template <class Range, class = std::enable_if_t<sizeof(*std::data(std::declval<const Range &>())) == 1>>
    Bytes(const Range &range) : Bytes(std::data(range), std::size(range)) {}
};

// It borrows its lists, so make a new one each frame: `Snapshot(now).with(players).with(events)`.
struct Snapshot : RingerSnapshot {
    // cppcheck-suppress uninitDerivedMemberVar
    explicit Snapshot(int64_t time) : RingerSnapshot(defaults(ringer_snapshot_init)) { time_ms = time; }

    Snapshot &with(Span<RingerPlayer> list) { return set(list, players, player_count, player_stride); }
    Snapshot &with(Span<RingerMissile> list) { return set(list, missiles, missile_count, missile_stride); }
    Snapshot &with(Span<RingerItem> list) { return set(list, items, item_count, item_stride); }
    Snapshot &with(Span<RingerMover> list) { return set(list, movers, mover_count, mover_stride); }
    Snapshot &with(Span<RingerEvent> list) { return set(list, events, event_count, event_stride); }
    Snapshot &with(Span<RingerObjective> list) { return set(list, objectives, objective_count, objective_stride); }
    Snapshot &with(Span<RingerSmoke> list) { return set(list, smoke, smoke_count, smoke_stride); }

  private:
    template <class T> Snapshot &set(Span<T> list, const T *&data, uint32_t &count, uint32_t &stride) {
        data = list.data, count = list.count, stride = list.stride;
        return *this;
    }
};

// One stop of a patrol. With a yaw, the bot faces that way while it waits.
inline RingerPatrolStop patrol_stop(RingerVec3 place, uint32_t wait_ms = 0, std::optional<float> yaw = std::nullopt) {
    RingerPatrolStop stop = defaults(ringer_patrol_stop_init);
    stop.place = place, stop.wait_ms = wait_ms, stop.has_facing = yaw.has_value(), stop.yaw = yaw.value_or(0.0f);
    return stop;
}

// For an obstacle or an area: `Shape::box(center, half_extents).rotated(q.x, q.y, q.z, q.w)`.
struct Shape : RingerShape {
    static Shape box(RingerVec3 middle, RingerVec3 half_size) {
        Shape shape(RINGER_SHAPE_BOX, middle);
        shape.half_extents = half_size;
        return shape;
    }
    static Shape cylinder(RingerVec3 middle, float its_radius, float whole_height) {
        Shape shape(RINGER_SHAPE_CYLINDER, middle);
        shape.radius = its_radius, shape.height = whole_height;
        return shape;
    }
    // It borrows the points, which are relative to the middle. They must be packed, so a Span will not do.
    template <class Range> static Shape convex(RingerVec3 middle, const Range &corners) {
        static_assert(sizeof *std::data(corners) == sizeof(RingerVec3), "a shape's points must be packed");
        Shape shape(RINGER_SHAPE_CONVEX, middle);
        shape.points = std::data(corners), shape.point_count = static_cast<uint32_t>(std::size(corners));
        return shape;
    }

    // The same shape with this rotation, as your engine's quaternion.
    [[nodiscard]] Shape rotated(float x, float y, float z, float w) const {
        Shape shape = *this;
        shape.rotation[0] = x, shape.rotation[1] = y, shape.rotation[2] = z, shape.rotation[3] = w;
        return shape;
    }

  private:
    // cppcheck-suppress uninitDerivedMemberVarPrivate
    Shape(uint32_t its_kind, RingerVec3 middle) : RingerShape(defaults(ringer_shape_init)) {
        kind = its_kind, center = middle;
    }
};

// Owns one of the library's objects. It can be moved, and not copied.
template <class Raw, RingerStatus (*destroy)(Raw *)> class Owner {
  public:
    Raw *get() const { return raw_.get(); }

  protected:
    template <class Create, class... Arguments> explicit Owner(Create create, Arguments... arguments) {
        Raw *made = nullptr;
        RingerError error;
        if (create(arguments..., &made, &error)) RINGER_FAIL(error);
        raw_.reset(made);
    }

  private:
    struct Destroy {
        void operator()(Raw *raw) const { destroy(raw); }
    };
    std::unique_ptr<Raw, Destroy> raw_;
};

// One that keeps the message of its last failure.
template <class Raw, RingerStatus (*destroy)(Raw *), RingerStatus (*get_error)(const Raw *, RingerError *)>
class Object : public Owner<Raw, destroy> {
  public:
    // Makes any call that takes this object first.
    template <class Function, class... Arguments> void call(Function function, Arguments... arguments) {
        if (function(this->get(), arguments...)) fail();
    }

    // The same, where RINGER_STATUS_NOT_FOUND is an answer and no failure: it gives false.
    template <class Function, class... Arguments> bool ask(Function function, Arguments... arguments) {
        const RingerStatus status = function(this->get(), arguments...);
        if (status && status != RINGER_STATUS_NOT_FOUND) fail();
        return !status;
    }

    // For a call that ends in a struct and its size, or in a number or a handle to fill.
    template <class T, class Function, class... Arguments> T read(Function function, Arguments... arguments) {
        T value{};
        if constexpr (std::is_invocable_v<Function, Raw *, Arguments..., T *>) call(function, arguments..., &value);
        else call(function, arguments..., &value, uint32_t{sizeof value});
        return value;
    }

    // For a call that ends in an array to fill. Once `into` is large enough, this allocates nothing.
    template <class T, class Function, class... Arguments>
    void fill(std::vector<T> &into, Function function, Arguments... arguments) {
        uint32_t count = 0;
        const auto attempt = [&](size_t room) {
            into.resize(room);
            const auto capacity = static_cast<uint32_t>(room);
            if constexpr (std::is_invocable_v<Function, Raw *, Arguments..., T *, uint32_t, uint32_t *>)
                return function(this->get(), arguments..., into.data(), capacity, &count);
            else return function(this->get(), arguments..., into.data(), capacity, uint32_t{sizeof(T)}, &count);
        };
        RingerStatus status = attempt(into.capacity() ? into.capacity() : 1);
        if (status == RINGER_STATUS_TOO_SMALL) status = attempt(count);
        into.resize(status ? 0 : count);
        if (status) fail();
    }

    template <class T, class Function, class... Arguments>
    std::vector<T> list(Function function, Arguments... arguments) {
        std::vector<T> all;
        fill(all, function, arguments...);
        return all;
    }

  protected:
    using Owner<Raw, destroy>::Owner;

  private:
    void fail() const {
        RingerError error;
        get_error(this->get(), &error);
        RINGER_FAIL(error);
    }
};

// The numbers that shape a bot's behaviour, by keys such as "dodging.shortest_ms".
class Tuning : public Object<RingerTuning, ringer_tuning_destroy, ringer_tuning_get_error> {
  public:
    Tuning() : Object(ringer_tuning_create) {}
    static Tuning from_toml(Bytes file) { return Tuning(file); }

    float value(const char *key) { return read<float>(ringer_tuning_get_value, key); }
    // False if this library has no such key.
    bool set(const char *key, float value) { return ask(ringer_tuning_set_value, key, value); }
    // A line for each key of the file that is not known, and was passed over.
    std::vector<std::string> warnings() {
        std::vector<std::string> lines;
        for (const char *text; ask(ringer_tuning_get_warning, static_cast<uint32_t>(lines.size()), &text);)
            lines.emplace_back(text);
        return lines;
    }

  private:
    explicit Tuning(Bytes file) : Object(ringer_tuning_create_from_toml, file.data, file.length) {}
};

class Rules : public Object<RingerRules, ringer_rules_destroy, ringer_rules_get_error> {
  public:
    explicit Rules(uint32_t preset = RINGER_PRESET_QUAKE3, const RingerSpace &space = quake_space())
        : Object(ringer_rules_create, preset, &space) {}
    static Rules from_toml(Bytes file, const RingerSpace &space = quake_space()) { return Rules(file, space); }

    RingerMovementRules movement() { return read<RingerMovementRules>(ringer_rules_get_movement); }
    RingerVitalRules vitals() { return read<RingerVitalRules>(ringer_rules_get_vitals); }
    RingerTimingRules timing() { return read<RingerTimingRules>(ringer_rules_get_timing); }
    std::optional<RingerWeaponRules> weapon(uint32_t number) {
        return find<RingerWeaponRules>(ringer_rules_get_weapon, number);
    }
    std::optional<RingerItemRules> item(uint32_t kind) { return find<RingerItemRules>(ringer_rules_get_item, kind); }
    uint32_t item_kind(const char *class_name) { return read<uint32_t>(ringer_rules_find_item, class_name); }

    void set(const RingerMovementRules &movement) { call(ringer_rules_set_movement, &movement); }
    void set(const RingerVitalRules &vitals) { call(ringer_rules_set_vitals, &vitals); }
    void set(const RingerTimingRules &timing) { call(ringer_rules_set_timing, &timing); }
    void set(const RingerModeRules &mode) { call(ringer_rules_set_mode, &mode); }
    void set(uint32_t number, const RingerWeaponRules &weapon) { call(ringer_rules_set_weapon, number, &weapon); }
    // `other` may be RINGER_NONE, for every other team.
    void set_relation(uint32_t team, uint32_t other, uint32_t relation) {
        call(ringer_rules_set_relation, team, other, relation);
    }
    // Gives the item's kind.
    uint32_t set(const RingerItemRules &item) { return read<uint32_t>(ringer_rules_set_item, &item); }

  private:
    Rules(Bytes file, const RingerSpace &space)
        : Object(ringer_rules_create_from_toml, file.data, file.length, &space) {}

    template <class T, class Function> std::optional<T> find(Function function, uint32_t number) {
        T value;
        return ask(function, number, &value, uint32_t{sizeof value}) ? std::optional<T>(value) : std::nullopt;
    }
};

class Builder : public Object<RingerBuilder, ringer_builder_destroy, ringer_builder_get_error> {
  public:
    explicit Builder(const RingerSpace &space = quake_space()) : Object(ringer_builder_create, &space) {}

    void add_box(RingerVec3 min, RingerVec3 max, uint32_t contents = RINGER_CONTENTS_SOLID) {
        call(ringer_builder_add_box, &min, &max, contents);
    }
    void add_convex(Span<RingerVec3> points, uint32_t contents = RINGER_CONTENTS_SOLID) {
        call(ringer_builder_add_convex, points.data, points.count, points.stride, contents);
    }
    // Three indices a triangle.
    void add_mesh(Span<RingerVec3> vertices, Span<uint32_t> indices, uint32_t contents = RINGER_CONTENTS_SOLID) {
        call(ringer_builder_add_mesh, vertices.data, vertices.count, vertices.stride, indices.data, indices.count / 3,
             contents);
    }
    void add_height_field(const RingerHeightField &field, Span<float> heights,
                          uint32_t contents = RINGER_CONTENTS_SOLID) {
        call(ringer_builder_add_height_field, &field, heights.data, heights.count, heights.stride, contents);
    }
    void add_obj(Bytes file, const RingerSpace *file_space = nullptr, uint32_t contents = RINGER_CONTENTS_SOLID) {
        call(ringer_builder_add_obj, file.data, file.length, file_space, contents);
    }
    void add_gltf(Bytes file, const RingerSpace *file_space = nullptr, uint32_t contents = RINGER_CONTENTS_SOLID) {
        call(ringer_builder_add_gltf, file.data, file.length, file_space, contents);
    }
    void add(const RingerEntity &entity) { call(ringer_builder_add_entity, &entity); }
    void add(const RingerSmoke &smoke) { call(ringer_builder_add_smoke, &smoke); }
    void add_location(const char *name, RingerVec3 position) { call(ringer_builder_add_location, name, &position); }
};

class Level : public Owner<RingerLevel, ringer_level_destroy> {
  public:
    explicit Level(Builder &builder) : Owner(ringer_level_create, builder.get()) {}
    static Level from_bsp(Bytes file, const RingerSpace &space = quake_space()) {
        return Level(ringer_level_create_from_bsp, file.data, file.length, &space);
    }
    static Level from_pk3(Bytes file, const char *map = nullptr, const RingerSpace &space = quake_space()) {
        return Level(ringer_level_create_from_pk3, file.data, file.length, map, &space);
    }

    std::vector<RingerEntity> entities() const {
        uint32_t count = 0;
        RingerError error;
        ringer_level_get_entities(get(), nullptr, 0, sizeof(RingerEntity), &count, nullptr);
        std::vector<RingerEntity> all(count);
        if (ringer_level_get_entities(get(), all.data(), count, sizeof(RingerEntity), &count, &error))
            RINGER_FAIL(error);
        return all;
    }

  private:
    using Owner::Owner;
};

class Session : public Object<RingerSession, ringer_session_destroy, ringer_session_get_error> {
  public:
    Session(const Level &level, const Rules &rules,
            const RingerSessionSettings &settings = defaults(ringer_session_settings_init))
        : Object(ringer_session_create, level.get(), rules.get(), &settings) {}

    RingerBot add_bot(const RingerBotSettings &settings) { return read<RingerBot>(ringer_bot_add, &settings); }
    RingerBot add_bot(uint32_t player, float skill) {
        RingerBotSettings settings = defaults(ringer_bot_settings_init);
        settings.player = player, settings.skill = skill;
        return add_bot(settings);
    }
    void set_tuning(RingerBot bot, const Tuning &tuning) { call(ringer_bot_set_tuning, bot, tuning.get()); }
    void remove_bot(RingerBot bot) { call(ringer_bot_remove, bot); }

    // `other` may be RINGER_NONE, for every other team.
    void set_relation(uint32_t team, uint32_t other, uint32_t relation) {
        call(ringer_session_set_relation, team, other, relation);
    }
    uint32_t relation(uint32_t team, uint32_t other) {
        return read<uint32_t>(ringer_session_get_relation, team, other);
    }

    RingerControl control(RingerBot bot) { return read<RingerControl>(ringer_bot_get_control, bot); }
    void set_control(RingerBot bot, const RingerControl &settings) { call(ringer_bot_set_control, bot, &settings); }
    void set_patrol(RingerBot bot, Span<RingerPatrolStop> stops, uint32_t mode = RINGER_PATROL_LOOP) {
        call(ringer_patrol_set, bot, stops.data, stops.count, stops.stride, mode);
    }
    // This, poll_goal and poll_action give one of RINGER_PROGRESS_*.
    uint32_t poll_patrol(RingerBot bot, uint32_t *stop = nullptr) {
        uint32_t progress = RINGER_PROGRESS_NONE;
        call(ringer_patrol_poll, bot, &progress, stop);
        return progress;
    }
    void set_goal(RingerBot bot, const RingerGoal &goal) { call(ringer_goal_set, bot, &goal); }
    void remove_goal(RingerBot bot, uint32_t id) { call(ringer_goal_remove, bot, id); }
    uint32_t poll_goal(RingerBot bot, uint32_t id) { return read<uint32_t>(ringer_goal_poll, bot, id); }

    // Each starts an action, unless that very one is running.
    void walk_to(RingerBot bot, RingerVec3 place, float radius = 0) {
        act(bot, RINGER_ACTION_WALK, place, RINGER_NONE, radius);
    }
    void walk_to_player(RingerBot bot, uint32_t player, float radius) {
        act(bot, RINGER_ACTION_WALK, {}, player, radius);
    }
    void look_at(RingerBot bot, RingerVec3 point) { act(bot, RINGER_ACTION_LOOK, point, RINGER_NONE, 0); }
    void look_at_player(RingerBot bot, uint32_t player) { act(bot, RINGER_ACTION_LOOK, {}, player, 0); }
    void engage(RingerBot bot, uint32_t player) { act(bot, RINGER_ACTION_ENGAGE, {}, player, 0); }
    void stop_action(RingerBot bot, uint32_t kind) { call(ringer_action_stop, bot, kind); }
    uint32_t poll_action(RingerBot bot, uint32_t kind) { return read<uint32_t>(ringer_action_poll, bot, kind); }

    std::vector<RingerBelief> beliefs(RingerBot bot) { return list<RingerBelief>(ringer_bot_get_beliefs, bot); }
    bool can_see(RingerBot bot, RingerVec3 point) { return read<uint32_t>(ringer_bot_can_see, bot, &point); }

    // One frame: submits, steps, and gives each bot's command. They are good until the next frame.
    const std::vector<RingerCommand> &think(const RingerSnapshot &snapshot) {
        call(ringer_session_submit, &snapshot);
        call(ringer_session_step);
        fill(commands_, ringer_session_get_commands);
        return commands_;
    }

    RingerExplanation explain(RingerBot bot) { return read<RingerExplanation>(ringer_bot_explain, bot); }
    // The bots that became, or stopped being, stuck, waiting, without a path or trapped in the last frame.
    std::vector<RingerTroubleEvent> trouble_events() { return list<RingerTroubleEvent>(ringer_trouble_get_events); }

    // A move for each of your own characters, in their order. They are good until the next call.
    const std::vector<RingerCrowdMove> &steer_crowd(Span<RingerCrowdAgent> agents, uint32_t duration_ms) {
        moves_.resize(agents.count);
        call(ringer_crowd_steer, agents.data, agents.count, agents.stride, duration_ms, moves_.data(),
             uint32_t{sizeof(RingerCrowdMove)});
        return moves_;
    }

    RingerObstacle add_obstacle(const RingerShape &shape) {
        return read<RingerObstacle>(ringer_obstacle_add_shape, &shape);
    }
    void move_obstacle(RingerObstacle obstacle, const RingerShape &shape) {
        call(ringer_obstacle_move_shape, obstacle, &shape);
    }
    void remove_obstacle(RingerObstacle obstacle) { call(ringer_obstacle_remove, obstacle); }

    void set_opaque(RingerObstacle obstacle, bool opaque = true) {
        call(ringer_obstacle_set_opaque, obstacle, uint32_t{opaque});
    }

    // Up to `most` places, the nearest first; none if the start is not on the ground.
    std::vector<RingerPlace> find_places(const RingerPlaceRequest &request, uint32_t most = 1) {
        std::vector<RingerPlace> places(most);
        uint32_t count = 0;
        ask(ringer_place_find, &request, places.data(), most, uint32_t{sizeof(RingerPlace)}, &count);
        places.resize(count);
        return places;
    }

    RingerArea add_area(const RingerShape &shape, uint32_t kind) {
        return read<RingerArea>(ringer_area_add, &shape, kind);
    }
    void remove_area(RingerArea area) { call(ringer_area_remove, area); }
    void set_area_cost(RingerBot bot, uint32_t kind, float cost) { call(ringer_area_set_bot_cost, bot, kind, cost); }

    // Solids whose navigation is built, solids with baked navigation, or baked navigation alone.
    RingerSection load_section(const Level &solids) { return load_parts(solids.get(), nullptr, 0); }
    RingerSection load_section(const Level &solids, Bytes baked) {
        return load_parts(solids.get(), baked.data, baked.length);
    }
    RingerSection load_section(Bytes baked) { return load_parts(nullptr, baked.data, baked.length); }
    void remove_section(RingerSection section) { call(ringer_section_remove, section); }
    std::vector<uint8_t> bake_section(RingerVec3 min, RingerVec3 max) {
        return list<uint8_t>(ringer_section_bake, &min, &max);
    }

    // It fails if a tile could not be built since the last call.
    RingerMeshStatus poll_mesh() { return read<RingerMeshStatus>(ringer_mesh_poll); }
    void set_mesh_limit(uint32_t megabytes) { call(ringer_mesh_set_limit, megabytes); }

    // `flags` is any of RINGER_SAVE_*.
    std::vector<uint8_t> save(uint32_t flags = 0) { return list<uint8_t>(ringer_session_save, flags); }
    RingerResumption load(Bytes saved, uint32_t flags = 0) {
        return read<RingerResumption>(ringer_session_load, saved.data, saved.length, flags);
    }

    // Any of RINGER_LEARN_*. The two after it need RINGER_LEARN_CALIBRATION.
    void set_learning(uint32_t what) { call(ringer_session_set_learning, what); }
    std::vector<RingerMeasurement> measurements(uint32_t class_number = 0) {
        return list<RingerMeasurement>(ringer_session_get_measurements, class_number);
    }
    RingerMovementRules calibrated_movement(uint32_t class_number = 0) {
        return read<RingerMovementRules>(ringer_session_get_calibrated_movement, class_number);
    }

    void start_recording(const char *path) {
        RingerRecorderSettings settings = defaults(ringer_recorder_settings_init);
        settings.path = path;
        call(ringer_recorder_start, &settings);
    }
    void stop_recording() { call(ringer_recorder_stop); }

    void keep_rewind_window(uint32_t window_ms, uint32_t interval_ms) {
        call(ringer_rewind_set_window, window_ms, interval_ms);
    }
    void limit_rewind(uint64_t bytes) { call(ringer_rewind_set_limit, bytes); }
    // The world as it was then. Its lists are good until the next rewind.
    RingerSnapshot rewind_to(int64_t time_ms) { return read<RingerSnapshot>(ringer_rewind_to, time_ms); }

  private:
    void act(RingerBot bot, uint32_t kind, RingerVec3 place, uint32_t player, float radius) {
        RingerAction action = defaults(ringer_action_init);
        action.kind = kind, action.place = place, action.player = player, action.radius = radius;
        call(ringer_action_start, bot, &action);
    }

    RingerSection load_parts(const RingerLevel *solids, const void *baked, size_t length) {
        return read<RingerSection>(ringer_section_load, solids, baked, length);
    }

    std::vector<RingerCommand> commands_;
    std::vector<RingerCrowdMove> moves_;
};

class Checkpoint : public Owner<RingerCheckpoint, ringer_checkpoint_destroy> {
  public:
    explicit Checkpoint(Session &session) : Owner(create, &session) {}
    void restore(Session &session) const { session.call(ringer_checkpoint_restore, get()); }

  private:
    static RingerStatus create(Session *session, RingerCheckpoint **made, RingerError *) {
        *made = session->read<RingerCheckpoint *>(ringer_checkpoint_create);
        return RINGER_STATUS_OK;
    }
};

class Scene : public Object<RingerScene, ringer_scene_destroy, ringer_scene_get_error> {
  public:
    Scene(const Level &level, const Rules &rules) : Object(ringer_scene_create, level.get(), rules.get()) {}

    void place(const RingerSnapshot &snapshot) { call(ringer_scene_place, &snapshot); }
    // Takes on the session's destroyed solids, and those of its sections.
    void copy_destruction(Session &session) { call(ringer_scene_copy_destruction, session.get()); }
    RingerHit sweep(const RingerSweep &sweep) { return read<RingerHit>(ringer_scene_sweep, &sweep); }
    RingerMoveReport move(RingerPlayer &player, const RingerCommand &command, uint32_t duration_ms) {
        return read<RingerMoveReport>(ringer_scene_move, &player, &command, duration_ms);
    }
    RingerTouchReport touch(RingerPlayer &player) { return read<RingerTouchReport>(ringer_scene_touch, &player); }
};

class Replay : public Object<RingerReplay, ringer_replay_destroy, ringer_replay_get_error> {
  public:
    explicit Replay(Bytes file, const RingerSpace &space = quake_space())
        : Object(ringer_replay_create, file.data, file.length, &space) {}

    RingerReplayInfo info() { return read<RingerReplayInfo>(ringer_replay_get_info); }
    // Its lists are good until the next sample.
    RingerSnapshot sample(double time_ms) { return read<RingerSnapshot>(ringer_replay_sample, time_ms); }
};

} // namespace ringer

#endif
