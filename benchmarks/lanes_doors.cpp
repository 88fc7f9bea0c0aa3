// Masked cross-lane calls on one register, called with wave's own types, Highway vectors and xsimd batches.
#include <wave/xsimd.hpp>

#include "lanes/calls.hpp"

namespace bench::lanes {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

struct highway_types {
  static constexpr const char* name = "/highway";

  template <int, class T>
  WAVE_INLINE static auto load(const T* from) {
    return hn::LoadU(hn::ScalableTag<T>{}, from);
  }

  template <int N>
  WAVE_INLINE static auto load_mask(const u32* from) {
    return hn::Eq(load<N>(from), hn::Set(hn::ScalableTag<u32>{}, 1));
  }

  template <class T>
  WAVE_INLINE static void store(hn::Vec<hn::ScalableTag<T>> v, T* to) {
    hn::StoreU(v, hn::ScalableTag<T>{}, to);
  }
};

struct xsimd_types {
  static constexpr const char* name = "/xsimd";

  template <int, class T>
  WAVE_INLINE static auto load(const T* from) {
    return xsimd::batch<T>::load_unaligned(from);
  }

  template <int N>
  WAVE_INLINE static auto load_mask(const u32* from) {
    return load<N>(from) == xsimd::batch<u32>(1);
  }

  template <class T>
  WAVE_INLINE static void store(const xsimd::batch<T>& v, T* to) {
    v.store_unaligned(to);
  }
};

template <class Door, int N>
void add_door(suite& cases) {
  if constexpr (N >= 4) {
    add_all<shape<u32, N, true, Door>>(cases, list<shuffle, shuffle_up, quad_constant, reduce_min,
                                                   inclusive_add, exclusive_float_add, ballot, quad_any>{});
    add_all<shape<u32, N, false, Door>>(cases, list<ddx_fine, compress, mbcnt>{});
  }
}

}  // namespace
}  // namespace bench::lanes

void add_cases(bench::suite& suite) {
  using namespace bench::lanes;
  add_door<own_types, wave::native_lanes>(suite);
  add_door<highway_types, hn::MaxLanes(hn::ScalableTag<u32>{})>(suite);
  add_door<xsimd_types, xsimd::batch<u32>::size>(suite);
}
