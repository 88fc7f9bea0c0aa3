#include "spirv/subgroup_call.hpp"

#include <bit>

#include "spirv/lane_buffer.hpp"

namespace test {
namespace {

using std::size_t;
using std::uint64_t;

constexpr model::type word = model::type_of<std::uint32_t>;

model::lanes draw_values(random& draw, spirv::scalar_type scalar) {
  const model::type type = model_of(scalar);
  const uint64_t sign = uint64_t{1} << (scalar.width - 1);
  // Odd integers keep a long product from reaching 0. Fast math flushes the denormals among `any`.
  const auto moderate = [&] {
    return type.is_float ? nearest(type, draw.finite<double>() / 3) : draw.bits() | 1;
  };
  const auto any = [&] { return fast_math ? moderate() : draw.any(type); };
  const uint64_t few[] = {any(), 0, sign, any()};
  const std::uint32_t style = draw.below(5);
  model::lanes values{};
  for (uint64_t& value : values) {
    value = style == 0 ? any() : style == 1 ? few[draw.below(4)] : style == 2 ? few[0] : moderate();
    if (scalar.opcode == spirv::boolean.opcode)
      value = style < 2 ? draw.below(2) : style % 2 ^ (draw.below(32) == 0);
    value = wrap(type, value);
  }
  return values;
}

std::uint32_t draw_lane(random& draw, int lanes) {
  const std::uint32_t lane = draw.below(draw.below(2) == 0 ? 4 : static_cast<uint64_t>(lanes));
  const std::uint32_t outside[] = {static_cast<std::uint32_t>(lanes), lane + 64, lane + 256,
                                   lane + 0x80000000, ~lane};
  return draw.below(5) == 0 ? outside[draw.below(5)] : lane;
}

model::inputs draw_inputs(random& draw, spirv::scalar_type type, int lanes, uint64_t active) {
  model::inputs in{};
  in.type = model_of(type);
  in.n = lanes;
  in.v = draw_values(draw, type);
  in.other.fill(draw_values(draw, type)[0]);
  in.scalar = draw_lane(draw, lanes);
  in.active = active;
  const bit_patterns masks = draw.masks(lanes);
  in.flags = draw.below(4) == 0 ? active : masks[draw.below(masks.size())];
  in.word = draw.bits();
  model::lanes members{};
  for (size_t lane = 0; lane < static_cast<size_t>(lanes); ++lane) {
    in.index[lane] = draw_lane(draw, lanes);
    in.words[lane] = draw.any<uint64_t>();
    in.groups[lane] = draw.below(5);
    members[in.groups[lane]] |= uint64_t{1} << lane;
  }
  for (uint64_t& group : in.groups) group = members[group];
  return in;
}

lane_buffer make_operand(operand kind, const model::inputs& in, random& draw) {
  const int first = std::countr_zero(in.active);
  const auto build = [&](model::type type, int components, const std::function<uint64_t(size_t, int)>& part,
                         bool uniform = false) {
    bit_patterns values;
    for (int c = 0; c < components; ++c) {
      for (int lane = 0; lane < in.n; ++lane)
        values.push_back(uniform && lane != first ? draw.bits() : part(static_cast<size_t>(lane), c));
    }
    return lane_buffer(type, values);
  };
  const auto ballots = [&](const model::lanes& bits) {
    return build(word, 4, [&](size_t lane, int c) { return c < 2 ? bits[lane] >> 32 * c : draw.bits(); });
  };
  switch (kind) {
    case operand::value: return build(in.type, 1, [&](size_t lane, int) { return in.v[lane]; });
    case operand::written:
      return build(
          in.type, 1, [&](size_t, int) { return in.other[0]; }, true);
    case operand::index: return build(word, 1, [&](size_t lane, int) { return in.index[lane]; });
    case operand::scalar:
      return build(
          word, 1, [&](size_t, int) { return in.scalar; }, true);
    case operand::quad_offsets:
      return build(
          word, 4, [&](size_t, int c) { return in.word >> 2 * c & 3; }, true);
    case operand::swizzle_masks:
      return build(
          word, 3, [&](size_t, int c) { return in.word >> 5 * c & 31; }, true);
    case operand::predicate: return build(word, 1, [&](size_t lane, int) { return in.flags >> lane & 1; });
    case operand::ballot: return ballots(in.words);
    case operand::partition: return ballots(in.groups);
    case operand::mask32: return build(word, 1, [&](size_t lane, int) { return in.words[lane]; });
    default: return build(model::type_of<uint64_t>, 1, [&](size_t lane, int) { return in.words[lane]; });
  }
}

/// The lane arrays that hold an answer, with 0 in inactive lanes.
bit_patterns laid_out(const model::answer& answer, result kind, const model::inputs& in) {
  const auto lanes = static_cast<size_t>(in.n);
  bit_patterns all(kind == result::ballot ? 4 * lanes : lanes);
  for (size_t lane = 0; lane < lanes; ++lane) {
    if (!is_on(in.active, static_cast<int>(lane))) continue;
    all[lane] = kind == result::boolean ? answer.bits[0] >> lane & 1 : answer.bits[lane];
    if (kind != result::ballot) continue;
    all[lanes + lane] = all[lane] >> 32;
    all[lane] &= 0xFFFFFFFF;
  }
  return all;
}

void check_once(spirv::subgroup_function function, const signature& form, const model::inputs& in,
                const model::answer& answer, random& draw) {
  const bit_patterns expected = laid_out(answer, form.gives, in);
  lane_buffer out(form.gives == result::value ? in.type : word, expected.size());
  std::vector<lane_buffer> operands;
  for (const operand kind : form.takes) {
    if (kind != operand::none) operands.push_back(make_operand(kind, in, draw));
  }
  const auto given = [&](size_t i) { return i < operands.size() ? operands[i].data() : nullptr; };
  // Bits of the mask beyond the wave mean nothing.
  function(out.data(), given(0), given(1), given(2), in.active | draw.bits() << (in.n - 1) << 1);

  bit_patterns actual = out.values();
  for (size_t i = 0; answer.any_nan && i < actual.size(); ++i) {
    if (is_nan(in.type, actual[i]) && is_nan(in.type, expected[i])) actual[i] = expected[i];
  }
  check_same_bits(actual, expected);
}

}  // namespace

void check_subgroup(spirv::subgroup_function function, const signature& form, spirv::scalar_type type,
                    int lanes, const subgroup_model& expected, int rounds) {
  static random draw;  // goes on from call to call, so that few rounds still vary
  const uint64_t all = ~uint64_t{0} >> (64 - lanes);
  for (int round = 0; round < rounds; ++round) {
    const uint64_t lone = uint64_t{1} << draw.below(static_cast<uint64_t>(lanes));
    for (const uint64_t active :
         {all, all & draw.bits(), all & draw.bits() & draw.bits(), lone, uint64_t{0}}) {
      const model::inputs in = draw_inputs(draw, type, lanes, active);
      INFO(in.type, ", active ", active, ", scalar ", in.scalar);
      check_once(function, form, in, expected(in), draw);
    }
  }
}

}  // namespace test
