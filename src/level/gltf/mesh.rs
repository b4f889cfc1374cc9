//! Turns a glTF file's meshes into triangles, and adds a copy wherever a node places one.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use glam::Affine3A;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Mesh};
use rustc_hash::FxHashMap;

use super::accessor::AccessorReader;
use super::document::{INSTANCING, look_up};
use super::fault;
use super::role::{MarkerKind, NodeRole};
use super::scene::{PlacedNode, compose};
use crate::level::builder::within_limit;
use crate::level::{Contents, LevelBuilder, LevelError, MAX_SOLIDS, SolidRange};
use crate::math::{Axes, Bounds, Vec3};

/// Only the vertices that the triangles use, in the mesh's own coordinates.
pub(super) struct DecodedMesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    pub bounds: Bounds,
}

/// By the mesh's index in the file. Those without triangles are left out.
pub(super) type DecodedMeshes = BTreeMap<usize, DecodedMesh>;

fn positions(primitive: &Primitive) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(Semantic::Positions)).copied()
}

fn triangle_count(reader: &AccessorReader, primitive: &Primitive) -> Result<usize, LevelError> {
    let Some(positions) = positions(primitive) else { return Ok(0) };
    let corners = reader.count(primitive.indices.unwrap_or(positions))?;
    match primitive.mode {
        Valid(Mode::Triangles) => Ok(corners / 3),
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => Ok(corners.saturating_sub(2)),
        Valid(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip) => Ok(0),
        _ => Err(fault("a mesh has a primitive of an unknown mode")),
    }
}

fn decode(reader: &AccessorReader, mesh: &Mesh) -> Result<DecodedMesh, LevelError> {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    // Primitives often share one large accessor, of which each uses a little.
    let mut renumbered = FxHashMap::default();
    for primitive in &mesh.primitives {
        let count = triangle_count(reader, primitive)?;
        let Some(accessor) = positions(primitive).filter(|_| count > 0) else { continue };
        let points = reader.open::<3>(accessor)?;
        let indices = primitive.indices.map(|indices| reader.open::<1>(indices)).transpose()?;
        let mut vertex = |corner: usize| {
            let index = indices.as_ref().map_or(corner, |indices| indices.get(corner)[0] as u32 as usize);
            match renumbered.entry((accessor.value() as u32, index as u32)) {
                _ if index >= points.count => {
                    Err(fault(format_args!("a triangle names vertex {index}, but its mesh has {}", points.count)))
                }
                Entry::Occupied(known) => Ok(*known.get()),
                Entry::Vacant(new) => {
                    let point = Vec3::from(points.floats(index));
                    if !point.is_finite() {
                        return Err(fault(format_args!("accessor {accessor} has a vertex that is not finite")));
                    }
                    vertices.push(point);
                    Ok(*new.insert(vertices.len() as u32 - 1))
                }
            }
        };
        for at in 0..count {
            let [a, b, c] = match primitive.mode {
                Valid(Mode::TriangleStrip) => [at, at + 1 + at % 2, at + 2 - at % 2],
                Valid(Mode::TriangleFan) => [0, at + 1, at + 2],
                _ => [3 * at, 3 * at + 1, 3 * at + 2],
            };
            triangles.push([vertex(a)?, vertex(b)?, vertex(c)?]);
        }
    }
    let bounds = Bounds::around(vertices.iter().copied());
    Ok(DecodedMesh { vertices, triangles, bounds })
}

/// The accessors of the translations, rotations and scales of a node's copies, if it has any.
fn instance_accessors(placed: &PlacedNode) -> [Option<Index<Accessor>>; 3] {
    let extension = placed.node.extensions.as_ref().and_then(|extensions| extensions.others.get(INSTANCING));
    ["TRANSLATION", "ROTATION", "SCALE"].map(|name| {
        let index = extension?.get("attributes")?.get(name)?.as_u64()?;
        Some(Index::new(index.try_into().unwrap_or(u32::MAX)))
    })
}

fn instance_count(reader: &AccessorReader, placed: &PlacedNode) -> Result<usize, LevelError> {
    let counts = instance_accessors(placed).into_iter().flatten().map(|accessor| reader.count(accessor));
    let counts = counts.collect::<Result<Vec<_>, _>>()?;
    if counts.contains(&0) || counts.iter().any(|count| *count != counts[0]) {
        return Err(placed.fault("has lists of instances that are empty or differ in length"));
    }
    Ok(counts.first().copied().unwrap_or(1))
}

/// The transform of each copy, relative to the node.
fn instances(reader: &AccessorReader, placed: &PlacedNode) -> Result<impl Iterator<Item = Affine3A>, LevelError> {
    let [translations, rotations, scales] = instance_accessors(placed);
    let translations = translations.map(|accessor| reader.open::<3>(accessor)).transpose()?;
    let rotations = rotations.map(|accessor| reader.open::<4>(accessor)).transpose()?;
    let scales = scales.map(|accessor| reader.open::<3>(accessor)).transpose()?;
    Ok((0..instance_count(reader, placed)?).map(move |at| {
        let translation = translations.as_ref().map(|all| all.floats(at));
        compose(translation, rotations.as_ref().map(|all| all.floats(at)), scales.as_ref().map(|all| all.floats(at)))
    }))
}

/// Decodes the meshes that solids and triggers need, once all their copies are known to be within the limit.
pub(super) fn decode_all(reader: &AccessorReader, nodes: &[PlacedNode]) -> Result<DecodedMeshes, LevelError> {
    use MarkerKind::{Hazard, Pad, Teleporter};
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    let mut total: usize = 0;
    for placed in nodes {
        let is_needed = matches!(placed.role, NodeRole::Solid(_) | NodeRole::Marker(Pad | Teleporter | Hazard));
        let Some(index) = placed.node.mesh.filter(|_| is_needed) else { continue };
        let count = match counts.get(&index.value()) {
            Some(count) => *count,
            None => (look_up(&reader.document.meshes, index, "mesh")?.primitives.iter())
                .try_fold(0, |sum, primitive| triangle_count(reader, primitive).map(|it| it.saturating_add(sum)))?,
        };
        counts.insert(index.value(), count);
        total = total.saturating_add(count.saturating_mul(instance_count(reader, placed)?));
        within_limit(total, MAX_SOLIDS, "triangles")?;
    }
    let wanted = counts.into_iter().filter(|(_, count)| *count > 0);
    wanted.map(|(index, _)| Ok((index, decode(reader, &reader.document.meshes[index])?))).collect()
}

fn add_copy(
    builder: &mut LevelBuilder,
    mesh: &DecodedMesh,
    copy: &PlacedNode,
    contents: Contents,
    axes: Axes,
) -> Result<SolidRange, LevelError> {
    if contents.intersects(Contents::LIQUID) {
        return builder.add_convex(&copy.place_box(mesh.bounds, axes)?, contents).map_err(|error| match error {
            LevelError::Invalid(_) => copy.fault("is a liquid with no depth; model it as a box"),
            other => other,
        });
    }
    let vertices = mesh.vertices.iter().map(|vertex| copy.place(*vertex, axes)).collect::<Result<Vec<_>, _>>()?;
    let is_mirrored = copy.transform.matrix3.determinant() < 0.0;
    let wound = |&[a, b, c]: &[u32; 3]| axes.wound_inward(if is_mirrored { [a, c, b] } else { [a, b, c] });
    builder.add_mesh(&vertices, &mesh.triangles.iter().map(wound).collect::<Vec<_>>(), contents)
}

pub(super) fn add_solids(
    builder: &mut LevelBuilder,
    reader: &AccessorReader,
    nodes: &[PlacedNode],
    meshes: &DecodedMeshes,
    axes: Axes,
) -> Result<SolidRange, LevelError> {
    let mut all: Option<SolidRange> = None;
    for placed in nodes {
        let NodeRole::Solid(contents) = placed.role else { continue };
        let Some(mesh) = placed.node.mesh.and_then(|index| meshes.get(&index.value())) else { continue };
        for instance in instances(reader, placed)? {
            let mut copy = *placed;
            copy.transform *= instance;
            let added = add_copy(builder, mesh, &copy, contents, axes)?;
            all = Some(all.map_or(added.start, |all| all.start)..added.end);
        }
    }
    Ok(all.unwrap_or_default())
}
