#include <tiny_obj_loader.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <optional>
#include <span>
#include <sstream>
#include <stdexcept>

#include "rasterizer/mesh.hpp"

namespace rasterizer {
namespace {

constexpr float3 clay{0.80f, 0.30f, 0.14f};

std::string read_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::string chunk(1 << 16, '\0'); file.read(chunk.data(), std::ssize(chunk)).gcount() > 0;) {
    const std::string_view part(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (part.find('\0') != part.npos)
      throw std::runtime_error("it is binary or UTF-16; save it as UTF-8 OBJ");
    text += part;
  }
  if (!file.eof()) throw std::runtime_error(std::strerror(errno));
  // tinyobjloader would drop the line behind a byte order mark, and take a comment for corners of a face.
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  bool in_comment = false;
  for (char& letter : text) {
    in_comment = letter == '#' || (in_comment && letter != '\n' && letter != '\r');
    if (in_comment) letter = ' ';
  }
  return text;
}

// tinyobjloader reads "1,5" as 1, and "nan" or a missing coordinate as 0.
void check_coordinates(const std::string& text) {
  std::istringstream lines(text);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    const char* rest = line.c_str() + std::strspn(line.c_str(), " \t");
    if (*rest++ != 'v' || std::isblank(static_cast<unsigned char>(*rest)) == 0) continue;
    for (int axis = 0; axis < 3; ++axis) {
      char* end = nullptr;
      const bool finite = std::isfinite(std::strtof(rest, &end));
      if (!finite || end == rest || std::strchr(" \t\r", *end) == nullptr) {
        throw std::runtime_error("line " + std::to_string(number) +
                                 " needs three finite numbers, such as -1.5");
      }
      rest = end;
    }
  }
}

struct obj_file {
  std::vector<float3> positions;
  std::vector<float3> normals;
  std::vector<tinyobj::index_t> corners;  // of all faces, counting from 1
  std::vector<int> face_sizes;
};

// Through callbacks, because tinyobjloader's own triangulation mangles concave faces.
obj_file parse(std::istringstream text) {
  tinyobj::callback_t on;
  on.vertex_cb = [](void* file, float x, float y, float z, float) {
    static_cast<obj_file*>(file)->positions.push_back({x, y, z});
  };
  on.normal_cb = [](void* file, float x, float y, float z) {
    static_cast<obj_file*>(file)->normals.push_back({x, y, z});
  };
  on.index_cb = [](void* context, tinyobj::index_t* corners, int count) {
    obj_file& file = *static_cast<obj_file*>(context);
    for (tinyobj::index_t corner : std::span(corners, corners + count)) {
      // A negative index counts back from the latest element.
      if (corner.vertex_index < 0) corner.vertex_index += static_cast<int>(file.positions.size()) + 1;
      if (corner.normal_index < 0) corner.normal_index += static_cast<int>(file.normals.size()) + 1;
      file.corners.push_back(corner);
    }
    file.face_sizes.push_back(count);
  };
  obj_file file;
  std::string error;
  if (!tinyobj::LoadObjWithCallback(text, on, &file, nullptr, nullptr, &error))
    throw std::runtime_error(error);
  if (file.corners.empty()) throw std::runtime_error("it has no faces (lines such as 'f 1 2 3')");
  return file;
}

std::optional<float3> look_up(const std::vector<float3>& elements, int number) {
  if (number < 1 || number > std::ssize(elements)) return std::nullopt;
  const float3 element = elements[static_cast<std::size_t>(number - 1)];
  if (!std::isfinite(element.x) || !std::isfinite(element.y) || !std::isfinite(element.z)) {
    throw std::runtime_error("a coordinate is not a finite number");
  }
  return element;
}

std::vector<vertex> corners_of(const obj_file& file) {
  std::vector<vertex> corners;
  for (std::size_t face = 0; face < file.face_sizes.size(); ++face) {
    const auto fault = [&](const char* what) {
      return std::runtime_error("face " + std::to_string(face + 1) + what);
    };
    if (file.face_sizes[face] < 3) throw fault(" has fewer than 3 corners");
    if (file.face_sizes[face] > 4096) throw fault(" has more than 4096 corners");
    for (int i = 0; i < file.face_sizes[face]; ++i) {
      const tinyobj::index_t& index = file.corners[corners.size()];
      const std::optional<float3> position = look_up(file.positions, index.vertex_index);
      if (!position) throw fault(" names a vertex that does not exist");
      corners.push_back({*position, look_up(file.normals, index.normal_index).value_or(float3{}), clay});
    }
  }
  return corners;
}

struct interval {
  double middle, size;
};

interval extent(const std::vector<vertex>& corners, float float3::*axis) {
  const auto [low, high] = std::minmax_element(
      corners.begin(), corners.end(),
      [&](const vertex& a, const vertex& b) { return a.position.*axis < b.position.*axis; });
  const double size = double{high->position.*axis} - low->position.*axis;
  return {low->position.*axis + size / 2, size};
}

void stand_on_floor(std::vector<vertex>& corners) {
  const interval x = extent(corners, &float3::x);
  const interval y = extent(corners, &float3::y);
  const interval z = extent(corners, &float3::z);
  const double radius = std::hypot(x.size, y.size, z.size) / 2;
  if (radius == 0) throw std::runtime_error("all its faces lie in one point");
  for (vertex& corner : corners) {
    float3& p = corner.position;
    p = {static_cast<float>((p.x - x.middle) / radius),
         static_cast<float>((p.y - y.middle + y.size / 2) / radius),
         static_cast<float>((p.z - z.middle) / radius)};
  }
}

}  // namespace

mesh load_obj(const std::string& path) {
  try {
    const std::string text = read_text(path);
    check_coordinates(text);
    const obj_file file = parse(std::istringstream(text));
    std::vector<vertex> corners = corners_of(file);
    stand_on_floor(corners);
    mesh triangles;
    auto first = corners.begin();
    for (const int size : file.face_sizes) {
      add_polygon(triangles, {first, first + size});
      first += size;
    }
    return triangles;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot load " + path + ": " + error.what());
  }
}

}  // namespace rasterizer
