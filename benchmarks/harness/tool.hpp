// What wave-bench and wave-peers share besides tables and charts.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

/// Runs `body`, and turns an exception into one line on stderr and exit status 2.
int run_tool(const char* name, const std::function<int()>& body);

/// The CPU's name and the compiler's version.
std::string machine_description();

double median(std::vector<double> values);

std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");

/// Throws unless each of `chosen` is in `known`. Returns `known`, less what a non-empty `chosen` leaves out.
std::vector<std::string> choose(const char* kind, const std::vector<std::string>& chosen,
                                std::vector<std::string> known);

/// Throws if `path` cannot be written, so that no run is wasted. An empty path is no output.
void check_writable(const std::filesystem::path& path);

/// Replaces `path` only once all of `content` is on disk.
void write_file(const std::filesystem::path& path, const std::string& content);

}  // namespace bench
