/* bmp.c: Windows and OS/2 bitmaps: 1 to 32 bits a pixel, with a palette, bit fields or runs. */
#include "base/bytes.h"
#include "pictures/picture.h"
#include "readers.h"

#include <string.h>

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, HEADER_WITH_ALPHA = 56 };
enum { UNPACKED = 0, RUNS_8 = 1, RUNS_4 = 2, BIT_FIELDS = 3, ALPHA_BIT_FIELDS = 6 };
enum { END_OF_ROW = 0, END_OF_IMAGE = 1, JUMP = 2 };
enum { ALPHA = 3 };

typedef struct bitmap {
    gmf_reader *reader;
    gmf_span file, pixels;
    int64_t width, height;
    bool top_down;
    uint32_t header, bits, packing;
    uint32_t masks[4]; /* red, green, blue and alpha */
    uint32_t colours;
    uint8_t palette[256];
} bitmap;

bool gmf_is_bmp(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    return gmf_starts(content, "BM") && gmf_length(content) >= FILE_HEADER + 4 &&
           gmf_little_at(content.at + FILE_HEADER, 4) < 256;
}

static uint32_t field(const bitmap *self, size_t offset, size_t bytes) {
    return gmf_little_at(self->file.at + offset, bytes);
}

static bool read_header(bitmap *self) {
    gmf_reader *reader = self->reader;
    self->header = field(self, FILE_HEADER, 4);
    bool core = self->header == CORE_HEADER;
    if (!core && self->header < INFO_HEADER)
        return GMF_FAIL(reader, "byte 14: no BMP header has %u bytes", self->header);
    uint32_t start = field(self, 10, 4);
    if (start < FILE_HEADER + self->header || start > gmf_length(self->file))
        return GMF_FAIL(reader, "byte 10: the pixels cannot start at byte %u of %zu", start,
                        gmf_length(self->file));
    self->pixels = (gmf_span){self->file.at + start, self->file.end};
    self->width = core ? (int32_t)field(self, 18, 2) : (int32_t)field(self, 18, 4);
    self->height = core ? (int32_t)field(self, 20, 2) : (int32_t)field(self, 22, 4);
    self->bits = field(self, core ? 24 : 28, 2);
    self->packing = core ? UNPACKED : field(self, 30, 4);
    self->colours = core ? 0 : field(self, 46, 4);
    self->top_down = self->height < 0;
    if (self->top_down) self->height = -self->height;
    uint32_t bits = self->bits;
    bool in_fields = self->packing == BIT_FIELDS || self->packing == ALPHA_BIT_FIELDS;
    bool known = (self->packing == UNPACKED && bits && (bits == 24 || 32 % bits == 0)) ||
                 (self->packing == RUNS_8 && bits == 8) || (self->packing == RUNS_4 && bits == 4) ||
                 (in_fields && (bits == 16 || bits == 32));
    if (!known)
        return GMF_FAIL(reader,
                        "a BMP with %u bits a pixel and compression %u is not read: save it as PNG",
                        bits, self->packing);
    return gmf_check_size(reader, self->width, self->height);
}

static void read_palette(bitmap *self) {
    size_t entry_bytes = self->header == CORE_HEADER ? 3 : 4;
    const uint8_t *entry = (const uint8_t *)self->file.at + FILE_HEADER + self->header;
    size_t room = (size_t)((const uint8_t *)self->pixels.at - entry) / entry_bytes;
    if (!self->colours || self->colours > 1U << self->bits) self->colours = 1U << self->bits;
    if (self->colours > room) self->colours = (uint32_t)room;
    for (size_t i = 0; i < self->colours; i++, entry += entry_bytes)
        self->palette[i] = gmf_grey_of(entry[2], entry[1], entry[0]);
}

static bool read_masks(bitmap *self) {
    static const uint32_t usual[2][3] = {{0x7C00, 0x3E0, 0x1F}, {0xFF0000, 0xFF00, 0xFF}};
    memcpy(self->masks, usual[self->bits > 16], sizeof *usual);
    if (self->packing == UNPACKED) return true;
    size_t count = self->packing == ALPHA_BIT_FIELDS || self->header >= HEADER_WITH_ALPHA ? 4 : 3;
    size_t first = FILE_HEADER + INFO_HEADER;
    if (first + 4 * count > (size_t)(self->pixels.at - self->file.at))
        return GMF_FAIL(self->reader, "byte %zu: the BMP's bit masks are missing", first);
    for (size_t i = 0; i < count; i++) self->masks[i] = field(self, first + 4 * i, 4);
    return true;
}

static size_t index_of(const bitmap *self, int64_t x, int64_t row) {
    return (size_t)((self->top_down ? row : self->height - 1 - row) * self->width + x);
}

/* Takes the `nth` colour from bytes that start at `at`. */
static bool look_up(const bitmap *self, const char *at, size_t nth, uint8_t *grey) {
    at += nth * self->bits / 8;
    uint32_t colour = (uint32_t)(uint8_t)*at >> (8 - self->bits - nth * self->bits % 8) &
                      ((1U << self->bits) - 1);
    *grey = self->palette[colour];
    return colour < self->colours ||
           GMF_FAIL(self->reader, "byte %lld: colour %u is not in the palette of %u",
                    gmf_offset(self->reader, at), colour, self->colours);
}

static uint8_t channel(uint32_t pixel, uint32_t mask) {
    if (mask == 0xFF0000 || mask == 0xFF00) return (uint8_t)(pixel >> (mask == 0xFF00 ? 8 : 16));
    return mask ? gmf_scale_sample(pixel & mask, mask) : 0;
}

static bool read_rows(const bitmap *self, size_t row_bytes, gmf_picture *picture) {
    const uint32_t *masks = self->masks;
    for (int64_t row = 0; row < self->height; row++) {
        const char *bytes = self->pixels.at + (size_t)row * row_bytes;
        size_t at = index_of(self, 0, row);
        for (size_t x = 0; x < (size_t)self->width; x++, at++) {
            if (self->bits <= 8) {
                if (!look_up(self, bytes, x, &picture->greys[at])) return false;
                continue;
            }
            uint32_t pixel = gmf_little_at(bytes + x * (self->bits / 8), self->bits / 8);
            picture->greys[at] = gmf_grey_of(channel(pixel, masks[0]), channel(pixel, masks[1]),
                                             channel(pixel, masks[2]));
            if (picture->alphas) picture->alphas[at] = channel(pixel, masks[ALPHA]);
        }
    }
    return true;
}

/* Pixels that the runs skip have the first colour. Some writers let a run pass the row's end. */
static bool read_runs(const bitmap *self, gmf_picture *picture) {
    memset(picture->greys, self->palette[0], (size_t)(self->width * self->height));
    gmf_span rest = self->pixels;
    int64_t x = 0;
    int64_t row = 0;
    while (row < self->height && gmf_length(rest) >= 2) {
        size_t repeats = (uint8_t)rest.at[0];
        size_t code = (uint8_t)rest.at[1];
        size_t count = repeats ? repeats : code;
        size_t extra = repeats ? 0 : (count * self->bits + 15) / 16 * 2;
        rest.at += 2;
        if (!repeats && code == END_OF_IMAGE) return true;
        if (extra > gmf_length(rest)) break;
        if (!repeats && code == END_OF_ROW) {
            x = 0;
            row++;
        } else if (!repeats && code == JUMP) {
            x += (uint8_t)rest.at[0];
            row += (uint8_t)rest.at[1];
        } else {
            for (size_t i = 0; i < count && x < self->width; i++, x++)
                if (!look_up(self, repeats ? rest.at - 1 : rest.at,
                             repeats ? i % (8 / self->bits) : i,
                             &picture->greys[index_of(self, x, row)]))
                    return false;
        }
        rest.at += extra;
    }
    return row >= self->height ||
           GMF_FAIL(self->reader, "the file ends at byte %zu, before the BMP's last row",
                    gmf_length(self->file));
}

bool gmf_decode_bmp(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    bitmap self = {.reader = reader, .file = content};
    if (!read_header(&self)) return false;
    if (self.bits <= 8)
        read_palette(&self);
    else if (!read_masks(&self))
        return false;
    bool in_runs = self.packing == RUNS_8 || self.packing == RUNS_4;
    int64_t row_bytes = (self.width * self.bits + 31) / 32 * 4;
    int64_t bytes = in_runs ? self.width * self.height / UINT8_MAX : row_bytes * self.height;
    if (!gmf_check_promise(reader, self.width, self.height, (uint64_t)bytes, self.pixels) ||
        !gmf_picture_begin(reader, picture, self.width, self.height, self.masks[ALPHA] != 0))
        return false;
    return in_runs ? read_runs(&self, picture) : read_rows(&self, (size_t)row_bytes, picture);
}
