/* yaml.c: YAML, through libyaml. Only the first document is read. An alias stands for the text of
 * its anchor, never for a list or a mapping, so a small file cannot grow. */
#include "documents/document.h"

#if GMF_HAVE_YAML

#include <string.h>
#include <yaml.h>

enum { MAX_ANCHORS = 64 };

typedef struct builder {
    gmf_reader *reader;
    yaml_parser_t parser;
    gmf_span rest; /* from the start of `line` */
    size_t line;
    size_t anchor_count;
    struct {
        const char *name;
        gmf_span text;
    } anchors[MAX_ANCHORS];
} builder;

/* Marks come in order, so the lines are walked once. */
static const char *place(builder *self, yaml_mark_t mark) {
    for (gmf_span line; self->line < mark.line && gmf_cut_line(&self->rest, &line);) self->line++;
    return gmf_head(self->rest, mark.column).end;
}

static bool next_event(builder *self, yaml_event_t *event) {
    yaml_parser_t *parser = &self->parser;
    if (yaml_parser_parse(parser, event)) return true;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) return GMF_NO_MEMORY(self->reader);
    if (parser->error == YAML_READER_ERROR)
        return GMF_FAIL(self->reader, "broken YAML at byte %zu: %s", parser->problem_offset,
                        parser->problem);
    return GMF_FAIL_AT(self->reader, place(self, parser->problem_mark), "broken YAML: %s",
                       parser->problem);
}

static bool keep_scalar(builder *self, const yaml_event_t *event, gmf_span *text) {
    gmf_span value = gmf_span_of((const char *)event->data.scalar.value);
    const char *copy = gmf_copy(self->reader, value);
    if (!copy) return false;
    *text = (gmf_span){copy, copy + gmf_length(value)};
    const char *anchor = (const char *)event->data.scalar.anchor;
    if (!anchor || self->anchor_count == MAX_ANCHORS) return true;
    self->anchors[self->anchor_count].text = *text;
    self->anchors[self->anchor_count].name = gmf_copy(self->reader, gmf_span_of(anchor));
    return self->anchors[self->anchor_count++].name != NULL;
}

static gmf_span text_of_alias(const builder *self, const yaml_event_t *event) {
    for (size_t i = self->anchor_count; i-- > 0;)
        if (strcmp(self->anchors[i].name, (const char *)event->data.alias.anchor) == 0)
            return self->anchors[i].text;
    return gmf_span_of("*");
}

/* Reads the next value, whole, into `node`; or sets *ended if its list or mapping ends instead. */
static bool read_value(builder *self, gmf_node *node, int depth, bool *ended);

static bool read_children(builder *self, gmf_node *node, bool keyed, int depth) {
    if (depth > GM_MAX_NESTING) return GMF_TOO_DEEP(self->reader);
    for (bool ended = false;;) {
        gmf_node key = {.text = gmf_span_of(GMF_ITEM)};
        gmf_node value = {.text = gmf_span_of("")};
        if (keyed && !read_value(self, &key, depth, &ended)) return false;
        if (!ended && !read_value(self, &value, depth, &ended)) return false;
        if (ended) return true;
        gmf_node *child = gmf_add_node(self->reader, node, "", gmf_span_of(""), NULL);
        if (!child) return false;
        *child = value;
        child->name = key.text.at;
    }
}

static bool read_value(builder *self, gmf_node *node, int depth, bool *ended) {
    yaml_event_t event;
    if (!next_event(self, &event)) return false;
    yaml_event_type_t type = event.type;
    node->at = place(self, event.start_mark);
    bool kept = type != YAML_SCALAR_EVENT || keep_scalar(self, &event, &node->text);
    if (type == YAML_ALIAS_EVENT) node->text = text_of_alias(self, &event);
    yaml_event_delete(&event);
    if (type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_START_EVENT)
        return read_value(self, node, depth, ended);
    if (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT)
        return read_children(self, node, type == YAML_MAPPING_START_EVENT, depth + 1);
    *ended = type != YAML_SCALAR_EVENT && type != YAML_ALIAS_EVENT;
    return kept;
}

bool gmf_parse_yaml(gmf_reader *reader, gmf_span content, gmf_node *root) {
    gmf_span line;
    if (gmf_starts(content, "%YAML:")) (void)gmf_cut_line(&content, &line); /* OpenCV's spelling */
    builder self = {.reader = reader, .rest = content};
    if (!yaml_parser_initialize(&self.parser)) return GMF_NO_MEMORY(reader);
    yaml_parser_set_input_string(&self.parser, (const unsigned char *)content.at,
                                 gmf_length(content));
    bool ended = false;
    bool read = read_value(&self, root, 0, &ended);
    yaml_parser_delete(&self.parser);
    return read;
}

#elif !GMF_HOSTED

bool gmf_parse_yaml(gmf_reader *reader, gmf_span content, gmf_node *root) {
    (void)content, (void)root;
    return GMF_LACKS(reader, "a ROS map", "libyaml");
}

#endif
