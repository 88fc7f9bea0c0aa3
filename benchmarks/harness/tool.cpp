#include "tool.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <stdexcept>

namespace bench {
namespace {

std::string cpu_name() {
  std::ifstream info{"/proc/cpuinfo"};
  const auto field = [&info](std::string_view key) -> std::string {
    info.clear();
    info.seekg(0);
    for (std::string line; std::getline(info, line);) {
      if (line.starts_with(key)) return line.substr(std::min(line.find(':') + 2, line.size()));
    }
    return "";
  };
  const std::string name = field("model name");
  if (name.empty()) return "unnamed CPU";
  // Virtual machines often hide the product name, but not these numbers.
  return name + " (family " + field("cpu family") + ", model " + field("model\t") + ")";
}

std::filesystem::path draft_of(std::filesystem::path path) { return path += ".part"; }

void write_draft(const std::filesystem::path& path, const std::string& content) {
  if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path)) {
    throw std::runtime_error{"cannot write " + path.string() + ": it is not a regular file"};
  }
  std::ofstream file{draft_of(path), std::ios::binary};
  file << content;
  file.close();
  if (!file) throw std::system_error{errno, std::generic_category(), "cannot write " + path.string()};
}

}  // namespace

int run_tool(const char* name, const std::function<int()>& body) {
  try {
    return body();
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return 2;
  }
}

std::string machine_description() { return cpu_name() + ", " WAVE_BENCH_COMPILER; }

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
  std::string result;
  for (const std::string& word : words) result.append(result.empty() ? "" : separator).append(word);
  return result;
}

std::vector<std::string> choose(const char* kind, const std::vector<std::string>& chosen,
                                std::vector<std::string> known) {
  if (chosen.empty()) return known;
  for (const std::string& name : chosen) {
    if (std::ranges::count(known, name) == 0) {
      throw std::invalid_argument{"no " + std::string{kind} + " '" + name + "'; choose from " +
                                  joined(known)};
    }
  }
  std::erase_if(known, [&](const std::string& name) { return std::ranges::count(chosen, name) == 0; });
  return known;
}

void check_writable(const std::filesystem::path& path) {
  if (path.empty()) return;
  write_draft(path, "");
  std::filesystem::remove(draft_of(path));
}

void write_file(const std::filesystem::path& path, const std::string& content) {
  write_draft(path, content);
  std::filesystem::rename(draft_of(path), path);
}

}  // namespace bench
