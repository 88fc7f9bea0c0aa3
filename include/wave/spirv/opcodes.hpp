// The one list of the instructions that spirv.hpp knows: number, name, what each does and on which types.
#pragma once

#include <cstdint>

#include "wave/arch/config.hpp"

namespace wave::spirv {

/// Which kind of instruction describes an opcode.
enum class family : std::uint8_t { none, atomic, subgroup, amd_ballot, image };

namespace detail {

/// Opcodes that differ only in name or type share an operation.
// clang-format off
enum class operation : std::uint8_t {
  // Atomics, or reductions and scans. Floats use smin and smax.
  add, mul, smin, smax, umin, umax, bit_and, bit_or, bit_xor, logical_and,
  sub, increment, decrement, exchange, compare_exchange, load, store,
  elect, all, any, quad_all, quad_any, all_equal, partition,
  ballot, inverse_ballot, bit_extract, bit_count, find_lsb, find_msb, mbcnt, mbcnt32,
  broadcast, broadcast_first, shuffle, shuffle_xor, shuffle_up, shuffle_down, rotate,
  quad_broadcast, quad_swap, quad_swizzle, masked_swizzle, write_invocation,
  ddx_fine, ddy_fine, fwidth_fine, ddx_coarse, ddy_coarse, fwidth_coarse,
  texel_pointer, query_size, query_samples,
};
// clang-format on

/// Sets of types. An instruction that fixes its own takes `no_type`.
inline constexpr std::uint8_t no_type = 0;
inline constexpr std::uint8_t booleans = 1;
inline constexpr std::uint8_t narrow_integers = 2;  // 8 and 16 bits
inline constexpr std::uint8_t wide_integers = 4;    // 32 and 64 bits
inline constexpr std::uint8_t halves = 8;
inline constexpr std::uint8_t wide_floats = 16;
inline constexpr std::uint8_t integers = narrow_integers | wide_integers;
inline constexpr std::uint8_t floats = halves | wide_floats;
inline constexpr std::uint8_t scalars = booleans | integers | floats;

/// Sets of GroupOperations: bit n is number n.
inline constexpr std::uint16_t reduce_only = 0b1;
inline constexpr std::uint16_t whole_wave = 0b111;
inline constexpr std::uint16_t any_grouping = 0b1'1100'1111;

struct opcode_info {
  std::uint32_t number;
  const char* name;
  family kind;
  operation does;
  std::uint8_t types;
  std::uint16_t group_operations = reduce_only;
};

namespace listing {

using enum family;
using enum operation;

inline constexpr opcode_info opcodes[] = {
    {227, "OpAtomicLoad", atomic, load, wide_integers | floats},
    {228, "OpAtomicStore", atomic, store, wide_integers | floats},
    {229, "OpAtomicExchange", atomic, exchange, wide_integers | floats},
    {230, "OpAtomicCompareExchange", atomic, compare_exchange, wide_integers},
    {231, "OpAtomicCompareExchangeWeak", atomic, compare_exchange, wide_integers},
    {232, "OpAtomicIIncrement", atomic, increment, wide_integers},
    {233, "OpAtomicIDecrement", atomic, decrement, wide_integers},
    {234, "OpAtomicIAdd", atomic, add, wide_integers},
    {235, "OpAtomicISub", atomic, sub, wide_integers},
    {236, "OpAtomicSMin", atomic, smin, wide_integers},
    {237, "OpAtomicUMin", atomic, umin, wide_integers},
    {238, "OpAtomicSMax", atomic, smax, wide_integers},
    {239, "OpAtomicUMax", atomic, umax, wide_integers},
    {240, "OpAtomicAnd", atomic, bit_and, wide_integers},
    {241, "OpAtomicOr", atomic, bit_or, wide_integers},
    {242, "OpAtomicXor", atomic, bit_xor, wide_integers},
    {5614, "OpAtomicFMinEXT", atomic, smin, floats},
    {5615, "OpAtomicFMaxEXT", atomic, smax, floats},
    {6035, "OpAtomicFAddEXT", atomic, add, floats},

    {333, "OpGroupNonUniformElect", subgroup, elect, no_type},
    {334, "OpGroupNonUniformAll", subgroup, all, no_type},
    {335, "OpGroupNonUniformAny", subgroup, any, no_type},
    {336, "OpGroupNonUniformAllEqual", subgroup, all_equal, scalars},
    {337, "OpGroupNonUniformBroadcast", subgroup, broadcast, scalars},
    {338, "OpGroupNonUniformBroadcastFirst", subgroup, broadcast_first, scalars},
    {339, "OpGroupNonUniformBallot", subgroup, ballot, no_type},
    {340, "OpGroupNonUniformInverseBallot", subgroup, inverse_ballot, no_type},
    {341, "OpGroupNonUniformBallotBitExtract", subgroup, bit_extract, no_type},
    {342, "OpGroupNonUniformBallotBitCount", subgroup, bit_count, no_type, whole_wave},
    {343, "OpGroupNonUniformBallotFindLSB", subgroup, find_lsb, no_type},
    {344, "OpGroupNonUniformBallotFindMSB", subgroup, find_msb, no_type},
    {345, "OpGroupNonUniformShuffle", subgroup, shuffle, scalars},
    {346, "OpGroupNonUniformShuffleXor", subgroup, shuffle_xor, scalars},
    {347, "OpGroupNonUniformShuffleUp", subgroup, shuffle_up, scalars},
    {348, "OpGroupNonUniformShuffleDown", subgroup, shuffle_down, scalars},
    {349, "OpGroupNonUniformIAdd", subgroup, add, integers, any_grouping},
    {350, "OpGroupNonUniformFAdd", subgroup, add, floats, any_grouping},
    {351, "OpGroupNonUniformIMul", subgroup, mul, integers, any_grouping},
    {352, "OpGroupNonUniformFMul", subgroup, mul, floats, any_grouping},
    {353, "OpGroupNonUniformSMin", subgroup, smin, integers, any_grouping},
    {354, "OpGroupNonUniformUMin", subgroup, umin, integers, any_grouping},
    {355, "OpGroupNonUniformFMin", subgroup, smin, floats, any_grouping},
    {356, "OpGroupNonUniformSMax", subgroup, smax, integers, any_grouping},
    {357, "OpGroupNonUniformUMax", subgroup, umax, integers, any_grouping},
    {358, "OpGroupNonUniformFMax", subgroup, smax, floats, any_grouping},
    {359, "OpGroupNonUniformBitwiseAnd", subgroup, bit_and, integers, any_grouping},
    {360, "OpGroupNonUniformBitwiseOr", subgroup, bit_or, integers, any_grouping},
    {361, "OpGroupNonUniformBitwiseXor", subgroup, bit_xor, integers, any_grouping},
    {362, "OpGroupNonUniformLogicalAnd", subgroup, logical_and, booleans, any_grouping},
    {363, "OpGroupNonUniformLogicalOr", subgroup, bit_or, booleans, any_grouping},
    {364, "OpGroupNonUniformLogicalXor", subgroup, bit_xor, booleans, any_grouping},
    {365, "OpGroupNonUniformQuadBroadcast", subgroup, quad_broadcast, scalars},
    {366, "OpGroupNonUniformQuadSwap", subgroup, quad_swap, scalars},
    {4431, "OpGroupNonUniformRotateKHR", subgroup, rotate, scalars},
    {5110, "OpGroupNonUniformQuadAllKHR", subgroup, quad_all, no_type},
    {5111, "OpGroupNonUniformQuadAnyKHR", subgroup, quad_any, no_type},
    {5296, "OpGroupNonUniformPartitionNV", subgroup, partition, scalars},

    // SPV_KHR_shader_ballot and SPV_KHR_subgroup_vote
    {4421, "OpSubgroupBallotKHR", subgroup, ballot, no_type},
    {4422, "OpSubgroupFirstInvocationKHR", subgroup, broadcast_first, scalars},
    {4428, "OpSubgroupAllKHR", subgroup, all, no_type},
    {4429, "OpSubgroupAnyKHR", subgroup, any, no_type},
    {4430, "OpSubgroupAllEqualKHR", subgroup, all_equal, scalars},
    {4432, "OpSubgroupReadInvocationKHR", subgroup, broadcast, scalars},

    // The capability Groups, and what SPV_AMD_shader_ballot adds to it
    {261, "OpGroupAll", subgroup, all, no_type},
    {262, "OpGroupAny", subgroup, any, no_type},
    {263, "OpGroupBroadcast", subgroup, broadcast, scalars},
    {264, "OpGroupIAdd", subgroup, add, integers, whole_wave},
    {265, "OpGroupFAdd", subgroup, add, floats, whole_wave},
    {266, "OpGroupFMin", subgroup, smin, floats, whole_wave},
    {267, "OpGroupUMin", subgroup, umin, integers, whole_wave},
    {268, "OpGroupSMin", subgroup, smin, integers, whole_wave},
    {269, "OpGroupFMax", subgroup, smax, floats, whole_wave},
    {270, "OpGroupUMax", subgroup, umax, integers, whole_wave},
    {271, "OpGroupSMax", subgroup, smax, integers, whole_wave},
    {5000, "OpGroupIAddNonUniformAMD", subgroup, add, integers, whole_wave},
    {5001, "OpGroupFAddNonUniformAMD", subgroup, add, floats, whole_wave},
    {5002, "OpGroupFMinNonUniformAMD", subgroup, smin, floats, whole_wave},
    {5003, "OpGroupUMinNonUniformAMD", subgroup, umin, integers, whole_wave},
    {5004, "OpGroupSMinNonUniformAMD", subgroup, smin, integers, whole_wave},
    {5005, "OpGroupFMaxNonUniformAMD", subgroup, smax, floats, whole_wave},
    {5006, "OpGroupUMaxNonUniformAMD", subgroup, umax, integers, whole_wave},
    {5007, "OpGroupSMaxNonUniformAMD", subgroup, smax, integers, whole_wave},

    {207, "OpDPdx", subgroup, ddx_fine, floats},
    {208, "OpDPdy", subgroup, ddy_fine, floats},
    {209, "OpFwidth", subgroup, fwidth_fine, floats},
    {210, "OpDPdxFine", subgroup, ddx_fine, floats},
    {211, "OpDPdyFine", subgroup, ddy_fine, floats},
    {212, "OpFwidthFine", subgroup, fwidth_fine, floats},
    {213, "OpDPdxCoarse", subgroup, ddx_coarse, floats},
    {214, "OpDPdyCoarse", subgroup, ddy_coarse, floats},
    {215, "OpFwidthCoarse", subgroup, fwidth_coarse, floats},

    {60, "OpImageTexelPointer", image, texel_pointer, wide_integers | floats},
    {98, "OpImageRead", image, load, wide_integers | wide_floats},
    {99, "OpImageWrite", image, store, wide_integers | wide_floats},
    {104, "OpImageQuerySize", image, query_size, no_type},
    {107, "OpImageQuerySamples", image, query_samples, no_type},

    // These are numbered within their own instruction set.
    {1, "SwizzleInvocationsAMD", amd_ballot, quad_swizzle, scalars},
    {2, "SwizzleInvocationsMaskedAMD", amd_ballot, masked_swizzle, scalars},
    {3, "WriteInvocationAMD", amd_ballot, write_invocation, scalars},
    {4, "MbcntAMD", amd_ballot, mbcnt, wide_integers},
};

}  // namespace listing

WAVE_ANY_TARGET constexpr const opcode_info* find_opcode(std::uint32_t number, bool extended) {
  for (const opcode_info& info : listing::opcodes) {
    if (info.number == number && (info.kind == family::amd_ballot) == extended) return &info;
  }
  return nullptr;
}

}  // namespace detail

/// `none` for an opcode that a runtime must carry out itself.
WAVE_ANY_TARGET constexpr family family_of(std::uint32_t opcode) {
  const detail::opcode_info* info = detail::find_opcode(opcode, false);
  return info != nullptr ? info->kind : family::none;
}

}  // namespace wave::spirv
