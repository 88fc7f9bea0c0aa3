# Checks that each function of OBJECT in a namespace at_most_<n> has no more than n instructions before its
# return, and no call or branch, and that there are EXPECTED_PROBES such functions.
cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND ${OBJDUMP} --disassemble --demangle --no-show-raw-insn ${OBJECT}
                OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "<[^\n]*at_most_[0-9]+::[^\n]*>:\n([^\n]+\n)+" probes "${listing}")

foreach(probe IN LISTS probes)
  string(REGEX MATCH "at_most_([0-9]+)::[^\n]*" name "${probe}")
  set(limit ${CMAKE_MATCH_1})
  string(REGEX REPLACE "\tretq?[ \t]*\n.*" "" body "${probe}")
  string(REGEX MATCHALL "\t[a-z][a-z0-9]*[^\n]*\n" instructions "${body}")
  list(FILTER instructions EXCLUDE REGEX "endbr64")
  list(LENGTH instructions count)
  message(STATUS "${count} in ${name}")
  if(count GREATER limit OR probe MATCHES "\t(call|j[a-z]+)")
    message(SEND_ERROR "more than ${limit} instructions, or a call or branch, in ${probe}")
  endif()
endforeach()

list(LENGTH probes found)
if(NOT found EQUAL EXPECTED_PROBES)
  message(SEND_ERROR "found ${found} probes in place of ${EXPECTED_PROBES}")
endif()
