/* project.c: the classes of a Tiled project, whose members are the default properties of whatever
 * has that class. A map holds only the values that differ. */
#include "base/source.h"
#include "tiled/tiled.h"

/* Classes nest and are looked up for each object, so a small file could otherwise take hours. */
enum { MAX_CLASS_WORK = 1 << 26 };

/* Tiled has had classes since 1.9. */
static bool may_have_classes(const gmf_node *map) {
    gmf_span version = gmf_text(map, "tiledversion");
    int64_t major = 0;
    int64_t minor = 0;
    return gmf_cut_whole(&version, &major) && gmf_cut(&version, ".") &&
           gmf_cut_whole(&version, &minor) && (major > 1 || minor >= 9);
}

bool gmf_tiled_read_project(gmf_tiled *self) {
    gmf_reader *reader = self->reader;
    const char *path = reader->options.project;
    self->lacks_project = !path && may_have_classes(self->map);
    if (!path) return true;
    gmf_source own = reader->source;
    if (!gmf_open_given_file(reader, path) || !gmf_decode_text(reader)) return false;
    if (!gmf_json_mentions(reader->source.bytes, "\"propertyTypes\""))
        return GMF_FAIL(reader, "the file is not a Tiled project: it has no propertyTypes");
    const gmf_node *root = gmf_parse_document(reader, reader->source.bytes, gmf_parse_json);
    if (!root) return false;
    self->classes = gmf_child(root, "propertyTypes");
    gmf_close_source(reader);
    reader->source = own;
    return true;
}

const gmf_node *gmf_tiled_find_class(gmf_tiled *self, gmf_span name) {
    self->class_sought = true;
    for (const gmf_node *type = self->classes; type; type = gmf_sibling(type)) {
        if (self->class_work > MAX_CLASS_WORK) return NULL;
        for (const gmf_node *part = type->first; part; part = part->next) self->class_work++;
        self->class_work++;
        if (!gmf_same(gmf_text(type, "name"), name)) continue;
        self->class_found = true;
        return type;
    }
    return NULL;
}

bool gmf_tiled_hint_at_project(gmf_tiled *self) {
    if (self->unread_classes.text[0])
        GMF_HINT(self->reader,
                 "; for the properties of the classes %s, give the .tiled-project as {project}",
                 self->unread_classes.text);
    return false;
}

bool gmf_tiled_check_classes(gmf_tiled *self) {
    if (self->unread_classes.text[0])
        gmf_note(self->reader,
                 "the default properties of the classes %s are not in the map; if they mark walls, "
                 "give the .tiled-project as {project}",
                 self->unread_classes.text);
    if (self->reader->options.project && self->class_sought && !self->class_found)
        gmf_note(self->reader, "the project has none of the classes that the map uses");
    if (self->classes_too_deep)
        return GMF_TOO_LARGE(self->reader, "the project's classes nest past the limit of %d levels",
                             GM_MAX_NESTING);
    return self->class_work <= MAX_CLASS_WORK ||
           GMF_TOO_LARGE(self->reader, "the project's classes pass the limit of %d members read",
                         MAX_CLASS_WORK);
}
