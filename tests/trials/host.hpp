// The game's side of a frame, as an engine programmer would write it. It gives the bots no help.
#pragma once

#include "controller.h"
#include "mesh.hpp"

constexpr int FRAMES_A_SECOND = 60;
constexpr float FRAME_SECONDS = 1.0f / FRAMES_A_SECOND;

// How characters really move, whatever the rules tell the bots. The defaults are the soldier's.
struct Motor {
    Capsule capsule = {0.4f, 1.8f, 0.35f, 0.7853982f, 20, 6.5f};
    float speed = 5, acceleration = 40, air_grip = 0.25f;
    // Whether the next frame starts from the velocity that was reached, so that a wall takes speed away, or from the
    // one that was asked for.
    bool feeds_back = false;
};

// Its `velocity` is the last frame's displacement over its time, as engines report it.
struct Character : RingerPlayer {
    RingerBot bot = 0;
    RingerCommand command{};
    Vec3 drive{}; // The horizontal velocity that the controller is asked for.
    bool jumped = false; // In the last frame.

    bool is_alive() const { return life == RINGER_LIFE_ALIVE; }
    bool is_grounded() const { return flags & RINGER_BODY_GROUNDED; }
};

class Host {
  public:
    Host(const Mesh &mesh, const ringer::Level &level, ringer::Rules &rules, const Motor &motor, uint32_t seed,
         uint32_t most_players = 64);

    // `id` is one in use, or the next.
    Character &character(uint32_t id);
    // Gives it a new bot, which has learned nothing.
    Character &seat(uint32_t id, float skill);
    void spawn(Character &character, Vec3 origin);
    void kill(Character &character);
    void think();
    void move_all();
    void play_frame() { think(), move_all(); }

    int64_t time_ms() const { return frame * 1000 / FRAMES_A_SECOND; }
    ringer::Snapshot snapshot() const;
    bool has_fallen(const Character &character) const { return character.origin.y < kill_height_; }
    RingerEvent &announce(uint32_t kind, const Character &character);
    void trace(const Character &character);

    ringer::Session session;
    std::vector<Character> characters;
    std::vector<RingerItem> items;
    int64_t frame = 0;

  private:
    void move(Character &character);

    Motor motor_;
    Vec3 to_feet_;
    float kill_height_;
    std::unique_ptr<PhysicsWorld, void (*)(PhysicsWorld *)> world_;
    std::vector<RingerEvent> events_;
};

ringer::Builder builder_of(const Mesh &mesh);
std::string text(Vec3 point);
