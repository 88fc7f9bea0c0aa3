#include "modules.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "tool.hpp"

namespace bench {
namespace {

std::filesystem::path directory() { return WAVE_BENCH_DIRECTORY "/modules"; }

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::count(names, name) != 0;
}

}  // namespace

std::vector<family_module> select_modules(const std::vector<std::string>& families,
                                          const std::vector<std::string>& targets) {
  std::vector<family_module> modules;
  std::vector<std::string> known_families;
  std::vector<std::string> known_targets;
  std::ifstream index{directory() / "index.txt"};
  family_module next;
  for (bool usual = false; index >> next.family >> next.target >> usual;) {
    if (!contains(known_families, next.family)) known_families.push_back(next.family);
    if (!contains(known_targets, next.target)) known_targets.push_back(next.target);
    const bool wanted = targets.empty() ? usual : contains(targets, next.target);
    if (wanted && (families.empty() || contains(families, next.family))) modules.push_back(next);
  }
  if (known_families.empty()) throw std::runtime_error{"no benchmarks in " + directory().string()};
  choose("family", families, known_families);
  choose("target", targets, known_targets);
  return modules;
}

suite load_cases(const family_module& source) {
  const std::filesystem::path file = directory() / (source.name() + ".so");
  if (!std::filesystem::exists(file)) {
    throw std::runtime_error{source.name() + " is not built; scripts/bench builds what a run needs"};
  }
  // OpenMP reads this when a module first loads it. Unbound, two threads can spin on one core for a whole
  // tick.
  setenv("OMP_PROC_BIND", "spread", 0);
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);  // stays open: the cases point into it
  void* entry = library != nullptr ? dlsym(library, "add_cases") : nullptr;
  if (entry == nullptr) throw std::runtime_error{dlerror()};
  suite cases;
  reinterpret_cast<decltype(&add_cases)>(entry)(cases);
  return cases;
}

}  // namespace bench
