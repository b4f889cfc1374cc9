#include "levels.hpp"

Mesh tower() {
    constexpr int FLOORS = 6;
    constexpr float STOREY = 3.5f, THICKNESS = 0.3f, HALF = 6, RAMP_WIDTH = 2.5f, LANDING = 2;
    Mesh mesh;
    for (int floor = 0; floor < FLOORS; floor++) {
        const Vec3 base = UP * (STOREY * static_cast<float>(floor));
        mesh.add_slab({-HALF, -THICKNESS, -HALF}, {HALF, 0, HALF}, 0, 0, base);
        if (floor == FLOORS - 1) break;
        const auto add_beside = [&](float from, float to, float height, float rise) {
            mesh.add_slab({from, height - THICKNESS, HALF}, {to, height, HALF + RAMP_WIDTH}, rise,
                          90 * static_cast<float>(floor), base);
        };
        add_beside(-HALF, LANDING - HALF, 0, 0);
        add_beside(LANDING - HALF, HALF - LANDING, 0, STOREY);
        add_beside(HALF - LANDING, HALF, STOREY, 0);
        mesh.add_slab({-1, 0, -1}, {1, STOREY - THICKNESS, 1}, 0, 0, base);
    }
    return mesh;
}

// They rise along X from `foot`, before they are turned.
static void add_stairs(Mesh &mesh, Vec3 foot, float degrees, int steps, float rise, float tread) {
    for (int step = 0; step < steps; step++) {
        const auto before = static_cast<float>(step);
        mesh.add_slab({before * tread, 0, -1.25f}, {(before + 1) * tread, (before + 1) * rise, 1.25f}, 0, degrees,
                      foot);
    }
}

static void add_box(Mesh &mesh, Vec3 foot, float width, float height, float degrees) {
    mesh.add_slab({-width / 2, 0, -width / 2}, {width / 2, height, width / 2}, 0, degrees, foot);
}

Mesh garden() {
    Mesh mesh;
    // The gaps are 1.5, 2, 1 and 2.4 m wide, and one has a narrow bridge.
    mesh.add_slab({-18, -1, -18}, {-0.75f, 0, -1});
    mesh.add_slab({0.75f, -1, -18}, {18, 0, -1.4f});
    mesh.add_slab({-18, -1, 1}, {-0.5f, 0, 18});
    mesh.add_slab({0.5f, -1, 1}, {18, 0.4f, 18});
    mesh.add_slab({-15, -0.3f, -1}, {-13.5f, 0, 1});

    // A terrace, with a house's stairs on one side and a steep flight on another.
    mesh.add_slab({-17, 0, -17}, {-11, 1.8f, -11});
    add_stairs(mesh, {-8, 0, -14}, 180, 10, 0.18f, 0.3f);
    add_stairs(mesh, {-14, 0, -8}, -90, 6, 0.3f, 0.5f);
    mesh.add_slab({-7, 0, -7}, {-3, 0.2f, -4});

    // Ledges that each take a jump, and a leap from the highest to a pillar.
    mesh.add_slab({5, 0, -16}, {16, 0.6f, -7});
    mesh.add_slab({8, 0.6f, -16}, {16, 1.4f, -10});
    mesh.add_slab({12, 1.4f, -16}, {16, 2.3f, -13});
    add_box(mesh, {14, 0.6f, -8.3f}, 2, 1.2f, 0);

    // Boxes at all angles: to step on, to jump on, and to go round.
    constexpr float HEIGHTS[] = {0.3f, 0.7f, 2, 0.9f, 1.5f, 0.5f, 2.5f, 0.8f, 1.2f};
    for (int box = 0; box < 9; box++) {
        const Vec3 foot = {-14.5f + 5 * static_cast<float>(box % 3), 0, 5 + 4.5f * static_cast<float>(box / 3)};
        add_box(mesh, foot, 1.2f + 0.4f * static_cast<float>(box % 4), HEIGHTS[box], 20 * static_cast<float>(box));
    }

    // A deck at an angle, with a gentle ramp and a steep one; and a wall to hide behind.
    const Vec3 deck = {10, 0.4f, 11};
    add_box(mesh, deck, 4, 2, 30);
    mesh.add_slab({-8, -0.3f, -1.25f}, {-2, 0, 1.25f}, 2, 30, deck);
    mesh.add_slab({-5, -0.3f, -1}, {-2, 0, 1}, 2, 210, deck);
    mesh.add_slab({9, 0.4f, 4}, {15, 3, 4.4f});
    return mesh;
}
