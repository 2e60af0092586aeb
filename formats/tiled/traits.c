/* traits.c: what the properties, classes and names in a Tiled map say of walls. */
#include "tiled/tiled.h"

#include <math.h>
#include <string.h>

/* ---- Properties ---- */

/* XML has <properties> around each <property>. JSON has a list of name and value, or before
 * Tiled 1.2, and inside a class, an object with a member for each. */
typedef struct properties {
    const gmf_node *next;
    bool members;
} properties;

typedef struct property {
    gmf_span name, text;
    gmf_span type;    /* its class, or empty */
    properties inner; /* of a class */
} property;

static properties properties_of(const gmf_node *owner) {
    const gmf_node *holder = gmf_child(owner, "properties");
    if (gmf_child(holder, "property")) return (properties){gmf_child(holder, "property"), false};
    if (!holder || (gmf_child(holder, "name") && gmf_child(holder, "value")))
        return (properties){holder, false};
    return (properties){holder->first, true};
}

static bool cut_property(properties *rest, property *found) {
    const gmf_node *node = rest->next;
    if (!node) return false;
    rest->next = rest->members ? node->next : gmf_sibling(node);
    const gmf_node *value = rest->members ? node : gmf_child(node, "value");
    found->name = rest->members ? gmf_span_of(node->name) : gmf_text(node, "name");
    found->text = (value ? value : node)->text;
    found->type = gmf_span_of("");
    if (!rest->members && gmf_is_word(gmf_text(node, "type"), "class"))
        found->type =
            gmf_text(node, gmf_child(node, "propertyType") ? "propertyType" : "propertytype");
    found->inner = value ? (properties){value->first, true} : properties_of(node);
    return true;
}

gmf_span gmf_tiled_property(const gmf_node *owner, const char *name) {
    property found;
    for (properties rest = properties_of(owner); cut_property(&rest, &found);)
        if (gmf_is_word(found.name, name)) return found.text;
    return gmf_span_of("");
}

/* Tiled 1.9 alone called an object's or a tile's type its class. */
gmf_span gmf_tiled_class(const gmf_node *node) {
    return gmf_text(node, gmf_child(node, "class") ? "class" : "type");
}

/* ---- grid-engine ---- */

static int side_of(gmf_span name) {
    static const char *const sides[GMF_SIDES] = {"_up", "_right", "_down", "_left"};
    for (int side = 0; side < GMF_SIDES; side++)
        if (gmf_is_word(name, sides[side])) return side;
    return -1;
}

/* False for a property that is not one of its costs or sides. It takes no cost below 1. */
static bool add_grid_engine(gmf_tiled *self, property found, bool truth, gmf_traits *traits) {
    gmf_span rest = found.name;
    bool cost = gmf_cut(&rest, "ge_cost");
    if (!cost && !gmf_cut(&rest, "ge_collide")) return false;
    self->grid_engine = true;
    if (!cost && !gmf_length(rest)) return false;
    int side = side_of(rest);
    double value = INFINITY;
    if (!truth) return true;
    if ((side < 0 && gmf_length(rest)) ||
        (cost && !(gmf_parse_number(found.text, &value) && value <= GM_MAX_COST)))
        traits->doubt = found.name;
    else if (side < 0)
        traits->cost = fmax(value, 1);
    else
        traits->sides[side] = fmax(traits->sides[side], fmax(value, 1));
    self->one_sided |= side >= 0;
    return true;
}

/* ---- Verdicts ---- */

/* What a property says by being true. */
static gmf_verdict verdict_of(gmf_span name) {
    (void)gmf_cut(&name, "ge_");
    gmf_span word;
    gmf_span last = {name.at, name.at};
    int words = 0;
    for (gmf_span rest = name; words < 2 && gmf_cut_name_word(&rest, &word); last = word)
        words += !gmf_is_among(word, "is has can no non not");
    if (words != 1) return GMF_SILENT;
    if (gmf_is_among(last, "sensor")) return GMF_HARMLESS;
    if (gmf_is_among(last, "walk")) return gmf_same(last, name) ? GMF_SILENT : GMF_FLOOR;
    gmf_likeness likeness = gmf_likeness_of(name);
    if (likeness == GMF_LIKE_NO_WALLS) return GMF_HARMLESS;
    if (likeness == GMF_LIKE_FLOOR) return GMF_FLOOR;
    return likeness >= GMF_LIKE_WALLS ? GMF_SOLID : GMF_SILENT;
}

/* Such as collideUp, oneWay, move_cost, or a type whose value is wall. */
static bool is_doubtful(property found) {
    gmf_span word;
    for (gmf_span rest = gmf_head(found.name, 200); gmf_cut_name_word(&rest, &word);)
        if (gmf_is_among(word, "oneway way cost block blocks walk platform enter")) return true;
    return gmf_likeness_of(found.name) >= GMF_LIKE_FLOOR ||
           (gmf_length(found.text) < 16 && gmf_likeness_of(found.text) >= GMF_LIKE_WALLS);
}

static void add_list(gmf_tiled *self, properties rest, gmf_traits *traits) {
    gmf_verdict own = GMF_SILENT;
    for (property found; cut_property(&rest, &found);) {
        self->class_work += self->class_depth > 0;
        if (gmf_tiled_add_defaults(self, found.type, traits) || found.inner.next) {
            add_list(self, found.inner, traits);
            continue;
        }
        /* Many games only ask whether a property is there, and leave it empty. */
        bool empty = !gmf_length(found.text);
        if (empty && self->class_depth) continue; /* a class has all its members, set or not */
        bool truth = true;
        bool known = empty || gmf_parse_truth(found.text, &truth);
        if (known && !empty) gmf_add_name(&self->properties, found.name);
        const char *wanted = NULL;
        for (size_t i = 0; (wanted = gmf_wall_property(&self->reader->options, i)); i++) {
            if (!gmf_is_word(found.name, wanted)) continue;
            self->properties_seen[i] |= known;
            traits->chosen = known && (truth || (traits->chosen && i));
        }
        if (add_grid_engine(self, found, known && truth, traits)) continue;
        gmf_verdict verdict = known ? verdict_of(found.name) : GMF_SILENT;
        if (!verdict && (truth || !known) && !gmf_is_word(found.text, "none") && is_doubtful(found))
            traits->doubt = found.name;
        if (!truth && verdict)
            verdict = verdict == GMF_SOLID   ? GMF_HARMLESS
                      : verdict == GMF_FLOOR ? GMF_SOLID
                                             : GMF_SILENT;
        if (verdict <= own) continue;
        traits->verdict = own = verdict;
        traits->reason = found.name;
    }
    self->has_marks |= own == GMF_SOLID;
}

bool gmf_tiled_add_defaults(gmf_tiled *self, gmf_span type, gmf_traits *traits) {
    if (!gmf_length(type)) return false;
    if (self->lacks_project) traits->unread_class = type;
    self->classes_too_deep |= self->class_depth == GM_MAX_NESTING;
    const gmf_node *found = self->classes_too_deep ? NULL : gmf_tiled_find_class(self, type);
    if (!found) return false;
    self->class_depth++;
    add_list(self, (properties){gmf_child(found, "members"), false}, traits);
    self->class_depth--;
    return true;
}

void gmf_tiled_add_properties(gmf_tiled *self, const gmf_node *owner, gmf_traits *traits) {
    add_list(self, properties_of(owner), traits);
}

void gmf_tiled_add_members(gmf_tiled *self, const gmf_node *object, gmf_traits *traits) {
    add_list(self, (properties){object->first, true}, traits);
}

void gmf_tiled_add_class(gmf_span type, gmf_traits *traits) {
    if (traits->verdict || !gmf_length(type)) return;
    gmf_likeness likeness = gmf_likeness_of(type);
    if (likeness == GMF_LIKE_SOME_WALLS) traits->doubt = type;
    if (likeness < GMF_LIKE_WALLS) return;
    traits->verdict = GMF_SOLID;
    traits->reason = type;
}

/* ---- A tile or an object in its layer ---- */

static unsigned flags_by_marks(const gmf_layer *layer, const gmf_traits *traits, bool shaped) {
    if (traits->verdict == GMF_SOLID) return GMF_CELL_WALL;
    gmf_verdict verdict = layer->traits.verdict;
    /* An object's own word outranks its layer's. A tile's is said of it in every layer. */
    if (traits->verdict && (layer->has_objects || shaped)) verdict = traits->verdict;
    if (verdict == GMF_SOLID) return GMF_CELL_WALL;
    if (verdict == GMF_FLOOR) return GMF_CELL_FLOOR;
    if (verdict == GMF_HARMLESS || layer->likeness == GMF_LIKE_NO_WALLS) return 0;
    if (shaped || layer->likeness >= GMF_LIKE_WALLS) return GMF_CELL_WALL;
    if (layer->likeness == GMF_LIKE_SOME_WALLS) return GMF_CELL_MAYBE;
    return layer->likeness == GMF_LIKE_FLOOR ? GMF_CELL_FLOOR : 0;
}

static bool suggests_scenery(gmf_span name) {
    gmf_span word;
    for (name = gmf_head(name, 200); gmf_cut_name_word(&name, &word);)
        if (gmf_is_among(word,
                         "water lava tree trees rock rocks cliff cliffs fence fences building "
                         "buildings house houses block blocks platform platforms border "
                         "borders bounds boundary boundaries furniture"))
            return true;
    return false;
}

static void list_unread_classes(gmf_tiled *self, const gmf_layer *layer, const gmf_traits *traits) {
    if (traits->verdict || layer->traits.verdict) return;
    if (traits->unread_class.at) gmf_add_name(&self->unread_classes, traits->unread_class);
    if (layer->traits.unread_class.at)
        gmf_add_name(&self->unread_classes, layer->traits.unread_class);
}

unsigned gmf_tiled_judge(gmf_tiled *self, const gmf_layer *layer, const gmf_traits *traits,
                         bool shaped) {
    unsigned flags = flags_by_marks(layer, traits, shaped);
    if (self->by_layer || self->by_tile) {
        bool chosen = (!self->by_layer || layer->named) &&
                      (!self->by_tile || traits->chosen || layer->traits.chosen);
        if (!chosen && flags == GMF_CELL_WALL) gmf_add_name(&self->passed_layers, layer->name);
        if (!chosen && gmf_wall_property(&self->reader->options, 0))
            list_unread_classes(self, layer, traits);
        return chosen ? GMF_CELL_WALL : 0;
    }
    self->blocks |= flags != 0;
    self->might_block |= !traits->verdict && suggests_scenery(layer->name);
    self->has_floor |= flags == GMF_CELL_FLOOR || traits->verdict == GMF_FLOOR;
    if (flags == GMF_CELL_MAYBE) gmf_add_name(&self->maybe_layers, layer->name);
    if (flags != GMF_CELL_WALL) {
        list_unread_classes(self, layer, traits);
        if (traits->doubt.at) gmf_add_name(&self->doubts, traits->doubt);
        if (layer->traits.doubt.at) gmf_add_name(&self->doubts, layer->traits.doubt);
        if (shaped)
            gmf_note(self->reader, "shapes drawn on tiles are passed over where a property or the "
                                   "layer's name says that they do not collide");
    } else if (traits->verdict == GMF_SOLID) {
        gmf_add_name(&self->reasons, traits->reason);
        gmf_add_name(&self->marked_layers, layer->name);
    } else if (shaped) {
        self->has_shapes = true;
    } else {
        gmf_add_name(&self->solid_layers, layer->name);
        if (layer->likeness == GMF_LIKE_QUALIFIED && !layer->traits.verdict)
            gmf_add_name(&self->qualified_layers, layer->name);
    }
    return flags;
}
