#include "kernel/targets.h"

#define KERNEL_NAME gmi_kernel_portable_32
#define LANE_BITS 32
#include "kernel/isa/portable.h"

#include "kernel/body.h"
