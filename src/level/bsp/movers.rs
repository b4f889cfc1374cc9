//! Reads Quake 3's `func_` entities as movers, and finds what activates each. The numbers are the game's defaults.

use std::collections::{BTreeMap, BTreeSet};

use super::entities::{EntityGraph, modes};
use super::text::EntityKeys;
use crate::level::{Activation, Entities, LevelError, ModelId, Mover, MoverMotion, Switch, TrainStop, Volume};
use crate::math::Vec3;

/// The engine pads a model's bounds by a unit each way, and the game measures doors by them.
const PADDING: f32 = 2.0;

pub(super) fn add(graph: &EntityGraph, entities: &mut Entities) -> Result<(), LevelError> {
    let mut parts = Vec::new();
    for keys in graph.all.iter().filter(|keys| keys.class().starts_with("func_")) {
        parts.extend(graph.volume(keys)?.and_then(|volume| Some((*keys, mover(graph, keys, volume)?))));
    }
    // Movers with the same `team` key move together, whichever is triggered, and the first decides the activation.
    let mut teams = BTreeMap::<&str, Vec<usize>>::new();
    for (index, (keys, _)) in parts.iter().enumerate().filter(|(_, (keys, _))| !keys.text("team").is_empty()) {
        teams.entry(keys.text("team")).or_default().push(index);
    }
    for team in teams.values() {
        let named = team.iter().any(|member| !parts[*member].0.text("targetname").is_empty());
        let activation = match parts[team[0]].1.activation {
            Activation::Approach if named => Activation::Switch,
            leaders => leaders,
        };
        team.iter().for_each(|member| parts[*member].1.activation = activation);
    }
    let started_by = |keys: &EntityKeys| -> Vec<ModelId> {
        match teams.get(keys.text("team")) {
            Some(team) => graph.follow(team).iter().map(|member| parts[*member].1.model).collect(),
            None => graph.volume(keys).ok().flatten().map(|volume| volume.model).into_iter().collect(),
        }
    };

    for keys in &graph.all {
        let shot = keys.nonzero("health").is_some();
        let (effects, shot) = match keys.class() {
            "trigger_multiple" => (graph.effects(keys), false),
            "func_button" => (graph.effects(keys), shot),
            "func_door" if shot => ([vec![(*keys, 0.0)], graph.effects(keys)].concat(), true),
            _ => continue,
        };
        let Some(volume) = graph.volume(keys)? else { continue };
        let button = (keys.class() == "func_button").then_some(volume.model);
        let mut switches: Vec<Switch> = Vec::new();
        for (effect, delay_seconds) in effects {
            if !matches!(effect.class(), "func_door" | "func_plat") {
                continue;
            }
            let starts = started_by(effect);
            match switches.iter_mut().find(|switch| switch.delay_seconds == delay_seconds) {
                Some(switch) => switch.starts.extend(starts),
                None => switches.push(Switch { bounds: volume.bounds, shot, button, starts, delay_seconds }),
            }
        }
        for switch in &mut switches {
            switch.starts.sort_unstable();
            switch.starts.dedup();
        }
        entities.switches.extend(switches.into_iter().filter(|switch| !switch.starts.is_empty()));
    }
    // A timer that runs from the start keeps its doors going by themselves: most crushers are made so.
    const STARTS_ON: i32 = 1;
    let timers = graph.all.iter().filter(|keys| keys.class() == "func_timer" && keys.flag(STARTS_ON));
    let timed: BTreeSet<ModelId> =
        timers.flat_map(|timer| graph.effects(timer)).flat_map(|(effect, _)| started_by(effect)).collect();
    entities.movers = parts.into_iter().map(|(_, mover)| mover).collect();
    for mover in entities.movers.iter_mut().filter(|mover| timed.contains(&mover.model)) {
        mover.activation = Activation::Always;
    }
    Ok(())
}

pub(super) fn mover(graph: &EntityGraph, keys: &EntityKeys, volume: Volume) -> Option<Mover> {
    let size = volume.bounds.size() + PADDING;
    let stroke = |lip: f32| keys.direction() * (keys.direction().abs().dot(size) - keys.number("lip").unwrap_or(lip));
    let slide = |travel, speed: f32, wait_seconds| {
        let speed = keys.nonzero("speed").unwrap_or(speed).max(1.0);
        MoverMotion::Slide { travel, speed, wait_seconds }
    };
    // The game sends a mover back at once when its wait is negative: nothing in Quake 3 stays open for ever.
    let wait = |seconds: f32| keys.nonzero("wait").unwrap_or(seconds).max(0.0);
    let axis = |x_flag, y_flag| match (keys.flag(x_flag), keys.flag(y_flag)) {
        (true, _) => Vec3::X,
        (_, true) => Vec3::Y,
        _ => Vec3::Z,
    };
    let named = !keys.text("targetname").is_empty();
    let shot = keys.nonzero("health").is_some();
    let unless = |switched: bool, activation| if switched { Activation::Switch } else { activation };
    let mut rest = volume.origin;
    let (motion, activation, crushes) = match keys.class() {
        "func_door" => {
            const STARTS_OPEN: i32 = 1;
            const CRUSHER: i32 = 4;
            let mut travel = stroke(8.0);
            if keys.flag(STARTS_OPEN) {
                rest += travel;
                travel = -travel;
            }
            (slide(travel, 400.0, wait(2.0)), unless(named || shot, Activation::Approach), keys.flag(CRUSHER))
        }
        "func_plat" => {
            let travel = Vec3::Z * keys.number("height").unwrap_or(size.z - keys.number("lip").unwrap_or(8.0));
            rest -= travel;
            (slide(travel, 200.0, 1.0), unless(named, Activation::Contact), false)
        }
        "func_button" => (slide(stroke(4.0), 40.0, wait(1.0)), unless(shot, Activation::Contact), false),
        "func_bobbing" => {
            let reach = axis(1, 2) * keys.number("height").unwrap_or(32.0);
            (
                MoverMotion::Bob { reach, period_seconds: keys.nonzero("speed").unwrap_or(4.0).abs() },
                Activation::Always,
                true,
            )
        }
        "func_train" if keys.text("target").is_empty() => return None,
        "func_train" => match train_stops(graph, keys) {
            Some(stops) => {
                rest = stops[0].position;
                (MoverMotion::Train { stops }, Activation::Always, true)
            }
            None => (MoverMotion::Fixed, Activation::Always, false),
        },
        "func_rotating" => (MoverMotion::Turn { axis: axis(4, 8) }, Activation::Always, true),
        "func_pendulum" => (MoverMotion::Turn { axis: keys.angles().forward() }, Activation::Always, true),
        "func_static" => (MoverMotion::Fixed, Activation::Always, false),
        _ => return None,
    };
    let bounds = volume.bounds.moved(-volume.origin);
    Some(Mover { model: volume.model, rest, bounds, motion, activation, crushes, modes: modes(keys) })
}

/// `None` if the track has no second stop.
fn train_stops(graph: &EntityGraph, train: &EntityKeys) -> Option<Vec<TrainStop>> {
    let next = |keys| graph.targets(keys).iter().copied().find(|index| graph.all[*index].class() == "path_corner");
    let mut seen = BTreeSet::new();
    let corners = std::iter::successors(next(train), |index| next(graph.all[*index]));
    let stops = corners.take_while(|index| seen.insert(*index)).map(|index| {
        let corner = graph.all[index];
        let speed = corner.nonzero("speed").or(train.nonzero("speed")).unwrap_or(100.0).max(1.0);
        TrainStop { position: corner.origin(), wait_seconds: corner.number("wait").unwrap_or(0.0).max(0.0), speed }
    });
    Some(stops.collect::<Vec<_>>()).filter(|stops| stops.len() > 1)
}
