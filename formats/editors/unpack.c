#include "editors/unpack.h"

#include "base/bytes.h"
#include "editors/decompress.h"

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
    size_t written = 0;
    if (!out ||
        !gmf_decompress(self->reader, zstd, self->packed, out, self->bytes, &written, self->at))
        return NULL;
    return written == self->bytes || refuse_size(self, written > self->bytes) ? out : NULL;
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
