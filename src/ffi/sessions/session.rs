//! Sessions
//!
//! A session is one match: its bots, what each believes, and the paths that you have asked for.

use crate::ffi::boundary::check;
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, growable};
use crate::ffi::command::RingerCommand;
use crate::ffi::level::RingerLevel;
use crate::ffi::rules::{RingerRules, copy_rules};
use crate::ffi::snapshot::{RingerSnapshot, read_snapshot};
use crate::ffi::space::Space;
use crate::ffi::status::*;
use crate::frame::Snapshot;
use crate::session::{CrowdBatch, Session, SessionError, Settings};

/// One match. One caller at a time.
pub struct RingerSession(Guarded<HostSession>);

/// What a session is made with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RingerSessionSettings {
    pub size: u32,
    /// Players' ids are below this, 1 to 4,096. Default: 64.
    pub max_players: u32,
    /// Seeds every random choice of the bots. Default: 1.
    pub seed: u64,
    /// How many paths you can hold at once, up to 1,048,576. The bots' own do not count. Default: 256.
    pub max_paths: u32,
    /// The units of work that your paths get in one step; an ordinary path takes about 50. The rest wait. Default:
    /// 50,000.
    pub path_budget: u32,
    /// The work that building and changing navigation gets in one step; a unit is about one sweep. Default: 5,000.
    pub rebuild_budget: u32,
    /// The threads that share a step's bots and the building of navigation, yours included: 1 to 64. The others sleep
    /// between steps, and end with the session. They change only speed, and help from some dozens of bots. Default: 1.
    pub workers: u32,
    /// 1 to start at once even if the level has no navigation yet. The session then builds its own as it plays, within
    /// `rebuild_budget`, and the tiles round the players first. It is for worlds that take seconds to build. Default: 0.
    pub starts_early: u32,
    /// 1 for handles that the same calls repeat, in a game that compares them between machines. A handle from another
    /// such session may then be taken for one of this session's. Default: 0.
    pub repeatable_handles: u32,
}
growable!(RingerSessionSettings);

impl Default for RingerSessionSettings {
    fn default() -> Self {
        let Settings { seed, max_players, max_paths, path_budget, rebuild_budget } = Settings::default();
        Self {
            size: 0,
            max_players: max_players as u32,
            seed,
            max_paths: max_paths as u32,
            path_budget,
            rebuild_budget,
            workers: 1,
            starts_early: 0,
            repeatable_handles: 0,
        }
    }
}

impl From<RingerSessionSettings> for Settings {
    fn from(settings: RingerSessionSettings) -> Self {
        let RingerSessionSettings { max_players, seed, max_paths, path_budget, rebuild_budget, .. } = settings;
        Self { seed, max_players: max_players as usize, max_paths: max_paths as usize, path_budget, rebuild_budget }
    }
}

pub(crate) struct HostSession {
    pub session: Session,
    pub space: Space,
    snapshot: Snapshot,
    pub rewound: crate::ffi::rewind::LastRewind,
    pub crowd: CrowdBatch,
}

impl HostSession {
    /// The current navigation, with the session's changes.
    pub fn navigation(&self) -> &crate::nav::Navigation {
        self.session.overlay().navigation()
    }
}

impl GuardedObject for RingerSession {
    type Value = HostSession;
    const NAME: &str = "session";
    fn guarded(&self) -> &Guarded<HostSession> {
        &self.0
    }
}

impl From<SessionError> for Failure {
    fn from(error: SessionError) -> Self {
        let status = match error {
            SessionError::StaleHandle(..) => RINGER_STATUS_STALE_HANDLE,
            SessionError::TimeRanBackwards { .. } => RINGER_STATUS_TIME_RAN_BACKWARDS,
            SessionError::Full(..) => RINGER_STATUS_FULL,
            SessionError::Invalid(..) => RINGER_STATUS_INVALID,
            SessionError::Baked(..) => RINGER_STATUS_BAD_CACHE,
            SessionError::Save(..) => RINGER_STATUS_BAD_SAVE,
            SessionError::Replay(error) => return error.into(),
        };
        Self::new(status, error)
    }
}

/// Fills in the default settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_settings_init(settings: *mut RingerSessionSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Makes a session with no bots. `rules` may be null, for Quake 3's, and `settings` for the defaults.
///
/// The first session on a level with a given player size and physics builds the navigation for them, which is slow,
/// unless it has been built or loaded beforehand (see "Building navigation"). Later ones share it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_create(
    level: *const RingerLevel,
    rules: *const RingerRules,
    settings: *const RingerSessionSettings,
    session: *mut *mut RingerSession,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::create("session", session, error, || {
            let level = RingerLevel::at(level)?;
            let settings = marshal::read_optional::<RingerSessionSettings>(settings)?;
            let jobs = crate::ffi::boundary::thread_pool::start(settings.workers)?;
            let create = if check::boolean("starts_early", settings.starts_early)? {
                Session::starting_early
            } else {
                Session::with_jobs
            };
            let has_repeatable_handles = check::boolean("repeatable_handles", settings.repeatable_handles)?;
            let settings = Settings::from(settings);
            let mut session = create(&level.shared, copy_rules(rules)?, settings, jobs)?;
            if has_repeatable_handles {
                session.use_repeatable_handles()?;
            }
            let snapshot = Snapshot::with_room_for(settings.max_players);
            Ok(RingerSession(Guarded::new(HostSession {
                session,
                space: level.space,
                snapshot,
                rewound: Default::default(),
                crowd: CrowdBatch::default(),
            })))
        })
    }
}

/// Frees the session, with its bots and paths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_destroy(session: *mut RingerSession) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(session) }
}

/// Fetches the latest failure of a call on this session. Any thread, even while the session is busy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_get_error(
    session: *const RingerSession,
    error: *mut RingerError,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(session, error) }
}

/// Gives the session the game as it is now. Its time may equal the last one's, but not be earlier: to go back, restore
/// a checkpoint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_submit(
    session: *mut RingerSession,
    snapshot: *const RingerSnapshot,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            read_snapshot(snapshot, host.space, &mut host.snapshot)?;
            Ok(host.session.submit(&host.snapshot)?)
        })
    }
}

/// Works on your paths and, if the last snapshot's time is new, has every bot think about it. It needs neither bots nor
/// a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_step(session: *mut RingerSession) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe {
        guard::call(session, |host| {
            host.session.step();
            Ok(())
        })
    }
}

/// Lists the commands of the last step: one for each bot whose player was in the snapshot, by rising player id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_session_get_commands(
    session: *mut RingerSession,
    commands: *mut RingerCommand,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(session, |host| {
            let made = host.session.commands().iter().map(|made| RingerCommand {
                bot: made.bot.to_bits(),
                player: made.player.into(),
                ..RingerCommand::of(&made.command, host.space)
            });
            marshal::write_each("commands", (commands, capacity, stride), count, made)
        })
    }
}
