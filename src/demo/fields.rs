//! The fields that the protocol sends, in its order, under the engine's names.

/// The index of a field's word in the engine's struct, and its width in bits or [`FLOAT`].
pub(super) type WireField = (u8, u8);

pub(super) const FLOAT: u8 = 0;

#[rustfmt::skip]
pub(super) const ENTITY_FIELDS: [WireField; 51] = [
    (4, 32),     // pos.trTime
    (6, FLOAT),  // pos.trBase[0]
    (7, FLOAT),  // pos.trBase[1]
    (9, FLOAT),  // pos.trDelta[0]
    (10, FLOAT), // pos.trDelta[1]
    (8, FLOAT),  // pos.trBase[2]
    (16, FLOAT), // apos.trBase[1]
    (11, FLOAT), // pos.trDelta[2]
    (15, FLOAT), // apos.trBase[0]
    (45, 10),    // event
    (33, FLOAT), // angles2[1]
    (1, 8),      // eType
    (50, 8),     // torsoAnim
    (46, 8),     // eventParm
    (49, 8),     // legsAnim
    (37, 10),    // groundEntityNum
    (3, 8),      // pos.trType
    (2, 19),     // eFlags
    (35, 10),    // otherEntityNum
    (48, 8),     // weapon
    (42, 8),     // clientNum
    (30, FLOAT), // angles[1]
    (5, 32),     // pos.trDuration
    (12, 8),     // apos.trType
    (23, FLOAT), // origin[0]
    (24, FLOAT), // origin[1]
    (25, FLOAT), // origin[2]
    (44, 24),    // solid
    (47, 16),    // powerups
    (40, 8),     // modelindex
    (36, 10),    // otherEntityNum2
    (39, 8),     // loopSound
    (51, 8),     // generic1
    (28, FLOAT), // origin2[2]
    (26, FLOAT), // origin2[0]
    (27, FLOAT), // origin2[1]
    (41, 8),     // modelindex2
    (29, FLOAT), // angles[0]
    (21, 32),    // time
    (13, 32),    // apos.trTime
    (14, 32),    // apos.trDuration
    (17, FLOAT), // apos.trBase[2]
    (18, FLOAT), // apos.trDelta[0]
    (19, FLOAT), // apos.trDelta[1]
    (20, FLOAT), // apos.trDelta[2]
    (22, 32),    // time2
    (31, FLOAT), // angles[2]
    (32, FLOAT), // angles2[0]
    (34, FLOAT), // angles2[2]
    (38, 32),    // constantLight
    (43, 16),    // frame
];

#[rustfmt::skip]
pub(super) const PLAYER_FIELDS: [WireField; 48] = [
    (0, 32),     // commandTime
    (5, FLOAT),  // origin[0]
    (6, FLOAT),  // origin[1]
    (2, 8),      // bobCycle
    (8, FLOAT),  // velocity[0]
    (9, FLOAT),  // velocity[1]
    (39, FLOAT), // viewangles[1]
    (38, FLOAT), // viewangles[0]
    (11, 16),    // weaponTime
    (7, FLOAT),  // origin[2]
    (10, FLOAT), // velocity[2]
    (18, 8),     // legsTimer
    (4, 16),     // pm_time
    (27, 16),    // eventSequence
    (21, 8),     // torsoAnim
    (22, 4),     // movementDir
    (28, 8),     // events[0]
    (19, 8),     // legsAnim
    (29, 8),     // events[1]
    (3, 16),     // pm_flags
    (17, 10),    // groundEntityNum
    (37, 4),     // weaponstate
    (26, 16),    // eFlags
    (32, 10),    // externalEvent
    (12, 16),    // gravity
    (13, 16),    // speed
    (15, 16),    // delta_angles[1]
    (33, 8),     // externalEventParm
    (41, 8),     // viewheight
    (42, 8),     // damageEvent
    (43, 8),     // damageYaw
    (44, 8),     // damagePitch
    (45, 8),     // damageCount
    (110, 8),    // generic1
    (1, 8),      // pm_type
    (14, 16),    // delta_angles[0]
    (16, 16),    // delta_angles[2]
    (20, 12),    // torsoTimer
    (30, 8),     // eventParms[0]
    (31, 8),     // eventParms[1]
    (35, 8),     // clientNum
    (36, 5),     // weapon
    (40, FLOAT), // viewangles[2]
    (23, FLOAT), // grapplePoint[0]
    (24, FLOAT), // grapplePoint[1]
    (25, FLOAT), // grapplePoint[2]
    (112, 10),   // jumppad_ent
    (111, 16),   // loopSound
];

pub(super) const ARRAY_LENGTH: usize = 16;

/// `stats`, `persistant`, `ammo` and `powerups`, each by its first element.
pub(super) const PLAYER_ARRAYS: [WireField; 4] = [(46, 16), (62, 16), (94, 16), (78, 32)];
