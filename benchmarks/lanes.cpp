// Every cross-lane call with all lanes active, beside a loop over plain arrays.
#include "lanes/calls.hpp"

void add_cases(bench::suite& suite) {
  using namespace bench::lanes;
  add_all<shape<u32, 16>, shape<u32, 64>, shape<u64, 16>, shape<u64, 64>>(suite, every_call{});
}
