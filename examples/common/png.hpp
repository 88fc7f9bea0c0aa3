#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace example {

/// Writes rows of 8-bit pixels, top row first, with 1 (grey), 3 (RGB) or 4 (RGBA) channels. The file is
/// replaced in one step: on failure this throws `std::runtime_error`, and an existing file is as it was.
void write_png(const std::string& path, int width, int height, int channels,
               std::span<const std::uint8_t> pixels);

}  // namespace example
