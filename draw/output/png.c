/* png.c: all that touches libpng, which a build may lack. */
#include "output/output.h"

#ifdef GMD_HAVE_PNG

#include <png.h>

bool gmd_has_png(void) {
    return true;
}

static png_voidp allocate(png_structp png, png_alloc_size_t bytes) {
    return gmi_memory_take(png_get_mem_ptr(png), bytes, 1);
}

static void release(png_structp png, png_voidp block) {
    gmi_release(&((gmi_memory *)png_get_mem_ptr(png))->allocator, block);
}

static void give_up(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void stay_silent(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void keep_bytes(png_structp png, png_bytep bytes, size_t length) {
    gmi_buffer_add(png_get_io_ptr(png), bytes, length);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void encode(png_structp png, png_infop info, const gmd_image *image) {
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 image->palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (image->palette) {
        png_color palette[256];
        for (int i = 0; i < 256; i++) {
            gmd_colour colour = image->palette[i];
            palette[i] = (png_color){(png_byte)(colour >> 24), (png_byte)(colour >> 16),
                                     (png_byte)(colour >> 8)};
        }
        png_set_PLTE(png, info, palette, 256);
    }
    /* Flat colours pack smaller, and sooner, unfiltered. */
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_write_info(png, info);
    size_t stride = (size_t)image->width * (image->palette ? 1 : 3);
    for (int32_t y = 0; y < image->height; y++) png_write_row(png, image->pixels + y * stride);
    png_write_end(png, NULL);
}

static bool try_encoding(png_structp png, png_infop info, const gmd_image *image, gmi_buffer *out) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_write_fn(png, out, keep_bytes, flush_nothing);
    encode(png, info, image);
    return true;
}

void gmd_write_png(const gmd_image *image, gmi_buffer *out) {
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, give_up, stay_silent,
                                                out->memory, allocate, release);
    png_infop info = png_create_info_struct(png);
    if (!info || !try_encoding(png, info, image, out)) out->memory->failed = true;
    png_destroy_write_struct(&png, &info);
}

#else

bool gmd_has_png(void) {
    return false;
}

void gmd_write_png(const gmd_image *image, gmi_buffer *out) {
    (void)image;
    out->memory->failed = true;
}

#endif
