// Checks an instruction's numbers, and reduces them to what picks its code. The functions are static, so that
// files built for different ISAs never share a copy.
#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>

#include "wave/spirv/instructions.hpp"
#include "wave/spirv/opcodes.hpp"

namespace wave::spirv {

/// The order in a MemorySemantics word. Look-up refuses a word with two; here the strongest meaning wins.
WAVE_ANY_TARGET constexpr std::memory_order memory_order_of(std::uint32_t semantics) {
  switch (semantics & 0x1E) {
    case 0x0: return std::memory_order_relaxed;
    case 0x2: return std::memory_order_acquire;
    case 0x4: return std::memory_order_release;
    default: return (semantics & 0x10) != 0 ? std::memory_order_seq_cst : std::memory_order_acq_rel;
  }
}

/// The wave::dim for these operands of an OpTypeImage, or dim::any if no storage image has them.
WAVE_ANY_TARGET constexpr dim dim_of(std::uint32_t dimensions, bool arrayed, bool multisampled) {
  if (multisampled) return dimensions != 1 ? dim::any : arrayed ? dim::d2_ms_array : dim::d2_ms;
  switch (dimensions) {
    case 0: return arrayed ? dim::d1_array : dim::d1;
    case 1: return arrayed ? dim::d2_array : dim::d2;
    case 2: return arrayed ? dim::any : dim::d3;
    case 3: return arrayed ? dim::cube_array : dim::cube;
    case 4: return arrayed ? dim::any : dim::rect;
    case 5: return arrayed ? dim::any : dim::buffer;
    default: return dim::any;
  }
}

namespace detail {

/// SPIR-V's GroupOperation.
enum class grouping : std::uint32_t {
  reduce = 0,
  inclusive = 1,
  exclusive = 2,
  clustered = 3,
  partitioned_reduce = 6,
  partitioned_inclusive = 7,
  partitioned_exclusive = 8,
};

enum class storage { buffer, workgroup, address };

struct decoded {
  const char* problem = nullptr;  // why there is no such instruction
  operation does = {};
  std::uint32_t width = 0;  // of the lanes that the code moves; 0 if every table has the instruction
  bool is_float = false;
  bool is_signed = false;
  grouping group = grouping::reduce;
  std::uint32_t cluster_size = 0;
  storage memory = storage::buffer;
  std::memory_order order = std::memory_order_relaxed;
};

[[maybe_unused]] static std::uint8_t type_set_of(scalar_type type) {
  const bool wide = type.width == 32 || type.width == 64;
  if (type.opcode == boolean.opcode) return booleans;
  if (type.opcode == int32.opcode && wide) return wide_integers;
  if (type.opcode == int32.opcode && (type.width == 8 || type.width == 16)) return narrow_integers;
  if (type.opcode == float32.opcode && wide) return wide_floats;
  return type.opcode == float16.opcode && type.width == 16 ? halves : no_type;
}

[[maybe_unused]] static decoded decode_common(const opcode_info* info, family kind, scalar_type type,
                                              std::uint32_t wave_size) {
  if (info == nullptr) return {"wave has no such instruction"};
  if (info->kind != kind) return {"it is another kind of instruction; see family_of"};
  if (wave_size < 4 || wave_size > 64 || (wave_size & (wave_size - 1)) != 0)
    return {"the wave size must be 4, 8, 16, 32 or 64"};
  if (info->types == no_type) return {nullptr, info->does};
  if ((type_set_of(type) & info->types) == 0) return {"the instruction does not take this type"};
  return {nullptr, info->does, type.opcode == boolean.opcode ? boolean.width : type.width,
          type.opcode == float32.opcode, type.is_signed};
}

[[maybe_unused]] static const char* semantics_problem(std::uint32_t semantics) {
  const std::uint32_t orders = semantics & 0x1E;
  if ((semantics & ~0xFFDEU) != 0) return "the memory semantics have an unknown bit";
  return (orders & (orders - 1)) != 0 ? "the memory semantics have more than one order" : nullptr;
}

[[maybe_unused]] static const char* order_problem(operation does, const atomic_instruction& asked) {
  using enum std::memory_order;
  if (const char* problem = semantics_problem(asked.semantics)) return problem;
  const std::memory_order order = memory_order_of(asked.semantics);
  if (does == operation::load && (order == release || order == acq_rel)) return "a load cannot release";
  if (does == operation::store && (order == acquire || order == acq_rel)) return "a store cannot acquire";
  if (does != operation::compare_exchange) return nullptr;

  if (const char* problem = semantics_problem(asked.unequal_semantics)) return problem;
  const std::memory_order unequal = memory_order_of(asked.unequal_semantics);
  if (unequal == release || unequal == acq_rel) return "the unequal semantics cannot release";
  const bool covered = unequal == relaxed || unequal == order || (unequal == acquire && order >= acq_rel);
  return covered ? nullptr : "the unequal semantics are stronger than the equal ones";
}

[[maybe_unused]] static decoded decode(const atomic_instruction& asked) {
  decoded out = decode_common(find_opcode(asked.opcode, false), family::atomic, asked.type, asked.wave_size);
  if (out.problem != nullptr) return out;
  if (asked.scope > 6) return {"the scope is unknown"};
  switch (asked.storage_class) {
    case 2:   // Uniform
    case 10:  // AtomicCounter
    case 12:  // StorageBuffer
      out.memory = storage::buffer;
      break;
    case 4:     // Workgroup
    case 5402:  // TaskPayloadWorkgroupEXT
      out.memory = storage::workgroup;
      break;
    case 5:     // CrossWorkgroup
    case 8:     // Generic
    case 11:    // Image
    case 5349:  // PhysicalStorageBuffer
      out.memory = storage::address;
      break;
    default: return {"the storage class has no atomics"};
  }
  out.problem = order_problem(out.does, asked);
  out.order = memory_order_of(asked.semantics);
  return out;
}

[[maybe_unused]] static decoded decode(const subgroup_instruction& asked) {
  const opcode_info* info = find_opcode(asked.opcode, false);
  decoded out = decode_common(info, family::subgroup, asked.type, asked.wave_size);
  if (out.problem != nullptr) return out;
  if (asked.scope != 3) return {"the scope must be Subgroup (3)"};
  if (asked.group_operation > 15 || (info->group_operations >> asked.group_operation & 1) == 0)
    return {"the instruction does not take this group operation"};
  out.group = static_cast<grouping>(asked.group_operation);

  const std::uint32_t size = asked.cluster_size;
  const bool clustered = out.group == grouping::clustered || (out.does == operation::rotate && size != 0);
  if (!clustered && size != 0) return {"only a ClusteredReduce or a rotation takes a cluster size"};
  if (clustered && (size == 0 || size > asked.wave_size || (size & (size - 1)) != 0))
    return {"the cluster size must be a power of two from 1 to the wave size"};
  out.cluster_size = clustered ? size : asked.wave_size;
  return out;
}

[[maybe_unused]] static decoded decode(const amd_ballot_instruction& asked) {
  decoded out =
      decode_common(find_opcode(asked.number, true), family::amd_ballot, asked.type, asked.wave_size);
  // GLSL's mask has 64 bits even in shaders that have no other use for them.
  if (out.does == operation::mbcnt) return {nullptr, out.width == 64 ? operation::mbcnt : operation::mbcnt32};
  return out;
}

/// The formats whose texels load and store as `type`, or else those that have atomics on it.
[[maybe_unused]] static common_detail::format_set formats_of(const decoded& type, bool atomics) {
  common_detail::format_set set = 0;
  for (const format_info& row : formats) {
    const bool is_integer = row.encoding == encoding::sint || row.encoding == encoding::uint;
    const bool same_kind =
        type.is_float ? !is_integer : row.encoding == (type.is_signed ? encoding::sint : encoding::uint);
    const bool same_width =
        atomics ? row.atomics && row.bits[0] == type.width : (row.bits[0] == 64) == (type.width == 64);
    if (row.channels != 0 && same_kind && same_width) set |= common_detail::only(row.format);
  }
  return set;
}

[[maybe_unused]] static decoded decode(const image_instruction& asked) {
  const decoded out =
      decode_common(find_opcode(asked.opcode, false), family::image, asked.type, asked.wave_size);
  if (out.problem != nullptr) return out;
  if (dim_of(asked.dim, asked.arrayed, asked.multisampled) == dim::any)
    return {"no storage image has this shape"};
  if (asked.format > static_cast<std::uint32_t>(format::r64i)) return {"the format is unknown"};
  if (out.does == operation::query_samples && !asked.multisampled) return {"the image is not multisampled"};
  const bool atomics = out.does == operation::texel_pointer;
  if (out.width != 0 && asked.format != 0 && (formats_of(out, atomics) >> asked.format & 1) == 0)
    return {atomics ? "the format has no atomics on this type" : "the format does not hold this type"};
  return out;
}

/// An instruction in words, for errors.
struct description {
  char text[256];
};

[[maybe_unused]] static description describe_common(std::uint32_t number, bool extended, scalar_type type,
                                                    std::uint32_t wave_size, const char* rest) {
  const opcode_info* info = find_opcode(number, extended);
  char on[48] = "";
  if (type.opcode == boolean.opcode) {
    std::snprintf(on, sizeof on, " on bool");
  } else if (type.opcode == int32.opcode || type.opcode == float32.opcode) {
    const char* kind = type.opcode == float32.opcode ? "float" : type.is_signed ? "int" : "uint";
    std::snprintf(on, sizeof on, " on %s%u", kind, type.width);
  } else if (info != nullptr && info->types != no_type) {
    std::snprintf(on, sizeof on, " on type opcode %u", type.opcode);
  }
  const char* unknown = extended ? "SPV_AMD_shader_ballot instruction" : "opcode";
  description out;
  std::snprintf(out.text, sizeof out.text, "%.40s (%u)%s, wave size %u%.127s",
                info != nullptr ? info->name : unknown, number, on, wave_size, rest);
  return out;
}

[[maybe_unused]] static description describe(const atomic_instruction& asked) {
  char rest[128];
  const int length = std::snprintf(rest, sizeof rest, ", storage class %u, scope %u, semantics 0x%x",
                                   asked.storage_class, asked.scope, asked.semantics);
  if (asked.unequal_semantics != 0) std::snprintf(rest + length, 32, " and 0x%x", asked.unequal_semantics);
  return describe_common(asked.opcode, false, asked.type, asked.wave_size, rest);
}

[[maybe_unused]] static description describe(const subgroup_instruction& asked) {
  char rest[128];
  const int length =
      std::snprintf(rest, sizeof rest, ", scope %u, group operation %u", asked.scope, asked.group_operation);
  if (asked.cluster_size != 0) std::snprintf(rest + length, 32, ", cluster size %u", asked.cluster_size);
  return describe_common(asked.opcode, false, asked.type, asked.wave_size, rest);
}

[[maybe_unused]] static description describe(const amd_ballot_instruction& asked) {
  return describe_common(asked.number, true, asked.type, asked.wave_size, "");
}

[[maybe_unused]] static description describe(const image_instruction& asked) {
  const bool known = asked.format <= static_cast<std::uint32_t>(format::r64i);
  char rest[128];
  std::snprintf(rest, sizeof rest, ", dim %u%s%s, format %.20s (%u)", asked.dim,
                asked.arrayed ? " arrayed" : "", asked.multisampled ? " multisampled" : "",
                formats[known ? asked.format : 0].name, asked.format);
  return describe_common(asked.opcode, false, asked.type, asked.wave_size, rest);
}

}  // namespace detail
}  // namespace wave::spirv
