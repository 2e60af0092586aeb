/* source.h: brings files into memory, within the limits. */
#ifndef GMF_BASE_SOURCE_H
#define GMF_BASE_SOURCE_H

#include "base/reader.h"

/* Makes the map's own file, which may be a pipe, the current source. */
bool gmf_open_source(gmf_reader *reader, const char *path);

/* Whether two paths lead to one file. */
bool gmf_is_same_file(const char *first, const char *second);

/* Makes a file that the map names the current source: the one at `path` from the map's folder,
 * else the one of that name in the folder itself, with a note. `what` says what it is, for
 * messages. Only a plain file is read. The caller keeps the old source, and puts it back. */
bool gmf_open_side_file(gmf_reader *reader, const char *what, const char *path);

/* The same for a file that an option names, whose path is the caller's own. */
bool gmf_open_given_file(gmf_reader *reader, const char *path);

/* Releases the current source's bytes, unless more layers are to be read from them. */
void gmf_close_source(gmf_reader *reader);

/* Turns the current source into UTF-8 without a byte-order mark. */
bool gmf_decode_text(gmf_reader *reader);

/* The part of a path up to its last separator, that included. */
gmf_span gmf_folder_of(const char *path);

/* A path from a folder, in scratch. Its backslashes, which maps made on Windows have, become
 * slashes. */
char *gmf_join_path(gmf_reader *reader, gmf_span folder, const char *path);

/* Refuses a source of more than `limit` bytes. */
bool gmf_check_bytes(gmf_reader *reader, uint64_t bytes, size_t limit);

#endif
