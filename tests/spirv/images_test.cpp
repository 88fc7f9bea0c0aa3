// The image instructions against the model of storage images.
#include <cstring>

#include <spirv/unified1/spirv.hpp>

#include "image/trials.hpp"
#include "spirv/lane_buffer.hpp"
#include "spirv/tables.hpp"

namespace test {
namespace {

using images::action;
using images::request;

/// The trials take a plain function, which finds its instruction here.
struct {
  spirv::image_function image;
  spirv::atomic_function atomic;
  std::size_t component_bytes;
} current;

spirv::texels texels_of(const request& r) {
  return {r.images.data(),
          r.images.size(),
          reinterpret_cast<const std::uint32_t*>(r.slot),
          {r.at[0], r.at[1], r.at[2]},
          r.at[4]};
}

void read_texels(request& r) {
  const spirv::texels where = texels_of(r);
  lane_buffer result(model::type_of<std::uint64_t>, current.component_bytes / 2);
  current.image(result.data(), &where, nullptr, r.active);
  result.values();
  for (std::size_t c = 0; c < 4; ++c)
    std::memcpy(r.out[c], static_cast<std::byte*>(result.data()) + c * current.component_bytes,
                current.component_bytes);
}

void write_texels(request& r) {
  const spirv::texels where = texels_of(r);
  lane_buffer texel(model::type_of<std::uint64_t>, current.component_bytes / 2);
  for (std::size_t c = 0; c < 4; ++c)
    std::memcpy(static_cast<std::byte*>(texel.data()) + c * current.component_bytes, r.in[c],
                current.component_bytes);
  current.image(nullptr, &where, texel.data(), r.active);
}

void update_texels(request& r) {
  const spirv::texels where = texels_of(r);
  std::uint64_t addresses[64];
  current.image(addresses, &where, nullptr, r.active);
  const spirv::pointers pointer{addresses};
  current.atomic(r.out[0], &pointer, r.in[0], nullptr, r.active);
}

images::subject prepare(const table& from, spv::Op opcode, spirv::scalar_type type, void (*call)(request&),
                        action does) {
  current.image = from.image({opcode, type, from.wave_size});
  current.component_bytes = from.wave_size * type.width / 8;
  return {.call = call, .does = does, .lane = model_of(type), .lanes = from.lanes(), .bindless = true};
}

std::vector<std::string> every_format() {
  std::vector<std::string> names;
  for (const images::texel_format& format : images::all_formats()) names.push_back(format.name);
  return names;
}

TEST_CASE("reads and writes follow each lane's own image") {
  for (const table& from : tables()) {
    for (const spirv::scalar_type type :
         {spirv::float32, spirv::int32, spirv::uint32, spirv::float64, spirv::int64, spirv::uint64}) {
      if (!from.has(type)) continue;
      INFO(from, ", ", model_of(type));
      check_bindless(prepare(from, spv::OpImageRead, type, read_texels, action::load), every_format());
      check_bindless(prepare(from, spv::OpImageWrite, type, write_texels, action::store), every_format());
    }
  }
}

TEST_CASE("every dimension reads its own coordinates") {
  for (const table& from : tables()) {
    CAPTURE(from);
    check_small_images(prepare(from, spv::OpImageRead, spirv::float32, read_texels, action::load), {"rgba8"},
                       images::every_dim());
    check_small_images(prepare(from, spv::OpImageWrite, spirv::int32, write_texels, action::store), {"rg32i"},
                       images::every_dim());
  }
}

TEST_CASE("a texel pointer takes atomics, and is null unless the format has them") {
  const std::pair<spirv::scalar_type, const char*> formats[] = {
      {spirv::uint32, "r32ui"}, {spirv::int32, "r32i"},   {spirv::float32, "r32f"}, {spirv::uint64, "r64ui"},
      {spirv::int64, "r64i"},   {spirv::float64, "r64f"}, {spirv::float16, "r16f"}};
  for (const table& from : tables()) {
    for (const auto& [type, format] : formats) {
      if (!from.has(type)) continue;
      images::subject subject = prepare(from, spv::OpImageTexelPointer, type, update_texels, action::atomic);
      subject.only_format = format;
      INFO(from, ", ", subject.only_format);
      current.atomic = from.atomic({subject.lane.is_float ? spv::OpAtomicFAddEXT : spv::OpAtomicIAdd, type,
                                    from.wave_size, spv::StorageClassImage});
      check_bindless(subject, {format, "rgba8", "r32ui", "r32f", "rg16ui"});
    }
  }
}

TEST_CASE("a pointer to halves names the first channel of rg16f and rgba16f") {
  std::uint16_t storage[16] = {};
  const wave::any_image pictures[] = {{wave::format::rg16f, wave::dim::d1, storage, {.width = 8}},
                                      {wave::format::rgba16f, wave::dim::d1, storage, {.width = 4}}};
  const std::uint32_t image[64] = {0, 1, 1};
  const std::int32_t x[64] = {7, 3, 4};
  const spirv::texels where{pictures, 2, image, {x}};
  for (const table& from : tables()) {
    if (!from.has(spirv::float16)) continue;
    bit_patterns addresses(from.wave_size, 1);
    from.image({spv::OpImageTexelPointer, spirv::float16, from.wave_size})(addresses.data(), &where, nullptr,
                                                                           0b111);
    bit_patterns expected{reinterpret_cast<std::uintptr_t>(storage + 14),
                          reinterpret_cast<std::uintptr_t>(storage + 12)};
    expected.resize(from.wave_size);
    check_same_bits(addresses, expected);
  }
}

TEST_CASE("queries answer for each lane's image, and with 0 for none") {
  std::vector<std::uint8_t> storage(1000);
  const wave::any_image pictures[] = {
      {wave::format::r8, wave::dim::cube_array, storage, {.width = 3, .height = 3, .layers = 12}},
      {wave::format::r8, wave::dim::d2_ms, storage, {.width = 5, .height = 7, .samples = 4}},
      {wave::format::r8, wave::dim::d1_array, storage, {.width = 9, .layers = 6}},
      {}};
  const std::uint64_t answers[5][4] = {{3, 3, 2, 1}, {5, 7, 0, 4}, {9, 6, 0, 1}};
  random draw;
  for (const table& from : tables()) {
    const std::size_t lanes = from.wave_size;
    for (const std::uint64_t active : draw.masks(from.lanes())) {
      std::uint32_t image[64];
      bit_patterns expected(4 * lanes);
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        image[lane] = draw.below(5);
        for (std::size_t c = 0; c < 4; ++c)
          expected[c * lanes + lane] = (active >> lane & 1) * answers[image[lane]][c];
      }
      const spirv::texels where{pictures, std::size(pictures), image};
      lane_buffer result(model::type_of<std::uint32_t>, 4 * lanes);
      from.image({spv::OpImageQuerySamples, {}, from.wave_size, spv::Dim2D, false, true})(
          static_cast<std::uint32_t*>(result.data()) + 3 * lanes, &where, nullptr, active);
      from.image({spv::OpImageQuerySize, {}, from.wave_size})(result.data(), &where, nullptr, active);
      check_same_bits(result.values(), expected);
    }
  }
}

}  // namespace
}  // namespace test
