/* dispatch.c: lists the kernels that this CPU can run. */
#include "kernel/targets.h"

const gmi_kernel_set gmi_portable_kernels = {
    GMI_PORTABLE_NAME, {&gmi_kernel_portable_16, &gmi_kernel_portable_32, &gmi_kernel_portable_64}};

#ifdef GMI_HAS_AVX
static const gmi_kernel_set avx2_kernels = {
    "avx2", {&gmi_kernel_avx2_16, &gmi_kernel_avx2_32, &gmi_kernel_avx2_64}};
#endif
#ifdef GMI_HAS_AVX512
static const gmi_kernel_set avx512_kernels = {
    "avx512", {&gmi_kernel_avx512_16, &gmi_kernel_avx512_32, &gmi_kernel_avx512_64}};
#endif

const gmi_kernel_set *gmi_kernel_set_at(size_t index) {
#ifdef GMI_HAS_AVX
    __builtin_cpu_init();
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2");

#ifdef GMI_HAS_AVX512
    bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    if (avx512 && index-- == 0) return &avx512_kernels;
#endif
    if (avx2 && index-- == 0) return &avx2_kernels;
#endif
    return index == 0 ? &gmi_portable_kernels : NULL;
}
