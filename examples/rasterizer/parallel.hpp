#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace rasterizer {

/// Splits [0, count) into chunks, which threads claim as they come free, and calls `work(first, end)` on
/// each.
inline void parallel_for(int threads, int count, const std::function<void(int, int)>& work) {
  const int chunk = std::max(1, count / (threads * 32));
  std::atomic<int> next{0};
  const auto claim_chunks = [&] {
    for (int first = next.fetch_add(chunk); first < count; first = next.fetch_add(chunk)) {
      work(first, std::min(first + chunk, count));
    }
  };
  std::vector<std::jthread> others;
  for (int i = 1; i < threads; ++i) others.emplace_back(claim_chunks);
  claim_chunks();
}

}  // namespace rasterizer
