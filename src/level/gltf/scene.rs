//! Flattens a glTF scene's tree of nodes into a list, each with its place in the world and its role.

use std::fmt::Display;

use glam::{Affine3A, Mat4, Quat};
use gltf::json::{Index, Node};

use super::document::{GltfDocument, look_up};
use super::fault;
use super::role::NodeRole;
use crate::level::{Contents, LevelError, MAX_COORDINATE};
use crate::math::{Axes, Bounds, Vec3};

#[derive(Clone, Copy)]
pub(super) struct PlacedNode<'a> {
    index: usize,
    pub node: &'a Node,
    /// To the file's own axes and units.
    pub transform: Affine3A,
    pub role: NodeRole,
}

impl PlacedNode<'_> {
    pub fn fault(&self, cause: impl Display) -> LevelError {
        match &self.node.name {
            Some(name) => fault(format_args!("node \"{name:.80}\" {cause}")),
            None => fault(format_args!("node {} {cause}", self.index)),
        }
    }

    /// Converts one of the node's own points to the library's coordinates.
    pub fn place(&self, point: Vec3, axes: Axes) -> Result<Vec3, LevelError> {
        let point = self.transform.transform_point3(point);
        let placed = axes.inward(point);
        if !point.is_finite() {
            return Err(self.fault("has a vertex or a transform that is not finite"));
        }
        if placed.abs().max_element() > MAX_COORDINATE {
            let limit = MAX_COORDINATE / axes.scale;
            return Err(self
                .fault(format_args!("reaches {point}, over {limit} from the origin; are the units per metre right?")));
        }
        Ok(placed)
    }

    /// The corners of one of the node's own boxes, in the library's coordinates.
    pub fn place_box(&self, Bounds { min, max }: Bounds, axes: Axes) -> Result<Vec<Vec3>, LevelError> {
        let corner = |bits: usize| Vec3::from([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]));
        (0..8).map(|bits| self.place(corner(bits), axes)).collect()
    }
}

pub(super) fn compose(translation: Option<[f32; 3]>, rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>) -> Affine3A {
    Affine3A::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from),
        // Exporters round a rotation's numbers, which would otherwise scale the node.
        rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation).normalize()),
        translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

fn local_transform(node: &Node) -> Affine3A {
    match node.matrix.map(|matrix| Mat4::from_cols_array(&matrix)) {
        Some(matrix) => Affine3A::from_mat4(matrix),
        None => compose(node.translation, node.rotation.map(|rotation| rotation.0), node.scale),
    }
}

/// Those of the default scene, or else of the first. In a file with no scene, all nodes that have no parent.
fn roots(document: &GltfDocument) -> Result<Vec<Index<Node>>, LevelError> {
    if !document.scenes.is_empty() {
        return Ok(look_up(&document.scenes, document.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let children = document.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: rustc_hash::FxHashSet<usize> = children.map(Index::value).collect();
    Ok((0..document.nodes.len()).filter(|index| !children.contains(index)).map(|it| Index::new(it as u32)).collect())
}

/// Visits each node once and without recursion, so neither a cycle nor a deep tree can do harm.
pub(super) fn flatten(document: &GltfDocument, contents: Contents) -> Result<Vec<PlacedNode<'_>>, LevelError> {
    let mut nodes: Vec<PlacedNode> = Vec::new();
    let mut visited = vec![false; document.nodes.len()];
    let mut pending: Vec<(Index<Node>, Option<usize>)> =
        roots(document)?.into_iter().rev().map(|root| (root, None)).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = look_up(&document.nodes, index, "node")?;
        let parent = parent.map(|parent| nodes[parent]);
        let transform = parent.map_or(Affine3A::IDENTITY, |parent| parent.transform) * local_transform(node);
        let inherited = match parent.map_or(NodeRole::Solid(contents), |parent| parent.role) {
            // A marker's children only show it in the editor, and a skinned mesh is a character.
            NodeRole::Marker(_) => NodeRole::Scenery,
            _ if node.skin.is_some() => NodeRole::Scenery,
            role => role,
        };
        let placed = PlacedNode { index: index.value(), node, transform, role: inherited };
        if std::mem::replace(&mut visited[index.value()], true) {
            return Err(placed.fault("is in the scene twice, or is its own ancestor"));
        }
        let role = NodeRole::of(node).map_err(|cause| placed.fault(cause))?.unwrap_or(inherited);
        pending.extend(node.children.iter().flatten().rev().map(|child| (*child, Some(nodes.len()))));
        nodes.push(PlacedNode { role, ..placed });
    }
    Ok(nodes)
}
