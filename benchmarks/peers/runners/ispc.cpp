// Runs kernels.ispc from the shared library named on the command line.
#include <dlfcn.h>

#include <stdexcept>

#include "runner.hpp"

int main(int argc, char** argv) {
  using namespace peers;
  run(argc, argv, [](const request& asked) {
    void* library = dlopen(asked.file.c_str(), RTLD_NOW);
    if (library == nullptr) throw std::runtime_error{dlerror()};
    const auto gang_size = reinterpret_cast<u32 (*)()>(dlsym(library, "gang_size"));
    const auto kernel = reinterpret_cast<void (*)(u32*, u32*, u32*, u32*, int, int)>(
        dlsym(library, ("run_" + asked.kernel).c_str()));
    if (kernel == nullptr) throw not_applicable{};
    measure_ranges(asked, gang_size(), [kernel](buffers memory, std::size_t begin, std::size_t end) {
      kernel(memory.index.data(), memory.value.data(), memory.target.data(), memory.out.data(),
             static_cast<int>(begin), static_cast<int>(end));
    });
  });
}
