// What a kernel sees: its workgroup, and the invocations of each wave in it.
#if defined(WAVE_DISPATCH_WORKGROUP_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_DISPATCH_WORKGROUP_HPP
#undef WAVE_DISPATCH_WORKGROUP_HPP
#else
#define WAVE_DISPATCH_WORKGROUP_HPP
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/dispatch/scratch.hpp"
#include "wave/memory/cells.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE {

/// The N invocations of one wave. In lanes that are not active every id is ~0u, which is out of bounds.
template <int N>
struct invocations {
  xyz<varying<std::uint32_t, N>> global_id;  ///< gl_GlobalInvocationID
  xyz<varying<std::uint32_t, N>> local_id;   ///< gl_LocalInvocationID
  varying<std::uint32_t, N> local_index;     ///< gl_LocalInvocationIndex: x runs fastest
  mask<N> active;
  std::uint64_t active_bits;  ///< active.bits(), at no cost
  std::uint32_t wave_index;   ///< gl_SubgroupID

  /// Lane 0's number when the groups are laid end to end, which in one dimension is its global_id.x.
  std::uint64_t first_index;

  /// A ref to the elements with these lanes' numbers: in one dimension, a quicker items[global_id.x].
  template <class T, scope Scope>
  WAVE_INLINE auto own(const detail::view<T, Scope>& items) const {
    auto elements = items.template run<N>(first_index);
    elements.index.inside &= active_bits;
    // Later waves will want what follows, and Zen 5's own prefetcher falls behind unaligned 64-byte loads.
    constexpr std::size_t ahead = 32 * detail::line_bytes;
    const std::uintptr_t later = elements.base + first_index * sizeof(T) + ahead;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < N * sizeof(T) / detail::line_bytes; ++i)
      __builtin_prefetch(reinterpret_cast<const void*>(later + i * detail::line_bytes));
    return elements;
  }
};

/// A value for each invocation of a group that lasts from one for_each_wave to the next. Lanes is a varying
/// or a mask.
template <class Lanes>
class per_lane_values {
 public:
  WAVE_INLINE explicit per_lane_values(Lanes* waves) : waves_(waves) {}

  WAVE_INLINE Lanes& operator[](const invocations<Lanes::lanes>& w) const { return waves_[w.wave_index]; }

 private:
  Lanes* waves_;
};

namespace detail {

/// The local ids of a group with more than one dimension, so that no wave has to divide.
class local_id_table {
 public:
  local_id_table(const extent& size, std::size_t lanes) {
    if (size.y == 1 && size.z == 1) return;
    const std::size_t padded = (volume(size) + lanes - 1) / lanes * lanes;
    auto* all = memory_.take<std::uint32_t>(3 * padded);
    ids = {all, all + padded, all + 2 * padded};
    for (std::uint32_t z = 0; z < size.z; ++z) {
      for (std::uint32_t y = 0; y < size.y; ++y) {
        for (std::uint32_t x = 0; x < size.x; ++x, ++all) {
          all[0] = x;
          all[padded] = y;
          all[2 * padded] = z;
        }
      }
    }
  }

  xyz<const std::uint32_t*> ids{};  // null in one dimension

 private:
  scratch_memory memory_;
};

struct group_runner;

}  // namespace detail

/// One workgroup. It runs on one thread, one wave after another.
template <int N = native_lanes>
class workgroup {
  using ids = varying<std::uint32_t, N>;

 public:
  xyz<std::uint32_t> id{};  ///< gl_WorkGroupID
  std::uint64_t index = 0;  ///< The same as one number: x runs fastest.
  const extent size;        ///< gl_WorkGroupSize
  const extent groups;      ///< gl_NumWorkGroups
  const std::uint32_t invocation_count;
  const std::uint32_t wave_count;  ///< gl_NumSubgroups
  const int thread_index;          ///< Below thread_count. No two groups with the same one run at once.
  const int thread_count;

  /// `count` zeroed elements that last until the group ends. Each call gives new ones.
  /// Throws std::invalid_argument past max_group_bytes.
  template <class T>
  WAVE_INLINE workgroup_memory<T> shared(std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T>,
                  "wave: shared memory is zeroed and never destroyed; use a number or a plain struct");
    return {scratch_.take<T>(count), count};
  }

  /// values[w] is a varying<T, N>&, or a mask<N>& if T is bool. All start as 0.
  template <class T>
  WAVE_INLINE auto per_lane() {
    if constexpr (std::same_as<T, bool>) {
      return per_lane_values(scratch_.take<mask<N>>(wave_count));
    } else {
      return per_lane_values(scratch_.take<varying<T, N>>(wave_count));
    }
  }

  /// What the lambda `make` returned when this thread first came here. It is destroyed, on that thread,
  /// before dispatch returns: the place for an accumulator.
  template <std::invocable Make>
  WAVE_INLINE auto& per_thread(const Make& make) {
    static_assert(std::is_class_v<Make>,
                  "wave: per_thread tells its objects apart by type; pass it a lambda");
    return objects_.get(make);
  }

  /// Calls body(invocations) for each wave, in order. Between two calls lies a barrier.
  template <std::invocable<const invocations<N>&> Body>
  WAVE_INLINE void for_each_wave(Body&& body) const {
    for_each_wave(invocation_count, body);
  }

  /// The same for a shader's `if (gl_LocalInvocationIndex < count)`. Later waves are skipped.
  template <integer_lane I, std::invocable<const invocations<N>&> Body>
  __attribute__((flatten)) void for_each_wave(I count, Body&& body) const {
    const auto lanes = static_cast<std::uint32_t>(
        count > 0 ? HWY_MIN(static_cast<std::uint64_t>(count), invocation_count) : 0);
    // Flattening inlines the body, so that unused ids cost nothing and full waves need no mask. GCC skips it
    // in a function that is forced inline.
    const origin group{{id.x * size.x, id.y * size.y, id.z * size.z}, index * invocation_count, local_ids_};
    for (std::uint32_t wave = 0; wave < lanes / N; ++wave) body(wave_at(group, wave, all_lanes));
    if (lanes % N != 0) body(wave_at(group, lanes / N, mask<N>::first(lanes % N)));
  }

  /// The same for a shader's `if (gl_GlobalInvocationID.x < count)`, where the last group hangs over the end
  /// of the data. In more dimensions it counts as first_index does.
  template <integer_lane I, std::invocable<const invocations<N>&> Body>
  WAVE_INLINE void for_each_wave_below(I count, Body&& body) const {
    const std::uint64_t end = count > 0 ? static_cast<std::uint64_t>(count) : 0;
    const std::uint64_t first = index * invocation_count;
    for_each_wave(end > first ? end - first : 0, body);
  }

 private:
  friend detail::group_runner;

  struct origin {
    xyz<std::uint32_t> global_id;
    std::uint64_t index;
    xyz<const std::uint32_t*> local_ids;
  };

  workgroup(const grid& shape, const detail::local_id_table& table, int thread, int threads)
      : size(shape.group_size),
        groups(shape.groups),
        invocation_count(size.x * size.y * size.z),
        wave_count((invocation_count + N - 1) / N),
        thread_index(thread),
        thread_count(threads),
        local_ids_(table.ids) {}

  ~workgroup() {}

  template <class M>
  WAVE_INLINE static invocations<N> wave_at(const origin& group, std::uint32_t wave, const M& active) {
    const std::uint32_t first = wave * N;
    const ids local_index = lane_id<N>() + first;
    const bool flat = group.local_ids.x == nullptr;
    const ids x = flat ? local_index : ids::load(group.local_ids.x + first);
    const ids y = flat ? ids(0) : ids::load(group.local_ids.y + first);
    const ids z = flat ? ids(0) : ids::load(group.local_ids.z + first);
    const auto own = [&](const ids& v) WAVE_LAMBDA { return detail::blend(active, v, ids(~0U)); };
    return {{own(x + group.global_id.x), own(y + group.global_id.y), own(z + group.global_id.z)},
            {own(x), own(y), own(z)},
            own(local_index),
            active,
            detail::active_bits<N>(active),
            wave,
            group.index + first};
  }

  xyz<const std::uint32_t*> local_ids_;
  detail::scratch_memory scratch_;
  detail::thread_objects objects_;
};

}  // namespace wave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
