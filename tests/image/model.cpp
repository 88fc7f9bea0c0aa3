#include "model.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <sstream>

namespace test::images {
namespace {

using kind = texel_format::kind;

constexpr const char* names_by_number =
    "rgba32f rgba16f r32f rgba8 rgba8_snorm rg32f rg16f r11f_g11f_b10f r16f rgba16 rgb10_a2 rg16 rg8 r16 r8 "
    "rgba16_snorm rg16_snorm rg8_snorm r16_snorm r8_snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i "
    "r8i "
    "rgba32ui rgba16ui rgba8ui r32ui rgb10_a2ui rg32ui rg16ui rg8ui r16ui r8ui r64ui r64i r64f";

texel_format parse(int number, const std::string& name) {
  if (name == "r11f_g11f_b10f") return {number, name, kind::small_float, {11, 11, 10}};
  const kind code = name.ends_with("snorm") ? kind::snorm
                    : name.ends_with("ui")  ? kind::unsigned_integer
                    : name.ends_with("i")   ? kind::signed_integer
                    : name.ends_with("f")   ? kind::ieee_float
                                            : kind::unorm;
  if (name.starts_with("rgb10_a2")) return {number, name, code, {10, 10, 10, 2}};
  const std::size_t channels = name.find_first_not_of("rgba");
  return {number, name, code, std::vector<int>(channels, std::stoi(name.substr(channels)))};
}

std::uint64_t ones(int count) { return ~std::uint64_t{0} >> (64 - count); }

int first_bit(const texel_format& format, std::size_t channel) {
  return std::accumulate(format.bits.begin(), format.bits.begin() + static_cast<long>(channel), 0);
}

std::uint64_t get(const texel_format& format, std::size_t channel, const std::byte* from) {
  const int first = first_bit(format, channel);
  std::uint64_t word = 0;
  std::memcpy(&word, from + first / 8, static_cast<std::size_t>(first % 8 + format.bits[channel] + 7) / 8);
  return word >> first % 8 & ones(format.bits[channel]);
}

/// Searches the finite codes, which rise with their values, for the nearest; of two, the even one.
std::uint64_t small_float_code(const texel_format& format, std::size_t channel, long double value) {
  const int fraction = format.bits[channel] - 5;
  const std::uint64_t infinity = std::uint64_t{31} << fraction;
  if (std::isnan(value)) return infinity | 1;
  if (value <= 0) return 0;
  if (std::isinf(value)) return infinity;
  std::uint64_t below = 0;
  for (std::uint64_t step = 1024; step != 0; step /= 2) {
    if (below + step < infinity && format.value_of(channel, below + step) <= value) below += step;
  }
  if (below + 1 == infinity) return below;
  const long double middle = (format.value_of(channel, below) + format.value_of(channel, below + 1)) / 2;
  return value > middle || (value == middle && below % 2 == 1) ? below + 1 : below;
}

std::uint64_t code_of(const texel_format& format, std::size_t channel, std::uint64_t lane) {
  const int bits = format.bits[channel];
  if (bits >= 32) return lane;
  const long double value = model::value_of(format.lane(), lane);
  const auto all = static_cast<long double>(ones(bits));
  const auto positive = static_cast<long double>(ones(bits - 1));
  const auto rounded = [&](long double x, long double low, long double high) {
    return std::isnan(x) ? 0
                         : static_cast<std::uint64_t>(std::llround(std::clamp(x, low, high))) & ones(bits);
  };
  switch (format.code) {
    case kind::unorm: return rounded(value * all, 0, all);
    case kind::snorm: return rounded(value * positive, -positive, positive);
    case kind::unsigned_integer: return rounded(value, 0, all);
    case kind::signed_integer: return rounded(value, -positive - 1, positive);
    case kind::ieee_float: return model::nearest(format.channel(), value);
    default: return small_float_code(format, channel, value);
  }
}

}  // namespace

std::size_t texel_format::bytes() const {
  return static_cast<std::size_t>(first_bit(*this, bits.size())) / 8;
}
std::size_t texel_format::alignment() const { return bits[0] % 8 == 0 ? bytes() / bits.size() : bytes(); }

model::type texel_format::lane() const {
  const bool integer = code == kind::signed_integer || code == kind::unsigned_integer;
  return {bits[0] == 64 ? 8 : 4, code != kind::unsigned_integer, !integer};
}

model::type texel_format::channel() const { return {bits[0] / 8, lane().is_signed, lane().is_float}; }

long double texel_format::value_of(std::size_t c, std::uint64_t stored) const {
  const auto whole = static_cast<long double>(stored);
  const long double with_sign = stored >> (bits[c] - 1) != 0 ? whole - std::ldexp(1.0L, bits[c]) : whole;
  switch (code) {
    case kind::unorm: return whole / static_cast<long double>(ones(bits[c]));
    case kind::snorm: return std::max(with_sign / static_cast<long double>(ones(bits[c] - 1)), -1.0L);
    case kind::unsigned_integer: return whole;
    case kind::signed_integer: return with_sign;
    case kind::ieee_float: return model::value_of(channel(), stored);
    default: break;
  }
  const int fraction_bits = bits[c] - 5;
  const auto exponent = static_cast<int>(stored >> fraction_bits);
  const long double fraction =
      std::ldexp(static_cast<long double>(stored & ones(fraction_bits)), -fraction_bits);
  if (exponent == 31) return fraction == 0 ? INFINITY : NAN;
  return exponent == 0 ? std::ldexp(fraction, -14) : std::ldexp(1 + fraction, exponent - 15);
}

void texel_format::put(std::size_t c, std::uint64_t stored, std::byte* to) const {
  const int first = first_bit(*this, c);
  const std::size_t size = static_cast<std::size_t>(first % 8 + bits[c] + 7) / 8;
  std::uint64_t word = 0;
  std::memcpy(&word, to + first / 8, size);
  word = (word & ~(ones(bits[c]) << first % 8)) | (stored & ones(bits[c])) << first % 8;
  std::memcpy(to + first / 8, &word, size);
}

texel texel_format::load(const std::byte* from) const {
  texel value{0, 0, 0, model::nearest(lane(), 1)};
  for (std::size_t c = 0; c < bits.size(); ++c) {
    const std::uint64_t stored = get(*this, c, from);
    value[c] = bits[c] >= 32 ? stored : model::nearest(lane(), value_of(c, stored));
  }
  return value;
}

void texel_format::store(const texel& value, std::byte* to) const {
  for (std::size_t c = 0; c < bits.size(); ++c) put(c, code_of(*this, c, value[c]), to);
}

const std::vector<texel_format>& all_formats() {
  static const std::vector<texel_format> formats = [] {
    std::vector<texel_format> parsed;
    std::istringstream names(names_by_number);
    for (std::string name; names >> name;) parsed.push_back(parse(static_cast<int>(parsed.size()) + 1, name));
    return parsed;
  }();
  return formats;
}

const texel_format& format_named(const std::string& name) {
  return *std::ranges::find(all_formats(), name, &texel_format::name);
}

std::array<std::size_t, 5> picture::limits() const {
  const std::size_t sample = dim.starts_with("d2_ms") ? samples : 0;
  if (dim == "buffer" || dim == "d1") return {width, 0, 0, 0, 0};
  if (dim == "d1_array") return {width, slices, 0, 0, 0};
  if (dim == "d2" || dim == "rect" || dim == "d2_ms") return {width, height, 0, 0, sample};
  return {width, height, slices, 0, sample};
}

std::optional<std::size_t> picture::offset_of(const coordinates& at) const {
  const std::array<std::size_t, 5> pitch{format->bytes(), dim == "d1_array" ? slice_pitch : row_pitch,
                                         slice_pitch, 0, sample_pitch};
  const std::array<std::size_t, 5> limit = limits();
  std::size_t offset = start;
  for (std::size_t i = 0; i < at.size(); ++i) {
    if (limit[i] == 0) continue;
    if (at[i] < 0 || static_cast<std::size_t>(at[i]) >= limit[i]) return std::nullopt;
    offset += static_cast<std::size_t>(at[i]) * pitch[i];
  }
  return offset;
}

std::size_t picture::end() const {
  return start + width * format->bytes() + (height - 1) * row_pitch + (slices - 1) * slice_pitch +
         (samples - 1) * sample_pitch;
}

}  // namespace test::images
