// Pairs a wave atomic with the loop that CPU shader runtimes emit for it. Both take per-lane indices and a
// mask known only at run time, check bounds, and store every old value.
#pragma once

#include <atomic>
#include <bit>
#include <limits>
#include <memory>
#include <span>
#include <wave/wave.hpp>

#include "../harness/suite.hpp"
#include "../harness/threads.hpp"
#include "workload.hpp"

namespace bench::atomics {

inline constexpr auto relaxed = std::memory_order_relaxed;

/// No variation may be much slower than the loop.
inline constexpr double keeps_up = 0.9;

// An operation has a `name`, a `call` for a wave and a `lane` for the loop, both inlined into their kernels.
// These bases give it its inputs.

/// Small whole numbers, so that float sums are exact in any order.
struct small_operands {
  static constexpr const char* baseline = "atomic_ref loop";
  static constexpr std::uint32_t first_value = 0;
  static std::uint32_t operand(std::uint32_t noise, std::uint32_t /*wave_noise*/, std::uint32_t /*lane*/) {
    return 1 + noise % 16;
  }
};

/// Depths: each wave is a gently sloping surface at a random distance.
struct depth_operands {
  static constexpr const char* baseline = "atomic_ref loop";
  static constexpr std::uint32_t first_value = 1 << 21;
  static std::uint32_t operand(std::uint32_t /*noise*/, std::uint32_t wave_noise, std::uint32_t lane) {
    return wave_noise % (1 << 20) + (wave_noise >> 31 != 0 ? lane : 64 - lane);
  }
};

/// Replaces the cell by `update(cell)` and returns what it held.
template <class T>
T exchange_loop(T& cell, auto update) {
  const std::atomic_ref<T> shared{cell};
  T old = shared.load(relaxed);
  while (!shared.compare_exchange_weak(old, update(old), relaxed)) {
  }
  return old;
}

struct add : small_operands {
  static constexpr const char* name = "add";
  HWY_INLINE static auto call(const auto&... arguments) { return wave::atomic_add(arguments...); }
  template <class T>
  static T lane(T& cell, T value) {
    return std::atomic_ref{cell}.fetch_add(value, relaxed);
  }
};

struct min : depth_operands {
  static constexpr const char* name = "min";
  HWY_INLINE static auto call(const auto&... arguments) { return wave::atomic_min(arguments...); }
  template <class T>
  static T lane(T& cell, T value) {
    return exchange_loop(cell, [value](T old) { return std::min(old, value); });
  }
};

/// What a kernel reads and writes. Passed by value, so that no atomic forces its pointers to be reloaded.
template <class T>
struct arrays {
  std::span<T> table;
  const std::uint32_t* index;
  const T* value;
  T* old;
  std::span<const std::uint64_t> masks;  ///< One per wave.
};

template <class T>
using kernel = void (*)(arrays<T>);

template <class Op, class T, int N, class Memory = wave::buffer<T>>
void wave_kernel(arrays<T> data) {
  const Memory memory{data.table};
  std::size_t first = 0;
  for (const std::uint64_t active : data.masks) {
    const auto index = wave::varying<std::uint32_t, N>::load(data.index + first);
    const auto value = wave::varying<T, N>::load(data.value + first);
    Op::call(memory[index], value, wave::mask<N>::from_bits(active)).store(data.old + first);
    first += N;
  }
}

template <class Op, class T, int N>
void loop_kernel(arrays<T> data) {
  std::size_t first = 0;
  for (const std::uint64_t active : data.masks) {
    for (std::uint64_t left = active; left != 0; left &= left - 1) {
      const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(left));
      const std::uint32_t index = data.index[i];
      data.old[i] = index < data.table.size() ? Op::lane(data.table[index], data.value[i]) : T{};
    }
    first += N;
  }
}

/// The part of a case that is compiled: two kernels that do the same.
template <class T>
struct contest {
  std::string operation;
  std::string baseline;
  std::size_t wave_size;
  kernel<T> with_wave;
  kernel<T> with_loop;
  std::uint32_t first_value;
  decltype(&small_operands::operand) operand;
};

template <class Op, class T, int N, class Memory = wave::buffer<T>>
contest<T> make_contest(kernel<T> with_wave = wave_kernel<Op, T, N, Memory>) {
  return {Op::name, Op::baseline, N, with_wave, loop_kernel<Op, T, N>, Op::first_value, Op::operand};
}

template <class T>
class storage {
 public:
  storage(const contest<T>& sides, const shape& job)
      : wave_size_{sides.wave_size},
        threads_{job.threads},
        first_value_{static_cast<T>(sides.first_value)},
        table_(job.cells) {
    std::mt19937 random;
    index_ = make_indices(job, wave_size_, random);
    masks_ = make_masks(job, wave_size_, random);
    const auto noise = [&random] { return static_cast<std::uint32_t>(random()); };
    for (std::size_t w = 0; w < masks_.size(); ++w) {
      const std::uint32_t wave_noise = noise();
      for (std::uint32_t lane = 0; lane < wave_size_; ++lane) {
        value_.push_back(static_cast<T>(sides.operand(noise(), wave_noise, lane)));
      }
    }
    old_.resize(value_.size());
  }

  void reset() { std::ranges::fill(table_, first_value_); }

  void run(kernel<T> pass) {
    const std::size_t waves = masks_.size() / static_cast<std::size_t>(threads_);
    on_threads(threads_, [&](int thread) {
      const std::size_t first_wave = waves * static_cast<std::size_t>(thread);
      const std::size_t first = first_wave * wave_size_;
      pass({table_, &index_[first], &value_[first], &old_[first], {&masks_[first_wave], waves}});
    });
  }

  /// Old values depend on how threads interleave, so they count only on one thread.
  std::uint64_t result() const { return threads_ == 1 ? digest(table_, old_) : digest(table_); }

 private:
  std::size_t wave_size_;
  int threads_;
  T first_value_;
  std::vector<T> table_;
  std::vector<std::uint32_t> index_;
  std::vector<T> value_;
  std::vector<T> old_;
  std::vector<std::uint64_t> masks_;
};

enum class runs_in { every_run, sweep };

template <class T>
void add_case(suite& cases, const contest<T>& sides, const shape& job, double goal, runs_in when) {
  const char* kind = !std::is_integral_v<T> ? "/f" : std::is_signed_v<T> ? "/i" : "/u";
  const std::string name = sides.operation + "/" + to_string(job.addresses) + kind +
                           std::to_string(8 * sizeof(T)) + "/N=" + std::to_string(sides.wave_size) +
                           job.variation(sizeof(T));
  const auto prepare = [sides, job] {
    const auto data = std::make_shared<storage<T>>(sides, job);
    return trial{.lanes = lanes_per_pass,
                 .reset = [data] { data->reset(); },
                 .wave = [data, pass = sides.with_wave] { data->run(pass); },
                 .baseline = [data, pass = sides.with_loop] { data->run(pass); },
                 .result = [data] { return data->result(); }};
  };
  const label about{
      .name = name, .baseline = sides.baseline, .goal = goal, .sweep_only = when == runs_in::sweep};
  cases.push_back({about, prepare});
}

}  // namespace bench::atomics
