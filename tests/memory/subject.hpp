// The typed half of a check against ref_model.hpp: it builds the ref and makes the call.
#pragma once

#include <cstdint>
#include <type_traits>

#include <wave/wave.hpp>

#include "memory/ref_model.hpp"

namespace test {

/// N lanes of T in `Memory`, reached through indices of type Index.
template <class T, int N, form Form = form::indexed, class Index = std::uint32_t,
          template <class> class Memory = wave::buffer>
struct subject {
  using value_type = T;

  struct triple {
    T before, middle, after;
  };

  static auto ref(const ref_call& call) {
    T* const cells = static_cast<T*>(call.memory);
    const std::size_t count = call.bytes / sizeof(T);
    const Memory<T> memory(cells, count);
    const auto* indices = static_cast<const Index*>(call.index);
    const auto index = wave::varying<Index, N>::load(indices);
    if constexpr (Form == form::indexed) return memory[index];
    if constexpr (Form == form::scalar) return memory[indices[0]];
    if constexpr (Form == form::run) return memory.template run<N>(indices[0]);
    if constexpr (Form == form::at_byte) {
      return Memory<std::byte>(static_cast<std::byte*>(call.memory), call.bytes).template at_byte<T>(index);
    }
    if constexpr (Form == form::field) {
      return Memory<triple>(static_cast<triple*>(call.memory), count / 3)[index].field(&triple::middle);
    }
    if constexpr (Form == form::unchecked) return wave::unchecked(cells + count / 2, index);
    if constexpr (Form == form::address) return wave::unchecked<T>(index);
  }

  static wave::varying<T, N> lanes(const void* values) {
    return wave::varying<T, N>::load(static_cast<const T*>(values));
  }

  /// `Body` is a lambda (ref, operand, active, call) that returns the old values.
  template <class Body>
  static void check(action what, Body, model::op op = model::op::exchange) {
    const auto run = [](ref_call& call) {
      const auto target = ref(call);
      call.in_bounds = (wave::mask<N>::full() & target.in_bounds()).bits();
      Body{}(target, lanes(call.operand), wave::mask<N>::from_bits(call.active), call)
          .store(static_cast<T*>(call.old));
    };
    check_against_model({run, model::type_of<T>, model::type_of<Index>, N, Form, what, op});
  }
};

template <class T, int N, form Form = form::indexed, class Index = std::uint32_t>
using workgroup_subject = subject<T, N, Form, Index, wave::workgroup_memory>;

}  // namespace test
