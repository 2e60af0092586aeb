/* png.c: PNG images, through libpng. Samples are taken as they are stored, without gamma. */
#include "base/bytes.h"
#include "pictures/picture.h"
#include "readers.h"

bool gmf_is_png(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    return gmf_starts(content, "\x89PNG");
}

#if GMF_HAVE_PNG

#include <png.h>
#include <string.h>

typedef struct decoder {
    gmf_reader *reader;
    gmf_span rest;
    png_structp png;
    png_infop info;
} decoder;

static void on_error(png_structp png, png_const_charp cause) {
    decoder *self = png_get_error_ptr(png);
    if (self->reader->error.status != GM_NO_MEMORY)
        (void)GMF_FAIL(self->reader, "the PNG is broken before byte %lld: %s",
                       gmf_offset(self->reader, self->rest.at), GMF_SHOW(cause));
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause) {
    (void)png, (void)cause;
}

/* If libpng jumps out, the reading's scratch still holds these. */
static png_voidp take_memory(png_structp png, png_alloc_size_t bytes) {
    return gmf_allocate(png_get_mem_ptr(png), bytes, 1);
}

static void give_memory(png_structp png, png_voidp block) {
    gmf_release(png_get_mem_ptr(png), block);
}

static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    decoder *self = png_get_io_ptr(png);
    gmf_span taken = gmf_head(self->rest, count);
    self->rest.at = taken.end;
    if (gmf_length(taken) < count) png_error(png, "the file ends too soon");
    memcpy(bytes, taken.at, count);
}

/* Reads every pixel from x and y on, at those steps: the whole image, or one interlaced pass. */
static void read_pass(decoder *self, gmf_picture *picture, uint8_t *row, gm_cell first,
                      gm_cell step) {
    size_t channels = png_get_channels(self->png, self->info);
    size_t bytes = picture->samples ? 2 : 1; /* of a sample, the highest first */
    gmf_raster size = picture->raster;
    for (int32_t y = first.y; first.x < size.width && y < size.height; y += step.y) {
        png_read_row(self->png, row, NULL);
        const uint8_t *pixel = row;
        for (int32_t x = first.x; x < size.width; x += step.x, pixel += channels * bytes) {
            ptrdiff_t at = y * size.stride + x;
            picture->greys[at] =
                channels < 3 ? *pixel : gmf_grey_of(pixel[0], pixel[bytes], pixel[2 * bytes]);
            if (picture->samples) picture->samples[at] = (uint16_t)(pixel[0] << 8 | pixel[1]);
            if (picture->alphas) picture->alphas[at] = pixel[(channels - 1) * bytes];
        }
    }
}

static bool check_header(decoder *self, int64_t width, int64_t height) {
    gmf_reader *reader = self->reader;
    if (!gmf_check_size(reader, width, height)) return false;
    uint64_t bytes = (uint64_t)png_get_rowbytes(self->png, self->info) * (uint64_t)height;
    if (!gmf_check_promise(reader, width, height, bytes / GMF_DEFLATE_RATIO, self->rest))
        return false;
    return gmf_check_unpacked_image(reader, bytes) &&
           gmf_check_unpacked_image(reader, (uint64_t)(width * height));
}

static bool read_image(decoder *self, gmf_picture *picture) {
    png_structp png = self->png;
    png_set_read_fn(png, self, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Text and colour profiles are skipped unread, since they too are compressed. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, self->info);
    int64_t width = png_get_image_width(png, self->info);
    int64_t height = png_get_image_height(png, self->info);
    if (!check_header(self, width, height)) return false;
    png_set_expand(png);
    bool deep = self->reader->purpose == GMF_HEIGHTS && png_get_bit_depth(png, self->info) == 16;
    if (!deep) png_set_scale_16(png);
    png_read_update_info(png, self->info);
    bool has_alpha = png_get_channels(png, self->info) % 2 == 0;
    uint8_t *row = gmf_allocate(self->reader, png_get_rowbytes(png, self->info), 1);
    if (!row || !gmf_picture_begin(self->reader, picture, width, height, has_alpha) ||
        (deep && !gmf_picture_keep_samples(self->reader, picture)))
        return false;
    if (png_get_interlace_type(png, self->info) == PNG_INTERLACE_NONE)
        read_pass(self, picture, row, (gm_cell){0, 0}, (gm_cell){1, 1});
    else
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            read_pass(self, picture, row,
                      (gm_cell){PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                      (gm_cell){PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)});
    png_read_end(png, NULL);
    return true;
}

static bool read_guarded(decoder *self, gmf_picture *picture) {
    if (setjmp(png_jmpbuf(self->png))) return false;
    return read_image(self, picture);
}

bool gmf_decode_png(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    decoder self = {.reader = reader, .rest = content};
    self.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &self, on_error, on_warning, reader,
                                        take_memory, give_memory);
    if (self.png) self.info = png_create_info_struct(self.png);
    bool read = self.info ? read_guarded(&self, picture) : GMF_NO_MEMORY(reader);
    png_destroy_read_struct(&self.png, &self.info, NULL);
    /* libpng goes on without a chunk that it had no memory for. */
    return read && reader->error.status != GM_NO_MEMORY;
}

#elif !GMF_HOSTED

bool gmf_decode_png(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    (void)content, (void)picture;
    return GMF_LACKS(reader, "PNG", "libpng");
}

#endif
