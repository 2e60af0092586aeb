/* dispatch.c: lists the kernels that this CPU can run. */
#include "kernel/targets.h"

const gmi_kernel_set *gmi_kernel_set_at(size_t index) {
#ifdef GMI_HAS_AVX
    __builtin_cpu_init();
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    if (avx512 && index-- == 0) return &gmi_avx512_kernels;
    if (avx2 && index-- == 0) return &gmi_avx2_kernels;
#endif
    return index == 0 ? &gmi_portable_kernels : NULL;
}
