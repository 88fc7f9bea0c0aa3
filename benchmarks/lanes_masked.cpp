// Every cross-lane call that takes a mask, with three lanes in four active, beside a loop over plain arrays.
#include "lanes/calls.hpp"

void add_cases(bench::suite& suite) {
  using namespace bench::lanes;
  add_all<shape<u32, 16, true>, shape<u32, 64, true>, shape<u64, 16, true>, shape<u64, 64, true>>(
      suite, every_call{});
}
