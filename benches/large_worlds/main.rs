//! Large and changing worlds, beside Recast and Detour. It is given the peer's program, and then the parts to run, or
//! none for all: `square`, `tower`, `yard` and `world`.

#[path = "../../tests/navigation/field.rs"]
mod field;
mod measure;
mod peer;
mod square;
mod world;
mod yard;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let (peer, wanted) = arguments.split_first().expect("the peer's program, target/c/recast-tiles, must be named");
    let parts = [
        ("square", square::square_kilometre as fn(&str)),
        ("tower", |_| square::towers()),
        ("yard", yard::run),
        ("world", world::run),
    ];
    for (_, run) in parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        run(peer);
        println!();
    }
}
