/* A scroll view whose rows are made as they come near the view, and destroyed as they leave. None is used again for
 * another index, so none can show the hover, the focus or the text of an earlier one. */
#include "scene/callbacks.h"
#include "scene/lifetime.h"
#include "scene/writer.h"
#include "ui/controls/scroll_view.h"

#include <scene2d/transform.h>

enum { MOST_ROWS_AT_ONCE = 4096, USUAL_ROWS_IN_VIEW = 8 };

typedef struct row {
    size_t index;
    bool filled;
} row;

static const s2d_kind row_kind = {.name = "row", .data_size = sizeof(row), .built_in = true};

static row *row_of(const s2d_scene *scene, uint32_t slot) {
    return s2d_kind_of(scene, slot) == &row_kind ? s2d_data_of(scene, slot) : NULL;
}

bool s2d_is_row(s2d_node node) {
    return row_of(node.scene, node.index) != NULL;
}

static float row_height(s2d_node list) {
    const s2d_scroller *self = s2d_control_data(list);
    if (self->list.row_height > 0) {
        return self->list.row_height;
    }
    const s2d_theme theme = s2d_resolve_theme(list);
    return s2d_ems(&theme, 2);
}

double s2d_row_pitch(s2d_node list) {
    return (double)row_height(list) + ((const s2d_scroller *)s2d_control_data(list))->list.gap;
}

double s2d_row_offset(const s2d_scene *scene, uint32_t child, double pitch) {
    const row *own = row_of(scene, child);
    return own ? (double)own->index * pitch : 0;
}

/* It must not depend on the rows that happen to exist. */
static void adjust(s2d_node node, s2d_rules *rules) {
    const s2d_scroller *self = s2d_control_data(node);
    const s2d_theme theme = s2d_resolve_theme(node);
    const double rows = fmax(fmin((double)self->list.count, USUAL_ROWS_IN_VIEW), 1);
    s2d_adjust_scroller(node, rules);
    rules->wanted[S2D_AXIS_X] = s2d_ems(&theme, 12);
    rules->least[S2D_AXIS_X] = s2d_ems(&theme, 4);
    rules->wanted[S2D_AXIS_Y] =
        (float)(rows * s2d_row_pitch(node)) - self->list.gap + rules->desc.padding.top + rules->desc.padding.bottom;
}

/* Of indices. */
typedef struct run {
    size_t first, end;
} run;

static run run_around(const s2d_scroller *self, double first, double last) {
    const double count = (double)self->list.count;
    first = fmin(fmax(first - 1, 0), count);
    return (run){(size_t)first, (size_t)fmin(fmin(fmax(last + 2, first), first + MOST_ROWS_AT_ONCE), count)};
}

/* The focus keeps its row and the two beside that, so that it can move on however far the view has scrolled. */
static run run_around_focus(s2d_node list, const s2d_scroller *self) {
    const s2d_scene *scene = list.scene;
    const s2d_node focus = scene->ui->focus.node;
    uint32_t slot = s2d_is_alive(focus) ? focus.index : S2D_NO_SLOT;
    while (slot && scene->nodes.parents[slot] != list.index) {
        slot = scene->nodes.parents[slot];
    }
    const row *own = slot ? row_of(scene, slot) : NULL;
    return own ? run_around(self, (double)own->index, (double)own->index) : (run){0, 0};
}

static bool is_in(run indices, size_t index) {
    return index >= indices.first && index < indices.end;
}

static bool add_row(s2d_node list, size_t index) {
    static const char call[] = "making a list's row";
    const s2d_theme theme = s2d_resolve_theme(list);
    const s2d_layout_desc layout = {.flow = S2D_FLOW_ROW, .gap = s2d_ems(&theme, 0.4F), .height = row_height(list)};
    const s2d_node node = s2d_spawn_kind(list, &row_kind, &(row){.index = index}, call);
    if (node.scene && !s2d_set_layout(node, &layout, call)) {
        s2d_remove_subtree(list.scene, node.index);
    }
    return s2d_is_alive(node);
}

static uint32_t next_row(const s2d_scene *scene, uint32_t slot) {
    while (slot && !row_of(scene, slot)) {
        slot = scene->nodes.links[slot].next;
    }
    return slot;
}

/* Leaves just the rows of two runs, in the order of their indices, which is that of Tab. It runs none of the game's
 * code. False for want of memory. */
static bool keep_rows(s2d_node list, const run runs[2], bool remakes) {
    s2d_scene *scene = list.scene;
    size_t kept = 0;
    for (uint32_t slot = next_row(scene, scene->nodes.links[list.index].first_child); slot;) {
        const uint32_t next = next_row(scene, scene->nodes.links[slot].next);
        const size_t index = row_of(scene, slot)->index;
        if (remakes || !(is_in(runs[0], index) || is_in(runs[1], index))) {
            s2d_remove_subtree(scene, slot);
        } else {
            kept++;
        }
        slot = next;
    }
    uint32_t old = next_row(scene, scene->nodes.links[list.index].first_child);
    bool added = false;
    size_t index = 0;
    for (const run *indices = runs; indices < runs + 2; indices++) {
        for (index = index > indices->first ? index : indices->first; index < indices->end; index++) {
            if (kept == 0 || row_of(scene, old)->index != index) {
                added = true;
                if (!add_row(list, index)) {
                    return false;
                }
                continue;
            }
            const s2d_node node = s2d_handle(scene, old);
            old = next_row(scene, scene->nodes.links[old].next);
            kept--;
            if (added) {
                s2d_node_raise(node);
            }
        }
    }
    /* The game has reordered or added them, and they have been made again. */
    for (; kept > 0; kept--) {
        const uint32_t extra = old;
        old = next_row(scene, scene->nodes.links[old].next);
        s2d_remove_subtree(scene, extra);
    }
    return true;
}

/* Each call of the game's may destroy or move any row, or the list. */
static void fill_rows(s2d_node list) {
    s2d_node node = {0};
    for (size_t left = 4 * (size_t)MOST_ROWS_AT_ONCE; left > 0 && s2d_is_alive(list); left--) {
        const s2d_scene *scene = list.scene;
        const bool goes_on = s2d_is_alive(node) && scene->nodes.parents[node.index] == list.index;
        const s2d_links *links = &scene->nodes.links[goes_on ? node.index : list.index];
        node = s2d_handle(list.scene, next_row(scene, goes_on ? links->next : links->first_child));
        if (!node.scene || scene->destroy_pending) {
            return;
        }
        row *own = row_of(scene, node.index);
        if (!own->filled) {
            const s2d_list_view_desc desc = ((const s2d_scroller *)s2d_control_data(list))->list;
            own->filled = true;
            desc.fill_row(desc.user, node, own->index);
        }
    }
}

static bool advance(s2d_node node, float seconds) {
    const bool moves = s2d_advance_scroller(node, seconds);
    s2d_scroller *self = s2d_control_data(node);
    const double pitch = s2d_row_pitch(node);
    const double top = self->offset - s2d_node_get_layout(node).padding.top;
    const run in_view = run_around(self, floor(top / pitch), floor((top + s2d_node_get_size(node).y) / pitch));
    const run focused = run_around_focus(node, self);
    const bool focus_is_first = focused.first < in_view.first;
    const run runs[] = {focus_is_first ? focused : in_view, focus_is_first ? in_view : focused};
    const bool whole = keep_rows(node, runs, self->rows_are_stale);
    self->rows_are_stale = false;
    s2d_run_destroy_calls(node.scene);
    fill_rows(node);
    return moves || !whole;
}

/* Rows of the default height follow the theme. */
static bool restyle(s2d_node node) {
    s2d_activate_control(node);
    ((s2d_scroller *)s2d_control_data(node))->rows_are_stale = true;
    return true;
}

static const s2d_control_type list_type = {S2D_SCROLLER_TYPE("list view"), .restyle = restyle, .adjust_rules = adjust,
                                           .advance = advance};

static bool check_count(size_t count, const char *call) {
    return count <= INT32_MAX || s2d_fail(call, "%zu rows are too many: a list has at most %d", count, INT32_MAX);
}

static bool check_desc(const s2d_list_view_desc *desc, const char *call) {
    if (!s2d_finite2(desc->row_height, desc->gap)) {
        return s2d_fail_not_finite(call);
    }
    if (s2d_min(desc->row_height, desc->gap) < 0 || s2d_max(desc->row_height, desc->gap) > S2D_LONGEST) {
        return s2d_fail(call, "the row height is %g and the gap %g, but each must be from 0 to %g", desc->row_height,
                        desc->gap, S2D_LONGEST);
    }
    return (desc->fill_row || s2d_fail(call, "the desc has no fill_row function")) && check_count(desc->count, call);
}

s2d_node s2d_list_view_create(s2d_node parent, const s2d_list_view_desc *desc) {
    if (!S2D_ALIVE(parent) || !S2D_PRESENT(desc, "desc") || !check_desc(desc, __func__)) {
        return (s2d_node){0};
    }
    return s2d_create_control(parent, &list_type, &(s2d_scroller){.axis = S2D_AXIS_Y, .list = *desc},
                              &(s2d_layout_desc){.width = desc->width, .height = desc->height}, NULL, __func__);
}

bool s2d_list_view_set_count(s2d_node list, size_t count) {
    s2d_scroller *self = s2d_data_of_kind(list, &list_type.kind, __func__);
    if (!self || !check_count(count, __func__)) {
        return false;
    }
    self->list.count = count;
    self->rows_are_stale = true;
    s2d_mark_for_layout(list.scene, list.index, true);
    s2d_activate_control(list);
    return true;
}

bool s2d_list_view_set_fill_row(s2d_node list, s2d_row_fn fill_row, void *user) {
    s2d_scroller *self = s2d_data_of_kind(list, &list_type.kind, __func__);
    if (!self || !S2D_PRESENT(fill_row, "function")) {
        return false;
    }
    self->list.fill_row = fill_row;
    self->list.user = user;
    return s2d_list_view_set_count(list, self->list.count);
}

size_t s2d_list_view_get_count(s2d_node list) {
    const s2d_scroller *self = s2d_data_of_kind(list, &list_type.kind, __func__);
    return self ? self->list.count : 0;
}

size_t s2d_list_view_get_index(s2d_node node) {
    if (!S2D_ALIVE(node)) {
        return 0;
    }
    for (uint32_t slot = node.index; slot; slot = node.scene->nodes.parents[slot]) {
        if (row_of(node.scene, slot)) {
            return row_of(node.scene, slot)->index;
        }
    }
    s2d_fail(__func__, "%s is in no row of a list view", s2d_words_for_node(node).text);
    return 0;
}
