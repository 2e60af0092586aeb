/* parts.h: the further files that the options name: layers, heights and masks. */
#ifndef GMF_PARTS_PARTS_H
#define GMF_PARTS_PARTS_H

#include "base/reader.h"

/* Makes the file's map and frame of the layers that were read and those files. */
bool gmf_add_parts(gmf_reader *reader);

/* ---- For the parts themselves ---- */

/* Takes what the map needs from a part that has been read. Its errors go to the part. */
typedef bool gmf_part_user(gmf_reader *reader, gmf_reader *part);

/* Reads a file with the options and purpose that `part` has, and hands it to `use`. Its notes and
 * its error, with its path before them, go to the reader. */
bool gmf_use_part(gmf_reader *reader, gmf_reader *part, const char *path, gmf_part_user *use);

/* The default options, but with the reader's memory, files and conventions. */
gm_read_options gmf_plain_options(const gmf_reader *reader);

bool gmf_add_heights(gmf_reader *reader);
bool gmf_add_masks(gmf_reader *reader);

#endif
