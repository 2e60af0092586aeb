/* write.h: writes the piece language. */
#ifndef GMI_PIECE_WRITE_H
#define GMI_PIECE_WRITE_H

#include "common/buffer.h"
#include "piece/builder.h"

/* Everything in a builder, as a file that parses back to it. */
void gmi_write_declarations(gmi_buffer *out, const gm_builder *builder);

#endif
