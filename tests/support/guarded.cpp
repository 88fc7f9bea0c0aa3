#include "support/guarded.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "support/doctest.hpp"

namespace test {

guarded_memory::guarded_memory(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t open = (bytes + page - 1) / page * page;
  // QEMU keeps a record of every page that was ever mapped, so ask for the addresses that it already knows.
  static std::span<std::byte> largest;
  void* start =
      mmap(largest.data(), open + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  REQUIRE(start != MAP_FAILED);
  mapping_ = {static_cast<std::byte*>(start), open + 2 * page};
  if (mapping_.size() > largest.size()) largest = mapping_;
  usable_ = mapping_.subspan(page + open - bytes, bytes);
  if (open != 0) REQUIRE(mprotect(&mapping_[page], open, PROT_READ | PROT_WRITE) == 0);
}

guarded_memory::~guarded_memory() { munmap(mapping_.data(), mapping_.size()); }

}  // namespace test
