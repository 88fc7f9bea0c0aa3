#include "lanes/trials.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <sstream>
#include <string>

#include "support/harness.hpp"

namespace test {
namespace {

using std::int64_t;
using std::size_t;
using std::uint64_t;

enum class style { any, moderate, repeated, equal, zeros };
constexpr int styles = 5;

// Linking with -ffast-math makes the CPU flush them, which changes even x * 1.
bool denormals_work() {
  const volatile float smallest = std::numeric_limits<float>::denorm_min();
  const volatile float one = 1;
  return std::bit_cast<std::uint32_t>(smallest * one) != 0;
}

uint64_t any_value(random& source, model::type type) {
  const uint64_t bits = source.any(type);
  return type.is_float && !denormals_work() ? bits | model::nearest(type, 2) : bits;
}

model::lanes draw_values(random& source, model::type type, style how) {
  const bool floating = type.is_float;
  const uint64_t top = uint64_t{1} << (8 * type.bytes - 1);
  const uint64_t common = any_value(source, type);
  const uint64_t few[] = {common, common ^ top, any_value(source, type), 0};
  model::lanes values{};
  for (uint64_t& value : values) {
    switch (how) {
      case style::any: value = any_value(source, type); break;
      // Odd integers keep a long product from reaching 0.
      case style::moderate:
        value = floating ? model::nearest(type, source.finite<double>() / 3) : any_value(source, type) | 1;
        break;
      case style::repeated: value = few[source.below(4)]; break;
      case style::equal: value = source.below(64) == 0 ? few[1] : common; break;
      case style::zeros: value = source.below(8) == 0 ? 0 : top; break;
    }
  }
  return values;
}

// One in four is out of range, and many of those would be in range if cut to a narrower type.
int64_t draw_number(random& source, int n, model::type type) {
  const int64_t lane = source.below(source.below(2) == 0 ? static_cast<uint64_t>(n) : 4);
  constexpr int64_t beyond[] = {-64,      -4, 32, 64, 128, 256, 1 << 16, int64_t{1} << 31, int64_t{1} << 32,
                                INT64_MIN};
  const int64_t edges[] = {-1, n, lane + beyond[source.below(std::size(beyond))],
                           static_cast<int64_t>(source.bits())};
  const int64_t number = source.below(4) == 0 ? edges[source.below(4)] : lane;
  const int spare = 64 - 8 * type.bytes;
  const uint64_t high = static_cast<uint64_t>(number) << spare;
  return type.is_signed ? static_cast<int64_t>(high) >> spare : static_cast<int64_t>(high >> spare);
}

model::lanes draw_partition(random& source, int n) {
  const uint64_t count = uint64_t{1} << source.below(7);
  std::array<uint64_t, 64> group{};
  model::lanes members{};
  for (size_t lane = 0; lane < static_cast<size_t>(n); ++lane) {
    group[lane] = source.below(count);
    members[group[lane]] |= uint64_t{1} << lane;
  }
  for (uint64_t& each : group) each = members[each];
  return group;
}

model::inputs draw(random& source, const trial& call, uint64_t active, style how) {
  const uint64_t all = ~uint64_t{0} >> (64 - call.n);
  const std::vector<uint64_t> flags = source.masks(call.n);
  model::inputs in{};
  in.type = call.type;
  in.n = call.n;
  in.v = draw_values(source, call.type, how);
  in.other = draw_values(source, call.type, style::any);
  in.groups = draw_partition(source, call.n);
  for (uint64_t& word : in.words) word = source.any<uint64_t>();
  for (int64_t& number : in.index) number = draw_number(source, call.n, call.index_type);
  in.scalar = draw_number(source, call.n, model::type_of<int64_t>);
  in.active = call.masked ? active : all;
  in.flags = source.below(8) == 0 ? in.active : flags[source.below(flags.size())];
  in.word = in.flags | (source.bits() & ~all);
  return in;
}

template <class Lanes>
std::string listed(const char* name, const Lanes& values, int count) {
  std::ostringstream text;
  text << "\n  " << name << std::hex;
  for (size_t lane = 0; lane < static_cast<size_t>(count); ++lane) text << ' ' << values[lane];
  return text.str();
}

std::string first_difference(const trial& call) {
  random source;
  for (const uint64_t active : source.masks(call.n, 12)) {
    for (int how = 0; how < styles; ++how) {
      const model::inputs in = draw(source, call, active, static_cast<style>(how));
      model::answer expected = call.expected(in);
      const model::lanes actual = call.run(in);
      for (size_t lane = 0; expected.any_nan && lane < actual.size(); ++lane) {
        if (is_nan(in.type, actual[lane]) && is_nan(in.type, expected.bits[lane]))
          expected.bits[lane] = actual[lane];
      }
      if (actual == expected.bits) continue;
      const std::array singles{in.active, in.word, static_cast<uint64_t>(in.scalar)};
      return call.name + listed("active, flags, scalar", singles, 3) + listed("v       ", in.v, in.n) +
             listed("index   ", in.index, in.n) + listed("actual  ", actual, std::max(in.n, 4)) +
             listed("expected", expected.bits, std::max(in.n, 4));
    }
  }
  return {};
}

}  // namespace

void run_trials(const trial& call) {
  const std::string difference = first_difference(call);
  CHECK_MESSAGE(difference.empty(), difference);
}

void narrow(const void* lanes, int count, int bytes, void* elements) {
  for (int lane = 0; lane < count; ++lane) {
    std::memcpy(static_cast<char*>(elements) + lane * bytes, static_cast<const uint64_t*>(lanes) + lane,
                static_cast<size_t>(bytes));
  }
}

model::lanes widen(const void* elements, int count, int bytes) {
  model::lanes lanes{};
  for (int lane = 0; lane < count; ++lane) {
    std::memcpy(lanes.data() + lane, static_cast<const char*>(elements) + lane * bytes,
                static_cast<size_t>(bytes));
  }
  return lanes;
}

}  // namespace test
