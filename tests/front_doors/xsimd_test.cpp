#include <wave/xsimd.hpp>

#include <algorithm>

#include "front_doors/doors.hpp"

namespace test {
namespace {

template <class Arch>
struct batches {
  template <class T>
  using batch = xsimd::batch<T, Arch>;
  template <class T>
  static constexpr int lanes = batch<T>::size;
  template <class V>
  using lane_of = typename V::value_type;

  template <class T>
  static auto load(const T* from) {
    return batch<T>::load_unaligned(from);
  }
  template <class T>
  static void store(const batch<T>& v, T* to) {
    v.store_unaligned(to);
  }
  template <class T>
  static auto splat(T value) {
    return batch<T>(value);
  }
  static auto equal(const auto& a, const auto& b) { return a == b; }
  template <class T>
  static auto ones_where(const xsimd::batch_bool<T, Arch>& m) {
    // xsimd 8.1's select does not compile for AVX-512 at -O0.
    bool flags[batch<T>::size];
    m.store_unaligned(flags);
    T ones[batch<T>::size];
    std::copy(std::begin(flags), std::end(flags), ones);
    return load(ones);
  }
};

// With no -march flag on x86, a batch spans several of Highway 1.0.3's one-lane registers.
using widest = batches<xsimd::default_arch>;

#ifdef TEST_WIDER_BATCHES
static_assert(widest::lanes<float> == 2 * wave::native_lanes);
#endif

TEST_CASE("lane calls take and give xsimd batches") { check_lane_calls<widest>(); }
TEST_CASE("loads and stores take and give xsimd batches") { check_memory_calls<widest>(); }
TEST_CASE("atomics take and give xsimd batches") { check_atomic_calls<widest>(); }
TEST_CASE("counters take batch_bool") { check_counter_and_append<widest>(); }

#if XSIMD_WITH_AVX2
TEST_CASE("a batch may be narrower than Highway's registers") { check_conversions<batches<xsimd::sse2>>(); }
#endif

}  // namespace
}  // namespace test
