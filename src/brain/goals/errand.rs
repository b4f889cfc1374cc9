//! Going where the host has sent the bot, and staying there. It is not scored, since nothing may outweigh it.

use super::situation::Situation;
use super::travel::{Destination, MoveRequest, TripState};
use crate::frame::Activity;
use crate::math::Vec3;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Errand(pub Vec3);

impl Errand {
    pub fn run(self, situation: &Situation, is_new: bool) -> (Activity, Option<MoveRequest>) {
        let trip = situation.trip;
        if is_new || trip.state == TripState::Failed || trip.has_strayed {
            let abilities = situation.abilities(true);
            let destination = Destination { abilities, is_ordered: true, ..Destination::at(self.0) };
            return (Activity::Sent, Some(MoveRequest::GoTo(destination)));
        }
        (if trip.state == TripState::Arrived { Activity::Arrived } else { Activity::Sent }, None)
    }
}
