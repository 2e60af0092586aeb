#include "input/file.h"

#include "common/utf8.h"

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
    if (gmi_is_utf16(content.bytes, content.length)) {
        text decoded = {0};
        char *room = text_reserve(&decoded, content.length / 2 * 3);
        decoded.length = gmi_utf16_to_utf8(content.bytes, content.length, room);
        room[decoded.length] = '\0';
        gmi_buffer_free(&content);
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
