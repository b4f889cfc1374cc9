//! Times as people write them, counted from the start of a recording.

use ringer::demo::Multiview;

/// Reads seconds, `M:SS` or `H:MM:SS`, and gives seconds.
pub fn parse(text: &str) -> Result<f64, String> {
    let part = |part: &str| part.parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
    let seconds = text.splitn(3, ':').try_fold(0.0, |sum, text| Some(60.0 * sum + part(text)?));
    seconds.ok_or_else(|| "write seconds, or a time such as 1:20".into())
}

pub fn show(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

pub fn seconds_into(recording: &Multiview, server_time: i32) -> f64 {
    (f64::from(server_time) - f64::from(*recording.span.start())) / 1000.0
}

pub fn server_time(recording: &Multiview, seconds: f64) -> i32 {
    (f64::from(*recording.span.start()) + 1000.0 * seconds).round() as i32
}
