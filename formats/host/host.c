/* host.c: in WebAssembly, JavaScript's libraries stand in for expat, Jansson, libyaml, zlib,
 * zstd, libpng and libjpeg. js/src/host is the other side. The readers' rules stay in C.
 *
 * The host does a job, and says how long its reply is. A reply is a run of records, each a letter
 * and some terminated strings:
 *   ( NAME OFFSET     opens a node, at that byte of the content unless OFFSET is empty
 *   ) TEXT            closes it
 *   ! CAUSE OFFSET    the content is broken
 *   >                 it is nested too deep
 *   = BYTES           unpacked data, or a host_picture and its samples, to the end of the reply */
#include "documents/document.h"
#include "editors/decompress.h"
#include "pictures/picture.h"

#if GMF_HOSTED

#include <stdlib.h>
#include <string.h>

#define FROM_HOST(name) __attribute__((import_module("gridmove"), import_name(name)))

typedef enum host_job {
    JOB_XML = 0,
    JOB_JSON,
    JOB_YAML,
    JOB_ZLIB,
    JOB_ZSTD,
    JOB_PNG,
    JOB_JPEG
} host_job;

/* Grey or RGB, perhaps with alpha. A sample has one byte or two. */
typedef struct host_picture {
    uint32_t width, height, channels, sample_bytes;
} host_picture;

/* `limit` is the deepest nesting, or the most bytes to unpack. */
FROM_HOST("work") size_t gmf_host_work(host_job job, const char *at, size_t length, size_t limit);
/* With NULL, the reply is dropped. */
FROM_HOST("reply") void gmf_host_reply(char *reply);

static char *ask_host(gmf_reader *reader, host_job job, gmf_span content, size_t limit,
                      size_t *length) {
    *length = gmf_host_work(job, content.at, gmf_length(content), limit);
    char *reply = gmf_allocate(reader, *length + 1, 1);
    gmf_host_reply(reply);
    return reply;
}

static gmf_span cut_string(const char **rest) {
    gmf_span text = gmf_span_of(*rest);
    *rest = text.end + 1;
    return text;
}

static const char *cut_place(const char **rest, gmf_span content) {
    gmf_span offset = cut_string(rest);
    return gmf_length(offset) ? gmf_head(content, strtoul(offset.at, NULL, 10)).end : NULL;
}

/* The nodes' texts stay in the reply, which is scratch. */
static bool parse_by_host(gmf_reader *reader, host_job job, gmf_span content, gmf_node *root) {
    static const char *const syntaxes[] = {"XML", "JSON", "YAML"};
    size_t length = 0;
    const char *reply = ask_host(reader, job, content, GM_MAX_NESTING, &length);
    if (!reply) return false;
    gmf_node *open[GM_MAX_NESTING + 2] = {root}; /* an attribute lies below the deepest element */
    size_t depth = 0;
    for (const char *rest = reply; rest < reply + length;) {
        char letter = *rest++;
        if (letter == '>') return GMF_TOO_DEEP(reader);
        gmf_span text = cut_string(&rest);
        if (letter == ')') {
            if (depth) open[depth--]->text = text;
            continue;
        }
        const char *at = cut_place(&rest, content);
        if (letter == '!')
            return GMF_FAIL_AT(reader, at, "broken %s: %s", syntaxes[job], GMF_SHOW(text.at));
        if (depth > GM_MAX_NESTING) return GMF_TOO_DEEP(reader);
        gmf_node *node = gmf_add_node(reader, open[depth], text.at, gmf_span_of(""), at);
        if (!node) return false;
        open[++depth] = node;
    }
    return true;
}

bool gmf_parse_xml(gmf_reader *reader, gmf_span content, gmf_node *root) {
    return parse_by_host(reader, JOB_XML, gmf_trim(content), root);
}

bool gmf_parse_json(gmf_reader *reader, gmf_span content, gmf_node *root) {
    return parse_by_host(reader, JOB_JSON, content, root);
}

bool gmf_parse_yaml(gmf_reader *reader, gmf_span content, gmf_node *root) {
    gmf_span line;
    if (gmf_starts(content, "%YAML:")) (void)gmf_cut_line(&content, &line); /* OpenCV's spelling */
    return parse_by_host(reader, JOB_YAML, content, root);
}

bool gmf_decompress(gmf_reader *reader, bool zstd, gmf_span packed, void *out, size_t bytes,
                    size_t *written, const char *at) {
    size_t length = 0;
    char *reply = ask_host(reader, zstd ? JOB_ZSTD : JOB_ZLIB, packed, bytes + 1, &length);
    if (!reply) return false;
    if (*reply == '!')
        return GMF_FAIL_AT(reader, at, "the compressed data is broken: %s", GMF_SHOW(reply + 1));
    *written = length - 1;
    memcpy(out, reply + 1, *written < bytes ? *written : bytes);
    gmf_release(reader, reply);
    return true;
}

static uint16_t sample_at(const host_picture *head, const uint8_t *samples, size_t index) {
    if (head->sample_bytes == 1) return samples[index];
    return (uint16_t)(samples[2 * index] | samples[2 * index + 1] << 8);
}

static bool decode_by_host(gmf_reader *reader, host_job job, gmf_span content,
                           gmf_picture *picture) {
    size_t length = 0;
    char *reply = ask_host(reader, job, content, GM_MAX_UNPACKED_BYTES, &length);
    if (!reply) return false;
    const char *format = job == JOB_PNG ? "PNG" : "JPEG";
    if (*reply == '!')
        return GMF_FAIL(reader, "the %s cannot be read: %s", format, GMF_SHOW(reply + 1));
    host_picture head;
    memcpy(&head, reply + 1, sizeof head);
    const uint8_t *samples = (const uint8_t *)reply + 1 + sizeof head;
    if (!gmf_check_size(reader, head.width, head.height)) return false;
    size_t pixels = (size_t)head.width * head.height;
    if ((length - 1 - sizeof head) / head.sample_bytes / head.channels < pixels)
        return GMF_FAIL(reader, "the %s cannot be read: the file ends too soon", format);
    bool deep = head.sample_bytes == 2;
    if (!gmf_picture_begin(reader, picture, head.width, head.height, head.channels % 2 == 0) ||
        (deep && reader->purpose == GMF_HEIGHTS && !gmf_picture_keep_samples(reader, picture)))
        return false;
    for (size_t i = 0; i < pixels; i++) {
        uint8_t pixel[4] = {0};
        for (size_t c = 0; c < head.channels; c++)
            pixel[c] = gmf_scale_sample(sample_at(&head, samples, i * head.channels + c),
                                        deep ? UINT16_MAX : GMF_WHITE);
        picture->greys[i] = head.channels < 3 ? *pixel : gmf_grey_of(pixel[0], pixel[1], pixel[2]);
        if (picture->alphas) picture->alphas[i] = pixel[head.channels - 1];
        if (picture->samples) picture->samples[i] = sample_at(&head, samples, i * head.channels);
    }
    gmf_release(reader, reply);
    return true;
}

bool gmf_decode_png(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    return decode_by_host(reader, JOB_PNG, content, picture);
}

bool gmf_decode_jpeg(gmf_reader *reader, gmf_span content, gmf_picture *picture) {
    return decode_by_host(reader, JOB_JPEG, content, picture);
}

#endif
