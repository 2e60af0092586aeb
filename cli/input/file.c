#include "input/file.h"

#include <errno.h>
#include <fcntl.h>
#include <gridmove/formats.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_standard_input(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *file_title(const char *path) {
    return is_standard_input(path) ? "standard input" : path;
}

static int open_input(const char *path) {
    static bool standard_input_used;
    if (!is_standard_input(path)) return open(path, O_RDONLY | O_CLOEXEC);
    if (standard_input_used) fail("standard input (-) can stand for only one file");
    standard_input_used = true;
    return STDIN_FILENO;
}

static void check_length(const char *path, uint64_t length) {
    if (length > GM_MAX_FILE_BYTES)
        fail("%s: the file is over the limit of %d MiB", file_title(path), GM_MAX_FILE_BYTES >> 20);
}

text read_bytes(const char *path) {
    int descriptor = open_input(path);
    struct stat facts;
    if (descriptor < 0 || fstat(descriptor, &facts) != 0)
        fail("%s: %s", file_title(path), strerror(errno));
    uint64_t expected = S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 4096;
    check_length(path, expected);
    text content = {0};
    text_reserve(&content, (size_t)expected);
    for (;;) {
        char *end = text_reserve(&content, 1);
        size_t room = content.capacity - content.length - 1;
        size_t allowed = (size_t)GM_MAX_FILE_BYTES + 1 - content.length;
        ssize_t got = read(descriptor, end, room < allowed ? room : allowed);
        if (got == 0) break;
        if (got < 0 && errno != EINTR) fail("%s: %s", file_title(path), strerror(errno));
        if (got > 0) content.length += (size_t)got;
        check_length(path, content.length);
    }
    content.bytes[content.length] = '\0';
    if (!is_standard_input(path)) close(descriptor);
    return content;
}

static void add_character(text *out, uint32_t code) {
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    text_char(out, (char)(leads[trailing] | code >> 6 * trailing));
    while (trailing--) text_char(out, (char)(0x80 | (code >> 6 * trailing & 0x3f)));
}

/* `high` is where each unit has its high byte: 0 or 1. */
static text from_utf16(const text *raw, size_t high) {
    const unsigned char *bytes = (const unsigned char *)raw->bytes;
    text decoded = {0};
    text_add(&decoded, "");
    uint32_t pending = 0;
    for (size_t i = 0; i + 1 < raw->length; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high];
        if (unit >> 10 == 0xdc00 >> 10)
            unit = pending ? 0x10000 + ((pending & 0x3ff) << 10 | (unit & 0x3ff)) : 0xfffd;
        pending = unit >> 10 == 0xd800 >> 10 ? unit : 0;
        if (!pending) add_character(&decoded, unit);
    }
    return decoded;
}

/* Files that were joined end to end have a byte-order mark at the start of each. */
static void tidy_lines(text *content) {
    char *kept = content->bytes;
    for (const char *at = content->bytes; *at; at++) {
        if (*at == '\xef' && strncmp(at, "\xef\xbb\xbf", 3) == 0) {
            at += 2;
        } else if (*at == '\r') {
            if (at[1] != '\n') *kept++ = '\n';
        } else if (*at != '\x1a' || at[1]) { /* DOS ended a file with Ctrl-Z */
            *kept++ = *at;
        }
    }
    *kept = '\0';
    content->length = (size_t)(kept - content->bytes);
}

text read_text(const char *path) {
    text content = read_bytes(path);
    bool big_endian = strncmp(content.bytes, "\xfe\xff", 2) == 0;
    if (big_endian || strncmp(content.bytes, "\xff\xfe", 2) == 0) {
        text decoded = from_utf16(&content, big_endian ? 0 : 1);
        text_free(&content);
        content = decoded;
    }
    if (strncmp(content.bytes, "PK\3\4", 4) == 0)
        fail("%s: this is a workbook or a zip archive; save it as CSV", file_title(path));
    if (strlen(content.bytes) != content.length)
        fail("%s: this is not text: byte %zu is zero; save it as UTF-8", file_title(path),
             strlen(content.bytes) + 1);
    tidy_lines(&content);
    return content;
}
