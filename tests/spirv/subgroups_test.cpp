// Every subgroup, derivative and AMD ballot instruction against the cross-lane model.
#include <algorithm>
#include <bit>

#include <spirv/unified1/AMD_shader_ballot.h>
#include <spirv/unified1/spirv.hpp>

#include "spirv/subgroup_call.hpp"
#include "support/harness.hpp"

namespace test {
namespace {

using model::answer;
using model::inputs;
using model::op;
using std::size_t;
using std::uint32_t;
using std::uint64_t;
using types = std::vector<spirv::scalar_type>;
using opcodes = std::vector<uint32_t>;

// Newer than some supported versions of the headers.
constexpr uint32_t quad_all = 5110;
constexpr uint32_t quad_any = 5111;

const types booleans{spirv::boolean};
const types integers{spirv::int8, spirv::int16, spirv::uint32, spirv::int64};
const types floats{spirv::float16, spirv::float32, spirv::float64};
const types scalars{spirv::boolean, spirv::int8,    spirv::int16,   spirv::uint32,
                    spirv::int64,   spirv::float16, spirv::float32, spirv::float64};

constexpr int usual_rounds = 6;

struct variant {
  uint32_t group_operation = 0;
  uint32_t cluster_size = 0;
  int rounds = usual_rounds;
};

void check(const opcodes& names, const types& on, const signature& form, const subgroup_model& expected,
           variant how = {}) {
  for (const table& from : tables()) {
    for (const uint32_t opcode : names) {
      for (const spirv::scalar_type type : on) {
        if (!from.has(type) || how.cluster_size > from.wave_size) continue;
        INFO(from, ", opcode ", opcode, ", group operation ", how.group_operation, ", cluster ",
             how.cluster_size);
        const spirv::subgroup_function function = from.subgroup(
            {opcode, type, from.wave_size, spv::ScopeSubgroup, how.group_operation, how.cluster_size});
        check_subgroup(function, form, type, from.lanes(), expected, how.rounds);
      }
    }
  }
}

void check_amd(uint32_t number, const types& on, const signature& form, const subgroup_model& expected) {
  for (const table& from : tables()) {
    for (const spirv::scalar_type type : on) {
      if (!from.has(type) && number != AMD_shader_ballotMbcntAMD) continue;
      INFO(from, ", AMD instruction ", number);
      check_subgroup(from.amd_ballot({number, type, from.wave_size}), form, type, from.lanes(), expected,
                     usual_rounds);
    }
  }
}

answer per_lane(const inputs& in, const std::function<uint64_t(size_t)>& value) {
  answer all;
  for (size_t lane = 0; lane < static_cast<size_t>(in.n); ++lane) all.bits[lane] = value(lane);
  return all;
}

answer everywhere(const answer& verdict) { return {{verdict.bits[0] != 0 ? ~uint64_t{0} : 0}}; }

TEST_CASE("votes") {
  using model::vote;
  const signature form{result::boolean, {operand::predicate}};
  check({spv::OpGroupNonUniformElect}, booleans, {result::boolean, {}}, model::elect);
  check({spv::OpGroupNonUniformAll, spv::OpSubgroupAllKHR, spv::OpGroupAll}, booleans, form,
        [](const inputs& in) { return everywhere(voted(in, vote::all)); });
  check({spv::OpGroupNonUniformAny, spv::OpSubgroupAnyKHR, spv::OpGroupAny}, booleans, form,
        [](const inputs& in) { return everywhere(voted(in, vote::any)); });
  check({quad_all}, booleans, form, [](const inputs& in) { return quad_voted(in, vote::all, in.active); });
  check({quad_any}, booleans, form, [](const inputs& in) { return quad_voted(in, vote::any, in.active); });
  check({spv::OpGroupNonUniformAllEqual, spv::OpSubgroupAllEqualKHR}, scalars,
        {result::boolean, {operand::value}}, [](const inputs& in) { return everywhere(vote_equal(in)); });
}

TEST_CASE("making ballots") {
  check({spv::OpGroupNonUniformBallot, spv::OpSubgroupBallotKHR}, booleans,
        {result::ballot, {operand::predicate}},
        [](const inputs& in) { return per_lane(in, [&](size_t) { return in.flags & in.active; }); });
  check({spv::OpGroupNonUniformPartitionNV}, scalars, {result::ballot, {operand::value}}, [](inputs in) {
    for (uint64_t& value : in.v) value = model::value_of(in.type, value) == 0 ? 0 : value;
    return match(in);
  });
}

TEST_CASE("reading ballots ignores bits beyond the wave") {
  const auto reading = [](uint64_t (*read)(uint64_t bits, uint64_t lane, uint64_t index)) {
    return [read](const inputs& in) {
      return per_lane(in, [&](size_t lane) {
        return read(in.words[lane] << (64 - in.n) >> (64 - in.n), lane,
                    static_cast<uint64_t>(in.index[lane]));
      });
    };
  };
  const signature form{result::word, {operand::ballot}};
  check({spv::OpGroupNonUniformInverseBallot}, booleans, form,
        reading([](uint64_t bits, uint64_t lane, uint64_t) { return bits >> lane & 1; }));
  check({spv::OpGroupNonUniformBallotBitExtract}, booleans, {result::word, {operand::ballot, operand::index}},
        reading([](uint64_t bits, uint64_t, uint64_t index) { return index < 64 ? bits >> index & 1 : 0; }));
  check({spv::OpGroupNonUniformBallotFindLSB}, booleans, form,
        reading([](uint64_t bits, uint64_t, uint64_t) -> uint64_t {
          return bits == 0 ? ~0U : static_cast<uint32_t>(std::countr_zero(bits));
        }));
  check({spv::OpGroupNonUniformBallotFindMSB}, booleans, form,
        reading([](uint64_t bits, uint64_t, uint64_t) -> uint64_t {
          return static_cast<uint32_t>(63 - std::countl_zero(bits));
        }));
  check(
      {spv::OpGroupNonUniformBallotBitCount}, booleans, form,
      reading([](uint64_t bits, uint64_t, uint64_t) { return static_cast<uint64_t>(std::popcount(bits)); }));
  for (const uint32_t scan : {spv::GroupOperationInclusiveScan, spv::GroupOperationExclusiveScan}) {
    check({spv::OpGroupNonUniformBallotBitCount}, booleans, form,
          [scan](const inputs& in) {
            return ranks(in, in.words, in.n, 0, scan == spv::GroupOperationInclusiveScan);
          },
          {scan});
  }
}

TEST_CASE("broadcasts and shuffles") {
  using model::move;
  const signature by_lane{result::value, {operand::value, operand::index}};
  const signature by_scalar{result::value, {operand::value, operand::scalar}};
  const auto moving = [](move how, uint32_t width = 0) {
    return [=](const inputs& in) {
      return segmented(in, how, in.index, width == 0 ? in.n : static_cast<int>(width));
    };
  };
  check({spv::OpGroupNonUniformBroadcastFirst, spv::OpSubgroupFirstInvocationKHR}, scalars,
        {result::value, {operand::value}}, model::broadcast_first);
  check({spv::OpGroupNonUniformBroadcast, spv::OpSubgroupReadInvocationKHR, spv::OpGroupBroadcast}, scalars,
        by_scalar, [](const inputs& in) { return shuffle(in, model::uniform(in.scalar)); });
  check({spv::OpGroupNonUniformShuffle}, scalars, by_lane,
        [](const inputs& in) { return shuffle(in, in.index); });
  check({spv::OpGroupNonUniformShuffleXor}, scalars, by_lane, moving(move::flip));
  check({spv::OpGroupNonUniformShuffleUp}, scalars, by_lane, moving(move::up));
  check({spv::OpGroupNonUniformShuffleDown}, scalars, by_lane, moving(move::down));
  for (const uint32_t size : {0U, 1U, 2U, 4U, 8U, 16U, 32U, 64U})
    check({spv::OpGroupNonUniformRotateKHR}, scalars, by_lane, moving(move::rotate, size), {0, size, 2});
  check({spv::OpGroupNonUniformQuadBroadcast}, scalars, by_lane,
        [](const inputs& in) { return quad_broadcast(in, in.index); });
  check({spv::OpGroupNonUniformQuadSwap}, scalars, by_scalar, [](const inputs& in) {
    return in.scalar < 3 ? segmented(in, move::flip, model::uniform(in.scalar + 1), 4) : answer{};
  });
}

TEST_CASE("SPV_AMD_shader_ballot") {
  check_amd(AMD_shader_ballotSwizzleInvocationsAMD, scalars,
            {result::value, {operand::value, operand::quad_offsets}},
            [](const inputs& in) { return quad_swizzle(in, static_cast<std::int64_t>(in.word & 0xFF)); });
  check_amd(AMD_shader_ballotSwizzleInvocationsMaskedAMD, scalars,
            {result::value, {operand::value, operand::swizzle_masks}},
            [](const inputs& in) { return masked_swizzle(in, static_cast<std::int64_t>(in.word & 0x7FFF)); });
  check_amd(AMD_shader_ballotWriteInvocationAMD, scalars,
            {result::value, {operand::value, operand::written, operand::scalar}}, model::write_invocation);
  check_amd(AMD_shader_ballotMbcntAMD, {spirv::uint64}, {result::word, {operand::mask64}},
            [](const inputs& in) { return ranks(in, in.words, in.n, 0); });
  check_amd(AMD_shader_ballotMbcntAMD, {spirv::uint32}, {result::word, {operand::mask32}}, [](inputs in) {
    for (uint64_t& bits : in.words) bits &= 0xFFFFFFFF;
    return ranks(in, in.words, in.n, 0);
  });
}

TEST_CASE("derivatives read inactive lanes too") {
  using model::slope;
  const auto check_slope = [](const opcodes& names, slope which, bool fine) {
    check(names, floats, {result::value, {operand::value}},
          [=](const inputs& in) { return derivative(in, which, fine); });
  };
  check_slope({spv::OpDPdx, spv::OpDPdxFine}, slope::x, true);
  check_slope({spv::OpDPdy, spv::OpDPdyFine}, slope::y, true);
  check_slope({spv::OpFwidth, spv::OpFwidthFine}, slope::both, true);
  check_slope({spv::OpDPdxCoarse}, slope::x, false);
  check_slope({spv::OpDPdyCoarse}, slope::y, false);
  check_slope({spv::OpFwidthCoarse}, slope::both, false);
}

/// `older` opcodes do the same, but take neither clusters nor partitions.
void check_fold(uint32_t opcode, const opcodes& older, const types& on, op which, bool is_signed = false) {
  const auto folding = [=](model::fold how, uint32_t size, bool in_partitions = false) {
    return [=](inputs in) {
      in.type.is_signed = in.type.is_float || is_signed;
      answer folded = in_partitions ? partitioned(in, which, how)
                                    : clustered(in, which, how, size == 0 ? in.n : static_cast<int>(size));
      for (uint64_t& bits : folded.bits)
        bits &= opcode == spv::OpGroupNonUniformLogicalAnd ? 1 : ~uint64_t{0};
      return folded;
    };
  };
  const signature plain{result::value, {operand::value}};
  for (const uint32_t number : {0U, 1U, 2U}) {
    const model::fold how =
        std::array{model::fold::reduce, model::fold::inclusive, model::fold::exclusive}[number];
    check({opcode}, on, plain, folding(how, 0), {number, 0, 2});
    check(older, on, plain, folding(how, 0), {number, 0, 1});
    check({opcode}, on, {result::value, {operand::value, operand::partition}}, folding(how, 0, true),
          {spv::GroupOperationPartitionedReduceNV + number, 0, 1});
  }
  for (uint32_t size = 1; size <= 64; size *= 2)
    check({opcode}, on, plain, folding(model::fold::reduce, size),
          {spv::GroupOperationClusteredReduce, size, 1});
}

TEST_CASE("reductions and scans") {
  using namespace spv;
  check_fold(OpGroupNonUniformIAdd, {OpGroupIAdd, OpGroupIAddNonUniformAMD}, integers, op::add);
  check_fold(OpGroupNonUniformFAdd, {OpGroupFAdd, OpGroupFAddNonUniformAMD}, floats, op::add);
  check_fold(OpGroupNonUniformIMul, {}, integers, op::mul);
  check_fold(OpGroupNonUniformFMul, {}, floats, op::mul);
  check_fold(OpGroupNonUniformSMin, {OpGroupSMin, OpGroupSMinNonUniformAMD}, integers, op::min, true);
  check_fold(OpGroupNonUniformUMin, {OpGroupUMin, OpGroupUMinNonUniformAMD}, integers, op::min);
  check_fold(OpGroupNonUniformFMin, {OpGroupFMin, OpGroupFMinNonUniformAMD}, floats, op::min);
  check_fold(OpGroupNonUniformSMax, {OpGroupSMax, OpGroupSMaxNonUniformAMD}, integers, op::max, true);
  check_fold(OpGroupNonUniformUMax, {OpGroupUMax, OpGroupUMaxNonUniformAMD}, integers, op::max);
  check_fold(OpGroupNonUniformFMax, {OpGroupFMax, OpGroupFMaxNonUniformAMD}, floats, op::max);
  check_fold(OpGroupNonUniformBitwiseAnd, {}, integers, op::bit_and);
  check_fold(OpGroupNonUniformBitwiseOr, {}, integers, op::bit_or);
  check_fold(OpGroupNonUniformBitwiseXor, {}, integers, op::bit_xor);
  check_fold(OpGroupNonUniformLogicalAnd, {}, booleans, op::bit_and);
  check_fold(OpGroupNonUniformLogicalOr, {}, booleans, op::bit_or);
  check_fold(OpGroupNonUniformLogicalXor, {}, booleans, op::bit_xor);
}

}  // namespace
}  // namespace test
