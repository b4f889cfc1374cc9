//! The host's own links. The bot stands at the start and says which link it wants; the host does the moving.

use super::crossing::{Crossing, OVERRUN_MS, Progress};
use super::footing::Footing as Whereabouts;
use super::{Legs, Look, Stride};
use crate::brain::Bot;
use crate::brain::atlas::Atlas;
use crate::frame::Body;
use crate::math::{Millis, Vec3, millis};
use crate::nav::{Link, Overlay, Steering, Travel};

/// A host may set the player down this many player widths from the link's end.
const END_WIDTHS: f32 = 2.0;

pub fn progress(atlas: &Atlas, body: &Body, whereabouts: &Whereabouts, link: &Link, elapsed: Millis) -> Progress {
    let near = body.origin.distance(link.to) < (END_WIDTHS * atlas.width()).min(0.5 * link.from.distance(link.to));
    match () {
        () if near && (body.grounded() || whereabouts.swimming) => Progress::Done,
        () if elapsed > millis(link.seconds) + OVERRUN_MS => Progress::Failed,
        () => Progress::Underway,
    }
}

/// Only the host knows what keys would do on the way, so none is pressed once the bot has left the start.
pub fn stride(atlas: &Atlas, body: &Body, link: &Link) -> Stride {
    let waiting = body.grounded() && body.origin.distance(link.from) < atlas.width();
    let steering = waiting.then(|| Steering::stop_at(atlas.movement(), body, link.from, atlas.frame_seconds()));
    Stride::exact(steering.unwrap_or_default()).looking(Look::Ahead(link.to + Vec3::Z * atlas.movement().eye_height))
}

/// A crossing of a host's link under its new number, since the bot may be halfway along when another is added.
pub fn carry_over(mut crossing: Crossing, overlay: &Overlay) -> Option<Crossing> {
    let identity = |link: &Link| (link.travel, link.from, link.to, link.tag);
    let mut links = (0..).zip(overlay.navigation().mesh.links.iter().copied());
    (crossing.id, crossing.link) =
        links.find(|(_, link)| link.travel == Travel::Custom && identity(link) == identity(&crossing.link))?;
    Some(crossing)
}

impl Legs {
    fn custom_link(&self) -> Option<u64> {
        self.crossing.filter(|crossing| crossing.link.travel == Travel::Custom).map(|crossing| crossing.link.tag)
    }
}

impl Bot {
    /// The tag of the host's link that the bot is waiting to take, or is on.
    pub fn custom_link(&self) -> Option<u64> {
        self.legs.custom_link()
    }
}
