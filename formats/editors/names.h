/* names.h: the names of an editor's layers, levels and properties. */
#ifndef GMF_EDITORS_NAMES_H
#define GMF_EDITORS_NAMES_H

#include "base/reader.h"

/* How much a layer's name suggests that it holds the walls; 0 for not at all. */
int gmf_wall_likeness(gmf_span name);

/* Names for a message: each once, quoted, with commas between. Start from zero. */
typedef struct gmf_names {
    char text[400];
} gmf_names;

void gmf_add_name(gmf_names *names, gmf_span name);

static inline const char *gmf_listed(const gmf_names *names) {
    return names->text[0] ? names->text : "none";
}

#endif
