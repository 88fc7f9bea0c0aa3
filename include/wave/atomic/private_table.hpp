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

/// Decides when a cache is worth its lookups. After a trial with few hits the cache rests, twice as long each
/// time.
class cache_trials {
 public:
  static constexpr std::int64_t trial_lanes = 1 << 14;

  std::int64_t hits = 0;
  std::int64_t evictions = 0;

  /// Ends a trial. Returns how many lanes to rest for.
  WAVE_INLINE std::int64_t verdict() {
    constexpr std::int64_t hits_per_eviction = 6;
    constexpr std::int64_t longest_rest = 32 * trial_lanes;
    const bool paid = hits >= hits_per_eviction * evictions + trial_lanes / 8;
    rest_ = paid ? 0 : HWY_MIN(2 * rest_ + trial_lanes, longest_rest);
    hits = evictions = 0;
    return rest_;
  }

 private:
  std::int64_t rest_ = 0;
};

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
    plan_.lines =
        HWY_MIN((begin % line_bytes + bytes + line_bytes - 1) / line_bytes, std::size_t{UINT32_MAX});
    const std::size_t table_bytes = plan_.lines * line_bytes;
    if (table_bytes <= budget) {
      // An odd number of lines apart, or the same cell of two replicas could look like one address.
      const std::size_t step = table_bytes | line_bytes;
      if (bytes <= most_replicated_bytes && replicas * step <= budget) plan_.replica_step = step;
      plan_.private_lines = plan_.lines + (replicas - 1) * plan_.replica_step / line_bytes;
    } else if (const std::size_t most = budget / (line_bytes + sizeof(slot)); most > 0) {
      plan_.private_lines = plan_.slots = std::size_t{1} << highest_lane(most);
    }
    if (plan_.private_lines != 0) {
      const std::size_t tag_lines = (plan_.slots * sizeof(slot) + line_bytes - 1) / line_bytes;
      plan_.memory = std::aligned_alloc(line_bytes, (plan_.private_lines + tag_lines) * line_bytes);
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
    if (phase_ == phase::copying || phase_ == phase::caching) {
      for (const int lane : lanes_in{on}) {
        const std::uintptr_t address = base + index[lane] * stride;
        if (held_type* found = find_line(address, 1)) {
          held_type& cell = found[address % line_bytes / sizeof(T)];
          cell = combine(Op{}, cell, value[lane]);
          on ^= std::uint64_t{1} << lane;
        }
      }
    }
    for (const int lane : lanes_in{on}) queue_.push_cell(base + index[lane] * stride, value[lane]);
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
      for (std::size_t i = 0; i < plan_.slots; ++i) evict(i);
    }
    queue_.drain();
    go_idle();
  }

 private:
  enum class phase { idle, copying, caching, resting };

  /// Lines are numbered from 1, so that 0 is none. A line moves in when it misses twice running, which keeps
  /// out those that are used once.
  struct slot {
    std::uint32_t resident;
    std::uint32_t last_missed;
  };

  /// The memory holds `private_lines` lines and then `slots` slots. Without it, everything is queued.
  struct plan {
    std::uintptr_t begin = 0;
    std::size_t lines = 0;
    std::size_t private_lines = 0;
    std::size_t slots = 0;
    std::size_t replica_step = 0;
    void* memory = nullptr;
  };

  WAVE_INLINE held_type* private_line(std::size_t i) const {
    return static_cast<held_type*>(plan_.memory) + i * per_line;
  }

  WAVE_INLINE slot* slots() const { return reinterpret_cast<slot*>(private_line(plan_.private_lines)); }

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
    const std::size_t price = plan_.slots != 0 ? plan_.slots / 4 : plan_.private_lines;
    enter(phase::idle, plan_.memory != nullptr ? static_cast<std::int64_t>(price) : INT64_MAX);
  }

  WAVE_OUTLINE void next_phase() {
    if (plan_.slots == 0) {
      for (std::size_t i = 0; i < plan_.private_lines; ++i) neutral<Op, line>().store(private_line(i));
      copy_ = {plan_.begin, plan_.lines * line_bytes,
               reinterpret_cast<std::uintptr_t>(plan_.memory) - plan_.begin, plan_.replica_step};
      return enter(phase::copying, INT64_MAX);
    }
    if (phase_ == phase::idle) __builtin_memset(slots(), 0, plan_.slots * sizeof(slot));
    const std::int64_t rest = phase_ == phase::caching ? trials_.verdict() : 0;
    enter(rest != 0 ? phase::resting : phase::caching, rest != 0 ? rest : cache_trials::trial_lanes);
  }

  /// The private line that stands for the one around `address`, if any. `lanes` are about to use it.
  WAVE_INLINE held_type* find_line(std::uintptr_t address, int lanes) {
    const std::size_t number = (address - plan_.begin) / line_bytes;
    if (number >= plan_.lines) return nullptr;
    if (phase_ == phase::copying) return private_line(number);

    // Neighbours stay neighbours, but rows a power of two apart do not collide.
    const std::size_t i = (number + (number >> 10) * 0x9E35) & (plan_.slots - 1);
    const auto name = static_cast<std::uint32_t>(number + 1);
    slot& place = slots()[i];
    if (place.resident == name) {
      trials_.hits += lanes;
      return private_line(i);
    }
    if (std::exchange(place.last_missed, name) != name) return nullptr;
    trials_.evictions += place.resident != 0;
    evict(i);
    place = {name, 0};
    neutral<Op, line>().store(private_line(i));
    return private_line(i);
  }

  WAVE_INLINE void evict(std::size_t i) {
    const std::size_t name = slots()[i].resident;
    if (name != 0) queue_.push_line(plan_.begin + (name - 1) * line_bytes, private_line(i));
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
    const std::size_t step = plan_.replica_step / line_bytes;
    for (std::size_t i = 0; i < plan_.lines; ++i) {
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
