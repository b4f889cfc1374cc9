//! Puts a level, its navigation and some rules to use.

use ringer::frame::{Body, Buttons, Event, EventKind, Item, Objective, ObjectiveKind, Player, Snapshot};
use ringer::jobs::SingleThread;
use ringer::level::Contents;
use ringer::math::{Bounds, Rng, Vec3};
use ringer::movement;
use ringer::nav::{Abilities, PathRequest};
use ringer::rules::Rules;
use ringer::session::{BotSettings, Session, Settings, SharedLevel};

/// Of work on navigation: several times what the court takes. A level that needs more is left half surveyed.
pub const PATIENCE: u64 = 400_000;
const FRAME_MS: i32 = 50;
pub const PLAYERS: u16 = 4;

/// Spawns, items, and a few places above the level.
fn places(level: &SharedLevel) -> Vec<Vec3> {
    let level = level.world().level();
    let (entities, Bounds { min, max }, mut rng) = (level.entities(), level.bounds(), Rng::new(1, 0));
    let above = [(); 4].map(|()| min.lerp(max, rng.unit()).with_y(rng.between(min.y, max.y)).with_z(max.z + 32.0));
    let spawns = entities.spawns.iter().take(2).map(|spawn| spawn.position);
    spawns.chain(entities.items.iter().take(3).map(|item| item.position)).chain(above).collect()
}

pub fn sweep(level: &SharedLevel, rules: &Rules) {
    let (scene, places) = (level.world().scene(), places(level));
    for (from, to) in places.iter().zip(places.iter().rev()) {
        for (to, hull) in [(*to, Bounds::POINT), (to.with_z(-999.0), rules.movement.hull)] {
            let hit = scene.sweep(*from, to, hull, Contents::all());
            assert!((0.0..=1.0).contains(&hit.fraction) && hit.end.is_finite(), "{hit:?}");
            scene.sees(*from, hit.end);
            scene.contents(hit.end);
        }
    }
}

/// Whether every class's navigation is there now.
pub fn survey(level: &SharedLevel, rules: &Rules) -> bool {
    (0..=rules.classes.len() as u8).all(|class| {
        let rules = Rules { movement: rules.class(class).movement, ..rules.clone() };
        level.built_navigation(&rules).is_some()
            || level
                .begin_build(&rules)
                .advance(&SingleThread, PATIENCE)
                .ok()
                .flatten()
                .map(|built| level.adopt(built))
                .is_some()
    })
}

/// Four armed players on two teams, of whom all but player 0 are bots.
pub struct Match {
    pub session: Session,
    pub snapshot: Snapshot,
    places: Vec<Vec3>,
}

impl Match {
    pub fn new(level: &SharedLevel, rules: Rules) -> Self {
        let (places, classes) = (places(level), rules.classes.len() + 1);
        let player = |id: u16| Player {
            id,
            team: if rules.mode.teams { 1 + u32::from(id == PLAYERS - 1) } else { 0 },
            class: (usize::from(id) % classes) as u8,
            body: Body::at(places[usize::from(id)]),
            health: 100,
            weapons: 0xffff,
            ammo: [9; _],
            ..Player::default()
        };
        let items = (0..)
            .zip(&level.world().level().entities().items)
            .filter_map(|(id, spot)| Some(Item { id, kind: rules.item_named(&spot.class)?, position: spot.position }));
        let flag = |team: u32| {
            let (position, destination) = (places[team as usize], places[0]);
            Objective {
                id: team,
                team,
                kind: ObjectiveKind::Carry,
                value: 1.0,
                position,
                destination,
                ..<_>::default()
            }
        };
        let snapshot = Snapshot {
            players: (0..PLAYERS).map(player).collect(),
            items: items.collect(),
            objectives: (1..=2).filter(|_| rules.mode.teams).map(flag).collect(),
            ..Snapshot::default()
        };
        let settings = Settings { max_players: PLAYERS.into(), ..Settings::default() };
        Self { session: Session::new(level, rules, settings).unwrap(), snapshot, places }
    }

    pub fn add_bots(&mut self, settings: BotSettings) {
        for player in 1..PLAYERS {
            self.session.add_bot(BotSettings { player, ..settings }).unwrap();
        }
    }

    pub fn run(&mut self, frames: u32) {
        let Self { session, snapshot, .. } = self;
        for _ in 0..frames {
            // Whoever has been thrown out of the world ends the match.
            if session.submit(snapshot).is_err() {
                return;
            }
            session.step();
            snapshot.events.clear();
            snapshot.time += i64::from(FRAME_MS);
            for made in session.commands() {
                let (player, command) = (&mut snapshot.players[usize::from(made.player)], &made.command);
                assert!(command.view.forward().is_finite(), "{made:?}");
                let rules = session.rules().class(player.class).movement;
                movement::step(&session.scene(), &rules, &mut player.body, command, FRAME_MS);
                movement::touch_triggers(session.world(), &rules, &mut player.body);
                assert!(player.body.origin.is_finite() && player.body.velocity.is_finite(), "{player:?}");
                (player.moved_at, player.weapon) = (snapshot.time, command.weapon);
                let (kind, position) = (EventKind::Fire { weapon: player.weapon }, player.body.origin);
                let fired = command.buttons.contains(Buttons::ATTACK);
                snapshot.events.extend(fired.then_some(Event { kind, player: Some(player.id), position }));
            }
        }
    }

    /// Paths, queries and bots, before and after the level changes.
    pub fn tour(mut self) {
        self.add_bots(BotSettings::default());
        let places = self.places.clone();
        for round in 0..2 {
            let mut paths = Vec::new();
            for (&from, &to) in places.iter().zip(&places[1..]) {
                let abilities = [Abilities::USUAL, Abilities::all()][round];
                paths.push(self.session.find_path(PathRequest { from, to, radius: 8.0, abilities }).unwrap());
                self.session.travel_time(to, from, abilities).unwrap();
                self.session.random_position(Some(from)).unwrap();
                self.session.overlay().go_straight(from, to);
            }
            self.run(12);
            for path in paths {
                let waypoints = self.session.path(path).unwrap().waypoints();
                assert!(waypoints.iter().all(|waypoint| waypoint.position.is_finite()), "{waypoints:?}");
            }
            self.session.add_obstacle(Bounds::POINT.grown(Vec3::splat(16.0)).moved(places[2])).unwrap();
            let _ = self.session.destroy_solids(1..2);
        }
    }
}
