// Runs kernels.cl on the first OpenCL CPU device, with subgroups of $SUBGROUP_SIZE lanes.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <cstdlib>
#include <stdexcept>

#include "runner.hpp"

namespace peers {
namespace {

void check(cl_int status, const char* what) {
  if (status != CL_SUCCESS)
    throw std::runtime_error{std::string{what} + " failed: " + std::to_string(status)};
}

// Calls one of the functions that report their status through a last argument.
auto create(const char* what, auto function, auto... arguments) {
  cl_int status = CL_SUCCESS;
  const auto object = function(arguments..., &status);
  check(status, what);
  return object;
}

cl_device_id first_cpu() {
  cl_platform_id platform = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr), "finding a platform");
  cl_device_id device = nullptr;
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr), "finding a device");
  return device;
}

cl_kernel compile(cl_context context, cl_device_id device, const char* source, const std::string& options) {
  cl_program program =
      create("creating the program", clCreateProgramWithSource, context, 1U, &source, nullptr);
  if (clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr) != CL_SUCCESS) {
    std::vector<char> log(1 << 16);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size() - 1, log.data(), nullptr);
    throw std::runtime_error{log.data()};
  }
  return create("creating the kernel", clCreateKernel, program, "run");
}

void contend(const request& asked) {
  const std::string source = read_file(asked.file);
  if (source.find("defined(KERNEL_" + asked.kernel + ")") == std::string::npos) throw not_applicable{};
  const char* chosen_size = std::getenv("SUBGROUP_SIZE");
  const u32 lanes = chosen_size != nullptr ? static_cast<u32>(std::stoul(chosen_size)) : subgroup_size;
  const workload job{asked.kernel, lanes};

  cl_device_id device = first_cpu();
  cl_context context =
      create("creating the context", clCreateContext, nullptr, 1U, &device, nullptr, nullptr);
  cl_command_queue queue =
      create("creating the queue", clCreateCommandQueueWithProperties, context, device, nullptr);
  cl_kernel kernel =
      compile(context, device, source.c_str(),
              "-cl-std=CL3.0 -DKERNEL_" + asked.kernel + " -DSUBGROUP_SIZE=" + std::to_string(lanes) +
                  " -DROUNDS=" + std::to_string(rounds));

  cl_uint argument = 0;
  const auto allocate = [&](std::size_t bytes) {  // fine-grained SVM, which the host may use directly
    void* memory = clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, bytes, 0);
    check(clSetKernelArgSVMPointer(kernel, argument++, memory), "binding a buffer");
    return memory;
  };
  const std::size_t local_size = workgroup_size;
  const std::size_t global_size = job.workgroups() * workgroup_size;
  measure(job, allocate, [&](const buffers&) {
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0, nullptr, nullptr),
          "starting the kernel");
    check(clFinish(queue), "running the kernel");
  });
}

}  // namespace
}  // namespace peers

int main(int argc, char** argv) { peers::run(argc, argv, peers::contend); }
