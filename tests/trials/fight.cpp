// Eight bots fight with the rules' first weapon, which is hitscan, and heal with its first item.
#include "trial.hpp"

#include <algorithm>
#include <random>

constexpr uint32_t BOTS = 8, SPAWNS = 16, ITEMS = 8, WEAPON = 1, ITEM_KIND = 0;
constexpr float ITEM_HEIGHT = 0.5f, ITEM_REACH = 1, SPAWN_ROOM = 2, NEAR_GOAL = 1.5f;
constexpr int FOOTSTEP_FRAMES = 24;
// A fall's trace starts this long before the bot last stood.
constexpr int TRACED_FRAMES = 90;

namespace {

struct Fighter {
    int64_t died_at_ms = INT32_MIN, loaded_at_ms = 0, stood_at_frame = 0;
    Vec3 stood_at{};
    uint32_t stood_doing = RINGER_ACTIVITY_IDLE;
    StuckWatch watch;
};

struct Fall {
    uint32_t player;
    int64_t left_at_frame;
};

// A mesh has no spawns or items, so they are strewn over its ground.
ringer::Level furnished(const Trial &trial, const ringer::Level &bare, const RingerItemRules &item) {
    Trial unrecorded = trial;
    unrecorded.record.clear();
    Host host = unrecorded.start(bare);
    ringer::Builder builder = builder_of(trial.mesh);
    for (uint32_t count = 0; count < SPAWNS + ITEMS; count++) {
        host.session.call(ringer_session_step);
        auto entity = ringer::defaults(ringer_entity_init);
        entity.position = host.session.read<Vec3>(ringer_ground_pick_random, nullptr) + UP * 0.05f;
        if (count >= SPAWNS) {
            entity.kind = RINGER_ENTITY_ITEM;
            entity.class_name = item.class_name;
            entity.position.y += ITEM_HEIGHT;
        }
        builder.add(entity);
    }
    return ringer::Level(builder);
}

class Fight {
  public:
    Fight(const Trial &trial, const ringer::Level &level, ringer::Rules &rules)
        : host(trial.start(level)), verbose(trial.verbose), scene_(level, rules), weapon_(*rules.weapon(WEAPON)),
          item_(*rules.item(ITEM_KIND)), vitals_(rules.vitals()), eye_(UP * rules.movement().eye_height),
          rng_(trial.seed), fighters_(BOTS) {
        for (const RingerEntity &entity : level.entities()) {
            if (entity.kind == RINGER_ENTITY_SPAWN) spawns_.push_back(entity.position);
            else sites_.push_back({entity.position, 0});
        }
        for (uint32_t id = 0; id < BOTS; id++) host.seat(id, trial.skill);
    }

    void play_frame() {
        host.play_frame();
        scene_.place(host.snapshot());
        for (Character &character : host.characters) {
            if (character.is_alive()) watch(character);
            if (character.is_alive()) shoot(character);
        }
        for (Character &character : host.characters)
            if (!character.is_alive()) respawn(character);
        tend_items();
    }

    Host host;
    FightFigures figures;
    std::vector<Fall> falls;
    bool verbose;

  private:
    void respawn(Character &character) {
        if (host.time_ms() - fighters_[character.id].died_at_ms < vitals_.respawn_delay_ms) return;
        const Vec3 place = spawns_[rng_() % spawns_.size()];
        for (const Character &other : host.characters)
            if (other.is_alive() && length(other.origin - place) < SPAWN_ROOM) return;
        host.spawn(character, place);
        character.health = vitals_.spawn_health;
        character.weapon = WEAPON;
        character.weapons = 1 << WEAPON;
        character.ammo[WEAPON] = -1;
        fighters_[character.id] = {0, 0, host.frame, place, RINGER_ACTIVITY_DEAD, {}};
        host.announce(RINGER_EVENT_TELEPORT, character);
    }

    void die(Character &victim, uint32_t killer) {
        host.kill(victim);
        host.announce(RINGER_EVENT_DEATH, victim).other = killer;
        fighters_[victim.id].died_at_ms = host.time_ms();
    }

    void watch(Character &character) {
        Fighter &fighter = fighters_[character.id];
        const auto mind = host.session.read<RingerExplanation>(ringer_bot_explain, character.bot);
        const bool may_stay = mind.activity == RINGER_ACTIVITY_FIGHTING || mind.activity == RINGER_ACTIVITY_AMBUSHING ||
                              (mind.has_goal && length(mind.goal - character.origin) < NEAR_GOAL);
        if (fighter.watch.watch(character.origin, !may_stay, figures.stuck) && verbose)
            std::printf("  bot %u sticks at %s at %lld ms, %s, with goal %s\n", character.id,
                        text(character.origin).c_str(), static_cast<long long>(host.time_ms()),
                        ringer_activity_describe(mind.activity), mind.has_goal ? text(mind.goal).c_str() : "none");
        if (character.is_grounded()) {
            fighter.stood_at = character.origin;
            fighter.stood_at_frame = host.frame;
            fighter.stood_doing = mind.activity;
            if (host.frame % FOOTSTEP_FRAMES == 0 && length(character.velocity) > 1 &&
                !(character.command.buttons & RINGER_BUTTON_WALK))
                host.announce(RINGER_EVENT_FOOTSTEP, character);
        }
        if (!host.has_fallen(character)) return;
        if (verbose)
            std::printf("  fall %zu: bot %u left the ground at %s at %lld ms, %s\n", falls.size(), character.id,
                        text(fighter.stood_at).c_str(),
                        static_cast<long long>(fighter.stood_at_frame * 1000 / FRAMES_A_SECOND),
                        ringer_activity_describe(fighter.stood_doing));
        falls.push_back({character.id, fighter.stood_at_frame});
        figures.falls++;
        character.score--;
        die(character, RINGER_NONE);
    }

    void shoot(Character &shooter) {
        int64_t &loaded_at_ms = fighters_[shooter.id].loaded_at_ms;
        const bool fires = (shooter.command.buttons & RINGER_BUTTON_ATTACK) && host.time_ms() >= loaded_at_ms;
        if (fires) loaded_at_ms = host.time_ms() + weapon_.refire_ms;
        shooter.weapon_wait_ms = static_cast<int32_t>(std::max<int64_t>(loaded_at_ms - host.time_ms(), 0));
        if (!fires) return;
        host.announce(RINGER_EVENT_FIRE, shooter).weapon = WEAPON;
        auto ray = ringer::defaults(ringer_sweep_init);
        ray.from = shooter.origin + eye_;
        ray.to = ray.from + shooter.command.view * weapon_.range;
        ray.mask |= RINGER_CONTENTS_BODY;
        ray.ignore = shooter.id;
        const uint32_t hit = scene_.sweep(ray).player;
        if (hit == RINGER_NONE || !host.characters[hit].is_alive()) return;
        Character &victim = host.characters[hit];
        RingerEvent &wound = host.announce(RINGER_EVENT_DAMAGE, victim);
        wound.other = shooter.id;
        wound.amount = static_cast<int32_t>(weapon_.damage);
        victim.health -= wound.amount;
        // Whoever is already falling into the void is left to it, so that a shot hides no fall.
        const Fighter &fighter = fighters_[hit];
        if (host.frame - fighter.stood_at_frame > 1 && victim.velocity.y < 0 && !has_ground_below(victim))
            victim.health = std::max(victim.health, 1);
        if (victim.health > 0) return;
        die(victim, shooter.id);
        shooter.score++;
        figures.kills++;
    }

    bool has_ground_below(const Character &character) {
        auto ray = ringer::defaults(ringer_sweep_init);
        ray.from = character.origin + eye_;
        ray.to = ray.from - UP * 1000;
        return scene_.sweep(ray).fraction < 1;
    }

    void tend_items() {
        host.items.clear();
        for (uint32_t id = 0; id < sites_.size(); id++) {
            auto &[position, back_at_ms] = sites_[id];
            for (Character &character : host.characters) {
                if (host.time_ms() < back_at_ms || !character.is_alive() || character.health >= item_.limit ||
                    length(character.origin + UP * ITEM_HEIGHT - position) > ITEM_REACH)
                    continue;
                character.health = std::min(character.health + item_.amount, item_.limit);
                back_at_ms = host.time_ms() + item_.respawn_ms;
                host.announce(RINGER_EVENT_PICKUP, character).item = ITEM_KIND;
            }
            if (host.time_ms() < back_at_ms) continue;
            host.items.push_back(ringer::defaults(ringer_item_init));
            host.items.back().id = id;
            host.items.back().position = position;
        }
    }

    ringer::Scene scene_;
    RingerWeaponRules weapon_;
    RingerItemRules item_;
    RingerVitalRules vitals_;
    Vec3 eye_;
    std::minstd_rand rng_;
    std::vector<Fighter> fighters_;
    std::vector<Vec3> spawns_;
    std::vector<std::pair<Vec3, int64_t>> sites_;
};

// The match is played again, since only now is it known whom to watch, and when.
void trace_fall(Trial trial, const ringer::Level &level, ringer::Rules &rules, Fall fall) {
    trial.verbose = false;
    trial.record.clear();
    Fight again(trial, level, rules);
    while (again.host.frame < fall.left_at_frame + TRACED_FRAMES / 2) {
        again.play_frame();
        if (again.host.frame > fall.left_at_frame - TRACED_FRAMES) again.host.trace(again.host.characters[fall.player]);
    }
}

} // namespace

FightFigures try_fight(const Trial &trial, const ringer::Level &bare) {
    ringer::Rules rules = trial.rules();
    const auto weapon = rules.weapon(WEAPON);
    const auto item = rules.item(ITEM_KIND);
    if (!weapon || weapon->speed > 0 || !item || item->effect != RINGER_EFFECT_HEALTH)
        throw std::runtime_error("the fight needs rules whose weapon 1 is hitscan, and whose first item is health");
    const ringer::Level level = furnished(trial, bare, *item);
    Fight fight(trial, level, rules);
    // Only the time that bots are alive counts.
    while (fight.figures.stuck.of < int64_t{trial.bot_minutes} * 60 * FRAMES_A_SECOND) fight.play_frame();
    fight.host.session.stop_recording();
    if (trial.traced >= 0 && trial.traced < fight.figures.falls)
        trace_fall(trial, level, rules, fight.falls[static_cast<size_t>(trial.traced)]);
    return fight.figures;
}
