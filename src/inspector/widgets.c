/* What the panels are put together from. */
#include "inspector/inspector.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LINES = 2000, INDENT = 11, DEEPEST_INDENT = 12, FOLD_WIDTH = 14 };

s2d_node s2d_add_text(s2d_node parent, const char *text, s2d_color color, int lines) {
    const s2d_node label = s2d_label_create(
        parent, text, &(s2d_text_style){.size = S2D_INSPECTOR_TEXT_SIZE, .max_lines = lines, .ellipsis = true});
    s2d_label_set_text_color(label, color);
    return label;
}

/* s2d_label_format_text() has only an entry, which is for the game's calls. */
void s2d_format_text(s2d_node label, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    s2d_label_set_text(label, text);
}

s2d_node s2d_add_row(s2d_node parent) {
    return s2d_layout_create(parent, &(s2d_layout_desc){.flow = S2D_FLOW_ROW, .gap = 4, .align_y = S2D_ALIGN_CENTER});
}

s2d_node s2d_set_growth(s2d_node node, float width, float grow) {
    s2d_layout_desc layout = s2d_node_get_layout(node);
    layout.width = width;
    layout.grow = grow;
    s2d_node_set_layout(node, &layout);
    return node;
}

s2d_node s2d_add_box(s2d_node parent, float width, float height, s2d_color color) {
    const s2d_node box = s2d_shape_create_rounded_rect(parent, width, height, 3);
    s2d_shape_set_fill(box, color);
    return box;
}

static float fold_end(int depth) {
    return (float)((depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT) * INDENT + FOLD_WIDTH);
}

void s2d_add_fold(s2d_node row, int depth, s2d_fold fold) {
    static const s2d_vec2 arrow[] = {{-2.5F, -4}, {3.5F, 0}, {-2.5F, 4}};
    const s2d_node room = s2d_layout_create(row, &(s2d_layout_desc){.flow = S2D_FLOW_STACK,
                                                                    .width = fold_end(depth),
                                                                    .padding = {.right = 7},
                                                                    .align_x = S2D_ALIGN_END,
                                                                    .align_y = S2D_ALIGN_CENTER});
    if (fold != S2D_FOLD_NONE) {
        const s2d_node shape = s2d_shape_create_polygon(room, arrow, S2D_COUNT_OF(arrow));
        s2d_shape_set_fill(shape, S2D_INK_DIM);
        s2d_node_set_rotation(shape, fold == S2D_FOLD_OPEN ? 90 : 0);
    }
}

void s2d_light_button(s2d_node button, bool lit) {
    s2d_theme theme = s2d_node_get_theme(s2d_node_get_parent(button));
    const bool is_lit = s2d_node_get_theme(button).colors[S2D_THEME_BUTTON].b != theme.colors[S2D_THEME_BUTTON].b;
    theme.colors[S2D_THEME_BUTTON] = S2D_INK_LIT;
    if (lit != is_lit) {
        s2d_node_set_theme(button, lit ? &theme : NULL);
    }
}

bool s2d_is_choice(const s2d_event *event) {
    return event->button == S2D_MOUSE_LEFT &&
           event->type == (event->source == S2D_SOURCE_MOUSE ? S2D_EVENT_PRESS : S2D_EVENT_CLICK);
}

static void paint_row(s2d_node row, const s2d_line *line, bool hovered) {
    s2d_shape_set_fill(s2d_node_get_first_child(row),
                       line->selected ? S2D_INK_LIT : s2d_rgba(255, 255, 255, hovered ? 24 : 1));
}

static bool handle_row(void *user, s2d_node row, const s2d_event *event) {
    s2d_listing *listing = user;
    const size_t index = s2d_list_view_get_index(row);
    if (index >= listing->lines.count) {
        return false;
    }
    const s2d_line line = listing->lines.items[index];
    if (event->type == S2D_EVENT_ENTER || event->type == S2D_EVENT_LEAVE) {
        paint_row(row, &line, event->type == S2D_EVENT_ENTER);
        listing->owner->hovered = event->type == S2D_EVENT_ENTER ? line.node : (s2d_node){0};
    } else if (s2d_is_choice(event)) {
        const bool folds = event->local.x < fold_end(line.depth) + 2 || (event->clicks == 2 && line.selected);
        listing->choose(listing->owner, &line, line.fold != S2D_FOLD_NONE && folds);
        listing->owner->refreshed_at = 0;
    }
    return false;
}

static void fill_row(void *user, s2d_node row, size_t index) {
    s2d_listing *listing = user;
    const s2d_line *line = &listing->lines.items[index];
    const s2d_color note_color = line->selected ? s2d_rgb(200, 218, 250) : S2D_INK_DIM;
    s2d_node_set_layout(row, &(s2d_layout_desc){.flow = line->detail[0] ? S2D_FLOW_COLUMN : S2D_FLOW_ROW,
                                                .gap = 2,
                                                .height = listing->row_height,
                                                .padding = {.left = line->detail[0] ? 6 : 0, .right = 6},
                                                .align_y = S2D_ALIGN_CENTER});
    s2d_node_set_layout(s2d_add_box(row, 1, 1, S2D_INK_LIT), &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_PARENT});
    paint_row(row, line, false);
    const s2d_node first = line->detail[0] ? s2d_add_row(row) : row;
    if (line->detail[0]) {
        const s2d_text_style small = {.size = S2D_INSPECTOR_TEXT_SIZE - 2, .ellipsis = true};
        s2d_label_set_text_color(s2d_label_create(row, line->detail, &small), note_color);
    } else {
        s2d_add_fold(row, line->depth, line->fold);
    }
    s2d_set_growth(s2d_add_text(first, line->text, line->dim && !line->selected ? S2D_INK_DIM : S2D_INK_BRIGHT, 0),
                   FOLD_WIDTH, 1);
    s2d_add_text(first, line->note, note_color, 0);
    s2d_node_set_event_handler(row, handle_row, listing);
}

void s2d_build_listing(s2d_listing *listing, s2d_inspection *owner, s2d_node parent, float row_height) {
    listing->owner = owner;
    listing->row_height = row_height;
    listing->list = s2d_list_view_create(
        parent, &(s2d_list_view_desc){.fill_row = fill_row, .user = listing, .row_height = row_height});
    s2d_set_growth(listing->list, 0, 1);
}

s2d_line *s2d_add_line(s2d_listing *listing) {
    s2d_lines *draft = &listing->draft;
    if (draft->count == MOST_LINES || !S2D_RESERVE(&listing->owner->allocator, draft, draft->count + 1)) {
        return NULL;
    }
    /* With its padding, since lines are compared as bytes. */
    return memset(&draft->items[draft->count++], 0, sizeof *draft->items);
}

void s2d_show_lines(s2d_listing *listing) {
    const s2d_lines draft = listing->draft;
    if (draft.count == MOST_LINES) {
        draft.items[MOST_LINES - 1] = (s2d_line){.text = "Too many to list them all", .dim = true};
    }
    if (draft.count != listing->lines.count ||
        (draft.count > 0 && memcmp(draft.items, listing->lines.items, draft.count * sizeof *draft.items) != 0)) {
        listing->draft = listing->lines;
        listing->lines = draft;
        s2d_list_view_set_count(listing->list, draft.count);
    }
    listing->draft.count = 0;
}

void s2d_free_listing(s2d_listing *listing) {
    if (listing->owner) {
        S2D_FREE_ARRAY(&listing->owner->allocator, &listing->lines);
        S2D_FREE_ARRAY(&listing->owner->allocator, &listing->draft);
    }
}

/* What tells a node with no name from its siblings. */
static const char *hint_for(s2d_node node, const s2d_kind *kind) {
    const char *built_in = kind->built_in && kind->name ? kind->name : "";
    if (strcmp(built_in, "label") == 0) {
        return s2d_label_get_text(node);
    }
    const bool is_sprite = strcmp(built_in, "sprite") == 0;
    const char *path = is_sprite ? s2d_texture_get_path(s2d_frame_get_texture(s2d_sprite_get_frame(node))) : "";
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

void s2d_name_line(s2d_line *line, s2d_node node) {
    const s2d_kind *kind = s2d_node_get_kind(node);
    const char *kind_name = !s2d_node_get_parent(node).scene ? "root" : kind->name ? kind->name : "node";
    const char *name = s2d_node_get_name(node)[0] ? s2d_node_get_name(node) : hint_for(node, kind);
    char start[2 * sizeof line->text]; /* a label's text may be megabytes */
    (void)snprintf(start, sizeof start, "%.*s", (int)sizeof start - 1, name[0] ? name : kind_name);
    s2d_escape_text(start, line->text, sizeof line->text);
    s2d_escape_text(name[0] ? kind_name : "", line->note, sizeof line->note / 2);
    line->node = node;
}
