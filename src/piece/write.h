/* write.h: writes the piece language. */
#ifndef GMI_PIECE_WRITE_H
#define GMI_PIECE_WRITE_H

#include "piece/builder.h"

/* Running out of memory is remembered, so that it is checked once, at the end. */
typedef struct gmi_writer {
    gm_allocator allocator;
    GMI_ARRAY(char) text; /* not terminated */
    bool failed;
} gmi_writer;

void gmi_writer_release(gmi_writer *writer);

/* Everything in a builder, as a file that parses back to it. */
void gmi_write_declarations(gmi_writer *writer, const gm_builder *builder);

#endif
