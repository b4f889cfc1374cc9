// Recast's usual steps from a heightfield to a Detour tile, with watershed regions and the sample's tolerances.
#pragma once

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

#include "support.hpp"

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

// The agent and the voxels, in the level's units. The slope is in degrees.
struct Settings {
    float cell_size, cell_height, detail_error, radius, height, climb, slope;

    int radius_cells() const { return int(std::ceil(radius / cell_size)); }
    int height_cells() const { return int(std::ceil(height / cell_height)); }
    int climb_cells() const { return int(climb / cell_height); }
};

constexpr float CONTOUR_ERROR_CELLS = 1.3f;

// Filters the rasterised spans, and keeps the open space in which the agent fits.
inline Owned<rcCompactHeightfield> find_open_space(const Settings &settings, rcHeightfield &solid) {
    rcContext context(false);
    const int height = settings.height_cells();
    const int climb = settings.climb_cells();
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, height, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, height, solid);
    Owned<rcCompactHeightfield> open{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    require(rcBuildCompactHeightfield(&context, height, climb, solid, *open), "compacting");
    require(rcErodeWalkableArea(&context, settings.radius_cells(), *open), "eroding");
    return open;
}

struct Surface {
    Owned<rcPolyMesh> mesh{rcAllocPolyMesh(), rcFreePolyMesh};
    Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

// `border` and `longest_edge` are in cells, and 0 stands for none.
inline Surface find_polygons(const Settings &settings, rcCompactHeightfield &open, int border, int longest_edge) {
    rcContext context(false);
    require(rcBuildDistanceField(&context, open) && rcBuildRegions(&context, open, border, 8 * 8, 20 * 20), "regions");
    const Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
    require(rcBuildContours(&context, open, CONTOUR_ERROR_CELLS, longest_edge, *contours), "contours");
    Surface surface;
    if (contours->nconts == 0) return surface;
    require(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *surface.mesh), "polygons");
    require(rcBuildPolyMeshDetail(&context, *surface.mesh, open, 6 * open.cs, settings.detail_error, *surface.detail),
            "detail");
    return surface;
}

// The whole level as one mesh. `corners` has nine numbers for each triangle.
inline Surface build_surface(const Settings &settings, const std::vector<float> &corners) {
    rcContext context(false);
    const int vertices = int(corners.size() / 3), triangles = vertices / 3;
    std::vector<int> indices(vertices);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(triangles);
    float low[3], high[3];
    int columns, rows;
    rcCalcBounds(corners.data(), vertices, low, high);
    rcCalcGridSize(low, high, settings.cell_size, &columns, &rows);

    const Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
    require(rcCreateHeightfield(&context, *solid, columns, rows, low, high, settings.cell_size, settings.cell_height),
            "the heightfield");
    rcMarkWalkableTriangles(&context, settings.slope, corners.data(), vertices, indices.data(), triangles,
                            areas.data());
    require(rcRasterizeTriangles(&context, corners.data(), areas.data(), triangles, *solid, settings.climb_cells()),
            "rasterising");
    return find_polygons(settings, *find_open_space(settings, *solid), 0, 0);
}

// The caller adds the polygons' flags and areas.
inline dtNavMeshCreateParams describe_tile(const Settings &settings, const Surface &surface) {
    const rcPolyMesh &mesh = *surface.mesh;
    const rcPolyMeshDetail &detail = *surface.detail;
    dtNavMeshCreateParams tile{};
    tile.verts = mesh.verts, tile.vertCount = mesh.nverts;
    tile.polys = mesh.polys, tile.polyCount = mesh.npolys, tile.nvp = mesh.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts, tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris, tile.detailTriCount = detail.ntris;
    tile.walkableHeight = settings.height, tile.walkableRadius = settings.radius, tile.walkableClimb = settings.climb;
    dtVcopy(tile.bmin, mesh.bmin), dtVcopy(tile.bmax, mesh.bmax);
    tile.cs = settings.cell_size, tile.ch = settings.cell_height, tile.buildBvTree = true;
    return tile;
}

inline void load_only_tile(dtNavMesh &navigation, dtNavMeshCreateParams &tile) {
    unsigned char *data;
    int size;
    require(dtCreateNavMeshData(&tile, &data, &size) && dtStatusSucceed(navigation.init(data, size, DT_TILE_FREE_DATA)),
            "the tile");
}
