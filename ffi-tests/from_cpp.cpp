// The headers compile as C++17, and their names link.
#include "ringer.h"
#include "ringer_q3.h"

#include <memory>
#include <type_traits>

static_assert(std::is_standard_layout_v<RingerSnapshot> && std::is_trivially_copyable_v<RingerPlayer>);

int main() {
    RingerRules *made = nullptr;
    ringer_rules_create(RINGER_PRESET_QUAKE3, nullptr, &made, nullptr);
    const std::unique_ptr<RingerRules, decltype(&ringer_rules_destroy)> rules(made, ringer_rules_destroy);
    RingerMovementRules movement{};
    ringer_rules_get_movement(rules.get(), &movement, sizeof movement);
    return movement.run_speed == 320 ? 0 : 1;
}
