/* cells.c: reads the cells of a map back out, as a table of kinds and a label for each cell.
 *
 * A map may hold any number of plain costs. Where they overflow the table, the caller asks again
 * with room for the costs: a label then tells only a symbol and an arrow. */
#include "native.h"

enum { MOST_KINDS = GM_MAX_KINDS + 1, SLOTS = 1024 };

typedef struct kind_table {
    gm_kind kinds[MOST_KINDS];
    char symbols[MOST_KINDS][GM_MAX_SYMBOL + 1]; /* copies, which outlast an edit */
    uint16_t slots[SLOTS];                       /* a label plus 1, or 0 if empty */
    int count, limit;
} kind_table;

static size_t first_slot(gm_kind kind) {
    uint64_t hash = 0;
    memcpy(&hash, &kind.cost, sizeof hash);
    for (const char *c = kind.symbol; *c; c++) hash = hash * 31 + (unsigned char)*c;
    return (size_t)(((hash ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15)) >> 32) % SLOTS;
}

/* The label of a kind, or -1 if it is new and the table is full. */
static int label_of(kind_table *table, gm_kind kind) {
    size_t slot = first_slot(kind);
    for (; table->slots[slot]; slot = (slot + 1) % SLOTS) {
        const gm_kind *known = &table->kinds[table->slots[slot] - 1];
        if (known->cost == kind.cost && known->arrow == kind.arrow &&
            !strcmp(known->symbol, kind.symbol))
            return table->slots[slot] - 1;
    }
    if (table->count == table->limit) return -1;
    int label = table->count++;
    (void)snprintf(table->symbols[label], sizeof table->symbols[label], "%s", kind.symbol);
    table->kinds[label] = (gm_kind){table->symbols[label], kind.cost, kind.arrow};
    table->slots[slot] = (uint16_t)table->count;
    return label;
}

static bool label_cells(const gm_map *map, gm_rect area, int32_t layer, kind_table *table,
                        uint16_t *labels, double *costs) {
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            gm_kind kind = gm_map_cell_in(map, x, y, layer);
            if (costs) *costs++ = kind.cost;
            if (costs) kind.cost = 1;
            int label = label_of(table, kind);
            if (label < 0) return false;
            *labels++ = (uint16_t)label;
        }
    }
    return true;
}

static PyObject *list_kinds(const kind_table *table) {
    PyObject *list = PyList_New(0);
    for (int i = 0; list && i < table->count; i++) {
        gm_kind kind = table->kinds[i];
        if (!gmp_append(list, Py_BuildValue("(ydi)", kind.symbol, kind.cost, (int)kind.arrow)))
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *map_cells(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_rect area;
    int32_t layer = 0;
    int with_costs = 0;
    if (!PyArg_ParseTuple(args, "O&O&ip", gmp_to_map, &map, gmp_to_rect, &area, &layer,
                          &with_costs))
        return NULL;
    size_t count = (size_t)area.width * (size_t)area.height;
    kind_table table = {.limit = with_costs ? MOST_KINDS : GM_MAX_KINDS};
    PyObject *labels = gmp_bytes(NULL, count, sizeof(uint16_t));
    PyObject *costs = labels ? gmp_bytes(NULL, with_costs ? count : 0, sizeof(double)) : NULL;
    PyObject *result = NULL;
    if (costs) {
        bool fits = label_cells(map->object, area, layer, &table, (void *)PyBytes_AS_STRING(labels),
                                with_costs ? (void *)PyBytes_AS_STRING(costs) : NULL);
        result =
            fits ? Py_BuildValue("(NOO)", list_kinds(&table), labels, costs) : Py_NewRef(Py_None);
    }
    Py_XDECREF(labels);
    Py_XDECREF(costs);
    return result;
}

static PyObject *map_heights(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *map = NULL;
    gm_rect area;
    int32_t layer = 0;
    if (!PyArg_ParseTuple(args, "O&O&i", gmp_to_map, &map, gmp_to_rect, &area, &layer)) return NULL;
    if (!gm_map_has_heights(map->object)) Py_RETURN_NONE;
    PyObject *bytes = gmp_bytes(NULL, (size_t)area.width * (size_t)area.height, sizeof(double));
    if (!bytes) return NULL;
    double *heights = (void *)PyBytes_AS_STRING(bytes);
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            *heights++ = gm_map_elevation(map->object, x, y, layer);
    return bytes;
}

/* Whether some cell has a symbol, or has none and costs what that symbol spells. */
static PyObject *map_has_symbol(PyObject *Py_UNUSED(module), PyObject *args) {
    gmp_handle *handle = NULL;
    const char *symbol = NULL;
    double cost = 0;
    if (!PyArg_ParseTuple(args, "O&yd", gmp_to_map, &handle, &symbol, &cost)) return NULL;
    const gm_map *map = handle->object;
    int32_t width = gm_map_width(map);
    int32_t height = gm_map_height(map);
    for (int32_t row = 0; row < height * gm_map_layers(map); row++) {
        for (int32_t x = 0; x < width; x++) {
            gm_kind kind = gm_map_cell_in(map, x, row % height, row / height);
            if (*kind.symbol ? !strcmp(kind.symbol, symbol) : kind.cost == cost) Py_RETURN_TRUE;
        }
    }
    Py_RETURN_FALSE;
}

PyMethodDef gmp_cells_methods[] = {GMP_METHOD(map_cells), GMP_METHOD(map_heights),
                                   GMP_METHOD(map_has_symbol), GMP_NO_MORE_METHODS};
