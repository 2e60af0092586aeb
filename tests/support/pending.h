/* pending.h: lets the trials link while parts of the public header are still being built. */
#include <gridmove/gridmove.h>
#include <stdlib.h>
#pragma weak gm_plan_state
#pragma weak gm_plan_remaining
#pragma weak gm_planner_engine
#pragma weak gm_units_new
#pragma weak gm_units_free
#pragma weak gm_units_put
#pragma weak gm_units_remove
#pragma weak gm_search_new
#pragma weak gm_search_free
#pragma weak gm_search_solve
#pragma weak gm_planner_plans
#pragma weak gm_planner_moves
#pragma weak gm_planner_traps
#pragma weak gm_planner_smooth
#pragma weak gm_field_read_arrays
#pragma weak gm_field_state_cost
#pragma weak gm_field_state_plan
const int32_t *gm_planner_why_layers(const gm_planner *planner) __attribute__((weak));
#define gm_planner_why_layers(p) (gm_planner_why_layers ? gm_planner_why_layers(p) : NULL)
#define gm_planner_engine(p) (gm_planner_engine ? gm_planner_engine(p) : "any")
#define gm_units_free(u) (gm_units_free ? gm_units_free(u) : (void)0)
#define gm_field_state_cost(f, s)                                                                  \
    (gm_field_state_cost ? gm_field_state_cost(f, s) : gm_field_cost(f, (s).place))
#define gm_plan_state(p, i)                                                                        \
    (gm_plan_state ? gm_plan_state(p, i)                                                           \
                   : (gm_state){(i) ? gm_plan_moves(p)[(i)-1].to : gm_plan_start(p), 0, NULL})
/* 1 rules; ASKS_* bits; 128 advance, 256 heading, 512 one wall, 1024 arrays, 2048 the rest */
static inline bool landed(unsigned what) {
    const char *text = getenv("GRIDMOVE_LANDED");
    return (text ? (unsigned)strtoul(text, NULL, 0) : 0U) & what;
}
