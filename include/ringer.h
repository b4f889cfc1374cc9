/* Generated from src/ffi by `make header`. SPDX-License-Identifier: MIT OR Apache-2.0 */

/***********************************************************************************************************************
 * Ringer: bots for arena shooters.
 *
 * Load a level, make a session on it and add bots. Then, every frame:
 *
 *     ringer_session_submit(session, &snapshot);   the game as it is now
 *     ringer_session_step(session);                every bot thinks
 *     ringer_session_get_commands(session, ...);   what each one presses; run it as you would a person's
 *
 * The library never calls you, keeps no globals, starts threads only if you ask for `workers` or a loader, and opens
 * only the recordings and the cache folder that you name. The same level, rules, seed and calls give the same commands,
 * bit for bit. These conventions hold for every call:
 *
 * STATUS     A call that fails returns why and changes nothing. Its message is kept by the object that it was made
 *            on (`ringer_session_get_error` and the like). Calls with no such object take a `RingerError`, or null.
 *
 * POINTERS   A pointer must be valid for the call, and may be null only where its comment says so. Whatever you pass
 *            in, strings included, is copied before the call returns. Strings are UTF-8 and NUL-terminated.
 *
 * OBJECTS    What `_create` gives you is yours until `_destroy`, which accepts null. Destroy them in any order: a
 *            session keeps what it needs of its level and rules. Things inside a session are named by handles. Zero
 *            is never a handle, and one whose thing is gone gives `RINGER_STATUS_STALE_HANDLE` for ever. So does one
 *            from another session: handles start at random, and are all that differs from one run to the next.
 *
 * THREADS    Any number of threads may use a level or a checkpoint at once. Every other object takes one caller at
 *            a time, from any thread; a second gets `RINGER_STATUS_BUSY`. Separate sessions run side by side.
 *            Nobody may start a call on an object that is being destroyed. Your thread's floating-point settings
 *            make no difference, and are left as they were.
 *
 * STRUCTS    One that starts with `size` may gain fields at its end. Before you pass it in, have it filled, by its
 *            `_init` or its getter, with `sizeof` as the size. Then programs and libraries of any age work
 *            together: fields that you lack keep their defaults, and fields that the library lacks are ignored on
 *            the way in and zeroed on the way out. Leave `reserved` as it is filled.
 *
 * ARRAYS     In: a pointer, a count and a stride, which is the bytes from one element to the next, so elements may
 *            lie inside structs of your own; 0 if they lie end to end. The pointer may be null if the count is 0.
 *            Out: a pointer, a capacity, a stride, which must be the element's `sizeof`, and where to put the count.
 *            If they do not fit, only the count is written, with `RINGER_STATUS_TOO_SMALL`. Null with a capacity of
 *            0 just asks for the count. Elements that never grow have no stride.
 *            In a snapshot that the library has filled, walk each list by its stride, not by indexing.
 *
 * UNITS      Lengths are in your units and along your axes (see `RingerSpace`), speeds in those units a second,
 *            angles in degrees. Times are milliseconds where the name ends in `_ms`. NaN and infinity are refused.
 *
 * VERSIONS   A program that was built with this header works with every later library. A family of constants may gain
 *            members, so allow for a status, kind or bit that you do not know. How the bots play may change.
 */

#ifndef RINGER_H
#define RINGER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/***********************************************************************************************************************
 * Statuses and messages
 */

// The version of this header. It rises with each release that adds something.
#define RINGER_VERSION 2

// The call did what it says.
#define RINGER_STATUS_OK 0
// A pointer that is needed was null.
#define RINGER_STATUS_NULL 1
// A value was NaN, infinite, out of range, or at odds with another.
#define RINGER_STATUS_INVALID 2
// A level file was truncated, corrupt, empty or of another format.
#define RINGER_STATUS_BAD_LEVEL 3
// A handle was 0, is of another session, or what it named is gone.
#define RINGER_STATUS_STALE_HANDLE 4
// A snapshot was older than the one before.
#define RINGER_STATUS_TIME_RAN_BACKWARDS 5
// A limit on the number of bots, paths, items or the like has been reached.
#define RINGER_STATUS_FULL 6
// An output array was too short. The count says how long it must be.
#define RINGER_STATUS_TOO_SMALL 7
// There is no such weapon, item, place or route.
#define RINGER_STATUS_NOT_FOUND 8
// Another thread is inside a call on the same object.
#define RINGER_STATUS_BUSY 9
// A bug in the library stopped this call or an earlier one, and Rust's runtime has named it on standard error.
// The object can only be asked for its error and destroyed. Other objects are unharmed.
#define RINGER_STATUS_POISONED 10
// A navigation cache was truncated, damaged, or made for another level, other rules or another version.
#define RINGER_STATUS_BAD_CACHE 11
// A file could not be read or written.
#define RINGER_STATUS_FILE 12
// These bytes are not a replay, or are one that needs a later release.
#define RINGER_STATUS_BAD_REPLAY 13
// These bytes are not a QVM, or the QVM has done something that it must not.
#define RINGER_STATUS_BAD_BYTECODE 14
// A saved game was cut or damaged, is of another level or other rules, or needs a later release.
#define RINGER_STATUS_BAD_SAVE 15

// What a call returns: one of `RINGER_STATUS_*`. Anything but 0 is a failure.
typedef uint32_t RingerStatus;

// Why a call failed. It needs no initialising, and will never gain fields.
typedef struct {
    // What the call returned.
    RingerStatus status;
    // One line of English that names the cause. Empty after a success.
    char message[508];
} RingerError;

// The `RINGER_VERSION` of the library that is running. Any thread.
uint32_t ringer_version_get(void);

// A few words for a status, such as "stale handle". Never null, and never to be freed. Any thread.
const char *ringer_status_describe(RingerStatus status);

/***********************************************************************************************************************
 * Axes and units
 *
 * Rules and levels are each told your space when they are made; sessions and scenes use their level's. The default
 * is Quake's: Z up, right-handed, 32 units a metre. Unity's is Y up, left-handed, 1; Unreal's is Z up, left-handed,
 * 100. Ranges given below in "Quake units" scale with your units.
 *
 * A yaw of 0 faces +X, and a yaw of 90 faces the other horizontal axis: +Y if Z is up, +Z if Y is up. Positive pitch
 * looks down.
 */

// Up is +Z.
#define RINGER_UP_Z 0
// Up is +Y.
#define RINGER_UP_Y 1

// Seen from +Z, the turn from +X to +Y is anticlockwise.
#define RINGER_HANDEDNESS_RIGHT 0
// Seen from +Z, the turn from +X to +Y is clockwise.
#define RINGER_HANDEDNESS_LEFT 1

// Your game's coordinate system and unit of length.
typedef struct {
    uint32_t size;
    // One of `RINGER_UP_*`. Default: Z.
    uint32_t up;
    // One of `RINGER_HANDEDNESS_*`. Default: right.
    uint32_t handedness;
    // From 0.001 to 10,000. Default: 32.
    float units_per_metre;
} RingerSpace;

// A point, an offset or a velocity. Each component is within a million Quake units of 0. It will never gain fields.
typedef struct {
    float x;
    float y;
    float z;
} RingerVec3;

// Fills in Quake's space.
RingerStatus ringer_space_init(RingerSpace *space, uint32_t size);

/***********************************************************************************************************************
 * Rules
 *
 * A game as numbers. Start from a preset, then get a part, change it and set it again. A session copies the rules
 * when it is made, so later changes need a new session.
 */

// Quake 3 Arena, free for all, with its weapon numbers and item classes.
#define RINGER_PRESET_QUAKE3 0
// OpenArena 0.8.8, free for all.
#define RINGER_PRESET_OPENARENA 1
// Quake 3's movement and health, with no weapons or items: for a game that brings its own.
#define RINGER_PRESET_UNARMED 2
// Quake 3 with Challenge ProMode's movement: quicker on the ground, and with air control.
#define RINGER_PRESET_CPM 3
// For an engine's own character controller: a kinematic capsule 0.8 m wide and 1.8 m tall, with its origin at its feet,
// that runs at 5 m/s and does not crouch. It has no weapons or items.
#define RINGER_PRESET_CHARACTER 4

// A set of rules. One caller at a time.
typedef struct RingerRules RingerRules;

// Makes rules from one of `RINGER_PRESET_*`. `space` may be null, for Quake's.
RingerStatus ringer_rules_create(uint32_t preset, const RingerSpace *space, RingerRules **rules, RingerError *error);

// Makes rules from the bytes of a TOML file, which names a preset and what differs from it; docs/rules.md describes
// it. The file states its own units. `space` says how you will see the rules, and may be null. A fault gives
// `RINGER_STATUS_INVALID`, and its message names the line and the key.
RingerStatus ringer_rules_create_from_toml(const void *bytes,
                                           size_t length,
                                           const RingerSpace *space,
                                           RingerRules **rules,
                                           RingerError *error);

// Frees the rules.
RingerStatus ringer_rules_destroy(RingerRules *rules);

// Fetches the latest failure of a call on these rules.
RingerStatus ringer_rules_get_error(const RingerRules *rules, RingerError *error);

/***********************************************************************************************************************
 * Rules: movement
 */

// The body is its box, which does not turn. It can stand with its middle past an edge.
#define RINGER_HULL_BOX 0
// The body is the upright cylinder that fits in its box.
#define RINGER_HULL_CYLINDER 1
// The body is the upright capsule that fits in its box.
#define RINGER_HULL_CAPSULE 2

// Quake 3's movement: friction, and acceleration along the keys.
#define RINGER_MODEL_QUAKE3 0
// That of most character controllers: the velocity moves towards the wished one at a constant rate.
#define RINGER_MODEL_KINEMATIC 1

// A player's size and physics. Filled by `ringer_rules_get_movement`. Quake 3's values are in brackets.
typedef struct {
    uint32_t size;
    // The standing player's box, which holds its origin: 4 to 512 Quake units along each axis. [-15, -15, -24]
    RingerVec3 hull_min;
    // [15, 15, 32]
    RingerVec3 hull_max;
    // The top of the box above the origin when crouched; within the standing box. [16]
    float crouch_top;
    // The eye's height above the origin; within the standing box. [26]
    float eye_height;
    // The eye's height when crouched. [12]
    float crouch_eye_height;
    // Units a second squared, 1 to 20,000 Quake units. [800]
    float gravity;
    // 1 to 5,000 Quake units a second. [320]
    float run_speed;
    // The share of `run_speed` left when crouched, 0 to 1. [0.25]
    float crouch_scale;
    // The share of `run_speed` left when swimming, 0 to 1. [0.5]
    float swim_scale;
    // The upward speed at take-off, 0 to 5,000 Quake units a second. [270]
    float jump_speed;
    // The highest step that is walked up, 0 to 512 Quake units. [18]
    float step_height;
    // Ground whose normal has a smaller upward part is too steep to stand on; 0.1 to 1. [0.7]
    float min_ground_normal;
    // Acceleration on the ground, in multiples of the requested speed a second; 0.1 to 1,000. [10]
    float ground_acceleration;
    // Acceleration in the air, in the same unit; 0 to 1,000. [1]
    float air_acceleration;
    // The share of speed lost a second on the ground, 0 to 1,000. [6]
    float friction;
    // Landing faster than one of these speeds costs the health at the same index of `fall_damage`. [632.5, 774.6]
    float fall_speed[2];
    // 0 to 30,000. [5, 10]
    float fall_damage[2];
    // 1 if velocity is rounded to whole Quake units a second after each step, else 0. [1]
    uint32_t round_velocity;
    // A longer command is cut into steps of this length, 1 to 1,000. [66]
    int32_t max_step_ms;
    // Friction treats slower ground speeds as this one, so that players come to a full stop; not negative. [100]
    float stop_speed;
    // Acceleration when swimming, in multiples of the requested speed a second; 0 to 1,000. [4]
    float water_acceleration;
    // Acceleration when flying, in the same unit. [8]
    float flight_acceleration;
    // The share of speed lost a second for each of feet, waist and eyes that is under water, 0 to 1,000. [1]
    float water_friction;
    // The share of speed lost a second when flying, 0 to 1,000. [3]
    float flight_friction;
    // How fast a swimmer who presses nothing sinks, 0 to 5,000 Quake units a second. [60]
    float sink_speed;
    // Multiplies `run_speed` under haste, 1 to 10. [1.3]
    float haste_scale;
    // 1 if acceleration steers the whole velocity, so that strafe jumping gains nothing, else 0. [0]
    uint32_t strict_acceleration;
    // How fast a teleporter throws a player out, 0 to 5,000 Quake units a second. [400]
    float teleport_speed;
    // How long that throw knocks the player back, 0 to 10,000. [160]
    int32_t teleport_ms;
    // How far up or down a player can look, 0 to 90 degrees. [87.9]
    float max_pitch;
    // Sliding removes this multiple of the speed into a surface, so that the player drifts clear; 1 to 2. [1.001]
    float overclip;
    // A player counts as standing on ground this close below its feet; 0.125 to 64 Quake units. [0.25]
    float ground_reach;
    // A rising player who leaves the ground faster than this is airborne; 0 to 5,000 Quake units a second. [10]
    float lift_off_speed;
    // Landing faster than this starts the landing timer; 0 to 5,000 Quake units a second. [200]
    float hard_landing_speed;
    // The length of the landing timer, 0 to 10,000. [250]
    int32_t landing_ms;
    // How far ahead of the origin a swimmer finds a bank to jump out on, 0 to 512 Quake units. [30]
    float water_jump_reach;
    // Two heights above the origin, within 512 Quake units. To be jumped onto, the bank must be solid at the first and
    // clear at the second. [4, 20]
    float water_jump_bank[2];
    // The forward speed of the jump out of water, 0 to 5,000 Quake units a second. [200]
    float water_jump_forward_speed;
    // Its upward speed, in the same range. [350]
    float water_jump_up_speed;
    // The longest that the jump out of water keeps the player from steering, 0 to 10,000. [2000]
    int32_t water_jump_ms;
    // Added to `air_acceleration` as far as the keys oppose the velocity, 0 to 1,000. [0]
    float air_braking;
    // In the air, a side key alone asks for at most this speed, up to 5,000 Quake units a second; 0 if it is like any
    // other key. [0]
    float side_speed;
    // The acceleration towards `side_speed`, in multiples of it a second; 0 to 1,000. [0]
    float side_acceleration;
    // How strongly the forward or back key alone turns the velocity in the air, 0 to 1,000. CPM has 150. [0]
    float air_control;
    // 1 if a jump adds to the upward speed that the player already has, 0 if it replaces it. [0]
    uint32_t additive_jump;
    // The gravity for which jump pads were aimed, if it has changed since; otherwise 0. [0]
    float pad_gravity;
    // One of `RINGER_HULL_*`. [0]
    uint32_t shape;
    // Navigation keeps the body's middle this far from any drop; up to the body's width. [0]
    float ledge_margin;
    // 1 if the body cannot crouch, else 0. [0]
    uint32_t no_crouch;
    // How fast ladders are climbed, up to 5,000 Quake units a second; 0 if they cannot be. [0]
    float ladder_speed;
    // One of `RINGER_MODEL_*`. [0]
    uint32_t model;
    // The time from rest to `run_speed` on the ground, 0 to 10,000. This and the rest are for the kinematic model. [120]
    int32_t acceleration_ms;
    // The time from `run_speed` to rest when nothing is pressed, 0 to 10,000. [120]
    int32_t braking_ms;
    // The share of both rates that is left in the air, 0 to 1. [0.3]
    float air_grip;
    // A walker stays on ground that falls away by this much in one step; 0 to 512 Quake units. [9.6]
    float snap_distance;
    // Multiplies `run_speed` while `RINGER_BUTTON_SPRINT` is held, 1 to 10; 1 if there is no sprinting. [1]
    float sprint_scale;
    // The upward speed of a second jump, made in the air, up to 5,000 Quake units a second; 0 if there is none. [0]
    float air_jump_speed;
    // The highest ledge above the feet that `RINGER_BUTTON_MANTLE` climbs, from the ground or in a jump, up to 512 Quake
    // units; 0 if there is no mantling. [0]
    float mantle_height;
    // How long climbing one that high takes, 0 to 10,000. [600]
    int32_t mantle_ms;
} RingerMovementRules;

// Reads the player's size and physics.
RingerStatus ringer_rules_get_movement(RingerRules *rules, RingerMovementRules *movement, uint32_t size);

// Replaces the player's size and physics.
RingerStatus ringer_rules_set_movement(RingerRules *rules, const RingerMovementRules *movement);

// Adds or replaces a class of player, numbered from 1 to 15 without gaps. `weapons` has a bit for each weapon that it
// can pick up. Class 0 moves as the rules' own movement says, and can pick up any. A class with other movement gets
// navigation of its own, which is built when a session is made.
RingerStatus ringer_rules_set_class(RingerRules *rules,
                                    uint32_t number,
                                    const RingerMovementRules *movement,
                                    uint32_t weapons);

// Takes the model, acceleration, friction, air control and the kind of jump from one of `RINGER_PRESET_*`. The player's size,
// gravity and speeds stay as they are.
RingerStatus ringer_rules_set_handling(RingerRules *rules,
                                       uint32_t preset);

/***********************************************************************************************************************
 * Rules: weapons
 */

// Weapons are numbered below this, as your game's commands number them.
#define RINGER_MAX_WEAPONS 16

// What a weapon does. Damage and ammunition are from 0 to 30,000, times up to a day, and lengths not negative.
typedef struct {
    uint32_t size;
    // The damage of one pellet that hits directly.
    float damage;
    // The pellets in one shot, 1 to 1,000. Default: 1.
    uint32_t pellets;
    // The widest angle between a pellet and the aim, 0 to 80 degrees.
    float spread;
    // The time from one shot to the next, at least 1. Default: 1,000.
    uint32_t refire_ms;
    // How far a shot reaches. It must be set: at least 1 Quake unit.
    float range;
    // The missile's speed; 0 for a hitscan weapon.
    float speed;
    // The pull on the missile, in units a second squared.
    float gravity;
    // Added to the upward part of the unit aim direction at launch, 0 to 1.
    float loft;
    // The share of its speed that the missile keeps in a bounce, up to 1; 0 if it explodes on hitting the level.
    float bounce;
    // The missile explodes by itself after this long. Default: 10,000.
    uint32_t fuse_ms;
    // The splash damage at the centre of the explosion.
    float splash_damage;
    // The distance at which splash damage, falling off linearly, reaches zero.
    float splash_radius;
    // The ammunition that a shot uses; 0 for a weapon that never runs out. Default: 1.
    int32_t ammo_per_shot;
    // The most that a player can carry. Default: 200.
    int32_t max_ammo;
    // The ammunition that one load holds; 0 for a weapon that is never reloaded. `docs/weapons.md` says what your game
    // must do for this field and those after it, which are 0 unless a default is given.
    int32_t magazine;
    // How long reloading takes.
    uint32_t reload_ms;
    // The time to change to this weapon; 0 for the timing rules' `weapon_switch_ms`.
    uint32_t draw_ms;
    // The heat that a shot adds, up to 1. At a heat of 1 the weapon overheats.
    float heat_per_shot;
    // The heat that is lost in a second.
    float cooling;
    // How long it cannot fire once it has overheated.
    uint32_t overheat_ms;
    // The shots for one pull of the trigger: 1 for single shots, or 0 for as long as it is held.
    uint32_t burst;
    // The wait after such a pull, besides `refire_ms`.
    uint32_t burst_pause_ms;
    // The trigger is held for this long, and the shot leaves when it is let go.
    uint32_t charge_ms;
    // How far a shot kicks the view upwards, in degrees. Add the kick to the player's view in the next snapshot.
    float recoil_up;
    // The most that it kicks the view to either side, in degrees.
    float recoil_sideways;
    // Degrees of spread that are added at running speed, and twice over in the air.
    float move_spread;
    // Degrees of spread that a shot adds.
    float bloom;
    // The most degrees that shots add in all.
    float max_bloom;
    // The degrees of that which go again in a second.
    float bloom_recovery;
    // What crouching multiplies all spread by, 0 to 1. Default: 1.
    float crouch_spread;
    // What aiming down the sights multiplies all spread by, 0 to 1. Default: 1, for a weapon without them.
    float sights_spread;
    // The time to raise the sights.
    uint32_t sights_ms;
    // What they multiply the top speed by, 0 to 1. Default: 1.
    float sights_speed;
    // The range from which damage falls.
    float falloff_start;
    // The range at which it has fallen, linearly, to `far_damage`.
    float falloff_end;
    // The share of the damage that is left from there on, 0 to 1. Default: 1.
    float far_damage;
    // What a hit on the head multiplies damage by. The head is a ball about the eyes that reaches the top of the body.
    // Default: 1.
    float head_damage;
    // What a hit on the legs multiplies damage by. They are the lower 45% of the body. Default: 1.
    float leg_damage;
    // 1 for a grenade or the like, which bots keep for enemies behind cover; else 0.
    uint32_t thrown;
    // 1 if it is never held, but used by `RINGER_BUTTON_THROW` if `thrown` and by `RINGER_BUTTON_MELEE` if not; else 0.
    uint32_t offhand;
} RingerWeaponRules;

// When shots and missiles act. Filled by `ringer_rules_get_timing`.
typedef struct {
    uint32_t size;
    // How long putting one weapon away and raising the next takes.
    uint32_t weapon_switch_ms;
    // How long a missile has already flown in the frame that launches it.
    uint32_t missile_head_start_ms;
    // 1 if the game moves missiles against the players' positions of the frame before, else 0.
    uint32_t missiles_hit_previous_frame;
    // 1 if the game moves and fires each player in turn, lowest id first, as Quake 3 does; 0 if every shot meets
    // the positions of the snapshot.
    uint32_t commands_run_in_slot_order;
} RingerTimingRules;

// Fills in a weapon that fires once a second. Set at least its damage and range.
RingerStatus ringer_weapon_rules_init(RingerWeaponRules *weapon, uint32_t size);

// Reads the weapon with this number, or gives `RINGER_STATUS_NOT_FOUND`.
RingerStatus ringer_rules_get_weapon(RingerRules *rules, uint32_t number, RingerWeaponRules *weapon, uint32_t size);

// Adds or replaces the weapon with this number. A null `weapon` removes it.
RingerStatus ringer_rules_set_weapon(RingerRules *rules, uint32_t number, const RingerWeaponRules *weapon);

// Reads when shots and missiles act.
RingerStatus ringer_rules_get_timing(RingerRules *rules, RingerTimingRules *timing, uint32_t size);

// Replaces when shots and missiles act.
RingerStatus ringer_rules_set_timing(RingerRules *rules, const RingerTimingRules *timing);

/***********************************************************************************************************************
 * Rules: the grappling hook
 */

// A hook that is fired as a weapon is. Once it has caught, it pulls its owner in for as long as the trigger is held.
// A bot whose `weapons` has its bit takes short cuts with it. Filled by `ringer_rules_get_grapple`.
typedef struct {
    uint32_t size;
    // The number that commands select it by, below `RINGER_MAX_WEAPONS`.
    uint32_t weapon;
    // How fast the hook flies; 0 if it catches at once.
    float hook_speed;
    // How fast it pulls; 0 if the game has no hook, as in every preset.
    float pull_speed;
} RingerGrappleRules;

// Reads the grappling hook.
RingerStatus ringer_rules_get_grapple(RingerRules *rules, RingerGrappleRules *grapple, uint32_t size);

// Replaces the grappling hook.
RingerStatus ringer_rules_set_grapple(RingerRules *rules, const RingerGrappleRules *grapple);

/***********************************************************************************************************************
 * Rules: items
 *
 * A level names an item by its class, which is a string, and a snapshot by its kind: its index in the rules, from 0.
 */

// Adds `amount` to health. It can be taken while health is below `limit`, and never raises it above.
#define RINGER_EFFECT_HEALTH 0
// The same for armour.
#define RINGER_EFFECT_ARMOR 1
// Gives `weapon`, with `amount` of ammunition.
#define RINGER_EFFECT_WEAPON 2
// Gives `amount` of ammunition for `weapon`.
#define RINGER_EFFECT_AMMO 3
// Gives `powers` for `duration_ms`.
#define RINGER_EFFECT_POWERUP 4
// Is carried until the use button is pressed. That sets health to `limit`, if that is above 0, or teleports the player
// away, if `escapes`.
#define RINGER_EFFECT_HOLDABLE 5
// Gives `powers` until death. A player has one rune at a time.
#define RINGER_EFFECT_RUNE 6
// A holdable that kills its user, and does up to `amount` of damage within `radius`.
#define RINGER_EFFECT_BOMB 7
// A holdable that roots its user to the spot for `duration_ms`, with `RINGER_POWER_INVULNERABILITY`.
#define RINGER_EFFECT_SHIELD 8

// The holder deals more damage.
#define RINGER_POWER_DAMAGE 1
// The holder takes less damage, and none from splash or liquids.
#define RINGER_POWER_PROTECTION 2
// The holder runs and fires faster.
#define RINGER_POWER_HASTE 4
// The holder is hard to see.
#define RINGER_POWER_INVISIBILITY 8
// The holder heals.
#define RINGER_POWER_REGENERATION 16
// The holder flies.
#define RINGER_POWER_FLIGHT 32
// The holder deals twice the damage, on top of `RINGER_POWER_DAMAGE`.
#define RINGER_POWER_DOUBLE_DAMAGE 64
// The holder's full health and armour are doubled, and its health comes back.
#define RINGER_POWER_TOUGHNESS 128
// The holder's ammunition comes back, and its weapons fire faster.
#define RINGER_POWER_RESUPPLY 256
// The holder cannot wear armour.
#define RINGER_POWER_NO_ARMOR 512
// The holder cannot be hurt.
#define RINGER_POWER_INVULNERABILITY 1024

// What a kind of item does. Fields that its effect does not name are ignored.
typedef struct {
    uint32_t size;
    // One of `RINGER_EFFECT_*`.
    uint32_t effect;
    // What levels call it, such as "item_armor_body": 1 to 255 bytes, in any letter case. From a getter, it is valid
    // until the next getter is called on those rules.
    const char *class_name;
    // The time from being picked up to respawning; up to a day.
    uint32_t respawn_ms;
    // 0 to 30,000.
    int32_t amount;
    // 0 to 30,000.
    int32_t limit;
    // Below `RINGER_MAX_WEAPONS`.
    uint32_t weapon;
    // Any of `RINGER_POWER_*`.
    uint32_t powers;
    // Up to a day.
    uint32_t duration_ms;
    // 0 or 1.
    uint32_t escapes;
    // Reserved for a later release.
    uint32_t reserved;
    // Not negative.
    float radius;
    // Reserved for a later release.
    uint32_t reserved_2;
} RingerItemRules;

// Fills in an item that does nothing. Set its class, its effect and what the effect names.
RingerStatus ringer_item_rules_init(RingerItemRules *item, uint32_t size);

// Gives the kind that has this class, in any letter case, or `RINGER_STATUS_NOT_FOUND`.
RingerStatus ringer_rules_find_item(RingerRules *rules, const char *class_name, uint32_t *kind);

// Reads a kind of item. Past the last it gives `RINGER_STATUS_NOT_FOUND`, so a loop from 0 lists them all.
RingerStatus ringer_rules_get_item(RingerRules *rules, uint32_t kind, RingerItemRules *item, uint32_t size);

// Replaces the item that has the same class, or adds it as the next kind, up to 1,024. `kind` may be null.
RingerStatus ringer_rules_set_item(RingerRules *rules, const RingerItemRules *item, uint32_t *kind);

// Takes a kind of item out of the game, so that bots do not look for it. Each later kind moves down by one.
RingerStatus ringer_rules_remove_item(RingerRules *rules, uint32_t kind);

/***********************************************************************************************************************
 * Rules: health and the mode
 */

// Health, armour and what takes them. Filled by `ringer_rules_get_vitals`. Quake 3's values are in brackets.
typedef struct {
    uint32_t size;
    // 1 to 30,000. [125]
    int32_t spawn_health;
    // Health and armour above this drain away, a point a second; 1 to 30,000. [100]
    int32_t full_health;
    // The share of damage that armour takes while it lasts, 0 to 1. [0.66]
    float armor_protection;
    // The share of its own splash that a player suffers, 0 to 1. [0.5]
    float self_damage;
    // The speed that a point of damage adds to whoever is hit; not negative. [5]
    float knockback;
    // How long a player can stay under water unharmed. [12,000]
    uint32_t breath_ms;
    // How long after dying a player may ask to respawn. [1,700]
    uint32_t respawn_delay_ms;
    // 0 to 30,000. [0]
    int32_t spawn_armor;
    // The health that everyone regains a second, up to `full_health`; 0 to 30,000. [0]
    float regeneration;
    // An attacker gains this share of the health that it takes; 0 to 1,000. [0]
    float life_steal;
    // What `RINGER_POWER_DAMAGE` multiplies damage by; 0 to 1,000. [3]
    float power_damage;
    // Regeneration starts this long after the last hit. [0]
    uint32_t regeneration_delay_ms;
    // A shield takes all damage while it lasts. This is a full one, which players spawn with; 0 to 30,000. [0]
    int32_t shield;
    // The shield that comes back in a second; 0 to 30,000. [0]
    float shield_recharge;
    // It starts to come back this long after the last hit. [0]
    uint32_t shield_delay_ms;
} RingerVitalRules;

// Who is against whom. Filled by `ringer_rules_get_mode`.
typedef struct {
    uint32_t size;
    // 1 if players of the same team are allies, else 0.
    uint32_t teams;
    // What levels call this mode where they keep an entity for some modes only, such as "ffa" or "ctf": 1 to 255
    // bytes. From the getter, it is valid until the next getter is called on those rules.
    const char *name;
    // 1 if allies can hurt each other, else 0.
    uint32_t friendly_fire;
    // Reserved for a later release.
    uint32_t reserved;
    // 1 if whoever dies is out for the round, and the last player or team alive scores; else 0.
    uint32_t elimination;
    // 1 if a player's own splash does it no harm in this mode, else 0. Unlike the vitals' `self_damage` it leaves
    // navigation as it is, so one cache serves all modes.
    uint32_t no_self_damage;
} RingerModeRules;

// Reads the rules of health and armour.
RingerStatus ringer_rules_get_vitals(RingerRules *rules, RingerVitalRules *vitals, uint32_t size);

// Replaces the rules of health and armour.
RingerStatus ringer_rules_set_vitals(RingerRules *rules, const RingerVitalRules *vitals);

// Reads the mode.
RingerStatus ringer_rules_get_mode(RingerRules *rules, RingerModeRules *mode, uint32_t size);

// Replaces the mode.
RingerStatus ringer_rules_set_mode(RingerRules *rules, const RingerModeRules *mode);

/***********************************************************************************************************************
 * Quake 3 mods
 *
 * A mod's rules, and how it numbers its items, events, stats and modes, for an adapter that reads its memory.
 * docs/mod-files.md describes the file.
 */

// The mode has nothing to do but fight.
#define RINGER_MOD_OBJECTIVE_NONE 0
// Each team brings the other's flag to its own.
#define RINGER_MOD_OBJECTIVE_TWO_FLAGS 1
// Both teams bring a neutral flag to the other's.
#define RINGER_MOD_OBJECTIVE_ONE_FLAG 2
// Each team destroys the other's obelisk.
#define RINGER_MOD_OBJECTIVE_OBELISKS 3
// Each team brings the other's skulls to the other's obelisk.
#define RINGER_MOD_OBJECTIVE_SKULLS 4
// Teams hold points.
#define RINGER_MOD_OBJECTIVE_POINTS 5
// Whoever holds a neutral flag scores for as long as they live.
#define RINGER_MOD_OBJECTIVE_KEPT_FLAG 6

// One mod's description. One caller at a time.
typedef struct RingerMod RingerMod;

// How to tell a mod, and its numbers. Filled by `ringer_mod_get_info`.
typedef struct {
    uint32_t size;
    // Ends in a zero.
    char name[64];
    // The mod is running if this cvar has a value. Empty if the description fits any game. Ends in a zero.
    char detect_cvar[64];
    // That value must start with this, in any letter case. Ends in a zero.
    char detect_prefix[64];
    // 1 if it has OpenArena's cvars, such as `g_instantgib`, else 0.
    uint32_t openarena_cvars;
    // A bit for each weapon number that is no weapon, such as a grappling hook's.
    uint32_t ignored_weapons;
    // How many commands `ringer_mod_get_arming_command` has.
    uint32_t arming_command_count;
    // The slot of a player state's `stats` that has the holdable item, below 16 like the next three.
    uint32_t holdable_stat;
    // The slot with a bit for each weapon owned.
    uint32_t weapons_stat;
    // The slot with the armour.
    uint32_t armor_stat;
    // The slot with the full health.
    uint32_t max_health_stat;
    // 1 if the last three are one slot later whenever `max_health_stat` holds 0, else 0.
    uint32_t stats_may_shift;
    // The slot of a player state's `persistant` that has the team, below 16 like the next three.
    uint32_t team_persistant;
    // The slot that counts spawns.
    uint32_t spawn_count_persistant;
    // The slot with whoever last hurt the player.
    uint32_t attacker_persistant;
    // The slot that counts captures.
    uint32_t captures_persistant;
    // By slot of a player state's `powerups`: any of `RINGER_POWER_*`.
    uint32_t powers[16];
    // By the `RINGER_TEAM_*` that owns a flag: the slot of `powerups` that marks its carrier, or 0.
    uint32_t flag_powerups[3];
    // `ET_EVENTS`: an entity whose type is this plus n carries event n.
    uint32_t event_entity_type;
    // By the mod's number for an event: one of `RINGER_EVENT_*`, or `RINGER_NONE`.
    uint32_t events[256];
    // By means of death: one of `RINGER_CAUSE_*`.
    uint32_t death_causes[256];
    // By means of death: the weapon, where that is the cause.
    uint32_t death_weapons[256];
} RingerModInfo;

// What one value of `g_gametype` means. Filled by `ringer_mod_get_mode`.
typedef struct {
    uint32_t size;
    // What maps call it, such as `ctf`. Ends in a zero.
    char name[64];
    // 1 if it has teams, else 0.
    uint32_t teams;
    // 1 if it has items to pick up, else 0.
    uint32_t items;
    // One of `RINGER_MOD_OBJECTIVE_*`.
    uint32_t objective;
    // 1 if it is played in rounds, which the last player or team alive wins, else 0.
    uint32_t elimination;
} RingerModMode;

// Makes one of the descriptions that come with the library, counting from 0, or gives `RINGER_STATUS_NOT_FOUND`. They
// are in the order in which to try detecting them, and the last fits any game.
RingerStatus ringer_mod_create_built_in(uint32_t index, RingerMod **game, RingerError *error);

// Makes a description from the bytes of a TOML file. A fault gives `RINGER_STATUS_INVALID`, and its message names the
// line and the key.
RingerStatus ringer_mod_create_from_toml(const void *bytes, size_t length, RingerMod **game, RingerError *error);

// Frees the description.
RingerStatus ringer_mod_destroy(RingerMod *game);

// Fetches the latest failure of a call on this description.
RingerStatus ringer_mod_get_error(const RingerMod *game, RingerError *error);

// Reads how to tell the mod, and its numbers.
RingerStatus ringer_mod_get_info(RingerMod *game, RingerModInfo *info, uint32_t size);

// Reads what a value of `g_gametype` means. One that the description lacks is a deathmatch, with teams from 3 up.
RingerStatus ringer_mod_get_mode(RingerMod *game, uint32_t gametype, RingerModMode *mode, uint32_t size);

// Gives the classname of the item with this number, or "" if there is none. It lasts as long as the description.
RingerStatus ringer_mod_get_item_class(RingerMod *game, uint32_t number, const char **class_name);

// Gives one of the client commands for a player with no weapon, such as those that choose a class, or "" past the
// last. It lasts as long as the description.
RingerStatus ringer_mod_get_arming_command(RingerMod *game, uint32_t index, const char **command);

// Makes a copy of the mod's rules, in Quake's units and axes, for you to destroy.
RingerStatus ringer_mod_copy_rules(RingerMod *game, RingerRules **rules);

/***********************************************************************************************************************
 * Players
 */

// In a field that names a player, an item or a model: there is none.
#define RINGER_NONE 4294967295

// On no team.
#define RINGER_TEAM_FREE 0
// On the red team.
#define RINGER_TEAM_RED 1
// On the blue team.
#define RINGER_TEAM_BLUE 2

// Wherever a team is asked for, any number below this will do.
#define RINGER_MAX_TEAMS 256

// Playing.
#define RINGER_LIFE_ALIVE 0
// Waiting to respawn.
#define RINGER_LIFE_DEAD 1
// Spectating, or waiting between matches. An absent bot presses nothing.
#define RINGER_LIFE_ABSENT 2

// Standing on something.
#define RINGER_BODY_GROUNDED 1
// Using the crouched box.
#define RINGER_BODY_CROUCHED 2
// Jump must be let go before it works again.
#define RINGER_BODY_JUMP_HELD 4
// Until `timer_ms` runs out: it has just landed.
#define RINGER_BODY_LANDED 8
// Until `timer_ms` runs out: knocked back, so without friction or a grip on the ground.
#define RINGER_BODY_KNOCKED 16
// Until `timer_ms` runs out: being thrown out of water.
#define RINGER_BODY_WATER_JUMP 32
// It has just spawned, and cannot jump until the buttons are let go.
#define RINGER_BODY_JUST_SPAWNED 64
// It moves freely through the air.
#define RINGER_BODY_FLYING 128
// It runs faster, by the rules' `haste_scale`.
#define RINGER_BODY_HASTED 256
// The level's bot-only clipping blocks it.
#define RINGER_BODY_BOT 512
// It has used its second jump since it was last on the ground.
#define RINGER_BODY_AIR_JUMPED 1024
// Until `timer_ms` runs out, at the latest: climbing on to a ledge.
#define RINGER_BODY_MANTLING 2048

// A player, human or bot. Give its true state: the library filters it, so each bot learns only what it could see and
// hear. The least that a bot needs to move is `id`, `origin`, `velocity`, its view and `RINGER_BODY_GROUNDED`; to
// fight, `life`, `health`, `weapon`, `weapons` and `ammo` too.
typedef struct {
    uint32_t size;
    // Your slot number for it, below the session's `max_players`.
    uint32_t id;
    // One of `RINGER_TEAM_*`, or a further team.
    uint32_t team;
    // One of `RINGER_LIFE_*`. Default: alive.
    uint32_t life;
    // The point that the rules' hull is relative to. In the presets that is 24 Quake units above the feet.
    RingerVec3 origin;
    // Units a second.
    RingerVec3 velocity;
    // The view's pitch; positive looks down.
    float pitch;
    // The view's yaw.
    float yaw;
    // Any of `RINGER_BODY_*`.
    uint32_t flags;
    // How long the timed flags still hold.
    int32_t timer_ms;
    // Change it whenever the player is put somewhere else: by a teleporter, or by respawning.
    uint32_t teleports;
    // Within a million of 0. Default: 100.
    int32_t health;
    // Within a million of 0.
    int32_t armor;
    // As on the scoreboard.
    int32_t score;
    // The number of the weapon in hand.
    uint32_t weapon;
    // The time until that weapon can fire; 0 if it can now.
    int32_t weapon_wait_ms;
    // Bit `n` is set if it owns weapon `n`.
    uint32_t weapons;
    // Ammunition, indexed by weapon number; negative for unlimited.
    int32_t ammo[16];
    // Any of `RINGER_POWER_*`.
    uint32_t powers;
    // The kind of the item that it carries for later. Default: `RINGER_NONE`.
    uint32_t holdable;
    // 0, or one of the classes that `ringer_rules_set_class` has made.
    uint32_t class_number;
    // How old this state is at the snapshot's time. Leave it 0, unless human players' commands move them between your
    // frames.
    int32_t lag_ms;
    // Indexed by weapon number, for those with a `magazine`: the ammunition in it, 0 to 30,000. For those weapons
    // `ammo` is what the player carries besides.
    int32_t magazines[16];
    // 1 while it reloads the weapon in hand, else 0. Give the time that is left as `weapon_wait_ms`.
    uint32_t reloading;
    // The heat of the weapon in hand, 0 to 1. While it is overheated, give the time that is left as `weapon_wait_ms`.
    float heat;
    // What is left of its shield, 0 to 30,000.
    int32_t shield;
} RingerPlayer;

// Fills in a living, unarmed player 0 at the level's origin.
RingerStatus ringer_player_init(RingerPlayer *player, uint32_t size);

/***********************************************************************************************************************
 * Events
 *
 * What happened since the last snapshot, each reported once. Bots hear these, within earshot.
 */

// `player` took a step that can be heard.
#define RINGER_EVENT_FOOTSTEP 0
// `player` jumped.
#define RINGER_EVENT_JUMP 1
// `player` landed.
#define RINGER_EVENT_LAND 2
// A pad launched `player`.
#define RINGER_EVENT_PAD 3
// `player` arrived here, by teleporter or by spawning.
#define RINGER_EVENT_TELEPORT 4
// `player` fired `weapon`.
#define RINGER_EVENT_FIRE 5
// A missile of `weapon`, which `player` had fired, exploded here.
#define RINGER_EVENT_EXPLOSION 6
// `player` took an `item`.
#define RINGER_EVENT_PICKUP 7
// An `item` came back here.
#define RINGER_EVENT_ITEM_RESPAWN 8
// `player` cried out, with `amount` of health left.
#define RINGER_EVENT_PAIN 9
// `player`, who is here, lost `amount` of health and armour together to `other`.
#define RINGER_EVENT_DAMAGE 10
// `player` was killed here by `other`, through `cause`.
#define RINGER_EVENT_DEATH 11
// `player` achieved an objective here, such as a capture.
#define RINGER_EVENT_SCORE 12

// The game does not say. Replay analysis then infers it from what the killer fired.
#define RINGER_CAUSE_UNKNOWN 0
// The event's `weapon`.
#define RINGER_CAUSE_WEAPON 1
// A hard landing.
#define RINGER_CAUSE_FALL 2
// Lava.
#define RINGER_CAUSE_LAVA 3
// Slime.
#define RINGER_CAUSE_SLIME 4
// Too long under water.
#define RINGER_CAUSE_DROWNING 5
// Crushed by a door, lift or other mover.
#define RINGER_CAUSE_CRUSHING 6
// Another player teleported or spawned into the same place.
#define RINGER_CAUSE_TELEFRAG 7
// A void, a laser or a trap.
#define RINGER_CAUSE_HAZARD 8
// The player asked to, or changed teams.
#define RINGER_CAUSE_SUICIDE 9

// Something that happened. Fields that its kind does not name are ignored.
typedef struct {
    uint32_t size;
    // One of `RINGER_EVENT_*`.
    uint32_t kind;
    // Who did it, or to whom it happened. Default: `RINGER_NONE`.
    uint32_t player;
    // The attacker or killer. Default: `RINGER_NONE`, which stands for the level itself.
    uint32_t other;
    // Where it happened.
    RingerVec3 position;
    // A weapon's number.
    uint32_t weapon;
    // An item's kind.
    uint32_t item;
    // In points of health.
    int32_t amount;
    // One of `RINGER_CAUSE_*`. Only replays use it. Default: unknown.
    uint32_t cause;
} RingerEvent;

// Fills in an event that names nobody.
RingerStatus ringer_event_init(RingerEvent *event, uint32_t size);

/***********************************************************************************************************************
 * Objectives
 *
 * A game mode is described by a list of objectives in each snapshot. In capture the flag, each team has one to carry
 * (the enemy's flag), one to defend (its base) and, while its own flag lies dropped, a secret one to reach. Bots
 * divide them among themselves by value.
 */

// Touch `position`.
#define RINGER_OBJECTIVE_REACH 0
// Be within `radius` of `position`.
#define RINGER_OBJECTIVE_HOLD 1
// Touch `position`, and then `destination`. While it is carried, its side escorts and the other gives chase.
#define RINGER_OBJECTIVE_CARRY 2
// Keep enemies out of `radius` of `position`.
#define RINGER_OBJECTIVE_DEFEND 3
// Shoot at `position`, the centre of a target whose size is `radius`.
#define RINGER_OBJECTIVE_DESTROY 4
// Touch `position`, and then stay alive. The carrier keeps out of sight, and its enemies hunt it.
#define RINGER_OBJECTIVE_KEEP 5

// Something that one side can do for points now.
typedef struct {
    uint32_t size;
    // Any number that no other objective has. Keep it the same for as long as it is the same task.
    uint32_t id;
    // One of `RINGER_OBJECTIVE_*`.
    uint32_t kind;
    // Whose it is: one of `RINGER_TEAM_*`, where free means everyone's.
    uint32_t team;
    // A bit for each class that can do it. Default: 0, for all.
    uint32_t classes;
    // Its importance relative to the team's other objectives: a higher value gets more bots, and gets them first.
    // Default: 1.
    float value;
    // Where it is. Ignored while it is carried.
    RingerVec3 position;
    // Not negative.
    float radius;
    // Where a carried thing is to be brought.
    RingerVec3 destination;
    // The player who carries it. Default: `RINGER_NONE`.
    uint32_t carrier;
    // 1 if players know where it lies only by finding it, and only its own side knows who carries it.
    uint32_t secret;
    // 1 if doing it takes back something of the side's own, which an order to return the flag asks for.
    uint32_t recovers;
    // The capital letter by which players call it, as in "point A"; 0 for none.
    uint32_t letter;
} RingerObjective;

// Fills in a place for anyone to reach.
RingerStatus ringer_objective_init(RingerObjective *objective, uint32_t size);

/***********************************************************************************************************************
 * Smoke and fog
 *
 * A volume of smoke stops nothing but sight: of players, missiles, items and hidden objectives. Put what comes and
 * goes in each snapshot, and what stays in the level. Where a line of sight crosses several, their effects add up.
 */

// The most volumes in a snapshot, and in a level.
#define RINGER_MAX_SMOKE 256

// All within `radius` of `center`.
#define RINGER_SMOKE_SPHERE 0
// An axis-aligned box that reaches `half_extents` each way from `center`.
#define RINGER_SMOKE_BOX 1

// A cloud of smoke or a bank of fog. It may move, grow and thin from one snapshot to the next.
typedef struct {
    uint32_t size;
    // Any number that no other smoke of the snapshot has. Keep it the same for as long as it lasts.
    uint32_t id;
    // One of `RINGER_SMOKE_*`. Default: a sphere.
    uint32_t shape;
    // Its middle.
    RingerVec3 center;
    // Of a sphere; not negative.
    float radius;
    // Of a box; none negative.
    RingerVec3 half_extents;
    // How far one sees through it: this length of it hides whatever lies beyond. Above 0, and without a default.
    float sight_distance;
} RingerSmoke;

// Fills in a sphere of no size.
RingerStatus ringer_smoke_init(RingerSmoke *smoke, uint32_t size);

/***********************************************************************************************************************
 * Snapshots
 */

// The most elements that one list of a snapshot may have.
#define RINGER_MAX_LIST 65536

// A rocket, grenade or the like, in flight.
typedef struct {
    uint32_t size;
    // Any number that no other missile has. Keep it the same for as long as it flies.
    uint32_t id;
    // The player who fired it. Default: `RINGER_NONE`.
    uint32_t owner;
    // The number of the weapon that fired it.
    uint32_t weapon;
    // At the snapshot's time.
    RingerVec3 position;
    // Units a second.
    RingerVec3 velocity;
} RingerMissile;

// An item that can be picked up now: one of the level's, or one that was dropped.
typedef struct {
    uint32_t size;
    // Any number that no other item has. Keep it the same for as long as it lies there.
    uint32_t id;
    // Its index among the rules' items; see `ringer_rules_find_item`.
    uint32_t kind;
    // Its centre. It is matched to one of the level's items if it lies within 24 Quake units horizontally, and 96
    // vertically, of where that item rests.
    RingerVec3 position;
} RingerItem;

// Where a door, lift or other moving part of the level is now.
typedef struct {
    uint32_t size;
    // The level's number for it. A BSP's "*3" is model 3.
    uint32_t model;
    // Where the model's own origin lies.
    RingerVec3 origin;
    // Its rotation about that origin. Positive pitch tips its front down.
    float pitch;
    // About the up axis.
    float yaw;
    // Positive tips its right side down.
    float roll;
    // Units a second.
    RingerVec3 velocity;
} RingerMover;

// The whole game at one moment. The order within a list means nothing.
typedef struct {
    uint32_t size;
    // Reserved for a later release.
    uint32_t reserved;
    // On your clock, which may start anywhere within 2^52 of 0. Count on past 32 bits: it never wraps.
    int64_t time_ms;
    // Everyone in the game, the bots too.
    const RingerPlayer *players;
    uint32_t player_count;
    uint32_t player_stride;
    // The missiles in flight.
    const RingerMissile *missiles;
    uint32_t missile_count;
    uint32_t missile_stride;
    // The items that can be picked up now.
    const RingerItem *items;
    uint32_t item_count;
    uint32_t item_stride;
    // A mover of the level that is not listed is at rest.
    const RingerMover *movers;
    uint32_t mover_count;
    uint32_t mover_stride;
    // The events since the last snapshot.
    const RingerEvent *events;
    uint32_t event_count;
    uint32_t event_stride;
    // What each side can do for points now, at most 4,096. With none, bots roam and fight.
    const RingerObjective *objectives;
    uint32_t objective_count;
    uint32_t objective_stride;
    // The teams' scores, in a team game. Bots defend more when their team is ahead.
    int32_t red_score;
    int32_t blue_score;
    // The smoke that hangs in the air now, at most `RINGER_MAX_SMOKE` volumes.
    const RingerSmoke *smoke;
    uint32_t smoke_count;
    uint32_t smoke_stride;
} RingerSnapshot;

// Fills in a missile that nobody owns.
RingerStatus ringer_missile_init(RingerMissile *missile, uint32_t size);

// Fills in an item of kind 0.
RingerStatus ringer_item_init(RingerItem *item, uint32_t size);

// Fills in a mover that is still and unturned.
RingerStatus ringer_mover_init(RingerMover *mover, uint32_t size);

// Fills in an empty snapshot at time 0.
RingerStatus ringer_snapshot_init(RingerSnapshot *snapshot, uint32_t size);

/***********************************************************************************************************************
 * Commands
 */

// Fires, and asks to respawn when dead.
#define RINGER_BUTTON_ATTACK 1
// Uses the holdable item.
#define RINGER_BUTTON_USE 2
// Moves without footsteps.
#define RINGER_BUTTON_WALK 4
// Multiplies the top speed by the rules' `sprint_scale`. Bots press it only if that is above 1.
#define RINGER_BUTTON_SPRINT 8
// Climbs on to the ledge that the player faces. Bots press it only if the rules have a `mantle_height`.
#define RINGER_BUTTON_MANTLE 16
// Reloads the weapon in hand. Bots press it only for a weapon with a `magazine`.
#define RINGER_BUTTON_RELOAD 32
// Aims down the sights for as long as it is held. Bots press it only for a weapon with a `sights_spread` below 1.
#define RINGER_BUTTON_SIGHTS 64
// Strikes with the player's lowest-numbered weapon that is `offhand` and not `thrown`, and has ammunition.
#define RINGER_BUTTON_MELEE 128
// Throws the player's lowest-numbered weapon that is `offhand` and `thrown`, and has ammunition.
#define RINGER_BUTTON_THROW 256

// Names a bot in its session. Never 0.
typedef uint64_t RingerBot;

// One player's input for one frame: Quake's usercmd.
typedef struct {
    uint32_t size;
    // The id of the player to run it on.
    uint32_t player;
    // The bot that made it.
    RingerBot bot;
    // The view's pitch in degrees: absolute, not relative to any earlier view. Positive looks down.
    float pitch;
    // The view's yaw in degrees, also absolute.
    float yaw;
    // From -127, fully backwards, to 127.
    int32_t forward;
    // From -127, fully left, to 127.
    int32_t right;
    // From -127, which crouches or dives, to 127, which jumps or swims up.
    int32_t up;
    // Any of `RINGER_BUTTON_*`.
    uint32_t buttons;
    // The number of the weapon to hold.
    uint32_t weapon;
    // Reserved for a later release.
    uint32_t reserved;
    // For a game that moves its characters itself: `forward`, `right` and `yaw` as one horizontal direction. Its
    // length, up to 1, is the fraction of top speed that is asked for. Output only: it is ignored in a command that
    // you pass in.
    RingerVec3 wish;
    // `pitch` and `yaw` as a unit vector, along which shots leave. Output only.
    RingerVec3 view;
} RingerCommand;

// Fills in a command that presses nothing, for moving a player that is not a bot.
RingerStatus ringer_command_init(RingerCommand *command, uint32_t size);

/***********************************************************************************************************************
 * Levels
 *
 * A level never changes. Sessions on any threads can share one, and then share its navigation too.
 */

// Stops players, shots and sight.
#define RINGER_CONTENTS_SOLID 1
// Stops players only.
#define RINGER_CONTENTS_PLAYER_CLIP 2
// Stops bots only.
#define RINGER_CONTENTS_BOT_CLIP 4
// A liquid to swim in.
#define RINGER_CONTENTS_WATER 8
// A liquid that hurts.
#define RINGER_CONTENTS_SLIME 16
// A liquid that kills.
#define RINGER_CONTENTS_LAVA 32
// A living player's box.
#define RINGER_CONTENTS_BODY 64
// The space of a pad, teleporter or hazard. It stops nothing.
#define RINGER_CONTENTS_TRIGGER 128
// A ladder, for players whose rules have a `ladder_speed`. It stops nothing, and must reach the floor above.
#define RINGER_CONTENTS_LADDER 256

// Without friction.
#define RINGER_SURFACE_SLICK 1
// Landing on it never hurts.
#define RINGER_SURFACE_NO_DAMAGE 2
// Missiles vanish into it without bursting, as into the sky.
#define RINGER_SURFACE_NO_IMPACT 4
// Walking on it is silent.
#define RINGER_SURFACE_NO_STEPS 8
// A compiled map's ladder.
#define RINGER_SURFACE_LADDER 16

// Solids and entities. Any number of threads at once.
typedef struct RingerLevel RingerLevel;

// Reads the bytes of a compiled Quake 3 map: IBSP 46 or 47, RBSP 1 or FBSP 1. The file is in Quake's space; `space`
// says how you will see it, and may be null.
RingerStatus ringer_level_create_from_bsp(const void *bytes,
                                          size_t length,
                                          const RingerSpace *space,
                                          RingerLevel **level,
                                          RingerError *error);

// As `ringer_level_create_from_bsp`, for a host that is a Quake 3 engine. That engine's curved surfaces differ in
// their last bit from one make of processor to another, and these match the processor that this runs on. So prediction
// is exact on them more often, but the level, and with it the bots' commands, may differ on another machine.
RingerStatus ringer_level_create_from_bsp_native(const void *bytes,
                                                 size_t length,
                                                 const RingerSpace *space,
                                                 RingerLevel **level,
                                                 RingerError *error);

// Reads a map out of the bytes of a pk3 archive. `map` is a name such as "q3dm17", in any letter case, and may be null if
// the archive holds just one. If it holds several, or not that one, the message lists them.
RingerStatus ringer_level_create_from_pk3(const void *bytes,
                                          size_t length,
                                          const char *map,
                                          const RingerSpace *space,
                                          RingerLevel **level,
                                          RingerError *error);

// Lists the level's smoke and fog. A compiled map says where its fog lies but not how dense it is: that is read from the
// pk3 that it came in, or from a loader's `shader_scripts`, and is otherwise guessed from its size.
RingerStatus ringer_level_get_smoke(const RingerLevel *level,
                                    RingerSmoke *smoke,
                                    uint32_t capacity,
                                    uint32_t stride,
                                    uint32_t *count,
                                    RingerError *error);

// Frees the level. Its sessions and scenes carry on.
RingerStatus ringer_level_destroy(RingerLevel *level);

/***********************************************************************************************************************
 * A level's entities
 */

// Players of `team` appear with their origin at `position`, facing `yaw`.
#define RINGER_ENTITY_SPAWN 0
// An item of `class_name` is placed at `position`, and drops from there to the floor unless it is `suspended`.
#define RINGER_ENTITY_ITEM 1
// Whoever touches the box from `min` to `max` is given `velocity`. If that is zero, they are given whatever would
// carry a body from the box's centre to the top of an arc at `target`, which must be higher.
#define RINGER_ENTITY_PAD 2
// Whoever touches the box comes out with their origin at `target`, facing `yaw`. Where a map gives several exits,
// this is the first.
#define RINGER_ENTITY_TELEPORTER 3
// Whoever touches the box loses `damage_per_second`.
#define RINGER_ENTITY_HAZARD 4
// A door, lift or the like: `model`, which rests with its origin at `position` and then fills the box.
// It is only read: `ringer_builder_begin_mover` adds one.
#define RINGER_ENTITY_MOVER 5

// Something in a level besides its fixed solids. Fields that its kind does not name are ignored.
typedef struct {
    uint32_t size;
    // One of `RINGER_ENTITY_*`.
    uint32_t kind;
    // An item's class, as in the rules: 1 to 255 bytes. From a level, it is valid until the level is destroyed, and is
    // null except for items.
    const char *class_name;
    RingerVec3 position;
    RingerVec3 min;
    RingerVec3 max;
    RingerVec3 target;
    RingerVec3 velocity;
    float yaw;
    // One of `RINGER_TEAM_*`; free stands for anyone.
    uint32_t team;
    // 0 or 1.
    uint32_t suspended;
    // Up to a million.
    float damage_per_second;
    // As in `RingerMover`.
    uint32_t model;
} RingerEntity;

// Fills in a spawn for anyone at the level's origin.
RingerStatus ringer_entity_init(RingerEntity *entity, uint32_t size);

// Lists a level's entities for all modes: kind by kind, and within a kind as they were added.
RingerStatus ringer_level_get_entities(const RingerLevel *level,
                                       RingerEntity *entities,
                                       uint32_t capacity,
                                       uint32_t stride,
                                       uint32_t *count,
                                       RingerError *error);

/***********************************************************************************************************************
 * Levels made in code
 *
 * Add solids and entities to a builder, then make a level of them. Everything lies within 262,144 Quake units of the
 * origin. A solid's `contents` are any of `RINGER_CONTENTS_*`, and at least one.
 */

// A level under construction. One caller at a time.
typedef struct RingerBuilder RingerBuilder;

// Makes an empty builder. `space` may be null, for Quake's.
RingerStatus ringer_builder_create(const RingerSpace *space, RingerBuilder **builder, RingerError *error);

// Frees the builder.
RingerStatus ringer_builder_destroy(RingerBuilder *builder);

// Fetches the latest failure of a call on this builder.
RingerStatus ringer_builder_get_error(const RingerBuilder *builder, RingerError *error);

// Sets the surface flags of the solids added from now on: any of `RINGER_SURFACE_*`, at first none.
RingerStatus ringer_builder_set_surface(RingerBuilder *builder, uint32_t surface);

// Adds an axis-aligned box. `min` is below `max` on each axis.
RingerStatus ringer_builder_add_box(RingerBuilder *builder,
                                    const RingerVec3 *min,
                                    const RingerVec3 *max,
                                    uint32_t contents);

// Adds the convex hull of 4 to 256 points, which are not all in one plane.
RingerStatus ringer_builder_add_convex(RingerBuilder *builder,
                                       const RingerVec3 *points,
                                       uint32_t count,
                                       uint32_t stride,
                                       uint32_t contents);

// Adds triangles, each as three `indices` into `vertices`. They block from both faces, and those without area are
// left out. A mesh has no inside, so it cannot be a liquid. Winding matters only in a level with no spawns or items:
// there the ground is looked for on the side that the cross product of a triangle's first two edges points to.
RingerStatus ringer_builder_add_mesh(RingerBuilder *builder,
                                     const RingerVec3 *vertices,
                                     uint32_t vertex_count,
                                     uint32_t vertex_stride,
                                     const uint32_t *indices,
                                     uint32_t triangle_count,
                                     uint32_t contents);

// Adds the faces of a Wavefront OBJ file as a mesh. `file_space` gives the file's axes and units, and may be null if
// they are the builder's. Modelling programs usually write Y up, right-handed, 1 unit a metre. A fault in the file
// gives `RINGER_STATUS_BAD_LEVEL`, and its message names the line.
RingerStatus ringer_builder_add_obj(RingerBuilder *builder,
                                    const void *bytes,
                                    size_t length,
                                    const RingerSpace *file_space,
                                    uint32_t contents);

// Gives the numbers of the solids that the last box, convex solid, mesh or height field became, for `ringer_solids_remove`.
RingerStatus ringer_builder_get_last_solids(RingerBuilder *builder,
                                            uint32_t *first,
                                            uint32_t *count);

// Adds a spawn, item, pad, teleporter or hazard.
RingerStatus ringer_builder_add_entity(RingerBuilder *builder, const RingerEntity *entity);

// Names what lies around `position`, so that people and bots can speak of it in chat. The name has 1 to 255 bytes. A large
// place can be given the same name at several points, up to 1,024 in a level. A compiled map brings its own.
RingerStatus ringer_builder_add_location(RingerBuilder *builder,
                                         const char *name,
                                         const RingerVec3 *position);

// Adds smoke or fog that is always there, and that every bot knows of. Its `id` is ignored.
RingerStatus ringer_builder_add_smoke(RingerBuilder *builder, const RingerSmoke *smoke);

// Makes a level of what the builder holds, which must include a solid. The builder is unchanged.
RingerStatus ringer_level_create(RingerBuilder *builder, RingerLevel **level, RingerError *error);

/***********************************************************************************************************************
 * Levels from glTF
 */

// Adds the meshes of a glTF 2.0 or GLB file, and the spawns, items, locations and triggers that its nodes mark, as
// docs/levels.md describes. The file must hold its own buffers. `contents` are those of the meshes that are not marked
// otherwise. `file_space` gives the file's axes and units, and may be null for the format's own: Y up, right-handed,
// 1 unit a metre. A fault in the file gives `RINGER_STATUS_BAD_LEVEL`, and nothing is added.
RingerStatus ringer_builder_add_gltf(RingerBuilder *builder,
                                     const void *bytes,
                                     size_t length,
                                     const RingerSpace *file_space,
                                     uint32_t contents);

/***********************************************************************************************************************
 * Height fields
 *
 * Terrain as a grid of heights, which takes a third of the memory of the same triangles in a mesh.
 */

// Where a height field lies, and how its heights are laid out. Columns count along +X, and rows along the other
// horizontal axis: +Y if Z is up, +Z if Y is up.
typedef struct {
    uint32_t size;
    // How many samples there are each way: at least 2, with at most 2,097,152 squares between them.
    uint32_t columns;
    uint32_t rows;
    // How many elements of the heights lie from the start of one row to that of the next: at least `columns`.
    // Default: 0, for `columns`.
    uint32_t row_stride;
    // Where the first sample would lie if its height were 0.
    RingerVec3 origin;
    // The distance from one column to the next, and from one row to the next: at least 0.25 Quake units. Default: 1.
    float column_spacing;
    float row_spacing;
    // What each height is multiplied by, to give your units. Default: 1.
    float height_scale;
} RingerHeightField;

// Fills in the defaults. `columns` and `rows` must then be set.
RingerStatus ringer_height_field_init(RingerHeightField *field, uint32_t size);

// Adds a height field. The sample in a column and a row is element `row * row_stride + column` of `heights`, which is
// copied. Each square becomes two solids: triangles that block from both faces, and share the diagonal from its first
// sample to its last. Their numbers count along each row of squares in turn. It has no inside, so it cannot be a liquid.
RingerStatus ringer_builder_add_height_field(RingerBuilder *builder,
                                             const RingerHeightField *field,
                                             const float *heights,
                                             uint32_t height_count,
                                             uint32_t height_stride,
                                             uint32_t contents);

/***********************************************************************************************************************
 * Doors, lifts and switches in levels made in code
 *
 * Say here how each moves and what sets it going, so that navigation can plan with it. Your game still does the moving,
 * and tells of it with a `RingerMover` in each snapshot.
 */

// Goes from `rest` to `rest + travel` at `speed`, waits for `wait_seconds`, and comes back. It is ridden as a lift if
// it has room to stand on and goes up or down by more than a jump, and is otherwise a door. Bots time their way past
// one that moves by itself, as they do for the next two.
#define RINGER_MOTION_SLIDE 0
// Swings between `rest - travel` and `rest + travel` as a sine wave, once in `period_seconds`.
#define RINGER_MOTION_BOB 1
// Visits the `stops` in turn at `speed`, waits at each for `wait_seconds`, and starts again.
#define RINGER_MOTION_TRAIN 2
// Turns about the line through `rest` along `travel`, as a fan or a pendulum does. Paths avoid it.
#define RINGER_MOTION_TURN 3

// It moves by itself.
#define RINGER_ACTIVATION_ALWAYS 0
// A player comes near.
#define RINGER_ACTIVATION_APPROACH 1
// A player stands on it, or bumps into it.
#define RINGER_ACTIVATION_CONTACT 2
// Only a switch starts it.
#define RINGER_ACTIVATION_SWITCH 3

// How a part of the level moves. Fields that its motion does not name are ignored.
typedef struct {
    uint32_t size;
    // One of `RINGER_MOTION_*`.
    uint32_t motion;
    // A train's stops: 2 to 256 positions for its origin.
    const RingerVec3 *stops;
    uint32_t stop_count;
    uint32_t stop_stride;
    // Where its own origin lies while it is undisturbed. Leave it zero to place its solids as you do the level's.
    RingerVec3 rest;
    // A slide's or a bob's displacement, or a turn's axis. Not zero.
    RingerVec3 travel;
    // Above 0.
    float speed;
    // 0 to 3,600, or -1 for a slide that never comes back. Default: 2.
    float wait_seconds;
    // 0.1 to 3,600. Default: 4.
    float period_seconds;
    // What sets a slide going: one of `RINGER_ACTIVATION_*`. Default: approach.
    uint32_t activation;
    // 1 if a slide keeps going when a player is in its way. Paths avoid one that does so and moves by itself.
    uint32_t crushes;
    // Reserved for a later release.
    uint32_t reserved;
} RingerMoverSettings;

// A button, a target or a trigger that sets a mover going, or teleports whoever operates it. For one that does several
// such things, add it once for each. A lift that a switch starts can be called to the far end of its travel.
typedef struct {
    uint32_t size;
    // The box that must be touched or hit, in the level's coordinates.
    RingerVec3 min;
    RingerVec3 max;
    // 1 if it is shot, 0 if it is touched.
    uint32_t shot;
    // The mover that is the button itself, if players bump into it. Default: `RINGER_NONE`, for a space to step into.
    uint32_t button;
    // The mover that it starts. Ignored if it teleports.
    uint32_t starts;
    // From being operated until it acts, through any relays and timers: 0 to 3,600.
    float delay_seconds;
    // 1 if it teleports the player. Default: 0.
    uint32_t teleports;
    // Where the player's origin then appears.
    RingerVec3 destination;
} RingerSwitchSettings;

// Fills in a door that opens when a player comes near. Set `travel` and `speed`.
RingerStatus ringer_mover_settings_init(RingerMoverSettings *settings, uint32_t size);

// Starts a mover, and gives its `model` for snapshots and switches. The solids added until `ringer_builder_end_mover`
// belong to it, and are placed about its own origin.
RingerStatus ringer_builder_begin_mover(RingerBuilder *builder, const RingerMoverSettings *settings, uint32_t *model);

// Ends the mover, which must have a solid, and goes back to adding fixed ones.
RingerStatus ringer_builder_end_mover(RingerBuilder *builder);

// Fills in a trigger that acts at once. Set `min`, `max` and `starts`.
RingerStatus ringer_switch_settings_init(RingerSwitchSettings *settings, uint32_t size);

// Adds a switch. The movers that it names must have been ended.
RingerStatus ringer_builder_add_switch(RingerBuilder *builder, const RingerSwitchSettings *settings);

/***********************************************************************************************************************
 * Sessions
 *
 * A session is one match: its bots, what each believes, and the paths that you have asked for.
 */

// One match. One caller at a time.
typedef struct RingerSession RingerSession;

// What a session is made with.
typedef struct {
    uint32_t size;
    // Players' ids are below this, 1 to 4,096. Default: 64.
    uint32_t max_players;
    // Seeds every random choice of the bots. Default: 1.
    uint64_t seed;
    // How many paths you can hold at once, up to 1,048,576. The bots' own do not count. Default: 256.
    uint32_t max_paths;
    // The units of work that your paths get in one step; an ordinary path takes about 50. The rest wait. Default:
    // 50,000.
    uint32_t path_budget;
    // The work that building and changing navigation gets in one step; a unit is about one sweep. Default: 5,000.
    uint32_t rebuild_budget;
    // The threads that share a step's bots and the building of navigation, yours included: 1 to 64. The others sleep
    // between steps, and end with the session. They change only speed, and help from some dozens of bots. Default: 1.
    uint32_t workers;
    // 1 to start at once even if the level has no navigation yet. The session then builds its own as it plays, within
    // `rebuild_budget`, and the tiles round the players first. It is for worlds that take seconds to build. Default: 0.
    uint32_t starts_early;
    // 1 for handles that the same calls repeat, in a game that compares them between machines. A handle from another
    // such session may then be taken for one of this session's. Default: 0.
    uint32_t repeatable_handles;
} RingerSessionSettings;

// Fills in the default settings.
RingerStatus ringer_session_settings_init(RingerSessionSettings *settings, uint32_t size);

// Makes a session with no bots. `rules` may be null, for Quake 3's, and `settings` for the defaults.
//
// The first session on a level with a given player size and physics builds the navigation for them, which is slow,
// unless it has been built or loaded beforehand (see "Building navigation"). Later ones share it.
RingerStatus ringer_session_create(const RingerLevel *level,
                                   const RingerRules *rules,
                                   const RingerSessionSettings *settings,
                                   RingerSession **session,
                                   RingerError *error);

// Frees the session, with its bots and paths.
RingerStatus ringer_session_destroy(RingerSession *session);

// Fetches the latest failure of a call on this session. Any thread, even while the session is busy.
RingerStatus ringer_session_get_error(const RingerSession *session, RingerError *error);

// Gives the session the game as it is now. Its time may equal the last one's, but not be earlier: to go back, restore
// a checkpoint.
RingerStatus ringer_session_submit(RingerSession *session, const RingerSnapshot *snapshot);

// Works on your paths and, if the last snapshot's time is new, has every bot think about it. It needs neither bots nor
// a snapshot.
RingerStatus ringer_session_step(RingerSession *session);

// Lists the commands of the last step: one for each bot whose player was in the snapshot, by rising player id.
RingerStatus ringer_session_get_commands(RingerSession *session,
                                         RingerCommand *commands,
                                         uint32_t capacity,
                                         uint32_t stride,
                                         uint32_t *count);

/***********************************************************************************************************************
 * Bots
 */

// What a bot is made with.
typedef struct {
    uint32_t size;
    // The id of the player that it controls, which has no other bot. Default: 0.
    uint32_t player;
    // From 1 to 5, fractions allowed. Default: 3.
    float skill;
    // From -1, lying in wait and leaving even fights, to 1, chasing against the odds. Default: 0.
    float aggression;
    // From -1, a fifth slower than is usual for its skill, to 1, a tenth quicker. Default: 0.
    float reaction;
    // Its aiming style, from -1, slow and steady, to 1, quick and loose. Default: 0.
    float hand;
    // A bit for each weapon that it prefers beyond what the weapon's numbers justify. Default: none.
    uint32_t favourite_weapons;
    // 1 for dynamic difficulty, which holds each human near an even score: against someone who has been beating the
    // adaptive bots it plays better, up to skill 5, and against someone who has been losing worse, even below skill 1.
    // Default: 0.
    uint32_t adaptive;
    // 1 to make a remark now and then. It answers orders either way. Default: 0.
    uint32_t chatty;
} RingerBotSettings;

// Fills in a bot of medium skill for player 0.
RingerStatus ringer_bot_settings_init(RingerBotSettings *settings, uint32_t size);

// Adds a bot, which plays whenever its player is in the snapshot. `settings` may be null, for the defaults.
RingerStatus ringer_bot_add(RingerSession *session, const RingerBotSettings *settings, RingerBot *bot);

// Reads a bot's settings.
RingerStatus ringer_bot_get_settings(RingerSession *session, RingerBot bot, RingerBotSettings *settings, uint32_t size);

// Changes a bot's skill and personality, but not its player. What it has learned stays.
RingerStatus ringer_bot_set_settings(RingerSession *session, RingerBot bot, const RingerBotSettings *settings);

// Removes a bot. Its player is yours to keep or drop.
RingerStatus ringer_bot_remove(RingerSession *session, RingerBot bot);

// Sends a bot to a position for its origin, where it then stays. A null `place` lets it choose its own goals again.
RingerStatus ringer_bot_send(RingerSession *session, RingerBot bot, const RingerVec3 *place);

/***********************************************************************************************************************
 * Tunings
 *
 * Every number that shapes a bot's behaviour has a key, such as `dodging.shortest_ms`, and a bot can be given its own
 * set of them. `ringer tuning` prints each with its unit, range and reason, and docs/tuning.md explains the file.
 * Lengths in a tuning are always in the library's own units, 32 to a metre, whatever your space.
 */

// A value for every key. One caller at a time.
typedef struct RingerTuning RingerTuning;

// One key of a tuning, for an editor or an optimiser.
typedef struct {
    uint32_t size;
    // Such as `dodging.shortest_ms`. Ends in a zero.
    char key[64];
    // In words, such as `ms`. Ends in a zero.
    char unit[32];
    // In this tuning.
    float value;
    // The least that it may be.
    float min;
    // The most that it may be.
    float max;
    // 1 if it takes only whole numbers.
    uint32_t whole;
    // 1 for a limit of a person's senses or hands, which an optimiser must leave alone to keep play fair.
    uint32_t human_limit;
} RingerTuningKey;

// Makes a tuning with the defaults.
RingerStatus ringer_tuning_create(RingerTuning **tuning, RingerError *error);

// Makes a tuning from the bytes of a TOML file of up to a megabyte, which needs only the keys that it changes. A value
// that is out of range gives `RINGER_STATUS_INVALID`, and the message names its line and key. A key that is not known is
// passed over: show your user `ringer_tuning_get_warning`.
RingerStatus ringer_tuning_create_from_toml(const void *bytes,
                                            size_t length,
                                            RingerTuning **tuning,
                                            RingerError *error);

// Frees a tuning. Bots that were given it keep it.
RingerStatus ringer_tuning_destroy(RingerTuning *tuning);

// Fetches the latest failure of a call on this tuning.
RingerStatus ringer_tuning_get_error(const RingerTuning *tuning, RingerError *error);

// Gives a line that names a key of the file that was passed over. Count `index` up from 0 until you get
// `RINGER_STATUS_NOT_FOUND`. The text is the tuning's, and is good until the next call on it.
RingerStatus ringer_tuning_get_warning(RingerTuning *tuning, uint32_t index, const char **text);

// Lists every key. A later library may have others.
RingerStatus ringer_tuning_get_keys(RingerTuning *tuning,
                                    RingerTuningKey *keys,
                                    uint32_t capacity,
                                    uint32_t stride,
                                    uint32_t *count);

// Reads one value. A key that this library does not have gives `RINGER_STATUS_NOT_FOUND`.
RingerStatus ringer_tuning_get_value(RingerTuning *tuning, const char *key, float *value);

// Changes one value, for the bots that are given the tuning from now on. One that is out of range gives
// `RINGER_STATUS_INVALID`. A key that this library does not have gives `RINGER_STATUS_NOT_FOUND`: carry on, since keys
// may retire.
RingerStatus ringer_tuning_set_value(RingerTuning *tuning, const char *key, float value);

// Writes the tuning as a TOML file, with every key and its comment. It does not end in a zero.
RingerStatus ringer_tuning_save(RingerTuning *tuning, void *bytes, uint32_t capacity, uint32_t *length);

// Gives a bot the tuning as it is now, or with null the defaults. What the bot has learned stays. Bots that are given
// the same tuning share one copy.
RingerStatus ringer_bot_set_tuning(RingerSession *session, RingerBot bot, const RingerTuning *tuning);

/***********************************************************************************************************************
 * Learning the game
 *
 * For a game whose rules you know only roughly, such as somebody else's mod. docs/rules.md says what is learned, and
 * what it needs of your snapshots.
 */

// Bots correct each weapon's speed, rate, damage and splash by their own shots, and try weapons that the rules lack.
#define RINGER_LEARN_WEAPONS 1
// The bots' real steps are compared with the movement rules, for `ringer_session_get_movement_fit`.
#define RINGER_LEARN_MOVEMENT 2
// All players' running, jumps and steps are measured, for `ringer_session_get_measurements`.
#define RINGER_LEARN_CALIBRATION 4

// How well movement rules predict the game. Filled by `ringer_session_get_movement_fit`.
typedef struct {
    uint32_t size;
    // The latest steps that were checked, up to 400: one a frame at first, then one in four frames.
    uint32_t steps;
    // Those of them that ended within half a Quake unit, and 3 a second, of the prediction.
    uint32_t agreed;
} RingerMovementFit;

// Sets what the session learns: any of `RINGER_LEARN_*`. At first it is nothing. Switching one off forgets what it
// has learned.
RingerStatus ringer_session_set_learning(RingerSession *session, uint32_t what);

// Reads a weapon as the bots have found it to be, or gives `RINGER_STATUS_NOT_FOUND` if it is as the rules gave it.
RingerStatus ringer_session_get_learned_weapon(RingerSession *session,
                                               uint32_t number,
                                               RingerWeaponRules *weapon,
                                               uint32_t size);

// Reads how well the session's movement rules predict the bots' steps, with `RINGER_NONE`; or how well they would
// after `ringer_rules_set_handling` with one of `RINGER_PRESET_*`. Other rules need another session.
RingerStatus ringer_session_get_movement_fit(RingerSession *session,
                                             uint32_t preset,
                                             RingerMovementFit *fit,
                                             uint32_t size);

/***********************************************************************************************************************
 * Calibration
 *
 * With `RINGER_LEARN_CALIBRATION` on, a session measures how the players in your snapshots really run, jump and step.
 * A minute of play is usually enough. docs/bodies.md says how each number is measured.
 */

// `run_speed`, in `RingerMovementRules`.
#define RINGER_RULE_RUN_SPEED 0
// `sprint_scale`.
#define RINGER_RULE_SPRINT_SCALE 1
// `crouch_scale`.
#define RINGER_RULE_CROUCH_SCALE 2
// `acceleration_ms`.
#define RINGER_RULE_ACCELERATION_MS 3
// `air_grip`.
#define RINGER_RULE_AIR_GRIP 4
// `gravity`.
#define RINGER_RULE_GRAVITY 5
// `jump_speed`.
#define RINGER_RULE_JUMP_SPEED 6
// `step_height`.
#define RINGER_RULE_STEP_HEIGHT 7

// What the rules say of one number, and what players were seen to do.
typedef struct {
    uint32_t size;
    // One of `RINGER_RULE_*`.
    uint32_t rule;
    // The rules' value, in that field's unit.
    float given;
    // The same as `given`, if there are no samples.
    float measured;
    // How many samples agree on it; 0 while too little has been seen.
    uint32_t samples;
    // 1 if the rules are wrong by more than the measurement's error, else 0.
    uint32_t differs;
} RingerMeasurement;

// Lists what has been measured of one class of player, for each rule that applies to it: at most 8.
RingerStatus ringer_session_get_measurements(RingerSession *session,
                                             uint32_t class_number,
                                             RingerMeasurement *measurements,
                                             uint32_t capacity,
                                             uint32_t stride,
                                             uint32_t *count);

// Reads the movement rules that would fit a class: its own, with each measurement that differs in its place. To use
// them, give them to `ringer_rules_set_movement` or `ringer_rules_set_class`, and make another session.
RingerStatus ringer_session_get_calibrated_movement(RingerSession *session,
                                                    uint32_t class_number,
                                                    RingerMovementRules *movement,
                                                    uint32_t size);

/***********************************************************************************************************************
 * Inspecting a bot's decisions and beliefs
 *
 * All of this describes the last step, and reading it changes nothing.
 */

// Not in the game, or without anywhere to go.
#define RINGER_ACTIVITY_IDLE 0
// Waiting to respawn.
#define RINGER_ACTIVITY_DEAD 1
// Looking for someone to fight.
#define RINGER_ACTIVITY_ROAMING 2
// Going for an item.
#define RINGER_ACTIVITY_COLLECTING 3
// With an enemy in sight.
#define RINGER_ACTIVITY_FIGHTING 4
// Going to where it believes that an enemy is.
#define RINGER_ACTIVITY_CHASING 5
// Getting away from one.
#define RINGER_ACTIVITY_RETREATING 6
// Going where you sent it.
#define RINGER_ACTIVITY_SENT 7
// It is where you sent it.
#define RINGER_ACTIVITY_ARRIVED 8
// Waiting where it expects an enemy to come.
#define RINGER_ACTIVITY_AMBUSHING 9
// Carrying out an order.
#define RINGER_ACTIVITY_OBEYING 10
// Going for an objective.
#define RINGER_ACTIVITY_ATTACKING 11
// Keeping enemies from an objective.
#define RINGER_ACTIVITY_DEFENDING 12
// Bringing an objective to its destination.
#define RINGER_ACTIVITY_CARRYING 13
// Staying with a team-mate who carries one.
#define RINGER_ACTIVITY_ESCORTING 14
// Going after an enemy who carries one.
#define RINGER_ACTIVITY_INTERCEPTING 15
// Behind cover, or on its way there.
#define RINGER_ACTIVITY_COVERING 16
// Looking out from cover to shoot.
#define RINGER_ACTIVITY_PEEKING 17
// Going round the cover of an enemy who is dug in.
#define RINGER_ACTIVITY_FLANKING 18
// Throwing a grenade at one.
#define RINGER_ACTIVITY_THROWING 19
// Getting away from a grenade.
#define RINGER_ACTIVITY_ESCAPING 20
// Walking your patrol, or waiting at one of its stops.
#define RINGER_ACTIVITY_PATROLLING 21
// Pursuing one of your own goals.
#define RINGER_ACTIVITY_PURSUING 22
// Going back within its leash.
#define RINGER_ACTIVITY_RETURNING 23

// A leg of the path ahead.
#define RINGER_LINE_PATH 0
// From the eye to where a shot is meant to end.
#define RINGER_LINE_AIM 1
// From the eye to where an enemy is expected to appear.
#define RINGER_LINE_CORNER 2
// A vertical line where another player was last sensed.
#define RINGER_LINE_CONTACT 3
// A vertical line where a lost enemy may be by now.
#define RINGER_LINE_GUESS 4
// From a missile to where it is expected to explode.
#define RINGER_LINE_THREAT 5

// What a bot is up to, for debugging.
typedef struct {
    uint32_t size;
    // One of `RINGER_ACTIVITY_*`.
    uint32_t activity;
    // 1 if it is going somewhere.
    uint32_t has_goal;
    // Where that is.
    RingerVec3 goal;
    // The kind of item that it is going for, or `RINGER_NONE`.
    uint32_t item;
    // The player that it is fighting, or `RINGER_NONE`.
    uint32_t enemy;
    // Where it believes that player to be.
    RingerVec3 enemy_position;
    // The number of the weapon that it wants in hand.
    uint32_t weapon;
    // The skill that it is playing at, after any adaptation.
    float skill;
    // Its chance, from 0 to 1, of beating the enemy that it is fighting or thinking of; -1 if there is none.
    float odds;
    // What holds it up: one of `RINGER_TROUBLE_*`.
    uint32_t trouble;
    // The cause: one of `RINGER_HINDRANCE_*`.
    uint32_t hindrance;
    // Where it is held up or, with no path, where it wants to go.
    RingerVec3 trouble_place;
    // How long that has lasted.
    uint32_t trouble_ms;
    // The model of the mover that is the cause, or `RINGER_NONE`.
    uint32_t mover;
    // 1 if only a new life would help.
    uint32_t wants_respawn;
    // The id of your own goal that it is pursuing, or `RINGER_NONE`.
    uint32_t own_goal;
    // 1 if its `RingerControl` keeps it from attacking just now.
    uint32_t holds_fire;
} RingerExplanation;

// A goal that a bot considered, with its utility.
typedef struct {
    uint32_t size;
    // One of `RINGER_ACTIVITY_*`.
    uint32_t activity;
    // Its utility: the expected points of score a second.
    float score_per_second;
    // The kind of item that it was for, or `RINGER_NONE`.
    uint32_t item;
    // Its id if it is one of your own goals, or `RINGER_NONE`.
    uint32_t own_goal;
} RingerChoice;

// What a bot believes of another player.
typedef struct {
    uint32_t size;
    // That player's id.
    uint32_t player;
    // 1 for an enemy, 0 for anyone else.
    uint32_t enemy;
    // 1 if it is in view.
    uint32_t in_view;
    // Where it was last sensed; by ear, only roughly.
    RingerVec3 position;
    // How long ago that was.
    uint32_t age_ms;
    // Its health, estimated from hits, cries and pickups.
    float health;
    // Its armour, estimated in the same way.
    float armor;
    // The number of the weapon that it was last seen or heard with.
    uint32_t weapon;
    // Between their teams: one of `RINGER_RELATION_*`.
    uint32_t relation;
    // 1 once the bot has had the time to react to it. Act on nothing sooner, or the bot will be quicker than a person.
    uint32_t noticed;
    // As last seen; zero if it has since been heard.
    RingerVec3 velocity;
    // How long ago it was last seen, or `RINGER_NONE`.
    uint32_t seen_ms_ago;
    // How long ago it last hit the bot, or `RINGER_NONE`. For a bot that does not fire at will, a near miss counts too.
    uint32_t attacked_ms_ago;
} RingerBelief;

// How a bot's aimed shots of one kind have fared.
typedef struct {
    uint32_t size;
    // The weapon's number.
    uint32_t weapon;
    // The middle of the band of range.
    float range;
    // -1 for shots downwards, 0 for level ones, 1 for upwards.
    int32_t slope;
    // The shots fired since the bot was added.
    uint32_t shots;
    // Of those, the ones that did any damage.
    uint32_t hits;
    // The damage that it expects of the next such shot, going mostly by recent ones.
    float expected_damage;
} RingerAccuracy;

// A line to draw.
typedef struct {
    uint32_t size;
    // One of `RINGER_LINE_*`.
    uint32_t kind;
    // One end.
    RingerVec3 from;
    // The other.
    RingerVec3 to;
} RingerLine;

// Reads what a bot was up to in the last step.
RingerStatus ringer_bot_explain(RingerSession *session, RingerBot bot, RingerExplanation *explanation, uint32_t size);

// Lists the goals that a bot considered when it last chose one, the best first: at most 14.
RingerStatus ringer_bot_get_choices(RingerSession *session,
                                    RingerBot bot,
                                    RingerChoice *choices,
                                    uint32_t capacity,
                                    uint32_t stride,
                                    uint32_t *count);

// Lists the players that a bot remembers: at most 8.
RingerStatus ringer_bot_get_beliefs(RingerSession *session,
                                    RingerBot bot,
                                    RingerBelief *beliefs,
                                    uint32_t capacity,
                                    uint32_t stride,
                                    uint32_t *count);

// Lists a row for each weapon, range and slope at which a bot has fired: at most 256.
RingerStatus ringer_bot_get_accuracy(RingerSession *session,
                                     RingerBot bot,
                                     RingerAccuracy *accuracy,
                                     uint32_t capacity,
                                     uint32_t stride,
                                     uint32_t *count);

// Lists debug lines that show a bot's path, aim and beliefs: at most 256.
RingerStatus ringer_bot_get_lines(RingerSession *session,
                                  RingerBot bot,
                                  RingerLine *lines,
                                  uint32_t capacity,
                                  uint32_t stride,
                                  uint32_t *count);

// A word for one of `RINGER_ACTIVITY_*`, such as "fighting". Never null, and never to be freed. Any thread.
const char *ringer_activity_describe(uint32_t activity);

/***********************************************************************************************************************
 * Bots that are stuck, waiting, without a path or trapped
 *
 * `ringer_bot_explain` tells a bot's trouble at any time, and `ringer_trouble_get_events` tells of each change.
 */

// Nothing holds it up.
#define RINGER_TROUBLE_NONE 0
// It cannot follow its path. It goes on trying, or looks for another.
#define RINGER_TROUBLE_STUCK 1
// It has no path to where it wants to go.
#define RINGER_TROUBLE_NO_PATH 2
// It stands still on purpose.
#define RINGER_TROUBLE_WAITING 3
// It cannot get back to where the game is played.
#define RINGER_TROUBLE_TRAPPED 4

// There is no trouble.
#define RINGER_HINDRANCE_NONE 0
// Something is in the way, or the body does not move as the rules say.
#define RINGER_HINDRANCE_OBSTACLE 1
// Another player is in the way.
#define RINGER_HINDRANCE_PLAYER 2
// A door, lift, platform or crusher.
#define RINGER_HINDRANCE_MOVER 3
// A jump, pad, teleporter or other link failed.
#define RINGER_HINDRANCE_LINK 4
// It stands off the navmesh, or is wedged.
#define RINGER_HINDRANCE_OFF_MESH 5
// It is in a pit, or shut in.
#define RINGER_HINDRANCE_PIT 6
// No route leads there.
#define RINGER_HINDRANCE_UNREACHABLE 7
// The only routes pass something that it has learned to keep away from. A bot that you send goes all the same.
#define RINGER_HINDRANCE_DANGER 8
// Its path is still being found, or the ground for it is still being built.
#define RINGER_HINDRANCE_SEARCH 9

// A bot's trouble has begun, changed or ended.
typedef struct {
    uint32_t size;
    // The bot's player.
    uint32_t player;
    // The bot.
    RingerBot bot;
    // One of `RINGER_TROUBLE_*`.
    uint32_t trouble;
    // Its cause: one of `RINGER_HINDRANCE_*`.
    uint32_t hindrance;
    // Where the bot is held up or, with no path, where it wants to go.
    RingerVec3 place;
    // The model of the mover that is the cause, or `RINGER_NONE`.
    uint32_t mover;
    // 1 if only a new life would help: do what your game does for a player who asks for one. The event is repeated
    // every few seconds until then.
    uint32_t wants_respawn;
    // Reserved for a later release.
    uint32_t reserved;
} RingerTroubleEvent;

// Lists the changes in the last step in which the bots thought, by player: at most one for each bot.
RingerStatus ringer_trouble_get_events(RingerSession *session,
                                       RingerTroubleEvent *events,
                                       uint32_t capacity,
                                       uint32_t stride,
                                       uint32_t *count);

// Words for one of `RINGER_TROUBLE_*`, such as "stuck". Never null, and never to be freed. Any thread.
const char *ringer_trouble_describe(uint32_t trouble);

// Words for one of `RINGER_HINDRANCE_*`, such as "a pit". Never null, and never to be freed. Any thread.
const char *ringer_hindrance_describe(uint32_t hindrance);

/***********************************************************************************************************************
 * Factions
 *
 * Each pair of teams has a relation, which holds both ways and is hostile until it is set. Players of one team are
 * friendly in a mode with `teams`, and hostile in any other. Only they share what they see.
 */

// Fought on sight.
#define RINGER_RELATION_HOSTILE 0
// Neither fought nor counted on, and never fired through or splashed.
#define RINGER_RELATION_NEUTRAL 1
// Treated as a team-mate in a fight.
#define RINGER_RELATION_FRIENDLY 2

// Sets how `team` stands to `other` when a session starts: one of `RINGER_RELATION_*`. `other` is another team, or
// `RINGER_NONE` for every other.
RingerStatus ringer_rules_set_relation(RingerRules *rules, uint32_t team, uint32_t other, uint32_t relation);

// Sets `relation` to how players of two teams stand to each other when a session starts.
RingerStatus ringer_rules_get_relation(RingerRules *rules, uint32_t team, uint32_t other, uint32_t *relation);

// As `ringer_rules_set_relation`, during play. It holds from the next step.
RingerStatus ringer_session_set_relation(RingerSession *session, uint32_t team, uint32_t other, uint32_t relation);

// Sets `relation` to how players of two teams stand to each other now.
RingerStatus ringer_session_get_relation(RingerSession *session, uint32_t team, uint32_t other, uint32_t *relation);

/***********************************************************************************************************************
 * Orders
 *
 * An order is a guideline. Fighting and staying alive come first, and a live order is then taken up again.
 */

// Keep near `place` until an enemy shows there. Usually 3 minutes.
#define RINGER_ORDER_GUARD 0
// Stand at `place`. Usually 5 minutes.
#define RINGER_ORDER_CAMP 1
// Keep close behind `player`, a team-mate. Usually 5 minutes.
#define RINGER_ORDER_FOLLOW 2
// Keep near `player`, or without one near whoever carries the side's objective. Usually 5 minutes.
#define RINGER_ORDER_ESCORT 3
// Go to `place`. Usually 1 minute.
#define RINGER_ORDER_GO_TO 4
// Go to and fro between `place` and `other_place`. Usually 5 minutes.
#define RINGER_ORDER_PATROL 5
// Fetch the `item` that is nearest to `place`. Usually 1 minute.
#define RINGER_ORDER_GET_ITEM 6
// Hunt `player` until it dies. Usually 3 minutes.
#define RINGER_ORDER_ATTACK 7
// Play the side's attacking objectives until it scores. Usually 10 minutes.
#define RINGER_ORDER_TAKE_FLAG 8
// Go after the other side's carrier, and recover what was dropped. Usually 3 minutes.
#define RINGER_ORDER_RETURN_FLAG 9
// Play the side's defending objectives. Usually 10 minutes.
#define RINGER_ORDER_DEFEND_BASE 10
// Play as it likes, without a role. Usually 5 minutes.
#define RINGER_ORDER_ROAM 11
// Make a remark that says what it is doing. Its present order stands.
#define RINGER_ORDER_REPORT 12
// Drop its present order.
#define RINGER_ORDER_STOP 13

// The bot of one player.
#define RINGER_AUDIENCE_PLAYER 0
// All the bots of a team.
#define RINGER_AUDIENCE_TEAM 1
// The bot of a team that suits the order best: near, alive and free.
#define RINGER_AUDIENCE_BEST 2

// It has never had an order.
#define RINGER_PROGRESS_NONE 0
// It is being carried out.
#define RINGER_PROGRESS_UNDERWAY 1
// It still stands, but is interrupted by a fight or by death.
#define RINGER_PROGRESS_INTERRUPTED 2
// Over: it got there, or got the item, the kill or the score.
#define RINGER_PROGRESS_COMPLETED 3
// Over: its time ran out.
#define RINGER_PROGRESS_EXPIRED 4
// Over: an enemy came to the place that it guarded.
#define RINGER_PROGRESS_ENEMY_SHOWED 5
// Over: it was told to stop.
#define RINGER_PROGRESS_CANCELLED 6
// Over: there is no way there, or no such item, objective or team-mate.
#define RINGER_PROGRESS_IMPOSSIBLE 7
// Over: the player that it names left the game.
#define RINGER_PROGRESS_PLAYER_GONE 8
// Of a patrol, a goal or an action: it is there, and stays for now.
#define RINGER_PROGRESS_ARRIVED 9
// Of a patrol, a goal or an action: it is over, and was not done.
#define RINGER_PROGRESS_FAILED 10

// Something for a bot to do. Fields that its kind does not name are ignored.
typedef struct {
    uint32_t size;
    // One of `RINGER_ORDER_*`. Default: roam.
    uint32_t kind;
    // How many of the two places are given. A missing one is taken to be where the bot stands. Default: 0.
    uint32_t place_count;
    // A position for the player's origin.
    RingerVec3 place;
    // The other end of a patrol.
    RingerVec3 other_place;
    // A player's id. Default: `RINGER_NONE`.
    uint32_t player;
    // An item's kind. Default: `RINGER_NONE`.
    uint32_t item;
    // Up to a day. Default: 0, for what is usual for the kind.
    uint32_t duration_ms;
} RingerOrder;

// Fills in an order to roam.
RingerStatus ringer_order_init(RingerOrder *order, uint32_t size);

// Gives an order in place of any earlier one. `audience` is one of `RINGER_AUDIENCE_*`, and `who` the player's id or the
// team. Only bots that are in the latest submitted snapshot get it. `bot`, which may be null, is set to the first that
// does, or to 0.
RingerStatus ringer_order_give(RingerSession *session,
                               uint32_t audience,
                               uint32_t who,
                               const RingerOrder *order,
                               RingerBot *bot);

// Sets `progress` to one of `RINGER_PROGRESS_*` for a bot's latest order, however that was given. `order`, which may be
// null, is set to that order with its places filled in and the time that it has left.
RingerStatus ringer_order_poll(RingerSession *session,
                               RingerBot bot,
                               uint32_t *progress,
                               RingerOrder *order,
                               uint32_t size);

/***********************************************************************************************************************
 * Control: settings
 *
 * There are three depths of control over a bot, which can be mixed: these settings and a patrol, goals of your own, and
 * single actions. None tells a bot anything that it has not seen or heard. All outlast its death, but for actions.
 */

// It fights any enemy.
#define RINGER_FIRE_AT_WILL 0
// It fights only its `target`, and whoever has lately hit it or been seen to fire at it.
#define RINGER_FIRE_RETURN 1
// It never attacks, and gets away from whoever attacks it.
#define RINGER_FIRE_HOLD 2

// Limits on what a bot does and senses. The defaults leave it free.
typedef struct {
    uint32_t size;
    // One of `RINGER_FIRE_*`. Default: at will.
    uint32_t fire;
    // 1 to take any fight, and give no ground in one. Default: 0.
    uint32_t never_retreats;
    // 1 to choose no goal, target or direction to look in, and do only what your actions ask. Default: 0.
    uint32_t manual;
    // A player to fight before all others, whatever its team and the odds, whenever the bot knows where it is.
    // Default: `RINGER_NONE`.
    uint32_t target;
    // It chooses no goal farther than this from the leash's centre, and goes back if it is outside. Default: 0, for no
    // leash.
    float leash_radius;
    // That centre.
    RingerVec3 leash_center;
    // Or a player whom the centre follows, as far as the bot knows. Default: `RINGER_NONE`.
    uint32_t leash_player;
    // The share of its running speed that it moves at out of a fight, 0.25 to 1. It speeds up for a jump. Default: 1.
    float pace;
    // The same in a fight. Default: 1.
    float fight_pace;
    // 1 to face `yaw` while it stands with nothing to look at. Default: 0.
    uint32_t has_facing;
    // That direction.
    float yaw;
    // It sees nothing farther off. Default: -1, for no limit.
    float sight_range;
    // The whole width of its view, 1 to 360. Default: -1, for its tuning's, which is 110.
    float field_of_view;
    // How far off it hears a shot; softer sounds keep their proportion to that. Default: -1, for its tuning's, which is
    // 1,250 Quake units.
    float hearing_range;
} RingerControl;

// Fills in the defaults.
RingerStatus ringer_control_init(RingerControl *control, uint32_t size);

// Reads a bot's control settings.
RingerStatus ringer_bot_get_control(RingerSession *session, RingerBot bot, RingerControl *control, uint32_t size);

// Replaces a bot's control settings. It is cheap enough to call in every frame.
RingerStatus ringer_bot_set_control(RingerSession *session, RingerBot bot, const RingerControl *control);

/***********************************************************************************************************************
 * Control: patrols
 *
 * A fight or an order breaks a patrol off, and it goes on from the same stop. A stop that cannot be reached is skipped.
 */

// From the last stop it goes to the first.
#define RINGER_PATROL_LOOP 0
// At either end it turns round.
#define RINGER_PATROL_BACK_AND_FORTH 1
// It is over after the last stop.
#define RINGER_PATROL_ONCE 2

// One stop of a patrol.
typedef struct {
    uint32_t size;
    // A position for the player's origin.
    RingerVec3 place;
    // How long it stays there, up to a day. Default: 0.
    uint32_t wait_ms;
    // 1 to face `yaw` meanwhile. Default: 0.
    uint32_t has_facing;
    // That direction.
    float yaw;
} RingerPatrolStop;

// Fills in a stop without a wait.
RingerStatus ringer_patrol_stop_init(RingerPatrolStop *stop, uint32_t size);

// Replaces a bot's patrol with up to 65,536 stops, of which it makes for the first. With none it has no patrol. `mode` is
// one of `RINGER_PATROL_*`.
RingerStatus ringer_patrol_set(RingerSession *session,
                               RingerBot bot,
                               const RingerPatrolStop *stops,
                               uint32_t count,
                               uint32_t stride,
                               uint32_t mode);

// Sets `progress` to one of `RINGER_PROGRESS_*`: none, underway, arrived while it waits, interrupted, completed, or failed
// if it can reach no stop that is left. `stop`, which may be null, is set to the index of the stop that it is at or is
// making for, or to `RINGER_NONE`.
RingerStatus ringer_patrol_poll(RingerSession *session,
                                RingerBot bot,
                                uint32_t *progress,
                                uint32_t *stop);

/***********************************************************************************************************************
 * Control: goals of your own
 *
 * A bot scores each of its goals a few times a second, and pursues the best. Yours are weighed beside them, at the score
 * that you give. It still shoots at enemies on the way. `ringer_bot_get_choices` shows what yours are up against.
 */

// The most goals of yours that one bot holds.
#define RINGER_MAX_GOALS 16

// Somewhere that you would like a bot to be.
typedef struct {
    uint32_t size;
    // Any number but `RINGER_NONE`, which tells it from the bot's other goals. Default: 0.
    uint32_t id;
    // Its utility, 0 to 1,000; at 0 it is never chosen. A team role has 0.09 and an order 0.22. Default: 0.22.
    float score_per_second;
    // A position for the player's origin.
    RingerVec3 place;
    // Or a player, wherever the bot believes that it is. Default: `RINGER_NONE`.
    uint32_t player;
    // Within this it is there. Default: 0.
    float radius;
    // It is completed once the bot has been there for this long, up to a day; `RINGER_NONE` for never. Default: 0.
    uint32_t stay_ms;
} RingerGoal;

// Fills in the defaults.
RingerStatus ringer_goal_init(RingerGoal *goal, uint32_t size);

// Changes the bot's live goal of that id, which may be done in every frame, or else starts one. If it holds
// `RINGER_MAX_GOALS` already, one that is over is dropped; with none such this gives `RINGER_STATUS_FULL`.
RingerStatus ringer_goal_set(RingerSession *session, RingerBot bot, const RingerGoal *goal);

// Takes a goal away, if the bot has it.
RingerStatus ringer_goal_remove(RingerSession *session, RingerBot bot, uint32_t id);

// Sets `progress` to one of `RINGER_PROGRESS_*`: none if the bot has no such goal; interrupted while it is outscored, lies
// outside the leash or is a player whose place is unknown; underway; arrived; completed; or failed if there is no way.
RingerStatus ringer_goal_poll(RingerSession *session,
                              RingerBot bot,
                              uint32_t id,
                              uint32_t *progress);

/***********************************************************************************************************************
 * Control: actions for a behaviour tree
 *
 * A bot's legs, eyes and weapon can each be put to work alone, one action of each kind at a time. An action takes that
 * part over from the bot's own choices, and with `manual` set in `RingerControl` it makes no others. Starting the action
 * that is running already changes nothing, so a tree may do so on every tick. Read what the bot knows with
 * `ringer_bot_get_beliefs`. An action fails if the bot dies, or if its player leaves or is lost for 5 seconds.
 */

// Go to within `radius` of the place or player, whatever the leash. It is then completed, and fails if there is no way.
#define RINGER_ACTION_WALK 0
// Look at the place or player, unless it is fighting. It goes on until stopped, and has arrived while the view is there.
#define RINGER_ACTION_LOOK 1
// Choose a weapon, aim and fire at the player, of any team, whenever it is in view. It is completed when that dies.
#define RINGER_ACTION_ENGAGE 2

// Something for one part of a bot to do.
typedef struct {
    uint32_t size;
    // One of `RINGER_ACTION_*`. Default: walk.
    uint32_t kind;
    // A position for the player's origin, or a point to look at.
    RingerVec3 place;
    // Or a player, wherever the bot believes that it is. Default: `RINGER_NONE`.
    uint32_t player;
    // For a walk. Default: 0.
    float radius;
} RingerAction;

// Fills in a walk to the origin.
RingerStatus ringer_action_init(RingerAction *action, uint32_t size);

// Starts an action, in place of the bot's last of that kind.
RingerStatus ringer_action_start(RingerSession *session, RingerBot bot, const RingerAction *action);

// Ends and forgets the bot's action of one of the kinds `RINGER_ACTION_*`, if it has one.
RingerStatus ringer_action_stop(RingerSession *session, RingerBot bot, uint32_t kind);

// Sets `progress` to one of `RINGER_PROGRESS_*` for the bot's latest action of a kind: none, underway, arrived, completed
// or failed.
RingerStatus ringer_action_poll(RingerSession *session,
                                RingerBot bot,
                                uint32_t kind,
                                uint32_t *progress);

// Sets `sees` to 1 if a point is in the bot's view, going by the doors and the smoke that it knows of, and else to 0.
RingerStatus ringer_bot_can_see(RingerSession *session, RingerBot bot, const RingerVec3 *point, uint32_t *sees);

/***********************************************************************************************************************
 * Chat
 *
 * Pass on what people type, and the bots obey orders and answer questions. Names and chat may hold any bytes: what is
 * not UTF-8 is read as Latin-1, and colour codes (`^1`) are dropped.
 */

// Said to everyone, and so never an order.
#define RINGER_CHAT_ALL 0
// Said to the speaker's team.
#define RINGER_CHAT_TEAM 1
// Said to one player.
#define RINGER_CHAT_PRIVATE 2

// A line that a bot wants said.
typedef struct {
    uint32_t size;
    // The bot's player.
    uint32_t player;
    // `RINGER_CHAT_ALL` or `RINGER_CHAT_TEAM`.
    uint32_t reach;
    // One line of UTF-8, ending in a zero. It may hold players' names, so treat it as their text.
    char text[128];
} RingerRemark;

// Sets the name by which a player, person or bot, can be spoken to and of. The first 47 bytes are kept.
RingerStatus ringer_chat_set_name(RingerSession *session, uint32_t player, const char *name);

// Tells the bots what a player has said. `reach` is one of `RINGER_CHAT_*`, and `listener` the player that a private line
// is for. Only people in a team game can give orders, and only to their own side.
RingerStatus ringer_chat_tell(RingerSession *session,
                              uint32_t speaker,
                              uint32_t reach,
                              uint32_t listener,
                              const char *text);

// Has the bots understand and speak a language that is built in: `en`, as they do at first, or `de`. Set `ascii` to 1 if
// your game cannot show other letters, and the bots spell around them. Names stay as they were given.
RingerStatus ringer_chat_set_language(RingerSession *session,
                                      const char *language,
                                      uint32_t ascii);

// As `ringer_chat_set_language`, with the bytes of a phrasebook: a TOML file of up to 256 KiB, which docs/phrasebooks.md
// describes. A fault gives `RINGER_STATUS_INVALID`, and the message names its line and key.
RingerStatus ringer_chat_set_phrasebook(RingerSession *session,
                                        const void *bytes,
                                        size_t length,
                                        uint32_t ascii);

// Lists what the bots said in the last step: at most 32 lines.
RingerStatus ringer_chat_get_remarks(RingerSession *session,
                                     RingerRemark *remarks,
                                     uint32_t capacity,
                                     uint32_t stride,
                                     uint32_t *count);

/***********************************************************************************************************************
 * Rosters
 *
 * Names, models and personalities for bots, from a TOML file with a `[[bot]]` table for each.
 */

// One bot of a roster. Its name and model hold no control character, backslash, quotation mark or semicolon.
typedef struct {
    uint32_t size;
    // NUL-terminated, and unique in the roster, ignoring letter case.
    char name[32];
    // NUL-terminated; empty for your default model.
    char model[64];
    // To add to the skill that you would give it, from -4 to 4.
    float skill_offset;
    // As in `RingerBotSettings`.
    float aggression;
    // As in `RingerBotSettings`.
    float reaction;
    // As in `RingerBotSettings`.
    float hand;
    // As in `RingerBotSettings`.
    uint32_t favourite_weapons;
} RingerCharacter;

// Lists the bots of a roster file of up to a megabyte, or with null `bytes` the 16 of the built-in one. `rules` name the
// weapons, and may be null for Quake 3's. An error names the line.
RingerStatus ringer_roster_read(const void *bytes,
                                size_t length,
                                const RingerRules *rules,
                                RingerCharacter *characters,
                                uint32_t capacity,
                                uint32_t stride,
                                uint32_t *count,
                                RingerError *error);

/***********************************************************************************************************************
 * Keeping a server full
 *
 * Filling is topping a server up with bots. Describe who is connected, and the library advises one bot to add or
 * remove. Spectators do not count, teams stay even, a slot is kept free for a person, a bot that is out of the round
 * is the first to go, and one that carries an objective the last. It needs no session.
 */

// A person.
#define RINGER_OCCUPANT_PERSON 0
// A bot that was added on advice, and may be removed on advice.
#define RINGER_OCCUPANT_FILLER 1
// Any other bot: it counts as a player, and stays.
#define RINGER_OCCUPANT_GUEST 2

// One occupied client slot.
typedef struct {
    uint32_t size;
    // The player's id.
    uint32_t player;
    // One of `RINGER_OCCUPANT_*`.
    uint32_t occupant;
    // One of `RINGER_TEAM_*`, or `RINGER_NONE` for a spectator and for someone who is still connecting. To make
    // room for a person whom `most_players` keeps waiting, give the team that they want.
    uint32_t team;
    // Among otherwise equal filler bots, the one with the lowest score is removed first.
    int32_t score;
    // 1 if it carries an objective.
    uint32_t carrying;
    // 1 if it is on a team but out of play, as until the next round. While a person is, bots in play stay unless
    // their slots or places are needed.
    uint32_t out;
} RingerSeat;

// A server, and how full it should be.
typedef struct {
    uint32_t size;
    // Players, people and bots together, up to 4,096. In a team game it is rounded up to an even number.
    uint32_t wanted;
    // Clients that the server can hold, spectators too, up to 4,096.
    uint32_t slots;
    // 1 in a game of red against blue.
    uint32_t teams;
    // Everyone who is connected.
    const RingerSeat *seats;
    uint32_t seat_count;
    uint32_t seat_stride;
    // The most that the game lets play at once, such as 2 in a duel, up to 4,096; 0 for no limit.
    uint32_t most_players;
    // Reserved for a later release.
    uint32_t reserved;
} RingerFilling;

// At most one change. Make it, and ask again.
typedef struct {
    uint32_t size;
    // The team to add a bot to, or `RINGER_NONE`.
    uint32_t add_to_team;
    // The filler to remove, or `RINGER_NONE`.
    uint32_t remove_player;
    // The players that it is aiming for, after evening the teams, keeping a slot free and `most_players`.
    uint32_t target;
} RingerAdvice;

// Fills in a person in slot 0, on no team.
RingerStatus ringer_seat_init(RingerSeat *seat, uint32_t size);

// Fills in an empty server that wants nobody.
RingerStatus ringer_filling_init(RingerFilling *filling, uint32_t size);

// Says what to change next. Any thread.
RingerStatus ringer_filling_advise(const RingerFilling *filling,
                                   RingerAdvice *advice,
                                   uint32_t size,
                                   RingerError *error);

/***********************************************************************************************************************
 * Checkpoints
 *
 * A copy of all that changes in a session. Once it is put back, the same snapshots give the same commands again.
 */

// A session's state at one moment. It never changes. Any number of threads at once.
typedef struct RingerCheckpoint RingerCheckpoint;

// Copies the session's state. A failure's message is kept by the session.
RingerStatus ringer_checkpoint_create(RingerSession *session, RingerCheckpoint **checkpoint);

// Puts the session back as it was, its time too. The checkpoint must be of this session, and can be used again.
// Handles given out since it was made are stale from then on. A recording drops what came after it, and the rewind
// window is emptied. Restoring a checkpoint that lies in such a dropped part ends the recording.
RingerStatus ringer_checkpoint_restore(RingerSession *session, const RingerCheckpoint *checkpoint);

// Frees the checkpoint.
RingerStatus ringer_checkpoint_destroy(RingerCheckpoint *checkpoint);

/***********************************************************************************************************************
 * Saved games
 *
 * A session as bytes, to put in your own save file. They hold the bots with their settings and orders, your paths and
 * your changes to the world, which every later release opens. With those goes the exact state of the bots' minds, which
 * only the same build uses.
 */

// Leaves the exact state out of a save, which is then far smaller; or passes over it in a load. That state is trusted
// once its checksum holds, and a forged one can poison or stall the session, so use this for a stranger's save.
#define RINGER_SAVE_DURABLE_ONLY 1
// Loads a save that was made under other rules, as after a patch to your game.
#define RINGER_SAVE_OTHER_RULES 2

// The session gives the commands that the saved one would have given. After any other, the bots have fresh minds.
#define RINGER_RESUMED_EXACT 0
// It was saved or loaded with `RINGER_SAVE_DURABLE_ONLY`.
#define RINGER_RESUMED_DURABLE_ONLY 1
// Another build of the library made the save.
#define RINGER_RESUMED_OTHER_BUILD 2
// The session's rules, limits, budgets or navigation are not those of the saved one.
#define RINGER_RESUMED_OTHER_SETUP 3

// What came of loading a saved game.
typedef struct {
    uint32_t size;
    // One of `RINGER_RESUMED_*`.
    uint32_t kind;
    // Of the last snapshot before the save. Go on with the same clock, since orders end by it.
    int64_t time_ms;
    // Sections that had baked navigation and no solids, and have lost it: remove them, and load them again. It is 0
    // after `RINGER_RESUMED_EXACT`.
    uint32_t empty_sections;
    uint32_t reserved;
} RingerResumption;

// Writes the session as an output array, and changes nothing in it. Asking for the length takes as long as saving.
// `flags` is 0, or any of `RINGER_SAVE_*`.
RingerStatus ringer_session_save(RingerSession *session,
                                 uint32_t flags,
                                 void *bytes,
                                 uint32_t capacity,
                                 uint32_t *length);

// Replaces all that is in the session, and its seed, with a save of one that had the same level and rules. Handles are
// valid or stale as they were at the save. It empties the rewind window, and ends a recording that has any frames.
// `flags` is 0, or any of `RINGER_SAVE_*`, and `resumption` may be null. A save that is refused gives
// `RINGER_STATUS_BAD_SAVE`.
RingerStatus ringer_session_load(RingerSession *session,
                                 const void *bytes,
                                 size_t length,
                                 uint32_t flags,
                                 RingerResumption *resumption,
                                 uint32_t size);

/***********************************************************************************************************************
 * Recording
 *
 * While a session records, each snapshot that you submit becomes a frame of the replay's movie: its record of the
 * world's state. Recording needs no bots and no steps. The bytes go to a file, or wait for you to drain them, in
 * blocks of under five seconds. A file error ends the recording, and never fails a frame: `ringer_recorder_get_status`
 * reports it.
 *
 * Names and chat come from `ringer_chat_set_name` and `ringer_chat_tell`; tell it the lines that bots say too.
 */

// None has been started, or the last has been stopped.
#define RINGER_RECORDER_STOPPED 0
// Snapshots are being recorded.
#define RINGER_RECORDER_RECORDING 1
// The movie has a gap here. An exact log carries on.
#define RINGER_RECORDER_PAUSED 2
// It has ended by itself, as on a full disk. The blocks from before can be played.
#define RINGER_RECORDER_FAILED 3

// The match itself. A session starts in this phase.
#define RINGER_PHASE_MATCH 0
// Play that does not count. Mining keeps it apart.
#define RINGER_PHASE_WARMUP 1
// The match has been decided.
#define RINGER_PHASE_OVER 2

// What a recording is started with.
typedef struct {
    uint32_t size;
    // 1 to log every input too, so that the bots can be run again. Such a recording must start before anything else
    // is done with the session. Default: 0.
    uint32_t exact_log;
    // The time of day, in milliseconds since 1970, for exports. Default: 0, for unknown.
    int64_t started_at_ms;
    // The file to write, which is replaced if it exists. Default: null, to drain the bytes yourself.
    const char *path;
    // What mining and exports call the level. Default: null.
    const char *map;
    // The recording fails if more bytes than this are left undrained. Default: 64 MiB.
    uint32_t max_waiting;
    // Reserved for a later release.
    uint32_t reserved;
} RingerRecorderSettings;

// How the latest recording is going.
typedef struct {
    uint32_t size;
    // One of `RINGER_RECORDER_*`.
    uint32_t state;
    // The length of the replay so far, in bytes.
    uint64_t length;
    // The bytes that are ready to be drained.
    uint64_t waiting;
} RingerRecorderStatus;

// Something of your own to be kept in the replay, and to be undone in a rewind.
typedef struct {
    uint32_t size;
    // Whom it concerns. Default: `RINGER_NONE`.
    uint32_t player;
    // Its type, such as "door_opened": 1 to 255 bytes.
    const char *name;
    // Any bytes. It may be null if there are none.
    const void *payload;
    // Up to 65,536.
    uint32_t payload_length;
    // Any number of your own.
    int32_t amount;
    RingerVec3 position;
    float pitch;
    float yaw;
    float roll;
} RingerHostEvent;

// Fills in the settings for a movie that you drain.
RingerStatus ringer_recorder_settings_init(RingerRecorderSettings *settings, uint32_t size);

// Starts a replay by storing the level's geometry, which takes some milliseconds. `settings` may be null, for the
// defaults.
RingerStatus ringer_recorder_start(RingerSession *session, const RingerRecorderSettings *settings);

// Leaves snapshots, chat and events out of the movie until it is resumed.
RingerStatus ringer_recorder_pause(RingerSession *session);

// Carries on with the next snapshot.
RingerStatus ringer_recorder_resume(RingerSession *session);

// Finishes the replay, if there is one; drain once more afterwards. If the recording has failed, this says why.
// Destroying the session finishes a file too.
RingerStatus ringer_recorder_stop(RingerSession *session);

// Tells how the recording is going.
RingerStatus ringer_recorder_get_status(RingerSession *session, RingerRecorderStatus *status, uint32_t size);

// Takes up to `capacity` waiting bytes; `count` is 0 when there are none. Keep all that you take, in order: after a
// rewind, later bytes tell a reader to skip the part that was undone.
RingerStatus ringer_recorder_drain(RingerSession *session, void *bytes, uint32_t capacity, uint32_t *count);

// Says which of `RINGER_PHASE_*` the snapshots from now on belong to.
RingerStatus ringer_recorder_set_phase(RingerSession *session, uint32_t phase);

// Fills in an event at the level's origin, which still needs a name.
RingerStatus ringer_host_event_init(RingerHostEvent *event, uint32_t size);

// Adds an event of your own to the next frame. With neither a recording nor a rewind window, nothing is kept.
RingerStatus ringer_recorder_add_event(RingerSession *session, const RingerHostEvent *event);

/***********************************************************************************************************************
 * Playing replays
 *
 * A replay needs neither its level nor a session. Every intact block of a truncated or damaged file can be played.
 */

// `player` first appeared in a snapshot.
#define RINGER_NOTE_JOIN 64
// `player` was no longer in it.
#define RINGER_NOTE_LEAVE 65
// `player` said `text`.
#define RINGER_NOTE_CHAT 66
// `player` said `text` to the team.
#define RINGER_NOTE_TEAM_CHAT 67
// `amount`, one of `RINGER_PHASE_*`, began.
#define RINGER_NOTE_PHASE 68
// A `RingerHostEvent`, whose name is `text`.
#define RINGER_NOTE_HOST 69

// A recording, open for playing. One caller at a time.
typedef struct RingerReplay RingerReplay;

// What a replay holds.
typedef struct {
    uint32_t size;
    // 1 if it was never finished, or its end is missing.
    uint32_t truncated;
    // The time of its first frame, on the clock of the host that recorded it.
    int64_t first_ms;
    // The time of its last frame.
    int64_t last_ms;
    // How many blocks are lost to damage.
    uint32_t damaged_blocks;
    // 0 or 1.
    uint32_t has_exact_log;
    // The map's name. Valid until the replay is destroyed.
    const char *map;
    // The build of the library that recorded it. Valid until the replay is destroyed.
    const char *build;
} RingerReplayInfo;

// What a replay holds about a player besides its `RingerPlayer`: its name and, for a bot, what it was doing.
typedef struct {
    uint32_t size;
    // The phase of the match: one of `RINGER_PHASE_*`.
    uint32_t phase;
    // One of `RINGER_ACTIVITY_*`; `RINGER_NONE` unless it is one of Ringer's bots.
    uint32_t activity;
    // Whom that bot is fighting, or `RINGER_NONE`.
    uint32_t enemy;
    // 1 if it is going somewhere.
    uint32_t has_goal;
    // Where, to within 8 Quake units.
    RingerVec3 goal;
    // The player's name, NUL-terminated.
    char name[64];
} RingerCaption;

// Something that was recorded. The fields that `RingerEvent` has mean what they do there.
typedef struct {
    uint32_t size;
    // One of `RINGER_EVENT_*` or `RINGER_NOTE_*`, or a later release's.
    uint32_t kind;
    // The time of the snapshot that it came with.
    int64_t time_ms;
    // Never null, and often empty.
    const char *text;
    // Not to be read if its length is 0.
    const void *payload;
    uint32_t payload_length;
    uint32_t player;
    uint32_t other;
    uint32_t weapon;
    uint32_t item;
    int32_t amount;
    uint32_t cause;
    RingerVec3 position;
    // The rotation of a host's event. In a replay, a game event has its player's view here.
    float pitch;
    float yaw;
    float roll;
    // Reserved for a later release.
    uint32_t reserved;
} RingerReplayEvent;

// The result of running a replay's bots again from its exact log.
typedef struct {
    uint32_t size;
    // 1 if every command was the same, to the end of the log.
    uint32_t identical;
    // How many frames were compared.
    uint64_t frames;
    // The time of the first command that differed.
    int64_t time_ms;
    // The player whose command that was, or `RINGER_NONE`: then either all were the same, or the log is damaged.
    uint32_t player;
    // 0 if another build made the log, whose bots may well think otherwise.
    uint32_t same_build;
} RingerVerdict;

// Opens a replay's bytes. `space` says how you will see it, and may be null.
RingerStatus ringer_replay_create(const void *bytes,
                                  size_t length,
                                  const RingerSpace *space,
                                  RingerReplay **replay,
                                  RingerError *error);

// Reads a file, and opens it likewise.
RingerStatus ringer_replay_create_from_file(const char *path,
                                            const RingerSpace *space,
                                            RingerReplay **replay,
                                            RingerError *error);

// Frees the replay.
RingerStatus ringer_replay_destroy(RingerReplay *replay);

// Fetches the latest failure of a call on this replay.
RingerStatus ringer_replay_get_error(const RingerReplay *replay, RingerError *error);

// Describes the replay, after checking every block.
RingerStatus ringer_replay_get_info(RingerReplay *replay, RingerReplayInfo *info, uint32_t size);

// Fills `snapshot` with the world at any time, interpolating between frames. Times may come in any order, and the
// lists are valid until the next sample. Outside the recording and in its gaps the world stands still. Velocities are
// derived from the movement to the next frame. Events, timers, most flags and the ammunition of weapons not in hand
// are left out.
RingerStatus ringer_replay_sample(RingerReplay *replay, double time_ms, RingerSnapshot *snapshot, uint32_t size);

// Describes a player as of the last sample.
RingerStatus ringer_replay_get_caption(RingerReplay *replay, uint32_t player, RingerCaption *caption, uint32_t size);

// Lists the events after one time and up to another, the oldest first. Their texts and payloads are valid until this
// is next called.
RingerStatus ringer_replay_get_events(RingerReplay *replay,
                                      int64_t after_ms,
                                      int64_t until_ms,
                                      RingerReplayEvent *events,
                                      uint32_t capacity,
                                      uint32_t stride,
                                      uint32_t *count);

// Runs the bots again from the exact log, and compares each command. Without a log that this build can read, the
// status is `RINGER_STATUS_NOT_FOUND`.
RingerStatus ringer_replay_verify(RingerReplay *replay, RingerVerdict *verdict, uint32_t size);

/***********************************************************************************************************************
 * Rewinding
 *
 * With a window set, a snapshot that you submit may first make a checkpoint. A rewind puts the
 * session back to just before such a snapshot, including the bots' memories, paths and RNGs, and drops what was
 * recorded since. Put your own game back, submit that moment again, and play on.
 */

// Keeps checkpoints for the last `window_ms`, at least `interval_ms` apart. An interval of 0 makes one at every frame.
// A window of 0, as at first, keeps none. Once the window has filled, a frame allocates nothing for it.
RingerStatus ringer_rewind_set_window(RingerSession *session, uint32_t window_ms, uint32_t interval_ms);

// Drops the oldest checkpoints to keep the window, with your blobs, within `bytes`. It is 256 MiB at first.
RingerStatus ringer_rewind_set_limit(RingerSession *session, uint64_t bytes);

// Gives the memory that the window has taken.
RingerStatus ringer_rewind_get_size(RingerSession *session, uint64_t *bytes);

// Gives the times of the oldest and newest checkpoints, or `RINGER_STATUS_NOT_FOUND`. If the newest is the time of
// the snapshot that you have just submitted, a blob can be kept with it.
RingerStatus ringer_rewind_get_span(RingerSession *session, int64_t *oldest_ms, int64_t *newest_ms);

// Keeps bytes of your own, such as your game's state, with the checkpoint that the last snapshot made. If it made
// none, or they are too many for the window's limit, the status is `RINGER_STATUS_NOT_FOUND`.
RingerStatus ringer_rewind_keep_blob(RingerSession *session, const void *bytes, uint32_t length);

// Goes back to the newest checkpoint at or before `time_ms`. `snapshot` is filled with the world as you gave it then;
// its lists are valid until the next rewind. Handles given out since that moment are stale from now on.
RingerStatus ringer_rewind_to(RingerSession *session, int64_t time_ms, RingerSnapshot *snapshot, uint32_t size);

// Lists what the last rewind took back, the newest first: snapshots' events, chat, and events of your own. Their
// texts and payloads are valid until the next rewind.
RingerStatus ringer_rewind_get_undone(RingerSession *session,
                                      RingerReplayEvent *events,
                                      uint32_t capacity,
                                      uint32_t stride,
                                      uint32_t *count);

// Copies out the blob of the checkpoint that the last rewind went to. The count is 0 if it had none.
RingerStatus ringer_rewind_get_blob(RingerSession *session, void *bytes, uint32_t capacity, uint32_t *count);

/***********************************************************************************************************************
 * Pages, mining and export
 *
 * Mining is gathering statistics, heatmaps and highlights from many replays. Each of these calls returns text that the
 * library owns, which is valid until the next of them is called on the same object.
 */

// CSV, with a header row.
#define RINGER_EXPORT_CSV 0
// JSON Lines: an object on each line.
#define RINGER_EXPORT_JSON_LINES 1
// `time#type#x_y_z#pitch_yaw_roll`, with the time in seconds.
#define RINGER_EXPORT_LINES 2
// On each line, a body for you to post to Google Analytics 4's Measurement Protocol. Events only.
#define RINGER_EXPORT_ANALYTICS 3

// Tables, for a terminal.
#define RINGER_REPORT_TEXT 0
// One JSON object.
#define RINGER_REPORT_JSON 1
// An HTML page with charts and heatmaps.
#define RINGER_REPORT_PAGE 2

// Accumulates statistics over any number of replays. One caller at a time.
typedef struct RingerMiner RingerMiner;

// What to export.
typedef struct {
    uint32_t size;
    // One of `RINGER_EXPORT_*`. Default: CSV.
    uint32_t format;
    // 0, the default, for events; otherwise the living players' positions, this far apart.
    uint32_t positions_every_ms;
    // Reserved for a later release.
    uint32_t reserved;
    // Unless it is null, names are replaced by a hash that is keyed with this secret, and chat and payloads are left
    // out.
    const char *secret;
} RingerExportSettings;

// Makes one HTML page that plays the replay in a browser, with no network.
RingerStatus ringer_replay_make_page(RingerReplay *replay, const char **html);

// Fills in the settings for events as CSV.
RingerStatus ringer_export_settings_init(RingerExportSettings *settings, uint32_t size);

// Makes rows of events or positions, in the space of the host that recorded them. `settings` may be null.
RingerStatus ringer_replay_export(RingerReplay *replay, const RingerExportSettings *settings, const char **text);

// Makes a miner that has seen no replay.
RingerStatus ringer_miner_create(RingerMiner **miner, RingerError *error);

// Frees the miner.
RingerStatus ringer_miner_destroy(RingerMiner *miner);

// Fetches the latest failure of a call on this miner.
RingerStatus ringer_miner_get_error(const RingerMiner *miner, RingerError *error);

// Adds a replay's statistics. `name` is what the report calls it.
RingerStatus ringer_miner_add(RingerMiner *miner, RingerReplay *replay, const char *name);

// Reports on all that has been added, as one of `RINGER_REPORT_*`.
RingerStatus ringer_miner_report(RingerMiner *miner, uint32_t form, const char **text);

/***********************************************************************************************************************
 * Quake 3 demos
 *
 * For a module inside a Quake 3 server: records the game as a demo that the game's own client plays, and as a multiview
 * recording, from which `ringer demo cut` makes a demo for any player. It needs no session. Give it every configstring,
 * then each change and each server command as they come, and each frame once the game has run it. Both files are
 * written once a second, and can be used however the process ends. Texts here are the game's bytes, and need not be UTF-8.
 */

// A match that is being recorded. One caller at a time.
typedef struct RingerDemo RingerDemo;

// Where a match is recorded to. Files that are there are replaced.
typedef struct {
    uint32_t size;
    // The server's protocol, which is the number in a demo's extension: from 66 to 999. Default: 68.
    uint32_t protocol;
    // The demo's file. It must be given.
    const char *demo_path;
    // The multiview recording's file. It must be given.
    const char *multiview_path;
} RingerDemoSettings;

// What a frame has besides its entities and player states.
typedef struct {
    uint32_t size;
    // The server's time, later than in the frame before.
    int32_t time_ms;
    // A bit for each client that is in the game.
    uint64_t clients;
    // The one of those through whose eyes the demo looks. It may change from frame to frame.
    uint32_t viewer;
    // The bytes from one `gentity_t` to the next, at least 432.
    uint32_t entity_size;
    // The bytes from one `playerState_t` to the next, at least 452.
    uint32_t player_size;
    // Zero.
    uint32_t reserved;
} RingerDemoFrame;

// Fills in the defaults.
RingerStatus ringer_demo_settings_init(RingerDemoSettings *settings, uint32_t size);

// Fills in zeros.
RingerStatus ringer_demo_frame_init(RingerDemoFrame *frame, uint32_t size);

// Makes both files. One that cannot be made gives `RINGER_STATUS_FILE`.
RingerStatus ringer_demo_create(const RingerDemoSettings *settings, RingerDemo **demo, RingerError *error);

// Frees it, after finishing its files if that has not been done.
RingerStatus ringer_demo_destroy(RingerDemo *demo);

// Fetches the latest failure of a call on it.
RingerStatus ringer_demo_get_error(const RingerDemo *demo, RingerError *error);

// Sets a configstring, from 0 to 1023. Setting one to what it is adds nothing to the files.
RingerStatus ringer_demo_set_configstring(RingerDemo *demo, uint32_t index, const char *text);

// Adds a server command for a client, from 0 to 63, or with -1 for all. It is part of the next frame.
RingerStatus ringer_demo_add_command(RingerDemo *demo, int32_t client, const char *text);

// Records a frame from the arrays that the game gave to `trap_LocateGameData`, whose lengths are in bytes. The players
// must reach the last of the frame's clients. After `RINGER_STATUS_FILE`, or `RINGER_STATUS_FULL` for more configstrings
// than a client can take, the recording has ended; what was written before can be used.
RingerStatus ringer_demo_add_frame(RingerDemo *demo,
                                   const RingerDemoFrame *frame,
                                   const void *entities,
                                   size_t entities_length,
                                   const void *players,
                                   size_t players_length);

// Writes the rest, and the end of both files. Nothing can be added afterwards.
RingerStatus ringer_demo_finish(RingerDemo *demo);

/***********************************************************************************************************************
 * Kinds of move
 */

// Jumping up and across, with a sprint or a second jump if the rules have them; and mantling.
#define RINGER_ABILITY_JUMP 1
// Walking off edges.
#define RINGER_ABILITY_DROP 2
// Going where there is no room to stand.
#define RINGER_ABILITY_CROUCH 4
// Going through deep water.
#define RINGER_ABILITY_SWIM 8
// Doors, and the switches that open them.
#define RINGER_ABILITY_DOORS 16
// Being thrown by pads.
#define RINGER_ABILITY_PADS 32
// Going through teleporters.
#define RINGER_ABILITY_TELEPORTERS 64
// Lifts, platforms, trains and ladders.
#define RINGER_ABILITY_RIDES 128
// Being thrown by one's own splash.
#define RINGER_ABILITY_ROCKET_JUMP 256
// Links that the host added.
#define RINGER_ABILITY_CUSTOM 512
// Gaps that take a strafe-jump. It is off by default, and needs `RINGER_ABILITY_JUMP` too.
#define RINGER_ABILITY_STRAFE_JUMP 1024

// On foot, steps and slopes included.
#define RINGER_TRAVEL_WALK 0
// Crouched.
#define RINGER_TRAVEL_CROUCH 1
// Diving, rising and climbing out too.
#define RINGER_TRAVEL_SWIM 2
// Through a door.
#define RINGER_TRAVEL_DOOR 3
// Off an edge.
#define RINGER_TRAVEL_DROP 4
// With a jump from here.
#define RINGER_TRAVEL_JUMP 5
// Thrown by a pad.
#define RINGER_TRAVEL_PAD 6
// Through a teleporter.
#define RINGER_TRAVEL_TELEPORT 7
// Standing on a lift, a platform or a train.
#define RINGER_TRAVEL_RIDE 8
// Pushing a button, or stepping into a trigger.
#define RINGER_TRAVEL_PRESS 9
// Shooting a switch.
#define RINGER_TRAVEL_SHOOT 10
// With a rocket jump from here.
#define RINGER_TRAVEL_ROCKET_JUMP 11
// By a link that the host added.
#define RINGER_TRAVEL_CUSTOM 12
// The path ends here.
#define RINGER_TRAVEL_ARRIVE 13
// With a jump from here that needs a sprint's speed.
#define RINGER_TRAVEL_SPRINT_JUMP 14
// With a jump from here, and a second one at its top.
#define RINGER_TRAVEL_DOUBLE_JUMP 15
// Climbing on to the ledge ahead, with a jump first if it is higher than the rules' `mantle_height`.
#define RINGER_TRAVEL_MANTLE 16
// Up or down a ladder, at the waypoint's `edge`.
#define RINGER_TRAVEL_CLIMB 17
// With a circle jump from here, and strafing in the air. Only a request with `RINGER_ABILITY_STRAFE_JUMP` gets one, and
// `ringer_mesh_get_links` leaves them out.
#define RINGER_TRAVEL_STRAFE_JUMP 18

/***********************************************************************************************************************
 * Paths
 *
 * The bots' navigation, for your own use. Ask for a path, and poll it after each step until it is no longer computing.
 * An ordinary one is answered by the next step.
 */

// Step again.
#define RINGER_PATH_COMPUTING 0
// Its waypoints lead to the goal.
#define RINGER_PATH_VALID 1
// The goal cannot be reached with those abilities.
#define RINGER_PATH_NO_PATH 2
// Something has come in its way since it was found: call `ringer_path_repath`.
#define RINGER_PATH_NEEDS_REPATHING 3

// Where a path should lead.
typedef struct {
    uint32_t size;
    // The start, as a player's origin.
    RingerVec3 from;
    // The destination, as a player's origin.
    RingerVec3 to;
    // The clearance to keep, where there is space, between the player's box and walls or ledges: 0 to 4,096 Quake
    // units. Default: 0.
    float radius;
    // The moves that it may use besides walking: any of `RINGER_ABILITY_*`. Default: all but the rocket jump.
    uint32_t abilities;
    // For each kind of area, what crossing it costs as a multiple of its time: 0.1 to 100, or `RINGER_COST_FORBIDDEN`.
    // Default: 1 for each.
    float area_costs[16];
    // Whose body and moves it is for: 0, or one of the classes that `ringer_rules_set_class` has made. Default: 0.
    uint32_t class_number;
} RingerPathRequest;

// Names a path in its session. Never 0.
typedef uint64_t RingerPath;

// A path's state and summary.
typedef struct {
    uint32_t size;
    // One of `RINGER_PATH_*`.
    uint32_t state;
    // How long following it should take, if it is valid.
    float seconds;
    // How many `ringer_path_get_waypoints` would list.
    uint32_t waypoint_count;
} RingerPathInfo;

// A corner of a path.
typedef struct {
    uint32_t size;
    // For the player's origin.
    RingerVec3 position;
    // How far from it one may pass: the radius that was asked for, or less where it is tight.
    float radius;
    // How to go on from here: one of `RINGER_TRAVEL_*`.
    uint32_t travel;
    // For `RINGER_TRAVEL_CUSTOM`, the link's tag; else 0. This and the next two hold only while the path is valid.
    uint64_t tag;
    // For a jump or a drop, where the run from `position` leaves the ground. For a switch, the point in front of its
    // door, to go to next.
    RingerVec3 edge;
    // For `RINGER_TRAVEL_PRESS` and `_SHOOT`, what to walk into or shoot at.
    RingerVec3 switch_target;
} RingerWaypoint;

// Fills in a request that may use the usual moves. Set `from` and `to`.
RingerStatus ringer_path_request_init(RingerPathRequest *request, uint32_t size);

// Asks for a path. It counts against the session's `max_paths` until it is released.
RingerStatus ringer_path_find(RingerSession *session, const RingerPathRequest *request, RingerPath *path);

// Asks for a path that starts where an earlier one ends, with the same class, radius, abilities and costs. That one
// stays yours.
RingerStatus ringer_path_find_onward(RingerSession *session,
                                     RingerPath earlier,
                                     const RingerVec3 *to,
                                     RingerPath *path);

// Asks for a path again, under the same handle, from a new start.
RingerStatus ringer_path_repath(RingerSession *session, RingerPath path, const RingerVec3 *from);

// Lists the paths whose state has changed since they were last listed, so that you need not poll them all.
// Asking for only the count, or giving too little room, leaves them for next time.
RingerStatus ringer_path_poll_changed(RingerSession *session, RingerPath *paths, uint32_t capacity, uint32_t *count);

// Reads a path's state.
RingerStatus ringer_path_poll(RingerSession *session, RingerPath path, RingerPathInfo *info, uint32_t size);

// Lists a path's waypoints, from its start.
RingerStatus ringer_path_get_waypoints(RingerSession *session,
                                       RingerPath path,
                                       RingerWaypoint *waypoints,
                                       uint32_t capacity,
                                       uint32_t stride,
                                       uint32_t *count);

// Releases a path, finished or not.
RingerStatus ringer_path_release(RingerSession *session, RingerPath path);

/***********************************************************************************************************************
 * Crowds
 *
 * The bots' local avoidance, for characters of your own. Give each a path, and in every frame ask for their
 * velocities: they follow their paths, keep clear of each other, queue at doors and give way. You do the moving.
 */

// It has no path, or its path's goal cannot be reached.
#define RINGER_CROWD_NO_PATH 0
// It is on its way.
#define RINGER_CROWD_MOVING 1
// It is queueing or giving way, or its path is still computing.
#define RINGER_CROWD_WAITING 2
// An off-mesh link, such as a jump, starts at `waypoint`. Take the character over it yourself, and then call
// `ringer_path_repath`.
#define RINGER_CROWD_AT_LINK 3
// It has come to its goal. It still steps aside for others, and goes back.
#define RINGER_CROWD_ARRIVED 4

// One character, as it is now.
typedef struct {
    uint32_t size;
    // The class that gives the size of one without a path. One with a path is of its path's class. Default: 0.
    uint32_t class_number;
    // The path that it follows, which no other agent has. Default: 0, for someone who is only to be avoided, such as
    // a player.
    RingerPath path;
    // As a player's origin.
    RingerVec3 origin;
    // Units a second.
    RingerVec3 velocity;
    // Its top speed, up to 5,000 Quake units a second. Default: 0, for its class's `run_speed`.
    float speed;
    // Reserved for a later release.
    uint32_t reserved;
} RingerCrowdAgent;

// What one character should do in this frame.
typedef struct {
    uint32_t size;
    // One of `RINGER_CROWD_*`.
    uint32_t state;
    // The horizontal velocity to take, whatever the state.
    RingerVec3 velocity;
    // The index, among its path's waypoints, of the one that it is making for.
    uint32_t waypoint;
} RingerCrowdMove;

// Fills in someone of class 0 who has no path, and stands at the level's origin.
RingerStatus ringer_crowd_agent_init(RingerCrowdAgent *agent, uint32_t size);

// Gives `count` moves, up to `RINGER_MAX_LIST`, in the agents' order, for a frame of 1 to 1,000 ms. That order makes no
// other difference. Each path remembers how far its agent has come. It is asked for again if it needs repathing, or its
// agent has been pushed off it, so step the session in every frame too.
RingerStatus ringer_crowd_steer(RingerSession *session,
                                const RingerCrowdAgent *agents,
                                uint32_t count,
                                uint32_t agent_stride,
                                uint32_t duration_ms,
                                RingerCrowdMove *moves,
                                uint32_t move_stride);

/***********************************************************************************************************************
 * A changing world
 *
 * These change one session's navigation, for its bots and your paths alike; the level and other sessions stay as they
 * were. At the next step, exactly the paths that a change touches turn to `RINGER_PATH_NEEDS_REPATHING`. A session
 * holds up to 65,536 obstacles, areas, sections and links together.
 */

// Names an obstacle in its session. Never 0.
typedef uint64_t RingerObstacle;

// Names a section in its session. Never 0.
typedef uint64_t RingerSection;

// An off-mesh link: a way from one place to another that only your game knows how to take, such as a ladder or a rope.
typedef struct {
    uint32_t size;
    // The start, as a player's origin, near the navmesh.
    RingerVec3 from;
    // The end, also near the navmesh, at any distance from the start.
    RingerVec3 to;
    // How long crossing it takes, 0 to 600. Default: 1.
    float seconds;
    // Any number. Waypoints that take the link carry it back to you.
    uint64_t tag;
} RingerLinkSettings;

// Names one of your links in its session. Never 0.
typedef uint64_t RingerLink;

// Adds a box that paths keep the whole player out of. It blocks neither sight nor shots. It is cut out of the navmesh
// over the next steps, within `rebuild_budget`, and paths avoid it from the first.
RingerStatus ringer_obstacle_add(RingerSession *session,
                                 const RingerVec3 *min,
                                 const RingerVec3 *max,
                                 RingerObstacle *obstacle);

// Gives an obstacle a new box. One that keeps moving is steered round, which costs far less than cutting it out, and is
// cut out again when it has kept still for 10 to 18 steps.
RingerStatus ringer_obstacle_move(RingerSession *session,
                                  RingerObstacle obstacle,
                                  const RingerVec3 *min,
                                  const RingerVec3 *max);

// Removes an obstacle. Paths that went round it stay valid.
RingerStatus ringer_obstacle_remove(RingerSession *session, RingerObstacle obstacle);

// Names a box of the level that paths can be kept out of. It starts loaded. To free memory too, see "Streaming".
RingerStatus ringer_section_add(RingerSession *session,
                                const RingerVec3 *min,
                                const RingerVec3 *max,
                                RingerSection *section);

// Loads a section from `ringer_section_add`, with 1, or unloads it, with 0. No path enters one that is unloaded.
RingerStatus ringer_section_set_loaded(RingerSession *session, RingerSection section, uint32_t loaded);

// Takes out a section from `ringer_section_load`; or forgets a box, whose ground is then always loaded.
RingerStatus ringer_section_remove(RingerSession *session, RingerSection section);

// Fills in a link that takes a second. Set `from` and `to`.
RingerStatus ringer_link_settings_init(RingerLinkSettings *settings, uint32_t size);

// Adds a one-way link, for bots and for paths that have `RINGER_ABILITY_CUSTOM`. Each end is put on the nearest floor.
// One that navigation lacks, such as a bare roof, is built over the next steps. It fails if an end has no floor.
RingerStatus ringer_link_add(RingerSession *session, const RingerLinkSettings *settings, RingerLink *link);

// Removes one of your links.
RingerStatus ringer_link_remove(RingerSession *session, RingerLink link);

// Sets `taking` to 1 and `tag` to the link's if a bot is at the start of one of your links or on its way along it, and
// otherwise both to 0. Ask after each step, and move its player yourself. The bot walks on once it stands within two
// player widths of the end. If that takes 1.5 s longer than the link's `seconds`, it looks for another way.
RingerStatus ringer_link_get_taken(RingerSession *session, RingerBot bot, uint32_t *taking, uint64_t *tag);

// Reports solids destroyed, by the numbers from `ringer_builder_get_last_solids`. Bots see and shoot through the gap
// at once. Navigation is rebuilt around it over the next steps, and the old is used until then.
RingerStatus ringer_solids_remove(RingerSession *session, uint32_t first, uint32_t count);

// As `ringer_solids_remove`, for every fixed solid that lies wholly within a box. `count`, which may be null, is set
// to how many do.
RingerStatus ringer_solids_remove_within(RingerSession *session,
                                         const RingerVec3 *min,
                                         const RingerVec3 *max,
                                         uint32_t *count);

// Gives 1 while navigation is still being rebuilt after a change, else 0. `ringer_mesh_poll` tells more.
RingerStatus ringer_solids_poll(RingerSession *session, uint32_t *rebuilding);

/***********************************************************************************************************************
 * Shaped obstacles and areas
 *
 * A shape counts as its outline seen from above, from its lowest point to its highest. An outline of more than 16
 * corners is widened a little to have 16.
 */

// A box at any angle.
#define RINGER_SHAPE_BOX 0
// A cylinder whose axis, before it is rotated, is upright.
#define RINGER_SHAPE_CYLINDER 1
// The convex hull of some points.
#define RINGER_SHAPE_CONVEX 2

// How many kinds of area there are. Kind 0 is all the ground that is not marked.
#define RINGER_MAX_AREA_KINDS 16

// As the cost of a kind of area: keep out of it. A path that starts in such ground leaves it by the shortest way.
#define RINGER_COST_FORBIDDEN -1.0

// A shape, placed in the world.
typedef struct {
    uint32_t size;
    // One of `RINGER_SHAPE_*`. Default: a box.
    uint32_t kind;
    // A convex shape's points, relative to `center`: 1 to 256 of them, packed. They are copied.
    const RingerVec3 *points;
    uint32_t point_count;
    // Its middle.
    RingerVec3 center;
    // Half of a box's size along each of its own axes.
    RingerVec3 half_extents;
    // A cylinder's radius.
    float radius;
    // A cylinder's whole height.
    float height;
    // Its rotation about `center`, as your engine's quaternion: x, y, z, w. Default: none, which is 0, 0, 0, 1.
    float rotation[4];
    uint32_t reserved;
} RingerShape;

// Names a marked area in its session. Never 0.
typedef uint64_t RingerArea;

// Fills in a box of no size at the origin, not rotated.
RingerStatus ringer_shape_init(RingerShape *shape, uint32_t size);

// As `ringer_obstacle_add`, for any shape.
RingerStatus ringer_obstacle_add_shape(RingerSession *session, const RingerShape *shape, RingerObstacle *obstacle);

// As `ringer_obstacle_move`, for any shape.
RingerStatus ringer_obstacle_move_shape(RingerSession *session, RingerObstacle obstacle, const RingerShape *shape);

// Marks the floor that is in a shape, or within a step of it, as a kind of ground from 1 to 15: a road, mud, danger.
// Where areas overlap, the highest kind holds. A kind means nothing until a path or a bot is given a cost for it.
RingerStatus ringer_area_add(RingerSession *session, const RingerShape *shape, uint32_t kind, RingerArea *area);

// Unmarks an area. Paths that went round it stay valid.
RingerStatus ringer_area_remove(RingerSession *session, RingerArea area);

// Sets what a bot's paths pay for a kind of area, from 0 to 15, as in `RingerPathRequest.area_costs`.
RingerStatus ringer_area_set_bot_cost(RingerSession *session, RingerBot bot, uint32_t kind, float cost);

/***********************************************************************************************************************
 * Streaming
 *
 * A section is solids, baked navigation or both, added to one session while it plays: a wreck, a wall that has been
 * built, or a part of a world too large to hold whole. Make its solids as a level of their own, in the world's
 * coordinates, on any thread; that level's entities and movers are not used. `ringer_section_remove` takes a section out
 * again, and frees its memory.
 */

// How far a session's navigation is from having caught up with its changes.
typedef struct {
    uint32_t size;
    // The tiles that are yet to be built, loaded or cut; 0 once it has caught up. Moving obstacles do not count.
    uint32_t waiting_tiles;
    // About how much memory the navigation takes, in KiB.
    uint32_t kilobytes;
} RingerMeshStatus;

// Adds a section. Either `solids` or `baked` may be null. The solids block sight, shots and movement at once, and can be
// stood on; the session keeps them, so you may destroy the level. Over the next steps, within `rebuild_budget`, the
// navigation is loaded if it was baked, and built if not. Bytes that are damaged, or were baked for other rules or by
// another version, give `RINGER_STATUS_BAD_CACHE`: add the solids alone instead.
RingerStatus ringer_section_load(RingerSession *session,
                                 const RingerLevel *solids,
                                 const void *baked,
                                 size_t length,
                                 RingerSection *section);

// Writes the navigation within a box, seen from above, as an output array: ask for the length first. Load the solids in
// and round the box, and step until no tile is waiting, before you call it. Obstacles, areas and your links are left out.
RingerStatus ringer_section_bake(RingerSession *session,
                                 const RingerVec3 *min,
                                 const RingerVec3 *max,
                                 void *bytes,
                                 uint32_t capacity,
                                 uint32_t *length);

// Tells how far the navigation has got. If a tile could not be built since the last call, it fills in `status` all the
// same, and gives `RINGER_STATUS_BAD_LEVEL` with the cause as its message. That tile stays as it was.
RingerStatus ringer_mesh_poll(RingerSession *session, RingerMeshStatus *status, uint32_t size);

// Sets the most memory that the navigation of each class of player may grow to, in MiB: up to 1,024, which is the
// default. A tile that would pass it is not built, and `ringer_mesh_poll` says so.
RingerStatus ringer_mesh_set_limit(RingerSession *session, uint32_t megabytes);

/***********************************************************************************************************************
 * Navmesh queries
 *
 * Each is answered at once, with the session's obstacles and sections as they are. Points are players' origins, and
 * the ground is where a whole player can stand.
 */

// The result of a raycast along the navmesh.
typedef struct {
    uint32_t size;
    // 1 if nothing was in the way.
    uint32_t arrived;
    // The destination on the ground, or the last point before a wall, ledge, obstacle or unloaded section.
    RingerVec3 end;
} RingerStraight;

// Walks straight towards `to`, following the ground up and down. Ending above or below it, on another floor, is not
// arriving. Gives `RINGER_STATUS_NOT_FOUND` if `from` is not on the ground.
RingerStatus ringer_ground_go_straight(RingerSession *session,
                                       const RingerVec3 *from,
                                       const RingerVec3 *to,
                                       RingerStraight *straight,
                                       uint32_t size);

// As `ringer_ground_go_straight`, but the height of `to` does not count: use it to look along a direction.
RingerStatus ringer_ground_cast_ray(RingerSession *session,
                                    const RingerVec3 *from,
                                    const RingerVec3 *to,
                                    RingerStraight *straight,
                                    uint32_t size);

// Gives 1 if a player can stand everywhere within `radius` of `center`, on one unbroken floor, else 0. The radius is
// at most 4,096 Quake units.
RingerStatus ringer_ground_test_circle(RingerSession *session, const RingerVec3 *center, float radius, uint32_t *clear);

// Gives 1 if a player can stand everywhere in a triangle, on the floor that `a` is on, else 0.
RingerStatus ringer_ground_test_triangle(RingerSession *session,
                                         const RingerVec3 *a,
                                         const RingerVec3 *b,
                                         const RingerVec3 *c,
                                         uint32_t *clear);

// Finds the nearest free place to stand that is at most `extent` from `point` along each axis, or gives
// `RINGER_STATUS_NOT_FOUND`. Each part of `extent` is from 0 to 4,096 Quake units.
RingerStatus ringer_ground_find_nearest(RingerSession *session,
                                        const RingerVec3 *point,
                                        const RingerVec3 *extent,
                                        RingerVec3 *nearest);

// Picks a place that players can go to and come back from, or gives `RINGER_STATUS_NOT_FOUND`. Unless `from` is null,
// there is also a path to it from there. Places come from a pool that each step refills, and follow from the seed.
RingerStatus ringer_ground_pick_random(RingerSession *session, const RingerVec3 *from, RingerVec3 *place);

// Gives 1 if the request has a path now, else 0. Where obstacles call for a search, it is made at once, with no
// budget. The radius is ignored.
RingerStatus ringer_path_test(RingerSession *session, const RingerPathRequest *request, uint32_t *possible);

// Estimates how long the request's path would take, or gives `RINGER_STATUS_NOT_FOUND` if there is
// none. It ignores the radius, the area costs, and obstacles that are not yet cut out. In a small level that has not
// changed it is one look-up, and in any other a search.
RingerStatus ringer_path_estimate(RingerSession *session, const RingerPathRequest *request, float *seconds);

/***********************************************************************************************************************
 * Cover, and places to fire from
 *
 * The search goes by the level as it now is: with its sections, its opaque obstacles and its movers as of the last
 * snapshot, and without what has been destroyed. Smoke stops no shot, and does not count.
 */

// What `ringer_place_find` looks for.
typedef struct {
    uint32_t size;
    // The class of the player who is to go there.
    uint32_t class_number;
    // Points, such as enemies' eyes, that must see nothing of a player there: up to 16, packed.
    const RingerVec3 *hidden_from;
    uint32_t hidden_from_count;
    // The longest walk, 0 to 60 seconds. It takes no jump or other link. Default: 3.
    float seconds;
    // Points that a player who stands up there must see: up to 16, packed.
    const RingerVec3 *in_sight_of;
    uint32_t in_sight_of_count;
    // The origin of the player.
    RingerVec3 from;
} RingerPlaceRequest;

// A place that was found.
typedef struct {
    uint32_t size;
    // A player's origin there.
    RingerVec3 origin;
    // About how long the walk takes.
    float seconds;
    // 1 if it hides only a player who crouches, else 0.
    uint32_t must_crouch;
    // 1 if there is a `peek`, else 0.
    uint32_t has_peek;
    // Where to stand to see the first point of `hidden_from`: the place itself, or up to three widths to its side.
    RingerVec3 peek;
} RingerPlace;

// Fills in a request for any place within three seconds. Set `from`, and some points.
RingerStatus ringer_place_request_init(RingerPlaceRequest *request, uint32_t size);

// Gives the nearest places that fit, the quickest to reach first. It stops at `capacity`, so `count` is never more
// than that. The 1,024 nearest of the points that it samples are tested. Gives `RINGER_STATUS_NOT_FOUND`
// if `from` is not on the ground.
RingerStatus ringer_place_find(RingerSession *session,
                               const RingerPlaceRequest *request,
                               RingerPlace *places,
                               uint32_t capacity,
                               uint32_t stride,
                               uint32_t *count);

// With 1, an obstacle also stops sight and shots, as a crate or a car does, and so is cover. With 0, which is how it
// starts, it only keeps paths out, as a fire does.
RingerStatus ringer_obstacle_set_opaque(RingerSession *session, RingerObstacle obstacle, uint32_t opaque);

/***********************************************************************************************************************
 * Inspecting the navmesh
 *
 * A session's navmesh polygons, off-mesh links and items as they are now, for drawing and for checking a level. Points
 * are players' origins, so they lie above the floor.
 */

// Too low to stand up in.
#define RINGER_AREA_LOW 1
// Deep enough to swim in.
#define RINGER_AREA_WATER 2
// A closed door fills it.
#define RINGER_AREA_DOOR 4
// That door needs a switch.
#define RINGER_AREA_LOCKED 8
// A mover sweeps through it, or it does mild harm.
#define RINGER_AREA_RISKY 16

// Players can go there from the spawns, and come back.
#define RINGER_REACH_USUAL 0
// The same, with a rocket jump somewhere.
#define RINGER_REACH_ROCKET_JUMP 1
// They can go there, but not come back.
#define RINGER_REACH_NO_WAY_BACK 2
// No route leads there.
#define RINGER_REACH_NO_WAY_THERE 3
// No ground is in reach of the item, and no flight passes through it.
#define RINGER_REACH_OUT_OF_REACH 4
// The item starts inside a solid.
#define RINGER_REACH_BURIED 5
// The item lies in lava, slime or a deadly trigger.
#define RINGER_REACH_HAZARD 6
// The item lies inside clipping that keeps players or bots out.
#define RINGER_REACH_CLIPPED 7

// A convex polygon of the navmesh. A pad, a teleporter or a lift's stop is a polygon too, which only links reach.
typedef struct {
    uint32_t size;
    // A place on it where a player can be.
    RingerVec3 center;
    // Any of `RINGER_AREA_*`.
    uint32_t area;
    // One of the first four of `RINGER_REACH_*`.
    uint32_t reach;
    // Where its outline starts among `ringer_mesh_get_corners`. It runs anticlockwise, seen from above.
    uint32_t first_corner;
    // Fewer than three for one that is a point or a line.
    uint32_t corner_count;
    // The kind of area that it has been marked as, or 0.
    uint32_t kind;
} RingerPolygon;

// An off-mesh link, such as a jump, a drop or a ride. Draw it through its four points in turn.
typedef struct {
    uint32_t size;
    // One of `RINGER_TRAVEL_*`.
    uint32_t travel;
    // The tag of a link that you added; else 0.
    uint64_t tag;
    // Where the run-up starts.
    RingerVec3 from;
    // Where the feet leave the ground.
    RingerVec3 edge;
    // The highest point on the way.
    RingerVec3 apex;
    // Where it ends.
    RingerVec3 to;
    // How long it takes.
    float seconds;
    // The health that it costs.
    float damage;
} RingerLinkInfo;

// Where one of the level's items rests, and whether it can be reached.
typedef struct {
    uint32_t size;
    // Where the item comes to rest.
    RingerVec3 position;
    // One of `RINGER_REACH_*`.
    uint32_t reach;
} RingerItemSite;

// Lists the polygons.
RingerStatus ringer_mesh_get_polygons(RingerSession *session,
                                      RingerPolygon *polygons,
                                      uint32_t capacity,
                                      uint32_t stride,
                                      uint32_t *count);

// Lists the corners of all polygons' outlines.
RingerStatus ringer_mesh_get_corners(RingerSession *session, RingerVec3 *corners, uint32_t capacity, uint32_t *count);

// Lists the links that paths may take now, yours included.
RingerStatus ringer_mesh_get_links(RingerSession *session,
                                   RingerLinkInfo *links,
                                   uint32_t capacity,
                                   uint32_t stride,
                                   uint32_t *count);

// Lists where each item rests and whether it can be reached, in the order of the items among
// `ringer_level_get_entities`.
RingerStatus ringer_mesh_get_items(RingerSession *session,
                                   RingerItemSite *items,
                                   uint32_t capacity,
                                   uint32_t stride,
                                   uint32_t *count);

// A few words for one of `RINGER_REACH_*`, such as "no way back". Never null, and never to be freed. Any thread.
const char *ringer_reach_describe(uint32_t reach);

/***********************************************************************************************************************
 * Building navigation
 *
 * `ringer_session_create` builds the navmesh that it needs in one go. To keep a loading screen alive, first run a
 * survey, which is the same build done in slices; to skip the work next time, save the result and load it. Either way
 * the level then holds it, and sessions with the same player size, physics and mode start at once. In each of these
 * calls `rules` may be null, for Quake 3's. A loader, in the next section, does all of this for you on a thread.
 */

// A navmesh build that is under way. One caller at a time, which may be a thread of its own.
typedef struct RingerSurvey RingerSurvey;

// What a survey is made with.
typedef struct {
    uint32_t size;
    // The threads that share the work, yours included: 1 to 64. The others work only during your calls, and end with
    // the survey. They make no difference to the result. Default: 1.
    uint32_t workers;
} RingerSurveySettings;

// Fills in the defaults.
RingerStatus ringer_survey_settings_init(RingerSurveySettings *settings, uint32_t size);

// Starts a build. If the level already has this navigation, there is nothing left to do. `settings` may be null.
RingerStatus ringer_survey_create(const RingerLevel *level,
                                  const RingerRules *rules,
                                  const RingerSurveySettings *settings,
                                  RingerSurvey **survey,
                                  RingerError *error);

// Does about `budget` units of work, each roughly one sweep; 10,000 take some milliseconds. `progress` is told how
// far it has come: from 0, never falling, to exactly 1 when the level has its navigation. How the work is sliced makes
// no difference to the result.
RingerStatus ringer_survey_advance(RingerSurvey *survey, uint32_t budget, float *progress);

// Frees the survey. If it is not finished, its work is lost.
RingerStatus ringer_survey_destroy(RingerSurvey *survey);

// Fetches the latest failure of a call on this survey.
RingerStatus ringer_survey_get_error(const RingerSurvey *survey, RingerError *error);

// Gives a number to name a cache by. It changes with the level, the rules that navigation depends on, and the version.
RingerStatus ringer_cache_get_key(const RingerLevel *level,
                                  const RingerRules *rules,
                                  uint64_t *key,
                                  RingerError *error);

// Writes the level's navigation for these rules as bytes, as an output array: ask for the length first. Gives
// `RINGER_STATUS_NOT_FOUND` if it has not been built. A session's own changes are no part of it.
RingerStatus ringer_cache_save(const RingerLevel *level,
                               const RingerRules *rules,
                               void *bytes,
                               uint32_t capacity,
                               uint32_t *length,
                               RingerError *error);

// Gives the level navigation that was saved. Bytes that are stale or damaged give `RINGER_STATUS_BAD_CACHE`: carry on,
// and it is built afresh. Bots play the same with a loaded one as with a built one.
RingerStatus ringer_cache_load(const RingerLevel *level,
                               const RingerRules *rules,
                               const void *bytes,
                               size_t length,
                               RingerError *error);

/***********************************************************************************************************************
 * Loading in the background
 *
 * A loader gets a level ready for `ringer_session_create` on a thread of its own, so that your frames go on meanwhile.
 * It reads the map, takes the navigation from a cache folder, or else builds it and keeps it there. Poll it each frame,
 * and once it is ready, get the level and make the session. When it is ready varies from run to run; nothing else does.
 * In each of these calls `rules` may be null, for Quake 3's, and `settings` for the defaults.
 */

// A level that is being loaded, and the thread that does it. One caller at a time.
typedef struct RingerLoader RingerLoader;

// What a loader is made with.
typedef struct {
    uint32_t size;
    // The threads that share a build, none of them yours: 1 to 64. They end with the loader. Default: 1.
    uint32_t workers;
    // The folder to keep navigation in, which is made if need be and which other programs may share. A level has one
    // file there for each player size and physics, whatever the mode. Default: null, with which no file is opened.
    const char *cache_path;
    // What the names of this level's files start with, for whoever looks in the folder. Default: null, for "level".
    const char *name;
    // The most that the cache's files may take together, in units of 1,048,576 bytes. The least recently used are
    // removed first, and files that Ringer did not write never are. Default: 1,024.
    uint32_t cache_megabytes;
    // 1 to read a map as `ringer_level_create_from_bsp_native` does. Default: 0.
    uint32_t native_curves;
    // The text of the game's shader scripts, end to end and in any encoding, from which the density of a compiled
    // map's fog is read. Default: null.
    const char *shader_scripts;
} RingerLoaderSettings;

// How far a loader has come with its latest rules.
typedef struct {
    uint32_t size;
    // From 0 to exactly 1, when it is ready. It falls only if the rules change.
    float progress;
    // 1 once a session with these rules would start at once.
    uint32_t ready;
    // 1 once it has nothing left to do. That comes later only on a map whose modes have different movers: it goes on to
    // build the other modes for the cache.
    uint32_t finished;
} RingerLoaderStatus;

// Fills in the defaults.
RingerStatus ringer_loader_settings_init(RingerLoaderSettings *settings, uint32_t size);

// Starts on the navigation of a level that you have made. That level gets it.
RingerStatus ringer_loader_create(const RingerLevel *level,
                                  const RingerRules *rules,
                                  const RingerLoaderSettings *settings,
                                  RingerLoader **loader,
                                  RingerError *error);

// Starts on the bytes of a compiled map, as `ringer_level_create_from_bsp` takes them. A fault in those shows when the
// loader is polled.
RingerStatus ringer_loader_create_from_bsp(const void *bytes,
                                           size_t length,
                                           const RingerSpace *space,
                                           const RingerRules *rules,
                                           const RingerLoaderSettings *settings,
                                           RingerLoader **loader,
                                           RingerError *error);

// Turns the loader to other rules, at any time and without waiting. Sessions on its level play on. Nothing is built
// again, and a build that is under way goes on, if the rules that navigation depends on are the same.
RingerStatus ringer_loader_set_rules(RingerLoader *loader, const RingerRules *rules);

// Says how far it has come, without waiting. `RINGER_STATUS_BAD_LEVEL` means that the map cannot be read, or that no
// navigation can be built for these rules. Trouble with the cache is no failure, and only leaves a note.
RingerStatus ringer_loader_poll(RingerLoader *loader, RingerLoaderStatus *status, uint32_t size);

// Waits until it has finished, for a match that must repeat exactly. It fails as a poll does.
RingerStatus ringer_loader_wait(RingerLoader *loader);

// Gives the level, which is yours to destroy, and which gets all the navigation that the loader makes ready, now or
// later. `RINGER_STATUS_NOT_FOUND` until the map has been read.
RingerStatus ringer_loader_get_level(RingerLoader *loader, RingerLevel **level);

// Takes the oldest note, which is a line for your log on a file of the cache: that it was written, replaced or removed,
// or why it could not be written. The text lasts until the next one is taken. `RINGER_STATUS_NOT_FOUND` if there is none.
RingerStatus ringer_loader_take_note(RingerLoader *loader,
                                     const char **note);

// Stops the work, waits the moment that its threads take to end, and frees the loader; so the library may be unloaded
// afterwards. A build that is not finished is lost. If a call is still waiting on the loader, the work is stopped all
// the same, but this gives `RINGER_STATUS_BUSY` and frees nothing.
RingerStatus ringer_loader_destroy(RingerLoader *loader);

// Fetches the latest failure of a call on this loader.
RingerStatus ringer_loader_get_error(const RingerLoader *loader, RingerError *error);

/***********************************************************************************************************************
 * Collision
 *
 * A scene is a level with players and movers placed in it: the collision that the bots plan with, offered so that a
 * game can use it too. A game that has its own needs no scene.
 */

// A level with players and movers in it. One caller at a time.
typedef struct RingerScene RingerScene;

// A box, or a ray, to move through a scene.
typedef struct {
    uint32_t size;
    RingerVec3 from;
    RingerVec3 to;
    // The box that is swept, relative to the moving point. Default: both zero, a ray.
    RingerVec3 hull_min;
    RingerVec3 hull_max;
    // What stops it: any of `RINGER_CONTENTS_*`. Default: solid.
    uint32_t mask;
    // A player to pass through, such as the one who shoots. Default: `RINGER_NONE`.
    uint32_t ignore;
} RingerSweep;

// Where a sweep ended: an eighth of a Quake unit short of what it met.
typedef struct {
    uint32_t size;
    // The share of the way that was covered; 1 if nothing was met.
    float fraction;
    RingerVec3 end;
    // The unit normal of the surface that was hit; zero if nothing was, or if `all_solid`.
    RingerVec3 normal;
    // 1 if it began inside something, which alone does not stop it.
    uint32_t start_solid;
    // 1 if it never left that thing, and so went nowhere.
    uint32_t all_solid;
    // The contents of what it hit: any of `RINGER_CONTENTS_*`.
    uint32_t contents;
    // The surface that it hit: any of `RINGER_SURFACE_*`.
    uint32_t surface;
    // The player that it met, or `RINGER_NONE`.
    uint32_t player;
    // The model of the mover that it met, or `RINGER_NONE`.
    uint32_t model;
} RingerHit;

// Makes a scene with no players, and the movers at rest. `rules` may be null, for Quake 3's.
RingerStatus ringer_scene_create(const RingerLevel *level,
                                 const RingerRules *rules,
                                 RingerScene **scene,
                                 RingerError *error);

// Frees the scene.
RingerStatus ringer_scene_destroy(RingerScene *scene);

// Fetches the latest failure of a call on this scene.
RingerStatus ringer_scene_get_error(const RingerScene *scene, RingerError *error);

// Gives the scene exactly the solids of a session on the same level: without those that are destroyed there, and with
// those of its sections. It counts as a call on both objects.
RingerStatus ringer_scene_copy_destruction(RingerScene *scene, RingerSession *session);

// Puts a snapshot's living players and its movers in the scene, in place of those before.
RingerStatus ringer_scene_place(RingerScene *scene, const RingerSnapshot *snapshot);

// Fills in a ray that solids stop.
RingerStatus ringer_sweep_init(RingerSweep *sweep, uint32_t size);

// Finds how far a box or a ray gets.
RingerStatus ringer_scene_sweep(RingerScene *scene, const RingerSweep *sweep, RingerHit *hit, uint32_t size);

// Finds what fills a point: any of `RINGER_CONTENTS_*`.
RingerStatus ringer_scene_get_contents(RingerScene *scene, const RingerVec3 *point, uint32_t *contents);

// Runs many sweeps in one call, and gives `count` hits, in their order. If any is refused, none is run.
RingerStatus ringer_scene_sweep_batch(RingerScene *scene,
                                      const RingerSweep *sweeps,
                                      uint32_t count,
                                      uint32_t sweep_stride,
                                      RingerHit *hits,
                                      uint32_t hit_stride);

// Finds whether solids leave the line between two points clear: 1 or 0. It is faster than a sweep.
RingerStatus ringer_scene_check_sight(RingerScene *scene,
                                      const RingerVec3 *from,
                                      const RingerVec3 *to,
                                      uint32_t *clear);

/***********************************************************************************************************************
 * Player movement
 *
 * Quake 3's movement, as the bots predict it. A game that moves its players with these calls has no surprises for
 * them. Both change only the player's origin, velocity, view, flags, timer and `teleports`, and keep the player's box in
 * the scene up to date if it has been placed there.
 */

// What happened during a command.
typedef struct {
    uint32_t size;
    // 1 if the player jumped.
    uint32_t jumped;
    // 1 if the player came down on something.
    uint32_t landed;
    // The downward speed on landing.
    float landing_speed;
    // The health that the landing should cost.
    float fall_damage;
    // How deep in liquid: 0 dry, 1 feet under, 2 waist under, 3 eyes under.
    uint32_t water_level;
    // What the feet are in: any of the liquids among `RINGER_CONTENTS_*`.
    uint32_t liquid;
    // What the feet are on: any of `RINGER_SURFACE_*`.
    uint32_t ground_surface;
} RingerMoveReport;

// What the level did to a player.
typedef struct {
    uint32_t size;
    // 1 if a pad set the player's velocity.
    uint32_t launched;
    // 1 if a teleporter moved the player.
    uint32_t teleported;
    // The damage of the worst hazard that the player is in; 0 if in none.
    float damage_per_second;
} RingerTouchReport;

// Runs a command that lasts `duration_ms`, 0 to 1,000. `report` may be null.
RingerStatus ringer_scene_move(RingerScene *scene,
                               RingerPlayer *player,
                               const RingerCommand *command,
                               uint32_t duration_ms,
                               RingerMoveReport *report,
                               uint32_t size);

// Lets the pads, teleporters and hazards that a player touches act; call it after each move. A teleporter adds one to
// `teleports`. `report` may be null.
RingerStatus ringer_scene_touch(RingerScene *scene, RingerPlayer *player, RingerTouchReport *report, uint32_t size);

/***********************************************************************************************************************
 * Motion history
 *
 * What has been seen of one player: at least its last half second, however often you record it. It needs no session.
 */

// One player's recent motion. One caller at a time.
typedef struct RingerHistory RingerHistory;

// What an observer can tell about a player at one moment, past or predicted.
typedef struct {
    uint32_t size;
    // Those of `RINGER_BODY_*` that show: grounded, crouched, flying, hasted and bot.
    uint32_t flags;
    // The time that was asked for, or the nearest one that there is an answer for.
    int64_t time_ms;
    RingerVec3 origin;
    // Units a second.
    RingerVec3 velocity;
    // The view's pitch; positive looks down.
    float pitch;
    // The view's yaw.
    float yaw;
    // As in `RingerPlayer`.
    uint32_t teleports;
    // Reserved for a later release.
    uint32_t reserved;
} RingerSample;

// Makes an empty history. `space` may be null, for Quake's.
RingerStatus ringer_history_create(const RingerSpace *space, RingerHistory **history, RingerError *error);

// Frees the history.
RingerStatus ringer_history_destroy(RingerHistory *history);

// Fetches the latest failure of a call on this history.
RingerStatus ringer_history_get_error(const RingerHistory *history, RingerError *error);

// Forgets everything, as for a new player or a new clock.
RingerStatus ringer_history_clear(RingerHistory *history);

// Adds a player's visible state, as of `time_ms` less its `lag_ms`. That may repeat the last time, but not be earlier.
RingerStatus ringer_history_record(RingerHistory *history, int64_t time_ms, const RingerPlayer *player);

// Interpolates the player at any time between samples. Across a change in `teleports` it stays where it was, and then
// jumps.
RingerStatus ringer_history_get_sample(RingerHistory *history, int64_t time_ms, RingerSample *sample, uint32_t size);

/***********************************************************************************************************************
 * Predicting players
 *
 * The keys that a player holds are inferred from its history, and rolled forward through the movement code, pads and
 * teleporters. The scene's movers count, where they are now; its players do not, as they will have moved. Calls about
 * the same motion share their work. These calls use the history too, and keep their failures in the scene.
 */

// How far past a history's latest sample a player is predicted. After that it is taken to stay put.
#define RINGER_PREDICTION_HORIZON_MS 2000

// A shot to be aimed.
typedef struct {
    uint32_t size;
    // The number of a weapon in the scene's rules.
    uint32_t weapon;
    // When the missile is at the muzzle. If your game gives missiles a head start, take that off.
    int64_t time_ms;
    RingerVec3 muzzle;
    // From the target's origin to the part of it to hit. Default: zero.
    RingerVec3 offset;
} RingerShot;

// Where a shot intercepts its target.
typedef struct {
    uint32_t size;
    // 0 if the missile cannot get there before its fuse ends; the rest is then zero too.
    uint32_t found;
    // When the shot meets the target.
    int64_t time_ms;
    // Where the shot meets the target.
    RingerVec3 point;
    // The view to fire with, allowing for the missile's fall and the weapon's loft; positive looks down.
    float pitch;
    // The yaw to fire with.
    float yaw;
    // Reserved for a later release.
    uint32_t reserved;
} RingerIntercept;

// Finds where a player will be at `time_ms`. A time before the history's latest sample gives that sample.
RingerStatus ringer_scene_predict(RingerScene *scene,
                                  const RingerHistory *history,
                                  int64_t time_ms,
                                  RingerSample *sample,
                                  uint32_t size);

// Finds a command that moves a player as its inferred keys do. Motion shows only the way and the speed that the keys
// ask for, so the command looks that way and presses forward.
RingerStatus ringer_scene_infer_command(RingerScene *scene,
                                        const RingerHistory *history,
                                        RingerCommand *command,
                                        uint32_t size);

// Fills in a shot at the target's origin.
RingerStatus ringer_shot_init(RingerShot *shot, uint32_t size);

// Finds the earliest intercept of a shot with a predicted player. It does not look for walls in the missile's way:
// `ringer_scene_fly` tells you that.
RingerStatus ringer_scene_intercept(RingerScene *scene,
                                    const RingerHistory *history,
                                    const RingerShot *shot,
                                    RingerIntercept *found,
                                    uint32_t size);

/***********************************************************************************************************************
 * Predicting missiles
 *
 * Straight, falling and bouncing, by the numbers of the weapon that fired them.
 */

// In the air.
#define RINGER_FLIGHT_FLYING 0
// Lying still until its fuse ends.
#define RINGER_FLIGHT_RESTING 1
// It has exploded: it hit something, or its fuse ended.
#define RINGER_FLIGHT_BURST 2
// It has gone into the sky.
#define RINGER_FLIGHT_LOST 3

// A missile on its way.
typedef struct {
    uint32_t size;
    // The number of a weapon in the scene's rules that fires missiles.
    uint32_t weapon;
    // The player that it passes through. Default: `RINGER_NONE`.
    uint32_t owner;
    // One of `RINGER_FLIGHT_*`. Default: flying.
    uint32_t state;
    RingerVec3 position;
    // Units a second.
    RingerVec3 velocity;
    // The time since its launch, up to a day. It stops when the flight ends.
    uint32_t age_ms;
    // How many times it has bounced.
    uint32_t bounces;
    // The player that it exploded on, or `RINGER_NONE`.
    uint32_t victim;
} RingerFlight;

// Fills in nobody's missile, still and at the level's origin.
RingerStatus ringer_flight_init(RingerFlight *flight, uint32_t size);

// Starts a flight afresh from its `position`, as its `weapon` fires with this view.
RingerStatus ringer_scene_launch(RingerScene *scene, RingerFlight *flight, float pitch, float yaw);

// Flies on for `duration_ms`, 0 to 60,000, or until the flight ends. The scene's players and movers stand still.
RingerStatus ringer_scene_fly(RingerScene *scene, RingerFlight *flight, uint32_t duration_ms);

/***********************************************************************************************************************
 * Quake 3 bytecode
 *
 * A sandbox for a game module that comes as `qagame.qvm`, for a native module that stands in front of it. Like the rest
 * of the library it never calls you. It stops at each system call, which you make and answer:
 *
 * RingerQvmStop stop;
 * RingerStatus status = ringer_qvm_call(qvm, GAME_RUN_FRAME, time, 0, 0, &stop, sizeof stop);
 * while (!status && !stop.returned)
 *     status = ringer_qvm_resume(qvm, make_system_call(stop.value, stop.arguments), &stop, sizeof stop);
 */

// A loaded game module, with its memory. One caller at a time.
typedef struct RingerQvm RingerQvm;

// What bytecode is held to.
typedef struct {
    uint32_t size;
    // The server's `sv_maxclients`, from 1 to 64. Default: 64.
    uint32_t max_clients;
    // The jumps and calls that it may make for one `ringer_qvm_call`, after which it is taken to be in an endless loop.
    // A game frame takes some thousands. Default: 500,000,000, which is several seconds' worth.
    uint32_t call_budget;
} RingerQvmSettings;

// Why bytecode has stopped.
typedef struct {
    uint32_t size;
    // 1 if the call has returned; 0 if the bytecode waits for a system call.
    uint32_t returned;
    // What it returned, or else the number of the system call.
    int32_t value;
    // Zero.
    uint32_t reserved;
    // For the system call, as a native module would pass them: each address is a pointer into the bytecode's memory, and
    // has been checked with its length. Such pointers are good until the `RingerQvm` is destroyed.
    int64_t arguments[15];
} RingerQvmStop;

// Fills in the defaults.
RingerStatus ringer_qvm_settings_init(RingerQvmSettings *settings, uint32_t size);

// Loads the bytes of a `.qvm` file of either version. `settings` may be null, for the defaults. A file that cannot be
// used gives `RINGER_STATUS_BAD_BYTECODE`.
RingerStatus ringer_qvm_create(const void *bytes,
                               size_t length,
                               const RingerQvmSettings *settings,
                               RingerQvm **qvm,
                               RingerError *error);

// Frees it and its memory, even while it waits for a system call.
RingerStatus ringer_qvm_destroy(RingerQvm *qvm);

// Fetches the latest failure of a call on it.
RingerStatus ringer_qvm_get_error(const RingerQvm *qvm, RingerError *error);

// Calls its `vmMain`, and runs until that returns or makes a system call. You may do so while it waits for one, as the
// server does. Bytecode that is at fault gives `RINGER_STATUS_BAD_BYTECODE`, with a message that names the cause and the
// instruction, and so does every call after that.
RingerStatus ringer_qvm_call(RingerQvm *qvm,
                             int32_t call,
                             int32_t first,
                             int32_t second,
                             int32_t third,
                             RingerQvmStop *stop,
                             uint32_t size);

// Answers the latest system call that it waits for, and runs on as `ringer_qvm_call` does.
RingerStatus ringer_qvm_resume(RingerQvm *qvm, int32_t result, RingerQvmStop *stop, uint32_t size);

// Finds the string at an address that it has returned, such as its reason for refusing a client. The string is sure to
// end, whatever the address, and is good until the bytecode runs again. It need not be UTF-8.
RingerStatus ringer_qvm_get_text(RingerQvm *qvm, int32_t address, const char **text);

#ifdef __cplusplus
}
#endif

#endif
