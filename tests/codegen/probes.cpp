// Calls on one register of 32-bit lanes, for count_instructions.cmake. Loads of constants count too.
#include <cstdint>
#include <wave/xsimd.hpp>

namespace at_most_2 {

template <class V, int A, int B, int C, int D>
V quad_swizzle(V v) {
  return wave::quad_swizzle<A, B, C, D>(v);
}

template <class V, int And, int Or, int Xor>
V masked_swizzle(V v) {
  return wave::masked_swizzle<And, Or, Xor>(v);
}

}  // namespace at_most_2

namespace at_most_5 {

template <class V>
V ddx_fine(V v) {
  return wave::ddx_fine(v);
}

}  // namespace at_most_5

namespace at_most_20 {

template <class V>
V inclusive_add(V v) {
  return wave::inclusive_scan(wave::op::add, v);
}

}  // namespace at_most_20

/// Taking the addresses makes the compiler emit the functions.
template <class V>
struct probes {
  static V (*const all[])(V);
};

template <class V>
V (*const probes<V>::all[])
(V) = {at_most_2::quad_swizzle<V, 1, 0, 3, 2>,
       at_most_2::quad_swizzle<V, 2, 2, 2, 2>,
       at_most_2::quad_swizzle<V, 3, 0, 0, 2>,
       at_most_2::quad_swizzle<V, 1, 2, 3, 0>,
       at_most_2::masked_swizzle<V, 31, 0, 4>,
       at_most_2::masked_swizzle<V, 31, 0, 7>,
       at_most_2::masked_swizzle<V, 31, 0, 15>,
       at_most_2::masked_swizzle<V, 24, 3, 1>,
       at_most_2::masked_swizzle<V, 27, 1, 6>,
       at_most_2::masked_swizzle<V, 0, 5, 0>,
       at_most_5::ddx_fine<V>,
       at_most_20::inclusive_add<V>};

template <class T>
using highway_vector = hwy::HWY_NAMESPACE::Vec<hwy::HWY_NAMESPACE::ScalableTag<T>>;

template struct probes<highway_vector<std::uint32_t>>;
template struct probes<highway_vector<float>>;
template struct probes<xsimd::batch<std::uint32_t>>;
template struct probes<xsimd::batch<float>>;
