// A Detour navmesh of many tiles, built as Recast's tiled sample builds one.
#pragma once

#include <atomic>
#include <thread>

#include "tile_grid.hpp"

struct TiledMesh {
    dtNavMesh navigation;
    // The navmesh works in these buffers. A tile with no ground has an empty one.
    std::vector<std::vector<unsigned char>> tiles;
    dtNavMeshParams params{};
    size_t polygons = 0;
    size_t bytes = 0;

    void build(const Mesh &mesh, int tile_cells, unsigned threads) {
        const TileGrid grid(mesh, tile_cells);
        params = grid.navmesh_params(grid.count());
        tiles.resize(grid.count());
        std::atomic<int> next = 0;
        const auto work = [&] {
            for (int tile = next++; tile < grid.count(); tile = next++) tiles[tile] = build_tile(grid, tile);
        };
        std::vector<std::thread> others;
        while (others.size() + 1 < threads) others.emplace_back(work);
        work();
        for (auto &other : others) other.join();
        join_tiles();
    }

    void join_tiles() {
        require(dtStatusSucceed(navigation.init(&params)), "the navmesh");
        for (auto &tile : tiles) {
            if (tile.empty()) continue;
            const int count = reinterpret_cast<const dtMeshHeader *>(tile.data())->polyCount;
            require(count <= params.maxPolys, "fitting a tile's polygons into 32-bit references");
            require(dtStatusSucceed(navigation.addTile(tile.data(), int(tile.size()), 0, 0, nullptr)), "adding a tile");
            polygons += count;
            bytes += tile.size();
        }
    }

  private:
    static std::vector<unsigned char> build_tile(const TileGrid &grid, int index) {
        constexpr float LONGEST_EDGE = 12;
        const Surface surface =
            find_polygons(SOLDIER, *grid.open_space(index), grid.border_cells, int(LONGEST_EDGE / SOLDIER.cell_size));
        if (surface.mesh->npolys == 0) return {};
        const std::vector<unsigned short> usable(surface.mesh->npolys, 1);
        dtNavMeshCreateParams tile = describe_tile(SOLDIER, surface);
        tile.polyFlags = usable.data(), tile.polyAreas = surface.mesh->areas;
        tile.tileX = index % grid.columns, tile.tileY = index / grid.columns;
        unsigned char *data;
        int size;
        require(dtCreateNavMeshData(&tile, &data, &size), "a tile");
        std::vector<unsigned char> kept(data, data + size);
        dtFree(data);
        return kept;
    }
};
