#include "controller.hpp"

#include <algorithm>

constexpr float ACCELERATION = 50; // Metres a second squared.
constexpr int MOST_SLIDES = 4;

RingerHit Controller::sweep(ringer::Scene &scene, const RingerPlayer &player, Vec3 from, Vec3 offset) const {
    RingerSweep sweep = ringer::defaults(ringer_sweep_init);
    sweep.from = from;
    sweep.to = from + offset;
    sweep.hull_min = rules_.hull_min;
    sweep.hull_max = rules_.hull_max;
    if (player.flags & RINGER_BODY_CROUCHED) sweep.hull_max.y = rules_.crouch_top;
    sweep.mask = RINGER_CONTENTS_SOLID | RINGER_CONTENTS_BODY;
    sweep.ignore = player.id;
    return scene.sweep(sweep);
}

Vec3 Controller::slide(ringer::Scene &scene, const RingerPlayer &player, Vec3 from, Vec3 offset) const {
    for (int slides = 0; slides < MOST_SLIDES && length(offset) > 1e-5f; slides++) {
        const RingerHit hit = sweep(scene, player, from, offset);
        const Vec3 left = offset * (1 - hit.fraction);
        from = hit.end;
        offset = left - hit.normal * (1.001f * dot(left, hit.normal));
    }
    return from;
}

// Up by a step, along, and down again on to whatever is there.
void Controller::walk(ringer::Scene &scene, RingerPlayer &player, float seconds) const {
    const Vec3 start = player.origin, offset = player.velocity * seconds, step = UP * rules_.step_height;
    const Vec3 raised = slide(scene, player, sweep(scene, player, start, step).end, offset);
    RingerHit ground = sweep(scene, player, raised, UP * (start.y - raised.y) - step);
    Vec3 end = ground.end;
    if (!is_floor(ground)) {
        end = slide(scene, player, start, offset);
        end = end.y > start.y + 0.001f ? start : end; // Too steep to climb.
        ground = sweep(scene, player, end, step * -1);
    }
    player.origin = is_floor(ground) ? ground.end : end;
    player.velocity = level(player.origin - start) * (1 / seconds);
    if (!is_floor(ground)) player.flags &= ~uint32_t{RINGER_BODY_GROUNDED};
}

void Controller::fall(ringer::Scene &scene, RingerPlayer &player, float seconds) const {
    const Vec3 start = player.origin;
    player.velocity.y -= rules_.gravity * seconds;
    player.origin = slide(scene, player, start, player.velocity * seconds);
    // A wall does not take the speed of a jump, which can thus carry on over its top.
    const float risen = (player.origin.y - start.y) / seconds;
    const bool is_held = std::abs(risen) < 0.01f && player.velocity.y < -1;
    if (player.velocity.y > 0) player.velocity.y = std::min(player.velocity.y, risen);
    else if (is_held || is_floor(sweep(scene, player, player.origin, UP * -0.01f))) {
        player.velocity.y = 0;
        player.flags |= RINGER_BODY_GROUNDED;
    }
}

void Controller::move(ringer::Scene &scene, RingerPlayer &player, const RingerCommand &command, float seconds) const {
    player.pitch = command.pitch;
    player.yaw = command.yaw;
    const bool was_crouched = player.flags & RINGER_BODY_CROUCHED;
    player.flags &= ~uint32_t{RINGER_BODY_CROUCHED};
    const bool crouches = command.up < 0 || (was_crouched && sweep(scene, player, player.origin, {}).start_solid);
    if (crouches) player.flags |= RINGER_BODY_CROUCHED;
    if (!(player.flags & RINGER_BODY_GROUNDED)) return fall(scene, player, seconds);

    const Vec3 wished = command.wish * (rules_.run_speed * pace_ * (crouches ? rules_.crouch_scale : 1));
    player.velocity = player.velocity + at_most(wished - player.velocity, ACCELERATION * seconds);
    if (command.up <= 0) return walk(scene, player, seconds);
    player.velocity.y = rules_.jump_speed * pace_;
    player.flags &= ~uint32_t{RINGER_BODY_GROUNDED};
    fall(scene, player, seconds);
}
