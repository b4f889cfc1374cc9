//! Reads the vertices and faces of a Wavefront OBJ file. Normals, textures and materials are ignored.

use super::builder::within_limit;
use super::{LevelError, MAX_COORDINATE, MAX_FILE, MAX_SOLIDS, kind};
use crate::math::{Axes, Vec3};

/// The most corners of one face. Triangulating a concave one takes quadratic time.
const MAX_CORNERS: usize = 4096;

/// A triangle mesh, converted to the library's axes and units.
pub(super) struct ObjMesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

struct ObjFace {
    line: u32,
    corners: u32,
}

fn fault(line: usize, cause: impl Into<String>) -> LevelError {
    LevelError::Obj { line, cause: cause.into() }
}

/// Each statement with the number of its first line. A backslash at the end of a line joins it to the next.
fn statements(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')));
    std::iter::from_fn(move || {
        let (number, mut line) = lines.next()?;
        let mut words = Vec::new();
        loop {
            let code = line.split('#').next().unwrap_or_default().trim_end();
            // Concatenated files keep their byte-order marks, and old ones end in Ctrl-Z.
            let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}' | '\0');
            // Keeps one word more than the longest valid statement has, which is enough to refuse it.
            let room = MAX_CORNERS + 2 - words.len();
            words.extend(code.trim_end_matches('\\').split(is_gap).filter(|word| !word.is_empty()).take(room));
            // The name of a file or a material may end in a backslash of its own.
            let goes_on = code.ends_with('\\') && words.first().is_some_and(|first| first.len() == 1);
            match goes_on.then(|| lines.next()).flatten() {
                Some((_, next)) => line = next,
                None => return Some((number, words)),
            }
        }
    })
}

fn quoted(word: &str) -> &str {
    &word[..word.floor_char_boundary(60)]
}

/// Exporters that follow the user's language write a decimal comma.
fn coordinate(word: &str) -> Result<f32, String> {
    let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse::<f32>()).ok();
    number.filter(|number| number.is_finite()).ok_or_else(|| format!("{:?} is not a finite number", quoted(word)))
}

/// A weight or a colour may follow the three coordinates.
fn vertex(words: &[&str], axes: Axes) -> Result<Vec3, String> {
    let [x, y, z, ..] = words else { return Err(format!("a vertex needs three numbers, and has {}", words.len())) };
    let vertex = Vec3::new(coordinate(x)?, coordinate(y)?, coordinate(z)?);
    if axes.inward(vertex).abs().max_element() > MAX_COORDINATE {
        let limit = MAX_COORDINATE / axes.scale;
        return Err(format!("the vertex {vertex} is over {limit} from the origin; are the units per metre right?"));
    }
    Ok(vertex)
}

/// `7`, `7/2`, `7//3` or `7/2/3`. A negative number counts back from the latest vertex.
fn corner(word: &str, vertices_so_far: usize) -> Result<u32, String> {
    let number = word.split('/').next().and_then(|number| number.parse::<i32>().ok());
    match number.ok_or_else(|| format!("{:?} is not the number of a vertex", quoted(word)))? {
        0 => Err("a face names vertex 0, but they are counted from 1".into()),
        number if number > 0 => Ok(number as u32 - 1),
        number => ((vertices_so_far as u32).checked_add_signed(number))
            .ok_or_else(|| format!("a face names vertex {number}, but only {vertices_so_far} come before it")),
    }
}

fn face(words: &[&str], vertices_so_far: usize) -> Result<Vec<u32>, String> {
    match words.len() {
        count @ ..3 => Err(format!("a face needs 3 to {MAX_CORNERS} corners, and has {count}")),
        3..=MAX_CORNERS => words.iter().map(|word| corner(word, vertices_so_far)).collect(),
        _ => Err(format!("a face has more than {MAX_CORNERS} corners")),
    }
}

/// A convex face becomes a triangle fan. A concave one takes ear clipping, since a fan would cover its notches.
fn triangulate(corners: &[u32], vertices: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
    let count = corners.len();
    let first = vertices[corners[0] as usize];
    let point = |corner: usize| vertices[corners[corner % count] as usize] - first;
    let normal: Vec3 = (1..count - 1).map(|at| point(at).cross(point(at + 1))).sum();
    let turn = |[a, b, c]: [usize; 3]| (point(b) - point(a)).cross(point(c) - point(a)).dot(normal);
    if (1..count - 1).all(|at| turn([0, at, at + 1]) >= 0.0) {
        return triangles.extend((1..count - 1).map(|at| [0, at, at + 1].map(|corner| corners[corner])));
    }
    let across = normal.abs().max_position();
    let flat = (0..count).map(|at| [1, 2].map(|axis| f64::from(point(at)[(across + axis) % 3])));
    let mut cut: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut cut);
    let like_the_face = |&[a, b, c]: &[usize; 3]| if turn([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] };
    triangles.extend(cut.as_chunks().0.iter().map(|ear| like_the_face(ear).map(|corner| corners[corner])));
}

pub(super) fn read(bytes: &[u8], axes: Axes) -> Result<ObjMesh, LevelError> {
    let foreign = |found: String| LevelError::Foreign { wanted: "an OBJ mesh", found };
    if let Some(found) = kind::known(bytes) {
        return Err(foreign(found));
    }
    within_limit(bytes.len(), MAX_FILE, "bytes")?;
    let text = crate::text::decode(bytes);
    // A face may name vertices that come after it, so the corners are checked last.
    let mut vertices = Vec::new();
    let mut faces = Vec::new();
    let mut all_corners = Vec::new();
    for (line, words) in statements(&text) {
        match words.split_first() {
            Some((&("v" | "V"), rest)) => vertices.push(vertex(rest, axes).map_err(|cause| fault(line, cause))?),
            Some((&("f" | "F" | "fo"), rest)) => {
                all_corners.extend(face(rest, vertices.len()).map_err(|cause| fault(line, cause))?);
                faces.push(ObjFace { line: line as u32, corners: rest.len() as u32 });
                within_limit(all_corners.len() - 2 * faces.len(), MAX_SOLIDS, "triangles")?;
            }
            Some((word, _)) if word.eq_ignore_ascii_case("surf") => {
                return Err(fault(line, "free-form surfaces are not read; export them as polygons"));
            }
            _ => {}
        }
        within_limit(vertices.len(), 3 * MAX_SOLIDS, "vertices")?;
    }
    if faces.is_empty() {
        return Err(foreign(if vertices.is_empty() { kind::unknown(bytes) } else { "points with no faces".into() }));
    }
    let mut triangles = Vec::new();
    let mut rest = &all_corners[..];
    for ObjFace { line, corners } in faces {
        let line = line as usize;
        let corners = rest.split_off(..corners as usize).unwrap_or_default();
        if let Some(missing) = corners.iter().find(|corner| **corner as usize >= vertices.len()) {
            return Err(fault(
                line,
                format!("a face names vertex {}, but the file has {}", missing + 1, vertices.len()),
            ));
        }
        triangulate(corners, &vertices, &mut triangles);
    }
    Ok(ObjMesh {
        vertices: vertices.into_iter().map(|vertex| axes.inward(vertex)).collect(),
        triangles: triangles.into_iter().map(|triangle| axes.wound_inward(triangle)).collect(),
    })
}
