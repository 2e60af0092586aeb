#include "base/error.h"

#include <string.h>

const char *gm_version(void) {
    return GM_VERSION;
}

const char *gm_status_name(gm_status status) {
    static const char *const names[] = {
        "no_memory",     "too_large",    "bad_input",   "found",      "nearest",
        "start_blocked", "goal_blocked", "unreachable", "over_limit", "paused",
        "cancelled",     "illegal_plan", "partial"};
    if (status < GM_NO_MEMORY || status > GM_PARTIAL) return "unknown";
    return names[status - GM_NO_MEMORY];
}

gm_status gmi_read_sized(void *ours, size_t our_size, const void *theirs, const char *type,
                         gm_error *error) {
    size_t size = 0;
    if (!theirs) return GMI_FAIL(error, GM_BAD_INPUT, "the %s is NULL", type);
    memcpy(&size, theirs, sizeof size);
    if (size <= sizeof size || size > our_size || size % sizeof size)
        return GMI_FAIL(error, GM_BAD_INPUT,
                        "the %s has the size %zu, not %zu: start from its defaults", type, size,
                        our_size);
    memcpy(ours, theirs, size);
    return GM_OK;
}
