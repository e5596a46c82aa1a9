/* The selection's panel: what it is, whether it shows, its properties, and saving it. */
#include "inspector/inspector.h"

#include "base/hash.h"
#include "platform/download.h"
#include "platform/files.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 300, NAME_WIDTH = 122, MARGIN = 8, MOST_CAMERAS = 32, MOST_ITEMS = 100, MOST_LIVE_ITEMS = 32 };

void s2d_report(s2d_inspection *self, const char *success) {
    const char *text = success ? success : s2d_last_error();
    /* The call's name means nothing to someone who has only clicked. */
    while (strncmp(text, "s2d_", 4) == 0 && strstr(text, ": ")) {
        text = strstr(text, ": ") + 2;
    }
    s2d_label_set_text(self->details.status, text);
    s2d_label_set_text_color(self->details.status, success ? S2D_INK_GOOD : S2D_INK_BAD);
    s2d_node_set_visible(self->details.status, text[0] != '\0');
}

static s2d_property_line line_for(s2d_binding binding, size_t item, int depth) {
    const s2d_variant_type type = binding.desc ? binding.desc->type : S2D_VARIANT_NONE;
    const bool folds = (type >= S2D_VARIANT_VEC4 && type <= S2D_VARIANT_COLOR) || type == S2D_VARIANT_RECORD ||
                       type == S2D_VARIANT_LIST;
    const bool is_large =
        depth == 0 && type == S2D_VARIANT_LIST && s2d_binding_count_members(binding) > MOST_LIVE_ITEMS;
    return (s2d_property_line){binding, item, depth, folds ? S2D_FOLD_CLOSED : S2D_FOLD_NONE, is_large};
}

static void switch_fold(s2d_inspection *self, size_t at) {
    s2d_details_panel *details = &self->details;
    const s2d_property_line parent = details->lines.items[at++];
    const bool opens = parent.fold == S2D_FOLD_CLOSED;
    const size_t members = opens ? s2d_binding_count_members(parent.binding) : 0;
    const size_t added = members < MOST_ITEMS ? members : MOST_ITEMS;
    size_t end = at;
    while (end < details->lines.count && details->lines.items[end].depth > parent.depth) {
        end++;
    }
    if (at > details->lines.count || !S2D_RESERVE(&self->allocator, &details->lines, details->lines.count + added)) {
        return;
    }
    s2d_property_line *lines = details->lines.items;
    memmove(lines + at + added, lines + end, (details->lines.count - end) * sizeof *lines);
    details->lines.count += at + added - end;
    lines[at - 1].fold = opens ? S2D_FOLD_OPEN : S2D_FOLD_CLOSED;
    for (size_t i = 0; i < added; i++) {
        lines[at + i] = line_for(s2d_binding_get_member(parent.binding, i),
                                 parent.binding.desc->type == S2D_VARIANT_LIST ? i : SIZE_MAX, parent.depth + 1);
        lines[at + i].is_large = parent.is_large;
    }
    s2d_list_view_set_count(details->list, details->lines.count);
}

static bool handle_name(void *user, s2d_node name, const s2d_event *event) {
    s2d_inspection *self = user;
    const size_t index = s2d_list_view_get_index(name);
    if (s2d_is_choice(event) && index < self->details.lines.count) {
        const s2d_visit visit = s2d_begin_visit(self->subject);
        switch_fold(self, index);
        s2d_end_visit(&visit);
    }
    return false;
}

/* What differs from a new node's stands out. */
static void refresh_row(s2d_node row, const s2d_property_line *line) {
    const bool is_set = line->depth == 0 && s2d_binding_should_save(line->binding);
    s2d_label_set_text_color(s2d_node_get_last_child(s2d_node_get_first_child(row)),
                             is_set ? S2D_INK_BRIGHT : S2D_INK_DIM);
    s2d_refresh_editors(row);
}

static void fill_row(void *user, s2d_node row, size_t index) {
    s2d_inspection *self = user;
    if (index >= self->details.lines.count || !self->details.lines.items[index].binding.desc) {
        return;
    }
    const s2d_property_line line = self->details.lines.items[index];
    const s2d_visit visit = s2d_begin_visit(self->subject);
    s2d_layout_desc layout = s2d_node_get_layout(row);
    layout.gap = 3;
    layout.align_y = S2D_ALIGN_CENTER;
    s2d_node_set_layout(row, &layout);
    const s2d_node name = s2d_hit_area_create(row, NAME_WIDTH, layout.height);
    s2d_node_set_layout(
        name, &(s2d_layout_desc){
                  .flow = S2D_FLOW_ROW, .width = NAME_WIDTH, .height = layout.height, .align_y = S2D_ALIGN_CENTER});
    s2d_add_fold(name, line.depth, line.fold);
    char number[24];
    (void)snprintf(number, sizeof number, "%zu", line.item);
    s2d_add_text(name, line.item != SIZE_MAX ? number : line.binding.desc->name, S2D_INK_DIM, 0);
    if (line.fold != S2D_FOLD_NONE) {
        s2d_node_set_event_handler(name, handle_name, self);
    }
    s2d_add_editors(self, row, line.binding);
    refresh_row(row, &line);
    s2d_end_visit(&visit);
}

static size_t list_bindings(const s2d_inspection *self, s2d_binding *bindings, size_t capacity) {
    return self->selected_camera ? s2d_camera_list_properties(self->selected_camera, bindings, capacity)
                                 : s2d_node_list_properties(self->selected, bindings, capacity);
}

/* Those that are looked for most come first. */
static void list_properties(s2d_inspection *self) {
    static const char *const first[] = {"name", "visible", "position", "rotation", "scale", "size", "color", "opacity"};
    s2d_details_panel *details = &self->details;
    const size_t count = list_bindings(self, NULL, 0);
    s2d_binding *bindings = s2d_allocate(&self->allocator, count, sizeof *bindings);
    const bool listed = bindings && S2D_RESERVE(&self->allocator, &details->lines, count) &&
                        list_bindings(self, bindings, count) == count;
    for (size_t rank = 0; listed && rank <= S2D_COUNT_OF(first); rank++) {
        for (size_t i = 0; i < count; i++) {
            if (bindings[i].desc && (rank == S2D_COUNT_OF(first) || strcmp(bindings[i].desc->name, first[rank]) == 0)) {
                details->lines.items[details->lines.count++] = line_for(bindings[i], SIZE_MAX, 0);
                bindings[i].desc = NULL;
            }
        }
    }
    s2d_free(&self->allocator, bindings);
    s2d_list_view_set_count(details->list, details->lines.count);
}

/* From 1, or 0 if it is gone. */
static size_t number_of_camera(const s2d_inspection *self) {
    s2d_camera *cameras[MOST_CAMERAS] = {NULL};
    s2d_scene_list_cameras(self->subject, cameras, MOST_CAMERAS);
    for (size_t i = 0; i < MOST_CAMERAS && cameras[i]; i++) {
        if (cameras[i] == self->selected_camera) {
            return i + 1;
        }
    }
    return 0;
}

static void describe_node(const s2d_inspection *self, bool is_new) {
    const s2d_details_panel *details = &self->details;
    s2d_line line = {0};
    s2d_name_line(&line, self->selected);
    s2d_format_text(details->title, "%s%s%s", line.text, line.note[0] ? "  \xC2\xB7  " : "", line.note);
    char text[512];
    const s2d_visibility found = s2d_node_explain_visibility(self->selected, NULL, text, sizeof text);
    s2d_label_set_text(details->visibility, text);
    s2d_label_set_text_color(details->visibility, found == S2D_VISIBILITY_ON_SCREEN ? S2D_INK_GOOD
                                                  : found == S2D_VISIBILITY_EMPTY   ? S2D_INK_DIM
                                                                                    : S2D_INK_ACCENT);
    if (is_new) {
        const char *name = s2d_node_get_name(self->selected);
        const int length = (int)strcspn(name, "/\\:*?\"<>|");
        (void)snprintf(text, sizeof text, "%.*s%s.scene.json", length < 64 ? length : 64, name,
                       length ? "" : "selection");
        s2d_text_field_set_text(details->path_field, text);
    }
}

void s2d_refresh_details(s2d_inspection *self) {
    s2d_details_panel *details = &self->details;
    const size_t camera = number_of_camera(self);
    const bool has_node = s2d_is_inspected(self, self->selected);
    const bool is_new = details->lines.count == 0;
    self->selected_camera = camera ? self->selected_camera : NULL;
    s2d_node_set_visible(details->panel, has_node || camera);
    if (!has_node && !camera) {
        details->lines.count = 0;
        return;
    }
    s2d_node_set_visible(s2d_node_get_parent(details->visibility), has_node);
    s2d_node_set_visible(details->saving, has_node);
    if (has_node) {
        describe_node(self, is_new);
    } else {
        s2d_format_text(details->title, "camera %zu", camera);
    }
    if (is_new) {
        s2d_report(self, "");
        details->replaceable = 0;
        list_properties(self);
        return;
    }
    for (s2d_node row = s2d_node_get_first_child(details->list); row.scene; row = s2d_node_get_next_sibling(row)) {
        const size_t index = s2d_list_view_get_index(row);
        if (index < details->lines.count && s2d_node_get_first_child(row).scene &&
            (details->was_edited || !details->lines.items[index].is_large)) {
            refresh_row(row, &details->lines.items[index]);
        }
    }
    details->was_edited = false;
}

/* A file that is there already takes a second click. */
static void save(void *user, s2d_node control) {
    s2d_inspection *self = user;
    (void)control;
    if (!s2d_is_inspected(self, self->selected)) {
        return;
    }
    const s2d_visit visit = s2d_begin_visit(self->subject);
    const char *path = s2d_text_field_get_text(self->details.path_field);
    const s2d_hooks disk = {.allocator = self->allocator};
    const uint64_t hash = s2d_hash_bytes(path, strlen(path));
    char message[256];
    const bool asks = hash != self->details.replaceable && s2d_file_exists(&disk, path);
    (void)snprintf(message, sizeof message, asks ? "%.200s exists. Save again to replace it." : "Saved %.200s", path);
    self->details.replaceable = hash;
    s2d_report(self, asks || (s2d_node_save(self->selected, path) && s2d_offer_download(&disk, path)) ? message : NULL);
    if (asks) {
        s2d_label_set_text_color(self->details.status, S2D_INK_ACCENT);
    }
    s2d_scene_set_focus(self->scene, (s2d_node){0});
    s2d_end_visit(&visit);
}

void s2d_build_details(s2d_inspection *self, s2d_node parent) {
    s2d_details_panel *details = &self->details;
    details->panel = s2d_panel_create(
        parent, &(s2d_layout_desc){.width = WIDTH, .gap = 6, .padding = {MARGIN, MARGIN, MARGIN, MARGIN}});
    s2d_node_set_visible(details->panel, false);
    details->title = s2d_label_create(details->panel, "", &(s2d_text_style){.size = 16, .ellipsis = true});
    /* Its height is fixed, so that the rows below stay under the pointer as the sentence changes. */
    details->visibility =
        s2d_add_text(s2d_layout_create(details->panel, &(s2d_layout_desc){.height = 64}), "", S2D_INK_GOOD, 4);
    details->list = s2d_list_view_create(
        details->panel, &(s2d_list_view_desc){.fill_row = fill_row, .user = self, .row_height = 22, .gap = 2});
    s2d_set_growth(details->list, 0, 1);
    details->status = s2d_add_text(details->panel, "", S2D_INK_GOOD, 5);
    details->saving = s2d_add_row(details->panel);
    details->path_field =
        s2d_text_field_create(details->saving, &(s2d_text_field_desc){.on_submit = save, .user = self});
    s2d_set_growth(details->path_field, 0, 1);
    const s2d_node button = s2d_button_create(details->saving, "Save", save, self);
    s2d_node_set_name(button, "Save");
    s2d_node_set_focusable(button, false);
}
