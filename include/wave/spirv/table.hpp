// Look-up: from an instruction to its code, on the best target of the running CPU.
#pragma once

#include <cstdint>
#include <string>

#include "wave/arch/config.hpp"
#include "wave/core/refuse.hpp"
#include "wave/spirv/decode.hpp"

#include <hwy/targets.h>

/// The Highway targets that tables hold code for. HWY_DISABLED_TARGETS and HWY_COMPILE_ONLY_STATIC trim them.
#if defined(HWY_TARGET_INCLUDE)
#define WAVE_SPIRV_TARGETS (HWY_TARGETS)
#else
#define WAVE_SPIRV_TARGETS \
  (HWY_STATIC_TARGET | ((HWY_TARGETS) & (HWY_STATIC_TARGET - 1) & (HWY_SSE4 | HWY_AVX2 | HWY_AVX3)))
#endif

namespace wave::spirv {
namespace detail {

/// target_code.hpp specialises this for each target that it is compiled for.
template <std::int64_t Target>
struct code_for;

}  // namespace detail

/// Finds the code of instructions. Only the kinds of instruction that a program looks up are compiled, and
/// only for the wave sizes and the scalar widths that it names here, each joined with `|`:
///
///     const wave::spirv::table<32 | 64> table;
///     const auto add = table.find(wave::spirv::atomic_instruction{234, wave::spirv::int32, 32});
///
/// The functions stay valid after the table is gone, and any thread may call them.
template <unsigned WaveSizes, unsigned Widths = 8 | 16 | 32 | 64, std::int64_t Targets = WAVE_SPIRV_TARGETS>
class table {
  static_assert(WaveSizes != 0 && (WaveSizes & ~(4U | 8 | 16 | 32 | 64)) == 0,
                "wave: a table's wave sizes are some of 4, 8, 16, 32 and 64, as in table<32 | 64>");
  static_assert(Widths != 0 && (Widths & ~(8U | 16 | 32 | 64)) == 0,
                "wave: a table's widths are some of 8, 16, 32 and 64, as in table<32, 16 | 32>");

 public:
  /// Takes the best target that the CPU runs among `allowed`, a set of Highway's HWY_AVX2 and the like. The
  /// target of the compiler's own flags is the last resort.
  WAVE_ANY_TARGET explicit table(std::int64_t allowed = ~std::int64_t{0}) : target_(HWY_STATIC_TARGET) {
    if constexpr (Targets != HWY_STATIC_TARGET) {
      const std::int64_t usable = hwy::SupportedTargets() & Targets & allowed;
      if (usable != 0) target_ = usable & -usable;
    }
  }

  WAVE_ANY_TARGET const char* target_name() const { return hwy::TargetName(target_); }

  /// For an unknown or invalid combination, these throw std::invalid_argument with a text that names it.
  /// Given `error`, they put the text there and return null instead.
  WAVE_ANY_TARGET atomic_function find(const atomic_instruction& asked, std::string* error = nullptr) const {
    return look_up<atomic_function>(asked, error);
  }

  WAVE_ANY_TARGET subgroup_function find(const subgroup_instruction& asked,
                                         std::string* error = nullptr) const {
    return look_up<subgroup_function>(asked, error);
  }

  WAVE_ANY_TARGET subgroup_function find(const amd_ballot_instruction& asked,
                                         std::string* error = nullptr) const {
    return look_up<subgroup_function>(asked, error);
  }

  WAVE_ANY_TARGET image_function find(const image_instruction& asked, std::string* error = nullptr) const {
    return look_up<image_function>(asked, error);
  }

 private:
  template <class Function, class Instruction>
  Function look_up(const Instruction& asked, std::string* error) const {
    const detail::decoded decoded = detail::decode(asked);
    const char* problem = decoded.problem;
    if (problem == nullptr && (asked.wave_size & WaveSizes) == 0)
      problem = "this wave size is not among the table's template arguments";
    if (problem == nullptr && (decoded.width & ~Widths) != 0)
      problem = "this width is not among the table's template arguments";
    if (problem == nullptr) return choose<Function, Targets, WaveSizes>(decoded, asked.wave_size);

    const detail::description described = detail::describe(asked);
    if (error == nullptr) common_detail::refuse("wave: %s: %s", described.text, problem);
    error->assign("wave: ").append(described.text).append(": ").append(problem);
    return nullptr;
  }

  /// Narrows both sets to one member.
  template <class Function, std::int64_t TargetsLeft, unsigned SizesLeft>
  WAVE_ANY_TARGET Function choose(const detail::decoded& decoded, std::uint32_t wave_size) const {
    constexpr std::int64_t target = TargetsLeft & -TargetsLeft;
    constexpr unsigned size = SizesLeft & (0 - SizesLeft);
    if constexpr (TargetsLeft != target) {
      if (target_ != target) return choose<Function, TargetsLeft - target, SizesLeft>(decoded, wave_size);
    }
    if constexpr (SizesLeft != size) {
      if (wave_size != size) return choose<Function, target, SizesLeft - size>(decoded, wave_size);
    }
    return detail::code_for<target>::template choose<Function, static_cast<int>(size), Widths>(decoded);
  }

  std::int64_t target_;
};

}  // namespace wave::spirv
