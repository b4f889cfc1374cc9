#include "game.hpp"

#include <algorithm>

constexpr int32_t SPARE_MAGAZINES = 6;
// A footstep is heard each time that a soldier has run this far upright.
constexpr float STRIDE = 2;
// Looking up or down by this many degrees climbs a ladder at full speed.
constexpr float CLIMBING_PITCH = 30;
constexpr int64_t SMOKE_PERIOD_MS = 30000;
constexpr float SMOKE_SECONDS = 15, SMOKE_RADIUS = 4, SMOKE_SIGHT = 1.5f;

Game::Game(const Layout &layout, ringer::Rules &rules, uint32_t seed)
    : layout_(layout), movement_(rules.movement()), vitals_(rules.vitals()), timing_(rules.timing()),
      physics_(layout, movement_), rng_(seed), holders_(layout.zones.size(), RINGER_TEAM_FREE) {
    for (uint32_t number = 0; number < RINGER_MAX_WEAPONS; number++)
        weapons[number] = rules.weapon(number).value_or(RingerWeaponRules{});
    doors_.resize(layout.doors.size(), ringer::defaults(ringer_mover_init));
    for (uint32_t door = 0; door < doors_.size(); door++) doors_[door].model = door + 1;
    count_zones();
}

Soldier &Game::enlist(uint32_t team, uint32_t main_weapon, Vec3 home, int32_t health) {
    Soldier soldier{ringer::defaults(ringer_player_init)};
    soldier.id = static_cast<uint32_t>(soldiers.size());
    soldier.team = team;
    soldier.main_weapon = main_weapon;
    soldier.home = home;
    soldier.full_health = health ? health : vitals_.spawn_health;
    spawn(soldiers.emplace_back(soldier));
    return soldiers.back();
}

void Game::spawn(Soldier &soldier) {
    soldier.life = RINGER_LIFE_ALIVE;
    soldier.origin = soldier.home + UP * 0.1f;
    soldier.velocity = soldier.drive = {};
    ringer::look_along(soldier, level(soldier.home) * -1, SPACE);
    soldier.teleports++;
    soldier.health = soldier.full_health;
    soldier.shield = vitals_.shield;
    soldier.weapon = soldier.command.weapon = soldier.main_weapon;
    soldier.weapons = 1u << soldier.main_weapon | 1u << PISTOL | 1u << KNIFE | 1u << GRENADE;
    for (const uint32_t number : {soldier.main_weapon, PISTOL}) {
        soldier.magazines[number] = weapons[number].magazine;
        soldier.ammo[number] = SPARE_MAGAZINES * weapons[number].magazine;
    }
    soldier.ammo[GRENADE] = weapons[GRENADE].max_ammo;
    soldier.flags = soldier.reloading = soldier.burst_left = 0;
    soldier.weapon_wait_ms = soldier.trigger_ms = 0;
    soldier.heat = soldier.bloom = soldier.sights = 0;
    physics_.add(soldier.id, soldier.origin);
}

ringer::Snapshot Game::snapshot() const {
    auto snapshot = ringer::Snapshot(time_ms).with(soldiers).with(events).with(grenades_);
    snapshot.with(doors_).with(zones).with(smoke);
    snapshot.red_score = scores[0];
    snapshot.blue_score = scores[1];
    return snapshot;
}

void Game::advance() {
    time_ms += FRAME_MS;
    events.clear();
    // Shots meet the places that the shooters saw. A soldier who is killed in this frame still gets its shot off.
    std::vector<Soldier *> living;
    for (Soldier &soldier : soldiers)
        if (soldier.is_alive()) living.push_back(&soldier);
    for (Soldier *soldier : living) handle_weapon(*soldier);
    fly_grenades();
    for (Soldier &soldier : soldiers) {
        if (soldier.is_alive()) move(soldier), heal(soldier);
        else if (time_ms - soldier.hit_at >= vitals_.respawn_delay_ms) spawn(soldier);
    }
    work_doors();
    blow_smoke();
    if (time_ms % 1000 < FRAME_MS) count_zones();
}

Vec3 Game::eye(const Soldier &soldier) const {
    return soldier.origin + UP * (soldier.is_crouched() ? movement_.crouch_eye_height : movement_.eye_height);
}

void Game::move(Soldier &soldier) {
    const RingerCommand &command = soldier.command;
    const float upward = std::clamp(-command.pitch / CLIMBING_PITCH, -1.0f, 1.0f);
    const bool climbs = command.forward > 0 && (upward > 0.5f || !soldier.is_grounded()) &&
                        std::any_of(layout_.ladders.begin(), layout_.ladders.end(), [&](const Box &ladder) {
                            return ladder.is_within(soldier.origin, 1.5f * movement_.hull_max.x);
                        });
    const bool crouches = command.up < 0;
    const float slowing = 1 + soldier.sights * (weapons[soldier.weapon].sights_speed - 1);
    const Vec3 wanted = command.wish * (movement_.run_speed * slowing * (crouches ? movement_.crouch_scale : 1));
    const float grip = movement_.run_speed * FRAME_MS / static_cast<float>(movement_.acceleration_ms);
    soldier.drive =
        soldier.drive + at_most(wanted - soldier.drive, soldier.is_grounded() ? grip : grip * movement_.air_grip);
    if (climbs) soldier.drive = command.wish * (0.5f * movement_.ladder_speed);

    const auto step =
        climbs ? physics_.climb(soldier.id, soldier.drive + UP * (upward * movement_.ladder_speed), FRAME_SECONDS)
               : physics_.walk(soldier.id, soldier.drive, command.up > 0 && soldier.is_grounded(), FRAME_SECONDS);
    soldier.velocity = (step.feet - soldier.origin) * (1 / FRAME_SECONDS);
    soldier.origin = step.feet;
    soldier.flags = (step.grounded ? RINGER_BODY_GROUNDED : 0u) | (crouches ? RINGER_BODY_CROUCHED : 0u);
    if (step.grounded && !crouches) soldier.stride += length(soldier.velocity) * FRAME_SECONDS;
    if (soldier.stride > STRIDE) soldier.stride = 0, announce(RINGER_EVENT_FOOTSTEP, soldier);
}

void Game::heal(Soldier &soldier) {
    // Ringer counts in whole points, so the fractions are kept aside.
    const auto restore = [&](int32_t &points, float &fraction, int32_t full, float rate, uint32_t delay_ms) {
        if (time_ms - soldier.hit_at < delay_ms || points >= full) return;
        fraction += rate * FRAME_SECONDS;
        points = std::min(full, points + static_cast<int32_t>(fraction));
        fraction -= std::floor(fraction);
    };
    restore(soldier.health, soldier.healed, vitals_.full_health, vitals_.regeneration, vitals_.regeneration_delay_ms);
    restore(soldier.shield, soldier.recharged, vitals_.shield, vitals_.shield_recharge, vitals_.shield_delay_ms);
}

void Game::hurt(Soldier &victim, Soldier &attacker, uint32_t weapon, float damage) {
    const auto amount = static_cast<int32_t>(std::lround(damage));
    if (amount <= 0 || !victim.is_alive() || (victim.team == attacker.team && victim.id != attacker.id)) return;
    const int32_t absorbed = std::min(amount, victim.shield);
    victim.shield -= absorbed;
    victim.health -= amount - absorbed;
    victim.hit_at = time_ms;
    RingerEvent &hit = announce(RINGER_EVENT_DAMAGE, victim);
    hit.other = attacker.id;
    hit.amount = amount;
    if (victim.health > 0) return;

    victim.life = RINGER_LIFE_DEAD;
    victim.deaths++;
    if (victim.id != attacker.id) attacker.score = ++attacker.kills;
    physics_.remove(victim.id);
    RingerEvent &death = announce(RINGER_EVENT_DEATH, victim);
    death.other = attacker.id;
    death.cause = RINGER_CAUSE_WEAPON;
    death.weapon = weapon;
}

void Game::work_doors() {
    for (size_t door = 0; door < doors_.size(); door++) {
        const Box &shut = layout_.doors[door];
        const bool opens = std::any_of(soldiers.begin(), soldiers.end(), [&](const Soldier &soldier) {
            return soldier.is_alive() && shut.is_within(soldier.origin, DOOR_REACH);
        });
        float &height = doors_[door].origin.y;
        height = std::clamp(height + (opens ? DOOR_SPEED : -DOOR_SPEED) * FRAME_SECONDS, 0.0f, DOOR_TRAVEL);
        physics_.place_door(door, shut.center() + UP * height);
    }
}

// A smoke shell lands on each zone in turn.
void Game::blow_smoke() {
    const int64_t shell = time_ms / SMOKE_PERIOD_MS;
    const float seconds = static_cast<float>(time_ms % SMOKE_PERIOD_MS) / 1000;
    smoke.clear();
    if (seconds > SMOKE_SECONDS) return;
    RingerSmoke &cloud = smoke.emplace_back(ringer::defaults(ringer_smoke_init));
    cloud.id = static_cast<uint32_t>(shell);
    cloud.center = layout_.zones[static_cast<size_t>(shell) % layout_.zones.size()] + UP;
    cloud.radius = SMOKE_RADIUS * std::min({seconds, SMOKE_SECONDS - seconds, 1.0f});
    cloud.sight_distance = SMOKE_SIGHT;
}

// A squad takes a zone by being alone in it, and scores a point a second for each that it holds.
void Game::count_zones() {
    zones.clear();
    for (uint32_t zone = 0; zone < holders_.size(); zone++) {
        uint32_t present = 0;
        for (const Soldier &soldier : soldiers)
            if (soldier.is_alive() && soldier.team <= RINGER_TEAM_BLUE &&
                length(soldier.origin - layout_.zones[zone]) < ZONE_RADIUS)
                present |= soldier.team;
        if (present == RINGER_TEAM_RED || present == RINGER_TEAM_BLUE) holders_[zone] = present;
        if (holders_[zone]) scores[holders_[zone] - 1]++;
        for (const uint32_t team : {RINGER_TEAM_RED, RINGER_TEAM_BLUE}) {
            auto task = ringer::defaults(ringer_objective_init);
            task.id = 2 * zone + team;
            task.kind = holders_[zone] == team ? RINGER_OBJECTIVE_DEFEND : RINGER_OBJECTIVE_HOLD;
            task.team = team;
            task.position = layout_.zones[zone];
            task.radius = ZONE_RADIUS;
            task.letter = 'A' + zone;
            zones.push_back(task);
        }
    }
}

RingerEvent &Game::announce(uint32_t kind, const Soldier &soldier) {
    RingerEvent &event = events.emplace_back(ringer::defaults(ringer_event_init));
    event.kind = kind;
    event.player = soldier.id;
    event.position = soldier.origin;
    return event;
}
