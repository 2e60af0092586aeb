/* picture.h: an image as greys, whichever format it came in. */
#ifndef GMF_PICTURES_PICTURE_H
#define GMF_PICTURES_PICTURE_H

#include "base/reader.h"

enum { GMF_WHITE = 255, GMF_OPAQUE = 255 };
enum { GMF_SAVED_UNKNOWN = 205 }; /* the grey that ROS's map savers write for an unknown cell */

typedef struct gmf_picture {
    gmf_raster raster; /* of greys, without gaps between the rows */
    uint8_t *greys;    /* the same bytes, or NULL if they are the file's own */
    uint8_t *alphas;   /* NULL if the file has none; never without `greys` */
    uint16_t *samples; /* for heights: a grey image's own values, whatever its depth; or NULL */
} gmf_picture;

/* Takes the memory for a picture whose size has been checked. */
bool gmf_picture_begin(gmf_reader *reader, gmf_picture *picture, int64_t width, int64_t height,
                       bool has_alpha);

/* Where heights are read, takes the memory for `samples` too. */
bool gmf_picture_keep_samples(gmf_reader *reader, gmf_picture *picture);

/* Refuses a compressed image that is too large to unpack. */
bool gmf_check_unpacked_image(gmf_reader *reader, uint64_t bytes);

/* Luma by Rec. 601, as Nav2's image library takes it. */
static inline uint8_t gmf_grey_of(uint32_t red, uint32_t green, uint32_t blue) {
    return (uint8_t)((299 * red + 587 * green + 114 * blue + 500) / 1000);
}

/* Brings a sample of 0 to `most` into 0 to 255. */
static inline uint8_t gmf_scale_sample(uint64_t sample, uint64_t most) {
    return (uint8_t)(most == GMF_WHITE ? sample : (sample * GMF_WHITE + most / 2) / most);
}

/* How a picture's pixels become cells. */
typedef struct gmf_palette {
    const gm_kind *kinds;
    size_t count;
    uint8_t of_grey[GMF_WHITE + 1]; /* indices into `kinds` */
    uint8_t of_transparent;         /* where the picture has alphas, and this one is not opaque */
} gmf_palette;

/* The palette of --costmap, whose kinds are scratch. */
bool gmf_costmap_palette(gmf_reader *reader, gmf_palette *palette);

/* Stacks the picture as a layer, and spoils it. */
bool gmf_picture_to_map(gmf_reader *reader, gmf_picture picture, const gmf_palette *palette);

typedef bool gmf_decode(gmf_reader *reader, gmf_span content, gmf_picture *picture);
gmf_decode gmf_decode_png, gmf_decode_netpbm, gmf_decode_bmp, gmf_decode_jpeg;
gmf_decode gmf_decode_picture; /* whichever of those it is */

#endif
