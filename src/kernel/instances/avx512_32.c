#include "kernel/targets.h"

#ifdef GMI_HAS_AVX512
#define KERNEL_NAME gmi_kernel_avx512_32
#define LANE_BITS 32
#include "kernel/isa/avx512.h"

#include "kernel/body.h"
#endif
