#include "editors/unpack.h"

#include "base/bytes.h"

#if GMF_HAVE_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#if GMF_HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

enum { ZSTD_RATIO = 32768 }; /* four bytes can stand for a block of 128 KiB */

typedef struct job {
    gmf_reader *reader;
    const char *at;
    gmf_span packed;
    size_t bytes;
} job;

static int sextet(char c) {
    if (gmf_is_letter(c)) return c >= 'a' ? c - 'a' + 26 : c - 'A';
    if (gmf_is_digit(c)) return c - '0' + 52;
    if (c == '+') return 62;
    return c == '/' ? 63 : -1;
}

static bool decode_base64(job *self, gmf_span text, char *out) {
    self->packed.at = out;
    uint32_t bits = 0;
    int held = 0;
    for (bool padded = false; text.at < text.end; text.at++) {
        padded |= *text.at == '=';
        if (gmf_is_space(*text.at) || *text.at == '=') continue;
        int value = sextet(*text.at);
        if (value < 0 || padded)
            return GMF_FAIL_AT(self->reader, self->at, "the base64 is broken at '%s'",
                               gmf_show(gmf_head(text, 8)).text);
        bits = bits << 6 | (uint32_t)value;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        *out++ = (char)(bits >> held);
    }
    self->packed.end = out;
    return true;
}

static bool refuse_size(const job *self, bool too_many) {
    return GMF_FAIL_AT(self->reader, self->at, "the data holds %s than the %zu tiles of its size",
                       too_many ? "more" : "fewer", self->bytes / 4);
}

static bool inflate_into(const job *self, void *out) {
#if GMF_HAVE_ZLIB
    z_stream stream = {.next_in = (const Bytef *)self->packed.at,
                       .avail_in = (uInt)gmf_length(self->packed),
                       .next_out = out,
                       .avail_out = (uInt)self->bytes};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) /* either header */
        return GMF_NO_MEMORY(self->reader);
    int result = inflate(&stream, Z_FINISH);
    const char *cause = stream.msg ? stream.msg : "it ends too soon";
    (void)inflateEnd(&stream);
    if (result == Z_MEM_ERROR) return GMF_NO_MEMORY(self->reader);
    if (result == Z_STREAM_END) return !stream.avail_out || refuse_size(self, false);
    if (result == Z_BUF_ERROR && stream.avail_in) return refuse_size(self, true);
    return GMF_FAIL_AT(self->reader, self->at, "the compressed data is broken: %s", cause);
#else
    (void)out;
    return GMF_LACKS(self->reader, "zlib or gzip data", "zlib");
#endif
}

static bool unzstd_into(const job *self, void *out) {
#if GMF_HAVE_ZSTD
    size_t result = ZSTD_decompress(out, self->bytes, self->packed.at, gmf_length(self->packed));
    ZSTD_ErrorCode cause = ZSTD_getErrorCode(result);
    if (cause == ZSTD_error_no_error) return result == self->bytes || refuse_size(self, false);
    if (cause == ZSTD_error_memory_allocation) return GMF_NO_MEMORY(self->reader);
    if (cause == ZSTD_error_dstSize_tooSmall) return refuse_size(self, true);
    return GMF_FAIL_AT(self->reader, self->at, "the compressed data is broken: %s",
                       ZSTD_getErrorName(result));
#else
    (void)out;
    return GMF_LACKS(self->reader, "zstd data", "zstd");
#endif
}

static char *decompress(const job *self, gmf_span method) {
    bool zstd = gmf_is_word(method, "zstd");
    if (!zstd && !gmf_is_word(method, "zlib") && !gmf_is_word(method, "gzip")) {
        (void)GMF_FAIL_AT(self->reader, self->at, "the compression '%s' is not zlib, gzip or zstd",
                          gmf_show(method).text);
        return NULL;
    }
    if (self->bytes / (zstd ? ZSTD_RATIO : GMF_DEFLATE_RATIO) > gmf_length(self->packed)) {
        (void)refuse_size(self, false);
        return NULL;
    }
    char *out = gmf_allocate(self->reader, self->bytes, 1);
    return out && (zstd ? unzstd_into : inflate_into)(self, out) ? out : NULL;
}

char *gmf_unpack(gmf_reader *reader, gmf_span text, gmf_span method, size_t bytes, const char *at) {
    job self = {.reader = reader, .at = at, .bytes = bytes};
    char *packed = gmf_allocate(reader, gmf_length(text) / 4 + 1, 3);
    if (!packed || !decode_base64(&self, text, packed)) return NULL;
    size_t length = gmf_length(self.packed);
    if (!gmf_length(method))
        return length == bytes || refuse_size(&self, length > bytes) ? packed : NULL;
    char *out = decompress(&self, method);
    gmf_release(reader, packed);
    return out;
}
