#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* for POSIX */
#endif

#include "base/source.h"

#include <errno.h>
#include <string.h>

bool gmf_check_bytes(gmf_reader *reader, uint64_t bytes, size_t limit) {
    return bytes <= limit ||
           GMF_TOO_LARGE(reader, "the file's size passes the limit of %d MiB", (int)(limit >> 20));
}

#if defined(__wasm__) || defined(GMF_NO_FILES)

static bool exists(const char *path) {
    (void)path;
    return false;
}

static bool load(gmf_reader *reader, const char *path, bool plain_only) {
    (void)path, (void)plain_only;
    return GMF_LACKS(reader, "a file by its name", "a file system");
}

bool gmf_is_same_file(const char *first, const char *second) {
    return strcmp(first, second) == 0;
}

#else

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
enum { OPEN_FLAGS = O_RDONLY | O_BINARY, NO_WAIT = 0 };
#else
enum { OPEN_FLAGS = O_RDONLY | O_CLOEXEC | O_NOCTTY, NO_WAIT = O_NONBLOCK };
#endif

static bool exists(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0;
}

/* Windows gives every file the number 0. */
bool gmf_is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return strcmp(first, second) == 0 || (stat(first, &a) == 0 && stat(second, &b) == 0 &&
                                          a.st_ino && a.st_ino == b.st_ino && a.st_dev == b.st_dev);
}

static bool fail_by_errno(gmf_reader *reader) {
    static const struct {
        int number;
        const char *cause;
    } causes[] = {{ENOENT, "no such file"},
                  {ENOTDIR, "no such file"},
                  {EACCES, "permission denied"},
                  {EISDIR, "it is a folder"},
                  {ENAMETOOLONG, "its name is too long"}};
    int number = errno;
    for (size_t i = 0; i < GMF_COUNT(causes); i++)
        if (causes[i].number == number)
            return GMF_FAIL(reader, "cannot be read: %s", causes[i].cause);
    return GMF_FAIL(reader, "cannot be read: system error %d", number);
}

/* A copy, since a mapped file that another program shortens would kill the caller with SIGBUS.
 * `room` is one more than the size that is expected, so that the end is seen without growing. */
static bool read_to_end(gmf_reader *reader, int descriptor, size_t room) {
    char *bytes = gmf_allocate(reader, room, 1);
    size_t used = 0;
    while (bytes) {
        ptrdiff_t got = read(descriptor, bytes + used, (unsigned)(room - used));
        if (got < 0 && errno == EINTR) continue;
        if (got < 0) return fail_by_errno(reader);
        if (got == 0) break;
        used += (size_t)got;
        if (used < room) continue;
        if (!gmf_check_bytes(reader, used, GM_MAX_FILE_BYTES)) return false;
        room = used < GM_MAX_FILE_BYTES / 2 ? used * 2 : (size_t)GM_MAX_FILE_BYTES + 1;
        char *moved = gmf_allocate(reader, room, 1);
        if (moved) memcpy(moved, bytes, used);
        gmf_release(reader, bytes);
        bytes = moved;
    }
    if (!bytes) return false;
    reader->source.bytes = (gmf_span){bytes, bytes + used};
    reader->source.block = bytes;
    return true;
}

static bool check_plain(gmf_reader *reader, const struct stat *facts) {
    return S_ISREG(facts->st_mode) ||
           GMF_FAIL(reader, "cannot be read: it is a folder, a device or a pipe, not a plain file");
}

static bool load_open(gmf_reader *reader, int descriptor, bool plain_only) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) return fail_by_errno(reader);
    if (plain_only && !check_plain(reader, &facts)) return false;
    if (!S_ISREG(facts.st_mode)) return read_to_end(reader, descriptor, (size_t)1 << 16);
    return gmf_check_bytes(reader, (uint64_t)facts.st_size, GM_MAX_FILE_BYTES) &&
           read_to_end(reader, descriptor, (size_t)facts.st_size + 1);
}

static bool load(gmf_reader *reader, const char *path, bool plain_only) {
    /* Merely opening a device can have an effect, so look first. */
    struct stat facts;
    if (plain_only && stat(path, &facts) == 0 && !check_plain(reader, &facts)) return false;
    int descriptor = open(path, OPEN_FLAGS | (plain_only ? NO_WAIT : 0));
    if (descriptor < 0) return fail_by_errno(reader);
    bool loaded = load_open(reader, descriptor, plain_only);
    (void)close(descriptor);
    return loaded;
}

#endif

bool gmf_open_source(gmf_reader *reader, const char *path) {
    return load(reader, path, false);
}

void gmf_close_source(gmf_reader *reader) {
    if (reader->more_layers) return;
    gmf_release(reader, reader->source.block);
    reader->source.block = NULL;
    reader->source.bytes = gmf_span_of("");
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

gmf_span gmf_folder_of(const char *path) {
    gmf_span folder = gmf_span_of(path);
    while (folder.end > folder.at && !is_slash(folder.end[-1])) folder.end--;
    return folder;
}

char *gmf_join_path(gmf_reader *reader, gmf_span folder, const char *path) {
    if (is_slash(path[0]) || (gmf_is_letter(path[0]) && path[1] == ':')) folder.end = folder.at;
    size_t before = gmf_length(folder);
    char *joined = gmf_allocate_zeroed(reader, before + strlen(path) + 2, 1);
    if (!joined) return NULL;
    memcpy(joined, folder.at, before);
    if (before && !is_slash(folder.end[-1])) joined[before++] = '/';
    for (; *path; path++) joined[before++] = (char)(*path == '\\' ? '/' : *path);
    return joined;
}

static bool is_share(const char *path) {
    return is_slash(path[0]) && is_slash(path[1]);
}

typedef enum outcome { FAILED, OPENED, ABSENT } outcome;

static outcome ask_supplier(gmf_reader *reader, const char *path) {
    const gm_read_options *options = &reader->options;
    const void *bytes = NULL;
    size_t length = 0;
    if (!options->supply || !options->supply(options->supply_context, path, &bytes, &length))
        return ABSENT;
    reader->source = (gmf_source){.bytes = gmf_span_of(""), .name = path};
    if (!bytes || !length) return OPENED;
    if (!gmf_check_bytes(reader, length, GM_MAX_FILE_BYTES)) return FAILED;
    char *copy = gmf_copy(reader, (gmf_span){bytes, (const char *)bytes + length});
    if (copy) reader->source = (gmf_source){{copy, copy + length}, path, copy, false};
    return copy ? OPENED : FAILED;
}

static outcome try_side_file(gmf_reader *reader, const char *path) {
    outcome supplied = ask_supplier(reader, path);
    const char *folder = reader->options.folder;
    if (supplied != ABSENT || !folder) return supplied;
    /* A map may lie on a network share, but may not name one. */
    bool remote = is_share(path) && !(is_share(folder) && gmf_starts(gmf_span_of(path), folder));
    if (remote || !exists(path)) return ABSENT;
    reader->source = (gmf_source){.bytes = gmf_span_of(""), .name = path};
    return load(reader, path, true) ? OPENED : FAILED;
}

bool gmf_open_side_file(gmf_reader *reader, const char *what, const char *path) {
    gmf_span folder = gmf_span_of(reader->options.folder ? reader->options.folder : "");
    const char *named = gmf_join_path(reader, folder, path);
    const char *beside = gmf_join_path(reader, folder, gmf_folder_of(path).end);
    if (!named || !beside) return false;
    bool elsewhere = strcmp(named, beside) != 0;
    outcome result = try_side_file(reader, named);
    if (result == ABSENT && elsewhere && (result = try_side_file(reader, beside)) == OPENED)
        gmf_note(reader, "the %s '%s' is not there, so the one beside the map is read", what,
                 GMF_SHOW(path));
    if (result != ABSENT) return result == OPENED;
    if (reader->options.folder)
        return GMF_FAIL(reader, "the %s '%s' is not there%s", what, GMF_SHOW(named),
                        elsewhere ? ", nor beside the map" : "");
    return GMF_FAIL(reader, "the %s '%s' is a separate file, and %s", what, GMF_SHOW(path),
                    reader->options.supply ? "was not supplied" : "a map in memory has no folder");
}

bool gmf_open_given_file(gmf_reader *reader, const char *path) {
    outcome supplied = ask_supplier(reader, path);
    if (supplied != ABSENT) return supplied == OPENED;
    reader->source = (gmf_source){.bytes = gmf_span_of(""), .name = path};
    return load(reader, path, false);
}

bool gmf_decode_text(gmf_reader *reader) {
    gmf_source *source = &reader->source;
    size_t length = gmf_length(source->bytes);
    if (gmf_cut(&source->bytes, "\xEF\xBB\xBF") || !gmi_is_utf16(source->bytes.at, length))
        return true;
    if (length % 2) return GMF_FAIL(reader, "the UTF-16 text ends inside a character");
    char *text = gmf_allocate(reader, length / 2, 3);
    if (!text) return false;
    length = gmi_utf16_to_utf8(source->bytes.at, length, text);
    gmf_release(reader, source->block);
    *source = (gmf_source){{text, text + length}, source->name, text, true};
    return true;
}
