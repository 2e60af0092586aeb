/* xml.c: XML, through expat. A DTD is never fetched, and a file that declares an entity is
 * refused. */
#include "documents/document.h"

#if GMF_HAVE_EXPAT

#include <expat.h>
#include <string.h>

typedef struct builder {
    gmf_reader *reader;
    gmf_span content;
    XML_Parser parser;
    bool failed;
    int depth;
    gmf_node *open[GM_MAX_NESTING + 1];
    char *text; /* since the last tag */
    size_t used, capacity;
} builder;

static const char *place(const builder *self) {
    XML_Index index = XML_GetCurrentByteIndex(self->parser);
    return gmf_head(self->content, index < 0 ? 0 : (size_t)index).end;
}

/* Expat may call again after it is stopped, so each handler looks at `failed` first. */
static void stop_unless(builder *self, bool fine) {
    if (fine) return;
    self->failed = true;
    (void)XML_StopParser(self->parser, XML_FALSE);
}

static bool open_element(builder *self, const char *name, const char **attributes) {
    if (self->depth == GM_MAX_NESTING) return GMF_TOO_DEEP(self->reader);
    const char *at = place(self);
    gmf_node *node = gmf_add_node(self->reader, self->open[self->depth], name, gmf_span_of(""), at);
    if (!node) return false;
    self->open[++self->depth] = node;
    self->used = 0;
    for (; *attributes; attributes += 2)
        if (!gmf_add_node(self->reader, node, attributes[0], gmf_span_of(attributes[1]), at))
            return false;
    return true;
}

static void on_start(void *context, const char *name, const char **attributes) {
    builder *self = context;
    if (!self->failed) stop_unless(self, open_element(self, name, attributes));
}

static void on_text(void *context, const char *text, int length) {
    builder *self = context;
    if (self->failed) return;
    self->text =
        gmf_grow(self->reader, self->text, &self->capacity, self->used + (size_t)length, 1);
    stop_unless(self, self->text != NULL);
    if (!self->text) return;
    memcpy(self->text + self->used, text, (size_t)length);
    self->used += (size_t)length;
}

static void on_end(void *context, const char *name) {
    (void)name;
    builder *self = context;
    if (self->failed) return;
    gmf_node *node = self->open[self->depth--];
    if (!self->used) return;
    gmf_span text = gmf_trim((gmf_span){self->text, self->text + self->used});
    self->used = 0;
    if (!gmf_length(text)) return;
    const char *copy = gmf_copy(self->reader, text);
    stop_unless(self, copy != NULL);
    if (copy) node->text = (gmf_span){copy, copy + gmf_length(text)};
}

static void refuse_entity(void *context, const char *name, int is_parameter) {
    (void)is_parameter;
    builder *self = context;
    if (!self->failed)
        stop_unless(self, GMF_FAIL_AT(self->reader, place(self),
                                      "the XML entity '%s' is refused: none is ever expanded",
                                      GMF_SHOW(name)));
}

static void on_entity(void *context, const char *name, int is_parameter, const char *value,
                      int length, const char *base, const char *system, const char *public_id,
                      const char *notation) {
    (void)value, (void)length, (void)base, (void)system, (void)public_id, (void)notation;
    refuse_entity(context, name, is_parameter);
}

/* A default would be copied into every element, which multiplies a small file as entities do. */
static void on_attribute_rule(void *context, const char *element, const char *name,
                              const char *type, const char *by_default, int required) {
    (void)element, (void)type, (void)required;
    builder *self = context;
    if (by_default && !self->failed)
        stop_unless(self, GMF_FAIL_AT(self->reader, place(self),
                                      "the DTD's default for '%s' is refused", GMF_SHOW(name)));
}

bool gmf_parse_xml(gmf_reader *reader, gmf_span content, gmf_node *root) {
    builder self = {.reader = reader, .content = gmf_trim(content), .open = {root}};
    self.parser = XML_ParserCreate(reader->source.recoded ? "UTF-8" : NULL);
    if (!self.parser) return GMF_NO_MEMORY(reader);
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, on_start, on_end);
    XML_SetCharacterDataHandler(self.parser, on_text);
    XML_SetEntityDeclHandler(self.parser, on_entity);
    XML_SetSkippedEntityHandler(self.parser, refuse_entity);
    XML_SetAttlistDeclHandler(self.parser, on_attribute_rule);
    bool parsed = XML_Parse(self.parser, self.content.at, (int)gmf_length(self.content),
                            XML_TRUE) == XML_STATUS_OK;
    enum XML_Error cause = XML_GetErrorCode(self.parser);
    if (cause == XML_ERROR_NO_MEMORY)
        (void)GMF_NO_MEMORY(reader);
    else if (!parsed && !self.failed)
        (void)GMF_FAIL_AT(reader, place(&self), "broken XML: %s",
                          cause == XML_ERROR_NO_ELEMENTS ? "the file ends too soon"
                                                         : XML_ErrorString(cause));
    XML_ParserFree(self.parser);
    gmf_release(reader, self.text);
    return parsed && !self.failed;
}

#elif !GMF_HOSTED

bool gmf_parse_xml(gmf_reader *reader, gmf_span content, gmf_node *root) {
    (void)content, (void)root;
    return GMF_LACKS(reader, "Tiled's XML", "expat");
}

#endif
