#include "editors/names.h"

#include <string.h>

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

bool gmf_cut_name_word(gmf_span *rest, gmf_span *word) {
    while (rest->at < rest->end && !gmf_is_letter(*rest->at)) rest->at++;
    if (rest->at == rest->end) return false;
    word->at = rest->at++;
    while (rest->at < rest->end && gmf_is_letter(*rest->at) &&
           (!is_capital(*rest->at) || is_capital(rest->at[-1])))
        rest->at++;
    word->end = rest->at;
    return true;
}

bool gmf_is_among(gmf_span word, const char *list) {
    gmf_span rest = gmf_span_of(list);
    for (gmf_span item; gmf_cut_word(&rest, &item);)
        if (gmf_same_word(word, item)) return true;
    return false;
}

static gmf_likeness likeness_of_word(gmf_span word, bool alone) {
    /* Some games spell it with one l. */
    if (gmf_is_among(gmf_head(word, 6), "collis collid colisi"))
        return alone ? GMF_LIKE_COLLISION : GMF_LIKE_QUALIFIED;
    if (gmf_is_among(word, "obstacle obstacles blocked blocking blocker blockers impassable "
                           "unpassable unwalkable nonwalkable"))
        return alone ? GMF_LIKE_OBSTACLES : GMF_LIKE_QUALIFIED;
    if (gmf_is_among(word, "wall walls solid solids barrier barriers"))
        return alone ? GMF_LIKE_WALLS : GMF_LIKE_SOME_WALLS;
    return gmf_is_among(word, "walkable passable traversable navmesh") ? GMF_LIKE_FLOOR
                                                                       : GMF_LIKE_NOTHING;
}

gmf_likeness gmf_likeness_of(gmf_span name) {
    name = gmf_head(name, 200);
    int words = 0;
    bool negated = false;
    gmf_span word;
    for (gmf_span rest = name; gmf_cut_name_word(&rest, &word);) {
        bool negates = gmf_is_among(word, "no non not without");
        negated |= negates;
        words += !negates && !gmf_is_among(word, "layer tile tiles object objects is has can");
    }
    gmf_likeness likeness = GMF_LIKE_NOTHING;
    while (gmf_cut_name_word(&name, &word)) {
        gmf_likeness found = likeness_of_word(word, words == 1);
        if (found > likeness) likeness = found;
    }
    if (!negated || !likeness) return likeness;
    return likeness == GMF_LIKE_FLOOR ? GMF_LIKE_OBSTACLES : GMF_LIKE_NO_WALLS;
}

void gmf_add_name(gmf_names *names, gmf_span name) {
    char quoted[sizeof(gmf_shown) + 2] = "";
    GMF_APPEND(quoted, "'%s'", gmf_show(name).text);
    if (!strstr(names->text, quoted))
        GMF_APPEND(names->text, "%s%s", names->text[0] ? ", " : "", quoted);
}

static const char *repeated(const char *single, const char *const *list, size_t count,
                            size_t index) {
    if (single && !index--) return single;
    return index < count ? list[index] : NULL;
}

const char *gmf_wall_layer(const gm_read_options *options, size_t index) {
    return repeated(options->wall_layer, options->wall_layers, options->wall_layer_count, index);
}

const char *gmf_wall_property(const gm_read_options *options, size_t index) {
    return repeated(options->wall_property, options->wall_properties, options->wall_property_count,
                    index);
}
