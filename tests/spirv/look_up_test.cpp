// What a table refuses, and which target it takes. Built with no -march flag, and only for 8-bit lanes,
// which have the least code.
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>

#include <spirv/unified1/spirv.hpp>
#include <wave/spirv.hpp>
#include <wave/wave.hpp>

#include "support/harness.hpp"

namespace test {
namespace {

using namespace wave::spirv;

using static_table = table<4, 8, HWY_STATIC_TARGET>;

template <class Instruction>
std::string error_of(const Instruction& asked) {
  std::string error;
  CHECK((static_table().find(asked, &error) == nullptr));
#ifdef __cpp_exceptions
  CHECK_THROWS_WITH_AS(static_table().find(asked), error.c_str(), std::invalid_argument);
#endif
  return error;
}

template <class Instruction>
std::string reason_for(const Instruction& asked) {
  const std::string error = error_of(asked);
  return error.substr(error.rfind(": ") + 2);
}

// The last check of all, so the instruction is valid.
const std::string valid = "this width is not among the table's template arguments";

TEST_CASE("an error names the whole combination") {
  CHECK(error_of(atomic_instruction{spv::OpAtomicFAddEXT, int32, 32, spv::StorageClassWorkgroup, 2, 0x108}) ==
        "wave: OpAtomicFAddEXT (6035) on int32, wave size 32, storage class 4, scope 2, semantics 0x108: "
        "the instruction does not take this type");
  CHECK(error_of(subgroup_instruction{spv::OpGroupNonUniformFAdd, float16, 8, 3, 3, 16}) ==
        "wave: OpGroupNonUniformFAdd (350) on float16, wave size 8, scope 3, group operation 3, cluster size "
        "16: "
        "the cluster size must be a power of two from 1 to the wave size");
  CHECK(error_of(image_instruction{spv::OpImageTexelPointer, float32, 4, spv::Dim2D, true, false,
                                   spv::ImageFormatRgba8}) ==
        "wave: OpImageTexelPointer (60) on float32, wave size 4, dim 1 arrayed, format rgba8 (4): "
        "the format has no atomics on this type");
  CHECK(error_of(amd_ballot_instruction{5, boolean, 64}) ==
        "wave: SPV_AMD_shader_ballot instruction (5) on bool, wave size 64: wave has no such instruction");
  CHECK(error_of(atomic_instruction{~0U, {~0U, ~0U}, ~0U, ~0U, ~0U, ~0U, ~0U}) ==
        "wave: opcode (4294967295), wave size 4294967295, storage class 4294967295, scope 4294967295, "
        "semantics 0xffffffff and 0xffffffff: wave has no such instruction");
}

TEST_CASE("wave sizes and types are checked") {
  for (const std::uint32_t size : {0U, 2U, 12U, 128U})
    CHECK(reason_for(atomic_instruction{spv::OpAtomicIAdd, int32, size}) ==
          "the wave size must be 4, 8, 16, 32 or 64");
  CHECK(reason_for(subgroup_instruction{spv::OpGroupNonUniformIAdd, int8, 32}) ==
        "this wave size is not among the table's template arguments");
  for (const scalar_type type : {scalar_type{}, int8, boolean, float32, scalar_type{spv::OpTypeInt, 24}})
    CHECK(reason_for(atomic_instruction{spv::OpAtomicIAdd, type, 4}) ==
          "the instruction does not take this type");
  CHECK(reason_for(atomic_instruction{spv::OpGroupNonUniformIAdd, int32, 4}) ==
        "it is another kind of instruction; see family_of");
}

TEST_CASE("atomics take the storage classes and scopes that have them") {
  const std::set<std::uint32_t> with_atomics{spv::StorageClassUniform,
                                             spv::StorageClassWorkgroup,
                                             spv::StorageClassCrossWorkgroup,
                                             spv::StorageClassGeneric,
                                             spv::StorageClassAtomicCounter,
                                             spv::StorageClassImage,
                                             spv::StorageClassStorageBuffer,
                                             spv::StorageClassPhysicalStorageBuffer,
                                             spv::StorageClassTaskPayloadWorkgroupEXT};
  for (const std::uint32_t storage : with_atomics)
    CHECK(reason_for(atomic_instruction{spv::OpAtomicIAdd, int32, 4, storage, spv::ScopeShaderCallKHR}) ==
          valid);
  for (const spv::StorageClass storage :
       {spv::StorageClassFunction, spv::StorageClassPrivate, spv::StorageClassPushConstant})
    CHECK(reason_for(atomic_instruction{spv::OpAtomicIAdd, int32, 4, storage}) ==
          "the storage class has no atomics");
  CHECK(reason_for(
            atomic_instruction{.opcode = spv::OpAtomicIAdd, .type = int32, .wave_size = 4, .scope = 7}) ==
        "the scope is unknown");
}

TEST_CASE("memory semantics are checked") {
  const auto reason = [](spv::Op opcode, std::uint32_t semantics, std::uint32_t unequal = 0) {
    return reason_for(
        atomic_instruction{opcode, uint32, 4, spv::StorageClassStorageBuffer, 1, semantics, unequal});
  };
  CHECK(reason(spv::OpAtomicOr, 0xFFC8) == valid);
  CHECK(reason(spv::OpAtomicOr, 0x46) == "the memory semantics have more than one order");
  for (const std::uint32_t bit : {0x1U, 0x20U, 0x10000U})
    CHECK(reason(spv::OpAtomicOr, bit) == "the memory semantics have an unknown bit");
  for (const std::uint32_t order : {0x4U, 0x8U}) {
    CHECK(reason(spv::OpAtomicLoad, order) == "a load cannot release");
    CHECK(reason(spv::OpAtomicCompareExchange, 0x10, order) == "the unequal semantics cannot release");
  }
  for (const std::uint32_t order : {0x2U, 0x8U})
    CHECK(reason(spv::OpAtomicStore, order) == "a store cannot acquire");

  const std::string stronger = "the unequal semantics are stronger than the equal ones";
  for (const std::uint32_t order : {0x0U, 0x2U, 0x4U, 0x8U, 0x10U}) {
    CHECK(reason(spv::OpAtomicCompareExchange, order, 0) == valid);
    CHECK(reason(spv::OpAtomicCompareExchange, order, 0x2) ==
          (order == 0 || order == 0x4 ? stronger : valid));
    CHECK(reason(spv::OpAtomicCompareExchange, order, 0x10) == (order == 0x10 ? valid : stronger));
  }
}

TEST_CASE("scopes, group operations and clusters are checked") {
  const auto reason = [](spv::Op opcode, std::uint32_t operation, std::uint32_t cluster = 0,
                         std::uint32_t scope = 3) {
    return reason_for(subgroup_instruction{opcode, int32, 4, scope, operation, cluster});
  };
  const std::string wrong_operation = "the instruction does not take this group operation";
  CHECK(reason(spv::OpGroupNonUniformIAdd, 0, 0, spv::ScopeWorkgroup) == "the scope must be Subgroup (3)");
  for (const std::uint32_t operation : {4U, 9U, 32U})
    CHECK(reason(spv::OpGroupNonUniformIAdd, operation) == wrong_operation);
  CHECK(reason(spv::OpGroupIAdd, spv::GroupOperationClusteredReduce, 2) == wrong_operation);
  CHECK(reason(spv::OpGroupNonUniformShuffle, spv::GroupOperationInclusiveScan) == wrong_operation);
  CHECK(reason(spv::OpGroupNonUniformIAdd, 0, 2) ==
        "only a ClusteredReduce or a rotation takes a cluster size");
  for (const std::uint32_t size : {0U, 3U, 8U})
    CHECK(reason(spv::OpGroupNonUniformIAdd, spv::GroupOperationClusteredReduce, size)
              .starts_with("the cluster size"));
}

TEST_CASE("image types are checked") {
  const auto with_format = [](spv::Op opcode, scalar_type type, std::uint32_t format) {
    return reason_for(image_instruction{.opcode = opcode, .type = type, .wave_size = 4, .format = format});
  };
  CHECK(with_format(spv::OpImageRead, float32, spv::ImageFormatRgba8) == valid);
  CHECK(with_format(spv::OpImageRead, float32, 42) == "the format is unknown");
  CHECK(with_format(spv::OpImageRead, int32, spv::ImageFormatR32ui) == "the format does not hold this type");
  CHECK(with_format(spv::OpImageWrite, uint32, spv::ImageFormatR64ui) ==
        "the format does not hold this type");
  CHECK(with_format(spv::OpImageTexelPointer, float16, spv::ImageFormatRg16f) == valid);
  CHECK(reason_for(image_instruction{spv::OpImageRead, float32, 4, spv::Dim3D, true}) ==
        "no storage image has this shape");
  CHECK(reason_for(image_instruction{spv::OpImageQuerySamples, {}, 4}) == "the image is not multisampled");
}

TEST_CASE("a table takes the CPU's best target, or the best that is allowed") {
  std::set<image_function> distinct;
  const auto check_target = [&](std::int64_t allowed, const std::string& name) {
    const table<4, 8> chosen(allowed);
    CHECK(chosen.target_name() == name);
    const image_function query = chosen.find(image_instruction{spv::OpImageQuerySize, {}, 4});
    std::uint8_t storage[6];
    const wave::any_image picture{wave::format::r8, wave::dim::d2, storage, {3, 2}};
    const texels where{&picture, 1};
    std::array<std::uint32_t, 12> size{};
    query(size.data(), &where, nullptr, 0b1001);
    CHECK(size == std::array<std::uint32_t, 12>{3, 0, 0, 3, 2, 0, 0, 2});
    return distinct.insert(query).second;
  };

  std::string best = wave::target_name();
  CHECK(check_target(0, best));
#if HWY_ARCH_X86_64
  const std::tuple<bool, std::int64_t, const char*> targets[] = {
      {__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes"), HWY_SSE4, "SSE4"},
      {__builtin_cpu_supports("avx2"), HWY_AVX2, "AVX2"},
      {__builtin_cpu_supports("avx512bw"), HWY_AVX3, "AVX3"}};
  for (const auto& [runs, target, name] : targets) {
    if (runs) best = name;
    if (runs) CHECK(check_target(target, name));
  }
#endif
  CHECK(!check_target(~std::int64_t{0}, best));
  CHECK(table<4, 8>().target_name() == best);
}

}  // namespace
}  // namespace test
