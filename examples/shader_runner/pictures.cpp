#include "shader_runner/pictures.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "common/files.hpp"
#include "common/png.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_FAILURE_USERMSG
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb_image.h>

namespace shader_runner {

void require_picture(const resource& image, const std::string& path) {
  const wave::spirv::image_instruction& shape = image.of.type->image;
  if (!image.is_image() || shape.dim != spv::Dim2D || shape.arrayed || shape.multisampled)
    fail(path, " is a picture, but ", image.name, " is not a 2D image");
}

void load_picture(resource& image, const std::string& path) {
  require_picture(image, path);
  const std::string file = example::read_file(path, most_resource_bytes);
  const auto* data = reinterpret_cast<const stbi_uc*>(file.data());
  const int length = static_cast<int>(file.size());
  int width = 0;
  int height = 0;
  int stored = 0;
  if (stbi_info_from_memory(data, length, &width, &height, &stored) == 0)
    fail(path, " is not a PNG or JPEG picture");
  const wave::image_size<> size{static_cast<word>(width), static_cast<word>(height), 1, 1};
  if (!image.has_size()) image.resize({size.width, size.height});
  if (image.image().size().width != size.width || image.image().size().height != size.height)
    fail(path, " is ", width, "x", height, ", which is not the size of ", image.name);

  const std::size_t channels = image.format().channels;
  const std::size_t decoded = channels == 1 ? 1 : 4;
  const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
      stbi_load_16_from_memory(data, length, &width, &height, &stored, static_cast<int>(decoded)),
      stbi_image_free);
  if (pixels == nullptr) fail("cannot decode ", path, ": ", stbi_failure_reason());

  // stb widens 8 bits by repeating them.
  const int extra_bits = stbi_is_16_bit_from_memory(data, length) != 0 ? 0 : 8;
  const bool is_float = image.kind_of_value(0) == number_kind::floating;
  std::vector<word> values(image.value_count());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const word level = pixels.get()[i / channels * decoded + i % channels];
    values[i] = is_float ? std::bit_cast<word>(static_cast<float>(level) / 65535) : level >> extra_bits;
  }
  image.assign(std::move(values));
}

void save_picture(resource& image, const std::string& path) {
  const number_kind kind = image.kind_of_value(0);
  const auto level_of = [kind](word bits) -> double {
    if (kind == number_kind::floating) return std::round(255.0 * std::bit_cast<float>(bits));
    if (kind == number_kind::signed_integer) return std::bit_cast<std::int32_t>(bits);
    return bits;
  };
  const std::vector<word> values = image.values();
  const std::size_t channels = image.format().channels;
  const std::size_t encoded = channels == 2 ? 3 : channels;  // two would be grey and alpha
  std::vector<std::uint8_t> pixels(values.size() / channels * encoded);
  for (std::size_t i = 0; i < values.size(); ++i)
    pixels[i / channels * encoded + i % channels] =
        static_cast<std::uint8_t>(std::fmin(std::fmax(level_of(values[i]), 0), 255));
  const wave::image_size<> size = image.image().size();
  example::write_png(path, static_cast<int>(size.width), static_cast<int>(size.height),
                     static_cast<int>(encoded), pixels);
}

}  // namespace shader_runner
