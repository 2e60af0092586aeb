/* unpack.h: base64, and the compression under it. */
#ifndef GMF_EDITORS_UNPACK_H
#define GMF_EDITORS_UNPACK_H

#include "base/reader.h"

/* Decodes base64 that is compressed by `method` ("", "zlib", "gzip" or "zstd") into scratch of
 * exactly `bytes`. Errors point to `at`. Memory is taken only if the text could hold that much. */
char *gmf_unpack(gmf_reader *reader, gmf_span text, gmf_span method, size_t bytes, const char *at);

#endif
