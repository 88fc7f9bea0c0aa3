// Atomic, subgroup and image instructions: one look-up in wave's tables each, and then one call per
// component.
#include <algorithm>

#include <spirv/unified1/AMD_shader_ballot.h>
#include <wave/spirv/opcodes.hpp>

#include "shader_runner/tables/tables.hpp"
#include "shader_runner/translator.hpp"

namespace shader_runner {
namespace {

constexpr word most_lanes = 64;

/// wave zeroes a result's inactive lanes and registers must keep theirs, so results arrive here first.
struct scratch {
  scratch() {}  // left unset
  alignas(64) word at[4 * most_lanes];

  void move_to(wave_state& w, reg to, word components) const {
    for (word c = 0; c < components; ++c) w.write(to + c, at + std::size_t{c} * w.width);
  }
};

/// 64-bit lanes, from the two registers that hold their halves.
std::array<std::uint64_t, most_lanes> joined(wave_state& w, reg low) {
  std::array<std::uint64_t, most_lanes> lanes{};
  w.for_each_lane([&](int lane) {
    lanes[static_cast<word>(lane)] = std::uint64_t{w[low + 1][lane]} << 32 | w[low][lane];
  });
  return lanes;
}

word result_words(const translator& t, const instruction& in) {
  const word words = in.type == 0 ? 0 : t.shader.type(in.type).words;
  if (words > 4) unsupported(join(t.name_of(in), " on this type"));
  return words;
}

reg result_of(translator& t, const instruction& in) { return in.result == 0 ? 0 : t[in.result]; }

/// The registers of up to three operands. Those that the instruction lacks are never read.
std::array<reg, 3> operands_of(translator& t, std::span<const id> ids) {
  std::array<reg, 3> operands{};
  for (std::size_t i = 0; i < ids.size() && i < operands.size(); ++i) operands[i] = t[ids[i]];
  return operands;
}

void atomic(translator& t, const instruction& in) {
  t.require_32_bits(in, in.ids);
  const data_type& pointer = t.shader.type_of(in.ids[0]);
  const spirv::atomic_function function = find(spirv::atomic_instruction{
      .opcode = in.opcode,
      .type = pointer.element->scalar,
      .wave_size = t.out.width,
      .storage_class = pointer.storage,
      .scope = t.shader.scalar_constant(in.scopes[0]),
      .semantics = t.shader.scalar_constant(in.semantics.front()),
      .unequal_semantics = in.semantics.size() > 1 ? t.shader.scalar_constant(in.semantics[1]) : 0});

  t.add([function, in_image = pointer.storage == spv::StorageClassImage, operand = operands_of(t, in.ids),
         to = result_of(t, in), words = result_words(t, in)](wave_state& w) {
    scratch result;
    const auto call = [&](const spirv::pointers& where) {
      function(result.at, &where, w[operand[1]], w[operand[2]], w.active);
    };
    if (in_image) {
      call({joined(w, operand[0]).data()});
    } else {
      const region memory = w.regions.at(w.uniform(operand[0]));
      call({w[operand[0] + 1], memory.data, memory.bytes});
    }
    result.move_to(w, to, words);
  });
}

/// A vector goes through one component at a time. Its first `moving` operands have a component for each.
void call_per_component(translator& t, const instruction& in, spirv::subgroup_function function,
                        std::array<reg, 3> operand, word moving) {
  t.add([function, operand, moving, to = t[in.result], words = result_words(t, in)](wave_state& w) {
    for (word c = 0; c < words; ++c) {
      scratch result;
      function(result.at, w[operand[0] + c], w[operand[1] + (moving > 1 ? c : 0)], w[operand[2]], w.active);
      result.move_to(w, to + c, 1);
    }
  });
}

/// One call gives the whole result. Vectors are equal if all their components are, so `compared` calls are
/// combined.
void call_for_whole(translator& t, const instruction& in, spirv::subgroup_function function,
                    std::array<reg, 3> operand, word compared) {
  t.add([function, operand, compared, to = t[in.result], words = result_words(t, in)](wave_state& w) {
    scratch result;
    function(result.at, w[operand[0]], w[operand[1]], nullptr, w.active);
    for (word c = 1; c < compared; ++c) {
      scratch next;
      function(next.at, w[operand[0] + c], nullptr, nullptr, w.active);
      for (word i = 0; i < words * w.width; ++i) result.at[i] &= next.at[i];
    }
    result.move_to(w, to, words);
  });
}

/// A copy of a ballot without the lanes that a register has and the wave lacks.
reg within_wave(translator& t, reg ballot) {
  const reg copy = t.allocate(4);
  t.add([ballot, copy, lanes = (word{1} << t.out.wave_size) - 1](wave_state& w) {
    w.for_each_lane([&](int lane) { w[copy][lane] = w[ballot][lane] & lanes; });
  });
  return copy;
}

void subgroup(translator& t, const instruction& in) {
  t.require_32_bits(in, in.ids);
  std::span<const id> ids = in.ids;
  const bool rotates = in.opcode == spv::OpGroupNonUniformRotateKHR;
  word cluster_size = rotates ? t.out.wave_size : 0;
  if ((rotates && ids.size() == 3) ||
      (in.group_operation == spv::GroupOperationClusteredReduce && ids.size() == 2)) {
    cluster_size = t.shader.scalar_constant(ids.back());
    ids = ids.first(ids.size() - 1);
  }
  if (cluster_size > t.out.wave_size)
    fail(in.name(), " has clusters of ", cluster_size, ", but the wave size is ", t.out.wave_size);

  const data_type& value = ids.empty() ? t.shader.type(in.type) : t.shader.type_of(ids[0]);
  const spirv::subgroup_function function = find(spirv::subgroup_instruction{
      .opcode = in.opcode,
      .type = value.scalar,
      .wave_size = t.out.width,
      .scope = in.scopes.empty() ? word{spv::ScopeSubgroup} : t.shader.scalar_constant(in.scopes[0]),
      .group_operation = in.group_operation,
      .cluster_size = cluster_size});

  std::array<reg, 3> operand = operands_of(t, ids);
  const bool reads_ballot =
      in.opcode >= spv::OpGroupNonUniformInverseBallot && in.opcode <= spv::OpGroupNonUniformBallotFindMSB;
  if (reads_ballot && t.out.wave_size < t.out.width) operand[0] = within_wave(t, operand[0]);
  const bool compares = in.opcode == spv::OpGroupNonUniformAllEqual ||
                        in.opcode == spv::OpSubgroupAllEqualKHR ||
                        in.opcode == spv::OpGroupNonUniformPartitionNV;
  if (!compares && &value == &t.shader.type(in.type)) return call_per_component(t, in, function, operand, 1);
  call_for_whole(t, in, function, operand, compares ? std::min(value.words, word{4}) : 1);
}

void amd_ballot(translator& t, const instruction& in) {
  const word number = in.words[1];
  const std::span<const id> ids = std::span(in.ids).subspan(1);
  if (number != AMD_shader_ballotMbcntAMD) t.require_32_bits(in, ids);
  const spirv::scalar_type type = t.shader.type_of(ids[0]).scalar;
  const spirv::subgroup_function function = find(spirv::amd_ballot_instruction{number, type, t.out.width});
  if (type.width != 64) {
    return call_per_component(t, in, function, operands_of(t, ids),
                              number == AMD_shader_ballotWriteInvocationAMD ? 2 : 1);
  }
  t.add([function, mask = t[ids[0]], to = t[in.result]](wave_state& w) {
    scratch result;
    function(result.at, joined(w, mask).data(), nullptr, nullptr, w.active);
    result.move_to(w, to, 1);
  });
}

/// The sample of a read or write, whose image operands start at words[first].
reg sample_of(translator& t, const instruction& in, std::size_t first) {
  const word operands = first < in.words.size() ? in.words[first] : 0;
  // The ones above these are for the memory model and for signedness, which the image's type gives.
  constexpr word for_sampling = spv::ImageOperandsMinLodMask * 2 - 1;
  if ((operands & for_sampling & ~word{spv::ImageOperandsSampleMask}) != 0)
    unsupported(join(in.name(), " with a level of detail or an offset"));
  return (operands & spv::ImageOperandsSampleMask) != 0 ? t[in.words[first + 1]] : t.constant(0);
}

void image(translator& t, const instruction& in) {
  t.require_32_bits(in, in.ids);
  const bool points = in.opcode == spv::OpImageTexelPointer;
  const bool writes = in.opcode == spv::OpImageWrite;
  const data_type& type = points ? *t.shader.type_of(in.ids[0]).element : t.shader.type_of(in.ids[0]);
  spirv::image_instruction asked = type.image;
  asked.opcode = in.opcode;
  asked.wave_size = t.out.width;
  const spirv::image_function function = find(asked);

  const reg handle = points ? t.allocate(1) : t[in.ids[0]];
  if (points) load(t, handle, in.ids[0]);
  std::vector<reg> coordinate = in.ids.size() > 1 ? t.registers_of(in.ids[1]) : std::vector<reg>{};
  coordinate.resize(3, t.constant(0));
  const reg sample = points ? t[in.ids[2]] : sample_of(t, in, writes ? 3 : 2);
  // Components beyond a short texel's own are read, and then dropped with the channels that the format lacks.
  const reg texel = writes ? t[in.ids[2]] : 0;

  t.add([=, to = result_of(t, in), words = result_words(t, in)](wave_state& w) {
    const auto lanes = [&](reg r) { return reinterpret_cast<const std::int32_t*>(w[r]); };
    const spirv::texels where{w.images.data(),
                              w.images.size(),
                              w[handle],
                              {lanes(coordinate[0]), lanes(coordinate[1]), lanes(coordinate[2])},
                              lanes(sample)};
    scratch result;
    function(result.at, &where, w[texel], w.active);
    if (!points) return result.move_to(w, to, words);
    w.for_each_lane([&](int lane) {
      for (word half = 0; half < 2; ++half)
        w[to + half][lane] = result.at[2 * static_cast<word>(lane) + half];
    });
  });
}

}  // namespace

bool translate_intrinsic(translator& t, const instruction& in) {
  const bool is_amd =
      in.opcode == spv::OpExtInst && t.shader.imports.at(in.words[0]).text(0) == "SPV_AMD_shader_ballot";
  switch (is_amd ? spirv::family::amd_ballot : spirv::family_of(in.opcode)) {
    case spirv::family::atomic: atomic(t, in); break;
    case spirv::family::subgroup: subgroup(t, in); break;
    case spirv::family::amd_ballot: amd_ballot(t, in); break;
    case spirv::family::image: image(t, in); break;
    case spirv::family::none: return false;
  }
  return true;
}

}  // namespace shader_runner
