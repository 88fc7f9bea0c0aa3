// The four channels of a texel.
#pragma once

#include <concepts>

#include "wave/arch/config.hpp"

namespace wave {

/// Loads give four channels of one type. For a store, each may be lanes or a scalar: rgba{red, 0, 0, 1}.
template <class R, class G = R, class B = R, class A = R>
struct rgba {
  R r;
  G g;
  B b;
  A a;

  /// Channels 0 to 3.
  WAVE_ANY_TARGET constexpr const R& operator[](int channel) const {
    static_assert(std::same_as<rgba, rgba<R>>, "wave: only channels of one type can be indexed");
    return channel == 0 ? r : channel == 1 ? g : channel == 2 ? b : a;
  }

  WAVE_ANY_TARGET constexpr R& operator[](int channel) {
    return const_cast<R&>(static_cast<const rgba&>(*this)[channel]);
  }
};

template <class R, class G, class B, class A>
rgba(R, G, B, A) -> rgba<R, G, B, A>;

}  // namespace wave
