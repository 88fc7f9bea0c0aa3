// Where an accumulator combines updates: a whole copy of a table that fits its budget, or else a cache of the
// table's busiest lines. Whatever is not combined here goes to the write queue.
#if defined(WAVE_ATOMIC_PRIVATE_TABLE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_ATOMIC_PRIVATE_TABLE_HPP
#undef WAVE_ATOMIC_PRIVATE_TABLE_HPP
#else
#define WAVE_ATOMIC_PRIVATE_TABLE_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "wave/atomic/write_queue.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Clearing and reading back the private memory costs in proportion to its size. So it stays idle, and every
/// update is queued, until there have been enough since the last flush to pay for that.
template <class Op, class T>
class private_table {
  using form = held<Op, T>;
  using line = typename form::line;
  static constexpr int per_line = form::per_line;

 public:
  using held_type = typename form::type;

  /// Lanes take turns among this many copies of a tiny table, so that runs of one cell do not wait for each
  /// other's stores.
  static constexpr int replicas = 4;

  /// What the inline path needs. The shared memory from `begin` is mirrored at `begin + shift`.
  struct copy_layout {
    std::uintptr_t begin = 0;
    std::size_t bytes = 0;  // 0 unless the copy is in use
    std::uintptr_t shift = 0;
    std::size_t replica_step = 0;  // 0 if there is only one
  };

  private_table(std::uintptr_t begin, std::size_t bytes, std::size_t budget) {
    constexpr std::size_t most_replicated_bytes = 4096;
    plan_.begin = begin / line_bytes * line_bytes;
    plan_.lines = (begin % line_bytes + bytes + line_bytes - 1) / line_bytes;
    const std::size_t room = budget / line_bytes - (budget >= line_bytes);  // less a line, to align them
    const std::size_t most_slots = room * line_bytes / (line_bytes + line_directory::bytes_per_slot);
    if (plan_.lines <= room) {
      // An odd number of lines apart, or the CPU could take the same cell of two replicas for one address.
      const std::size_t step = plan_.lines | 1;
      if (bytes <= most_replicated_bytes && replicas * step <= room) plan_.replica_lines = step;
      allocate(plan_.lines + (replicas - 1) * plan_.replica_lines, 0);
    } else if (most_slots >= 2) {
      plan_.cache.bits = highest_lane(most_slots);
      allocate(plan_.cache.slots(), plan_.cache.slots());
    }
    go_idle();
  }

  private_table(private_table&& other) noexcept { take(other); }

  private_table& operator=(private_table&& other) noexcept {
    if (this != &other) {
      release();
      take(other);
    }
    return *this;
  }

  ~private_table() { release(); }

  WAVE_INLINE const copy_layout& copy() const { return copy_; }

  /// Lane i of `on` updates the cell at base + index[i] * stride.
  template <class Index>
  WAVE_OUTLINE void hold_cells(std::uintptr_t base, std::size_t stride, const Index* index,
                               const held_type* value, std::uint64_t on) {
    count(on);
    if (phase_ == phase::caching) on = hold_hits(base, stride, index, value, on);
    if (phase_ == phase::caching || phase_ == phase::copying) {
      for (const int lane : lanes_in{on}) {
        const std::uintptr_t address = base + index[lane] * stride;
        if (held_type* found = find_line(address, 1)) {
          combine_into(found[address % line_bytes / sizeof(T)], value[lane]);
          on ^= std::uint64_t{1} << lane;
        }
      }
    }
    queue_.push_cells(base, stride, index, value, on);
  }

  /// Lane i of `on` updates cell i from `start`. `value` is neutral in the other lanes.
  template <int N>
  WAVE_INLINE void hold_span(std::uintptr_t start, const varying<held_type, N>& value, std::uint64_t on) {
    held_type padded[static_cast<std::size_t>(per_line + N + per_line)];
    neutral<Op, line>().store(padded);
    value.store(padded + per_line);
    neutral<Op, line>().store(padded + per_line + N);
    if (on != 0) hold_padded_span(start, padded + per_line, on);
  }

  WAVE_OUTLINE void flush() {
    if (phase_ == phase::copying) {
      commit_copy();
    } else if (phase_ != phase::idle) {
      for (std::size_t i = 0; i < plan_.private_lines; ++i) evict(i);
    }
    queue_.drain();
    go_idle();
  }

 private:
  enum class phase { idle, copying, caching, resting };

  /// Without memory, everything is queued.
  struct plan {
    std::uintptr_t begin = 0;
    std::size_t lines = 0;
    std::size_t replica_lines = 0;
    void* memory = nullptr;
    held_type* first_private = nullptr;
    std::size_t private_lines = 0;
    line_directory cache;
  };

  /// With malloc, which hands a freed block out again. aligned_alloc often takes fresh pages instead.
  WAVE_INLINE void allocate(std::size_t lines, std::size_t slots) {
    plan_.memory = std::malloc((lines + 1) * line_bytes + slots * line_directory::bytes_per_slot);
    if (plan_.memory == nullptr) return;
    plan_.first_private =
        reinterpret_cast<held_type*>((reinterpret_cast<std::uintptr_t>(plan_.memory) | (line_bytes - 1)) + 1);
    plan_.private_lines = lines;
    plan_.cache.resident = reinterpret_cast<std::uintptr_t*>(private_line(lines));
    plan_.cache.last_missed = reinterpret_cast<std::uint32_t*>(plan_.cache.resident + slots);
  }

  WAVE_INLINE bool has_cache() const { return plan_.cache.bits != 0; }
  WAVE_INLINE held_type* private_line(std::size_t i) const { return plan_.first_private + i * per_line; }
  WAVE_INLINE static void combine_into(held_type& cell, held_type value) {
    cell = combine(Op{}, cell, value);
  }

  WAVE_INLINE void count(std::uint64_t lanes) {
    lanes_left_ -= count_lanes(lanes);
    if (HWY_UNLIKELY(lanes_left_ < 0)) next_phase();
  }

  WAVE_INLINE void enter(phase next, std::int64_t lanes) {
    phase_ = next;
    lanes_left_ = lanes;
  }

  WAVE_INLINE void go_idle() {
    copy_ = {};
    trials_ = {};
    const std::size_t price = plan_.private_lines / (has_cache() ? 4 : 1);
    enter(phase::idle, plan_.memory != nullptr ? static_cast<std::int64_t>(price) : INT64_MAX);
  }

  WAVE_OUTLINE void next_phase() {
    if (!has_cache()) {
      for (std::size_t i = 0; i < plan_.private_lines; ++i) neutral<Op, line>().store(private_line(i));
      copy_ = {plan_.begin, plan_.lines * line_bytes,
               reinterpret_cast<std::uintptr_t>(plan_.first_private) - plan_.begin,
               plan_.replica_lines * line_bytes};
      return enter(phase::copying, INT64_MAX);
    }
    if (phase_ == phase::idle) plan_.cache.clear();
    const std::int64_t rest = phase_ == phase::caching ? trials_.verdict() : 0;
    enter(rest != 0 ? phase::resting : phase::caching, rest != 0 ? rest : cache_trials::trial_lanes);
  }

  /// Serves the lanes whose lines are in the cache, and returns the others. With no branch on a hit, many
  /// lookups are in flight at once.
  template <class Index>
  WAVE_INLINE std::uint64_t hold_hits(std::uintptr_t base, std::size_t stride, const Index* index,
                                      const held_type* value, std::uint64_t on) {
    const line_directory cache = plan_.cache;
    const auto lines = reinterpret_cast<std::uintptr_t>(plan_.first_private);
    std::uintptr_t cell[64];
    std::uint64_t hit = 0;
    for (std::uint64_t left = on; left != 0; left &= left - 1) {
      const int lane = lowest_lane(left);
      const std::uintptr_t address = base + index[lane] * stride;
      const std::size_t slot = cache.slot_of(address / line_bytes);
      hit |= std::uint64_t{cache.resident[slot] == address / line_bytes} << lane;
      cell[lane] = lines + slot * line_bytes + address % line_bytes;
    }
    for (const int lane : lanes_in{hit}) private_access::apply(Op{}, cell[lane], value[lane]);
    trials_.hits += count_lanes(hit);
    return on ^ hit;
  }

  /// The private line that stands for the one around `address`, if any. `lanes` are about to use it.
  WAVE_INLINE held_type* find_line(std::uintptr_t address, int lanes) {
    if (phase_ == phase::copying) {
      const std::size_t i = (address - plan_.begin) / line_bytes;
      return i < plan_.lines ? private_line(i) : nullptr;
    }
    const std::uintptr_t number = address / line_bytes;
    const std::size_t slot = plan_.cache.slot_of(number);
    if (plan_.cache.resident[slot] == number) {
      trials_.hits += lanes;
    } else if (plan_.cache.admits(slot, number)) {
      ++trials_.moves;
      evict(slot);
      plan_.cache.resident[slot] = number;
      neutral<Op, line>().store(private_line(slot));
    } else {
      return nullptr;
    }
    return private_line(slot);
  }

  WAVE_INLINE void evict(std::size_t slot) {
    const std::uintptr_t number = plan_.cache.resident[slot];
    if (number != 0) queue_.push_line(number * line_bytes, private_line(slot));
  }

  WAVE_OUTLINE void hold_padded_span(std::uintptr_t start, const held_type* value, std::uint64_t on) {
    count(on);
    const bool looks = phase_ == phase::copying || phase_ == phase::caching;
    while (on != 0) {
      const int lane = lowest_lane(on);
      const std::uintptr_t address = start + static_cast<unsigned>(lane) * sizeof(T);
      const int first = lane - static_cast<int>(address % line_bytes / sizeof(T));
      const std::uint64_t here = on & first_bits(first + per_line);
      on ^= here;
      if (held_type* found = looks ? find_line(address, count_lanes(here)) : nullptr) {
        combine(Op{}, line::load(found), line::load(value + first)).store(found);
      } else {
        queue_.push_line(address / line_bytes * line_bytes, value + first);
      }
    }
  }

  WAVE_INLINE void commit_copy() {
    constexpr std::size_t ahead = 8;
    const std::size_t step = plan_.replica_lines;
    // Threads that finish together start at different lines, or they would fight over each in turn.
    const std::size_t start =
        (reinterpret_cast<std::uintptr_t>(plan_.memory) * 0x9E3779B97F4A7C15 >> 32) % HWY_MAX(plan_.lines, 1);
    for (std::size_t done = 0; done < plan_.lines; ++done) {
      const std::size_t i = start + done < plan_.lines ? start + done : start + done - plan_.lines;
      if (i + ahead < plan_.lines) write_queue<Op, T>::prefetch(plan_.begin + (i + ahead) * line_bytes);
      for (std::size_t other = i + step; step != 0 && other < plan_.private_lines; other += step) {
        combine(Op{}, line::load(private_line(i)), line::load(private_line(other))).store(private_line(i));
      }
      write_queue<Op, T>::commit_line(plan_.begin + i * line_bytes, private_line(i));
    }
  }

  WAVE_INLINE void release() {
    flush();
    std::free(plan_.memory);
  }

  WAVE_INLINE void take(private_table& other) {
    other.flush();
    plan_ = std::exchange(other.plan_, {});
    other.go_idle();
    go_idle();
  }

  copy_layout copy_;
  plan plan_;
  phase phase_ = phase::idle;
  std::int64_t lanes_left_ = 0;  // in this phase
  cache_trials trials_;
  write_queue<Op, T> queue_;
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
