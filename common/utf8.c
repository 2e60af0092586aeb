#include "common/utf8.h"

static bool is_character(uint32_t code) {
    return code < GMI_NOT_UTF8 && (code < 0xD800 || code > 0xDFFF);
}

static size_t encoded_length(uint32_t code) {
    return (size_t)1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

size_t gmi_utf8_decode(const char *text, size_t length, uint32_t *code) {
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0] < 0x80 ? bytes[0] : GMI_NOT_UTF8;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) return 1;
    size_t size = (size_t)2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t value = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (i == length || (bytes[i] & 0xC0) != 0x80) return 1;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (!is_character(value) || encoded_length(value) != size) return 1;
    *code = value;
    return size;
}

size_t gmi_utf8_encode(uint32_t code, char *out) {
    static const uint8_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    if (!is_character(code)) code = GMI_REPLACEMENT;
    size_t length = encoded_length(code);
    for (size_t i = length - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(lead[length] | code);
    return length;
}

size_t gmi_utf8_count(const char *text, size_t length) {
    size_t count = 0;
    uint32_t code = 0;
    for (size_t at = 0; at < length; count++) at += gmi_utf8_decode(text + at, length - at, &code);
    return count;
}

static uint32_t utf16_unit(const char *at, bool big_endian) {
    return (uint32_t)(uint8_t)at[!big_endian] << 8 | (uint8_t)at[big_endian];
}

bool gmi_is_utf16(const char *bytes, size_t length) {
    return length >= 2 && (utf16_unit(bytes, true) == 0xFEFF || utf16_unit(bytes, false) == 0xFEFF);
}

size_t gmi_utf16_to_utf8(const char *bytes, size_t length, char *out) {
    bool big_endian = utf16_unit(bytes, true) == 0xFEFF;
    size_t used = 0;
    for (size_t at = 2; at + 2 <= length; at += 2) {
        uint32_t code = utf16_unit(bytes + at, big_endian);
        uint32_t low = at + 4 <= length ? utf16_unit(bytes + at + 2, big_endian) : 0;
        if (code >> 10 == 0xD800 >> 10 && low >> 10 == 0xDC00 >> 10) {
            code = gmi_join_surrogates(code, low);
            at += 2;
        }
        used += gmi_utf8_encode(code, out + used);
    }
    return used;
}
