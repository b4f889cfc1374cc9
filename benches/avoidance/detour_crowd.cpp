// DetourCrowd with the settings of Recast's demo: its best avoidance, and every option but separation.
#include "../recast/pipeline.hpp"
#include "crowd.hpp"

#include <recastnavigation/DetourCrowd.h>

namespace {

constexpr float CELL_SIZE = 0.1f, CELL_HEIGHT = 0.05f, DETAIL_ERROR = 0.05f, SLOPE_DEGREES = 45;

class DetourAgents : public Crowd {
  public:
    explicit DetourAgents(const Venue &venue) {
        const Capsule body = Motor().capsule;
        const Settings settings = {CELL_SIZE,   CELL_HEIGHT,      DETAIL_ERROR, body.radius,
                                   body.height, body.step_height, SLOPE_DEGREES};
        std::vector<float> corners;
        for (const uint32_t index : venue.mesh.indices) {
            const Vec3 corner = venue.mesh.vertices[index];
            corners.insert(corners.end(), {corner.x, corner.y, corner.z});
        }
        const Surface surface = build_surface(settings, corners);
        const std::vector<unsigned short> usable(size_t(surface.mesh->npolys), 1);
        dtNavMeshCreateParams tile = describe_tile(settings, surface);
        tile.polyFlags = usable.data(), tile.polyAreas = surface.mesh->areas;
        load_only_tile(navigation_, tile);

        require(crowd_.init(int(venue.most_agents), body.radius, &navigation_), "the crowd");
        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5f, avoidance.adaptiveDivs = 7, avoidance.adaptiveRings = 3, avoidance.adaptiveDepth = 3;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);
    }

    void add(Vec3 place) override {
        const Motor motor;
        dtCrowdAgentParams agent{};
        agent.radius = motor.capsule.radius, agent.height = motor.capsule.height;
        agent.maxAcceleration = motor.acceleration, agent.maxSpeed = motor.speed;
        agent.collisionQueryRange = 12 * agent.radius, agent.pathOptimizationRange = 30 * agent.radius;
        agent.updateFlags =
            DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
        require(crowd_.addAgent(&place.x, &agent) >= 0, "adding an agent");
    }

    void send(uint32_t agent, Vec3 goal) override {
        dtPolyRef polygon = 0;
        float nearest[3];
        crowd_.getNavMeshQuery()->findNearestPoly(&goal.x, crowd_.getQueryExtents(), crowd_.getFilter(0), &polygon,
                                                  nearest);
        require(crowd_.requestMoveTarget(int(agent), polygon, nearest), "sending an agent");
    }

    Vec3 position(uint32_t agent) override {
        const float *at = crowd_.getAgent(int(agent))->npos;
        return {at[0], at[1], at[2]};
    }

    double play_frame() override {
        return processor_seconds([&] { crowd_.update(FRAME_SECONDS, nullptr); });
    }

  private:
    dtNavMesh navigation_;
    dtCrowd crowd_;
};

} // namespace

std::unique_ptr<Crowd> detour_agents(const Venue &venue, uint32_t) { return std::make_unique<DetourAgents>(venue); }
