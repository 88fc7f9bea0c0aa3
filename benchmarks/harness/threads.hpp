#pragma once

namespace bench {

/// Calls `body(thread)` on `threads` threads at once.
template <class Body>
void on_threads(int threads, const Body& body) {
  if (threads == 1) return body(0);
#pragma omp parallel for num_threads(threads)
  for (int thread = 0; thread < threads; ++thread) body(thread);
}

}  // namespace bench
