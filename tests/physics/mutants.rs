//! The fuzzer's targets, on their seeds and on seeded damage to those. `make fuzz` goes far deeper.

#[path = "../../fuzz/targets/mod.rs"]
pub mod targets;

use ringer::math::Rng;

const WORDS: [u32; 8] = [0, 1, !0, 1 << 31, !0 >> 1, f32::NAN.to_bits(), f32::MAX.to_bits(), 2e5f32.to_bits()];

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.below(bytes.len() - 8);
    match rng.below(6) {
        0 => bytes[at & !3..][..4].copy_from_slice(&WORDS[rng.below(WORDS.len())].to_le_bytes()),
        1 => bytes[at] = b"0123456789-e.\n\" "[rng.below(16)],
        2 => drop(bytes.remove(at)),
        3 => drop(bytes.splice(at..at, bytes[at..][..=rng.below(8)].to_vec())),
        _ => bytes[at] ^= 1 << rng.below(8),
    }
}

fn survives(name: &str, mutants: usize) {
    let target = targets::TARGETS.iter().find(|target| target.name == name).unwrap();
    let (seeds, mut rng) = ((target.seeds)(), Rng::new(1, 0));
    assert!(seeds.iter().all(|seed| (target.run)(seed)), "a seed was refused");
    let accepted = seeds.iter().cycle().take(mutants).filter(|seed| {
        let mut mutant = seed.to_vec();
        (0..=rng.below(3)).for_each(|_| damage(&mut mutant, &mut rng));
        (target.run)(&mutant)
    });
    let accepted = accepted.count();
    assert!(accepted > mutants / 50, "only {accepted} got past the reader, so little was tested");
}

macro_rules! damaged {
    ($($name:ident: $mutants:literal,)+) => {$(
        #[test]
        fn $name() {
            survives(stringify!($name), $mutants);
        }
    )+};
}

damaged! {
    bsp: 2000,
    obj: 1000,
    gltf: 3000,
    rules: 500,
    game_mod: 1000,
    roster: 1000,
    tuning: 300,
    cache: 300,
    replay: 200,
    multiview: 1000,
    save: 300,
    save_values: 100,
    chat: 500,
    phrasebook: 200,
    qvm: 2000,
    calls: 100,
}
