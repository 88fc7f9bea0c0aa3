#include "kernels/picture.hpp"

#include <cstdio>
#include <memory>
#include <new>
#include <stdexcept>

#include "common/files.hpp"
#include "kernels/job.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace example {

picture read_picture(const std::string& path) {
  const auto failure = [&](const std::string& cause) { return std::runtime_error(path + ": " + cause); };
  std::string bytes = read_file(path, std::size_t{1} << 30);

  // stb makes up the missing end of several formats. Its place in a padded file shows when it has.
  const auto true_size = static_cast<long>(bytes.size());
  bytes.resize(bytes.size() + 1024);
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(fmemopen(bytes.data(), bytes.size(), "r"));
  if (!file) throw std::bad_alloc();

  picture result;
  auto& [width, height, channels, samples] = result;
  if (stbi_info_from_file(file.get(), &width, &height, &channels) == 0) throw failure(stbi_failure_reason());
  if (std::abs(std::int64_t{width} * height) > most_items) throw failure("more than 2^28 pixels");
  if (bytes.starts_with('P') && stbi_is_16_bit_from_file(file.get()) != 0) {
    throw failure("stb mixes up the bytes of a 16-bit PNM file; save it as a PNG");
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_file(file.get(), &width, &height, &channels, 0), stbi_image_free);
  if (!pixels) throw failure(stbi_failure_reason());
  if (std::ftell(file.get()) > true_size) throw failure("the file ends before the picture does");
  samples.assign(pixels.get(), pixels.get() + std::ptrdiff_t{width} * height * channels);
  return result;
}

}  // namespace example
