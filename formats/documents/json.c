/* json.c: JSON, through Jansson. */
#include "documents/document.h"

#if GMF_HAVE_JANSSON

#include <errno.h>
#include <jansson.h>

enum { MAX_NAME = 128 }; /* longer than any key that a reader knows; an array repeats its name */

/* Writes the digits, or with NULL only counts them. */
static size_t put_whole(json_int_t value, char *out) {
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    size_t length = value < 0 ? 2 : 1;
    for (uint64_t rest = size; rest >= 10; rest /= 10) length++;
    for (size_t i = length; out && i-- > 0; size /= 10) out[i] = (char)('0' + size % 10);
    if (out && value < 0) *out = '-';
    return length;
}

/* The bytes that an array of whole numbers takes as text; 0 for any other. */
static size_t joined_bytes(const json_t *array) {
    size_t bytes = 0;
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        if (!json_is_integer(item)) return 0;
        bytes += put_whole(json_integer_value(item), NULL) + 1;
    }
    return bytes;
}

static bool add_joined(gmf_reader *reader, gmf_node *node, const json_t *array, size_t bytes) {
    char *text = node ? gmf_allocate(reader, bytes, 1) : NULL;
    if (!text) return false;
    node->text = (gmf_span){text, text + bytes - 1};
    for (size_t i = 0; i < json_array_size(array); i++) {
        text += put_whole(json_integer_value(json_array_get(array, i)), text);
        *text++ = ',';
    }
    text[-1] = '\0';
    return true;
}

static bool add_members(gmf_reader *reader, gmf_node *node, json_t *object, int depth);

static bool add_value(gmf_reader *reader, gmf_node *parent, const char *name, json_t *value,
                      int depth) {
    if (json_is_null(value)) return true;
    if (depth == GM_MAX_NESTING && (json_is_array(value) || json_is_object(value)))
        return GMF_TOO_DEEP(reader);
    size_t bytes = joined_bytes(value);
    if (json_is_array(value) && !bytes) {
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!add_value(reader, parent, name, json_array_get(value, i), depth + 1)) return false;
        return true;
    }
    gmi_numeral numeral = {""};
    if (json_is_integer(value)) (void)put_whole(json_integer_value(value), numeral.text);
    if (json_is_real(value)) numeral = gmi_print_number(json_real_value(value));
    const char *text = json_is_string(value) ? json_string_value(value) : numeral.text;
    if (json_is_boolean(value)) text = json_is_true(value) ? "true" : "false";
    gmf_node *node = gmf_add_node(reader, parent, name, gmf_span_of(text), NULL);
    if (bytes) return add_joined(reader, node, value, bytes);
    return node && add_members(reader, node, value, depth + 1);
}

static bool add_members(gmf_reader *reader, gmf_node *node, json_t *object, int depth) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at);
        if (gmf_length(gmf_span_of(name)) <= MAX_NAME &&
            !add_value(reader, node, name, json_object_iter_value(at), depth))
            return false;
    }
    return true;
}

bool gmf_parse_json(gmf_reader *reader, gmf_span content, gmf_node *root) {
    json_error_t error;
    errno = 0;
    json_t *document = json_loadb(content.at, gmf_length(content), JSON_REJECT_DUPLICATES, &error);
    if (document) {
        bool added = add_members(reader, root, document, 1);
        json_decref(document);
        return added;
    }
    /* Jansson leaves most failures to allocate unexplained. */
    if (errno == ENOMEM || !error.text[0]) return GMF_NO_MEMORY(reader);
    if (json_error_code(&error) == json_error_stack_overflow) return GMF_TOO_DEEP(reader);
    const char *at = gmf_head(content, error.position > 0 ? (size_t)error.position - 1 : 0).end;
    return GMF_FAIL_AT(reader, at, "broken JSON: %s", GMF_SHOW(error.text));
}

#elif !GMF_HOSTED

bool gmf_parse_json(gmf_reader *reader, gmf_span content, gmf_node *root) {
    (void)content, (void)root;
    return GMF_LACKS(reader, "Tiled's JSON or LDtk", "Jansson");
}

#endif
