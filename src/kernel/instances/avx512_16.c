#include "kernel/targets.h"

#ifdef GMI_HAS_AVX512
#define KERNEL_NAME gmi_kernel_avx512_16
#define LANE_BITS 16
#include "kernel/isa/avx512.h"

#include "kernel/body.h"
#endif
