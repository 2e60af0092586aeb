#include "input/json.h"

#include "input/file.h"

json_t *read_json(const char *path) {
    text content = read_text(path);
    if (!content.length) fail("%s: the file is empty; expected JSON", file_title(path));
    json_error_t error;
    json_t *root = json_loadb(content.bytes, content.length,
                              JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    if (!root)
        fail("%s:%d:%d: not valid JSON: %s", file_title(path), error.line, error.column,
             error.text);
    gmi_buffer_free(&content);
    return root;
}
