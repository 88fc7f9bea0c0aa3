// wave's SPIR-V numbers and names against those of SPIRV-Headers.
#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <sstream>

#include <spirv/unified1/spirv.hpp>
#include <wave/spirv/decode.hpp>

#include "support/harness.hpp"

namespace test {
namespace {

namespace spirv = wave::spirv;

/// The enumerators "<prefix><name> = <decimal>," of a header, by name.
std::map<std::string, std::uint32_t> enumerators(const std::string& header, const std::string& prefix) {
  std::map<std::string, std::uint32_t> found;
  std::ifstream file(WAVE_SPIRV_HEADERS "/spirv/unified1/" + header);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string name, equals;
    std::uint32_t number = 0;
    if (words >> name >> equals >> number && words.get() == ',' && equals == "=" && name.starts_with(prefix))
      found[name.substr(prefix.size())] = number;
  }
  REQUIRE(!found.empty());
  return found;
}

TEST_CASE("each opcode has its number") {
  auto numbers = enumerators("spirv.hpp", "Op");
  // SPV_KHR_quad_control is newer than Debian 12's headers.
  numbers.insert({{"GroupNonUniformQuadAllKHR", 5110}, {"GroupNonUniformQuadAnyKHR", 5111}});
  auto amd = enumerators("AMD_shader_ballot.h", "AMD_shader_ballot");
  for (const auto& known : spirv::detail::listing::opcodes) {
    const std::string name = known.name;
    CAPTURE(name);
    CHECK(known.number == (known.kind == spirv::family::amd_ballot ? amd[name] : numbers[name.substr(2)]));
  }
}

TEST_CASE("no atomic or subgroup instruction of a shader is missing") {
  const auto numbers = enumerators("spirv.hpp", "Op");
  for (const auto& entry : numbers) {
    const std::string& name = entry.first;
    CAPTURE(name);
    // Flags are for OpenCL kernels only.
    if (name.starts_with("Atomic") && !name.starts_with("AtomicFlag"))
      CHECK(spirv::family_of(entry.second) == spirv::family::atomic);
    if (name.starts_with("GroupNonUniform") || name.ends_with("NonUniformAMD") || name.starts_with("DPd"))
      CHECK(spirv::family_of(entry.second) == spirv::family::subgroup);
  }
  CHECK(spirv::family_of(spv::OpImageRead) == spirv::family::image);
  CHECK(spirv::family_of(spv::OpIAdd) == spirv::family::none);
  CHECK(spirv::family_of(spv::OpUndef) == spirv::family::none);  // also the number of an AMD swizzle
}

TEST_CASE("each image format has its number") {
  const auto plain = [](std::string name) {
    std::erase(name, '_');
    for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
    return name;
  };
  const auto numbers = enumerators("spirv.hpp", "ImageFormat");
  CHECK(numbers.size() == 42);
  for (const auto& [name, number] : numbers)
    CHECK(plain(wave::describe(static_cast<wave::format>(number)).name) == plain(name));
}

TEST_CASE("types, dimensions and defaults have their numbers") {
  CHECK(spirv::boolean.opcode == spv::OpTypeBool);
  CHECK(spirv::int32.opcode == spv::OpTypeInt);
  CHECK(spirv::float32.opcode == spv::OpTypeFloat);
  CHECK(spirv::atomic_instruction{}.storage_class == spv::StorageClassStorageBuffer);
  CHECK(spirv::atomic_instruction{}.scope == spv::ScopeDevice);
  CHECK(spirv::subgroup_instruction{}.scope == spv::ScopeSubgroup);
  CHECK(spirv::image_instruction{}.dim == spv::Dim2D);

  using enum wave::dim;
  // Plain, arrayed, multisampled, and both.
  const std::map<spv::Dim, std::array<wave::dim, 4>> dims{
      {spv::Dim1D, {d1, d1_array, any, any}},     {spv::Dim2D, {d2, d2_array, d2_ms, d2_ms_array}},
      {spv::Dim3D, {d3, any, any, any}},          {spv::DimCube, {cube, cube_array, any, any}},
      {spv::DimRect, {rect, any, any, any}},      {spv::DimBuffer, {buffer, any, any, any}},
      {spv::DimSubpassData, {any, any, any, any}}};
  for (const auto& [number, expected] : dims) {
    for (std::size_t i = 0; i < 4; ++i) CHECK(spirv::dim_of(number, i % 2 != 0, i >= 2) == expected[i]);
  }
}

TEST_CASE("memory semantics give their order, whatever the other bits") {
  const std::map<std::uint32_t, std::memory_order> orders{
      {spv::MemorySemanticsMaskNone, std::memory_order_relaxed},
      {spv::MemorySemanticsAcquireMask, std::memory_order_acquire},
      {spv::MemorySemanticsReleaseMask, std::memory_order_release},
      {spv::MemorySemanticsAcquireReleaseMask, std::memory_order_acq_rel},
      {spv::MemorySemanticsSequentiallyConsistentMask, std::memory_order_seq_cst}};
  for (const auto& [semantics, order] : orders) {
    CHECK(spirv::memory_order_of(semantics) == order);
    CHECK(spirv::memory_order_of(semantics | 0xFFC0) == order);
  }
}

}  // namespace
}  // namespace test
