#include "common/png.hpp"

#include <new>
#include <stdexcept>

#include "common/files.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace example {
namespace {

// stb's own file output ignores write errors, such as a full disk.
std::string encode(int width, int height, int channels, const std::uint8_t* pixels) {
  std::string png;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), static_cast<size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, width, height, channels, pixels, width * channels) == 0) {
    throw std::bad_alloc();
  }
  return png;
}

}  // namespace

void write_png(const std::string& path, int width, int height, int channels,
               std::span<const std::uint8_t> pixels) {
  if (width <= 0 || height <= 0 || std::ssize(pixels) != std::int64_t{width} * height * channels) {
    throw std::invalid_argument("the pixels for " + path + " do not match its size");
  }
  replace_file(path, encode(width, height, channels, pixels.data()));
}

}  // namespace example
