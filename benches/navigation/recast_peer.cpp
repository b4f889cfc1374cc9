// Builds one Recast mesh and times Detour on it. peer.rs writes the job to the standard input, and reads the results.
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <memory>
#include <numeric>
#include <vector>

namespace {

constexpr float CELL_SIZE = 4, CELL_HEIGHT = 2;
constexpr int MOST_STEPS = 1024, MOST_NODES = 8192;
constexpr unsigned char GROUND = 0, TELEPORTER = 1;

struct Job {
    int build_rounds, query_rounds;
    float radius, height, climb, slope;
    std::vector<float> corners, link_ends;
    std::vector<unsigned char> link_areas;
    std::vector<std::array<float, 6>> pairs;
};

struct Surface {
    std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> mesh{rcAllocPolyMesh(), rcFreePolyMesh};
    std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail{rcAllocPolyMeshDetail(),
                                                                              rcFreePolyMeshDetail};
};

void require(bool holds, const char *step) {
    if (holds) return;
    std::fprintf(stderr, "recast_peer: %s failed\n", step);
    std::exit(1);
}

template <typename T> T next() {
    T value{};
    require(bool(std::cin >> value), "reading the job");
    return value;
}

Job read_job() {
    Job job{next<int>(), next<int>(), next<float>(), next<float>(), next<float>(), next<float>(), {}, {}, {}, {}};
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
    for (int round = 0; round < rounds; round++) {
        const std::clock_t started = std::clock();
        work();
        best = std::min(best, double(std::clock() - started) / CLOCKS_PER_SEC);
    }
    return best;
}

// The usual single-mesh pipeline, with watershed regions and the sample's tolerances.
Surface build_surface(const Job &job) {
    rcContext context(false);
    const int vertices = int(job.corners.size() / 3), triangles = vertices / 3;
    const int height = int(std::ceil(job.height / CELL_HEIGHT)), climb = int(job.climb / CELL_HEIGHT);
    const int radius = int(std::ceil(job.radius / CELL_SIZE));
    std::vector<int> indices(vertices);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(triangles);
    float low[3], high[3];
    int columns, rows;
    rcCalcBounds(job.corners.data(), vertices, low, high);
    rcCalcGridSize(low, high, CELL_SIZE, &columns, &rows);

    rcHeightfield *solid = rcAllocHeightfield();
    require(rcCreateHeightfield(&context, *solid, columns, rows, low, high, CELL_SIZE, CELL_HEIGHT), "the heightfield");
    rcMarkWalkableTriangles(&context, job.slope, job.corners.data(), vertices, indices.data(), triangles, areas.data());
    require(rcRasterizeTriangles(&context, job.corners.data(), areas.data(), triangles, *solid, climb), "rasterising");
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);

    rcCompactHeightfield *open = rcAllocCompactHeightfield();
    require(rcBuildCompactHeightfield(&context, height, climb, *solid, *open), "compacting");
    rcFreeHeightField(solid);
    require(rcErodeWalkableArea(&context, radius, *open), "eroding");
    require(rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 8 * 8, 20 * 20), "regions");

    Surface surface;
    rcContourSet *contours = rcAllocContourSet();
    require(rcBuildContours(&context, *open, 1.3f, 0, *contours), "contours");
    require(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *surface.mesh), "polygons");
    require(rcBuildPolyMeshDetail(&context, *surface.mesh, *open, 6 * CELL_SIZE, CELL_HEIGHT, *surface.detail),
            "detail");
    rcFreeContourSet(contours);
    rcFreeCompactHeightfield(open);
    return surface;
}

void add_tile(dtNavMesh &navigation, const Job &job, const Surface &surface) {
    const rcPolyMesh &mesh = *surface.mesh;
    const rcPolyMeshDetail &detail = *surface.detail;
    const size_t links = job.link_areas.size(), most = std::max(links, size_t(mesh.npolys));
    const std::vector<unsigned short> usable(most, 1);
    const std::vector<unsigned char> zeros(most, 0); // Ground, and one-way.
    const std::vector<float> reach(links, 2 * job.radius);

    dtNavMeshCreateParams tile{};
    tile.verts = mesh.verts, tile.vertCount = mesh.nverts;
    tile.polys = mesh.polys, tile.polyCount = mesh.npolys, tile.nvp = mesh.nvp;
    tile.polyFlags = usable.data(), tile.polyAreas = zeros.data();
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts, tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris, tile.detailTriCount = detail.ntris;
    tile.offMeshConVerts = job.link_ends.data(), tile.offMeshConCount = int(links);
    tile.offMeshConRad = reach.data(), tile.offMeshConDir = zeros.data();
    tile.offMeshConFlags = usable.data(), tile.offMeshConAreas = job.link_areas.data();
    tile.walkableHeight = job.height, tile.walkableRadius = job.radius, tile.walkableClimb = job.climb;
    dtVcopy(tile.bmin, mesh.bmin), dtVcopy(tile.bmax, mesh.bmax);
    tile.cs = CELL_SIZE, tile.ch = CELL_HEIGHT, tile.buildBvTree = true;
    unsigned char *data;
    int size;
    require(dtCreateNavMeshData(&tile, &data, &size) && dtStatusSucceed(navigation.init(data, size, DT_TILE_FREE_DATA)),
            "the tile");
}

class Pathfinder {
  public:
    Pathfinder(const dtNavMesh &mesh, const Job &job)
        : navigation(mesh), extent{2 * job.radius, job.height / 2, 2 * job.radius} {
        require(dtStatusSucceed(query.init(&navigation, MOST_NODES)), "the query");
        filter.setAreaCost(TELEPORTER, 0);
    }

    // Locates both ends, routes, and straightens the path. False if it falls short of the end.
    bool find(const std::array<float, 6> &pair) {
        dtPolyRef first = 0, last = 0;
        float from[3], to[3];
        int count = 0;
        query.findNearestPoly(&pair[0], extent, &filter, &first, from);
        query.findNearestPoly(&pair[3], extent, &filter, &last, to);
        if (!first || !last) return false;
        query.findPath(first, last, from, to, &filter, corridor, &count, MOST_STEPS);
        if (count == 0 || corridor[count - 1] != last) return false;
        query.findStraightPath(from, to, corridor, count, *points, nullptr, entered, &point_count, MOST_STEPS);
        return true;
    }

    void print_last_path() const {
        float length = 0;
        bool teleports = false;
        for (int i = 0; i + 1 < point_count; i++) {
            unsigned char area = GROUND;
            navigation.getPolyArea(entered[i], &area);
            if (area == TELEPORTER) teleports = true;
            else length += dtVdist(points[i], points[i + 1]);
        }
        std::printf("%f %d\n", length, teleports);
    }

  private:
    const dtNavMesh &navigation;
    const float extent[3];
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef corridor[MOST_STEPS], entered[MOST_STEPS];
    float points[MOST_STEPS][3];
    int point_count = 0;
};

} // namespace

int main() {
    const Job job = read_job();
    Surface surface;
    const double build_seconds = best_seconds(job.build_rounds, [&] { surface = build_surface(job); });
    dtNavMesh navigation;
    add_tile(navigation, job, surface);

    // A search that fails visits every polygon it can, so timing those would flatter the other side.
    Pathfinder pathfinder(navigation, job);
    std::vector<std::array<float, 6>> joined;
    std::copy_if(job.pairs.begin(), job.pairs.end(), std::back_inserter(joined),
                 [&](const auto &pair) { return pathfinder.find(pair); });
    require(!joined.empty(), "joining any pair");
    const double query_seconds = best_seconds(job.query_rounds, [&] {
        for (const auto &pair : joined) pathfinder.find(pair);
    });

    std::printf("%f %f %d\n", build_seconds * 1e3, query_seconds * 1e9 / double(joined.size()), surface.mesh->npolys);
    for (const auto &pair : job.pairs) {
        if (pathfinder.find(pair)) pathfinder.print_last_path();
        else std::puts("-1 0");
    }
}
