/* layout.c: stops the build if a struct is no longer laid out as src/structs.ts takes it to be.
 *
 * A struct that starts with `size` may grow, so its last known field is pinned, not its size. */
#include <gridmove/formats.h>

#ifdef __wasm32__
_Static_assert(sizeof(gm_cell) == 8, "gm_cell");
_Static_assert(sizeof(gm_place) == 12, "gm_place");
_Static_assert(sizeof(gm_rect) == 16, "gm_rect");
_Static_assert(sizeof(gm_kind) == 24, "gm_kind");
_Static_assert(sizeof(gm_link) == 24, "gm_link");
_Static_assert(sizeof(gm_count) == 16, "gm_count");
_Static_assert(sizeof(gm_plan_move) == 32, "gm_plan_move");
_Static_assert(sizeof(gm_error) == 1036, "gm_error");
_Static_assert(offsetof(gm_pose, anchored) == 20, "gm_pose");
_Static_assert(offsetof(gm_query, cancel_context) == 76, "gm_query");
_Static_assert(offsetof(gm_read_options, costs) == 48, "gm_read_options");
#endif
