#include "host.hpp"

// Characters are dropped in from this height, so that none starts inside the floor.
constexpr float SPAWN_LIFT = 0.1f;
// The kill plane lies this far under the level.
constexpr float VOID_DEPTH = 5;

static RingerSessionSettings settings_with(uint32_t seed, uint32_t most_players) {
    auto settings = ringer::defaults(ringer_session_settings_init);
    settings.seed = seed;
    settings.max_players = settings.max_paths = most_players;
    return settings;
}

Host::Host(const Mesh &mesh, const ringer::Level &level, ringer::Rules &rules, const Motor &motor, uint32_t seed,
           uint32_t most_players)
    : session(level, rules, settings_with(seed, most_players)), motor_(motor),
      to_feet_(UP * rules.movement().hull_min.y), kill_height_(mesh.lowest() - VOID_DEPTH),
      world_(physics_create(&mesh.vertices[0].x, static_cast<uint32_t>(mesh.vertices.size()), mesh.indices.data(),
                            static_cast<uint32_t>(mesh.indices.size() / 3), &motor.capsule),
             physics_destroy) {}

Character &Host::character(uint32_t id) {
    if (id == characters.size()) {
        characters.push_back({ringer::defaults(ringer_player_init)});
        characters[id].id = id;
        characters[id].life = RINGER_LIFE_DEAD;
    }
    return characters.at(id);
}

Character &Host::seat(uint32_t id, float skill) {
    Character &seated = character(id);
    if (seated.bot) session.remove_bot(seated.bot);
    seated.bot = session.add_bot(id, skill);
    return seated;
}

void Host::spawn(Character &character, Vec3 origin) {
    kill(character);
    character.life = RINGER_LIFE_ALIVE;
    character.origin = origin + UP * SPAWN_LIFT;
    character.velocity = character.drive = {};
    character.flags = 0;
    character.teleports++;
    const Vec3 feet = character.origin + to_feet_;
    physics_add(world_.get(), character.id, &feet.x);
}

void Host::kill(Character &character) {
    if (character.is_alive()) physics_remove(world_.get(), character.id);
    character.life = RINGER_LIFE_DEAD;
}

ringer::Snapshot Host::snapshot() const {
    return ringer::Snapshot(time_ms()).with(characters).with(items).with(events_);
}

void Host::think() {
    for (const RingerCommand &command : session.think(snapshot())) characters[command.player].command = command;
    events_.clear();
}

void Host::move_all() {
    frame++;
    for (Character &character : characters)
        if (character.is_alive()) move(character);
}

void Host::move(Character &character) {
    const RingerCommand &command = character.command;
    const float acceleration = motor_.acceleration * (character.is_grounded() ? 1 : motor_.air_grip);
    Vec3 &drive = character.drive;
    drive = drive + at_most(command.wish * motor_.speed - drive, acceleration * FRAME_SECONDS);
    character.jumped = command.up > 0 && character.is_grounded();

    Stance stance;
    physics_move(world_.get(), character.id, drive.x, drive.z, character.jumped, FRAME_SECONDS, &stance);
    const Vec3 origin = Vec3{stance.feet[0], stance.feet[1], stance.feet[2]} - to_feet_;
    character.velocity = (origin - character.origin) * FRAMES_A_SECOND;
    if (motor_.feeds_back) drive = at_most(level(character.velocity), motor_.speed);
    character.origin = origin;
    character.flags = stance.grounded ? RINGER_BODY_GROUNDED : 0;
    character.pitch = command.pitch;
    character.yaw = command.yaw;
    if (character.jumped) announce(RINGER_EVENT_JUMP, character);
}

RingerEvent &Host::announce(uint32_t kind, const Character &character) {
    events_.push_back(ringer::defaults(ringer_event_init));
    events_.back().kind = kind;
    events_.back().player = character.id;
    events_.back().position = character.origin;
    return events_.back();
}

void Host::trace(const Character &character) {
    const auto mind = session.read<RingerExplanation>(ringer_bot_explain, character.bot);
    std::string next = "none";
    for (const RingerLine &line : session.list<RingerLine>(ringer_bot_get_lines, character.bot))
        if (line.kind == RINGER_LINE_PATH && next == "none") next = text(line.to);
    std::printf("    %lld ms: wish %s up %d -> at %s velocity %s %s; %s, next %s\n", static_cast<long long>(time_ms()),
                text(character.command.wish).c_str(), character.command.up, text(character.origin).c_str(),
                text(character.velocity).c_str(), character.is_grounded() ? "ground" : "air",
                ringer_activity_describe(mind.activity), next.c_str());
}

ringer::Builder builder_of(const Mesh &mesh) {
    ringer::Builder builder(SPACE);
    builder.add_mesh(mesh.vertices, mesh.indices);
    return builder;
}

std::string text(Vec3 point) {
    char line[64];
    std::snprintf(line, sizeof line, "%.2f,%.2f,%.2f", point.x, point.y, point.z);
    return line;
}
