//! Turns a glTF scene's markers into spawns, items, locations, jump pads, teleporters and hazards.

use crate::rules::MAX_TEAMS;
use rustc_hash::FxHashMap;

use super::mesh::DecodedMeshes;
use super::role::{MarkerKind, NodeExtras, NodeRole, name_argument, plain_name};
use super::scene::PlacedNode;
use crate::level::{
    Hazard, ItemSpot, Launch, LevelBuilder, LevelError, Modes, Pad, Spawn, Teleporter, TeleporterExit, Volume,
};
use crate::math::{Axes, Bounds, Vec3};
use crate::rules::fields::MAX_NAME_BYTES;

const MAX_DAMAGE_PER_SECOND: f32 = 1e6;
/// Enough to kill at once, as a pit does.
const DEFAULT_DAMAGE_PER_SECOND: f32 = 10_000.0;

struct MarkerReader<'a> {
    meshes: &'a DecodedMeshes,
    /// `None` for a name that several nodes have.
    by_name: FxHashMap<&'a str, Option<&'a PlacedNode<'a>>>,
    axes: Axes,
}

pub(super) fn add_all(
    builder: &mut LevelBuilder,
    nodes: &[PlacedNode],
    meshes: &DecodedMeshes,
    axes: Axes,
) -> Result<(), LevelError> {
    let mut by_name = FxHashMap::default();
    for (name, placed) in nodes.iter().filter_map(|placed| Some((placed.node.name.as_deref()?.trim(), placed))) {
        by_name.entry(name).and_modify(|known| *known = None).or_insert(Some(placed));
    }
    let reader = MarkerReader { meshes, by_name, axes };
    nodes.iter().try_for_each(|placed| match placed.role {
        NodeRole::Marker(kind) => reader.add(builder, placed, kind),
        _ => Ok(()),
    })
}

fn team(name: Option<String>) -> Result<u32, String> {
    match name.map(|name| name.to_lowercase()).as_deref() {
        None | Some("free") => Ok(0),
        Some("red") => Ok(1),
        Some("blue") => Ok(2),
        Some(other) => other.parse().ok().filter(|team| *team < MAX_TEAMS).ok_or_else(|| {
            format!("has \"{other:.60}\" for \"team\", which must be red, blue or free, or a number below {MAX_TEAMS}")
        }),
    }
}

fn item(class: Option<String>, position: Vec3, extras: &NodeExtras) -> Result<ItemSpot, String> {
    let class = class.filter(|class| (1..=MAX_NAME_BYTES).contains(&class.len()) && !class.contains('\0'));
    let class = class.ok_or_else(|| format!("is an item, and needs a \"class\" of 1 to {MAX_NAME_BYTES} bytes"))?;
    let suspended = match extras.text("suspended").map(|text| text.to_lowercase()).as_deref() {
        None | Some("false" | "0") => false,
        Some("true" | "1") => true,
        Some(other) => return Err(format!("has \"{other:.60}\" for \"suspended\", which must be true or false")),
    };
    let respawn_seconds = extras.number("respawn_seconds")?;
    if respawn_seconds.is_some_and(|seconds| seconds <= 0.0) {
        return Err("needs \"respawn_seconds\" above 0".into());
    }
    Ok(ItemSpot { class, position, suspended, respawn_seconds, modes: Modes::default() })
}

impl MarkerReader<'_> {
    fn add(&self, builder: &mut LevelBuilder, placed: &PlacedNode, kind: MarkerKind) -> Result<(), LevelError> {
        let extras = NodeExtras::of(placed.node);
        let position = placed.place(Vec3::ZERO, self.axes)?;
        let argument = |key| extras.text(key).or_else(|| name_argument(placed.node, kind).map(Into::into));
        let blame = |cause: String| placed.fault(cause);
        if kind != MarkerKind::Location {
            builder.check_room_for_entity()?;
        }
        match kind {
            MarkerKind::Spawn => {
                let yaw = extras.number("yaw").map_err(blame)?.unwrap_or_else(|| self.yaw(placed));
                let team = team(argument("team")).map_err(blame)?;
                builder.entities_mut().spawns.push(Spawn { position, yaw, team });
            }
            MarkerKind::Item => {
                builder.entities_mut().items.push(item(argument("class"), position, &extras).map_err(blame)?);
            }
            MarkerKind::Location => {
                let name = argument("name").unwrap_or_else(|| plain_name(placed.node).into());
                builder.add_location(&name, position).map_err(|error| blame(format!("is refused: {error}")))?;
            }
            MarkerKind::Pad => {
                let apex = self.target(placed, &extras)?.place(Vec3::ZERO, self.axes)?;
                let volume = self.add_volume(builder, placed)?;
                let from = volume.bounds.center();
                if apex.z <= from.z {
                    return Err(placed.fault("is a pad, and needs a target above its centre"));
                }
                builder.entities_mut().pads.push(Pad { volume, launch: Launch::Arc { from, apex } });
            }
            MarkerKind::Teleporter => {
                let target = self.target(placed, &extras)?;
                let position = target.place(Vec3::ZERO, self.axes)?;
                let exits = vec![TeleporterExit { position, pitch: 0.0, yaw: self.yaw(target) }];
                let volume = self.add_volume(builder, placed)?;
                builder.entities_mut().teleporters.push(Teleporter { volume, exits });
            }
            MarkerKind::Hazard => {
                let damage_per_second = extras.number("damage_per_second").map_err(blame)?;
                let damage_per_second = damage_per_second.unwrap_or(DEFAULT_DAMAGE_PER_SECOND);
                if !(0.0..=MAX_DAMAGE_PER_SECOND).contains(&damage_per_second) {
                    return Err(blame(format!("needs a \"damage_per_second\" from 0 to {MAX_DAMAGE_PER_SECOND}")));
                }
                let volume = self.add_volume(builder, placed)?;
                builder.entities_mut().hazards.push(Hazard { volume, damage_per_second });
            }
        }
        Ok(())
    }

    /// The way that the node's front faces. In glTF that is +Z, which is the library's -Y.
    fn yaw(&self, placed: &PlacedNode) -> f32 {
        let front = placed.transform.transform_vector3(self.axes.direction_outward(Vec3::NEG_Y));
        let front = self.axes.inward(front.normalize_or_zero());
        libm::atan2f(front.y, front.x).to_degrees()
    }

    fn target(&self, placed: &PlacedNode, extras: &NodeExtras) -> Result<&PlacedNode<'_>, LevelError> {
        let name = extras.text("target").ok_or_else(|| placed.fault("needs a \"target\": the name of a node"))?;
        match self.by_name.get(name.as_str()) {
            Some(Some(target)) => Ok(target),
            Some(None) => Err(placed.fault(format_args!("has the target \"{name:.80}\", which names several nodes"))),
            None => Err(placed.fault(format_args!("has the target \"{name:.80}\", which is not in the scene"))),
        }
    }

    /// The box around the node's mesh or, if it has none, around the cube that Blender draws for an empty.
    fn add_volume(&self, builder: &mut LevelBuilder, placed: &PlacedNode) -> Result<Volume, LevelError> {
        let mesh = placed.node.mesh.and_then(|index| self.meshes.get(&index.value()));
        let own = mesh.map_or(Bounds::new(Vec3::NEG_ONE, Vec3::ONE), |mesh| mesh.bounds);
        let bounds = Bounds::around(placed.place_box(own, self.axes)?);
        if bounds.size().min_element() <= 0.0 {
            return Err(placed.fault("is a trigger with no thickness; model it as a box"));
        }
        builder.add_volume(bounds)
    }
}
