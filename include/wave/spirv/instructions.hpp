// What a runtime asks spirv.hpp for, and the functions that it gets. There is no vector code here, so files
// that only describe or call instructions can include this alone.
//
// A lane array holds one scalar per lane and needs only that scalar's alignment. A vector is its components'
// arrays, one after the other. A boolean is a 32-bit 0 or 1. Bit i of `active` is lane i. Every function
// fills its whole result, with 0 in inactive lanes, so the result must not overlap an operand.
#pragma once

#include <cstddef>
#include <cstdint>

#include "wave/image/image.hpp"

namespace wave::spirv {

/// OpTypeBool, OpTypeInt or OpTypeFloat, with its operands. Only image instructions read the signedness;
/// elsewhere the opcode decides it.
struct scalar_type {
  std::uint32_t opcode = 0;
  std::uint32_t width = 0;
  bool is_signed = false;
};

inline constexpr scalar_type boolean{20, 32};
inline constexpr scalar_type int8{21, 8, true};
inline constexpr scalar_type int16{21, 16, true};
inline constexpr scalar_type int32{21, 32, true};
inline constexpr scalar_type int64{21, 64, true};
inline constexpr scalar_type uint32{21, 32};
inline constexpr scalar_type uint64{21, 64};
inline constexpr scalar_type float16{22, 16};
inline constexpr scalar_type float32{22, 32};
inline constexpr scalar_type float64{22, 64};

/// An OpAtomic instruction.
struct atomic_instruction {
  std::uint32_t opcode = 0;
  scalar_type type = {};
  std::uint32_t wave_size = 0;
  std::uint32_t storage_class = 12;  ///< the pointer's; StorageBuffer by default
  std::uint32_t scope = 1;           ///< Device by default
  std::uint32_t semantics = 0;
  std::uint32_t unequal_semantics = 0;  ///< of a compare-exchange
};

/// An atomic's pointer operand.
///
/// In the storage classes Image, PhysicalStorageBuffer, CrossWorkgroup and Generic, `lanes` holds 64-bit
/// addresses and nothing else is read; a null address is off. In the others it holds 32-bit byte offsets from
/// `base`, and a lane whose scalar is not within `bytes` is off. A misaligned lane is always off.
struct pointers {
  const void* lanes = nullptr;
  void* base = nullptr;
  std::size_t bytes = 0;
};

/// Arguments that the instruction lacks may be null.
using atomic_function = void (*)(void* result, const pointers* pointer, const void* value,
                                 const void* comparator, std::uint64_t active);

/// An OpGroupNonUniform, OpGroup, OpSubgroup or derivative instruction.
struct subgroup_instruction {
  std::uint32_t opcode = 0;
  scalar_type type = {};  ///< of the value; not read if the instruction fixes it
  std::uint32_t wave_size = 0;
  std::uint32_t scope = 3;  ///< must be Subgroup
  std::uint32_t group_operation = 0;
  std::uint32_t cluster_size = 0;  ///< of a ClusteredReduce or a rotation; 0 for none
};

/// An OpExtInst of the set SPV_AMD_shader_ballot.
struct amd_ballot_instruction {
  std::uint32_t number = 0;
  scalar_type type = {};  ///< of the first operand
  std::uint32_t wave_size = 0;
};

/// a, b and c are the instruction's operands in order, less its scope, group operation and cluster size.
/// Those that it lacks may be null. One that must be uniform is read from the lowest active lane.
using subgroup_function = void (*)(void* result, const void* a, const void* b, const void* c,
                                   std::uint64_t active);

/// OpImageRead, OpImageWrite, OpImageTexelPointer, OpImageQuerySize or OpImageQuerySamples, with the operands
/// of its OpTypeImage.
struct image_instruction {
  std::uint32_t opcode = 0;
  scalar_type type = {};  ///< the sampled type
  std::uint32_t wave_size = 0;
  std::uint32_t dim = 1;  ///< 2D by default
  bool arrayed = false;
  bool multisampled = false;
  std::uint32_t format = 0;  ///< Unknown by default
};

/// An image instruction's image, coordinate and sample. A null lane array stands for zeros. A lane is off if
/// its image is null, is not in the table, or does not hold the sampled type.
struct texels {
  const any_image* images = nullptr;
  std::size_t image_count = 0;
  const std::uint32_t* image = nullptr;  ///< each lane's place in `images`
  const std::int32_t* coordinate[3] = {};
  const std::int32_t* sample = nullptr;
};

/// A texel has four components, a size three, and a texel pointer is a 64-bit address for an atomic in the
/// storage class Image. Only OpImageWrite reads `texel`, and it has no result.
using image_function = void (*)(void* result, const texels* where, const void* texel, std::uint64_t active);

}  // namespace wave::spirv
