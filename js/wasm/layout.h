/* layout.h: tells src/structs.ts how the compiler lays out the public structs, so that JavaScript
 * keeps no copy of their offsets. generate.js writes the table. */
#ifndef JS_LAYOUT_H
#define JS_LAYOUT_H

#include <gridmove/vehicles.h>

/* Four words. */
typedef struct js_field {
    const char *name; /* "gm_query.within", or "gm_query" for the whole; NULL ends the table */
    size_t offset, bytes, is_double;
} js_field;

#define MEMBER(type, field) (((type *)0)->field)
#define IS_DOUBLE(value) _Generic(value, double : 1, default : 0)

/* Each gives the items of one js_field after its name. */
#define WHOLE(type) 0, sizeof(type), 0
#define FIELD(type, field)                                                                         \
    offsetof(type, field), sizeof MEMBER(type, field), IS_DOUBLE(MEMBER(type, field))

extern const js_field js_fields[];

#endif
