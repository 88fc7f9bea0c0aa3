#include "contenders.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <regex>
#include <stdexcept>

#include "harness/tool.hpp"

namespace peers {
namespace {

constexpr const char* sources = WAVE_PEERS_SOURCES;
constexpr const char* built = WAVE_PEERS_BUILT;
constexpr const char* installed = WAVE_PEERS_INSTALLED;

std::string in(const char* directory, const std::string& path) { return directory + ("/" + path); }
std::string runner(const std::string& name) { return in(built, "run_" + name); }

std::string quoted(const std::string& word) {
  return "'" + std::regex_replace(word, std::regex{"'"}, R"('\'')") + "'";
}

void keep_first_cpus(unsigned count) {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) throw std::runtime_error{"cannot list the CPUs"};
  unsigned found = 0;
  for (std::size_t cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &allowed) && ++found > count) CPU_CLR(cpu, &allowed);
  }
  if (found < count)
    throw std::invalid_argument{"--threads: there are only " + std::to_string(found) + " CPUs"};
  if (sched_setaffinity(0, sizeof allowed, &allowed) != 0) throw std::runtime_error{"cannot choose the CPUs"};
}

}  // namespace

bool contender::is_available() const {
  const bool is_package = is_rival() && peer != "cpp";
  return (!is_package || !version_of(peer).empty()) && std::filesystem::exists(command.front()) &&
         (file.empty() || std::filesystem::exists(file));
}

std::vector<std::string> peer_names() {
  return {"cpp", "ispc", "drjit", "intel", "pocl", "lavapipe", "swiftshader", "ceiling"};
}

std::string version_of(const std::string& peer) {
  std::ifstream file{in(installed, peer + "/version")};
  std::string version;
  std::getline(file, version);
  return version;
}

std::vector<contender> prepare_contenders(unsigned threads) {
  keep_first_cpus(threads);
  const std::string count = std::to_string(threads);
  bench::write_file(in(built, "SwiftShader.ini"), "[Processor]\nThreadCount=" + count + "\n");

  const auto ispc = [](const std::string& lanes) {
    return contender{"ispc-" + lanes, "ispc", {}, {runner("ispc")}, in(built, "ispc_" + lanes + ".so")};
  };
  const auto intel = [&](const std::string& lanes) {
    return contender{"intel-" + lanes,
                     "intel",
                     {"OCL_ICD_VENDORS=" + in(installed, "intel/etc/OpenCL/vendors"),
                      "CL_CONFIG_CPU_TBB_NUM_WORKERS=" + count, "SUBGROUP_SIZE=" + lanes},
                     {runner("opencl")},
                     in(sources, "kernels/kernels.cl")};
  };
  const auto lavapipe = [&](int lanes) {
    return contender{"lavapipe-" + std::to_string(lanes),
                     "lavapipe",
                     {"VK_DRIVER_FILES=" + in(installed, "lavapipe/share/vulkan/icd.d/lvp_icd.x86_64.json"),
                      "LP_NATIVE_VECTOR_WIDTH=" + std::to_string(32 * lanes), "LP_NUM_THREADS=" + count,
                      "MESA_SHADER_CACHE_DISABLE=true"},
                     {runner("vulkan")},
                     in(built, "spirv_float_atomics_1")};
  };
  return {
      {"wave", "wave", {"OMP_PROC_BIND=spread"}, {runner("wave")}},  // or two threads may spin on one core
      {"cpp", "cpp", {}, {runner("cpp")}},
      ispc("8"),
      ispc("16"),
      ispc("64"),
      {"drjit",
       "drjit",
       {"DRJIT_LIBLLVM_PATH=" + in(installed, "drjit/lib/libLLVM-20.so"), "OPENBLAS_NUM_THREADS=1"},
       {in(installed, "drjit/bin/python"), in(sources, "runners/dr_jit.py")}},
      intel("8"),
      intel("16"),
      {"pocl",
       "pocl",
       {"OCL_ICD_VENDORS=" + in(installed, "pocl/etc/OpenCL/vendors"), "POCL_CPU_MAX_CU_COUNT=" + count,
        "POCL_DEVICES=cpu", "POCL_CACHE_DIR=" + in(installed, "pocl/cache")},
       {runner("opencl")},
       in(sources, "kernels/kernels.cl"),
       "ballot_rank"},  // PoCL 7.1 advertises sub_group_ballot_exclusive_scan, but cannot link it
      lavapipe(8),
      lavapipe(16),
      {"swiftshader",
       "swiftshader",
       {"VK_DRIVER_FILES=" + in(installed, "swiftshader/usr/lib/chromium/vk_swiftshader_icd.json")},
       {runner("vulkan")},
       in(built, "spirv_float_atomics_0")},
      {"ceiling", "ceiling", {}, {runner("ceiling")}},
  };
}

std::optional<double> time_kernel(const contender& who, const std::string& kernel, unsigned threads) {
  if (kernel == who.broken_kernel) return std::nullopt;
  std::string command = "cd " + quoted(built) + " && exec env";  // SwiftShader reads its settings from there
  for (const auto& words : {who.environment, who.command, {kernel, std::to_string(threads), who.file}}) {
    for (const std::string& word : words) command += " " + quoted(word);
  }
  std::FILE* pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error{"could not start"};
  std::string answer;
  for (std::array<char, 256> line{}; std::fgets(line.data(), line.size(), pipe) != nullptr;)
    answer = line.data();
  if (pclose(pipe) != 0 || answer.empty()) throw std::runtime_error{"failed"};
  if (answer == "wrong\n") throw std::runtime_error{"gave a wrong result"};
  if (answer == "n/a\n") return std::nullopt;
  return std::stod(answer);
}

}  // namespace peers
