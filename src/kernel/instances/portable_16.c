#include "kernel/targets.h"

#define KERNEL_NAME gmi_kernel_portable_16
#define LANE_BITS 16
#include "kernel/isa/portable.h"

#include "kernel/body.h"
