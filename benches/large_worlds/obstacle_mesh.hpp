// A navmesh with boxes cut out of it by Detour's tile cache, set up as in Recast's sample of temporary obstacles.
#pragma once

#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

#include <cstring>

#include "tile_grid.hpp"

struct Box {
    float low[3], high[3];
};

// Spares each rebuild the time that unpacking would take.
struct PassThrough : dtTileCacheCompressor {
    int maxCompressedSize(int size) override { return size; }
    dtStatus compress(const unsigned char *from, int size, unsigned char *to, int, int *written) override {
        std::memcpy(to, from, size);
        *written = size;
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char *from, int size, unsigned char *to, int room, int *written) override {
        return compress(from, std::min(size, room), to, room, written);
    }
};

struct BumpAllocator : dtTileCacheAlloc {
    std::vector<unsigned char> memory = std::vector<unsigned char>(1 << 20);
    size_t used = 0;

    void reset() override { used = 0; }
    void free(void *) override {}
    void *alloc(size_t size) override {
        const size_t start = used;
        used += (size + 15) / 16 * 16;
        return used <= memory.size() ? memory.data() + start : nullptr;
    }
};

struct AllUsable : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams *tile, unsigned char *, unsigned short *flags) override {
        std::fill_n(flags, tile->polyCount, 1);
    }
};

class ObstacleMesh {
  public:
    dtNavMesh navigation;

    ObstacleMesh(const Mesh &mesh, size_t obstacle_count) : obstacles(obstacle_count) {
        const TileGrid grid(mesh, TILE_CELLS);
        dtTileCacheParams params{};
        dtVcopy(params.orig, grid.low);
        params.cs = SOLDIER.cell_size, params.ch = SOLDIER.cell_height;
        params.width = params.height = TILE_CELLS;
        params.walkableHeight = SOLDIER.height, params.walkableRadius = SOLDIER.radius,
        params.walkableClimb = SOLDIER.climb;
        params.maxSimplificationError = CONTOUR_ERROR_CELLS;
        params.maxTiles = grid.count() * LAYERS_PER_TILE;
        // A removed obstacle keeps its slot until its tiles have been rebuilt.
        params.maxObstacles = int(obstacle_count + QUEUE_LENGTH);
        require(dtStatusSucceed(cache.init(&params, &allocator, &compressor, &flags)), "the tile cache");
        const dtNavMeshParams navmesh_params = grid.navmesh_params(params.maxTiles);
        require(dtStatusSucceed(navigation.init(&navmesh_params)), "the navmesh");
        for (int tile = 0; tile < grid.count(); tile++) add_layers(grid, tile);
    }

    // Adds or moves an obstacle. The tile cache leaves it to its user to allow for the agent's size.
    void place(size_t index, Box box) {
        for (int axis : {0, 2}) box.low[axis] -= SOLDIER.radius, box.high[axis] += SOLDIER.radius;
        box.low[1] -= SOLDIER.height;
        dtObstacleRef &obstacle = obstacles.at(index);
        if (obstacle) {
            const dtObstacleBox old = cache.getObstacleByRef(obstacle)->box;
            make_room(old.bmin, old.bmax);
            require(dtStatusSucceed(cache.removeObstacle(obstacle)), "removing an obstacle");
        }
        make_room(box.low, box.high);
        require(dtStatusSucceed(cache.addBoxObstacle(box.low, box.high, &obstacle)), "adding an obstacle");
    }

    void bring_up_to_date() {
        for (bool done = false; !done;)
            require(dtStatusSucceed(cache.update(0, &navigation, &done)), "rebuilding a tile");
        requests = 0;
        stale.clear();
    }

  private:
    static constexpr int TILE_CELLS = 48;
    static constexpr int LAYERS_PER_TILE = 4;
    // Of requests, and of the tiles that they touch. The cache silently drops tiles beyond it.
    static constexpr size_t QUEUE_LENGTH = 64;

    PassThrough compressor;
    BumpAllocator allocator;
    AllUsable flags;
    dtTileCache cache;
    std::vector<dtObstacleRef> obstacles;
    std::vector<dtCompressedTileRef> stale;
    size_t requests = 0;

    // Empties the queues if one more request, for this box, would not fit in them.
    void make_room(const float *low, const float *high) {
        dtCompressedTileRef touched[DT_MAX_TOUCHED_TILES + 1];
        int count = 0;
        cache.queryTiles(low, high, touched, &count, DT_MAX_TOUCHED_TILES + 1);
        require(count <= DT_MAX_TOUCHED_TILES, "fitting an obstacle into 8 tiles");
        if (requests == QUEUE_LENGTH || stale.size() + count >= QUEUE_LENGTH) bring_up_to_date();
        requests++;
        for (int i = 0; i < count; i++)
            if (std::find(stale.begin(), stale.end(), touched[i]) == stale.end()) stale.push_back(touched[i]);
    }

    void add_layers(const TileGrid &grid, int tile) {
        rcContext context(false);
        const int column = tile % grid.columns;
        const int row = tile / grid.columns;
        const Owned<rcHeightfieldLayerSet> layers{rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet};
        require(rcBuildHeightfieldLayers(&context, *grid.open_space(tile), grid.border_cells, SOLDIER.height_cells(),
                                         *layers),
                "layers");
        for (int index = 0; index < layers->nlayers; index++) {
            const rcHeightfieldLayer &layer = layers->layers[index];
            dtTileCacheLayerHeader header{};
            header.magic = DT_TILECACHE_MAGIC, header.version = DT_TILECACHE_VERSION;
            header.tx = column, header.ty = row, header.tlayer = index;
            dtVcopy(header.bmin, layer.bmin), dtVcopy(header.bmax, layer.bmax);
            header.width = layer.width, header.height = layer.height;
            header.minx = layer.minx, header.maxx = layer.maxx;
            header.miny = layer.miny, header.maxy = layer.maxy;
            header.hmin = layer.hmin, header.hmax = layer.hmax;
            unsigned char *data;
            int size;
            require(dtStatusSucceed(dtBuildTileCacheLayer(&compressor, &header, layer.heights, layer.areas, layer.cons,
                                                          &data, &size)),
                    "packing a layer");
            require(dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)), "adding a layer");
        }
        require(dtStatusSucceed(cache.buildNavMeshTilesAt(column, row, &navigation)), "building a tile");
    }
};
