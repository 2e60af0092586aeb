/* dispatch.c: lists the kernels that this CPU can run. */
#include "kernel/targets.h"

const gmi_kernel_set *gmi_kernel_set_at(size_t index) {
#ifdef GMI_HAS_AVX2
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && index-- == 0) return &gmi_avx2_kernels;
#endif
    return index == 0 ? &gmi_portable_kernels : NULL;
}
