/* nav2.c: the lattices of Nav2's Smac planner, priced with that planner's default penalties. */
#include "documents/document.h"
#include "lattices/lattice.h"

#include <math.h>

#define ARC_PENALTY 1.05
#define REVERSE_PENALTY 2
#define SPOT_TURN_COST 5

typedef struct number_list {
    double *items;
    size_t count, capacity;
} number_list;

static bool require(gmf_reader *reader, const gmf_node *parent, const char *owner,
                    const char *key) {
    return gmf_child(parent, key) || GMF_FAIL(reader, "%s has no '%s'", owner, key);
}

/* All the numbers under a key, however they are nested. */
static bool read_numbers(gmf_reader *reader, const gmf_node *parent, const char *key,
                         number_list *list) {
    list->count = 0;
    for (const gmf_node *node = gmf_child(parent, key); node; node = gmf_sibling(node)) {
        for (gmf_span rest = node->text;;) {
            const char *comma = gmf_find(rest, ",");
            gmf_node one = {.text = {rest.at, comma ? comma : rest.end}};
            list->items =
                gmf_grow(reader, list->items, &list->capacity, list->count + 1, sizeof(double));
            if (!list->items || !gmf_node_number(reader, &one, key, &list->items[list->count++]))
                return false;
            if (!comma) break;
            rest.at = comma + 1;
        }
    }
    return true;
}

/* Driven backward, a curve is its own image through the start, with the same headings. */
static bool add_both_ways(gmf_lattice *lattice, gmf_primitive primitive, gmf_sample *samples) {
    if (!gmf_lattice_add(lattice, &primitive)) return false;
    if (lattice->options.no_reverse || (primitive.dx == 0 && primitive.dy == 0)) return true;
    for (size_t i = 0; i < primitive.sample_count; i++)
        samples[i] = (gmf_sample){-samples[i].x, -samples[i].y, samples[i].yaw};
    primitive.dx = -primitive.dx;
    primitive.dy = -primitive.dy;
    primitive.cost *= REVERSE_PENALTY;
    return gmf_lattice_add(lattice, &primitive);
}

static bool read_nav2_primitive(gmf_lattice *lattice, const gmf_node *node, int64_t index,
                                number_list *numbers) {
    static const char *const keys[] = {"start_angle_index", "end_angle_index", "trajectory_length",
                                       "poses"};
    gmf_reader *reader = lattice->reader;
    gmf_primitive primitive = {.id = index};
    double length = 0;
    double arc_length = 0;
    for (size_t i = 0; i < GMF_COUNT(keys); i++)
        if (!gmf_child(node, keys[i]))
            return GMF_FAIL(reader, "primitive %d has no '%s'", (int)index, keys[i]);
    if (!gmf_whole(reader, node, keys[0], &primitive.from) ||
        !gmf_whole(reader, node, keys[1], &primitive.to) ||
        !gmf_number(reader, node, keys[2], &length) ||
        !gmf_number(reader, node, "arc_length", &arc_length) ||
        !read_numbers(reader, node, keys[3], numbers))
        return false;
    if (numbers->count % 3 || !numbers->count || length < 0)
        return GMF_FAIL(reader,
                        "primitive %d needs poses of [x, y, yaw], and a length of 0 or more",
                        (int)index);
    primitive.sample_count = numbers->count / 3;
    gmf_sample *samples = gmf_allocate(reader, primitive.sample_count, sizeof *samples);
    if (!samples) return false;
    primitive.samples = memcpy(samples, numbers->items, numbers->count * sizeof(double));
    primitive.dx = round(samples[primitive.sample_count - 1].x / lattice->resolution);
    primitive.dy = round(samples[primitive.sample_count - 1].y / lattice->resolution);
    double cells = length / lattice->resolution * (arc_length < 0.001 ? 1 : ARC_PENALTY);
    primitive.cost = length < 1e-4 ? SPOT_TURN_COST : round(cells * 1000) / 1000;
    bool added = add_both_ways(lattice, primitive, samples);
    gmf_release(reader, samples);
    return added;
}

bool gmf_read_nav2_lattice(gmf_lattice *lattice, gmf_span content) {
    gmf_reader *reader = lattice->reader;
    const gmf_node *root = gmf_parse_document(reader, content, gmf_parse_json);
    if (!root || !require(reader, root, "this JSON is no Nav2 lattice: it", "lattice_metadata"))
        return false;
    const gmf_node *header = gmf_child(root, "lattice_metadata");
    number_list numbers = {0};
    double resolution = 0;
    lattice->y_down = false;
    if (!require(reader, header, "the lattice", "grid_resolution") ||
        !gmf_number(reader, header, "grid_resolution", &resolution) ||
        !read_numbers(reader, header, "heading_angles", &numbers) ||
        !gmf_lattice_begin(lattice, "nav2", resolution, (int64_t)numbers.count, NULL))
        return false;
    for (size_t i = 0; i < numbers.count; i++) lattice->yaws[i] = numbers.items[i];
    if (!gmf_lattice_add_headings(lattice)) return false;
    int64_t index = 0;
    for (const gmf_node *node = gmf_child(root, "primitives"); node; node = gmf_sibling(node))
        if (!read_nav2_primitive(lattice, node, index++, &numbers)) return false;
    return true;
}
