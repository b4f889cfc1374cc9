#include "game.hpp"

#include <algorithm>

constexpr float FRAME_SECONDS = FRAME_MS / 1000.0f, RADIANS_PER_DEGREE = 0.01745329f;
constexpr float STRIDE = 2.5f, REACH = 1.2f, FATAL_FALL_SPEED = 40, STUCK_RADIUS = 2;
constexpr int64_t STUCK_MS = 10000;
constexpr uint32_t FIRST_WEAPON = 1;

static RingerSessionSettings seeded(uint32_t seed) {
    RingerSessionSettings settings = ringer::defaults(ringer_session_settings_init);
    settings.seed = seed;
    return settings;
}

Game::Game(const ringer::Level &level, ringer::Rules &rules, const std::vector<float> &skills, float pace,
           uint32_t seed)
    : session(level, rules, seeded(seed)), scene_(level, rules), movement_(rules.movement()), vitals_(rules.vitals()),
      timing_(rules.timing()), controller_(movement_, pace), dice_(seed) {
    for (uint32_t number = 0; number < RINGER_MAX_WEAPONS; number++)
        if (const auto weapon = rules.weapon(number)) weapons[number] = {*weapon};
    while (const auto kind = rules.item(static_cast<uint32_t>(kinds_.size()))) kinds_.push_back(*kind);
    for (const RingerEntity &entity : level.entities()) {
        if (entity.kind == RINGER_ENTITY_SPAWN) spawns_.push_back(entity.position);
        if (entity.kind != RINGER_ENTITY_ITEM) continue;
        Item item{ringer::defaults(ringer_item_init), 0};
        item.id = static_cast<uint32_t>(lying_.size());
        item.kind = rules.item_kind(entity.class_name);
        item.position = entity.position;
        lying_.push_back(item);
    }
    for (uint32_t id = 0; id < skills.size(); id++) {
        session.add_bot(id, skills[id]);
        players.push_back({ringer::defaults(ringer_player_init)});
        players[id].id = id;
        players[id].life = RINGER_LIFE_DEAD;
        spawn(players[id]);
    }
}

ringer::Snapshot Game::snapshot() const {
    return ringer::Snapshot(time_ms).with(players).with(missiles_).with(lying_).with(events_);
}

void Game::play_frame() {
    const std::vector<RingerCommand> &commands = session.think(snapshot());
    events_.clear();
    time_ms += FRAME_MS;
    for (const RingerCommand &command : commands) {
        Player &player = players[command.player];
        scene_.place(snapshot());
        if (player.life == RINGER_LIFE_ALIVE) move(player, command);
        else if (time_ms - player.died_at_ms >= vitals_.respawn_delay_ms) spawn(player);
    }
    scene_.place(snapshot());
    for (const RingerCommand &command : commands)
        if (players[command.player].life == RINGER_LIFE_ALIVE) use_weapon(players[command.player], command);
    fly_missiles();
    tend_items();
}

RingerEvent &Game::announce(uint32_t kind, uint32_t player, Vec3 position) {
    RingerEvent &event = events_.emplace_back(ringer::defaults(ringer_event_init));
    event.kind = kind;
    event.player = player;
    event.position = position;
    return event;
}

RingerHit Game::ray(Vec3 from, Vec3 to, uint32_t mask, uint32_t ignore) {
    RingerSweep sweep = ringer::defaults(ringer_sweep_init);
    sweep.from = from;
    sweep.to = to;
    sweep.mask = mask;
    sweep.ignore = ignore;
    return scene_.sweep(sweep);
}

Vec3 Game::chest(const Player &player) const {
    return player.origin + (movement_.hull_min + movement_.hull_max) * 0.5f;
}

// If the place is taken, the player stays dead, and another is tried in the next frame.
void Game::spawn(Player &player) {
    const Vec3 place = spawns_[dice_() % spawns_.size()];
    const auto is_there = [&](const Player &other) {
        return other.life == RINGER_LIFE_ALIVE && length(other.origin - place) < 3;
    };
    if (std::any_of(players.begin(), players.end(), is_there)) return;
    player.life = RINGER_LIFE_ALIVE;
    player.origin = player.anchor = place;
    player.anchored_at_ms = time_ms;
    player.velocity = {};
    player.flags = 0;
    player.teleports++;
    player.health = vitals_.spawn_health;
    player.weapon = FIRST_WEAPON;
    player.weapons = 1 << FIRST_WEAPON;
    std::fill(std::begin(player.ammo), std::end(player.ammo), 0);
    player.ammo[FIRST_WEAPON] = weapons[FIRST_WEAPON].max_ammo;
    announce(RINGER_EVENT_TELEPORT, player.id, place);
}

void Game::move(Player &player, const RingerCommand &command) {
    controller_.move(scene_, player, command, FRAME_SECONDS);
    if ((player.flags & RINGER_BODY_GROUNDED) && !(command.buttons & RINGER_BUTTON_WALK))
        player.stride += length(player.velocity) * FRAME_SECONDS;
    if (player.stride > STRIDE) {
        player.stride = 0;
        announce(RINGER_EVENT_FOOTSTEP, player.id, player.origin);
    }
    if (length(player.origin - player.anchor) > STUCK_RADIUS)
        player.anchor = player.origin, player.anchored_at_ms = time_ms;
    if (time_ms - player.anchored_at_ms > STUCK_MS) player.stuck_ms += FRAME_MS;
    if (player.velocity.y < -FATAL_FALL_SPEED) hurt(player, RINGER_NONE, 0, static_cast<float>(player.health));
}

void Game::use_weapon(Player &player, const RingerCommand &command) {
    player.weapon_wait_ms = std::max(player.weapon_wait_ms - int32_t{FRAME_MS}, 0);
    if (player.weapon_wait_ms) return;
    if (command.weapon != player.weapon && (player.weapons >> command.weapon & 1)) {
        player.weapon = command.weapon;
        player.weapon_wait_ms = static_cast<int32_t>(timing_.weapon_switch_ms);
        return;
    }
    Weapon &weapon = weapons[player.weapon];
    if (!(command.buttons & RINGER_BUTTON_ATTACK) || player.ammo[player.weapon] < weapon.ammo_per_shot) return;
    player.ammo[player.weapon] -= weapon.ammo_per_shot;
    player.weapon_wait_ms = static_cast<int32_t>(weapon.refire_ms);
    announce(RINGER_EVENT_FIRE, player.id, player.origin).weapon = player.weapon;

    const bool crouched = player.flags & RINGER_BODY_CROUCHED;
    const Vec3 eye = player.origin + UP * (crouched ? movement_.crouch_eye_height : movement_.eye_height);
    for (uint32_t pellet = 0; pellet < weapon.pellets; pellet++, weapon.shots++) {
        const Vec3 aim = command.view + at_most({roll(), roll(), roll()}, 1) * (weapon.spread * RADIANS_PER_DEGREE);
        if (weapon.speed == 0) {
            const RingerHit hit =
                ray(eye, eye + aim * weapon.range, RINGER_CONTENTS_SOLID | RINGER_CONTENTS_BODY, player.id);
            if (hit.player != RINGER_NONE) hurt(players[hit.player], player.id, player.weapon, weapon.damage);
            continue;
        }
        Missile missile{ringer::defaults(ringer_missile_init), ringer::defaults(ringer_flight_init)};
        missile.id = missiles_fired_++;
        missile.owner = missile.flight.owner = player.id;
        missile.weapon = missile.flight.weapon = player.weapon;
        missile.flight.position = eye;
        missile.flight.velocity = (aim + UP * weapon.loft) * weapon.speed;
        missiles_.push_back(missile);
    }
}

void Game::hurt(Player &victim, uint32_t attacker, uint32_t weapon, float damage) {
    const bool own_fault = attacker == RINGER_NONE || attacker == victim.id;
    const auto amount = static_cast<int32_t>(attacker == victim.id ? damage * vitals_.self_damage : damage);
    if (victim.life != RINGER_LIFE_ALIVE || amount < 1) return;
    victim.health -= amount;
    weapons[weapon].hits += !own_fault;
    RingerEvent &wound = announce(RINGER_EVENT_DAMAGE, victim.id, victim.origin);
    wound.other = attacker;
    wound.amount = amount;
    if (victim.health > 0) {
        announce(RINGER_EVENT_PAIN, victim.id, victim.origin).amount = victim.health;
        return;
    }
    victim.life = RINGER_LIFE_DEAD;
    victim.died_at_ms = time_ms;
    victim.deaths++;
    announce(RINGER_EVENT_DEATH, victim.id, victim.origin).other = attacker;
    if (own_fault) victim.own_fault_deaths++, victim.score--;
    else players[attacker].kills++, players[attacker].score++, weapons[weapon].kills++;
}

void Game::burst(const Missile &missile) {
    const Weapon &weapon = weapons[missile.weapon];
    announce(RINGER_EVENT_EXPLOSION, missile.owner, missile.position).weapon = missile.weapon;
    for (Player &player : players) {
        const float distance = length(chest(player) - missile.position);
        if (player.id == missile.flight.victim) hurt(player, missile.owner, missile.weapon, weapon.damage);
        else if (distance < weapon.splash_radius &&
                 ray(missile.position, chest(player), RINGER_CONTENTS_SOLID, RINGER_NONE).fraction == 1)
            hurt(player, missile.owner, missile.weapon, weapon.splash_damage * (1 - distance / weapon.splash_radius));
    }
}

void Game::fly_missiles() {
    for (Missile &missile : missiles_) {
        scene_.call(ringer_scene_fly, &missile.flight, FRAME_MS);
        missile.position = missile.flight.position;
        missile.velocity = missile.flight.velocity;
        if (missile.flight.state == RINGER_FLIGHT_BURST) burst(missile);
    }
    const auto is_over = [](const Missile &missile) { return missile.flight.state >= RINGER_FLIGHT_BURST; };
    missiles_.erase(std::remove_if(missiles_.begin(), missiles_.end(), is_over), missiles_.end());
}

bool Game::give(Player &player, const RingerItemRules &item) const {
    const bool heals = item.effect == RINGER_EFFECT_HEALTH;
    if (heals ? player.health >= item.limit : item.effect != RINGER_EFFECT_WEAPON && item.effect != RINGER_EFFECT_AMMO)
        return false;
    int32_t &stock = heals ? player.health : player.ammo[item.weapon];
    stock = std::min(stock + item.amount, heals ? item.limit : weapons[item.weapon].max_ammo);
    if (item.effect == RINGER_EFFECT_WEAPON) player.weapons |= 1u << item.weapon;
    return true;
}

void Game::tend_items() {
    for (Player &player : players) {
        const auto is_taken = [&](const Item &item) {
            return player.life == RINGER_LIFE_ALIVE && length(item.position - chest(player)) < REACH &&
                   give(player, kinds_[item.kind]);
        };
        const auto item = std::find_if(lying_.begin(), lying_.end(), is_taken);
        if (item == lying_.end()) continue;
        announce(RINGER_EVENT_PICKUP, player.id, item->position).item = item->kind;
        player.pickups++;
        item->back_at_ms = time_ms + kinds_[item->kind].respawn_ms;
        taken_.push_back(*item);
        lying_.erase(item);
    }
    const auto due =
        std::find_if(taken_.begin(), taken_.end(), [&](const Item &item) { return item.back_at_ms <= time_ms; });
    if (due == taken_.end()) return;
    announce(RINGER_EVENT_ITEM_RESPAWN, RINGER_NONE, due->position).item = due->kind;
    lying_.push_back(*due);
    taken_.erase(due);
}
