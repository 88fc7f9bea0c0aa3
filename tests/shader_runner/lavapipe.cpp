// Vulkan objects live until the process ends.
#include "shader_runner/lavapipe.hpp"

#include <vulkan/vulkan.h>

#include <cstring>

// Vulkan's structs are meant to be left partly zero.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

namespace test::lavapipe {
namespace {

using shader_runner::fail;
using shader_runner::resource;

void check(VkResult result, int line = __builtin_LINE()) {
  if (result < VK_SUCCESS) fail("Vulkan error ", static_cast<int>(result), " at lavapipe.cpp:", line);
}

template <class Owner, class Info, class Object>
Object create(VkResult (*function)(Owner, const Info*, const VkAllocationCallbacks*, Object*), Owner owner,
              const std::type_identity_t<Info>& info, int line = __builtin_LINE()) {
  Object object{};
  check(function(owner, &info, nullptr, &object), line);
  return object;
}

/// By SPIR-V's number.
// clang-format off
constexpr VkFormat formats[] = {
    VK_FORMAT_UNDEFINED,
    VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R32_SFLOAT,
    VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SNORM, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R16G16_SFLOAT,
    VK_FORMAT_B10G11R11_UFLOAT_PACK32, VK_FORMAT_R16_SFLOAT, VK_FORMAT_R16G16B16A16_UNORM,
    VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_R16G16_UNORM, VK_FORMAT_R8G8_UNORM, VK_FORMAT_R16_UNORM,
    VK_FORMAT_R8_UNORM, VK_FORMAT_R16G16B16A16_SNORM, VK_FORMAT_R16G16_SNORM, VK_FORMAT_R8G8_SNORM,
    VK_FORMAT_R16_SNORM, VK_FORMAT_R8_SNORM,
    VK_FORMAT_R32G32B32A32_SINT, VK_FORMAT_R16G16B16A16_SINT, VK_FORMAT_R8G8B8A8_SINT, VK_FORMAT_R32_SINT,
    VK_FORMAT_R32G32_SINT, VK_FORMAT_R16G16_SINT, VK_FORMAT_R8G8_SINT, VK_FORMAT_R16_SINT, VK_FORMAT_R8_SINT,
    VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_R16G16B16A16_UINT, VK_FORMAT_R8G8B8A8_UINT, VK_FORMAT_R32_UINT,
    VK_FORMAT_A2B10G10R10_UINT_PACK32, VK_FORMAT_R32G32_UINT, VK_FORMAT_R16G16_UINT, VK_FORMAT_R8G8_UINT,
    VK_FORMAT_R16_UINT, VK_FORMAT_R8_UINT,
};
// clang-format on

struct driver {
  driver() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application};
    VkInstance instance{};
    check(vkCreateInstance(&info, nullptr, &instance));
    std::array<VkPhysicalDevice, 16> found{};
    word count = found.size();
    check(vkEnumeratePhysicalDevices(instance, &count, found.data()));
    for (VkPhysicalDevice each : std::span(found).first(count)) {
      VkPhysicalDeviceDriverProperties maker{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
      VkPhysicalDeviceSubgroupProperties subgroup{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
                                                  &maker};
      VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
      vkGetPhysicalDeviceProperties2(each, &properties);
      if (maker.driverID != VK_DRIVER_ID_MESA_LLVMPIPE) continue;
      physical = each;
      able.subgroup_size = subgroup.subgroupSize;
    }
    if (physical == nullptr) fail("lavapipe is not among the Vulkan devices");
    open();
  }

  /// Enables every feature that there is, robustness included.
  void open() {
    VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT extremes{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT};
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT sums{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT, &extremes};
    VkPhysicalDeviceRobustness2FeaturesEXT robust{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
                                                  &sums};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &robust};
    vkGetPhysicalDeviceFeatures2(physical, &features);
    able.float_atomics =
        sums.shaderImageFloat32AtomicAdd != 0 && extremes.shaderImageFloat32AtomicMinMax != 0;
    const char* const extensions[] = {"VK_EXT_robustness2", "VK_EXT_shader_atomic_float",
                                      "VK_EXT_shader_atomic_float2"};
    const float priority = 1;
    const VkDeviceQueueCreateInfo one_queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    device = create(vkCreateDevice, physical,
                    {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                     .pNext = &features,
                     .queueCreateInfoCount = 1,
                     .pQueueCreateInfos = &one_queue,
                     .enabledExtensionCount = able.float_atomics ? 3U : 1U,
                     .ppEnabledExtensionNames = extensions});
    vkGetDeviceQueue(device, 0, 0, &queue);
  }

  /// lavapipe's one type of memory is host-visible and coherent.
  VkDeviceMemory allocate(const VkMemoryRequirements& needs) const {
    return create(vkAllocateMemory, device,
                  {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size});
  }

  VkPhysicalDevice physical{};
  VkDevice device{};
  VkQueue queue{};
  abilities able{};
};

const driver& gpu() {
  static const driver only;
  return only;
}

VkImageViewType view_type(const wave::spirv::image_instruction& shape) {
  switch (shape.dim) {
    case spv::Dim1D: return shape.arrayed ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
    case spv::Dim2D: return shape.arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    case spv::DimCube: return shape.arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
    default: return VK_IMAGE_VIEW_TYPE_3D;
  }
}

/// A resource's copy on the device: a buffer, through which an image's texels pass too.
class mirror {
 public:
  explicit mirror(resource& original) : original_(&original) {
    VkDevice device = gpu().device;
    buffer_.range = original.bytes().size();
    buffer_.buffer =
        create(vkCreateBuffer, device,
               {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                .size = buffer_.range,
                .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                         VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device, buffer_.buffer, &needs);
    VkDeviceMemory memory = gpu().allocate(needs);
    check(vkBindBufferMemory(device, buffer_.buffer, memory, 0));
    check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped_));
    std::memcpy(mapped_, original.bytes().data(), buffer_.range);
    if (original.is_image()) make_image();
  }

  VkDescriptorSetLayoutBinding binding() const {
    const bool is_uniform = original_->of.is == shader_runner::descriptor::kind::uniform_buffer;
    const VkDescriptorType type = image_ != nullptr ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                  : is_uniform      ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                    : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    return {original_->of.binding, type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
  }

  void bind(VkDescriptorSet set) const {
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = binding().binding,
                                     .descriptorCount = 1,
                                     .descriptorType = binding().descriptorType,
                                     .pImageInfo = &view_,
                                     .pBufferInfo = &buffer_};
    vkUpdateDescriptorSets(gpu().device, 1, &write, 0, nullptr);
  }

  void upload(VkCommandBuffer commands) const {
    if (image_ == nullptr) return;
    const VkImageMemoryBarrier first_use{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                         .newLayout = layout,
                                         .image = image_,
                                         .subresourceRange = all_layers};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &first_use);
    vkCmdCopyBufferToImage(commands, buffer_.buffer, image_, layout, 1, &texels_);
  }

  void download(VkCommandBuffer commands) const {
    if (image_ != nullptr) vkCmdCopyImageToBuffer(commands, image_, layout, buffer_.buffer, 1, &texels_);
  }

  void copy_back() const { std::memcpy(original_->bytes().data(), mapped_, buffer_.range); }

 private:
  static constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
  static constexpr VkImageSubresourceRange all_layers{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0,
                                                      VK_REMAINING_ARRAY_LAYERS};

  void make_image() {
    VkDevice device = gpu().device;
    const wave::spirv::image_instruction& shape = original_->of.type->image;
    const wave::image_size<> size = original_->image().size();
    const VkFormat format = formats[static_cast<std::size_t>(original_->image().format())];
    const bool is_cube = shape.dim == spv::DimCube;
    texels_.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, size.layers * (is_cube ? 6 : 1)};
    texels_.imageExtent = {size.width, size.height, size.depth};
    image_ = create(vkCreateImage, device,
                    {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                     .flags = is_cube ? word{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
                     .imageType = is_cube ? VK_IMAGE_TYPE_2D : static_cast<VkImageType>(shape.dim),
                     .format = format,
                     .extent = texels_.imageExtent,
                     .mipLevels = 1,
                     .arrayLayers = texels_.imageSubresource.layerCount,
                     .samples = VK_SAMPLE_COUNT_1_BIT,
                     .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                              VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, image_, &needs);
    check(vkBindImageMemory(device, image_, gpu().allocate(needs), 0));
    view_.imageView = create(vkCreateImageView, device,
                             {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                              .image = image_,
                              .viewType = view_type(shape),
                              .format = format,
                              .subresourceRange = all_layers});
  }

  resource* original_;
  VkDescriptorBufferInfo buffer_{};
  void* mapped_ = nullptr;
  VkImage image_{};
  VkDescriptorImageInfo view_{.imageLayout = layout};
  VkBufferImageCopy texels_{};
};

void bind_pipeline(VkCommandBuffer commands, const words& binary, const std::vector<mirror>& mirrors) {
  VkDevice device = gpu().device;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  std::vector<VkDescriptorPoolSize> sizes;
  for (const mirror& each : mirrors) {
    bindings.push_back(each.binding());
    sizes.push_back({each.binding().descriptorType, 1});
  }
  const auto count = static_cast<word>(mirrors.size());
  VkDescriptorSetLayout set_layout = create(vkCreateDescriptorSetLayout, device,
                                            {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                             .bindingCount = count,
                                             .pBindings = bindings.data()});
  VkDescriptorPool pool = create(vkCreateDescriptorPool, device,
                                 {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                  .maxSets = 1,
                                  .poolSizeCount = count,
                                  .pPoolSizes = sizes.data()});
  const VkDescriptorSetAllocateInfo one_set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                            &set_layout};
  VkDescriptorSet set{};
  check(vkAllocateDescriptorSets(device, &one_set, &set));
  for (const mirror& each : mirrors) each.bind(set);

  VkPipelineLayout layout = create(vkCreatePipelineLayout, device,
                                   {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                    .setLayoutCount = 1,
                                    .pSetLayouts = &set_layout});
  VkShaderModule shader = create(vkCreateShaderModule, device,
                                 {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                  .codeSize = binary.size() * sizeof(word),
                                  .pCode = binary.data()});
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader,
                .pName = "main"},
      .layout = layout};
  VkPipeline pipeline{};
  check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, nullptr);
}

VkCommandBuffer begin_commands() {
  VkCommandPool pool =
      create(vkCreateCommandPool, gpu().device, {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
  const VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
  VkCommandBuffer commands{};
  check(vkAllocateCommandBuffers(gpu().device, &info, &commands));
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));
  return commands;
}

void finish_writes(VkCommandBuffer commands) {
  const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0,
                       nullptr, 0, nullptr);
}

}  // namespace

abilities describe() { return gpu().able; }

bool supports(wave::format format) {
  const auto number = static_cast<std::size_t>(format);
  if (number == 0 || number >= std::size(formats)) return false;
  VkFormatProperties properties{};
  vkGetPhysicalDeviceFormatProperties(gpu().physical, formats[number], &properties);
  return (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) != 0;
}

void run(const words& binary, job& work, const std::array<word, 3>& groups) {
  const std::vector<mirror> mirrors(work.resources.all.begin(), work.resources.all.end());
  VkCommandBuffer commands = begin_commands();
  bind_pipeline(commands, binary, mirrors);
  for (const mirror& each : mirrors) each.upload(commands);
  finish_writes(commands);
  vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
  finish_writes(commands);
  for (const mirror& each : mirrors) each.download(commands);
  finish_writes(commands);
  check(vkEndCommandBuffer(commands));
  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  check(vkQueueSubmit(gpu().queue, 1, &submit, VK_NULL_HANDLE));
  check(vkQueueWaitIdle(gpu().queue));
  for (const mirror& each : mirrors) each.copy_back();
}

}  // namespace test::lavapipe
