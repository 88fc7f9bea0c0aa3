// Between picture files and 2D images. A float channel runs from 0 to 1, and an integer one holds the file's
// own numbers.
#pragma once

#include <string>

#include "shader_runner/resources.hpp"

namespace shader_runner {

/// Reads a PNG or JPEG, which also gives the image its size. An image of one channel gets the grey.
void load_picture(resource& image, const std::string& path);

/// Throws unless the resource is an image that a picture can show.
void require_picture(const resource& image, const std::string& path);

/// Writes an 8-bit PNG. Values outside its range are clamped.
void save_picture(resource& image, const std::string& path);

}  // namespace shader_runner
