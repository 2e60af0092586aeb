/* figure.h: the one description of a picture, which scene/ writes and output/ reads.
 *
 * It is a list of shapes, painted in order on white. Lengths are in units: an SVG's pixel, and
 * GMD_DENSITY of a PNG's. */
#ifndef GMD_FIGURE_FIGURE_H
#define GMD_FIGURE_FIGURE_H

#include "figure/words.h"

enum { GMD_DENSITY = 2, GMD_MOST_PANELS = 6 };
#define GMD_PI 3.14159265358979323846

typedef uint32_t gmd_colour; /* 0xRRGGBBAA; 0 paints nothing */

typedef struct gmd_point {
    double x, y;
} gmd_point;

typedef struct gmd_box {
    double x, y, width, height;
} gmd_box;

/* Lines have round ends and joins, so a line of one point is a dot. A filled path is closed. */
typedef struct gmd_style {
    gmd_colour fill, stroke;
    double width;
} gmd_style;

typedef enum gmd_align { GMD_LEFT, GMD_CENTRE, GMD_RIGHT } gmd_align;

typedef struct gmd_font {
    double size;
    gmd_colour colour;
    gmd_align align;
    bool bold;
} gmd_font;

typedef struct gmd_vertex {
    gmd_point at;
    bool starts; /* a new line of the path */
} gmd_vertex;

typedef enum gmd_shape_kind { GMD_PATH, GMD_TEXT, GMD_MOSAIC } gmd_shape_kind;

enum { GMD_STILL = -1, GMD_UNCLIPPED = -1 };

typedef struct gmd_shape {
    gmd_shape_kind kind;
    size_t first, count; /* of a path's vertices; `first` is also a text's letter, or a mosaic */
    gmd_style style;
    gmd_font font;
    gmd_point at;   /* on a text's baseline */
    int32_t window; /* that clips it, or GMD_UNCLIPPED */
    int32_t actor;  /* GMD_STILL, or the moving thing that it is part of, drawn about 0,0 */
} gmd_shape;

/* Square tiles of one colour each, far too many to be paths. */
typedef struct gmd_mosaic {
    uint8_t *tiles; /* indices into the palette, row by row */
    int32_t columns, rows;
    gmd_point corner;
    double side;
    gmd_colour palette[256];
} gmd_mosaic;

/* Position and angle change evenly from one frame to the next. The first frame's time is 0. */
typedef struct gmd_frame {
    double seconds;
    gmd_point at;
    double degrees; /* clockwise */
    int32_t actor;  /* the only one that shows, from now on */
} gmd_frame;

typedef struct gmd_figure {
    gmi_memory *memory;
    double width, height;
    gmd_box windows[GMD_MOST_PANELS];
    gmd_mosaic mosaics[GMD_MOST_PANELS];
    gmi_buffer shapes, vertices, letters, frames;
    gmi_buffer title;      /* for readers that cannot see the picture */
    int32_t window, actor; /* these pass to each new shape */
} gmd_figure;

gmd_figure gmd_figure_in(gmi_memory *memory);
void gmd_figure_free(gmd_figure *figure);

/* gmd_path opens a path, and the calls after it add to that path. */
void gmd_path(gmd_figure *figure, gmd_style style);
void gmd_move_to(gmd_figure *figure, gmd_point at);
void gmd_line_to(gmd_figure *figure, gmd_point at);
void gmd_segment(gmd_figure *figure, gmd_point from, gmd_point to);
void gmd_rectangle(gmd_figure *figure, gmd_box box);
/* The first corner of a regular polygon lies `turn` of a whole turn clockwise from east. */
void gmd_polygon(gmd_figure *figure, gmd_point centre, double radius, int corners, double turn);
/* A ">" that reaches `size` either side of `centre`. */
void gmd_chevron(gmd_figure *figure, gmd_point centre, gmd_point toward, double size);

/* Text that is wider than `room` is cut short with "...". */
void gmd_text(gmd_figure *figure, gmd_point at, gmd_font font, const char *text, double room);
void gmd_place_mosaic(gmd_figure *figure, size_t index);

size_t gmd_mosaic_runs(const gmd_mosaic *mosaic); /* of one colour, along its rows */

static inline gmd_point gmd_offset(gmd_point at, double dx, double dy) {
    return (gmd_point){at.x + dx, at.y + dy};
}

static inline gmd_point gmd_toward(gmd_point from, gmd_point to) {
    return (gmd_point){to.x - from.x, to.y - from.y};
}

static inline gmd_point gmd_between(gmd_point from, gmd_point to, double share) {
    return gmd_offset(from, (to.x - from.x) * share, (to.y - from.y) * share);
}

double gmd_distance(gmd_point a, gmd_point b);
/* The point on the quadratic curve from `from` to `to` that is drawn toward `pull`. */
gmd_point gmd_on_curve(gmd_point from, gmd_point pull, gmd_point to, double share);

#endif
