/* names.h: the names of an editor's layers, levels and properties. */
#ifndef GMF_EDITORS_NAMES_H
#define GMF_EDITORS_NAMES_H

#include "base/reader.h"

/* What a name suggests, from the least like walls to the most. */
typedef enum gmf_likeness {
    GMF_LIKE_NOTHING = 0,
    GMF_LIKE_NO_WALLS,   /* "No collision" */
    GMF_LIKE_FLOOR,      /* "Walkable" */
    GMF_LIKE_SOME_WALLS, /* "BG Wall", which may be only drawn */
    GMF_LIKE_WALLS,      /* "Walls", "Solid" */
    GMF_LIKE_QUALIFIED,  /* "Tree collision", or "Light collision" */
    GMF_LIKE_OBSTACLES,  /* "Obstacles" */
    GMF_LIKE_COLLISION   /* "Collisions" */
} gmf_likeness;

gmf_likeness gmf_likeness_of(gmf_span name);

/* Cuts a run of letters, which a capital after a small letter ends too: "BackWalls" has two. */
bool gmf_cut_name_word(gmf_span *rest, gmf_span *word);

/* Whether a word is in a list with spaces between, in any letter case. */
bool gmf_is_among(gmf_span word, const char *list);

/* Names for a message: each once, quoted, with commas between. Start from zero. */
typedef struct gmf_names {
    char text[400];
} gmf_names;

void gmf_add_name(gmf_names *names, gmf_span name);

static inline const char *gmf_listed(const gmf_names *names) {
    return names->text[0] ? names->text : "none";
}

/* An option that may be repeated: the single one, if it is given, and then the list. */
const char *gmf_wall_layer(const gm_read_options *options, size_t index); /* NULL past the last */
const char *gmf_wall_property(const gm_read_options *options, size_t index);

#endif
