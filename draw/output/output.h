/* output.h: turns a figure into the bytes of a file. Only memory can run out. */
#ifndef GMD_OUTPUT_OUTPUT_H
#define GMD_OUTPUT_OUTPUT_H

#include "figure/figure.h"

/* A byte a pixel with a palette of 256 colours; without one, three: red, green and blue. */
typedef struct gmd_image {
    uint8_t *pixels;
    int32_t width, height;
    const gmd_colour *palette;
} gmd_image;

void gmd_write_svg(const gmd_figure *figure, gmi_buffer *out);

/* Paints all but the actors, if gmd_can_paint. The caller releases the pixels, which may be NULL.
 */
bool gmd_can_paint(void);
gmd_image gmd_paint(const gmd_figure *figure);

bool gmd_has_png(void);
void gmd_write_png(const gmd_image *image, gmi_buffer *out); /* only if gmd_has_png */

#endif
