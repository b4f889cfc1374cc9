// A whole path query in Detour.
#pragma once

#include <recastnavigation/DetourNavMeshQuery.h>

#include <array>
#include <vector>

#include "pipeline.hpp"

// A path's start and end.
using Pair = std::array<float, 6>;

class Pathfinder {
  public:
    dtQueryFilter filter;

    Pathfinder(const dtNavMesh &mesh, const Settings &settings, int most_nodes, int most_steps)
        : navigation(mesh), extent{2 * settings.radius, settings.height / 2, 2 * settings.radius}, corridor(most_steps),
          entered(most_steps), points(3 * most_steps) {
        require(dtStatusSucceed(query.init(&navigation, most_nodes)), "the query");
    }

    // Locates both ends, routes, and straightens the path. False if it falls short of the end.
    bool find(const Pair &pair) {
        const int room = int(corridor.size());
        dtPolyRef first = 0, last = 0;
        float from[3], to[3];
        int count = 0;
        query.findNearestPoly(&pair[0], extent, &filter, &first, from);
        query.findNearestPoly(&pair[3], extent, &filter, &last, to);
        if (!first || !last) return false;
        query.findPath(first, last, from, to, &filter, corridor.data(), &count, room);
        if (count == 0 || corridor[count - 1] != last) return false;
        query.findStraightPath(from, to, corridor.data(), count, points.data(), nullptr, entered.data(), &point_count,
                               room);
        return true;
    }

    // Calls `visit(area, length)` for each straight leg of the last path that was found.
    template <typename Visit> void for_each_leg(Visit visit) const {
        for (int i = 0; i + 1 < point_count; i++) {
            unsigned char area = 0;
            navigation.getPolyArea(entered[i], &area);
            visit(area, dtVdist(&points[3 * i], &points[3 * i + 3]));
        }
    }

  private:
    const dtNavMesh &navigation;
    const float extent[3];
    dtNavMeshQuery query;
    std::vector<dtPolyRef> corridor, entered;
    std::vector<float> points;
    int point_count = 0;
};
