/* buffer.h: memory for one drawing, and text that is the same in every locale.
 *
 * A failed allocation is remembered, and what is appended after it is dropped. So drawing code
 * need not check each stroke, and gm_draw checks once. */
#ifndef GMD_FIGURE_BUFFER_H
#define GMD_FIGURE_BUFFER_H

#include <gridmove/gridmove.h>

typedef struct gmd_memory {
    gm_allocator allocator;
    bool failed;
} gmd_memory;

gmd_memory gmd_memory_from(const gm_allocator *allocator);
void *gmd_allocate(gmd_memory *memory, size_t count, size_t size); /* zeroed, or NULL */
void gmd_release(const gmd_memory *memory, void *block);

/* Growable bytes, always followed by a zero. It serves as an array of any one type too. */
typedef struct gmd_buffer {
    gmd_memory *memory;
    void *data;
    size_t length, capacity;
} gmd_buffer;

#define GMD_COUNT(buffer, type) ((buffer).length / sizeof(type))

gmd_buffer gmd_buffer_in(gmd_memory *memory);
void gmd_buffer_free(gmd_buffer *buffer);
void gmd_append(gmd_buffer *buffer, const void *bytes, size_t length);
void gmd_put(gmd_buffer *buffer, const char *text);

typedef struct gmd_digits {
    char text[32];
} gmd_digits;

/* Rounded to `decimals` places (at most 6), without trailing zeros. Clamped to 1e12 either way. */
gmd_digits gmd_decimal(double value, int decimals);
/* A cost for a person to read: "14", "2.414" or "1.5e12". */
gmd_digits gmd_cost_text(double cost);

/* Decodes the character at *text and steps past it. Whatever is not UTF-8, or is a control
 * character or is forbidden in XML, reads as GMD_REPLACEMENT. */
enum { GMD_REPLACEMENT = 0xfffd };
uint32_t gmd_next_character(const char **text);

#endif
