#include <wave/spirv/table.hpp>

#ifdef CASE_SPIRV_WAVE_SIZE
const wave::spirv::table<128> table;
#endif
#ifdef CASE_SPIRV_WIDTH
const wave::spirv::table<32, 4> table;
#endif
