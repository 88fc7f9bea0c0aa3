#include "front_doors/doors.hpp"

namespace test {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Vectors of at most `Bytes` bytes.
template <std::size_t Bytes>
struct highway {
  template <class T>
  using tag = hn::CappedTag<T, Bytes / sizeof(T)>;
  template <class T>
  static constexpr int lanes = hn::MaxLanes(tag<T>{});
  template <class V>
  using lane_of = hn::TFromV<V>;

  template <class T>
  static auto load(const T* from) {
    return hn::LoadU(tag<T>{}, from);
  }
  template <class T>
  static void store(hn::Vec<tag<T>> v, T* to) {
    hn::StoreU(v, tag<T>{}, to);
  }
  template <class T>
  static auto splat(T value) {
    return hn::Set(tag<T>{}, value);
  }
  static auto equal(auto a, auto b) { return hn::Eq(a, b); }
  template <class T>
  static auto ones_where(hn::Mask<tag<T>> m) {
    return hn::IfThenElseZero(m, splat(T{1}));
  }
};

using whole = highway<64>;

TEST_CASE("lane calls take and give Highway vectors") { check_lane_calls<whole>(); }
TEST_CASE("loads and stores take and give Highway vectors") { check_memory_calls<whole>(); }
TEST_CASE("atomics take and give Highway vectors") { check_atomic_calls<whole>(); }
TEST_CASE("counters take Highway masks") { check_counter_and_append<whole>(); }
TEST_CASE("a Highway vector may be part of a register") { check_conversions<highway<8>>(); }

TEST_CASE("the data decides the family of the answer, then the ref, then the mask") {
  constexpr whole::tag<u32> d;
  constexpr int n = whole::lanes<u32>;
  using vector = hn::Vec<whole::tag<u32>>;
  using lanes = wave::varying<u32, n>;
  const auto first = hn::FirstN(d, 1);
  std::vector<u32> cells(n, 5);
  const wave::workgroup_memory memory(cells);

  const lanes by_data = wave::atomic_add(memory[hn::Iota(d, 0)], lanes(1), first);
  const vector by_ref = wave::atomic_add(memory[hn::Iota(d, 0)], 1, wave::mask<n>::first(1));
  const vector by_mask = wave::atomic_add(memory[0], 1, first);
  CHECK((by_data[0] == 5 && hn::GetLane(by_ref) == 6 && hn::GetLane(by_mask) == 7 && cells[0] == 8));
}

}  // namespace
}  // namespace test
