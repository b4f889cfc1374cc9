// Divides a mesh among square tiles, and rasterises each from the triangles that touch it.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "../recast/pipeline.hpp"

// In metres. The cells are half as high as the sample's, to resolve the climb; the detail's error is the sample's.
constexpr Settings SOLDIER{0.25f, 0.1f, 0.2f, 0.4f, 1.8f, 0.35f, 45};

struct Mesh {
    std::vector<std::array<float, 3>> vertices;
    std::vector<std::array<int, 3>> triangles;
};

class TileGrid {
  public:
    const int tile_cells;
    const int border_cells = SOLDIER.radius_cells() + 3;
    float low[3], high[3];
    int columns, rows;

    TileGrid(const Mesh &source, int cells) : tile_cells(cells), mesh(source) {
        require(!mesh.triangles.empty(), "finding any triangle");
        rcCalcBounds(mesh.vertices[0].data(), int(mesh.vertices.size()), low, high);
        rcCalcGridSize(low, high, SOLDIER.cell_size, &columns, &rows);
        columns = (columns + cells - 1) / cells;
        rows = (rows + cells - 1) / cells;
        bins.resize(columns * rows);
        for (int index = 0; index < int(mesh.triangles.size()); index++) {
            const auto [first_column, last_column] = touched(mesh.triangles[index], 0, columns);
            const auto [first_row, last_row] = touched(mesh.triangles[index], 2, rows);
            for (int row = first_row; row <= last_row; row++)
                for (int column = first_column; column <= last_column; column++)
                    bins[row * columns + column].push_back(index);
        }
    }

    int count() const { return columns * rows; }
    float tile_width() const { return float(tile_cells) * SOLDIER.cell_size; }

    // A polygon's reference has 22 bits for its tile and its place there. The tiles take as few as they can.
    dtNavMeshParams navmesh_params(int tiles) const {
        dtNavMeshParams params{};
        dtVcopy(params.orig, low);
        params.tileWidth = params.tileHeight = tile_width();
        params.maxTiles = int(dtNextPow2(tiles));
        params.maxPolys = (1 << 22) / params.maxTiles;
        return params;
    }

    Owned<rcCompactHeightfield> open_space(int tile) const {
        rcContext context(false);
        const int side = tile_cells + 2 * border_cells;
        const float width = float(side) * SOLDIER.cell_size;
        const float x = low[0] + float(tile % columns) * tile_width() - border();
        const float z = low[2] + float(tile / columns) * tile_width() - border();
        const float from[3] = {x, low[1], z};
        const float to[3] = {x + width, high[1], z + width};
        const Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
        require(rcCreateHeightfield(&context, *solid, side, side, from, to, SOLDIER.cell_size, SOLDIER.cell_height),
                "the heightfield");

        std::vector<int> indices;
        indices.reserve(3 * bins[tile].size());
        for (int index : bins[tile])
            indices.insert(indices.end(), mesh.triangles[index].begin(), mesh.triangles[index].end());
        const float *vertices = mesh.vertices[0].data();
        const int vertex_count = int(mesh.vertices.size());
        const int triangles = int(bins[tile].size());
        std::vector<unsigned char> areas(triangles);
        rcMarkWalkableTriangles(&context, SOLDIER.slope, vertices, vertex_count, indices.data(), triangles,
                                areas.data());
        require(rcRasterizeTriangles(&context, vertices, vertex_count, indices.data(), areas.data(), triangles, *solid,
                                     SOLDIER.climb_cells()),
                "rasterising");
        return find_open_space(SOLDIER, *solid);
    }

  private:
    const Mesh &mesh;
    std::vector<std::vector<int>> bins;

    float border() const { return float(border_cells) * SOLDIER.cell_size; }

    // The first and the last tile along an axis that a triangle reaches, counting their borders.
    std::array<int, 2> touched(const std::array<int, 3> &triangle, int axis, int tiles) const {
        const auto along = [&](int corner) { return mesh.vertices[triangle[corner]][axis] - low[axis]; };
        const auto tile = [&](float at) { return std::clamp(int(at / tile_width()), 0, tiles - 1); };
        const auto [least, most] = std::minmax({along(0), along(1), along(2)});
        return {tile(least - border()), tile(most + border())};
    }
};
