//! Where each of a level's items rests, and how a player picks it up.

use serde::{Deserialize, Serialize};

use super::link::LinkId;
use super::point::PolygonId;
use crate::math::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ItemSite {
    /// Where the item comes to rest.
    pub position: Vec3,
    pub access: Access,
}

/// How an item is picked up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Access {
    /// By standing at this point.
    Stand {
        point: Vec3,
        polygon: PolygonId,
    },
    /// In mid-air, while crossing this link.
    Catch(LinkId),
    Blocked(Obstruction),
}

/// Why an item cannot be fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstruction {
    Buried,
    Hazard,
    Clipped,
    OutOfReach,
    NoWayThere,
    NoWayBack,
}

impl std::fmt::Display for Obstruction {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self {
            Self::Buried => "it starts inside a solid, so the game removes it",
            Self::Hazard => "it lies in lava, slime or a deadly trigger",
            Self::Clipped => "it lies inside clipping that keeps players or bots out",
            Self::OutOfReach => "no ground is in reach of it, and no flight passes through it",
            Self::NoWayThere => "no route leads to the ground beside it",
            Self::NoWayBack => {
                "there is no round trip: it lies in a pit, or in a spawn room that cannot be entered again"
            }
        })
    }
}
