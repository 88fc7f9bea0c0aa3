// Per-lane calls from every layer, compiled twice with different flags. CALLS names the function.
#include <cstdint>
#include <span>

#include <wave/wave.hpp>

const char* CALLS(std::span<std::uint32_t> storage) {
  const wave::buffer cells{storage};
  const wave::workgroup_memory shared{storage};
  const wave::image<wave::format::r32ui, wave::dim::d2> picture{storage, {.width = 4, .height = 2}};
  const auto lane = wave::lane_id<8>();
  const auto low = cells[lane].in_bounds() & (lane < 4);

  wave::store(cells.run<8>(0), wave::inclusive_scan(wave::op::add, wave::quad_swizzle<1, 0, 3, 2>(lane)));
  wave::atomic_add(cells[lane / 2], 1, low);
  wave::atomic_max(shared[lane], wave::load(cells[7 - lane]));
  wave::atomic_add(picture.texel(lane % 4, lane / 4),
                   wave::convert<std::uint32_t>(wave::varying<wave::half, 8>(wave::half(2.5F))));
  wave::append(wave::counter{storage[8]}, cells, lane, lane == 5);
  return wave::target_name();
}
