/* Getting navigation ready on another thread, with and without a cache folder. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define KEPT "built navigation, and kept it in "

typedef struct {
    RingerLevel *level;
    RingerRules *rules;
    RingerLoader *loader;
} Load;

/* On a level of its own, which has no navigation yet. */
static Load begin(const char *cache_path, uint32_t workers) {
    RingerError error;
    Load load = {arena_level_create(&error), arena_rules_create(false, &error), NULL};
    RingerLoaderSettings settings;
    ringer_loader_settings_init(&settings, sizeof settings);
    settings.cache_path = cache_path;
    settings.name = "../The Hall";
    settings.workers = workers;
    CHECK_OK(ringer_loader_create(load.level, load.rules, &settings, &load.loader, &error));
    return load;
}

static void end(Load load) {
    CHECK_OK(ringer_loader_destroy(load.loader));
    ringer_rules_destroy(load.rules);
    ringer_level_destroy(load.level);
}

static bool has_navigation(Load load) {
    uint32_t length;
    return !ringer_cache_save(load.level, load.rules, NULL, 0, &length, NULL);
}

static void set_gravity(Load load, float gravity) {
    RingerMovementRules movement;
    CHECK_OK(ringer_rules_get_movement(load.rules, &movement, sizeof movement));
    movement.gravity = gravity;
    CHECK_OK(ringer_rules_set_movement(load.rules, &movement) || ringer_loader_set_rules(load.loader, load.rules));
}

static void poll_until_ready(Load load) {
    RingerLoaderStatus status = {0};
    for (float before = 0; !status.ready; before = status.progress) {
        if (!CHECK_OK(ringer_loader_poll(load.loader, &status, sizeof status))) return;
        CHECK(status.progress >= before && (status.progress == 1) == status.ready);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    CHECK(has_navigation(load));
}

TEST(a_loader_builds_keeps_and_loads_the_same_navigation) {
    char folder[] = "/tmp/ringer-cache-XXXXXX";
    const char *note = "", *none;
    uint64_t hash = hash_of_match_on(hall());
    if (!mkdtemp(folder)) abort();
    Load built = begin(folder, 2);
    poll_until_ready(built);
    CHECK(hash_of_match_on(built.level) == hash);
    CHECK(!ringer_loader_take_note(built.loader, &note) && strstr(note, KEPT) == note);
    CHECK(strstr(note, "/.._the_hall-") != NULL);

    Load loaded = begin(folder, 1);
    CHECK(!ringer_loader_wait(loaded.loader) && has_navigation(loaded) && hash_of_match_on(loaded.level) == hash);
    CHECK_REFUSED(loader, loaded.loader, ringer_loader_take_note(loaded.loader, &none), RINGER_STATUS_NOT_FOUND,
                  "no more notes");
    CHECK(*note && !remove(note + strlen(KEPT)) && !rmdir(folder));
    end(built);
    end(loaded);
}

TEST(a_loader_is_ready_only_for_its_latest_rules) {
    Load load = begin(NULL, 1);
    for (int gravity = 500; gravity <= 700; gravity += 10) set_gravity(load, (float)gravity);
    poll_until_ready(load);
    set_gravity(load, 400);
    poll_until_ready(load);
    set_gravity(load, 700);
    CHECK(has_navigation(load));
    poll_until_ready(load);
    end(load);
}

TEST(a_loader_can_be_destroyed_at_any_moment_and_leaves_its_level_sound) {
    uint64_t hash = hash_of_match_on(hall());
    for (long delay_ms = 0; delay_ms < 100; delay_ms = 4 * delay_ms + 1) {
        Load load = begin(NULL, 1 + (uint32_t)delay_ms % 2);
        nanosleep(&(struct timespec){.tv_nsec = delay_ms * 1000000}, NULL);
        CHECK_OK(ringer_loader_destroy(load.loader));
        load.loader = NULL;
        CHECK(hash_of_match_on(load.level) == hash);
        end(load);
    }
}

TEST(a_loader_gets_ready_though_its_folder_cannot_be_made) {
    const char *note = "";
    Load load = begin("/dev/null/cache", 1);
    poll_until_ready(load);
    CHECK(!ringer_loader_take_note(load.loader, &note) && strstr(note, "cannot keep it in /dev/null/cache/"));
    end(load);
}

TEST(a_loaders_bad_settings_are_named) {
    RingerLoaderSettings good, bad;
    RingerLoader *loader;
    RingerError error;
    ringer_loader_settings_init(&good, sizeof good);
    bad = good, bad.workers = 0;
    CHECK_ERROR(ringer_loader_create(hall(), NULL, &bad, &loader, &error), RINGER_STATUS_INVALID, error, "workers");
    bad = good, bad.cache_path = "";
    CHECK_ERROR(ringer_loader_create(hall(), NULL, &bad, &loader, &error), RINGER_STATUS_INVALID, error, "cache_path");
    bad = good, bad.native_curves = 2;
    CHECK_ERROR(ringer_loader_create(hall(), NULL, &bad, &loader, &error), RINGER_STATUS_INVALID, error, "curves");
    CHECK_ERROR(ringer_loader_create(NULL, NULL, &good, &loader, &error), RINGER_STATUS_NULL, error, "level");
}
