#include "kernel/targets.h"

#ifdef GMI_HAS_AVX
#define KERNEL_NAME gmi_kernel_avx2_32
#define LANE_BITS 32
#include "kernel/isa/avx2.h"

#include "kernel/body.h"
#endif
