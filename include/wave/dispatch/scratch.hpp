// What one thread of a dispatch keeps from group to group.
#if defined(WAVE_DISPATCH_SCRATCH_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVE_DISPATCH_SCRATCH_HPP
#undef WAVE_DISPATCH_SCRATCH_HPP
#else
#define WAVE_DISPATCH_SCRATCH_HPP
#endif

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "wave/arch/target.hpp"
#include "wave/dispatch/grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace wave::HWY_NAMESPACE::detail {

/// Zeroed memory that lasts until reset(). Once it has grown to a group's needs it allocates no more.
class scratch_memory {
 public:
  static constexpr std::size_t alignment = 64;

  scratch_memory() {}
  scratch_memory(const scratch_memory&) = delete;
  scratch_memory& operator=(const scratch_memory&) = delete;
  ~scratch_memory() { free_blocks(newest_); }

  template <class T>
  WAVE_INLINE T* take(std::size_t count) {
    static_assert(alignof(T) <= alignment, "wave: a group's memory is aligned to 64 bytes, no more");
    if (HWY_UNLIKELY(count > (max_group_bytes - taken_) / sizeof(T))) {
      refuse(
          "wave: a group has at most %zu MiB of shared and per-lane memory; %zu elements of %zu bytes do not "
          "fit",
          max_group_bytes >> 20, count, sizeof(T));
    }
    const std::size_t bytes = (count * sizeof(T) + alignment - 1) / alignment * alignment;
    if (HWY_UNLIKELY(bytes > capacity_ - used_ || newest_ == nullptr)) grow(bytes);
    void* start = reinterpret_cast<std::byte*>(newest_ + 1) + used_;
    used_ += bytes;
    taken_ += bytes;
    return static_cast<T*>(__builtin_memset(start, 0, bytes));
  }

  WAVE_INLINE void reset() {
    if (HWY_UNLIKELY(taken_ != used_)) free_blocks(std::exchange(newest_->older, nullptr));
    taken_ = used_ = 0;
  }

 private:
  struct alignas(alignment) block {
    block* older;
  };

  /// Earlier blocks stay while they are in use. The new one could hold them too, as it will for the next
  /// group.
  WAVE_OUTLINE void grow(std::size_t bytes) {
    constexpr std::size_t least = 4096;
    const std::size_t capacity =
        HWY_MAX(HWY_MIN(2 * capacity_, max_group_bytes), HWY_MAX(taken_ + bytes, least));
    void* memory = ::operator new (sizeof(block) + capacity, std::align_val_t{alignment});
    if (taken_ == 0) free_blocks(std::exchange(newest_, nullptr));
    newest_ = new (memory) block{newest_};
    capacity_ = capacity;
    used_ = 0;
  }

  WAVE_OUTLINE static void free_blocks(block* newest) {
    while (newest != nullptr)
      ::operator delete (std::exchange(newest, newest->older), std::align_val_t{alignment});
  }

  block* newest_ = nullptr;
  std::size_t capacity_ = 0;  // of the newest block
  std::size_t used_ = 0;      // of the newest block
  std::size_t taken_ = 0;     // from all blocks
};

/// One object for each type of factory, made on first use. They are destroyed newest first.
class thread_objects {
 public:
  thread_objects() {}
  thread_objects(const thread_objects&) = delete;
  thread_objects& operator=(const thread_objects&) = delete;

  ~thread_objects() {
    while (newest_ != nullptr) delete std::exchange(newest_, newest_->older);
  }

  template <class Make>
  WAVE_INLINE auto& get(const Make& make) {
    entry* found = newest_;
    while (found != nullptr && found->key != &holder<Make>::type_key) found = found->older;
    if (HWY_UNLIKELY(found == nullptr)) found = add(make);
    return static_cast<holder<Make>*>(found)->object;
  }

 private:
  struct entry {
    entry() {}
    entry(const entry&) = delete;
    entry& operator=(const entry&) = delete;
    virtual ~entry() {}

    const void* key = nullptr;
    entry* older = nullptr;
  };

  template <class Make>
  struct holder final : entry {
    static inline char type_key;  // not const, so that no linker folds two of them
    explicit holder(const Make& make) : object(make()) {}
    ~holder() override {}

    std::decay_t<std::invoke_result_t<const Make&>> object;
  };

  template <class Make>
  WAVE_OUTLINE entry* add(const Make& make) {
    entry* made = new holder<Make>(make);
    made->key = &holder<Make>::type_key;
    made->older = std::exchange(newest_, made);
    return made;
  }

  entry* newest_ = nullptr;
};

}  // namespace wave::HWY_NAMESPACE::detail
HWY_AFTER_NAMESPACE();

#endif
