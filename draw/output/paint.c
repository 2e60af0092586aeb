/* paint.c: paints a figure into pixels with FreeType, which a build may lack.
 *
 * FreeType strokes and fills outlines, and gives the glyphs of the embedded font. An outline holds
 * only so many points, so a shape goes in parts. These first mark how much of each pixel they
 * cover, and are then blended once, so that a translucent path does not darken where it crosses
 * itself.
 * Invariant: between shapes, `cover` is all zeros. */
#include "output/output.h"

#ifdef GMD_HAVE_FREETYPE

#include "figure/font.h"

#include <ft2build.h>
#include FT_MODULE_H
#include FT_OUTLINE_H
#include FT_STROKER_H

#include <math.h>

extern const unsigned char gmd_font_file[];
extern const size_t gmd_font_file_length;

enum {
    MOST_POINTS = 32000, /* in an outline */
    STROKED_AT_ONCE = 32,
    FILLED_AT_ONCE = 1024,
    SUBPIXELS = 64,
    FIXED_ONE = 0x10000
};

typedef struct span {
    int32_t from, to; /* `to` is excluded */
} span;

typedef struct canvas {
    gmi_memory *memory;
    gmd_image image;
    uint8_t *cover;
    span *dirty; /* of each row of `cover` */
    span dirty_rows, clip_x, clip_y;
    bool filling; /* parts lie side by side, and their cover adds up; a stroke's overlap */
    FT_Library library;
    FT_Stroker stroker;
    FT_Face face;
    FT_Outline outline;
} canvas;

bool gmd_can_paint(void) {
    return true;
}

/* ---- Pixels ---- */

static span clamped(double from, double to, span limits) {
    return (span){(int32_t)fmin(fmax(floor(from), limits.from), limits.to),
                  (int32_t)fmin(fmax(ceil(to), limits.from), limits.to)};
}

static void widen_span(span *range, int32_t from, int32_t to) {
    bool empty = range->from == range->to;
    if (empty || from < range->from) range->from = from;
    if (empty || to > range->to) range->to = to;
}

static void blend(const canvas *on, int32_t x, int32_t y, gmd_colour colour, unsigned cover) {
    uint8_t *pixel = on->image.pixels + 3 * ((size_t)y * (size_t)on->image.width + (size_t)x);
    unsigned alpha = cover * (colour & 0xff) / 255;
    for (int i = 0; i < 3; i++) {
        unsigned ink = colour >> (24 - 8 * i) & 0xff;
        pixel[i] = (uint8_t)((ink * alpha + pixel[i] * (255 - alpha) + 127) / 255);
    }
}

static void cover_spans(int y, int count, const FT_Span *spans, void *context) {
    canvas *on = context;
    uint8_t *row = on->cover + (size_t)y * (size_t)on->image.width;
    widen_span(&on->dirty_rows, y, y + 1);
    for (const FT_Span *run = spans; run < spans + count; run++) {
        widen_span(&on->dirty[y], run->x, run->x + run->len);
        for (uint8_t *at = row + run->x; at < row + run->x + run->len; at++) {
            int covered = on->filling ? *at + run->coverage : run->coverage;
            if (covered > *at) *at = (uint8_t)(covered < 255 ? covered : 255);
        }
    }
}

static void cover_outline(canvas *on, FT_Outline *outline) {
    FT_Raster_Params how = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = cover_spans,
        .user = on,
        .clip_box = {on->clip_x.from, on->clip_y.from, on->clip_x.to, on->clip_y.to}};
    if (!on->memory->failed) FT_Outline_Render(on->library, outline, &how);
}

static void blend_cover(canvas *on, gmd_colour colour) {
    for (int32_t y = on->dirty_rows.from; y < on->dirty_rows.to; y++) {
        uint8_t *row = on->cover + (size_t)y * (size_t)on->image.width;
        for (int32_t x = on->dirty[y].from; x < on->dirty[y].to; x++) {
            if (row[x]) blend(on, x, y, colour, row[x]);
            row[x] = 0;
        }
        on->dirty[y] = (span){0, 0};
    }
    on->dirty_rows = (span){0, 0};
}

/* ---- Paths ---- */

/* FreeType refuses an outline that reaches much further from the picture than this. */
static FT_Pos in_subpixels(double units) {
    const double furthest = 30000;
    return lround(fmin(fmax(units * GMD_DENSITY, -furthest), furthest) * SUBPIXELS);
}

static FT_Vector vector_of(gmd_point at) {
    return (FT_Vector){in_subpixels(at.x), in_subpixels(at.y)};
}

static void flush_outline(canvas *on) {
    if (on->outline.n_points) cover_outline(on, &on->outline);
    on->outline.n_points = on->outline.n_contours = 0;
}

static size_t line_length(const gmd_vertex *vertices, size_t count) {
    size_t length = 1;
    while (length < count && !vertices[length].starts) length++;
    return length;
}

/* Twice its area, which is negative for a hole. */
static double winding_of(const gmd_vertex *loop, size_t length) {
    double sum = 0;
    for (size_t i = 0; i < length; i++) {
        gmd_point a = loop[i].at, b = loop[(i + 1) % length].at;
        sum += a.x * b.y - a.y * b.x;
    }
    return sum;
}

/* A hole follows the loop that it is in, and must be filled with it. */
static void fill_loop(canvas *on, const gmd_vertex *loop, size_t length) {
    FT_Outline *outline = &on->outline;
    size_t used = (size_t)outline->n_points;
    if (used + length > MOST_POINTS || (used > FILLED_AT_ONCE && winding_of(loop, length) > 0))
        flush_outline(on);
    size_t stride = length / MOST_POINTS + 1;
    for (size_t i = 0; i < length; i += stride) {
        outline->tags[outline->n_points] = FT_CURVE_TAG_ON;
        outline->points[outline->n_points++] = vector_of(loop[i].at);
    }
    outline->contours[outline->n_contours++] = (short)(outline->n_points - 1);
}

/* Ends and joins are both round, so a line can be cut anywhere. */
static void stroke_line(canvas *on, const gmd_vertex *line, size_t length, bool closed) {
    size_t last = length - !closed;
    for (size_t first = 0; first == 0 || first < last; first += STROKED_AT_ONCE) {
        FT_Vector start = vector_of(line[first].at), at = start;
        FT_Stroker_Rewind(on->stroker);
        FT_Error failed = FT_Stroker_BeginSubPath(on->stroker, &at, true);
        bool moved = false;
        for (size_t i = first + 1; i <= last && i <= first + STROKED_AT_ONCE && !failed; i++) {
            at = vector_of(line[i % length].at);
            moved |= at.x != start.x || at.y != start.y;
            failed = FT_Stroker_LineTo(on->stroker, &at);
        }
        /* A dot must have some length, or the stroker drops it. */
        if (!moved && !failed)
            failed = FT_Stroker_LineTo(on->stroker, &(FT_Vector){at.x + 1, at.y});
        FT_UInt points = 0, contours = 0;
        if (failed || FT_Stroker_EndSubPath(on->stroker) ||
            FT_Stroker_GetCounts(on->stroker, &points, &contours) || points > MOST_POINTS)
            return;
        FT_Stroker_Export(on->stroker, &on->outline);
        flush_outline(on);
    }
}

static void paint_path(canvas *on, const gmd_vertex *vertices, size_t count, gmd_style style) {
    on->filling = true;
    for (size_t i = 0, length = 0; i < count && style.fill & 0xff; i += length) {
        length = line_length(vertices + i, count - i);
        fill_loop(on, vertices + i, length);
    }
    flush_outline(on);
    blend_cover(on, style.fill);
    on->filling = false;
    FT_Stroker_Set(on->stroker, in_subpixels(style.width / 2), FT_STROKER_LINECAP_ROUND,
                   FT_STROKER_LINEJOIN_ROUND, 0);
    for (size_t i = 0, length = 0; i < count && style.stroke; i += length) {
        length = line_length(vertices + i, count - i);
        stroke_line(on, vertices + i, length, style.fill != 0);
    }
    blend_cover(on, style.stroke);
}

/* ---- Text and tiles ---- */

/* In the font's own units, or NULL. */
static FT_GlyphSlot next_glyph(const canvas *on, const char **text, bool bold) {
    uint32_t character = gmd_next_character(text);
    if (on->memory->failed || FT_Load_Char(on->face, character, FT_LOAD_NO_SCALE)) return NULL;
    FT_GlyphSlot glyph = on->face->glyph;
    FT_Pos weight = bold ? on->face->units_per_EM / 28 : 0;
    FT_Outline_Embolden(&glyph->outline, weight);
    glyph->advance.x += weight;
    return glyph;
}

static void paint_text(canvas *on, const char *text, gmd_point at, gmd_font font) {
    double advances = 0;
    for (const char *rest = text; *rest;) {
        FT_GlyphSlot glyph = next_glyph(on, &rest, font.bold);
        if (glyph) advances += (double)glyph->advance.x;
    }
    double down = font.size / on->face->units_per_EM;
    double across = fmin(down, gmd_text_width(text, font) / fmax(advances, 1));
    const double fixed = (double)GMD_DENSITY * SUBPIXELS * FIXED_ONE;
    FT_Matrix scale = {lround(across * fixed), 0, 0, lround(-down * fixed)};
    at.x -= advances * across * font.align / GMD_RIGHT;
    on->filling = true;
    while (*text) {
        FT_GlyphSlot glyph = next_glyph(on, &text, font.bold);
        if (!glyph) continue;
        FT_Outline_Transform(&glyph->outline, &scale);
        FT_Outline_Translate(&glyph->outline, in_subpixels(at.x), in_subpixels(at.y));
        cover_outline(on, &glyph->outline);
        at.x += (double)glyph->advance.x * across;
    }
    blend_cover(on, font.colour);
}

static void paint_mosaic(const canvas *on, const gmd_mosaic *mosaic) {
    gmd_point corner = {mosaic->corner.x * GMD_DENSITY, mosaic->corner.y * GMD_DENSITY};
    double side = mosaic->side * GMD_DENSITY;
    span columns = clamped(corner.x, corner.x + side * mosaic->columns, on->clip_x);
    span rows = clamped(corner.y, corner.y + side * mosaic->rows, on->clip_y);
    for (int32_t y = rows.from; y < rows.to; y++) {
        size_t row = (size_t)fmin((y + 0.5 - corner.y) / side, mosaic->rows - 1);
        const uint8_t *tiles = mosaic->tiles + row * (size_t)mosaic->columns;
        for (int32_t x = columns.from; x < columns.to; x++) {
            size_t column = (size_t)fmin((x + 0.5 - corner.x) / side, mosaic->columns - 1);
            blend(on, x, y, mosaic->palette[tiles[column]], 255);
        }
    }
}

static void paint_shape(canvas *on, const gmd_figure *figure, const gmd_shape *shape) {
    on->clip_x = (span){0, on->image.width};
    on->clip_y = (span){0, on->image.height};
    if (shape->window != GMD_UNCLIPPED) {
        gmd_box box = figure->windows[shape->window];
        on->clip_x = clamped(box.x * GMD_DENSITY, (box.x + box.width) * GMD_DENSITY, on->clip_x);
        on->clip_y = clamped(box.y * GMD_DENSITY, (box.y + box.height) * GMD_DENSITY, on->clip_y);
    }
    if (shape->kind == GMD_PATH && shape->count)
        paint_path(on, (const gmd_vertex *)figure->vertices.items + shape->first, shape->count,
                   shape->style);
    if (shape->kind == GMD_TEXT)
        paint_text(on, figure->letters.bytes + shape->first, shape->at, shape->font);
    if (shape->kind == GMD_MOSAIC) paint_mosaic(on, &figure->mosaics[shape->first]);
}

/* ---- FreeType's memory is the caller's ---- */

/* FreeType can lose a block when an allocation fails. So its blocks are chained, and it is shut
 * down by releasing them all: it holds nothing but memory. */
typedef struct chained {
    _Alignas(max_align_t) struct chained *next;
    struct chained *previous;
} chained;

typedef struct chain {
    chained ring;
    gmi_memory *memory;
} chain;

static void *take_block(FT_Memory hooks, long size) {
    chain *blocks = hooks->user;
    chained *block = gmi_memory_take(blocks->memory, sizeof *block + (size_t)size, 1);
    if (!block) return NULL;
    *block = (chained){blocks->ring.next, &blocks->ring};
    block->next->previous = block;
    blocks->ring.next = block;
    return block + 1;
}

static void release_block(FT_Memory hooks, void *bytes) {
    chained *block = (chained *)bytes - 1;
    block->next->previous = block->previous;
    block->previous->next = block->next;
    gmi_release(&((chain *)hooks->user)->memory->allocator, block);
}

static void *resize_block(FT_Memory hooks, long old_size, long size, void *block) {
    void *moved = take_block(hooks, size);
    if (!moved) return NULL;
    memcpy(moved, block, (size_t)(size < old_size ? size : old_size));
    release_block(hooks, block);
    return moved;
}

static bool open_canvas(canvas *on, FT_Memory hooks) {
    if (FT_New_Library(hooks, &on->library)) return false;
    FT_Add_Default_Modules(on->library);
    if (on->memory->failed ||
        FT_New_Memory_Face(on->library, gmd_font_file, (FT_Long)gmd_font_file_length, 0,
                           &on->face) ||
        FT_Stroker_New(on->library, &on->stroker) ||
        FT_Outline_New(on->library, MOST_POINTS, MOST_POINTS, &on->outline))
        return false;
    on->outline.n_points = on->outline.n_contours = 0;
    size_t width = (size_t)on->image.width, height = (size_t)on->image.height;
    on->dirty = gmi_memory_take(on->memory, height, sizeof *on->dirty);
    on->cover = gmi_memory_take(on->memory, height, width);
    on->image.pixels = gmi_memory_take(on->memory, height, width * 3);
    return !on->memory->failed;
}

gmd_image gmd_paint(const gmd_figure *figure) {
    canvas on = {.memory = figure->memory,
                 .image = {.width = (int32_t)ceil(figure->width * GMD_DENSITY),
                           .height = (int32_t)ceil(figure->height * GMD_DENSITY)}};
    chain blocks = {{&blocks.ring, &blocks.ring}, figure->memory};
    struct FT_MemoryRec_ hooks = {&blocks, take_block, release_block, resize_block};
    if (open_canvas(&on, &hooks)) {
        memset(on.image.pixels, 0xff, (size_t)on.image.width * (size_t)on.image.height * 3);
        const gmd_shape *shapes = figure->shapes.items;
        for (size_t i = 0; i < GMI_BUFFER_COUNT(figure->shapes, gmd_shape) && !on.memory->failed;
             i++)
            if (shapes[i].actor == GMD_STILL) paint_shape(&on, figure, &shapes[i]);
    } else {
        figure->memory->failed = true;
    }
    for (chained *block = blocks.ring.next, *next = NULL; block != &blocks.ring; block = next) {
        next = block->next;
        gmi_release(&figure->memory->allocator, block);
    }
    gmi_release(&figure->memory->allocator, on.cover);
    gmi_release(&figure->memory->allocator, on.dirty);
    return on.image;
}

#else

bool gmd_can_paint(void) {
    return false;
}

gmd_image gmd_paint(const gmd_figure *figure) {
    figure->memory->failed = true;
    return (gmd_image){0};
}

#endif
