# The instruction sets that wave's own programs are built for.
#
#   WAVE_ISAS             option: the sets wanted, narrowest first
#   wave_isas             those of WAVE_ISAS that this CPU runs
#   wave_widest_isa       the last of them
#   wave_isa_flags_<isa>  the compiler flags of a set

include(CheckCXXSourceRuns)

set(WAVE_ISAS "baseline;sse4;avx2;avx512" CACHE STRING
    "Instruction sets to test, from: scalar emu128 baseline ssse3 sse4 avx2 avx512 avx512_dl")

macro(wave_define_isa name flags cpu_features)
  set(wave_isa_flags_${name} ${flags})
  set(wave_isa_features_${name} ${cpu_features})
  list(APPEND wave_known_isas ${name})
endmacro()

wave_define_isa(scalar -DHWY_COMPILE_ONLY_SCALAR "")
wave_define_isa(emu128 -DHWY_COMPILE_ONLY_EMU128 "")
wave_define_isa(baseline "" "") # NEON on Arm; on x86, one lane in Highway 1.0.3 and SSE2 later
wave_define_isa(ssse3 -mssse3 ssse3)
wave_define_isa(sse4 -march=x86-64-v2 "sse4.2;popcnt")
wave_define_isa(avx2 -march=x86-64-v3 "avx2;fma;bmi2")
wave_define_isa(avx512 -march=x86-64-v4 "avx512f;avx512bw;avx512cd;avx512dq;avx512vl")
wave_define_isa(avx512_dl "-march=icelake-client;-mavxvnni" "avx512vbmi2;avx512bitalg;avx512vp2intersect")

function(wave_cpu_runs isa result)
  set(condition true)
  foreach(feature IN LISTS wave_isa_features_${isa})
    string(APPEND condition " && __builtin_cpu_supports(\"${feature}\")")
  endforeach()
  if(condition STREQUAL "true")
    set(${result} ON PARENT_SCOPE)
  elseif(CMAKE_CROSSCOMPILING)
    set(${result} OFF PARENT_SCOPE)
  else()
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_CXX_FLAGS "") # a sanitizer that cannot start must not pass for a CPU that lacks the set
    check_cxx_source_runs("int main() { return ${condition} ? 0 : 1; }" WAVE_CPU_RUNS_${isa})
    set(${result} "${WAVE_CPU_RUNS_${isa}}" PARENT_SCOPE)
  endif()
endfunction()

set(wave_isas "")
foreach(isa IN LISTS WAVE_ISAS)
  if(NOT isa IN_LIST wave_known_isas)
    message(FATAL_ERROR "WAVE_ISAS holds '${isa}', which is none of: ${wave_known_isas}")
  endif()
  wave_cpu_runs(${isa} runs)
  if(runs)
    list(APPEND wave_isas ${isa})
  endif()
endforeach()
if(NOT wave_isas)
  message(STATUS "wave: this CPU runs none of ${WAVE_ISAS}")
  set(wave_isas baseline)
endif()
list(GET wave_isas -1 wave_widest_isa)
message(STATUS "wave: building for ${wave_isas}")
