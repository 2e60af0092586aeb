/* bytes.h: what the readers of binary files share. */
#ifndef GMF_BASE_BYTES_H
#define GMF_BASE_BYTES_H

#include "base/reader.h"

/* No deflate stream unpacks to more than this many times its size. */
enum { GMF_DEFLATE_RATIO = 1032 };

static inline uint64_t gmf_unsigned_at(const char *at, size_t bytes, bool big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < bytes; i++)
        value = value << 8 | (uint8_t)at[big_endian ? i : bytes - 1 - i];
    return value;
}

static inline uint32_t gmf_little_at(const char *at, size_t bytes) {
    return (uint32_t)gmf_unsigned_at(at, bytes, false);
}

static inline long long gmf_offset(const gmf_reader *reader, const char *at) {
    return at - reader->source.bytes.at;
}

/* Refuses a header whose cells take more bytes than are left. */
static inline bool gmf_check_promise(gmf_reader *reader, int64_t width, int64_t height,
                                     uint64_t needed, gmf_span left) {
    return needed <= gmf_length(left) ||
           GMF_FAIL(reader,
                    "the header promises %s cells, but the file ends at byte %lld, at "
                    "least %llu too soon",
                    gmf_size_text(reader, width, height).text, gmf_offset(reader, left.end),
                    (unsigned long long)(needed - gmf_length(left)));
}

#endif
