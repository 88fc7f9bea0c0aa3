// A resource's contents as text and as files. A file's extension says what it holds: numbers (.txt, .csv,
// .tsv), a picture (.png, .jpg, .jpeg), or else the raw bytes. Contents give a size to a resource that has
// none.
#pragma once

#include <string>
#include <string_view>

#include "shader_runner/resources.hpp"

namespace shader_runner {

/// Sets the first values from numbers with commas, semicolons or white space between them. `origin` is for
/// errors.
void set_values(resource& target, std::string_view numbers, const std::string& origin);

/// Sets all values, by repeating the numbers.
void fill_values(resource& target, std::string_view numbers, const std::string& origin);

/// The first `most` values, a row of texels or a few elements to a line.
std::string values_as_text(resource& source, const char* separator, std::size_t most = SIZE_MAX);

void load_file(resource& target, const std::string& path);

/// Throws if save_file would for a reason that is known before the shader runs.
void require_savable(const resource& source, const std::string& path);

void save_file(resource& source, const std::string& path);

}  // namespace shader_runner
