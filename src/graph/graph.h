/* graph.h: a piece on a map, lowered to one form.
 *
 * A node is a position in a plane. The first planes are the poses, where the piece is at rest; a
 * ride or a slide passes through hidden planes on its way. An edge leads from one plane to another
 * by a fixed offset, wherever its mask allows. A reverse graph has the same edges, turned round.
 *
 * Edges stay within a layer. A move that changes the layer, or lands on something to touch, ends in
 * an outbox: a hidden plane from which its labels cross, at the same position and for nothing, to
 * the pose's plane in the next layer.
 *
 * Invariant: an edge's mask and price are read at the position that the search arrives at, and
 * they take for granted that the piece fits where the search comes from. */
#ifndef GMI_GRAPH_GRAPH_H
#define GMI_GRAPH_GRAPH_H

#include "graph/predicate.h"
#include "graph/scale.h"

typedef struct gmi_node {
    int32_t x, y, plane;
    gmi_layer layer;
} gmi_node;

typedef struct gmi_edge {
    int32_t from, to;
    int32_t dx, dy;
    int32_t mask, price; /* or GMI_NONE */
    int32_t move;
    /* In a compact graph, or else 0: the most steps that one move takes by this edge within its
     * transient plane, or by such edges between poses in a row. */
    int32_t repeats;
    bool is_root; /* its units stand for a multiple of sqrt2 */
    double units; /* times the price, if it has one */
    double least; /* it never weighs less */
} gmi_edge;

/* A link, in the direction of the search. */
typedef struct gmi_arc {
    gm_cell from, to;
    int32_t from_z, to_z; /* both GMI_EVERY_Z, for one that stays on its floor, or neither */
    double units;
    bool is_root;
} gmi_arc;

/* Moves a layer from the floor at one end of an arc to that at the other. False if it is not on
 * the first. */
static inline bool gmi_arc_leads(int32_t from_z, int32_t to_z, gmi_layer *layer) {
    if (from_z == GMI_EVERY_Z) return true;
    bool is_there = from_z == gmi_layer_z(*layer);
    *layer = gmi_layer_of(to_z, gmi_layer_values(*layer));
    return is_there;
}

/* Masks of a pose; GMI_NONE is everywhere. */
typedef struct gmi_pose_masks {
    int32_t plane;        /* the pose's, or its seed plane */
    int32_t fit, end;     /* where it fits, and where a plan may end in it */
    int32_t unstopped;    /* where stops let the search go on from it */
    int32_t leave, enter; /* where the search may take a link, and where that may bring it */
    int32_t link_plane;   /* that links land in: the pose's, or an outbox if it may touch */
} gmi_pose_masks;

/* Outbox i is the plane `poses` + i. */
typedef struct gmi_outbox {
    int32_t pose, shift;
    int32_t untouched; /* a mask: where no touch is live, so that the shift alone gives the layer */
} gmi_outbox;

/* All that reading an answer needs. A field keeps a copy. */
typedef struct gmi_network {
    const gm_piece *piece;
    int32_t width, height;
    bool reverse;
    bool layered;   /* there may be layers other than 0 */
    bool has_rules; /* the moves' offsets, clear cells and costs do not tell the whole story */
    gmi_counters counters;
    int32_t poses, planes;
    GMI_ARRAY(gmi_outbox) outboxes;
    /* A plan that lands on a stop must end there, at that goal's own cost, though a plan that
     * starts there may do better. So in reverse, where goals have costs, each pose has a seed
     * plane: it holds only the seeds, and only its copy of the pose's edges leads on from a stop.
     * This is the first of those, or 0. */
    int32_t seed_planes;
    /* The planes from this one on are transient: each has one edge in, one within and one out, and
     * its labels only repeat others, so tiles do not keep them. */
    int32_t kept_planes;
    GMI_ARRAY(gmi_edge) edges;      /* by the plane that they lead to */
    GMI_ARRAY(uint32_t) first_edge; /* of each plane, then the count */
    GMI_ARRAY(gmi_arc) arrivals;    /* by gmi_cell_order of where they lead */
    int32_t mask_count, price_count;
    bool short_prices, wide_prices; /* a price takes 16 bits, or is a double; else it is a byte */
    bool has_free_moves;
    gmi_scale scale;
    gmi_pose_masks *pose_masks; /* of each pose, then of each seed plane */
} gmi_network;

/* An expression with a value at each position. Its terrain is the sum over `fares` landings, at
 * `at`, at + stride and so on, of the highest under `pose`; or else the highest or the sum of the
 * priced cells of a move that begins at `at`. With a slope, the price is the whole weight of the
 * edge: what that terrain costs, and each step's climb. */
typedef struct gmi_price {
    int32_t shift;             /* terrain is read in the layer after it */
    int32_t pose, priced_move; /* one or both are GMI_NONE */
    int32_t fares;
    gm_cell at, stride;
    int32_t slope_move, slope_pose, slope_steps; /* GMI_NONE, or so many steps from that pose... */
    gm_cell slope_at;                            /* ...at this offset */
} gmi_price;

typedef struct gmi_body {
    gmi_shape shape;
    gm_rect box;
    gm_cell sum;  /* of its cells */
    bool touches; /* some touch rule is for it */
    /* Predicates: as its masks, where no touch is live, and where no forced move is legal. */
    int32_t fit, end, unstopped, untouched, unforced;
    int32_t spared; /* `unstopped`, as it is for the seed plane */
} gmi_body;

/* What decides the masks and prices. While it stays the same, they keep their meaning. */
typedef struct gmi_features {
    uint64_t terrain_factor;
    uint32_t arrows;
    bool fences, allies, stops, priced, heights, seed_planes;
    bool units; /* the scene has ever had any */
} gmi_features;

typedef struct gmi_graph {
    const gmi_scene *scene;
    gmi_network net;
    /* Every ride that pays only on landing has a transient plane, whatever its stride and its
     * limits. The kernel cannot follow those. */
    bool is_compact;
    gmi_features features;
    gmi_body *bodies;
    GMI_ARRAY(int32_t) plane_poses;
    gmi_predicates predicates;
    GMI_ARRAY(int32_t) mask_predicates;
    GMI_ARRAY(gmi_price) prices;
    GMI_ARRAY(double) window; /* scratch for prices and heights; see windows.h */
    gm_rect priced_box;       /* around the priced cells of all prices */
    bool has_slopes;          /* some price has one, and so holds units of the scale */
    bool reads_values; /* a mask may depend on the counters in any way, not only by conditions */
    GMI_ARRAY(gmi_arc) departures; /* by gmi_cell_order of where they begin */
    size_t link_count; /* of the map's that the arcs hold; there may be more arcs, which repeat */
    uint64_t link_removals;
    int32_t reach;   /* of every mask and price */
    double heaviest; /* no edge or arc weighs more */

} gmi_graph;

void gmi_graph_init(gmi_graph *graph, const gmi_scene *scene, bool reverse);
void gmi_graph_release(gmi_graph *graph);
gmi_features gmi_graph_features(const gmi_scene *scene, const gmi_scale *scale);
bool gmi_features_equal(const gmi_features *a, const gmi_features *b);

/* Lowers the scene as it is now. If there is no memory, the graph is fit only to lower again. */
bool gmi_graph_lower(gmi_graph *graph, const gmi_scale *scale);

/* Takes in the links that the map has gained, if that changes nothing else that was derived from
 * the graph. If it returns false, the graph is fit only to lower again. */
bool gmi_graph_add_links(gmi_graph *graph);

/* How many `pose_masks` there are. */
static inline int32_t gmi_resting_planes(const gmi_network *net) {
    return net->seed_planes ? 2 * net->poses : net->poses;
}

/* The pose of a seed plane; any other plane stays as it is. */
static inline int32_t gmi_plane_unseeded(const gmi_network *net, int32_t plane) {
    bool is_seeds = net->seed_planes && (uint32_t)(plane - net->seed_planes) < (uint32_t)net->poses;
    return is_seeds ? plane - net->seed_planes : plane;
}

bool gmi_network_copy(const gm_allocator *allocator, gmi_network *copy, const gmi_network *net);
void gmi_network_release(const gm_allocator *allocator, gmi_network *net);

/* Orders cells so that those of one tile of 16x16 are together. */
static inline uint64_t gmi_cell_order(gm_cell cell) {
    return (uint64_t)(cell.y >> 4) << 32 | (uint64_t)cell.x << 4 | (uint64_t)(cell.y & 15);
}

/* The first of some sorted arcs whose end, or beginning, is not before `cell`. */
size_t gmi_arcs_from(const gmi_arc *arcs, size_t count, bool by_end, gm_cell cell);

/* ---- Evaluating, for the square of GMI_BLOCK positions from x, y on ---- */

void gmi_predicate_rows_in(const gmi_graph *graph, int32_t index, gmi_layer layer, gm_cell corner,
                           uint64_t rows[GMI_BLOCK]);

static inline void gmi_predicate_rows(const gmi_graph *graph, int32_t index, int32_t x, int32_t y,
                                      uint64_t rows[GMI_BLOCK]) {
    gmi_predicate_rows_in(graph, index, 0, (gm_cell){x, y}, rows);
}

static inline size_t gmi_price_size(const gmi_network *net) {
    return net->wide_prices ? sizeof(double) : net->short_prices ? 2 : 1;
}

/* The prices of one square, which share the terrain that they load. Set the first three. */
typedef struct gmi_pricing {
    const gmi_graph *graph;
    gmi_layer layer;
    gm_cell corner;
    bool has_terrain; /* around the square, in the layer after `terrain_shift` */
    int32_t terrain_shift;
} gmi_pricing;

/* Rows of values of gmi_price_size, which last until the graph evaluates anything else. */
const void *gmi_price_rows(gmi_pricing *square, int32_t index);

static inline const void *gmi_graph_price_rows(const gmi_graph *graph, int32_t price, int32_t x,
                                               int32_t y) {
    gmi_pricing square = {.graph = graph, .corner = {x, y}};
    return gmi_price_rows(&square, price);
}

/* ---- Places ---- */

/* Whether an entry of a cost grid stands for a place. */
static inline bool gmi_is_listed_cost(double cost) {
    return cost >= 0 && cost <= GM_MAX_COST;
}

/* A box on the map, perhaps empty, around the positions in a pose that one of the places names. */
gm_rect gmi_place_box(const gmi_graph *graph, const gmi_places *places, size_t index, int32_t pose);

/* Sets the bits of those positions, in `count` rows of 64 from x, y on. */
void gmi_place_rows(const gmi_graph *graph, const gmi_places *places, size_t index, int32_t pose,
                    gm_cell corner, int32_t count, uint64_t *rows);

/* What starting at a node costs, which must be one of the starts. */
double gmi_places_cost_at(const gmi_graph *graph, const gmi_places *starts, gmi_node node);

/* The degrees between two poses' headings. Poses that lack one are 360 apart, unless they are the
 * same. */
double gmi_turn_between(const gm_piece *piece, int32_t pose, int32_t other);

/* Whether a bitmap is set under all of a placement. */
bool gmi_body_is_clear(const gmi_graph *graph, int32_t bitmap, gmi_node node);

/* A box around the origin and the footprints of all poses. */
gm_rect gmi_graph_body_box(const gmi_graph *graph);

/* ---- Properties ---- */

/* Whether every edge is sure to have a twin that leads back, wherever it is legal and at its
 * weight. */
bool gmi_graph_is_two_way(const gmi_graph *graph);

/* Whether the compact graph of the same scene and direction keeps no planes but the poses.
 * With `keeps_ties` it must also have every plan, not only one of each cost. */
bool gmi_compacts_to_poses(const gmi_graph *graph, bool keeps_ties);

/* The furthest that any edge goes along either axis. */
int32_t gmi_longest_edge(const gmi_network *net);

/* NULL if no move slides. */
static inline const gm_move *gmi_first_slide(const gm_piece *piece) {
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(piece, i)) && move->kind != GM_SLIDE;) i++;
    return move;
}

/* The most steps of a move that the map has room for; INT32_MAX if it has no offset. */
int32_t gmi_steps_on_map(const gmi_graph *graph, const gm_move *move);

#endif
