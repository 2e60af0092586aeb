#include "editors/names.h"

#include <string.h>

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* A run of letters, which a capital after a small letter ends too: "BackWalls" has two. */
static bool cut_name_word(gmf_span *rest, gmf_span *word) {
    while (rest->at < rest->end && !gmf_is_letter(*rest->at)) rest->at++;
    if (rest->at == rest->end) return false;
    word->at = rest->at++;
    while (rest->at < rest->end && gmf_is_letter(*rest->at) &&
           (!is_capital(*rest->at) || is_capital(rest->at[-1])))
        rest->at++;
    word->end = rest->at;
    return true;
}

/* Collisions outrank walls, which may be only drawn. A word alone outranks one among others. */
int gmf_wall_likeness(gmf_span name) {
    int likeness = 0;
    int words = 0;
    for (gmf_span word; cut_name_word(&name, &word);) {
        if (gmf_is_word(word, "no") || gmf_is_word(word, "non") || gmf_is_word(word, "not"))
            return 0;
        words += !gmf_is_word(word, "layer");
        if (gmf_is_word(gmf_head(word, 6), "collis") || gmf_is_word(gmf_head(word, 6), "collid"))
            likeness = 3;
        else if (!likeness && (gmf_is_word(word, "wall") || gmf_is_word(word, "walls")))
            likeness = 1;
    }
    return likeness ? likeness + (words == 1) : 0;
}

void gmf_add_name(gmf_names *names, gmf_span name) {
    char quoted[sizeof(gmf_shown) + 2] = "";
    GMF_APPEND(quoted, "'%s'", gmf_show(name).text);
    if (!strstr(names->text, quoted))
        GMF_APPEND(names->text, "%s%s", names->text[0] ? ", " : "", quoted);
}
