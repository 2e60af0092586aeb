/* netpbm.c: PBM, PGM and PPM images, plain (P1 to P3) and raw (P4 to P6). */
#include "base/bytes.h"
#include "cells/symbols.h"
#include "pictures/picture.h"
#include "readers.h"

typedef struct netpbm {
    gmf_reader *reader;
    gmf_span rest;
    bool plain, bitmap;
    int channels;
    int64_t width, height, most;
    uint16_t last_value; /* before it was scaled */
} netpbm;

bool gmf_is_netpbm(const gmf_reader *reader, gmf_span content) {
    const char *magic = content.at;
    if (gmf_length(content) < 3 || magic[0] != 'P' || magic[1] < '1' || magic[1] > '7')
        return false;
    return gmf_is_space(magic[2]) ||
           (magic[2] == '#' && !gmf_in_legend(reader, gmf_head(content, 1), NULL));
}

static void skip_blanks(gmf_span *rest) {
    for (gmf_span comment; rest->at < rest->end;) {
        if (*rest->at == '#')
            (void)gmf_cut_line(rest, &comment);
        else if (gmf_is_space(*rest->at))
            rest->at++;
        else
            break;
    }
}

static bool cut_number(netpbm *self, const char *what, bool one_digit, int64_t *value) {
    skip_blanks(&self->rest);
    gmf_span digits = one_digit ? gmf_head(self->rest, 1) : self->rest;
    if (!gmf_cut_whole(&digits, value))
        return GMF_FAIL_AT(self->reader, digits.at, "expected %s%s", what,
                           digits.at == self->rest.end ? ", but the file ends" : "");
    self->rest.at = digits.at;
    return true;
}

static bool read_header(netpbm *self) {
    int type = self->rest.at[1] - '1';
    if (type == 6) return GMF_FAIL(self->reader, "the file is a PAM image: save it as PGM or PNG");
    self->plain = type < 3;
    self->bitmap = type % 3 == 0;
    self->channels = type % 3 == 2 ? 3 : 1;
    self->most = 1;
    self->rest.at += 2;
    if (!cut_number(self, "the image's width", false, &self->width) ||
        !cut_number(self, "the image's height", false, &self->height) ||
        !(self->bitmap || cut_number(self, "the greatest value", false, &self->most)))
        return false;
    if (self->most < 1 || self->most > UINT16_MAX)
        return GMF_FAIL_AT(self->reader, self->rest.at, "the greatest value must be 1 to 65535");
    return gmf_check_size(self->reader, self->width, self->height);
}

/* One blank parts the header from raw pixels, which may themselves look blank. A header written on
 * Windows has two, which the file's length reveals. */
static bool find_raw_pixels(netpbm *self, uint64_t bytes) {
    gmf_span *rest = &self->rest;
    if (gmf_starts(*rest, "#"))
        while (rest->at < rest->end && *rest->at != '\n' && *rest->at != '\r') rest->at++;
    if (rest->at < rest->end && !gmf_is_space(*rest->at))
        return GMF_FAIL_AT(self->reader, rest->at, "expected a blank before the pixels");
    if (gmf_starts(*rest, "\r\n") && gmf_length(*rest) > bytes + 1) rest->at++;
    if (rest->at < rest->end) rest->at++;
    return true;
}

static bool cut_sample(netpbm *self, int64_t x, uint32_t *sample) {
    gmf_span *rest = &self->rest;
    int64_t value = 0;
    if (self->plain) {
        if (!cut_number(self, "a pixel's value", self->bitmap, &value)) return false;
    } else if (self->bitmap) {
        value = (uint8_t)*rest->at >> (7 - x % 8) & 1;
        rest->at += x % 8 == 7 || x + 1 == self->width;
    } else {
        size_t bytes = self->most > UINT8_MAX ? 2 : 1;
        value = (int64_t)gmf_unsigned_at(rest->at, bytes, true);
        rest->at += bytes;
    }
    if (value > self->most)
        return GMF_FAIL(self->reader, "byte %lld: the value %lld is over the header's greatest, %d",
                        gmf_offset(self->reader, rest->at - 1), (long long)value, (int)self->most);
    self->last_value = (uint16_t)value;
    *sample = gmf_scale_sample((uint64_t)(self->bitmap ? !value : value), (uint64_t)self->most);
    return true;
}

static bool read_pixels(netpbm *self, gmf_picture *picture) {
    if (!gmf_picture_begin(self->reader, picture, self->width, self->height, false) ||
        (self->channels == 1 && !gmf_picture_keep_samples(self->reader, picture)))
        return false;
    uint8_t *grey = picture->greys;
    for (int64_t y = 0; y < self->height; y++) {
        for (int64_t x = 0; x < self->width; x++) {
            uint32_t samples[3] = {0};
            for (int i = 0; i < self->channels; i++)
                if (!cut_sample(self, x, &samples[i])) return false;
            if (picture->samples) picture->samples[y * self->width + x] = self->last_value;
            *grey++ = self->channels == 1 ? (uint8_t)samples[0]
                                          : gmf_grey_of(samples[0], samples[1], samples[2]);
        }
    }
    return true;
}

bool gmf_decode_netpbm(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    netpbm self = {.reader = reader, .rest = content};
    if (!read_header(&self)) return false;
    int64_t row_bytes = self.width * self.channels;
    if (!self.plain && self.bitmap) row_bytes = (self.width + 7) / 8;
    if (!self.plain && self.most > UINT8_MAX) row_bytes *= 2;
    uint64_t bytes = (uint64_t)(row_bytes * self.height);
    if (!(self.plain || find_raw_pixels(&self, bytes)) ||
        !gmf_check_promise(reader, self.width, self.height, bytes, self.rest))
        return false;
    if (!self.plain && self.channels == 1 && self.most == GMF_WHITE) {
        picture->raster = (gmf_raster){(const uint8_t *)self.rest.at, (int32_t)self.width,
                                       (int32_t)self.height, self.width};
        self.rest.at += bytes;
    } else if (!read_pixels(&self, picture)) {
        return false;
    }
    if (self.plain) skip_blanks(&self.rest);
    if (!gmf_is_blank(self.rest))
        gmf_note(reader, "the %zu bytes after the image's pixels are skipped",
                 gmf_length(self.rest));
    return true;
}
