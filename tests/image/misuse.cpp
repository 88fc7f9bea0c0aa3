// Each case must fail to compile, with the message that CMakeLists.txt expects.
#include <cstdint>
#include <vector>

#include <wave/wave.hpp>

using wave::dim;
using wave::format;

void misuse([[maybe_unused]] wave::image<format::rgba8, dim::d2> colour,
            [[maybe_unused]] wave::image<format::rg16f, dim::d1> halves, [[maybe_unused]] wave::any_image any,
            [[maybe_unused]] wave::const_image<format::r32f, dim::d1> frozen,
            [[maybe_unused]] wave::varying<int, 1> x, [[maybe_unused]] std::vector<std::uint32_t>& words) {
#if defined(CASE_IMAGE_FORMAT_WITHOUT_ATOMICS)
  wave::atomic_add(colour.texel(x, x), 1.0F);
#elif defined(CASE_IMAGE_HALF_VECTOR_OP)
  wave::atomic_compare_exchange(halves.texel(x), 0, 1);
#elif defined(CASE_IMAGE_INTEGER_OP_ON_FLOATS)
  wave::atomic_or(any.as<float>().texel(x), 1.0F);
#elif defined(CASE_IMAGE_AS_OTHER_TYPE)
  colour.as<std::uint32_t>();
#elif defined(CASE_IMAGE_AS_OTHER_FORMAT)
  colour.as<format::r32ui>();
#elif defined(CASE_IMAGE_ATOMIC_WITHOUT_AS)
  wave::atomic_add(any.texel(x), 1);
#elif defined(CASE_IMAGE_LOAD_WITHOUT_TYPE)
  wave::load(any.texel(x));
#elif defined(CASE_IMAGE_MISSING_COORDINATE)
  colour.texel(x);
#elif defined(CASE_IMAGE_MISSING_CHANNEL)
  wave::store(colour.texel(x, x), {1, 1, 1});
#elif defined(CASE_IMAGE_CONST_STORE)
  wave::store(frozen.texel(x), 1.0F);
#elif defined(CASE_IMAGE_STORAGE_TYPE)
  wave::image<format::r32f, dim::d1>{words, {.width = 1}};
#endif
}
