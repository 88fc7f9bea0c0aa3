// Every cross-lane call on 8- and 16-bit lanes, beside a loop over plain arrays.
#include "lanes/calls.hpp"

void add_cases(bench::suite& suite) {
  using namespace bench::lanes;
  add_all<shape<u8, 16>, shape<u8, 64>, shape<u16, 16>, shape<u16, 64>>(suite, every_call{});
}
