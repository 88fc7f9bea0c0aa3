#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>

#include "rasterizer/mesh.hpp"
#include "support/harness.hpp"

namespace {

using rasterizer::mesh;

mesh load(const std::string& text) {
  const auto path = std::filesystem::temp_directory_path() / ("wave-" + std::to_string(getpid()) + ".obj");
  std::ofstream(path, std::ios::binary) << text;
  try {
    mesh triangles = rasterizer::load_obj(path);
    std::filesystem::remove(path);
    return triangles;
  } catch (...) {
    std::filesystem::remove(path);
    throw;
  }
}

std::string refusal(const std::string& text) {
  try {
    load(text);
  } catch (const std::runtime_error& error) {
    const std::string message = error.what();
    return message.substr(message.find(".obj: ") + 6);
  }
  return "accepted";
}

const std::string corners = "v 10 20 5\nv 16 20 5\nv 16 28 5\nv 10 28 5\n";

}  // namespace

TEST_CASE("a model is centred, stood on the floor and scaled to a radius of 1") {
  const mesh triangles = load(corners + "f 1 2 3\n");
  REQUIRE(triangles.size() == 1);
  const auto& [a, b, c] = triangles[0];
  test::check_same_bits(std::array{a.position, b.position, c.position},
                        std::array<rasterizer::float3, 3>{{{-0.6f, 0, 0}, {0.6f, 0, 0}, {0.6f, 1.6f, 0}}});
}

TEST_CASE("the ways to spell a quad give the same two triangles") {
  const mesh expected = load(corners + "f 1 2 3 4\n");
  CHECK(expected.size() == 2);
  for (const std::string& text : {
           corners + "f -4 -3 -2 -1 # a quad",
           "\xEF\xBB\xBF" + corners + "f 1 2 3 4\n",
           "mtllib absent.mtl\nusemtl absent\n" + corners + "vt 0 0\nf 1/1 2/1 3/1 4/1\n",
           std::string(
               "# quad\r\n\r\nv\t10 20 5\r\n  v 16  20 5 \r\nv 1.6e1 28 5\r\nv 10 28 5\r\nf 1 2 3 4\r\n"),
       }) {
    CAPTURE(text);
    test::check_same_bits(load(text), expected);
  }
}

TEST_CASE("the triangles of a concave face cover just its area, whichever corner comes first") {
  // A 6x8 frame around a 2x4 hole, which a slit joins to the outside. Fitting scales it by 1/5.
  const std::string points = corners + "v 12 22 5\nv 12 26 5\nv 14 26 5\nv 14 22 5\n";
  std::array outline{1, 2, 3, 4, 1, 5, 6, 7, 8, 5};
  for (std::size_t turn = 0; turn < 2 * outline.size(); ++turn) {
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    if (turn == outline.size()) std::reverse(outline.begin(), outline.end());
    std::string face = "f";
    for (const int corner : outline) face += ' ' + std::to_string(corner);
    CAPTURE(face);
    float area = 0;
    for (const rasterizer::triangle& piece : load(points + face)) {
      const std::array p{piece[0].position, piece[1].position, piece[2].position};
      area += std::abs((p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x)) / 2;
    }
    CHECK(area == doctest::Approx((6 * 8 - 2 * 4) / 25.0));
  }
}

TEST_CASE("a broken model is refused with its fault") {
  for (const char* face : {"f 1 2 5", "f 1 2 -5", "f 1 2 3 9", "f -9 1 2 3", "f 1 2 3 4 9"}) {
    CAPTURE(std::string(face));
    CHECK(refusal(corners + "f 1 2 3\n" + face) == "face 2 names a vertex that does not exist");
  }
  for (const char* point : {"v 1e99 0 0", "v 0 nan 0", "v 0 0 1,5", "v 1 2"}) {
    CHECK(refusal(corners + point + "\nf 1 2 5\n") == "line 5 needs three finite numbers, such as -1.5");
  }
  CHECK(refusal(corners + "vn 1e99 0 0\nf 1//1 2//1 3//1\n") == "a coordinate is not a finite number");
  CHECK(refusal(corners + "f 1 2\n") == "face 1 has fewer than 3 corners");
  CHECK(refusal(corners + "f 1 1 1\n") == "all its faces lie in one point");
}
