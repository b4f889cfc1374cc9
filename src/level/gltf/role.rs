//! What a glTF node stands for, by its name or its `extras`. `docs/levels.md` gives the convention.

use gltf::json::Node;
use serde_json::{Map, Value};

use crate::level::Contents;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NodeRole {
    Solid(Contents),
    /// No collision.
    Scenery,
    Marker(MarkerKind),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MarkerKind {
    Spawn,
    Item,
    Location,
    Pad,
    Teleporter,
    Hazard,
}

/// These may end a name, after a hyphen.
const MESH_ROLES: [(&str, NodeRole); 7] = [
    ("solid", NodeRole::Solid(Contents::SOLID)),
    ("nocol", NodeRole::Scenery),
    ("clip", NodeRole::Solid(Contents::PLAYER_CLIP)),
    ("botclip", NodeRole::Solid(Contents::BOT_CLIP)),
    ("water", NodeRole::Solid(Contents::WATER)),
    ("slime", NodeRole::Solid(Contents::SLIME)),
    ("lava", NodeRole::Solid(Contents::LAVA)),
];

const MARKER_ROLES: [(&str, NodeRole); 6] = [
    ("spawn", NodeRole::Marker(MarkerKind::Spawn)),
    ("item", NodeRole::Marker(MarkerKind::Item)),
    ("location", NodeRole::Marker(MarkerKind::Location)),
    ("pad", NodeRole::Marker(MarkerKind::Pad)),
    ("teleporter", NodeRole::Marker(MarkerKind::Teleporter)),
    ("hazard", NodeRole::Marker(MarkerKind::Hazard)),
];

const SEPARATORS: [char; 4] = ['_', '-', ':', ' '];

fn role_called(word: &str, roles: &[(&str, NodeRole)]) -> Option<NodeRole> {
    roles.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())).map(|(_, role)| *role)
}

/// The name without the number of a copy: Blender's `.001`, or Unity's ` (1)`.
pub(super) fn plain_name(node: &Node) -> &str {
    let name = node.name.as_deref().unwrap_or_default().trim();
    let split = name.strip_suffix(')').map_or(name.rsplit_once('.'), |rest| rest.rsplit_once(" ("));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|letter| letter.is_ascii_digit());
    split.filter(|(_, number)| is_number(number)).map_or(name, |(stem, _)| stem)
}

/// The marker that a name such as `item_weapon_railgun` asks for, and the rest of that name.
fn marker_by_name(name: &str) -> Option<(MarkerKind, &str)> {
    let unnumbered = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches(SEPARATORS);
    let (word, team) = unnumbered.split_once(SEPARATORS).unwrap_or((unnumbered, ""));
    let is_team = ["", "free", "red", "blue"].iter().any(|known| known.eq_ignore_ascii_case(team));
    if word.eq_ignore_ascii_case("spawn") && is_team {
        return Some((MarkerKind::Spawn, team));
    }
    let (word, rest) = name.split_once(SEPARATORS)?;
    match role_called(word, &MARKER_ROLES)? {
        NodeRole::Marker(kind @ (MarkerKind::Item | MarkerKind::Location)) => Some((kind, rest.trim())),
        _ => None,
    }
}

/// The team, class or location that a marker's name gives, if it gives one.
pub(super) fn name_argument(node: &Node, kind: MarkerKind) -> Option<&str> {
    marker_by_name(plain_name(node)).filter(|(named, rest)| *named == kind && !rest.is_empty()).map(|(_, rest)| rest)
}

/// A node's `extras`, which Blender calls custom properties.
pub(super) struct NodeExtras(Map<String, Value>);

impl NodeExtras {
    /// Other tools' extras need not be an object.
    pub fn of(node: &Node) -> Self {
        Self(node.extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default())
    }

    /// As text, since an editor may store a number or a boolean either way.
    pub fn text(&self, key: &str) -> Option<String> {
        let (_, value) =
            self.0.iter().find(|(name, value)| name.trim().eq_ignore_ascii_case(key) && !value.is_null())?;
        Some(value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into()))
    }

    pub fn number(&self, key: &str) -> Result<Option<f32>, String> {
        let parse = |text: String| {
            let number = text.parse().ok().filter(|number: &f32| number.is_finite());
            number.ok_or_else(|| format!("has \"{text:.60}\" for \"{key}\", which must be a number"))
        };
        self.text(key).map(parse).transpose()
    }
}

impl NodeRole {
    /// `None` if the node says nothing, and so takes its parent's role.
    pub fn of(node: &Node) -> Result<Option<Self>, String> {
        if let Some(word) = NodeExtras::of(node).text("ringer") {
            let unknown = || {
                let names: Vec<&str> = MESH_ROLES.iter().chain(&MARKER_ROLES).map(|(name, _)| *name).collect();
                format!("has \"{word:.60}\" for \"ringer\", which must be one of {}", names.join(", "))
            };
            return role_called(&word, &MESH_ROLES).or(role_called(&word, &MARKER_ROLES)).map(Some).ok_or_else(unknown);
        }
        let name = plain_name(node);
        // A mesh or a group that happens to be called `item_shelf` must stay solid.
        let is_empty = node.mesh.is_none() && node.children.as_ref().is_none_or(Vec::is_empty);
        let marker = marker_by_name(name).filter(|_| is_empty).map(|(kind, _)| Self::Marker(kind));
        Ok(marker.or_else(|| role_called(name.rsplit_once('-')?.1, &MESH_ROLES)))
    }
}
