/* query.h: checks a caller's query, and keeps a copy of one whose search may pause. */
#ifndef GMI_API_QUERY_H
#define GMI_API_QUERY_H

#include "base/error.h"
#include "graph/scene.h"

typedef enum gmi_ends { GMI_BOTH_ENDS, GMI_ONE_END, GMI_ANY_ENDS } gmi_ends;

gm_status gmi_query_read(const gmi_scene *scene, const gm_query *given, gmi_ends ends,
                         gm_query *query, gm_error *error);

/* All zeros holds nothing. */
typedef struct gmi_kept_query {
    gm_query query; /* points into `numbers` */
    GMI_ARRAY(int32_t) numbers;
} gmi_kept_query;

/* False if there is no memory. */
bool gmi_query_keep(const gm_allocator *allocator, gmi_kept_query *kept, const gm_query *query);

/* Whether they ask the same, however long each lets the search run. */
bool gmi_queries_equal(const gm_query *a, const gm_query *b);

#endif
