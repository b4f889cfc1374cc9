// Builds one Recast mesh and times Detour on it. peer.rs writes the job to the standard input, and reads the results.
#include <algorithm>
#include <iostream>
#include <vector>

#include "../recast/pathfinder.hpp"

namespace {

constexpr float CELL_SIZE = 4, CELL_HEIGHT = 2, DETAIL_ERROR = 2;
constexpr int MOST_STEPS = 1024, MOST_NODES = 8192;
constexpr unsigned char GROUND = 0, TELEPORTER = 1;

struct Job {
    int build_rounds, query_rounds;
    Settings settings;
    std::vector<float> corners, link_ends;
    std::vector<unsigned char> link_areas;
    std::vector<Pair> pairs;
};

template <typename T> T next() {
    T value{};
    require(bool(std::cin >> value), "reading the job");
    return value;
}

Job read_job() {
    Job job{next<int>(), next<int>(), {}, {}, {}, {}, {}};
    job.settings = {CELL_SIZE, CELL_HEIGHT, DETAIL_ERROR, next<float>(), next<float>(), next<float>(), next<float>()};
    job.corners.resize(next<size_t>() * 9);
    std::generate(job.corners.begin(), job.corners.end(), next<float>);
    for (size_t links = next<size_t>(); links > 0; links--) {
        std::generate_n(std::back_inserter(job.link_ends), 6, next<float>);
        job.link_areas.push_back(next<int>() ? TELEPORTER : GROUND);
    }
    job.pairs.resize(next<size_t>());
    for (auto &pair : job.pairs) std::generate(pair.begin(), pair.end(), next<float>);
    return job;
}

template <typename Work> double best_seconds(int rounds, Work work) {
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) best = std::min(best, processor_seconds(work));
    return best;
}

void add_tile(dtNavMesh &navigation, const Job &job, const Surface &surface) {
    const size_t links = job.link_areas.size(), most = std::max(links, size_t(surface.mesh->npolys));
    const std::vector<unsigned short> usable(most, 1);
    const std::vector<unsigned char> zeros(most, 0); // Ground, and one-way.
    const std::vector<float> reach(links, 2 * job.settings.radius);

    dtNavMeshCreateParams tile = describe_tile(job.settings, surface);
    tile.polyFlags = usable.data(), tile.polyAreas = zeros.data();
    tile.offMeshConVerts = job.link_ends.data(), tile.offMeshConCount = int(links);
    tile.offMeshConRad = reach.data(), tile.offMeshConDir = zeros.data();
    tile.offMeshConFlags = usable.data(), tile.offMeshConAreas = job.link_areas.data();
    load_only_tile(navigation, tile);
}

void print_last_path(const Pathfinder &pathfinder) {
    float length = 0;
    bool teleports = false;
    pathfinder.for_each_leg([&](unsigned char area, float leg) {
        if (area == TELEPORTER) teleports = true;
        else length += leg;
    });
    std::printf("%f %d\n", length, teleports);
}

} // namespace

int main() {
    const Job job = read_job();
    Surface surface;
    const double build_seconds =
        best_seconds(job.build_rounds, [&] { surface = build_surface(job.settings, job.corners); });
    dtNavMesh navigation;
    add_tile(navigation, job, surface);

    // A search that fails visits every polygon it can, so timing those would flatter the other side.
    Pathfinder pathfinder(navigation, job.settings, MOST_NODES, MOST_STEPS);
    pathfinder.filter.setAreaCost(TELEPORTER, 0);
    std::vector<Pair> joined;
    std::copy_if(job.pairs.begin(), job.pairs.end(), std::back_inserter(joined),
                 [&](const auto &pair) { return pathfinder.find(pair); });
    require(!joined.empty(), "joining any pair");
    const double query_seconds = best_seconds(job.query_rounds, [&] {
        for (const auto &pair : joined) pathfinder.find(pair);
    });

    std::printf("%f %f %d\n", build_seconds * 1e3, query_seconds * 1e9 / double(joined.size()), surface.mesh->npolys);
    for (const auto &pair : job.pairs) {
        if (pathfinder.find(pair)) print_last_path(pathfinder);
        else std::puts("-1 0");
    }
}
