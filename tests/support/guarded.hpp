// Memory in which a stray access faults.
#pragma once

#include <cstddef>
#include <span>

namespace test {

/// Zeroed bytes that end at an unreadable page, with another before their first page. Pages that are never
/// touched cost nothing, so the size may exceed the machine's memory.
class guarded_memory {
 public:
  explicit guarded_memory(std::size_t bytes);
  ~guarded_memory();
  guarded_memory(const guarded_memory&) = delete;
  guarded_memory& operator=(const guarded_memory&) = delete;

  template <class T = std::byte>
  std::span<T> as() const {
    return {reinterpret_cast<T*>(usable_.data()), usable_.size() / sizeof(T)};
  }

 private:
  std::span<std::byte> mapping_;
  std::span<std::byte> usable_;
};

}  // namespace test
