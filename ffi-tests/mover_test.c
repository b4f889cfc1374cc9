/* A bot among doors, lifts, platforms and crushers that the host has built, and moves. */
#include "course.h"
#include "game.h"

#include <string.h>

/* A level's one moving box, whose origin rests at the level's own, and the switch for it if there is one. */
typedef struct {
    RingerMoverSettings settings;
    RingerSwitchSettings control;
    RingerVec3 min, max;
    Arena *arena;
    /* Since it was set going; negative while it rests. */
    float seconds;
    int starts;
    bool struck_player;
} Machine;

static const RingerVec3 WEST = {-400, 0, STAND}, EAST = {400, 0, STAND};

static Machine machine_of(uint32_t motion, RingerVec3 min, RingerVec3 max, RingerVec3 travel) {
    Machine machine = {.min = min, .max = max, .seconds = -1};
    ringer_mover_settings_init(&machine.settings, sizeof machine.settings);
    ringer_switch_settings_init(&machine.control, sizeof machine.control);
    machine.settings.motion = motion, machine.settings.travel = travel, machine.settings.speed = 200;
    if (motion != RINGER_MOTION_SLIDE) machine.settings.activation = RINGER_ACTIVATION_ALWAYS;
    return machine;
}

static uint32_t add_mover(RingerBuilder *builder, const Machine *machine) {
    uint32_t model = 0;
    CHECK_OK(ringer_builder_begin_mover(builder, &machine->settings, &model));
    add_block(builder, machine->min, machine->max);
    CHECK_OK(ringer_builder_end_mover(builder));
    return model;
}

static void start(Machine *machine, RingerBuilder *builder) {
    uint32_t model = machine->control.starts = add_mover(builder, machine);
    if (machine->settings.activation == RINGER_ACTIVATION_SWITCH)
        CHECK_OK(ringer_builder_add_switch(builder, &machine->control));
    Arena *arena = machine->arena = start_course(builder, 1, 3);
    ringer_mover_init(arena->movers, sizeof *arena->movers);
    arena->movers->model = model, arena->mover_count = 1;
}

static bool is_within(RingerVec3 point, RingerVec3 min, RingerVec3 max, RingerVec3 margin) {
    return point.x > min.x - margin.x && point.x < max.x + margin.x && point.y > min.y - margin.y &&
           point.y < max.y + margin.y && point.z > min.z - margin.z && point.z < max.z + margin.z;
}

/* Whether the player's box, grown sideways by `margin`, meets this one. */
static bool meets(RingerVec3 origin, RingerVec3 min, RingerVec3 max, float margin) {
    return is_within(along(origin, AT(0, 0, 1), 4), min, max, AT(15 + margin, 15 + margin, 27.5f));
}

static bool is_ridden(const Machine *machine) {
    const RingerPlayer *player = runner(machine->arena);
    RingerVec3 at = between(machine->arena->movers->origin, player->origin);
    return (player->flags & RINGER_BODY_GROUNDED) && at.z > machine->max.z + 23 &&
           meets(along(at, AT(0, 0, -1), 2), machine->min, machine->max, 0);
}

static bool is_shot(const Machine *machine) {
    const ArenaState *state = &machine->arena->state;
    const RingerPlayer *player = runner(machine->arena);
    float pitch = player->pitch * 0.017453f, yaw = player->yaw * 0.017453f;
    RingerVec3 eye = along(player->origin, AT(0, 0, 1), machine->arena->movement.eye_height);
    RingerVec3 far = along(eye, AT(cosf(pitch) * cosf(yaw), cosf(pitch) * sinf(yaw), -sinf(pitch)), 4000);
    RingerVec3 hit = arena_ray(machine->arena, eye, far, RINGER_CONTENTS_SOLID, RINGER_NONE).end;
    for (uint32_t i = 0; i < state->event_count; i++)
        if (state->events[i].kind == RINGER_EVENT_FIRE)
            return is_within(hit, machine->control.min, machine->control.max, AT(1, 1, 1));
    return false;
}

static bool is_set_going(const Machine *machine) {
    RingerVec3 origin = runner(machine->arena)->origin;
    switch (machine->settings.activation) {
    case RINGER_ACTIVATION_APPROACH: return meets(origin, machine->min, machine->max, 100);
    case RINGER_ACTIVATION_CONTACT: return is_ridden(machine);
    case RINGER_ACTIVATION_SWITCH:
        return machine->control.shot ? is_shot(machine) : meets(origin, machine->control.min, machine->control.max, 1);
    default: return true;
    }
}

/* How far along its travel it is after another frame. A train here has two stops: its rest, and that plus travel. */
static float advance(Machine *machine) {
    const RingerMoverSettings *settings = &machine->settings;
    if (machine->seconds < 0 && !is_set_going(machine)) return 0;
    if (machine->seconds < 0) machine->seconds = 0, machine->starts++;
    machine->seconds += FRAME_SECONDS;
    float now = machine->seconds - machine->control.delay_seconds, leg = length(settings->travel) / settings->speed;
    if (leg == 0) return 0;
    if (settings->motion == RINGER_MOTION_BOB) return sinf(6.283185f * now / settings->period_seconds);
    float home = 2 * leg + settings->wait_seconds;
    if (now > home + (settings->activation == RINGER_ACTIVATION_ALWAYS ? settings->wait_seconds : 0))
        machine->seconds = -1;
    return fmaxf(0, fminf(1, fminf(now, home - now) / leg));
}

static void play_frame(Machine *machine) {
    RingerMover *mover = machine->arena->movers;
    RingerPlayer *player = runner(machine->arena);
    bool carried = is_ridden(machine);
    RingerVec3 shift = between(mover->origin, scaled(machine->settings.travel, advance(machine)));
    mover->origin = along(mover->origin, shift, 1), mover->velocity = scaled(shift, 1 / FRAME_SECONDS);
    RingerVec3 at = between(mover->origin, player->origin);
    /* A rising deck also picks up whoever is about to land on it. */
    float sunk = machine->max.z + 24.125f - at.z;
    if (carried) player->origin = along(player->origin, shift, 1);
    else if (!meets(at, machine->min, machine->max, -0.5f)) {
    } else if (sunk <= shift.z + 1) player->origin.z += sunk;
    else machine->struck_player = true;
    play(machine->arena, ARENA_FRAME_MS);
}

/* True if the bot gets there within the time, alive and never in the machine's way. */
static bool gets_to(Machine *machine, RingerVec3 place, int seconds) {
    Arena *arena = machine->arena;
    CHECK_OK(ringer_bot_send(arena->session, arena->bots[0], &place));
    for (int ms = 0; ms < 1000 * seconds && !is_at(arena, place); ms += ARENA_FRAME_MS) play_frame(machine);
    return is_at(arena, place) && !machine->struck_player && arena->state.players[0].deaths == 0;
}

/* Two rooms, joined by a doorway at the level's origin. */
static RingerBuilder *begin_rooms(void) {
    RingerBuilder *builder = begin_course(WEST);
    add_block(builder, AT(-512, -256, -16), AT(512, 256, 0));
    add_block(builder, AT(-16, -512, 0), AT(16, -48, 400));
    add_block(builder, AT(-16, 48, 0), AT(16, 512, 400));
    add_block(builder, AT(-16, -48, 112), AT(16, 48, 400));
    return builder;
}

static Machine door(uint32_t activation) {
    Machine machine = machine_of(RINGER_MOTION_SLIDE, AT(-8, -48, 0), AT(8, 48, 112), AT(0, 0, 104));
    machine.settings.activation = activation;
    return machine;
}

TEST(a_bot_goes_through_a_door_that_opens_by_itself) {
    Machine machine = door(RINGER_ACTIVATION_APPROACH);
    start(&machine, begin_rooms());
    CHECK(gets_to(&machine, EAST, 5) && machine.starts == 1);
    arena_destroy(machine.arena);
}

TEST(a_bot_opens_a_door_by_its_trigger_its_button_or_its_target) {
    enum { TRIGGER, BUTTON, TARGET };
    for (int kind = TRIGGER; kind <= TARGET; kind++) {
        RingerBuilder *builder = begin_rooms();
        Machine machine = door(RINGER_ACTIVATION_SWITCH);
        float height = kind == TARGET ? 250 : 16;
        machine.control.min = AT(-260, 200, height), machine.control.max = AT(-220, 240, height + 40);
        machine.control.shot = kind == TARGET;
        Machine button = machine_of(RINGER_MOTION_SLIDE, machine.control.min, machine.control.max, AT(0, 4, 0));
        button.settings.activation = RINGER_ACTIVATION_CONTACT;
        if (kind != TRIGGER) machine.control.button = add_mover(builder, &button);
        start(&machine, builder);
        CHECK(gets_to(&machine, EAST, 8) && machine.starts == 1);
        arena_destroy(machine.arena);
    }
}

TEST(a_bot_rides_a_lift_and_waits_for_it_to_come_back) {
    const RingerVec3 top = {400, 0, 300 + STAND};
    RingerBuilder *builder = begin_course(WEST);
    add_block(builder, AT(-512, -256, -16), AT(512, 256, 0));
    add_block(builder, AT(64, -256, 0), AT(512, 256, 300));
    Machine lift = machine_of(RINGER_MOTION_SLIDE, AT(-64, -64, 0), AT(64, 64, 8), AT(0, 0, 292));
    lift.settings.activation = RINGER_ACTIVATION_CONTACT;
    start(&lift, builder);
    CHECK(gets_to(&lift, top, 7) && lift.starts == 1);
    /* Put down below while the lift is still up, it must not walk in under it. */
    runner(lift.arena)->origin = AT(-200, 0, STAND);
    CHECK(gets_to(&lift, top, 12) && lift.starts == 2);
    arena_destroy(lift.arena);
}

/* Two banks, with death between them. The east one is higher by `rise`. */
static RingerBuilder *begin_banks(float gap, float rise) {
    RingerBuilder *builder = begin_course(AT(-gap / 2 - 100, 0, STAND));
    add_block(builder, AT(-gap / 2 - 200, -128, -16), AT(-gap / 2, 128, 0));
    add_block(builder, AT(gap / 2, -128, rise - 16), AT(gap / 2 + 200, 128, rise));
    add_item(builder, "armor", AT(gap / 2 + 150, 90, rise + 32), false);
    return builder;
}

static void cross_and_come_back(Machine *machine, float gap, float rise) {
    start(machine, begin_banks(gap, rise));
    /* Each trip starts at another moment of the machine's round. */
    for (int trip = 0; trip < 6; trip++) {
        CHECK(gets_to(machine, trip % 2 ? AT(-gap / 2 - 100, 0, STAND) : AT(gap / 2 + 100, 0, rise + STAND), 25));
        for (int frame = 0; frame < 13 * trip; frame++) play_frame(machine);
    }
    arena_destroy(machine->arena);
}

TEST(a_bot_rides_a_train_over_a_void) {
    const RingerVec3 stops[] = {{0, 0, 0}, {872, 0, 0}};
    for (int wait = 0; wait <= 1; wait++) {
        Machine train = machine_of(RINGER_MOTION_TRAIN, AT(-500, -64, -16), AT(-372, 64, 0), stops[1]);
        train.settings.stops = stops, train.settings.stop_count = 2, train.settings.stop_stride = sizeof *stops;
        train.settings.wait_seconds = (float)wait;
        cross_and_come_back(&train, 1000, 0);
    }
}

TEST(a_bot_does_not_fall_off_a_platform_that_bobs_across_or_up) {
    Machine across = machine_of(RINGER_MOTION_BOB, AT(-64, -64, -16), AT(64, 64, 0), AT(300, 0, 0));
    across.settings.period_seconds = 8;
    cross_and_come_back(&across, 800, 0);
    Machine up = machine_of(RINGER_MOTION_BOB, AT(-64, -64, 84), AT(64, 64, 100), AT(0, 0, 100));
    up.settings.period_seconds = 5;
    cross_and_come_back(&up, 400, 200);
}

TEST(a_bot_goes_round_a_crusher) {
    RingerBuilder *builder = begin_course(WEST);
    add_block(builder, AT(-512, -256, -16), AT(512, 256, 0));
    Machine crusher = machine_of(RINGER_MOTION_SLIDE, AT(-128, -128, 128), AT(128, 128, 192), AT(0, 0, -120));
    crusher.settings.activation = RINGER_ACTIVATION_ALWAYS, crusher.settings.crushes = 1;
    crusher.settings.wait_seconds = 0.2f;
    start(&crusher, builder);
    for (int trip = 0; trip < 6; trip++) CHECK(gets_to(&crusher, trip % 2 ? WEST : EAST, 5));
    arena_destroy(crusher.arena);
}

TEST(a_bot_times_a_crusher_that_it_cannot_go_round) {
    for (int bobs = 0; bobs <= 1; bobs++) {
        RingerBuilder *builder = begin_course(WEST);
        add_block(builder, AT(-512, -96, -16), AT(512, 96, 0));
        Machine crusher = machine_of(RINGER_MOTION_SLIDE, AT(-96, -128, 128), AT(96, 128, 192), AT(0, 0, -120));
        crusher.settings.activation = RINGER_ACTIVATION_ALWAYS, crusher.settings.crushes = 1;
        crusher.settings.wait_seconds = 0.8f;
        if (bobs) crusher.settings.motion = RINGER_MOTION_BOB;
        start(&crusher, builder);
        for (int trip = 0; trip < 12; trip++) {
            CHECK(gets_to(&crusher, trip % 2 ? WEST : EAST, 8));
            for (int frame = 0; frame < 7 * trip; frame++) play_frame(&crusher);
        }
        arena_destroy(crusher.arena);
    }
}

static RingerExplanation explained(const Machine *machine) {
    RingerExplanation told;
    CHECK_OK(ringer_bot_explain(machine->arena->session, machine->arena->bots[0], &told, sizeof told));
    return told;
}

/* Plays until the bot's trouble changes, and gives the event. */
static RingerTroubleEvent next_trouble(Machine *machine, int seconds) {
    RingerTroubleEvent event = {0};
    uint32_t count = 0;
    for (int ms = 0; ms < 1000 * seconds && !count; ms += ARENA_FRAME_MS) {
        play_frame(machine);
        CHECK_OK(ringer_trouble_get_events(machine->arena->session, &event, 1, sizeof event, &count));
    }
    CHECK(count == 1 && event.bot == machine->arena->bots[0] && event.trouble == explained(machine).trouble);
    return event;
}

static Machine switched(Machine machine) {
    machine.settings.activation = RINGER_ACTIVATION_SWITCH;
    machine.control.min = AT(-260, 200, 16), machine.control.max = AT(-220, 240, 56);
    return machine;
}

TEST(a_bot_waits_out_a_doors_delay_and_says_so) {
    Machine machine = switched(door(RINGER_ACTIVATION_SWITCH));
    machine.control.delay_seconds = 6;
    start(&machine, begin_rooms());
    CHECK_OK(ringer_bot_send(machine.arena->session, machine.arena->bots[0], &EAST));
    RingerTroubleEvent event = next_trouble(&machine, 5);
    CHECK(event.trouble == RINGER_TROUBLE_WAITING && event.hindrance == RINGER_HINDRANCE_MOVER);
    CHECK(event.mover == machine.control.starts && distance_between(event.place, AT(0, 0, STAND)) < 80);
    CHECK(next_trouble(&machine, 6).trouble == RINGER_TROUBLE_NONE);
    CHECK(gets_to(&machine, EAST, 3) && machine.starts == 1);
    arena_destroy(machine.arena);
}

TEST(a_bot_calls_a_lift_down) {
    RingerBuilder *builder = begin_course(WEST);
    add_block(builder, AT(-512, -256, -16), AT(512, 256, 0));
    add_block(builder, AT(64, -256, 0), AT(512, 256, 300));
    Machine lift = switched(machine_of(RINGER_MOTION_SLIDE, AT(-64, -64, 292), AT(64, 64, 300), AT(0, 0, -292)));
    lift.control.delay_seconds = 1.5f;
    start(&lift, builder);
    CHECK(gets_to(&lift, AT(400, 0, 300 + STAND), 12) && lift.starts == 1);
    arena_destroy(lift.arena);
}

TEST(a_door_that_has_not_opened_is_reported_and_not_waited_for_again) {
    RingerBuilder *builder = begin_course(WEST);
    add_block(builder, AT(-512, -256, -16), AT(512, 1400, 0));
    add_block(builder, AT(-16, -512, 0), AT(16, -48, 400));
    add_block(builder, AT(-16, 48, 0), AT(16, 1200, 400));
    Machine machine = door(RINGER_ACTIVATION_APPROACH);
    start(&machine, builder);
    /* The game has locked it. */
    machine.settings.travel = AT(0, 0, 0);
    CHECK_OK(ringer_bot_send(machine.arena->session, machine.arena->bots[0], &EAST));
    CHECK(next_trouble(&machine, 3).trouble == RINGER_TROUBLE_WAITING);
    RingerTroubleEvent event = next_trouble(&machine, 3);
    CHECK(event.trouble == RINGER_TROUBLE_STUCK && event.hindrance == RINGER_HINDRANCE_MOVER);
    CHECK(gets_to(&machine, EAST, 12));
    play(machine.arena, 60000);
    CHECK_OK(ringer_bot_send(machine.arena->session, machine.arena->bots[0], &WEST));
    play(machine.arena, 3000);
    CHECK(runner(machine.arena)->origin.y > 500 && gets_to(&machine, WEST, 10));
    arena_destroy(machine.arena);
}

TEST(a_bot_uses_a_switch_that_teleports_and_tells_when_there_is_no_path) {
    RingerBuilder *builder = begin_rooms();
    Machine machine = door(RINGER_ACTIVATION_CONTACT);
    RingerSwitchSettings control = switched(machine).control;
    control.teleports = 1, control.destination = AT(200, 100, STAND);
    CHECK_OK(ringer_builder_add_switch(builder, &control));
    machine.settings.activation = RINGER_ACTIVATION_APPROACH, machine.settings.travel.z = 10;
    start(&machine, builder);
    RingerPlayer *player = runner(machine.arena);
    CHECK_OK(ringer_bot_send(machine.arena->session, machine.arena->bots[0], &EAST));
    for (int ms = 0; ms < 3000 && !meets(player->origin, control.min, control.max, 0); ms += ARENA_FRAME_MS)
        play_frame(&machine);
    CHECK(meets(player->origin, control.min, control.max, 0));
    player->origin = control.destination, player->teleports++;
    CHECK(gets_to(&machine, EAST, 3));

    CHECK_OK(ringer_bot_send(machine.arena->session, machine.arena->bots[0], &WEST));
    RingerTroubleEvent event = next_trouble(&machine, 1);
    CHECK(event.trouble == RINGER_TROUBLE_NO_PATH && event.hindrance == RINGER_HINDRANCE_UNREACHABLE);
    CHECK(distance_between(event.place, WEST) < 1 && !event.wants_respawn);
    CHECK(!strcmp(ringer_trouble_describe(event.trouble), "no path"));
    CHECK(!strcmp(ringer_hindrance_describe(99), "unknown"));
    arena_destroy(machine.arena);
}

#define REFUSED(call, words) CHECK_REFUSED(builder, builder, call, RINGER_STATUS_INVALID, words)

TEST(a_bad_mover_or_switch_is_refused_and_changes_nothing) {
    RingerBuilder *builder = begin_rooms();
    const Machine good = door(RINGER_ACTIVATION_SWITCH);
    RingerMoverSettings bad[] = {good.settings, good.settings, good.settings, good.settings, good.settings};
    const char *words[] = {"motion is 9", "speed is 0", "travel is zero", "stop_count is 0", "wait_seconds is NaN"};
    bad[0].motion = 9, bad[1].speed = 0, bad[2].travel.z = 0, bad[3].motion = RINGER_MOTION_TRAIN;
    bad[4].wait_seconds = NAN;
    uint32_t model;
    for (size_t i = 0; i < COUNT_OF(bad); i++) REFUSED(ringer_builder_begin_mover(builder, &bad[i], &model), words[i]);
    REFUSED(ringer_builder_end_mover(builder), "no mover");

    RingerLevel *level = NULL;
    RingerError error;
    CHECK_OK(ringer_builder_begin_mover(builder, &good.settings, &model));
    REFUSED(ringer_builder_end_mover(builder), "no solids");
    REFUSED(ringer_builder_begin_mover(builder, &good.settings, &model), "not been ended");
    CHECK_ERROR(ringer_level_create(builder, &level, &error), RINGER_STATUS_INVALID, error, "not been ended");
    add_block(builder, good.min, good.max);
    CHECK_OK(ringer_builder_end_mover(builder));

    RingerSwitchSettings control = good.control;
    control.max = AT(8, 8, 8), control.starts = model + 1;
    REFUSED(ringer_builder_add_switch(builder, &control), "none of the builder's movers");
    control.teleports = 1, control.destination.x = NAN;
    REFUSED(ringer_builder_add_switch(builder, &control), "destination");
    CHECK_OK(ringer_level_create(builder, &level, &error));
    ringer_level_destroy(level);
    ringer_builder_destroy(builder);
}
