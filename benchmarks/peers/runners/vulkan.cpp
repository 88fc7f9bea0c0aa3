// Runs a SPIR-V build of kernels.comp on the first Vulkan device. Objects live until the process ends.
#include <vulkan/vulkan.h>

#include <array>
#include <filesystem>
#include <stdexcept>

#include "runner.hpp"

namespace peers {
namespace {

constexpr u32 buffer_count = 4;
constexpr u32 groups_per_row = 256;  // one dimension holds only 65535

void check(VkResult result, const char* what) {
  if (result < VK_SUCCESS) throw std::runtime_error{std::string{what} + " failed: " + std::to_string(result)};
}

template <class Owner, class Info, class Object>
Object create(VkResult (*function)(Owner, const Info*, const VkAllocationCallbacks*, Object*), Owner owner,
              const std::type_identity_t<Info>& info) {
  Object object{};
  check(function(owner, &info, nullptr, &object), "creating a Vulkan object");
  return object;
}

VkPhysicalDevice first_device() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application};
  VkInstance instance{};
  check(vkCreateInstance(&info, nullptr, &instance), "loading the driver");
  VkPhysicalDevice physical{};
  u32 count = 1;
  check(vkEnumeratePhysicalDevices(instance, &count, &physical), "finding a device");
  if (count == 0) throw std::runtime_error{"no Vulkan device"};
  return physical;
}

u32 lanes_per_subgroup(VkPhysicalDevice physical) {
  VkPhysicalDeviceSubgroupProperties subgroup{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                         .pNext = &subgroup};
  vkGetPhysicalDeviceProperties2(physical, &properties);
  return subgroup.subgroupSize;
}

// Enables float atomics where they exist, and nothing else: robust buffer access stays off.
VkDevice open_device(VkPhysicalDevice physical) {
  VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT float_min{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT};
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT float_add{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT, .pNext = &float_min};
  VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &float_add};
  vkGetPhysicalDeviceFeatures2(physical, &features);
  const bool has_floats = float_min.shaderBufferFloat32AtomicMinMax != 0;
  const std::array extensions{"VK_EXT_shader_atomic_float", "VK_EXT_shader_atomic_float2"};
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
  return create(vkCreateDevice, physical,
                {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                 .pNext = has_floats ? &float_add : nullptr,
                 .queueCreateInfoCount = 1,
                 .pQueueCreateInfos = &queue,
                 .enabledExtensionCount = has_floats ? u32{extensions.size()} : 0,
                 .ppEnabledExtensionNames = extensions.data()});
}

// The four storage buffers, as one descriptor set.
class bindings {
 public:
  explicit bindings(VkDevice device) : device_{device} {
    std::array<VkDescriptorSetLayoutBinding, buffer_count> slots{};
    for (u32 slot = 0; slot < buffer_count; ++slot)
      slots[slot] = {slot, type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayout set_layout = create(vkCreateDescriptorSetLayout, device,
                                              {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = buffer_count,
                                               .pBindings = slots.data()});
    layout_ = create(vkCreatePipelineLayout, device,
                     {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                      .setLayoutCount = 1,
                      .pSetLayouts = &set_layout});
    const VkDescriptorPoolSize size{type, buffer_count};
    VkDescriptorPool pool = create(vkCreateDescriptorPool, device,
                                   {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                    .maxSets = 1,
                                    .poolSizeCount = 1,
                                    .pPoolSizes = &size});
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pool,
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &set_layout};
    check(vkAllocateDescriptorSets(device, &info, &set_), "allocating descriptors");
  }

  // Makes the next buffer and returns its memory. On CPU devices, type 0 is host-visible and coherent.
  void* add_buffer(std::size_t bytes) {
    VkBuffer buffer = create(vkCreateBuffer, device_,
                             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                              .size = bytes,
                              .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, buffer, &needs);
    VkDeviceMemory memory =
        create(vkAllocateMemory, device_,
               {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size});
    check(vkBindBufferMemory(device_, buffer, memory, 0), "binding memory");
    const VkDescriptorBufferInfo range{buffer, 0, bytes};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_,
                                     .dstBinding = next_slot_++,
                                     .descriptorCount = 1,
                                     .descriptorType = type,
                                     .pBufferInfo = &range};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    void* mapped = nullptr;
    check(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped), "mapping memory");
    return mapped;
  }

  VkPipelineLayout layout() const { return layout_; }

  void bind(VkCommandBuffer commands) const {
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0, nullptr);
  }

 private:
  static constexpr auto type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  VkDevice device_;
  VkPipelineLayout layout_{};
  VkDescriptorSet set_{};
  u32 next_slot_ = 0;
};

VkPipeline compile(VkDevice device, VkPipelineLayout layout, const std::string& spirv) {
  VkShaderModule shader = create(vkCreateShaderModule, device,
                                 {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                  .codeSize = spirv.size(),
                                  .pCode = reinterpret_cast<const u32*>(spirv.data())});
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader,
                .pName = "main"},
      .layout = layout};
  VkPipeline pipeline{};
  check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "compiling the shader");
  return pipeline;
}

VkCommandBuffer record_dispatch(VkDevice device, VkPipeline pipeline, const bindings& storage, u32 groups) {
  VkCommandPool pool =
      create(vkCreateCommandPool, device, {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
  const VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
  VkCommandBuffer commands{};
  check(vkAllocateCommandBuffers(device, &info, &commands), "allocating commands");
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin), "starting to record");
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  storage.bind(commands);
  vkCmdDispatch(commands, groups_per_row, groups / groups_per_row, 1);
  const VkMemoryBarrier to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &to_host, 0, nullptr, 0, nullptr);
  check(vkEndCommandBuffer(commands), "recording");
  return commands;
}

// `asked.file` is a directory with a SPIR-V file per kernel.
void contend(const request& asked) {
  const std::string shader = asked.file + "/" + asked.kernel + ".spv";
  if (!std::filesystem::exists(shader)) throw not_applicable{};
  VkPhysicalDevice physical = first_device();
  const workload job{asked.kernel, lanes_per_subgroup(physical)};
  VkDevice device = open_device(physical);
  VkQueue queue{};
  vkGetDeviceQueue(device, 0, 0, &queue);
  bindings storage{device};
  VkPipeline pipeline = compile(device, storage.layout(), read_file(shader));

  VkCommandBuffer commands{};  // recorded in the warm-up, once the buffers exist
  const auto allocate = [&](std::size_t bytes) { return storage.add_buffer(bytes); };
  measure(job, allocate, [&](const buffers&) {
    if (commands == nullptr)
      commands = record_dispatch(device, pipeline, storage, static_cast<u32>(job.workgroups()));
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE), "starting the shader");
    check(vkQueueWaitIdle(queue), "running the shader");
  });
}

}  // namespace
}  // namespace peers

int main(int argc, char** argv) { peers::run(argc, argv, peers::contend); }
