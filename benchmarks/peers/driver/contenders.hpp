// Who takes part, and how each is started.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace peers {

/// A peer in one of its settings, or wave, or the ceiling.
struct contender {
  std::string name;  ///< A number after the peer's name is the size of its subgroups.
  std::string peer;
  std::vector<std::string> environment;
  std::vector<std::string> command;  ///< Followed by the kernel, the number of threads, and `file`.
  std::filesystem::path file = {};
  std::string broken_kernel = {};

  bool is_rival() const { return peer != "wave" && peer != "ceiling"; }
  bool is_available() const;
};

/// Those that --peer chooses from. wave always runs.
std::vector<std::string> peer_names();

/// "ISPC 1.17.0"; empty if the peer is not an installed package.
std::string version_of(const std::string& peer);

/// Also confines this process, and so every runner, to `threads` CPUs.
std::vector<contender> prepare_contenders(unsigned threads);

/// ns per step; empty if the contender sits the kernel out. Throws if it fails or its result is wrong.
std::optional<double> time_kernel(const contender& who, const std::string& kernel, unsigned threads);

}  // namespace peers
