// The game's side of each number in a weapon's rules.
#include "game.hpp"

#include <algorithm>

constexpr float RADIANS = 0.017453292f;
// The legs are this share of a body's height.
constexpr float LEGS = 0.45f;

static Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
static Vec3 unit(Vec3 vector) { return vector * (1 / std::max(length(vector), 1e-6f)); }

void Game::handle_weapon(Soldier &soldier) {
    soldier.pitch = soldier.command.pitch;
    soldier.yaw = soldier.command.yaw;
    soldier.weapon_wait_ms = std::max(soldier.weapon_wait_ms - FRAME_MS, 0);
    use_offhand(soldier);

    const uint32_t wanted = soldier.command.weapon;
    if (wanted != soldier.weapon && (wanted == soldier.main_weapon || wanted == PISTOL)) {
        soldier.weapon = wanted;
        soldier.weapon_wait_ms =
            static_cast<int32_t>(weapons[wanted].draw_ms ? weapons[wanted].draw_ms : timing_.weapon_switch_ms);
        soldier.reloading = soldier.burst_left = 0;
        soldier.trigger_ms = 0;
        soldier.heat = soldier.bloom = soldier.sights = 0;
    }
    const RingerWeaponRules &weapon = weapons[soldier.weapon];
    int32_t &loaded = soldier.magazines[soldier.weapon], &spare = soldier.ammo[soldier.weapon];
    if (soldier.reloading && soldier.weapon_wait_ms == 0) {
        const int32_t added = std::min(weapon.magazine - loaded, spare);
        loaded += added, spare -= added;
        soldier.reloading = 0;
    } else if (soldier.presses(RINGER_BUTTON_RELOAD) && !soldier.reloading && loaded < weapon.magazine && spare > 0) {
        soldier.reloading = 1;
        soldier.weapon_wait_ms = static_cast<int32_t>(weapon.reload_ms);
        soldier.burst_left = 0;
        soldier.trigger_ms = 0;
    }

    const float raising = static_cast<float>(FRAME_MS) / static_cast<float>(std::max(weapon.sights_ms, 1u));
    const bool aims = soldier.presses(RINGER_BUTTON_SIGHTS) && !soldier.reloading;
    soldier.sights = std::clamp(soldier.sights + (aims ? raising : -raising), 0.0f, 1.0f);
    soldier.bloom = std::max(soldier.bloom - weapon.bloom_recovery * FRAME_SECONDS, 0.0f);
    soldier.heat = std::max(soldier.heat - weapon.cooling * FRAME_SECONDS, 0.0f);
    if (wants_shot(soldier, weapon) && (weapon.magazine == 0 || loaded > 0)) fire(soldier, weapon);
}

// Follows the trigger, and says whether it makes a shot in this frame.
bool Game::wants_shot(Soldier &soldier, const RingerWeaponRules &weapon) {
    const bool is_down = soldier.presses(RINGER_BUTTON_ATTACK), is_ready = soldier.weapon_wait_ms == 0;
    const int32_t held_ms = soldier.trigger_ms;
    soldier.trigger_ms = is_down && (is_ready || !weapon.charge_ms) ? held_ms + FRAME_MS : 0;
    if (weapon.charge_ms) return !is_down && held_ms >= static_cast<int32_t>(weapon.charge_ms);
    if (!weapon.burst) return is_down && is_ready;
    if (is_down && held_ms == 0 && is_ready && !soldier.burst_left) soldier.burst_left = weapon.burst;
    if (!is_ready || !soldier.burst_left) return false;
    soldier.burst_left--;
    return true;
}

void Game::fire(Soldier &soldier, const RingerWeaponRules &weapon) {
    const float pace = soldier.is_grounded() ? length(level(soldier.velocity)) / movement_.run_speed : 2;
    const float spread = (weapon.spread + weapon.move_spread * pace + soldier.bloom) *
                         (soldier.is_crouched() ? weapon.crouch_spread : 1) *
                         (1 + soldier.sights * (weapon.sights_spread - 1));
    const Vec3 view = soldier.command.view, side = unit(cross(view, UP)), above = cross(side, view);
    const float stray = std::tan(spread * RADIANS) * std::sqrt(between(0, 1)), turn = between(0, 360) * RADIANS;
    trace_shot(soldier, soldier.weapon,
               unit(view + side * (stray * std::cos(turn)) + above * (stray * std::sin(turn))));
    announce(RINGER_EVENT_FIRE, soldier).weapon = soldier.weapon;

    if (weapon.magazine) soldier.magazines[soldier.weapon]--;
    soldier.bloom = std::min(soldier.bloom + weapon.bloom, weapon.max_bloom);
    soldier.heat = std::min(soldier.heat + weapon.heat_per_shot, 1.0f);
    soldier.pitch -= weapon.recoil_up;
    soldier.yaw += between(-weapon.recoil_sideways, weapon.recoil_sideways);
    const uint32_t pause_ms = soldier.burst_left ? 0 : weapon.burst_pause_ms;
    soldier.weapon_wait_ms = static_cast<int32_t>(soldier.heat == 1 ? weapon.overheat_ms : weapon.refire_ms + pause_ms);
}

void Game::use_offhand(Soldier &soldier) {
    soldier.offhand_wait_ms = std::max(soldier.offhand_wait_ms - FRAME_MS, 0);
    const bool throws = soldier.presses(RINGER_BUTTON_THROW) && soldier.ammo[GRENADE] > 0;
    if (soldier.offhand_wait_ms || !(throws || soldier.presses(RINGER_BUTTON_MELEE))) return;
    const uint32_t number = throws ? GRENADE : KNIFE;
    soldier.offhand_wait_ms = static_cast<int32_t>(weapons[number].refire_ms);
    announce(RINGER_EVENT_FIRE, soldier).weapon = number;
    if (!throws) return trace_shot(soldier, KNIFE, soldier.command.view);
    soldier.ammo[GRENADE]--;
    Grenade grenade{ringer::defaults(ringer_missile_init), static_cast<int32_t>(weapons[GRENADE].fuse_ms)};
    grenade.id = thrown_++;
    grenade.owner = soldier.id;
    grenade.weapon = GRENADE;
    grenade.position = eye(soldier);
    grenade.velocity = soldier.command.view * weapons[GRENADE].speed;
    grenades_.push_back(grenade);
}

// A body is an upright cylinder, with a ball about the eyes for a head.
void Game::trace_shot(Soldier &shooter, uint32_t number, Vec3 direction) {
    const RingerWeaponRules &weapon = weapons[number];
    const Vec3 muzzle = eye(shooter);
    const auto wall = physics_.cast_ray(muzzle, muzzle + direction * weapon.range);
    const float head_radius = movement_.hull_max.y - movement_.eye_height;
    float nearest = wall ? length(wall->point - muzzle) : weapon.range, zone = 0;
    Soldier *victim = nullptr;
    for (Soldier &other : soldiers) {
        const Vec3 head = eye(other);
        const float along = dot(level(head - muzzle), direction) / std::max(dot(level(direction), direction), 1e-6f);
        if (other.id == shooter.id || !other.is_alive() || along < 0 || along > nearest) continue;
        const Vec3 passes = muzzle + direction * along;
        const bool hits_head = length(passes - head) < head_radius;
        const float height = (passes.y - other.origin.y) / (head.y - other.origin.y + head_radius);
        const bool hits_body =
            length(level(passes - head)) < movement_.hull_max.x && height > 0 && passes.y < head.y - head_radius;
        if (!hits_head && !hits_body) continue;
        nearest = along;
        victim = &other;
        zone = hits_head ? weapon.head_damage : height < LEGS ? weapon.leg_damage : 1;
    }
    const float span = std::max(weapon.falloff_end - weapon.falloff_start, 0.01f);
    const float falloff = 1 + (weapon.far_damage - 1) * std::clamp((nearest - weapon.falloff_start) / span, 0.0f, 1.0f);
    if (victim) hurt(*victim, shooter, number, weapon.damage * zone * falloff);
}

void Game::fly_grenades() {
    const RingerWeaponRules &weapon = weapons[GRENADE];
    for (Grenade &grenade : grenades_) {
        grenade.velocity.y -= weapon.gravity * FRAME_SECONDS;
        const Vec3 end = grenade.position + grenade.velocity * FRAME_SECONDS;
        if (const auto hit = physics_.cast_ray(grenade.position, end))
            grenade.velocity =
                (grenade.velocity - hit->normal * (2 * dot(grenade.velocity, hit->normal))) * weapon.bounce;
        else grenade.position = end;
        if ((grenade.fuse_ms -= FRAME_MS) > 0) continue;

        Soldier &thrower = soldiers[grenade.owner];
        RingerEvent &burst = announce(RINGER_EVENT_EXPLOSION, thrower);
        burst.weapon = GRENADE;
        burst.position = grenade.position;
        for (Soldier &soldier : soldiers) {
            const Vec3 chest = (soldier.origin + eye(soldier)) * 0.5f;
            const float share = 1 - length(chest - grenade.position) / weapon.splash_radius;
            if (share > 0 && is_clear(grenade.position + UP * 0.05f, chest))
                hurt(soldier, thrower, GRENADE, weapon.splash_damage * share);
        }
    }
    const auto has_burst = [](const Grenade &grenade) { return grenade.fuse_ms <= 0; };
    grenades_.erase(std::remove_if(grenades_.begin(), grenades_.end(), has_burst), grenades_.end());
}
