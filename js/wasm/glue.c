/* glue.c: what JavaScript cannot make for itself: pointers to functions. */
#include "layout.h"

#ifdef __wasm32__

#define FROM_HOST(name) __attribute__((import_module("gridmove"), import_name(name)))

FROM_HOST("supply") gm_file_supplier host_supply;
FROM_HOST("progress") void host_progress(void *context, double done);
FROM_HOST("cancel") bool host_cancel(void *context);

const js_field *js_layout(void);
const js_field *js_layout(void) {
    return js_fields;
}

void js_ask_host_for_files(gm_read_options *options);
void js_ask_host_for_files(gm_read_options *options) {
    options->supply = host_supply;
}

void js_tell_host_of_progress(gm_query *query);
void js_tell_host_of_progress(gm_query *query) {
    query->progress = host_progress;
    query->cancel = host_cancel;
}

#endif
