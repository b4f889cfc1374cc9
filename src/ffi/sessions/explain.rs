//! Inspecting a bot's decisions and beliefs
//!
//! All of this describes the last step, and reading it changes nothing.

use crate::ffi::boundary::guard;
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::command::RingerBot;
use crate::ffi::faction::relation_number;
use crate::ffi::player::RINGER_NONE;
use crate::ffi::session::RingerSession;
use crate::ffi::space::{RingerVec3, Space};
use crate::ffi::status::RingerStatus;
use crate::ffi::trouble::RingerTroubleEvent;
use crate::frame::{Accuracy, Activity, Belief, Choice, DebugLine, Explanation, LineKind, Slope};
use crate::math::Millis;
use crate::session::Handle;
use libc::c_char;

/// Not in the game, or without anywhere to go.
pub const RINGER_ACTIVITY_IDLE: u32 = 0;
/// Waiting to respawn.
pub const RINGER_ACTIVITY_DEAD: u32 = 1;
/// Looking for someone to fight.
pub const RINGER_ACTIVITY_ROAMING: u32 = 2;
/// Going for an item.
pub const RINGER_ACTIVITY_COLLECTING: u32 = 3;
/// With an enemy in sight.
pub const RINGER_ACTIVITY_FIGHTING: u32 = 4;
/// Going to where it believes that an enemy is.
pub const RINGER_ACTIVITY_CHASING: u32 = 5;
/// Getting away from one.
pub const RINGER_ACTIVITY_RETREATING: u32 = 6;
/// Going where you sent it.
pub const RINGER_ACTIVITY_SENT: u32 = 7;
/// It is where you sent it.
pub const RINGER_ACTIVITY_ARRIVED: u32 = 8;
/// Waiting where it expects an enemy to come.
pub const RINGER_ACTIVITY_AMBUSHING: u32 = 9;
/// Carrying out an order.
pub const RINGER_ACTIVITY_OBEYING: u32 = 10;
/// Going for an objective.
pub const RINGER_ACTIVITY_ATTACKING: u32 = 11;
/// Keeping enemies from an objective.
pub const RINGER_ACTIVITY_DEFENDING: u32 = 12;
/// Bringing an objective to its destination.
pub const RINGER_ACTIVITY_CARRYING: u32 = 13;
/// Staying with a team-mate who carries one.
pub const RINGER_ACTIVITY_ESCORTING: u32 = 14;
/// Going after an enemy who carries one.
pub const RINGER_ACTIVITY_INTERCEPTING: u32 = 15;
/// Behind cover, or on its way there.
pub const RINGER_ACTIVITY_COVERING: u32 = 16;
/// Looking out from cover to shoot.
pub const RINGER_ACTIVITY_PEEKING: u32 = 17;
/// Going round the cover of an enemy who is dug in.
pub const RINGER_ACTIVITY_FLANKING: u32 = 18;
/// Throwing a grenade at one.
pub const RINGER_ACTIVITY_THROWING: u32 = 19;
/// Getting away from a grenade.
pub const RINGER_ACTIVITY_ESCAPING: u32 = 20;
/// Walking your patrol, or waiting at one of its stops.
pub const RINGER_ACTIVITY_PATROLLING: u32 = 21;
/// Pursuing one of your own goals.
pub const RINGER_ACTIVITY_PURSUING: u32 = 22;
/// Going back within its leash.
pub const RINGER_ACTIVITY_RETURNING: u32 = 23;

/// A leg of the path ahead.
pub const RINGER_LINE_PATH: u32 = 0;
/// From the eye to where a shot is meant to end.
pub const RINGER_LINE_AIM: u32 = 1;
/// From the eye to where an enemy is expected to appear.
pub const RINGER_LINE_CORNER: u32 = 2;
/// A vertical line where another player was last sensed.
pub const RINGER_LINE_CONTACT: u32 = 3;
/// A vertical line where a lost enemy may be by now.
pub const RINGER_LINE_GUESS: u32 = 4;
/// From a missile to where it is expected to explode.
pub const RINGER_LINE_THREAT: u32 = 5;

/// What a bot is up to, for debugging.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerExplanation {
    pub size: u32,
    /// One of `RINGER_ACTIVITY_*`.
    pub activity: u32,
    /// 1 if it is going somewhere.
    pub has_goal: u32,
    /// Where that is.
    pub goal: RingerVec3,
    /// The kind of item that it is going for, or `RINGER_NONE`.
    pub item: u32,
    /// The player that it is fighting, or `RINGER_NONE`.
    pub enemy: u32,
    /// Where it believes that player to be.
    pub enemy_position: RingerVec3,
    /// The number of the weapon that it wants in hand.
    pub weapon: u32,
    /// The skill that it is playing at, after any adaptation.
    pub skill: f32,
    /// Its chance, from 0 to 1, of beating the enemy that it is fighting or thinking of; -1 if there is none.
    pub odds: f32,
    /// What holds it up: one of `RINGER_TROUBLE_*`.
    pub trouble: u32,
    /// The cause: one of `RINGER_HINDRANCE_*`.
    pub hindrance: u32,
    /// Where it is held up or, with no path, where it wants to go.
    pub trouble_place: RingerVec3,
    /// How long that has lasted.
    pub trouble_ms: u32,
    /// The model of the mover that is the cause, or `RINGER_NONE`.
    pub mover: u32,
    /// 1 if only a new life would help.
    pub wants_respawn: u32,
    /// The id of your own goal that it is pursuing, or `RINGER_NONE`.
    pub own_goal: u32,
    /// 1 if its `RingerControl` keeps it from attacking just now.
    pub holds_fire: u32,
}

/// A goal that a bot considered, with its utility.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerChoice {
    pub size: u32,
    /// One of `RINGER_ACTIVITY_*`.
    pub activity: u32,
    /// Its utility: the expected points of score a second.
    pub score_per_second: f32,
    /// The kind of item that it was for, or `RINGER_NONE`.
    pub item: u32,
    /// Its id if it is one of your own goals, or `RINGER_NONE`.
    pub own_goal: u32,
}

/// What a bot believes of another player.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerBelief {
    pub size: u32,
    /// That player's id.
    pub player: u32,
    /// 1 for an enemy, 0 for anyone else.
    pub enemy: u32,
    /// 1 if it is in view.
    pub in_view: u32,
    /// Where it was last sensed; by ear, only roughly.
    pub position: RingerVec3,
    /// How long ago that was.
    pub age_ms: u32,
    /// Its health, estimated from hits, cries and pickups.
    pub health: f32,
    /// Its armour, estimated in the same way.
    pub armor: f32,
    /// The number of the weapon that it was last seen or heard with.
    pub weapon: u32,
    /// Between their teams: one of `RINGER_RELATION_*`.
    pub relation: u32,
    /// 1 once the bot has had the time to react to it. Act on nothing sooner, or the bot will be quicker than a person.
    pub noticed: u32,
    /// As last seen; zero if it has since been heard.
    pub velocity: RingerVec3,
    /// How long ago it was last seen, or `RINGER_NONE`.
    pub seen_ms_ago: u32,
    /// How long ago it last hit the bot, or `RINGER_NONE`. For a bot that does not fire at will, a near miss counts too.
    pub attacked_ms_ago: u32,
}

/// How a bot's aimed shots of one kind have fared.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerAccuracy {
    pub size: u32,
    /// The weapon's number.
    pub weapon: u32,
    /// The middle of the band of range.
    pub range: f32,
    /// -1 for shots downwards, 0 for level ones, 1 for upwards.
    pub slope: i32,
    /// The shots fired since the bot was added.
    pub shots: u32,
    /// Of those, the ones that did any damage.
    pub hits: u32,
    /// The damage that it expects of the next such shot, going mostly by recent ones.
    pub expected_damage: f32,
}

/// A line to draw.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerLine {
    pub size: u32,
    /// One of `RINGER_LINE_*`.
    pub kind: u32,
    /// One end.
    pub from: RingerVec3,
    /// The other.
    pub to: RingerVec3,
}
growable!(RingerExplanation, RingerChoice, RingerBelief, RingerAccuracy, RingerLine);

const ACTIVITIES: [(u32, Activity); 24] = [
    (RINGER_ACTIVITY_IDLE, Activity::Idle),
    (RINGER_ACTIVITY_DEAD, Activity::Dead),
    (RINGER_ACTIVITY_ROAMING, Activity::Roaming),
    (RINGER_ACTIVITY_COLLECTING, Activity::Collecting),
    (RINGER_ACTIVITY_FIGHTING, Activity::Fighting),
    (RINGER_ACTIVITY_CHASING, Activity::Chasing),
    (RINGER_ACTIVITY_RETREATING, Activity::Retreating),
    (RINGER_ACTIVITY_SENT, Activity::Sent),
    (RINGER_ACTIVITY_ARRIVED, Activity::Arrived),
    (RINGER_ACTIVITY_AMBUSHING, Activity::Ambushing),
    (RINGER_ACTIVITY_OBEYING, Activity::Obeying),
    (RINGER_ACTIVITY_ATTACKING, Activity::Attacking),
    (RINGER_ACTIVITY_DEFENDING, Activity::Defending),
    (RINGER_ACTIVITY_CARRYING, Activity::Carrying),
    (RINGER_ACTIVITY_ESCORTING, Activity::Escorting),
    (RINGER_ACTIVITY_INTERCEPTING, Activity::Intercepting),
    (RINGER_ACTIVITY_COVERING, Activity::Covering),
    (RINGER_ACTIVITY_PEEKING, Activity::Peeking),
    (RINGER_ACTIVITY_FLANKING, Activity::Flanking),
    (RINGER_ACTIVITY_THROWING, Activity::Throwing),
    (RINGER_ACTIVITY_ESCAPING, Activity::Escaping),
    (RINGER_ACTIVITY_PATROLLING, Activity::Patrolling),
    (RINGER_ACTIVITY_PURSUING, Activity::Pursuing),
    (RINGER_ACTIVITY_RETURNING, Activity::Returning),
];

fn activity_number(activity: Activity) -> u32 {
    ACTIVITIES.iter().find(|(_, known)| *known == activity).map_or(RINGER_ACTIVITY_IDLE, |(number, _)| *number)
}

impl RingerExplanation {
    fn of(explanation: &Explanation, now: Millis, space: Space) -> Self {
        let told = RingerTroubleEvent::of(explanation.trouble, space);
        Self {
            size: 0,
            activity: activity_number(explanation.activity),
            has_goal: explanation.goal.is_some().into(),
            goal: space.vector_out(explanation.goal.unwrap_or_default()),
            item: explanation.item.map_or(RINGER_NONE, u32::from),
            enemy: explanation.target.map_or(RINGER_NONE, |(player, _)| player.into()),
            enemy_position: space.vector_out(explanation.target.unwrap_or_default().1),
            weapon: explanation.weapon.into(),
            skill: explanation.skill,
            odds: explanation.odds.unwrap_or(-1.0),
            trouble: told.trouble,
            hindrance: told.hindrance,
            trouble_place: told.place,
            trouble_ms: explanation.trouble.map_or(0, |trouble| (now - trouble.began_at) as u32),
            mover: told.mover,
            wants_respawn: told.wants_respawn,
            own_goal: explanation.host_goal.unwrap_or(RINGER_NONE),
            holds_fire: explanation.holds_fire.into(),
        }
    }
}

impl RingerChoice {
    fn of(choice: &Choice) -> Self {
        let item = choice.item.map_or(RINGER_NONE, u32::from);
        Self {
            size: 0,
            activity: activity_number(choice.activity),
            score_per_second: choice.score_per_second,
            item,
            own_goal: choice.host_goal.unwrap_or(RINGER_NONE),
        }
    }
}

impl RingerBelief {
    fn of(belief: Belief, space: Space) -> Self {
        let ago = |span: Option<Millis>| span.and_then(|span| span.try_into().ok()).unwrap_or(RINGER_NONE);
        Self {
            size: 0,
            player: belief.player.into(),
            enemy: belief.enemy.into(),
            in_view: belief.in_view.into(),
            position: space.vector_out(belief.position),
            age_ms: belief.age_ms as u32,
            health: belief.health,
            armor: belief.armor,
            weapon: belief.weapon.into(),
            relation: relation_number(belief.relation),
            noticed: belief.is_noticed.into(),
            velocity: space.vector_out(belief.velocity),
            seen_ms_ago: ago(belief.seen_ms_ago),
            attacked_ms_ago: ago(belief.attacked_ms_ago),
        }
    }
}

impl RingerAccuracy {
    fn of(Accuracy { weapon, range, slope, shots, hits, expected_damage }: Accuracy, space: Space) -> Self {
        let slope = i32::from(slope == Slope::Up) - i32::from(slope == Slope::Down);
        Self { size: 0, weapon: weapon.into(), range: space.length_out(range), slope, shots, hits, expected_damage }
    }
}

impl RingerLine {
    fn of(line: DebugLine, space: Space) -> Self {
        let kind = match line.kind {
            LineKind::Path => RINGER_LINE_PATH,
            LineKind::Aim => RINGER_LINE_AIM,
            LineKind::Corner => RINGER_LINE_CORNER,
            LineKind::Contact => RINGER_LINE_CONTACT,
            LineKind::Guess => RINGER_LINE_GUESS,
            LineKind::Threat => RINGER_LINE_THREAT,
        };
        Self { size: 0, kind, from: space.vector_out(line.from), to: space.vector_out(line.to) }
    }
}

/// Reads what a bot was up to in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_explain(
    session: *mut RingerSession,
    bot: RingerBot,
    explanation: *mut RingerExplanation,
    size: u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let told =
                RingerExplanation::of(&host.session.explain(Handle::from_bits(bot))?, host.session.time(), host.space);
            marshal::write("explanation", explanation, size, &told)
        })
    }
}

/// Lists the goals that a bot considered when it last chose one, the best first: at most 14.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_get_choices(
    session: *mut RingerSession,
    bot: RingerBot,
    choices: *mut RingerChoice,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let list = || Ok(host.session.choices(Handle::from_bits(bot))?.iter().map(RingerChoice::of));
            marshal::write_counted("choices", (choices, capacity, stride), count, list)
        })
    }
}

/// Lists the players that a bot remembers: at most 8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_get_beliefs(
    session: *mut RingerSession,
    bot: RingerBot,
    beliefs: *mut RingerBelief,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let list =
                || Ok(host.session.beliefs(Handle::from_bits(bot))?.map(|told| RingerBelief::of(told, host.space)));
            marshal::write_counted("beliefs", (beliefs, capacity, stride), count, list)
        })
    }
}

/// Lists a row for each weapon, range and slope at which a bot has fired: at most 256.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_get_accuracy(
    session: *mut RingerSession,
    bot: RingerBot,
    accuracy: *mut RingerAccuracy,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let list =
                || Ok(host.session.accuracy(Handle::from_bits(bot))?.map(|told| RingerAccuracy::of(told, host.space)));
            marshal::write_counted("accuracy", (accuracy, capacity, stride), count, list)
        })
    }
}

/// Lists debug lines that show a bot's path, aim and beliefs: at most 256.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_bot_get_lines(
    session: *mut RingerSession,
    bot: RingerBot,
    lines: *mut RingerLine,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let list =
                || Ok(host.session.debug_lines(Handle::from_bits(bot))?.map(|told| RingerLine::of(told, host.space)));
            marshal::write_counted("lines", (lines, capacity, stride), count, list)
        })
    }
}

/// A word for one of `RINGER_ACTIVITY_*`, such as "fighting". Never null, and never to be freed. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn ringer_activity_describe(activity: u32) -> *const c_char {
    ACTIVITIES.iter().find(|(number, _)| *number == activity).map_or(c"unknown", |(_, known)| known.word()).as_ptr()
}
