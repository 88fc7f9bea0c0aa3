// By the time wave is included here, Highway has already chosen a narrow target.
#include <hwy/highway.h>

#include <wave/arch/target.hpp>
