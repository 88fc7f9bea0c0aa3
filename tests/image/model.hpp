// A scalar model of storage images that shares no code with wave. It reads a format's channels from its GLSL
// name. Values travel as the bits of a 32- or 64-bit lane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/model.hpp"

namespace test::images {

using texel = std::array<std::uint64_t, 4>;

struct texel_format {
  enum class kind { unorm, snorm, unsigned_integer, signed_integer, ieee_float, small_float };

  int number;  // SPIR-V's
  std::string name;
  kind code;
  std::vector<int> bits;

  std::size_t bytes() const;
  std::size_t alignment() const;

  /// What loads and stores move, and what atomics do.
  model::type lane() const;
  model::type channel() const;

  texel load(const std::byte* from) const;
  void store(const texel& value, std::byte* to) const;

  /// Sets the bits of channel c.
  void put(std::size_t c, std::uint64_t stored, std::byte* to) const;

  /// The exact value of a channel's bits.
  long double value_of(std::size_t c, std::uint64_t stored) const;
};

/// All 42, in the order of their numbers.
const std::vector<texel_format>& all_formats();
const texel_format& format_named(const std::string& name);

/// In the order of wave::dim.
inline const std::array<std::string, 11> all_dims{
    "buffer", "d1", "d1_array", "d2", "d2_array", "d2_ms", "d2_ms_array", "d3", "rect", "cube", "cube_array"};

/// x, y, z, w and the sample, as a shader runtime passes them.
using coordinates = std::array<std::int64_t, 5>;

struct picture {
  const texel_format* format;
  std::string dim;
  std::size_t width, height = 1, slices = 1, samples = 1;
  std::size_t row_pitch = 0, slice_pitch = 0, sample_pitch = 0;
  std::size_t start = 0;  // in the memory that it shares with other pictures
  bool tight = true;      // whether wave is left to work out the pitches

  /// The size along each of `coordinates`; 0 for one that is ignored.
  std::array<std::size_t, 5> limits() const;

  std::optional<std::size_t> offset_of(const coordinates& at) const;
  std::size_t end() const;
};

}  // namespace test::images
