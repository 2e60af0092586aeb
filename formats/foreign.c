/* foreign.c: files that people take for maps, and that no reader takes. */
#include "readers.h"

#include <string.h>

typedef struct foreign {
    const char *start, *within; /* how it starts, and what its first lines have besides */
    const char *what;
} foreign;

static const foreign binaries[] = {
    {"GIF8", "", "a GIF image: save it as PNG"},
    {"RIFF", "", "a WebP image or other media: save it as PNG"},
    {"II*", "", "a TIFF image or GeoTIFF: save it as PNG, or as an ESRI ASCII grid"},
    {"MM", "*", "a TIFF image or GeoTIFF: save it as PNG, or as an ESRI ASCII grid"},
    {"PK\x03\x04", "", "a ZIP archive: save a workbook as CSV, and unpack an .npz"},
    {"\xD0\xCF\x11\xE0", "", "an Excel workbook: save it as CSV"},
    {"\x1F\x8B", "", "compressed by gzip: unpack it first"},
    {"\x89HDF", "", "HDF5: save the array with numpy.save"},
    {"RSRC", "", "a Godot scene or resource: export its tile map as CSV"}};

static const foreign texts[] = {
    {"[gd_scene", "", "a Godot scene, which is not read: export its tile map as CSV"},
    {"[gd_resource", "", "a Godot resource, which is not read: export its tile map as CSV"},
    {"%YAML", "unity3d.com", "a Unity scene, which is not read: export its tile map as CSV"},
    {"{", "\"ogmoVersion\"", "an Ogmo level, which is not read: export a grid layer as CSV"},
    {"{", "\"autoplayBgm\"", "an RPG Maker map, which is not read: export its passage as CSV"},
    {"{", "\"FeatureCollection\"",
     "GeoJSON, which has no cells: rasterise it to an ESRI ASCII grid"},
    {"{", "\"lattice_metadata\"", "a Nav2 lattice, which is a piece and not a map"},
    {"resolution_m:", "", "SBPL's motion primitives, which are a piece and not a map"},
    {"{", "\"propertyTypes\"", "a Tiled project, which has no cells: give one of its maps"},
    {"return {", "tiledversion", "Tiled's Lua export: give the .tmx or .tmj that it was made from"},
    {"<", "<svg", "an SVG drawing: save it as PNG"},
    {"<", "<html", "a web page: download the raw file instead"},
    {"%PDF-", "", "a PDF document: save the page as PNG"},
    {"north:", "south:", "a GRASS ASCII grid: export an ESRI ASCII grid instead"},
    {"voxel ", "", "a Moving AI voxel map, which is not read: save it as an .npy with layers"},
    {"version 1", ".map", "a Moving AI scenario, which holds queries: give the .map that it names"},
    {"# Octomap", "", "an OctoMap, which is not read: project it to a ROS map"},
    {"# .PCD", "", "a point cloud, which has no cells: project it to a ROS map"},
    {"MATLAB 5.0", "", "a MATLAB file: save the matrix as CSV"}};

static bool is_none_of(gmf_reader *reader, gmf_span head, const foreign *known, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (gmf_starts(head, known[i].start) &&
            (!*known[i].within || gmf_find(head, known[i].within)))
            return GMF_FAIL(reader, "the file is %s", known[i].what);
    return true;
}

bool gmf_refuse_foreign(gmf_reader *reader, gmf_span content) {
    gmf_span head = gmf_head(content, 512);
    if (!reader->options.format && !is_none_of(reader, gmf_trim(head), texts, GMF_COUNT(texts)))
        return false;
    if (!memchr(head.at, 0, gmf_length(gmf_head(head, 64)))) return true;
    return is_none_of(reader, head, binaries, GMF_COUNT(binaries)) &&
           GMF_FAIL(reader, "the file is in no known format: it holds zero bytes, so it is not "
                            "UTF-8 text");
}
