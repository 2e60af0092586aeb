#include "documents/document.h"

#include "base/source.h"

#include <math.h>
#include <string.h>

gmf_node *gmf_add_node(gmf_reader *reader, gmf_node *parent, const char *name, gmf_span text,
                       const char *at) {
    size_t name_bytes = strlen(name) + 1;
    gmf_node *node = gmf_allocate(reader, sizeof *node + name_bytes + gmf_length(text) + 1, 1);
    if (!node) return NULL;
    char *own_name = memcpy(node + 1, name, name_bytes);
    char *own_text = memcpy(own_name + name_bytes, text.at, gmf_length(text));
    own_text[gmf_length(text)] = '\0';
    *node = (gmf_node){.name = own_name, .text = {own_text, own_text + gmf_length(text)}, .at = at};
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    }
    return node;
}

const gmf_node *gmf_parse_document(gmf_reader *reader, gmf_span content, gmf_parser *parser) {
    reader->document_bytes += gmf_length(content);
    if (!gmf_check_bytes(reader, reader->document_bytes, GM_MAX_DOCUMENT_BYTES)) return NULL;
    gmf_node *root = gmf_add_node(reader, NULL, "", gmf_span_of(""), NULL);
    return root && parser(reader, gmf_trim_end(content), root) ? root : NULL;
}

gmf_parser *gmf_parser_for(gmf_span content) {
    return gmf_starts(gmf_trim(content), "<") ? gmf_parse_xml : gmf_parse_json;
}

const gmf_node *gmf_open_document(gmf_reader *reader, const char *what, const char *path) {
    if (!gmf_open_side_file(reader, what, path) || !gmf_decode_text(reader)) return NULL;
    return gmf_parse_document(reader, reader->source.bytes, gmf_parser_for(reader->source.bytes));
}

bool gmf_json_mentions(gmf_span content, const char *key) {
    return gmf_starts(gmf_trim(content), "{") && gmf_find(content, key);
}

static const gmf_node *first_named(const gmf_node *node, const char *name) {
    while (node && strcmp(node->name, name) != 0) node = node->next;
    return node;
}

const gmf_node *gmf_child(const gmf_node *parent, const char *name) {
    return parent ? first_named(parent->first, name) : NULL;
}

const gmf_node *gmf_sibling(const gmf_node *node) {
    return node ? first_named(node->next, node->name) : NULL;
}

gmf_span gmf_text(const gmf_node *parent, const char *name) {
    const gmf_node *node = gmf_child(parent, name);
    return node ? node->text : gmf_span_of("");
}

bool gmf_node_number(gmf_reader *reader, const gmf_node *node, const char *what, double *value) {
    return (gmf_parse_number(gmf_trim(node->text), value) && isfinite(*value)) ||
           GMF_FAIL_AT(reader, node->at, "expected a number for '%s', not '%s'", what,
                       gmf_show(node->text).text);
}

bool gmf_number(gmf_reader *reader, const gmf_node *parent, const char *name, double *value) {
    const gmf_node *node = gmf_child(parent, name);
    return !node || gmf_node_number(reader, node, name, value);
}

bool gmf_whole(gmf_reader *reader, const gmf_node *parent, const char *name, int64_t *value) {
    double number = (double)*value;
    if (!gmf_number(reader, parent, name, &number)) return false;
    if (number != floor(number) || fabs(number) > 1e15)
        return GMF_FAIL_AT(reader, parent->at, "expected a whole number for '%s', not '%s'", name,
                           gmf_show(gmf_text(parent, name)).text);
    *value = (int64_t)number;
    return true;
}

bool gmf_parse_truth(gmf_span text, bool *truth) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    double number = 0;
    bool known = gmf_parse_number(text, &number);
    *truth = number != 0;
    for (size_t i = 0; !known && i < GMF_COUNT(words); i++) {
        known = gmf_is_word(text, words[i]);
        *truth = known && i % 2;
    }
    return known;
}
