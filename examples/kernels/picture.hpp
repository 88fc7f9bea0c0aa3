#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace example {

/// Interleaved 8-bit channels: grey, grey and alpha, RGB or RGBA.
struct picture {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::vector<std::uint8_t> samples;
};

/// Reads any format that stb_image does, up to 2^28 pixels. A failure throws `std::runtime_error`.
picture read_picture(const std::string& path);

}  // namespace example
