/* piece.h: the piece that a name or a file stands for. */
#ifndef CLI_INPUT_PIECE_H
#define CLI_INPUT_PIECE_H

#include "args/args.h"

#include <gridmove/formats.h>

/* A map's reader wants the piece's symbols, and a vehicle wants the map's resolution. So a piece is
 * read in two steps, with the map between them. */
typedef struct piece_source {
    const char *name;
    const char *footprint; /* or NULL */
    bool no_reverse, is_file;
    text content;
    gm_piece *draft; /* NULL if nothing can be made without the map */
} piece_source;

piece_source piece_open(const char *name, const args *line);

/* Releases the source, and returns its piece or fails. `file` may be NULL. */
gm_piece *piece_finish(piece_source *source, const gm_map_file *file, double resolution);

gm_piece *builtin_piece(const char *name);

bool names_a_piece_file(const char *name);

#endif
