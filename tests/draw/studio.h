/* studio.h: sets up scenes, and reads their pictures back as a viewer would. */
#ifndef TESTS_DRAW_STUDIO_H
#define TESTS_DRAW_STUDIO_H

#include <gridmove/draw.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct studio {
    gm_map *map;
    gm_piece *piece;
    gm_planner *planner;
    gm_plan *plan;
    gm_field *field;
    gm_place start, goal;
    gm_query query;
    gm_scene scene;
} studio;

/* Each row ends in a newline. '#' is a wall, '~' costs 3 and '>' is one-way. */
gm_map *map_of(const char *rows);

/* Takes the map. `piece` is a name, or the text of a file. The query runs from its top-left cell to
 * its bottom-right one. */
void studio_open(studio *s, gm_map *map, const char *piece);
void studio_add_plan(studio *s);
void studio_add_field(studio *s);
void studio_close(studio *s);

/* An SVG, which must be well-formed XML. Each string has a '|' after every element. */
typedef struct svg {
    char elements[65536], text[65536];
    size_t bytes;
} svg;

svg *read_svg(const gm_scene *scene); /* release with free */

typedef struct bitmap {
    uint8_t *rgb; /* release with free */
    int width, height;
    size_t bytes; /* of the file */
} bitmap;

bitmap read_png(const gm_scene *scene);
uint32_t pixel_at(const bitmap *b, int x, int y); /* 0xRRGGBB */

#endif
