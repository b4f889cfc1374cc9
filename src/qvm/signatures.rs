//! What each of the server's system calls does with its arguments.

/// An argument, by what the server will do with it.
#[derive(Clone, Copy, Debug)]
pub enum Parameter {
    /// An integer, or a float's bits.
    Number,
    /// An index into the server's clients, which the server does not check.
    ClientNumber,
    /// An index into the game's entities, or -1, which the server does not check.
    EntityNumber,
    Text,
    /// The address of so many bytes.
    Struct(u16),
    /// The address of elements of so many bytes, whose count is the argument at this index.
    Array(u16, u8),
    /// The same, where the address 0 means none and is passed on as null.
    Optional(&'static Parameter),
}

use Parameter::{
    Array, ClientNumber as CLIENT, EntityNumber as ENTITY_NUMBER, Number as N, Optional, Struct, Text as TEXT,
};

pub const ENTITY_SIZE: u16 = 516;
pub const PLAYER_STATE_SIZE: u16 = 468;

const WORD: Parameter = Struct(4);
const VECTOR: Parameter = Struct(12);
const USERCMD: Parameter = Struct(24);
const TRACE: Parameter = Struct(56);
const CVAR: Parameter = Struct(272);
const ENTITY: Parameter = Struct(ENTITY_SIZE);
const GOAL: Parameter = Struct(56);
const CHAT_MATCH: Parameter = Struct(328);
const INVENTORY: Parameter = Struct(256 * 4);
const ANY_TEXT: Parameter = Optional(&TEXT);
const ANY_VECTOR: Parameter = Optional(&VECTOR);

/// A buffer of bytes, whose size is the argument at this index.
const fn buffer(size_at: u8) -> Parameter {
    Array(1, size_at)
}

/// `None` for a number that is no system call of a game module. Calls that take the same arguments share a line.
pub fn signature(number: u32) -> Option<&'static [Parameter]> {
    macro_rules! table {
        ($($numbers:pat => [$($parameter:expr),*],)+) => {
            match number {
                $($numbers => Some(const { &[$($parameter),*] }),)+
                _ => None,
            }
        };
    }
    table! {
        // The server.
        0 | 1 | 6 => [TEXT],
        2 | 8 | 34 => [],
        3 => [Optional(&CVAR), TEXT, TEXT, N],
        4 => [CVAR],
        5 => [TEXT, ANY_TEXT],
        7 => [TEXT, buffer(2), N],
        9 | 19 | 20 => [N, buffer(2), N],
        10 => [TEXT, Optional(&WORD), N],
        11 | 12 => [buffer(1), N, N],
        13 | 35 | 40 => [N],
        14 | 16..=18 | 21 => [N, TEXT],
        15 => [ENTITY, N, N, Struct(PLAYER_STATE_SIZE), N],
        22 | 37 => [buffer(1), N],
        23 => [ENTITY, TEXT],
        24 | 43 => [TRACE, VECTOR, ANY_VECTOR, ANY_VECTOR, VECTOR, ENTITY_NUMBER, N],
        25 => [VECTOR, N],
        26 | 27 => [VECTOR, VECTOR],
        28 => [ENTITY, N],
        29 => [N, N],
        30 | 31 => [ENTITY],
        32 => [VECTOR, VECTOR, Array(4, 3), N],
        33 | 44 => [VECTOR, VECTOR, ENTITY],
        36 => [N, USERCMD],
        38 => [TEXT, TEXT, buffer(3), N],
        39 => [N, N, Array(12, 1)],
        41 => [Optional(&Struct(36))],
        42 => [VECTOR],
        45 => [N, N, N],

        // The C library's, and geometry.
        100 => [buffer(2), N, N],
        101 => [buffer(2), buffer(2), N],
        102 => [buffer(2), TEXT, N],
        103 | 104 | 106 | 110 | 111 => [N],
        105 => [N, N],
        107 => [Struct(36), Struct(36), Struct(36)],
        108 => [VECTOR, ANY_VECTOR, ANY_VECTOR, ANY_VECTOR],
        109 => [VECTOR, VECTOR],

        // The bot library.
        200 | 201 => [],
        202 => [TEXT, TEXT],
        203 => [TEXT, buffer(2), N],
        204 | 206 | 578 => [TEXT],
        205 | 579 => [N],
        207 => [ENTITY_NUMBER, Optional(&Struct(112))],
        208 => [N, ANY_TEXT, VECTOR, VECTOR],
        209 => [CLIENT, N],
        210 => [CLIENT, buffer(2), N],
        211 => [CLIENT, USERCMD],
        580 => [N, Struct(1040)],
        581 => [N, Struct(1024), WORD],

        // Its map of areas.
        300 => [N, N],
        301 => [VECTOR, VECTOR, Array(4, 3), N],
        302 => [N, Optional(&Struct(52))],
        303 => [N, Struct(140)],
        304 | 306 => [],
        305 => [N, VECTOR, VECTOR],
        307 | 309 | 317 => [VECTOR],
        308 => [VECTOR, VECTOR, Array(4, 4), Optional(&Array(12, 4)), N],
        310 | 315 => [N],
        311 => [N, TEXT, buffer(3), N],
        312 => [N, TEXT, VECTOR],
        313 | 314 => [N, TEXT, WORD],
        316 => [N, ANY_VECTOR, N, N],
        318 => [Struct(84), ENTITY_NUMBER, VECTOR, N, N, VECTOR, VECTOR, N, N, N, N, N, N],
        575 => [VECTOR, N, VECTOR, N, N, Array(24, 6), N, N],
        576 => [Struct(36), N, VECTOR, N, N, N, N, N, N, N, N],
        577 => [ANY_VECTOR],

        // Its bots' input.
        400..=402 => [CLIENT, TEXT],
        403 | 416 | 421 => [CLIENT, N],
        404..=415 | 417 | 418 | 423 => [CLIENT],
        419 => [CLIENT, VECTOR, N],
        420 => [CLIENT, VECTOR],
        422 => [CLIENT, N, Struct(40)],

        // Its characters and chat.
        500 => [TEXT, N],
        501 | 508 | 512 | 515 => [N],
        502 | 504 | 510 | 523 => [N, N],
        503 | 505 => [N, N, N, N],
        506 => [N, N, buffer(3), N],
        507 => [],
        509 => [N, N, TEXT],
        511 => [N, Struct(288)],
        513 => [N, TEXT, N, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT],
        514 => [N, TEXT, N, N, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT],
        516 => [N, N, N],
        517 => [ANY_TEXT, ANY_TEXT, N],
        518 => [TEXT, CHAT_MATCH, N],
        519 => [CHAT_MATCH, N, buffer(3), N],
        520 => [TEXT],
        521 => [TEXT, N],
        522 => [N, TEXT, TEXT],
        524 => [N, TEXT, CLIENT],
        569 => [N, TEXT],
        570 => [N, buffer(2), N],

        // Its goals, movement and weapons.
        525 | 526 | 528..=531 | 544 | 546..=548 | 551 | 552 | 556 | 562 | 563 => [N],
        527 | 533 | 534 | 567 => [N, GOAL],
        532 => [N, buffer(2), N],
        535 => [N, VECTOR, INVENTORY, N],
        536 => [N, VECTOR, INVENTORY, N, Optional(&GOAL), N],
        537 => [VECTOR, GOAL],
        538 => [ENTITY_NUMBER, VECTOR, VECTOR, GOAL],
        539 => [N, TEXT, GOAL],
        540 | 566 | 571 => [N, N],
        541 | 542 | 555 | 561 => [],
        // The game's own table gives 545 to a call with one argument too.
        543 | 545 | 560 => [N, TEXT],
        549 => [Struct(52), N, Optional(&GOAL), N],
        550 => [N, VECTOR, N, N],
        553 => [VECTOR, ENTITY_NUMBER],
        554 => [N, Optional(&GOAL), N, N, VECTOR],
        557 => [N, Struct(68)],
        558 => [N, INVENTORY],
        559 => [N, N, Struct(552)],
        564 => [N, Array(4, 0), WORD, WORD, WORD],
        565 | 573 => [N, N, N],
        568 => [TEXT, GOAL],
        572 => [VECTOR, N, Optional(&GOAL), N, VECTOR],
        574 => [N, VECTOR, N, N],
    }
}
