//! Navigation seen from above, with +X to the right and +Y up.

use anyhow::{Context, Result, ensure};
use ringer::math::{Bounds, Vec2, Vec3, lerp};
use ringer::nav::{Area, Navigation, Path, Polygon, Reachability, SurfaceKind, Travel};
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

pub const LEGEND: &str = "\
In the picture:
  ground  grey, lighter when higher; blue in water, brown at doors, olive where low, purple if it
          takes a rocket jump, red if there is no way back, dark red if there is no way there
  links   end in a dot: green jump, blue drop, orange pad, dashed violet teleporter, pink rocket
          jump, yellow lift or switch, cyan swim
  items   white, or red and larger if out of reach
  path    thick yellow, from a green dot";

type Rgb = [u8; 3];

const LONGER_SIDE: f32 = 1600.0;
const MARGIN: f32 = 24.0;
const BACKGROUND: Rgb = [14, 16, 22];
const WHITE: Rgb = [255, 255, 255];
const RED: Rgb = [255, 50, 50];
const GREEN: Rgb = [70, 220, 90];
const YELLOW: Rgb = [255, 225, 40];

struct Canvas {
    pixels: Pixmap,
    shown: Bounds,
    pixels_per_unit: f32,
}

fn paint([red, green, blue]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

impl Canvas {
    fn new(shown: Bounds) -> Result<Self> {
        let pixels_per_unit = (LONGER_SIDE - 2.0 * MARGIN) / shown.size().truncate().max_element().max(1.0);
        let size = (shown.size().truncate() * pixels_per_unit + 2.0 * MARGIN).round();
        let mut pixels = Pixmap::new(size.x as u32, size.y as u32).context("the level has no extent")?;
        pixels.fill(Color::from_rgba8(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2], 255));
        Ok(Self { pixels, shown, pixels_per_unit })
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        Vec2::new(point.x - self.shown.min.x, self.shown.max.y - point.y) * self.pixels_per_unit + MARGIN
    }

    fn trace(&self, points: &[Vec3]) -> PathBuilder {
        let mut path = PathBuilder::new();
        for Vec2 { x, y } in points.iter().map(|point| self.pixel(*point)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path
    }

    fn stroke(&mut self, path: PathBuilder, color: Rgb, width: f32, dashed: bool) {
        let dash = StrokeDash::new(vec![4.0, 10.0], 0.0).filter(|_| dashed);
        let stroke = Stroke { width, dash, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = path.finish() {
            self.pixels.stroke_path(&path, &paint(color), &stroke, Transform::identity(), None);
        }
    }

    fn fill(&mut self, path: Option<tiny_skia::Path>, color: Rgb) {
        if let Some(path) = path {
            self.pixels.fill_path(&path, &paint(color), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn dot(&mut self, point: Vec3, radius: f32, color: Rgb) {
        let Vec2 { x, y } = self.pixel(point);
        self.fill(PathBuilder::from_circle(x, y, radius + 1.0), BACKGROUND);
        self.fill(PathBuilder::from_circle(x, y, radius), color);
    }

    /// An outline runs through the middle of the outermost cells, so it is widened to all but meet its neighbours.
    fn ground(&mut self, polygon: &Polygon, color: Rgb, cell_size: f32) {
        let mut outline = self.trace(&polygon.outline);
        if let Some(first) = polygon.outline.first().map(|first| self.pixel(*first)) {
            outline.line_to(first.x + 0.01, first.y);
        }
        let width = cell_size * self.pixels_per_unit;
        self.stroke(outline.clone(), BACKGROUND, width + 0.5, false);
        self.fill(outline.clone().finish(), color);
        self.stroke(outline, color, (width - 1.0).max(0.75), false);
    }
}

fn ground_color(polygon: &Polygon, reach: Reachability, height_share: f32) -> Rgb {
    let tint = match reach {
        Reachability::None => [0.4, 0.13, 0.13],
        Reachability::OneWay => [1.2, 0.35, 0.35],
        Reachability::RocketJump => [0.9, 0.55, 1.15],
        Reachability::Usual if polygon.area.contains(Area::WATER) => [0.4, 0.8, 1.4],
        Reachability::Usual if polygon.area.contains(Area::DOOR) => [1.2, 0.8, 0.4],
        Reachability::Usual if polygon.area.contains(Area::LOW) => [0.9, 0.95, 0.4],
        Reachability::Usual => [0.95, 1.0, 1.08],
    };
    tint.map(|share| (share * lerp(60.0, 185.0, height_share)) as u8)
}

fn link_color(travel: Travel) -> Rgb {
    match travel {
        Travel::Jump | Travel::SprintJump | Travel::DoubleJump | Travel::Mantle => GREEN,
        Travel::Drop => [70, 130, 255],
        Travel::Pad => [255, 140, 20],
        Travel::Teleport => [190, 110, 255],
        Travel::RocketJump | Travel::StrafeJump => [255, 120, 190],
        Travel::Ride | Travel::Climb | Travel::Press | Travel::Shoot | Travel::Door => [215, 200, 90],
        Travel::Swim => [60, 220, 230],
        Travel::Walk | Travel::Crouch | Travel::Custom | Travel::Arrive => WHITE,
    }
}

/// A PNG of all that is no higher than `ceiling`. The path is always drawn whole.
pub fn draw(navigation: &Navigation, path: Option<&Path>, ceiling: f32) -> Result<Vec<u8>> {
    let mesh = &navigation.mesh;
    let shown = |polygon: &Polygon| polygon.footing == SurfaceKind::Floor && polygon.center.z <= ceiling;
    let mut floors: Vec<_> = (0..).zip(&mesh.polygons).filter(|(_, polygon)| shown(polygon)).collect();
    ensure!(!floors.is_empty(), "there is no ground to draw");
    floors.sort_by(|a, b| a.1.center.z.total_cmp(&b.1.center.z));
    let lowest = floors[0].1.center.z;
    let highest = floors[floors.len() - 1].1.center.z;

    let extent = mesh.polygons.iter().fold(Bounds::EMPTY, |all, polygon| all.union(polygon.bounds));
    let mut canvas = Canvas::new(navigation.items.iter().fold(extent, |all, item| all.including(item.position)))?;
    // Roofs that nobody gets to would hide all the rest.
    floors.sort_by_key(|(id, _)| navigation.reach(*id) != Reachability::None);
    for (id, polygon) in floors {
        let color =
            ground_color(polygon, navigation.reach(id), (polygon.center.z - lowest) / (highest - lowest).max(1.0));
        canvas.ground(polygon, color, navigation.ground.spacing);
    }
    let usable = mesh.links.iter().filter(|link| navigation.reach(link.from_polygon) != Reachability::None);
    for link in usable.filter(|link| link.from.z.min(link.to.z) <= ceiling) {
        let color = link_color(link.travel);
        let teleports = link.travel == Travel::Teleport;
        let course = if teleports { &[link.from, link.to][..] } else { &[link.from, link.edge, link.apex, link.to] };
        canvas.stroke(canvas.trace(course), color, 1.2, teleports);
        canvas.dot(link.to, 2.0, color);
    }
    for item in navigation.items.iter().filter(|item| item.position.z <= ceiling) {
        let (radius, color) = if navigation.item_reach(item).is_ok() { (5.0, WHITE) } else { (9.0, RED) };
        canvas.dot(item.position, radius, color);
    }
    let waypoints = path.map_or(&[][..], Path::waypoints);
    for leg in waypoints.windows(2) {
        canvas.stroke(
            canvas.trace(&[leg[0].position, leg[1].position]),
            YELLOW,
            4.0,
            leg[0].travel == Travel::Teleport,
        );
    }
    for (index, waypoint) in waypoints.iter().enumerate().rev() {
        let (radius, color) = if index == 0 { (9.0, GREEN) } else { (4.0, YELLOW) };
        canvas.dot(waypoint.position, radius, color);
    }
    Ok(canvas.pixels.encode_png()?)
}
