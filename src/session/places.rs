//! The host's own search for cover, and for places to fire from.

use super::{Session, SessionError, validate};
use crate::collision::{MoverPose, Scene};
use crate::math::Vec3;
use crate::nav::Concealment;

/// Of each kind of point in a request.
pub(crate) const MAX_PLACE_POINTS: usize = 16;
/// The nearest so many places are tested.
const MAX_PLACES_TRIED: usize = 1024;
const LONGEST_WALK_SECONDS: f32 = 60.0;

pub(crate) struct PlaceRequest<'a> {
    pub from: Vec3,
    pub seconds: f32,
    pub class: u8,
    pub hidden_from: &'a [Vec3],
    pub in_sight_of: &'a [Vec3],
    pub most: usize,
}

pub(crate) struct FoundPlace {
    pub origin: Vec3,
    pub seconds: f32,
    pub must_crouch: bool,
    /// Where to stand to see the first point that it is hidden from.
    pub peek: Option<Vec3>,
}

impl Session {
    /// The nearest first. `None` if the start is not on the ground.
    pub(crate) fn find_places(&self, request: &PlaceRequest) -> Result<Option<Vec<FoundPlace>>, SessionError> {
        let PlaceRequest { from, seconds, class, hidden_from, in_sight_of, most } = *request;
        validate::check_amount("seconds", seconds, LONGEST_WALK_SECONDS)?;
        let overlay = self.state.all_overlays().nth(self.class_index(class)?).expect("each class has an overlay");
        let Some(start) = overlay.locate(from) else { return Ok(None) };
        let posed = |rest: &MoverPose| {
            let state = self.state.snapshot.movers.iter().find(|state| state.model == rest.model);
            state.map_or(*rest, |state| MoverPose { model: state.model, origin: state.origin, angles: state.angles })
        };
        let movers: Vec<MoverPose> = self.knowledge.movers.iter().map(posed).collect();
        let scene = Scene { movers: &movers, ..self.scene() };
        let sees = |from, to| scene.sees(from, to) && !overlay.has_opaque_between(from, to);
        let eye = Vec3::Z * overlay.navigation().profile.movement.eye_height;
        let places = overlay.places_near::<MAX_PLACES_TRIED>(start, seconds, !hidden_from.is_empty());
        let found = places.into_iter().filter_map(|place| {
            let origin = place.at.point;
            let concealment = overlay.concealment(origin, hidden_from, sees)?;
            in_sight_of.iter().all(|point| sees(origin + eye, *point)).then(|| FoundPlace {
                origin,
                seconds: place.seconds,
                must_crouch: concealment == Concealment::Crouching,
                peek: hidden_from.first().and_then(|enemy| overlay.peek_place(origin, *enemy, sees)),
            })
        });
        Ok(Some(found.take(most).collect()))
    }
}
