/* document.h: XML, JSON and YAML as one kind of tree, so that a reader need not mind which it has.
 *
 * XML: attributes and elements are children alike, and the root's child is the root element.
 * JSON: an array becomes children that each have its name; one of whole numbers becomes a single
 *   child with commas in its text. null is left out.
 * YAML: the items of a list are children named GMF_ITEM. */
#ifndef GMF_DOCUMENTS_DOCUMENT_H
#define GMF_DOCUMENTS_DOCUMENT_H

#include "base/reader.h"

#define GMF_ITEM "-"

typedef struct gmf_node {
    const char *name;
    gmf_span text;  /* terminated */
    const char *at; /* its place in the source, or NULL if the parser does not tell */
    struct gmf_node *first, *last, *next;
} gmf_node;

/* Each adds the document's content to `root`. */
typedef bool gmf_parser(gmf_reader *reader, gmf_span content, gmf_node *root);
gmf_parser gmf_parse_xml, gmf_parse_json, gmf_parse_yaml;

/* `content` lies in the current source. The tree is scratch. */
const gmf_node *gmf_parse_document(gmf_reader *reader, gmf_span content, gmf_parser *parser);

/* Opens an XML or JSON file that the map names, as gmf_open_side_file does. */
const gmf_node *gmf_open_document(gmf_reader *reader, const char *what, const char *path);

/* XML or JSON, by the first character. */
gmf_parser *gmf_parser_for(gmf_span content);

/* Whether the content is a JSON object in which `key`, with its quotes, occurs. */
bool gmf_json_mentions(gmf_span content, const char *key);

/* For the parsers. It copies the name and the text. */
gmf_node *gmf_add_node(gmf_reader *reader, gmf_node *parent, const char *name, gmf_span text,
                       const char *at);

/* ---- Looking things up. A node that is NULL has no children and no siblings ---- */

const gmf_node *gmf_child(const gmf_node *parent, const char *name); /* the first, or NULL */
const gmf_node *gmf_sibling(const gmf_node *node);                   /* the next of its name */
gmf_span gmf_text(const gmf_node *parent, const char *name);         /* empty if it is missing */

/* Each leaves *value as it is if the child is missing, and fails if it is not such a number. */
bool gmf_number(gmf_reader *reader, const gmf_node *parent, const char *name, double *value);
bool gmf_whole(gmf_reader *reader, const gmf_node *parent, const char *name, int64_t *value);

bool gmf_node_number(gmf_reader *reader, const gmf_node *node, const char *what, double *value);

/* true, yes, on or a number but 0; false, no, off or 0. False if the text is none of those. */
bool gmf_parse_truth(gmf_span text, bool *truth);

#endif
