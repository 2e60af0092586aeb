/* buffer.h: growing bytes.
 *
 * A failed allocation is remembered, and all that is asked after it fails too. So a writer need not
 * check each piece that it appends, and checks once at the end. */
#ifndef GMI_COMMON_BUFFER_H
#define GMI_COMMON_BUFFER_H

#include "common/memory.h"

#include <stdarg.h>

/* Several buffers may share one. */
typedef struct gmi_memory {
    gm_allocator allocator;
    bool failed;
} gmi_memory;

/* Zeroed, or NULL. Release it through the allocator. */
void *gmi_memory_take(gmi_memory *memory, size_t count, size_t size);

/* Starts as {.memory = ...}. Once anything is added, a zero follows the bytes. */
typedef struct gmi_buffer {
    gmi_memory *memory; /* NULL: libc's, and failure shows only in what the calls return */
    union {
        char *bytes;
        void *items; /* where it serves as an array of one type */
    };
    size_t length, capacity; /* in bytes */
} gmi_buffer;

#define GMI_BUFFER_COUNT(buffer, type) ((buffer).length / sizeof(type))

void gmi_buffer_free(gmi_buffer *buffer);

/* Each returns where the new bytes go, or NULL. The first only makes room for them. */
char *gmi_buffer_reserve(gmi_buffer *buffer, size_t extra);
char *gmi_buffer_extend(gmi_buffer *buffer, size_t extra);

bool gmi_buffer_add(gmi_buffer *buffer, const void *bytes, size_t length);
bool gmi_buffer_put(gmi_buffer *buffer, const char *string);
bool gmi_buffer_vformat(gmi_buffer *buffer, const char *format, va_list arguments);

#endif
