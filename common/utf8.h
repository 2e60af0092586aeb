/* utf8.h: characters, whatever the locale.
 *
 * libc's converters cannot serve: mbrtowc follows the locale, Windows has no iconv, and glibc's
 * loads its UTF-16 module at run time, which a static program cannot count on. */
#ifndef GMI_COMMON_UTF8_H
#define GMI_COMMON_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GMI_NOT_UTF8 = 0x110000, GMI_REPLACEMENT = 0xFFFD };

/* Decodes the first character of a text that is not empty, and returns its length in bytes. A
 * malformed byte has length 1 and the code GMI_NOT_UTF8. For a terminated string, `length` may be
 * SIZE_MAX. */
size_t gmi_utf8_decode(const char *text, size_t length, uint32_t *code);

/* Writes up to four bytes, and returns how many. What is no character becomes GMI_REPLACEMENT. */
size_t gmi_utf8_encode(uint32_t code, char *out);

size_t gmi_utf8_count(const char *text, size_t length);

/* False for GMI_NOT_UTF8 and for control characters, which could steer a terminal. */
static inline bool gmi_is_printable(uint32_t code) {
    return code >= ' ' && (code < 0x7F || code >= 0xA0) && code != GMI_NOT_UTF8;
}

static inline uint32_t gmi_join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

/* Whether the bytes start with a UTF-16 byte-order mark. */
bool gmi_is_utf16(const char *bytes, size_t length);

/* Converts such bytes, less the mark and any odd byte at the end, and returns the new length.
 * `out` needs length / 2 * 3 bytes. */
size_t gmi_utf16_to_utf8(const char *bytes, size_t length, char *out);

#endif
