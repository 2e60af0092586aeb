/* npy.c: NumPy's .npy files: a magic string, a version, a header that is a Python dictionary, and
 * the array's bytes. */
#include "base/bytes.h"
#include "cells/grid.h"
#include "readers.h"

#include <math.h>
#include <string.h>

typedef struct array {
    char type; /* NumPy's letter: b, i, u, f, S or U */
    size_t item_bytes;
    bool big_endian, by_columns;
    int64_t width, height, layers;
} array;

bool gmf_is_npy(const gmf_reader *reader, gmf_span content) {
    (void)reader;
    return gmf_starts(content, "\x93NUMPY");
}

static bool cut_token(gmf_span *rest, const char *token) {
    while (gmf_cut(rest, " ")) continue;
    return gmf_cut(rest, token);
}

/* Sets *value to all that follows the key and its colon. */
static bool find_value(gmf_reader *reader, gmf_span header, const char *key, gmf_span *value) {
    *value = (gmf_span){gmf_find(header, key), header.end};
    if (value->at && gmf_cut(value, key) && (gmf_cut(value, "'") || gmf_cut(value, "\"")) &&
        cut_token(value, ":"))
        return true;
    return GMF_FAIL(reader, "the .npy header has no '%s'", key);
}

static bool read_type(gmf_reader *reader, gmf_span value, array *self) {
    gmf_span rest = value;
    int64_t size = 0;
    if ((cut_token(&rest, "'") || cut_token(&rest, "\"")) && gmf_length(rest) > 2) {
        self->big_endian = *rest.at == '>';
        if (!gmf_is_letter(*rest.at)) rest.at++;
        self->type = *rest.at++;
        (void)gmf_cut_whole(&rest, &size);
    }
    bool whole = self->type == 'i' || self->type == 'u';
    bool single = self->type == 'b' || self->type == 'S' || self->type == 'U';
    self->item_bytes = self->type == 'U' ? 4 : (size_t)size;
    if (size == 1 ? whole || single
                  : (whole || self->type == 'f') && (size == 2 || size == 4 || size == 8))
        return true;
    const char *comma = gmf_find(value, ",");
    return GMF_FAIL(reader,
                    "the array's type is %s: save booleans, integers, floats of up to 64 bits or "
                    "single characters",
                    gmf_show(gmf_trim((gmf_span){value.at, comma ? comma : value.end})).text);
}

static bool read_shape(gmf_reader *reader, gmf_span rest, array *self) {
    int dimensions = 0;
    bool opened = cut_token(&rest, "(");
    while (opened && !cut_token(&rest, ")")) {
        self->layers = dimensions++ > 1 ? self->height : 1;
        self->height = self->width;
        opened = gmf_cut_whole(&rest, &self->width);
        (void)gmf_cut(&rest, "L"); /* as Python 2 wrote */
        (void)cut_token(&rest, ",");
    }
    if (!opened)
        return GMF_FAIL(reader, "byte %lld: the shape is not a tuple of whole numbers",
                        gmf_offset(reader, rest.at));
    return dimensions == 2 || dimensions == 3 ||
           GMF_FAIL(reader,
                    "the array has %d dimension%s, and a map has 2, rows and columns, or 3, with "
                    "layers first",
                    dimensions, dimensions == 1 ? "" : "s");
}

static bool read_header(gmf_reader *reader, gmf_span *content, array *self) {
    if (gmf_length(*content) < 12) return GMF_FAIL(reader, "the file ends inside its .npy header");
    int version = (uint8_t)content->at[6];
    if (version < 1 || version > 3)
        return GMF_FAIL(reader, "byte 6: the .npy version is %d, not 1, 2 or 3", version);
    size_t length_bytes = version == 1 ? 2 : 4;
    size_t length = gmf_little_at(content->at + 8, length_bytes);
    content->at += 8 + length_bytes;
    if (length > gmf_length(*content))
        return GMF_FAIL(reader, "the file ends inside its .npy header");
    gmf_span header = gmf_head(*content, length);
    content->at = header.end;
    gmf_span value;
    if (!find_value(reader, header, "fortran_order", &value)) return false;
    self->by_columns = cut_token(&value, "True");
    if (!self->by_columns && !cut_token(&value, "False"))
        return GMF_FAIL(reader, "byte %lld: expected True or False", gmf_offset(reader, value.at));
    return find_value(reader, header, "descr", &value) && read_type(reader, value, self) &&
           find_value(reader, header, "shape", &value) && read_shape(reader, value, self);
}

static double half_float(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31) size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

/* The float nearest to 0.1 stands for 0.1, so that the legend matches it and sums are exact. */
static double single_float(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    double meant = round((double)value * 1000) / 1000;
    return (float)meant == value ? meant : value;
}

static double number_of(const array *self, uint64_t bits) {
    uint64_t sign = (uint64_t)1 << (8 * self->item_bytes - 1);
    if (self->type == 'i' && bits & sign) return -1 - (double)(~bits & (sign - 1));
    if (self->type != 'f') return (double)bits;
    if (self->item_bytes == 2) return half_float(bits);
    if (self->item_bytes == 4) return single_float((uint32_t)bits);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool add_item(gmf_grid *grid, const array *self, const char *at) {
    static const char digits[] = "01";
    const gmf_span zero = {digits, digits + 1};
    const gmf_span one = {digits + 1, digits + 2};
    uint64_t bits = gmf_unsigned_at(at, self->item_bytes, self->big_endian);
    if (self->type == 'b') return gmf_grid_add(grid, bits ? one : zero, NULL);
    if (self->type != 'S' && self->type != 'U')
        return gmf_grid_add_number(grid, number_of(self, bits), NULL);
    char text[4];
    size_t length = bits ? gmi_utf8_encode(bits > 0x10FFFF ? 0xFFFD : (uint32_t)bits, text) : 0;
    return gmf_grid_add(grid, (gmf_span){text, text + length}, NULL);
}

static bool read_layer(gmf_reader *reader, const array *self, const char *items, size_t z) {
    size_t width = (size_t)self->width;
    size_t height = (size_t)self->height;
    size_t layers = (size_t)self->layers;
    gmf_grid *grid = gmf_grid_new(reader, GMF_TYPED, width * height);
    if (!grid) return false;
    for (int truth = 0; self->type == 'b' && reader->purpose == GMF_TERRAIN && truth < 2; truth++)
        gmf_grid_define(
            grid, truth,
            gmf_symbol_meaning(reader, GMF_TYPED, gmf_span_of(truth ? "true" : "false")));
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t index =
                self->by_columns ? (x * height + y) * layers + z : (z * height + y) * width + x;
            if (!add_item(grid, self, items + index * self->item_bytes)) return false;
        }
        if (!gmf_grid_end_row(grid, NULL)) return false;
    }
    return gmf_grid_finish(grid);
}

bool gmf_read_npy(gmf_reader *reader, gmf_span content) {
    array self = {0};
    if (!read_header(reader, &content, &self) || !gmf_check_size(reader, self.width, self.height) ||
        !gmf_check_layers(reader, self.width * self.height, self.layers))
        return false;
    uint64_t bytes = (uint64_t)(self.width * self.height * self.layers) * self.item_bytes;
    if (!gmf_check_promise(reader, self.width, self.height, bytes, content)) return false;
    if (bytes < gmf_length(content)) gmf_note(reader, "what follows the first array is skipped");
    if (self.type == 'b' && reader->options.costs) {
        gmf_note(reader, "{costs} is ignored: the array holds booleans");
        reader->options.costs = false;
    }
    if (self.layers > self.width && (self.width == 3 || self.width == 4))
        gmf_note(reader,
                 "the array's first dimension is taken for %lld layers; if its last holds an "
                 "image's colours, save one of them alone",
                 (long long)self.layers);
    for (int64_t z = 0; z < self.layers; z++) {
        reader->layer = reader->stack.count;
        reader->more_layers = z + 1 < self.layers;
        if (!read_layer(reader, &self, content.at, (size_t)z)) return false;
    }
    return true;
}
