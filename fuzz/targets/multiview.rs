//! Multiview recordings. The input is the content of one block, which is given its checksum.

use ringer::demo::Multiview;

use super::accepted;

pub fn multiview(input: &[u8]) -> bool {
    let numbers = [1, 71, input.len() as u32, crc32fast::hash(input)].map(u32::to_le_bytes);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, [b"RINGERMV", numbers.as_flattened(), input, &[0; 8]].concat()).unwrap();
    let Some(recording) = accepted(Multiview::open(file.path())) else { return false };
    accepted(recording.positions(*recording.span.end()));
    let stays = [recording.appearances.first(), recording.appearances.last()].into_iter().flatten();
    let cuts = stays.filter_map(|stay| accepted(recording.cut(stay.slot, stay.span.clone())));
    cuts.count() > 0 && !recording.is_truncated
}

/// Two players, and an entity that comes, changes and goes. Postcard happens to write numbers as the format does.
pub fn multiview_seeds() -> Vec<Vec<u8>> {
    let frame = |time: u32, messages: &[(u32, &str)], entities: &[u32]| {
        let player = (0b110_0001u32, [400u32, 9, 7000]);
        let start = postcard::to_allocvec(&(time, messages, 0b101u32, player, player)).unwrap();
        let entities = entities.iter().flat_map(|number| postcard::to_allocvec(number).unwrap());
        start.into_iter().chain(entities).chain([0]).collect::<Vec<u8>>()
    };
    let configstrings = [(0, r"\mapname\court"), (544, r"n\^1Ada\t\0"), (546, r"n\Bot\skill\5")];
    let frames = [
        frame(1000, &configstrings, &[142, 0b100_0010, 8, 900]),
        frame(1050, &[(1024, "print \"go\""), (1025, "scores 0")], &[142, 0b100_0000, 61]),
        frame(1100, &[(544, r"n\Eve"), (5, &"long ".repeat(300))], &[143]),
    ];
    vec![frames.concat(), frames[0].clone()]
}
