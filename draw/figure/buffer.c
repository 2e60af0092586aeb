#include "figure/buffer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *libc_allocate(void *context, size_t bytes) {
    (void)context;
    return malloc(bytes);
}

static void libc_release(void *context, void *block) {
    (void)context;
    free(block);
}

gmd_memory gmd_memory_from(const gm_allocator *allocator) {
    gm_allocator libc = {libc_allocate, libc_release, NULL};
    return (gmd_memory){allocator ? *allocator : libc, false};
}

void *gmd_allocate(gmd_memory *memory, size_t count, size_t size) {
    void *block = NULL;
    if (count == 0) count = 1;
    if (!memory->failed && count <= SIZE_MAX / size)
        block = memory->allocator.allocate(memory->allocator.context, count * size);
    if (block) return memset(block, 0, count * size);
    memory->failed = true;
    return NULL;
}

void gmd_release(const gmd_memory *memory, void *block) {
    if (block) memory->allocator.release(memory->allocator.context, block);
}

gmd_buffer gmd_buffer_in(gmd_memory *memory) {
    return (gmd_buffer){memory, NULL, 0, 0};
}

void gmd_buffer_free(gmd_buffer *buffer) {
    gmd_release(buffer->memory, buffer->data);
    *buffer = gmd_buffer_in(buffer->memory);
}

void gmd_append(gmd_buffer *buffer, const void *bytes, size_t length) {
    if (buffer->memory->failed) return;
    if (!buffer->data || length >= buffer->capacity - buffer->length) {
        size_t half = buffer->length + length + 128;
        void *grown = gmd_allocate(buffer->memory, half, 2);
        if (!grown) return;
        if (buffer->data) memcpy(grown, buffer->data, buffer->length);
        gmd_release(buffer->memory, buffer->data);
        buffer->data = grown;
        buffer->capacity = 2 * half;
    }
    memcpy((char *)buffer->data + buffer->length, bytes, length);
    buffer->length += length;
}

void gmd_put(gmd_buffer *buffer, const char *text) {
    gmd_append(buffer, text, strlen(text));
}

gmd_digits gmd_decimal(double value, int decimals) {
    long long scaled = llround(fmin(fabs(value), 1e12) * pow(10, decimals));
    bool negative = value < 0 && scaled != 0;
    for (; decimals > 0 && scaled % 10 == 0; decimals--) scaled /= 10;

    char reversed[sizeof(gmd_digits)];
    int length = 0;
    for (int place = 0; scaled != 0 || place <= decimals; place++, scaled /= 10) {
        if (place == decimals && place > 0) reversed[length++] = '.';
        reversed[length++] = (char)('0' + scaled % 10);
    }
    if (negative) reversed[length++] = '-';
    gmd_digits digits = {{0}};
    for (int i = 0; i < length; i++) digits.text[i] = reversed[length - 1 - i];
    return digits;
}

gmd_digits gmd_cost_text(double cost) {
    if (cost <= 0 || (cost >= 0.001 && cost < 1e9)) return gmd_decimal(cost, cost < 100 ? 3 : 1);
    int exponent = (int)fmax(floor(log10(cost)), -300);
    gmd_digits digits;
    (void)snprintf(digits.text, sizeof digits.text, "%.8se%d",
                   gmd_decimal(cost / pow(10, exponent), 2).text, exponent);
    return digits;
}

uint32_t gmd_next_character(const char **text) {
    static const uint32_t least[] = {0x20, 0xa0, 0x800, 0x10000};
    uint32_t code = (unsigned char)*(*text)++;
    if (code < 0x80) return code >= least[0] && code != 0x7f ? code : GMD_REPLACEMENT;
    if (code < 0xc0 || code >= 0xf8) return GMD_REPLACEMENT;
    int more = 1 + (code >= 0xe0) + (code >= 0xf0);
    code &= 0x3fU >> more;
    for (int i = 0; i < more; i++) {
        if (((unsigned char)**text & 0xc0) != 0x80) return GMD_REPLACEMENT;
        code = code << 6 | ((unsigned char)*(*text)++ & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool allowed = code >= least[more] && code <= 0x10ffff && code != 0xfffe && code != 0xffff;
    return allowed && !surrogate ? code : GMD_REPLACEMENT;
}
