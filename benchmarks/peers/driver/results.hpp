// The times of a run, and the tables and chart made of them.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "contenders.hpp"
#include "harness/chart.hpp"

namespace peers {

std::vector<std::string> workload_names();

/// A workload's kernels: with each contender's built-in, and with the workaround that some have.
inline std::vector<std::string> kernels_of(const std::string& workload) {
  return {workload, workload + "_hand"};
}

class results {
 public:
  results(std::vector<std::string> workloads, std::vector<contender> contenders, unsigned threads)
      : workloads_{std::move(workloads)}, contenders_{std::move(contenders)}, threads_{threads} {}

  void add(const std::string& kernel, const contender& who, double ns) {
    samples_[{kernel, who.name}].push_back(ns);
  }

  void print(bool markdown) const;
  bench::chart to_chart() const;

 private:
  /// A time of 0 stands for none.
  struct entry {
    std::string name;
    double ns = 0;
  };

  double time_of(const std::string& kernel, const std::string& name) const;
  entry fastest_rival(const std::string& kernel) const;
  double lead_of(const std::string& name, const std::string& workload) const;
  double mean_lead_of(const std::string& name) const;
  double goal_of(const std::string& workload) const;
  double mean_goal() const;
  std::string setting() const;
  std::string versions() const;
  void print_comparison(bool markdown) const;
  void print_times(bool markdown) const;

  std::vector<std::string> workloads_;
  std::vector<contender> contenders_;
  unsigned threads_;
  std::map<std::pair<std::string, std::string>, std::vector<double>> samples_;  // by kernel and contender
};

}  // namespace peers
