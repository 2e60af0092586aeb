#include "kernel/targets.h"

#define KERNEL_NAME gmi_kernel_portable_64
#define LANE_BITS 64
#include "kernel/isa/portable.h"

#include "kernel/body.h"
