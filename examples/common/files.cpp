#include "common/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <system_error>

namespace example {
namespace {

namespace fs = std::filesystem;

std::error_code write_file(const fs::path& path, const std::string& bytes) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return {errno, std::generic_category()};
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) != 0 || !written) return {errno, std::generic_category()};
  return {};
}

std::error_code write_and_rename(const fs::path& path, const std::string& bytes) {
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

std::string read_file(const std::string& path, std::size_t most_bytes) {
  std::string bytes;
  std::FILE* file = std::fopen(path.c_str(), "rb");
  int error = file == nullptr ? errno : 0;
  if (file != nullptr) {
    char chunk[65536];
    while (const std::size_t got = bytes.size() > most_bytes ? 0 : std::fread(chunk, 1, sizeof chunk, file))
      bytes.append(chunk, got);
    if (std::ferror(file) != 0) error = errno;
    std::fclose(file);
  }
  if (error != 0)
    throw std::runtime_error("cannot read " + path + ": " + std::generic_category().message(error));
  if (bytes.size() > most_bytes)
    throw std::runtime_error(path + " is larger than the limit of " + std::to_string(most_bytes) + " bytes");
  return bytes;
}

void replace_file(const std::string& path, const std::string& bytes) {
  if (const std::error_code error = write_and_rename(path, bytes))
    throw std::runtime_error("cannot write " + path + ": " + error.message());
}

}  // namespace example
