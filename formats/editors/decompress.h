/* decompress.h: the compression of Tiled's layers. */
#ifndef GMF_EDITORS_DECOMPRESS_H
#define GMF_EDITORS_DECOMPRESS_H

#include "base/reader.h"

/* Unpacks zstd, or else zlib or gzip, into the `bytes` at `out`. *written is how many there were,
 * or bytes + 1 if there are more. Errors point to `at`. */
bool gmf_decompress(gmf_reader *reader, bool zstd, gmf_span packed, void *out, size_t bytes,
                    size_t *written, const char *at);

#endif
