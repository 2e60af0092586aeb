/* named.c: pieces asked for by name. Each comes down to the text of a piece file. */
#include "piece/piece.h"

#include "builtin_pieces.h"

enum { BUILTIN_COUNT = sizeof builtin_names / sizeof *builtin_names };

const char *gm_builtin_name(size_t index) {
    return index < BUILTIN_COUNT ? builtin_names[index] : NULL;
}

gm_status gm_piece_named(const char *name, double resolution, const gm_allocator *allocator,
                         gm_piece **piece, gm_error *error) {
    (void)resolution;
    if (piece) *piece = NULL;
    if (!name || !piece)
        return GMI_FAIL(error, GM_BAD_INPUT, "the name or the place for the piece is NULL");
    gmi_word word = gmi_word_of(name);
    int index = gmi_word_index(word, builtin_names, BUILTIN_COUNT);
    if (index < 0)
        return GMI_FAIL(error, GM_BAD_INPUT, "unknown piece %s: expected %s%s",
                        gmi_quoted(word).text, gmi_listed(builtin_names, BUILTIN_COUNT).text,
                        gmi_suggestion(word, builtin_names, BUILTIN_COUNT).text);
    const char *text = builtin_texts[index];
    return gm_piece_parse(text, strlen(text), allocator, piece, error);
}
