#include "common/buffer.h"

#include <stdio.h>
#include <string.h>

void *gmi_memory_take(gmi_memory *memory, size_t count, size_t size) {
    void *block = memory->failed ? NULL : gmi_allocate_zeroed(&memory->allocator, count, size);
    memory->failed = !block;
    return block;
}

static gm_allocator buffer_allocator(const gmi_buffer *buffer) {
    return gmi_allocator_or_default(buffer->memory ? &buffer->memory->allocator : NULL);
}

void gmi_buffer_free(gmi_buffer *buffer) {
    gm_allocator allocator = buffer_allocator(buffer);
    gmi_release(&allocator, buffer->bytes);
    *buffer = (gmi_buffer){.memory = buffer->memory};
}

char *gmi_buffer_reserve(gmi_buffer *buffer, size_t extra) {
    if (buffer->memory && buffer->memory->failed) return NULL;
    if (extra < buffer->capacity - buffer->length) return buffer->bytes + buffer->length;
    gm_allocator allocator = buffer_allocator(buffer);
    if (extra < PTRDIFF_MAX &&
        gmi_grow(&allocator, &buffer->bytes, &buffer->capacity, buffer->length + extra + 1, 1))
        return buffer->bytes + buffer->length;
    if (buffer->memory) buffer->memory->failed = true;
    return NULL;
}

char *gmi_buffer_extend(gmi_buffer *buffer, size_t extra) {
    char *room = gmi_buffer_reserve(buffer, extra);
    if (!room) return NULL;
    buffer->length += extra;
    room[extra] = '\0';
    return room;
}

bool gmi_buffer_add(gmi_buffer *buffer, const void *bytes, size_t length) {
    char *room = gmi_buffer_extend(buffer, length);
    if (room && length) memcpy(room, bytes, length);
    return room != NULL;
}

bool gmi_buffer_put(gmi_buffer *buffer, const char *string) {
    return gmi_buffer_add(buffer, string, strlen(string));
}

bool gmi_buffer_vformat(gmi_buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *room = gmi_buffer_extend(buffer, length < 0 ? SIZE_MAX : (size_t)length);
    if (room) (void)vsnprintf(room, (size_t)length + 1, format, arguments);
    return room != NULL;
}
