//! Pages, mining and export
//!
//! Mining is gathering statistics, heatmaps and highlights from many replays. Each of these calls returns text that the
//! library owns, which is valid until the next of them is called on the same object.

use crate::ffi::boundary::buffers::store_text;
use crate::ffi::boundary::check;
use crate::ffi::boundary::guard::{self, Guarded, GuardedObject};
use crate::ffi::boundary::marshal::{self, Out, growable};
use crate::ffi::replay::RingerReplay;
use crate::ffi::status::*;
use crate::replay::export::{Export, Format, Rows};
use crate::replay::mining::MiningReport;
use libc::c_char;
use std::ffi::CString;

/// CSV, with a header row.
pub const RINGER_EXPORT_CSV: u32 = 0;
/// JSON Lines: an object on each line.
pub const RINGER_EXPORT_JSON_LINES: u32 = 1;
/// `time#type#x_y_z#pitch_yaw_roll`, with the time in seconds.
pub const RINGER_EXPORT_LINES: u32 = 2;
/// On each line, a body for you to post to Google Analytics 4's Measurement Protocol. Events only.
pub const RINGER_EXPORT_ANALYTICS: u32 = 3;

/// Tables, for a terminal.
pub const RINGER_REPORT_TEXT: u32 = 0;
/// One JSON object.
pub const RINGER_REPORT_JSON: u32 = 1;
/// An HTML page with charts and heatmaps.
pub const RINGER_REPORT_PAGE: u32 = 2;

/// Accumulates statistics over any number of replays. One caller at a time.
pub struct RingerMiner(Guarded<(MiningReport, CString)>);

/// What to export.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RingerExportSettings {
    pub size: u32,
    /// One of `RINGER_EXPORT_*`. Default: CSV.
    pub format: u32,
    /// 0, the default, for events; otherwise the living players' positions, this far apart.
    pub positions_every_ms: u32,
    /// Reserved for a later release.
    pub reserved: u32,
    /// Unless it is null, names are replaced by a hash that is keyed with this secret, and chat and payloads are left
    /// out.
    pub secret: *const c_char,
}
growable!(RingerExportSettings);

impl GuardedObject for RingerMiner {
    type Value = (MiningReport, CString);
    const NAME: &str = "miner";
    fn guarded(&self) -> &Guarded<Self::Value> {
        &self.0
    }
}

/// Makes one HTML page that plays the replay in a browser, with no network.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_make_page(replay: *mut RingerReplay, html: *mut *const c_char) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(replay, |host| {
            let html = Out::new("html", html)?;
            html.put(store_text(&mut host.text, &crate::replay::viewer::page(host.sampler.replay())));
            Ok(())
        })
    }
}

/// Fills in the settings for events as CSV.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_export_settings_init(settings: *mut RingerExportSettings, size: u32) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { marshal::init(settings, size) }
}

/// Makes rows of events or positions, in the space of the host that recorded them. `settings` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_replay_export(
    replay: *mut RingerReplay,
    settings: *const RingerExportSettings,
    text: *mut *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(replay, |host| {
            let settings = marshal::read_optional(settings)?;
            let text = Out::new("text", text)?;
            let every = check::duration("positions_every_ms", settings.positions_every_ms)?;
            let format = match settings.format {
                RINGER_EXPORT_CSV => Format::Csv,
                RINGER_EXPORT_JSON_LINES => Format::JsonLines,
                RINGER_EXPORT_LINES => Format::Lines,
                RINGER_EXPORT_ANALYTICS if every > 0 => return Err(Failure::invalid("analytics are of events only")),
                RINGER_EXPORT_ANALYTICS => Format::Analytics,
                other => return Err(check::unknown("format", other, "RINGER_EXPORT_*")),
            };
            let rows = if every > 0 { Rows::Positions(every) } else { Rows::Events };
            let export = Export::new(host.sampler.replay(), marshal::read_optional_text("secret", settings.secret)?);
            text.put(store_text(&mut host.text, &export.text(rows, format)?));
            Ok(())
        })
    }
}

/// Makes a miner that has seen no replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_miner_create(miner: *mut *mut RingerMiner, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::create("miner", miner, error, || Ok(RingerMiner(Guarded::new(Default::default())))) }
}

/// Frees the miner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_miner_destroy(miner: *mut RingerMiner) -> RingerStatus {
    // SAFETY: the header's conventions hold for the pointer.
    unsafe { guard::destroy(miner) }
}

/// Fetches the latest failure of a call on this miner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_miner_get_error(miner: *const RingerMiner, error: *mut RingerError) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe { guard::last_error(miner, error) }
}

/// Adds a replay's statistics. `name` is what the report calls it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_miner_add(
    miner: *mut RingerMiner,
    replay: *mut RingerReplay,
    name: *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(miner, |(report, _)| {
            let replay = replay.as_ref().ok_or_else(|| Failure::null("replay"))?;
            let name = marshal::read_text("name", name)?;
            replay.0.enter(|host| {
                report.add(name, host.sampler.replay());
                Ok(())
            })
        })
    }
}

/// Reports on all that has been added, as one of `RINGER_REPORT_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ringer_miner_report(
    miner: *mut RingerMiner,
    form: u32,
    text: *mut *const c_char,
) -> RingerStatus {
    // SAFETY: the header's conventions hold for each pointer.
    unsafe {
        guard::call(miner, |(report, kept)| {
            let report = match form {
                RINGER_REPORT_TEXT => report.text(),
                RINGER_REPORT_JSON => report.json().to_string(),
                RINGER_REPORT_PAGE => report.page(),
                other => return Err(check::unknown("form", other, "RINGER_REPORT_*")),
            };
            Out::new("text", text).map(|text| text.put(store_text(kept, &report)))
        })
    }
}
