// Inputs for the image benchmarks. Coordinates come in arrays, as they do in a shader runtime, so that
// neither side can know at compile time where lanes point or that they are in bounds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <vector>
#include <wave/wave.hpp>

#include "../harness/suite.hpp"

namespace bench::images {

enum class pattern { rows, quads, scattered, one_texel };

inline std::string to_string(pattern texels) {
  constexpr std::array names{"rows", "quads", "scattered", "one_texel"};
  return names.at(static_cast<std::size_t>(texels));
}

struct shape {
  wave::format format;
  pattern texels;
  std::size_t wave_size;
  std::uint32_t width = 64;  ///< A pass has a lane for each texel. By default all its data fits the L1 cache.
  std::uint32_t height = 8;
  unsigned percent_active = 100;
  bool mixed_images = false;  ///< Each lane picks one of the images; otherwise each wave does.

  std::string name() const {
    std::string text = std::string{wave::describe(format).name} + "/" + to_string(texels) +
                       "/N=" + std::to_string(wave_size);
    if (width != shape{}.width) text += "/" + std::to_string(width) + "x" + std::to_string(height);
    return percent_active == 100 ? text : text + "/active=" + std::to_string(percent_active) + "%";
  }
};

struct plain_image {
  std::byte* texels;
  std::uint32_t width;
  std::uint32_t height;
};

/// What a kernel reads and writes. Passed by value, so that no store forces it to be reloaded.
struct arrays {
  std::span<const wave::any_image> images;  ///< Several views of the same texels.
  const plain_image* plain_images;          ///< The same, for a scalar loop.
  std::span<std::byte> texels;
  std::uint32_t width;
  std::uint32_t height;
  std::size_t lanes;
  std::size_t repeats;
  const std::uint32_t* x;
  const std::uint32_t* y;
  const std::uint32_t* slot;
  const std::uint64_t* masks;     ///< One per wave.
  std::array<const void*, 4> in;  ///< Each channel's values, of the format's lane type.
  std::array<void*, 4> out;
};

using kernel = void (*)(arrays);

/// Calls visit(i) for every Step'th lane of a pass.
template <int Step>
[[gnu::always_inline]] inline void for_each_step(const arrays& data, const auto& visit) {
  for (std::size_t left = data.repeats; left != 0; --left) {
    for (std::size_t i = 0; i < data.lanes; i += Step) visit(i);
  }
}

class storage {
 public:
  explicit storage(const shape& job)
      : job_{job},
        lanes_{std::size_t{job.width} * job.height},
        // Arrays start on cache lines, and not a multiple of 4 KiB apart.
        stride_{lanes_ * (wave::describe(job.format).bits[0] == 64 ? 8 : 4) + 192},
        bytes_(11 * stride_ + lanes_ * 16 + 64),
        masks_(lanes_ / job.wave_size) {
    std::mt19937 random;
    images_.assign(4, {job.format, wave::dim::d2, texels(), {.width = job.width, .height = job.height}});
    plain_images_.assign(images_.size(), {texels().data(), job.width, job.height});
    place_lanes(random);
    fill_values(random);
    for (std::byte& byte : texels()) byte = static_cast<std::byte>(random() & 0xBB);  // no float is a NaN
    first_texels_.assign(texels().begin(), texels().end());
  }

  std::size_t repeats() const { return std::max<std::size_t>(1, (1 << 15) / lanes_); }
  std::size_t lanes() const { return lanes_ * repeats(); }

  void reset() { std::ranges::copy(first_texels_, texels().begin()); }

  void run(kernel pass) {
    const arrays data{images_,
                      plain_images_.data(),
                      texels(),
                      job_.width,
                      job_.height,
                      lanes_,
                      repeats(),
                      array<std::uint32_t>(0),
                      array<std::uint32_t>(1),
                      array<std::uint32_t>(2),
                      masks_.data(),
                      {array<void>(3), array<void>(4), array<void>(5), array<void>(6)},
                      {array<void>(7), array<void>(8), array<void>(9), array<void>(10)}};
    pass(data);
  }

  /// Also wipes the outputs, so that the other side cannot pass on them.
  std::uint64_t take_result() {
    const std::uint64_t result = digest(bytes_);
    std::fill(array<std::byte>(7), array<std::byte>(11), std::byte{});
    return result;
  }

 private:
  template <class T>
  T* array(std::size_t number) {
    const std::size_t misaligned = reinterpret_cast<std::uintptr_t>(bytes_.data()) % 64;
    return static_cast<T*>(static_cast<void*>(bytes_.data() + (64 - misaligned) + number * stride_));
  }

  std::span<std::byte> texels() { return {array<std::byte>(11), lanes_ * wave::describe(job_.format).bytes}; }

  void place_lanes(std::mt19937& random) {
    std::size_t slot = 0;
    std::size_t any = 0;
    for (std::size_t i = 0; i < lanes_; ++i) {
      const std::size_t lane = i % job_.wave_size;
      if (lane == 0 || job_.mixed_images) slot = random() % images_.size();
      if (lane == 0 || job_.texels == pattern::scattered) any = random() % lanes_;
      const std::size_t quad = i / 4;
      const std::size_t per_row = job_.width / 2;
      const std::size_t in_quads = (quad / per_row * 2 + i / 2 % 2) * job_.width + quad % per_row * 2 + i % 2;
      const std::size_t texel = job_.texels == pattern::rows    ? i
                                : job_.texels == pattern::quads ? in_quads
                                                                : any;
      array<std::uint32_t>(0)[i] = static_cast<std::uint32_t>(texel % job_.width);
      array<std::uint32_t>(1)[i] = static_cast<std::uint32_t>(texel / job_.width);
      array<std::uint32_t>(2)[i] = static_cast<std::uint32_t>(slot);
      masks_[i / job_.wave_size] |= std::uint64_t{random() % 100 < job_.percent_active} << lane;
    }
  }

  /// Every value is in its format's range, so the loop's clamps are predicted.
  void fill_values(std::mt19937& random) {
    const wave::format_info& format = wave::describe(job_.format);
    const bool integer = format.encoding == wave::encoding::uint || format.encoding == wave::encoding::sint;
    for (std::size_t channel = 3; channel < 7; ++channel) {
      for (std::size_t i = 0; i < lanes_; ++i) {
        const auto small = static_cast<std::uint32_t>(random() % 4);
        const float unit = static_cast<float>(1 + random() % 999) / 1000;
        if (format.bits[0] == 64) {
          array<std::uint64_t>(channel)[i] = integer ? small : std::bit_cast<std::uint64_t>(double{unit});
        } else {
          array<std::uint32_t>(channel)[i] = integer ? small : std::bit_cast<std::uint32_t>(unit);
        }
      }
    }
  }

  shape job_;
  std::size_t lanes_;
  std::size_t stride_;
  std::vector<std::byte> bytes_;
  std::vector<std::byte> first_texels_;
  std::vector<std::uint64_t> masks_;
  std::vector<wave::any_image> images_;
  std::vector<plain_image> plain_images_;
};

/// `about.name` is the start of the case's name.
inline void add_case(suite& cases, label about, const shape& job, kernel with_wave, kernel baseline) {
  about.name += "/" + job.name();
  const auto prepare = [=] {
    const auto data = std::make_shared<storage>(job);
    return trial{.lanes = data->lanes(),
                 .reset = [data] { data->reset(); },
                 .wave = [data, with_wave] { data->run(with_wave); },
                 .baseline = [data, baseline] { data->run(baseline); },
                 .result = [data] { return data->take_result(); }};
  };
  cases.push_back({about, prepare});
}

// The ways to name a wave's texels. Each is built once per pass, and gives the ref for the lanes from i.

template <int N>
wave::varying<std::uint32_t, N> lanes_at(const std::uint32_t* values) {
  return wave::varying<std::uint32_t, N>::load(values);
}

template <wave::format F>
struct typed {
  wave::image<F, wave::dim::d2> image;
  explicit typed(const arrays& data) : image{data.texels, {.width = data.width, .height = data.height}} {}

  template <int N>
  [[gnu::always_inline]] auto at(const arrays& data, std::size_t i) const {
    return image.texel(lanes_at<N>(data.x + i), lanes_at<N>(data.y + i));
  }
};

/// For rows: only each wave's first coordinates are read.
template <wave::format F>
struct typed_run : typed<F> {
  using typed<F>::typed;

  template <int N>
  [[gnu::always_inline]] auto at(const arrays& data, std::size_t i) const {
    return this->image.template run<N>(data.x[i], data.y[i]);
  }
};

/// With all four coordinates and the sample, as a runtime passes them. F narrows it for atomics.
template <bool Bindless, wave::format F = wave::format::unknown>
struct untyped {
  explicit untyped(const arrays&) {}

  template <int N>
  [[gnu::always_inline]] auto at(const arrays& data, std::size_t i) const {
    if constexpr (Bindless) {
      return texel<N>(wave::bindless(data.images, lanes_at<N>(data.slot + i)), data, i);
    } else {
      return texel<N>(data.images[0], data, i);
    }
  }

  template <int N>
  [[gnu::always_inline]] static auto texel(const auto& image, const arrays& data, std::size_t i) {
    const auto x = lanes_at<N>(data.x + i);
    const auto y = lanes_at<N>(data.y + i);
    const auto unused = lanes_at<N>(data.slot + i);
    if constexpr (F == wave::format::unknown) {
      return image.texel(x, y, unused, unused, unused);
    } else {
      return image.template as<wave::atomic_lane_t<F>>().texel(x, y, unused, unused, unused);
    }
  }
};

template <bool Masked, int N>
[[gnu::always_inline]] inline auto active_at(const arrays& data, std::size_t i) {
  if constexpr (Masked) return wave::mask<N>::from_bits(data.masks[i / N]);
  if constexpr (!Masked) return wave::all_lanes;
}

}  // namespace bench::images
