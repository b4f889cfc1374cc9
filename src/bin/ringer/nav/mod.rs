//! `ringer nav`: builds a level's navigation and says what it found.

mod no_ground;
mod picture;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use ringer::level::Level;
use ringer::math::{Axes, Vec3};
use ringer::nav::{Abilities, Navigation, Path, PathRequest, PathState, Reachability};
use ringer::rules::Rules;
use ringer::session::{Session, Settings, SharedLevel};
use serde_json::{Value, json};

use crate::ToolOutput;
use crate::input::{self, LevelOptions};

/// The work in one slice of the build: small enough for a smooth progress bar, and large enough for drawing to be
/// cheap.
const SLICE: u64 = 20_000;

#[derive(Args)]
#[command(after_help = picture::LEGEND)]
pub struct NavCommand {
    /// A compiled Quake 3 map (.bsp), an archive with one (.pk3), or a mesh (.obj, .gltf, .glb). Places and lengths
    /// are in its terms.
    level: PathBuf,
    /// The game whose player and weapons to build for.
    #[arg(long, value_name = "openarena|quake3|FILE.toml", default_value = "openarena")]
    rules: PathBuf,
    /// In place of the map's own, or else the game's (g_gravity).
    #[arg(long, value_name = "UNITS/S²")]
    gravity: Option<f32>,
    /// Find a path from this place for a player's origin.
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "to")]
    from: Option<Vec3>,
    /// Where that path leads.
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "from")]
    to: Option<Vec3>,
    /// The room that the path keeps from walls and ledges, where it can.
    #[arg(long, value_name = "UNITS", default_value_t = 0.0, requires = "from")]
    radius: f32,
    /// Let the path use rocket jumps.
    #[arg(long, requires = "from")]
    rocket_jumps: bool,
    /// Let the path cross gaps that take a strafe-jump.
    #[arg(long, requires = "from")]
    strafe_jumps: bool,
    /// Draw the mesh, the links, the items and the path from above.
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// Leave what is higher than this out of the picture, to see a lower floor.
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true, requires = "picture")]
    below: Option<f32>,
    #[command(flatten)]
    level_options: LevelOptions,
}

/// Parses three numbers with commas or spaces between, perhaps in brackets, as `viewpos` and this tool print them.
fn point(text: &str) -> Result<Vec3> {
    let words = text.split([',', ' ', '(', ')', '[', ']']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f32>> = words.map(|word| word.parse().ok().filter(|it: &f32| it.is_finite())).collect();
    let numbers: [f32; 3] =
        numbers.and_then(|all| all.try_into().ok()).context("expected three numbers, as in 64,-128,24")?;
    Ok(numbers.into())
}

/// Builds navigation with a progress bar, which shows only on a terminal.
fn build(level: &SharedLevel, rules: &Rules) -> Result<Navigation> {
    const STEPS: u64 = 1000;
    let style = ProgressStyle::with_template("Building navigation {wide_bar} {percent:>3}%")?;
    let bar = ProgressBar::new(STEPS).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    let mut builder = level.begin_build(rules);
    loop {
        if let Some(navigation) = builder.advance(&ringer::jobs::SingleThread, SLICE)? {
            return Ok(navigation);
        }
        bar.set_position((builder.progress() * STEPS as f32) as u64);
    }
}

fn describe_mesh(navigation: &Navigation, build_ms: f64, report: &mut ToolOutput) -> Result<()> {
    let mesh = &navigation.mesh;
    let mut kinds = BTreeMap::new();
    mesh.links.iter().for_each(|link| *kinds.entry(format!("{:?}", link.travel)).or_insert(0) += 1);
    writeln!(report.text, "Built {} polygons and {} links in {build_ms:.0} ms", mesh.polygons.len(), mesh.links.len())?;
    kinds.iter().try_for_each(|(kind, count)| writeln!(report.text, "  {count:5} {kind}"))?;
    report.json = json!({ "build_ms": build_ms, "polygons": mesh.polygons.len(), "links": mesh.links.len(), "link_kinds": kinds });
    Ok(())
}

fn describe_items(level: &Level, navigation: &Navigation, report: &mut ToolOutput) -> Result<()> {
    let items = || level.entities().items.iter().zip(&navigation.items);
    let reaches: Vec<_> = items().map(|(_, site)| navigation.item_reach(site)).collect();
    let reachable = reaches.iter().flatten().count();
    let by_rocket = reaches.iter().filter(|reach| **reach == Ok(Reachability::RocketJump)).count();
    writeln!(
        report.text,
        "{reachable} of {} items can be reached there and back, {by_rocket} of them by rocket jump",
        reaches.len()
    )?;
    let mut unreachable = Vec::new();
    for ((spot, site), why) in items().zip(&reaches).filter_map(|(item, reach)| Some((item, reach.err()?))) {
        writeln!(report.text, "  {} at {:.0}: {why}", spot.class, site.position)?;
        unreachable.push(json!({ "class": spot.class, "position": site.position.to_array(), "why": why.to_string() }));
    }
    report.json["items"] = reaches.len().into();
    report.json["reachable_items"] = reachable.into();
    report.json["rocket_jump_items"] = by_rocket.into();
    report.json["unreachable"] = unreachable.into();
    Ok(())
}

fn describe_path(navigation: &Navigation, path: &Path, axes: Axes, report: &mut ToolOutput) -> Result<()> {
    let PathRequest { from, to, .. } = path.trip.request;
    report.passed = path.state == PathState::Valid;
    if !report.passed {
        let astray = [from, to].into_iter().find(|end| navigation.locate(*end).is_none());
        let by_rocket =
            |end| navigation.locate(end).is_some_and(|at| navigation.reach(at.polygon) == Reachability::RocketJump);
        let hint = !path.trip.request.abilities.contains(Abilities::ROCKET_JUMP) && (by_rocket(from) || by_rocket(to));
        let apart = if hint { "no route joins them without --rocket-jumps" } else { "no route joins them" };
        let why = astray.map_or(apart.into(), |end| format!("{} is not near any ground", axes.outward(end)));
        let from = axes.outward(from);
        let to = axes.outward(to);
        writeln!(report.text, "There is no path from {from} to {to}: {why}")?;
        report.json["path"] = json!({ "found": false, "why": why });
        return Ok(());
    }
    let length = path.length() / axes.scale;
    let decimals = if axes.scale > 1.0 { 2 } else { 0 };
    writeln!(report.text, "The path is {length:.decimals$} units long and takes {:.1} s", path.seconds)?;
    let mut waypoints: Vec<Value> = Vec::new();
    for waypoint in path.waypoints() {
        let travel = format!("{:?}", waypoint.travel);
        let position = axes.outward(waypoint.position);
        let radius = waypoint.radius / axes.scale;
        writeln!(report.text, "  {travel:10} {position:.decimals$}")?;
        waypoints.push(json!({ "position": position.to_array(), "radius": radius, "travel": travel }));
    }
    report.json["path"] = json!({ "found": true, "length": length, "seconds": path.seconds, "waypoints": waypoints });
    Ok(())
}

impl NavCommand {
    fn rules(&self, level: &Level, axes: Axes) -> Result<Rules> {
        let mut rules = input::rules(&self.rules)?;
        rules.movement.gravity =
            self.gravity.map(|gravity| gravity * axes.scale).or(level.gravity()).unwrap_or(rules.movement.gravity);
        rules.movement.check().map_err(|fault| anyhow!("the movement rules make no sense: {fault}"))?;
        Ok(rules)
    }

    fn find_path(&self, level: &SharedLevel, rules: Rules, axes: Axes, (from, to): (Vec3, Vec3)) -> Result<Path> {
        let mut abilities = Abilities::USUAL;
        abilities.set(Abilities::ROCKET_JUMP, self.rocket_jumps);
        abilities.set(Abilities::STRAFE_JUMP, self.strafe_jumps);
        let mut session = Session::new(level, rules, Settings::default())?;
        let from = axes.inward(from);
        let to = axes.inward(to);
        let radius = self.radius * axes.scale;
        let path = session.find_path(PathRequest { from, to, radius, abilities })?;
        while session.path(path)?.state == PathState::Computing {
            session.step();
        }
        Ok(session.path(path)?.clone())
    }

    pub fn run(&self) -> Result<ToolOutput> {
        let is_png = |file: &PathBuf| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        // So that swapped arguments cannot overwrite a map.
        ensure!(self.picture.as_ref().is_none_or(is_png), "the picture's name must end in .png");
        let (level, axes) = self.level_options.read(&self.level)?;
        let rules = self.rules(&level, axes)?;
        let started = Instant::now();
        let level = SharedLevel::new(level);
        let navigation = level.adopt(build(&level, &rules)?);
        if navigation.mesh.polygons.is_empty() && !level.world().level().is_compiled_map() {
            bail!("{}: {}", self.level.display(), no_ground::explain(level.world().level(), axes));
        }

        let mut report = ToolOutput { text: String::new(), json: Value::Null, passed: true };
        describe_mesh(&navigation, started.elapsed().as_secs_f64() * 1000.0, &mut report)?;
        describe_items(level.world().level(), &navigation, &mut report)?;
        let path = self.from.zip(self.to).map(|ends| self.find_path(&level, rules, axes, ends)).transpose()?;
        if let Some(path) = &path {
            describe_path(&navigation, path, axes, &mut report)?;
        }
        if let Some(file) = &self.picture {
            let png = picture::draw(&navigation, path.as_ref(), self.below.unwrap_or(f32::INFINITY) * axes.scale)?;
            std::fs::write(file, png).with_context(|| format!("cannot write {}", file.display()))?;
        }
        Ok(report)
    }
}
