// Whole files. A failure throws `std::runtime_error` with the path and the cause.
#pragma once

#include <cstddef>
#include <string>

namespace example {

/// Refuses a file of more than `most_bytes`.
std::string read_file(const std::string& path, std::size_t most_bytes);

/// Replaces the file in one step, so after a failure an existing one is as it was.
void replace_file(const std::string& path, const std::string& bytes);

}  // namespace example
