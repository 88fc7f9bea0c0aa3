// What the kernel examples share: a command line, seeded input, and a race against the serial version.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace example {

inline constexpr std::uint32_t most_items = 1U << 28;

struct options {
  std::uint32_t items = 0;
  std::string input;
  std::string output;
  int threads = 0;
  int repeats = 5;
};

struct job {
  const char* name;
  const char* description;
  std::uint32_t usual_items = 0;       ///< If 0, the program takes an input file and no number of items.
  const char* usual_output = nullptr;  ///< If null, the program writes no file.
  void (*run)(const options&);
};

/// The whole of a main function.
int run_job(const job& program, int argc, char** argv);

/// Runs the two in turns and prints the best time of each. Throws if `agree` then returns false.
void race(const options& chosen, std::size_t items, const std::function<void()>& with_wave,
          const char* serial_name, const std::function<void()>& serial, const std::function<bool()>& agree);

}  // namespace example
