#include "common/png.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace example {
namespace {

namespace fs = std::filesystem;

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

std::error_code write_file(const fs::path& path, const std::string& bytes) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return {errno, std::generic_category()};
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) != 0 || !written) return {errno, std::generic_category()};
  return {};
}

std::error_code replace_file(const fs::path& path, const std::string& bytes) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  // A device or pipe, such as /dev/null, must be written to and not renamed over.
  if (fs::exists(old) && !fs::is_regular_file(old)) return write_file(path, bytes);
  if (fs::exists(old) && access(path.c_str(), W_OK) != 0) return {errno, std::generic_category()};

  const fs::path target = fs::weakly_canonical(path, error);  // a symbolic link stays one
  if (error) return error;
  const fs::path temporary = target.string() + ".tmp" + std::to_string(getpid());
  error = write_file(temporary, bytes);
  if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
  if (!error) fs::rename(temporary, target, error);
  if (error) std::remove(temporary.c_str());
  return error;
}

}  // namespace

void write_png(const std::string& path, int width, int height, int channels,
               std::span<const std::uint8_t> pixels) {
  if (width <= 0 || height <= 0 || std::ssize(pixels) != std::int64_t{width} * height * channels) {
    throw std::invalid_argument("the pixels for " + path + " do not match its size");
  }
  if (const std::error_code error = replace_file(path, encode(width, height, channels, pixels.data()))) {
    throw std::runtime_error("cannot write " + path + ": " + error.message());
  }
}

}  // namespace example
