#include "mesh.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

void Mesh::add_slab(Vec3 min, Vec3 max, float rise, float degrees, Vec3 offset) {
    // A corner's bits are its X, Y and Z. Each face runs anticlockwise, seen from outside.
    constexpr uint32_t FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const auto first = static_cast<uint32_t>(vertices.size());
    const double angle = degrees * M_PI / 180;
    const auto cosine = static_cast<float>(std::cos(angle)), sine = static_cast<float>(std::sin(angle));
    for (int corner = 0; corner < 8; corner++) {
        const float x = corner & 1 ? max.x : min.x;
        const float y = (corner & 2 ? max.y : min.y) + (corner & 1 ? rise : 0);
        const float z = corner & 4 ? max.z : min.z;
        vertices.push_back(offset + Vec3{x * cosine - z * sine, y, x * sine + z * cosine});
    }
    for (const auto &face : FACES)
        for (const int corner : {0, 1, 2, 0, 2, 3}) indices.push_back(first + face[corner]);
}

float Mesh::lowest() const {
    return std::min_element(vertices.begin(), vertices.end(), [](Vec3 a, Vec3 b) { return a.y < b.y; })->y;
}

std::string read_file(const std::string &path) {
    std::ostringstream content;
    if (!(content << std::ifstream(path, std::ios::binary).rdbuf())) throw std::runtime_error("cannot read " + path);
    return content.str();
}

Mesh read_obj(const std::string &path) {
    Mesh mesh;
    std::istringstream file(read_file(path));
    int number = 0;
    for (std::string line; number++, std::getline(file, line);) {
        const auto fault = [&](const char *what) {
            return std::runtime_error(path + ", line " + std::to_string(number) + ": " + what);
        };
        std::istringstream words(line.substr(0, line.find('#')));
        std::string word;
        words >> word;
        if (word == "v") {
            Vec3 &vertex = mesh.vertices.emplace_back();
            if (!(words >> vertex.x >> vertex.y >> vertex.z)) throw fault("a vertex needs three numbers");
        } else if (word == "f") {
            std::vector<uint32_t> corners;
            const auto known = static_cast<long>(mesh.vertices.size());
            while (words >> word) {
                const long index = std::strtol(word.c_str(), nullptr, 10);
                if (index == 0 || index > known || index < -known) throw fault("a face names no vertex");
                corners.push_back(static_cast<uint32_t>(index > 0 ? index - 1 : known + index));
            }
            for (size_t at = 2; at < corners.size(); at++)
                mesh.indices.insert(mesh.indices.end(), {corners[0], corners[at - 1], corners[at]});
        }
    }
    if (mesh.indices.empty()) throw std::runtime_error(path + " has no faces");
    return mesh;
}
