// How the caller describes an image's memory, and the checks that turn that into a descriptor.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "wave/core/refuse.hpp"
#include "wave/image/descriptor.hpp"

namespace wave {
namespace common_detail {

/// Takes an int as readily as a size_t, which braces would refuse to narrow, and keeps a negative one for the
/// error message.
struct any_integer {
  long long value;

  template <integer_lane I>
  WAVE_ANY_TARGET constexpr any_integer(I number) : value(static_cast<long long>(number)) {}
  WAVE_ANY_TARGET constexpr operator long long() const { return value; }
};

}  // namespace common_detail

/// Sizes are in texels and pitches in bytes. A pitch of 0 packs tightly: rows, then slices, then samples.
struct image_layout {
  common_detail::any_integer width = 0;
  common_detail::any_integer height = 1;
  common_detail::any_integer depth = 1;
  common_detail::any_integer layers = 1;  ///< six for each cube; dim::cube may leave it out
  common_detail::any_integer samples = 1;
  common_detail::any_integer row_pitch = 0;
  common_detail::any_integer slice_pitch = 0;  ///< between depth slices, layers or faces
  common_detail::any_integer sample_pitch = 0;
};

namespace common_detail {

/// Whether storage with elements of E suits the format: bytes, its channel type, or one word or struct per
/// texel.
template <class E>
WAVE_ANY_TARGET constexpr bool stores_texels(const format_info& row) {
  const bool is_channel = sizeof(E) == row.alignment;
  if constexpr (std::same_as<E, std::byte> || std::same_as<E, char> || std::same_as<E, unsigned char>) {
    return true;
  } else if constexpr (float_lane<E>) {
    return is_channel && row.encoding == encoding::sfloat;
  } else if constexpr (!integer_lane<E>) {
    return std::is_trivially_copyable_v<E> && sizeof(E) == row.bytes;
  } else {
    const bool is_signed = row.encoding == encoding::snorm || row.encoding == encoding::sint;
    if (std::is_unsigned_v<E> && row.channels > 1 && sizeof(E) == row.bytes) return true;
    // Halves are often kept as their bits.
    return is_channel && std::is_signed_v<E> == is_signed &&
           (row.encoding != encoding::sfloat || sizeof(E) == 2);
  }
}

template <class E>
inline constexpr format_set formats_stored_in = formats_where(stores_texels<E>);

struct layout_axis {
  const char* name;
  long long size;
  bool allowed;
  const char* pitch_name;
  long long pitch;
};

// The functions below are static for the reason that `refuse` is.

/// Checks one axis on its own, and gives it a pitch if it has none.
[[maybe_unused]] static void check_axis(layout_axis& axis, const layout_axis& inner, const format_info& texel,
                                        const dim_info& shape) {
  if (!axis.allowed && axis.size != 1) {
    refuse("wave: a dim::%s image has no %s, but it is set to %lld", shape.name, axis.name, axis.size);
  }
  if (axis.size < 1 || axis.size > most_texels) {
    refuse("wave: an image's %s must be from 1 to %u, not %lld", axis.name, most_texels, axis.size);
  }
  if (axis.pitch < 0 || axis.pitch % texel.alignment != 0) {
    refuse("wave: the %s of an %s image must be a positive multiple of %d bytes, not %lld", axis.pitch_name,
           texel.name, texel.alignment, axis.pitch);
  }
  if (axis.pitch == 0 && __builtin_mul_overflow(inner.size, inner.pitch, &axis.pitch)) {
    refuse("wave: an image with %s %lld and %s %lld cannot fit in memory", inner.name, inner.size,
           inner.pitch_name, inner.pitch);
  }
}

/// The bytes from the first texel to the end of the last. Axes may nest in any order, but not overlap.
[[maybe_unused]] static long long checked_span(const layout_axis (&axes)[axis_count]) {
  long long span = axes[0].size * axes[0].pitch;
  for (unsigned left = 0b1110; left != 0;) {
    int next = __builtin_ctz(left);
    for (int i = next; i < axis_count; ++i) {
      if ((left >> i & 1) != 0 && axes[i].pitch < axes[next].pitch) next = i;
    }
    left ^= 1U << next;
    const layout_axis& axis = axes[next];
    if (axis.size > 1 && axis.pitch < span) {
      refuse("wave: texels overlap: %s is %lld bytes, but must step over %lld", axis.pitch_name, axis.pitch,
             span);
    }
    long long steps = 0;
    if (__builtin_mul_overflow(axis.size - 1, axis.pitch, &steps) ||
        __builtin_add_overflow(span, steps, &span)) {
      refuse("wave: an image with %s %lld and %s %lld cannot fit in memory", axis.name, axis.size,
             axis.pitch_name, axis.pitch);
    }
  }
  return span;
}

/// The depth, layers or faces, whichever the dimension has.
[[maybe_unused]] static layout_axis slices_of(const image_layout& layout, const dim_info& shape) {
  const long long layers =
      shape.cube && !shape.arrayed && layout.layers == 1 ? cube_faces : layout.layers.value;
  if (shape.layered() ? layout.depth != 1 : layers != 1) {
    refuse("wave: a dim::%s image has no %s, but it is set to %lld", shape.name,
           shape.layered() ? "depth" : "layers", shape.layered() ? layout.depth.value : layers);
  }
  if (shape.cube && layout.width != layout.height) {
    refuse("wave: a cube's faces must be square, not %lld x %lld", layout.width.value, layout.height.value);
  }
  if (shape.cube && (shape.arrayed ? layers % cube_faces != 0 : layers != cube_faces)) {
    refuse("wave: a dim::%s image has 6 layers for each cube, not %lld in all", shape.name, layers);
  }
  if (shape.layered()) return {"layers", layers, true, "slice_pitch", layout.slice_pitch};
  return {"depth", layout.depth, shape.spatial == 3, "slice_pitch", layout.slice_pitch};
}

struct image_storage {
  const void* data;
  std::size_t count;
  std::size_t element_bytes;
  format_set suits;
};

[[maybe_unused]] static void check_storage(const image_storage& storage, const format_info& texel,
                                           long long span) {
  if (!contains(storage.suits, texel.format)) {
    refuse(
        "wave: the storage's %zu-byte elements are neither bytes nor the channels of %s; if that is meant, "
        "pass std::as_writable_bytes of it",
        storage.element_bytes, texel.name);
  }
  if (storage.count > PTRDIFF_MAX / storage.element_bytes) {
    refuse("wave: %zu elements of %zu bytes cannot fit in memory", storage.count, storage.element_bytes);
  }
  if (const std::size_t bytes = storage.count * storage.element_bytes; static_cast<long long>(bytes) < span) {
    refuse("wave: this %s image needs %lld bytes, but its storage has %zu", texel.name, span, bytes);
  }
  if (storage.data == nullptr) refuse("wave: an image of %lld bytes has a null pointer", span);
  if (reinterpret_cast<std::uintptr_t>(storage.data) % texel.alignment != 0) {
    refuse("wave: the pointer %p is not aligned to %d bytes, as %s needs", storage.data, texel.alignment,
           texel.name);
  }
}

[[maybe_unused, gnu::noinline]] static image_descriptor checked_descriptor(format id, dim kind,
                                                                           const image_storage& storage,
                                                                           const image_layout& layout) {
  const format_info& texel = describe(id);
  const dim_info& shape = info_of(kind);
  if (texel.channels == 0) refuse("wave: %d is not the number of an image format", static_cast<int>(id));
  if (shape.spatial == 0) refuse("wave: %d is not the number of an image dimension", static_cast<int>(kind));

  layout_axis axes[axis_count] = {
      {"width", layout.width, true, "texel size", texel.bytes},
      {"height", layout.height, shape.spatial >= 2, "row_pitch", layout.row_pitch},
      slices_of(layout, shape),
      {"samples", layout.samples, shape.multisampled, "sample_pitch", layout.sample_pitch},
  };
  for (int i = 0; i < axis_count; ++i) check_axis(axes[i], axes[i == 0 ? 0 : i - 1], texel, shape);
  const long long span = checked_span(axes);
  check_storage(storage, texel, span);

  image_descriptor image = null_descriptor;
  image.base = reinterpret_cast<std::uintptr_t>(storage.data);
  image.bytes = static_cast<std::size_t>(span);
  image.format = id;
  image.dim = kind;
  for (int i = 0; i < axis_count; ++i) {
    if (!shape.uses(i)) continue;
    // The layer of a 1D array is its second coordinate.
    const layout_axis& axis = axes[shape.spatial == 1 && i == 1 ? 2 : i];
    image.size[i] = static_cast<std::uint32_t>(axis.size);
    image.pitch[i] = static_cast<std::size_t>(axis.pitch);
  }
  return image;
}

}  // namespace common_detail
}  // namespace wave
