#include "editors/decompress.h"

#if !GMF_HOSTED

#if GMF_HAVE_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#if GMF_HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

typedef struct job {
    gmf_reader *reader;
    const char *at;
    gmf_span packed;
    void *out;
    size_t bytes, written;
} job;

static bool inflate_all(job *self) {
#if GMF_HAVE_ZLIB
    z_stream stream = {.next_in = (const Bytef *)self->packed.at,
                       .avail_in = (uInt)gmf_length(self->packed),
                       .next_out = self->out,
                       .avail_out = (uInt)self->bytes};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) /* either header */
        return GMF_NO_MEMORY(self->reader);
    int result = inflate(&stream, Z_FINISH);
    const char *cause = stream.msg ? stream.msg : "it ends too soon";
    (void)inflateEnd(&stream);
    if (result == Z_MEM_ERROR) return GMF_NO_MEMORY(self->reader);
    bool more = result == Z_BUF_ERROR && stream.avail_in;
    self->written = more ? self->bytes + 1 : self->bytes - stream.avail_out;
    return more || result == Z_STREAM_END ||
           GMF_FAIL_AT(self->reader, self->at, "the compressed data is broken: %s", cause);
#else
    return GMF_LACKS(self->reader, "zlib or gzip data", "zlib");
#endif
}

static bool unzstd_all(job *self) {
#if GMF_HAVE_ZSTD
    size_t result =
        ZSTD_decompress(self->out, self->bytes, self->packed.at, gmf_length(self->packed));
    ZSTD_ErrorCode cause = ZSTD_getErrorCode(result);
    if (cause == ZSTD_error_memory_allocation) return GMF_NO_MEMORY(self->reader);
    bool more = cause == ZSTD_error_dstSize_tooSmall;
    self->written = more ? self->bytes + 1 : result;
    return more || cause == ZSTD_error_no_error ||
           GMF_FAIL_AT(self->reader, self->at, "the compressed data is broken: %s",
                       ZSTD_getErrorName(result));
#else
    return GMF_LACKS(self->reader, "zstd data", "zstd");
#endif
}

bool gmf_decompress(gmf_reader *reader, bool zstd, gmf_span packed, void *out, size_t bytes,
                    size_t *written, const char *at) {
    job self = {reader, at, packed, out, bytes, 0};
    bool unpacked = zstd ? unzstd_all(&self) : inflate_all(&self);
    *written = self.written;
    return unpacked;
}

#endif
