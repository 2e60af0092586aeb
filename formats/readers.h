/* readers.h: the one interface of every map format.
 *
 * gmf_is_FORMAT tells the format by a glance at the content. gmf_read_FORMAT stacks the layers of
 * `content`, which lies in the current source, and states its rule. A reader whose outside
 * library was left out of the build refuses, and names it. To add a format, write the two
 * functions and list them in formats.c. */
#ifndef GMF_READERS_H
#define GMF_READERS_H

#include "base/reader.h"

typedef bool gmf_sniff(const gmf_reader *reader, gmf_span content);
typedef bool gmf_read(gmf_reader *reader, gmf_span content);

gmf_sniff gmf_is_npy, gmf_is_png, gmf_is_netpbm, gmf_is_bmp, gmf_is_moving_ai, gmf_is_ldtk,
    gmf_is_tiled, gmf_is_ros, gmf_is_lists, gmf_is_csv, gmf_is_spaced, gmf_is_jpeg, gmf_is_esri,
    gmf_is_sbpl, gmf_is_maze;

gmf_read gmf_read_npy, gmf_read_picture, gmf_read_moving_ai, gmf_read_ldtk, gmf_read_tiled,
    gmf_read_ros, gmf_read_lists, gmf_read_csv, gmf_read_spaced, gmf_read_text, gmf_read_esri,
    gmf_read_sbpl, gmf_read_maze;

/* Readies a reader whose options and purpose are set. */
bool gmf_begin_reading(gmf_reader *reader);

/* Finds the format of the current source, and reads it. */
bool gmf_read_any(gmf_reader *reader);

/* Refuses a file of a kind that is known, but is no map that can be read. */
bool gmf_refuse_foreign(gmf_reader *reader, gmf_span content);

#endif
