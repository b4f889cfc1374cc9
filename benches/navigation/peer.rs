//! Hands a level, our links and the pairs to `recast_peer.cpp`, as text, and reads back what it measured.

use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};

use ringer::level::{Contents, Level, LevelBuilder};
use ringer::math::Vec3;
use ringer::nav::{Abilities, MoverRole, Navigation, SurfaceKind, Travel};

use crate::{BUILD_ROUNDS, Measurement, QUERY_ROUNDS, Route};

/// Recast has Y up.
fn point(Vec3 { x, y, z }: Vec3) -> String {
    format!("{x} {z} {}", -y)
}

/// Our links. A pad, teleporter or lift may lie off Recast's mesh, so each way through one is also given whole.
fn connections(navigation: &Navigation) -> Vec<(Vec3, Vec3, bool)> {
    let links = || navigation.mesh.links.iter().filter(|link| Abilities::USUAL.contains(link.needs));
    let mut connections = Vec::new();
    for first in links() {
        let mut reached = vec![(first, first.travel == Travel::Teleport)];
        let mut next = 0;
        while let Some(&(last, teleports)) = reached.get(next) {
            if next == 0 || (first.leaves == SurfaceKind::Floor && last.reaches == SurfaceKind::Floor) {
                connections.push((first.from, last.to, teleports));
            }
            for link in
                links().filter(|link| last.reaches != SurfaceKind::Floor && link.from_polygon == last.to_polygon)
            {
                if reached.iter().all(|(known, _)| known.to_polygon != link.to_polygon) {
                    reached.push((link, teleports || link.travel == Travel::Teleport));
                }
            }
            next += 1;
        }
    }
    connections
}

/// As boxes, so that Detour too needs a switch's link to pass one.
fn locked_doors(level: &Level, navigation: &Navigation) -> Vec<[Vec3; 3]> {
    let entities = level.entities();
    let mut doors = LevelBuilder::new();
    for mover in &entities.movers {
        if MoverRole::of(mover, entities, &navigation.profile) == (MoverRole::Door { locked: true }) {
            doors.add_box(mover.bounds.moved(mover.rest), Contents::SOLID).unwrap();
        }
    }
    doors.build().map_or(Vec::new(), |doors| doors.triangles(Contents::SOLID))
}

fn write_job(out: impl Write, level: &Level, navigation: &Navigation, pairs: &[[Vec3; 2]]) -> std::io::Result<()> {
    let mut out = BufWriter::new(out);
    let movement = &navigation.profile.movement;
    let feet = |origin: Vec3| point(origin + Vec3::Z * movement.hull.min.z);
    let size = movement.hull.size();
    let slope = libm::acosf(movement.min_ground_normal).to_degrees();
    writeln!(out, "{BUILD_ROUNDS} {QUERY_ROUNDS} {} {} {} {slope}", size.x / 2.0, size.z, movement.step_height)?;

    let mut triangles = level.triangles(Contents::SOLID | Contents::PLAYER_CLIP | Contents::BOT_CLIP);
    triangles.extend(locked_doors(level, navigation));
    writeln!(out, "{}", triangles.len())?;
    triangles.iter().flatten().try_for_each(|corner| writeln!(out, "{}", point(*corner)))?;

    let links = connections(navigation);
    writeln!(out, "{}", links.len())?;
    for (from, to, teleports) in links {
        writeln!(out, "{} {} {}", feet(from), feet(to), u8::from(teleports))?;
    }
    writeln!(out, "{}", pairs.len())?;
    pairs.iter().try_for_each(|[from, to]| writeln!(out, "{} {}", feet(*from), feet(*to)))?;
    out.flush()
}

pub fn run(program: &str, level: &Level, navigation: &Navigation, pairs: &[[Vec3; 2]]) -> Measurement {
    let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    write_job(child.stdin.take().unwrap(), level, navigation, pairs).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{program} failed");
    let numbers: Vec<f64> =
        String::from_utf8(output.stdout).unwrap().split_whitespace().map(|it| it.parse().unwrap()).collect();
    let (&[build_ms, query_ns, polygons], routes) = numbers.split_first_chunk().unwrap();
    let route =
        |&[length, teleports]: &[f64; 2]| (length >= 0.0).then_some(Route { length, teleports: teleports > 0.0 });
    Measurement {
        build_ms,
        query_ns,
        polygons: polygons as usize,
        routes: routes.as_chunks().0.iter().map(route).collect(),
    }
}
