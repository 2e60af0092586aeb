/* A promise: each samples/NAME.piece keeps the meaning, the names and the order in NAME.listing.
 * Add samples as the language grows, but change none. */
#include "fixtures.h"

static const char *folder;

static char *read_sample(const char *name, const char *extension) {
    char line[512];
    (void)snprintf(line, sizeof line, "%s/%s.%s", folder, name, extension);
    FILE *file = fopen(line, "r");
    assert_non_null(file);
    page out = {0};
    while (fgets(line, sizeof line, file)) put(&out, "%s", line);
    fclose(file);
    return out.text;
}

TEST(samples_keep_their_meaning) {
    static const char *const names[] = {"clauses", "plank", "cart", "burglar", "steerer"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        char *text = read_sample(names[i], "piece");
        char *promised = read_sample(names[i], "listing");
        gm_piece *piece = piece_from(text);
        assert_string_equal(gm_piece_name(piece), names[i]);
        assert_string_equal(gm_piece_text(piece), text);
        assert_null(gm_piece_warning(piece, 0));
        char *listing = listing_of(piece);
        assert_string_equal(listing, promised);
        free(text);
        free(promised);
        free(listing);
    }
}

int main(int count, char **arguments) {
    folder = count > 1 ? arguments[1] : "samples";
    const struct CMUnitTest tests[] = {cmocka_unit_test(samples_keep_their_meaning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
