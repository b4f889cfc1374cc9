// Times Recast and Detour on large worlds: `recast-tiles build | paths TILES_FILE | yard`.
// peer.rs writes the job to the standard input, and reads the numbers that are printed.
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>

#include "../recast/pathfinder.hpp"
#include "obstacle_mesh.hpp"
#include "tiled_mesh.hpp"

namespace {

constexpr int MOST_NODES = 65535;
constexpr int MOST_STEPS = 65535;
constexpr int QUERY_PASSES = 3;
// 32 m.
constexpr int BUILD_TILE_CELLS = 128;
// 64 m, so that a world 4,096 m square takes 12 bits of a reference, and leaves 10 for a tile's polygons.
constexpr int PATH_TILE_CELLS = 256;

struct Move {
    uint32_t obstacle;
    Box box;
};

template <typename T> T read_one(std::istream &in) {
    T value{};
    require(bool(in.read(reinterpret_cast<char *>(&value), sizeof value)), "reading");
    return value;
}

// A list is a count and then its items, all in this machine's byte order.
template <typename T> std::vector<T> read_list(std::istream &in) {
    std::vector<T> list(read_one<uint32_t>(in));
    require(bool(in.read(reinterpret_cast<char *>(list.data()), list.size() * sizeof(T))), "reading");
    return list;
}

template <typename T> void write_one(std::ostream &out, const T &value) {
    out.write(reinterpret_cast<const char *>(&value), sizeof value);
}

// Not getrusage, whose peak includes that of the process which started this one.
double peak_bytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    double kibibytes = 0;
    require(bool(status >> kibibytes), "reading the peak memory");
    return kibibytes * 1024;
}

// Prints each pair's length, or -1, and its best time in nanoseconds.
void time_paths(const dtNavMesh &navigation, const std::vector<Pair> &pairs) {
    Pathfinder pathfinder(navigation, SOLDIER, MOST_NODES, MOST_STEPS);
    std::vector<double> best(pairs.size(), INFINITY);
    double clock_cost = INFINITY;
    for (int pass = 0; pass < QUERY_PASSES; pass++) {
        for (size_t i = 0; i < pairs.size(); i++) {
            clock_cost = std::min(clock_cost, processor_seconds([] {}));
            best[i] = std::min(best[i], processor_seconds([&] { pathfinder.find(pairs[i]); }));
        }
    }
    for (size_t i = 0; i < pairs.size(); i++) {
        double length = 0;
        if (pathfinder.find(pairs[i])) pathfinder.for_each_leg([&](unsigned char, float leg) { length += leg; });
        else length = -1;
        std::printf("%f %f\n", length, (best[i] - clock_cost) * 1e9);
    }
}

void run_build(const Mesh &mesh) {
    TiledMesh tiled;
    const double seconds = processor_seconds([&] { tiled.build(mesh, BUILD_TILE_CELLS, 1); });
    std::printf("%f %f %zu %zu\n", seconds, peak_bytes(), tiled.bytes, tiled.polygons);
}

// Gives the seconds that the build took, on the run that stored it if there was one.
double load_or_build(TiledMesh &tiled, const Mesh &mesh, const std::string &path) {
    if (std::ifstream in{path, std::ios::binary}) {
        const auto seconds = read_one<double>(in);
        tiled.params = read_one<dtNavMeshParams>(in);
        tiled.tiles.resize(read_one<uint32_t>(in));
        for (auto &tile : tiled.tiles) tile = read_list<unsigned char>(in);
        tiled.join_tiles();
        return seconds;
    }
    const double seconds =
        processor_seconds([&] { tiled.build(mesh, PATH_TILE_CELLS, std::thread::hardware_concurrency()); });
    const std::string draft = path + ".part";
    std::ofstream out(draft, std::ios::binary);
    write_one(out, seconds);
    write_one(out, tiled.params);
    write_one(out, uint32_t(tiled.tiles.size()));
    for (const auto &tile : tiled.tiles) {
        write_one(out, uint32_t(tile.size()));
        out.write(reinterpret_cast<const char *>(tile.data()), tile.size());
    }
    out.close();
    require(out && std::rename(draft.c_str(), path.c_str()) == 0, "storing the tiles");
    return seconds;
}

void run_paths(const Mesh &mesh, const std::string &tiles_path) {
    const auto pairs = read_list<Pair>(std::cin);
    TiledMesh tiled;
    const double seconds = load_or_build(tiled, mesh, tiles_path);
    std::printf("%f %zu\n", seconds, tiled.polygons);
    time_paths(tiled.navigation, pairs);
}

void run_yard(const Mesh &mesh) {
    const auto pairs = read_list<Pair>(std::cin);
    const auto boxes = read_list<Box>(std::cin);
    std::vector<std::vector<Move>> frames(read_one<uint32_t>(std::cin));
    for (auto &frame : frames) frame = read_list<Move>(std::cin);

    ObstacleMesh yard(mesh, boxes.size());
    for (size_t i = 0; i < boxes.size(); i++) yard.place(i, boxes[i]);
    yard.bring_up_to_date();
    time_paths(yard.navigation, pairs);
    for (const auto &frame : frames) {
        const double seconds = processor_seconds([&] {
            for (const Move &move : frame) yard.place(move.obstacle, move.box);
            yard.bring_up_to_date();
        });
        std::printf("%.9f\n", seconds);
    }
}

} // namespace

int main(int count, char **arguments) {
    const std::string job = count > 1 ? arguments[1] : "";
    require(job == "paths" ? count == 3 : job == "build" || job == "yard", "understanding the arguments");
    const Mesh mesh{read_list<std::array<float, 3>>(std::cin), read_list<std::array<int, 3>>(std::cin)};
    if (job == "build") run_build(mesh);
    else if (job == "paths") run_paths(mesh, arguments[2]);
    else run_yard(mesh);
}
