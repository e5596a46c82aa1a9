/* The tree of nodes. Its work depends on what is unfolded, and never on what exists: a node lists one page of its
 * children, from a handle that is kept, and a search takes a share of the nodes in each frame. */
#include "inspector/inspector.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PAGE = 100, DEEPEST = 24, MOST_CAMERAS = 32, MOST_MATCHES = 200, SEARCHED_IN_A_FRAME = 20000, ROW_HEIGHT = 20 };

/* A line's tag. Those that turn a page have the parent for their node. */
typedef enum line_type { LINE_NODE, LINE_FIRST, LINE_EARLIER, LINE_LATER, LINE_LAST, LINE_UP } line_type;

static s2d_branch *branch_of(const s2d_tree_panel *tree, s2d_node node) {
    for (size_t i = 0; i < tree->branches.count; i++) {
        if (s2d_node_equal(tree->branches.items[i].node, node)) {
            return &tree->branches.items[i];
        }
    }
    return NULL;
}

static s2d_branch *unfold(s2d_inspection *self, s2d_node node) {
    s2d_tree_panel *tree = &self->tree;
    return branch_of(tree, node) || S2D_PUSH(&self->allocator, &tree->branches, (s2d_branch){.node = node})
               ? branch_of(tree, node)
               : NULL;
}

/* So many siblings on, or back if negative, as far as there are any. */
static s2d_node sibling_at(s2d_inspection *self, s2d_node node, int steps) {
    for (; steps != 0; steps += steps < 0 ? 1 : -1, self->visits++) {
        const s2d_node next = steps < 0 ? s2d_node_get_previous_sibling(node) : s2d_node_get_next_sibling(node);
        if (!next.scene) {
            break;
        }
        node = next;
    }
    return node;
}

static bool is_child_of(const s2d_inspection *self, s2d_node node, s2d_node parent) {
    return s2d_is_inspected(self, node) && s2d_node_equal(s2d_node_get_parent(node), parent);
}

/* If the page's first child has left, the page stays with the next that it showed. */
static s2d_node first_of_page(const s2d_inspection *self, s2d_branch *branch) {
    const s2d_lines *shown = &self->tree.listing.lines;
    for (size_t i = 0; branch->first.scene && !is_child_of(self, branch->first, branch->node); i++) {
        const bool is_left = i < shown->count;
        branch->first = !is_left ? (s2d_node){0} : shown->items[i].node.scene ? shown->items[i].node : branch->first;
    }
    return branch->first.scene ? branch->first : s2d_node_get_first_child(branch->node);
}

static void turn_page(s2d_inspection *self, s2d_branch *branch, line_type way) {
    const s2d_node first = first_of_page(self, branch);
    if (way == LINE_FIRST || !first.scene) {
        branch->first = (s2d_node){0};
    } else if (way == LINE_LAST) {
        branch->first = sibling_at(self, s2d_node_get_last_child(branch->node), 1 - PAGE);
    } else {
        branch->first = sibling_at(self, first, way == LINE_LATER ? PAGE : -PAGE);
    }
}

static void choose(s2d_inspection *self, const s2d_line *line, bool folds) {
    s2d_tree_panel *tree = &self->tree;
    if (line->camera) {
        s2d_select(self, (s2d_node){0}, line->camera);
    }
    if (!s2d_is_inspected(self, line->node)) {
        return;
    }
    s2d_branch *branch = branch_of(tree, line->node);
    if (line->tag == LINE_UP) {
        for (int i = 0; i < DEEPEST / 2 && s2d_is_inspected(self, tree->top); i++) {
            tree->top = s2d_node_get_parent(tree->top);
            unfold(self, tree->top);
        }
    } else if (line->tag != LINE_NODE && branch) {
        turn_page(self, branch, (line_type)line->tag);
        const double rows = line->tag == LINE_LATER || line->tag == LINE_LAST ? 1 - PAGE : 0;
        s2d_scroll_view_set_offset(tree->listing.list,
                                   fmax(s2d_scroll_view_get_offset(tree->listing.list) + rows * ROW_HEIGHT, 0));
    } else if (!folds) {
        s2d_select(self, line->node, NULL);
    } else if (branch) {
        *branch = tree->branches.items[--tree->branches.count];
    } else {
        unfold(self, line->node);
        tree->top = line->depth >= DEEPEST ? line->node : tree->top;
    }
}

static bool is_on_page(s2d_inspection *self, s2d_branch *branch, s2d_node child) {
    s2d_node node = first_of_page(self, branch);
    for (int i = 1; i < PAGE && node.scene && !s2d_node_equal(node, child); i++, self->visits++) {
        node = s2d_node_get_next_sibling(node);
    }
    return s2d_node_equal(node, child);
}

static void unfold_to_selection(s2d_inspection *self) {
    s2d_node node = self->selected;
    bool meets_top = false;
    for (int depth = 0; depth < DEEPEST && s2d_node_get_parent(node).scene && !meets_top; depth++) {
        meets_top = s2d_node_equal(node, self->tree.top);
        s2d_branch *branch = unfold(self, s2d_node_get_parent(node));
        if (branch && !is_on_page(self, branch, node)) {
            branch->first = sibling_at(self, node, -PAGE / 2);
        }
        node = s2d_node_get_parent(node);
    }
    self->tree.top = meets_top ? self->tree.top : node;
}

static void add_link(s2d_inspection *self, s2d_node node, int depth, line_type type) {
    static const char *const texts[] = {[LINE_FIRST] = "\xC2\xAB first children",
                                        [LINE_EARLIER] = "< earlier children",
                                        [LINE_LATER] = "> later children",
                                        [LINE_LAST] = "\xC2\xBB last children",
                                        [LINE_UP] = "< ancestors"};
    s2d_line *line = s2d_add_line(&self->tree.listing);
    if (line) {
        (void)snprintf(line->text, sizeof line->text, "%s", texts[type]);
        line->node = node;
        line->depth = depth;
        line->tag = type;
        line->dim = true;
    }
}

static s2d_line *add_node(s2d_inspection *self, s2d_node node, int depth) {
    s2d_line *line = s2d_add_line(&self->tree.listing);
    if (line) {
        self->visits++;
        s2d_name_line(line, node);
        line->depth = depth;
        line->dim = !s2d_node_get_visible(node);
        line->selected = s2d_node_equal(node, self->selected);
    }
    return line;
}

/* The children of one node, as far as they have been listed. */
typedef struct level {
    s2d_node parent, next;
    int left;
} level;

/* True if its children follow. */
static bool add_parent(s2d_inspection *self, s2d_line *line, level *children) {
    const size_t count = s2d_node_count_children(line->node);
    s2d_branch *branch = count > 0 && line->depth < DEEPEST ? branch_of(&self->tree, line->node) : NULL;
    if (count > 0) {
        const size_t length = strlen(line->note);
        (void)snprintf(line->note + length, sizeof line->note - length, " (%zu)", count);
        line->fold = branch ? S2D_FOLD_OPEN : S2D_FOLD_CLOSED;
    }
    if (!branch) {
        return false;
    }
    const int depth = line->depth + 1;
    *children = (level){line->node, first_of_page(self, branch), PAGE};
    if (s2d_node_get_previous_sibling(children->next).scene) {
        add_link(self, children->parent, depth, LINE_FIRST);
        add_link(self, children->parent, depth, LINE_EARLIER);
    }
    return true;
}

static void list_nodes(s2d_inspection *self) {
    level levels[DEEPEST + 2] = {{.next = self->tree.top, .left = 1}};
    if (s2d_node_get_parent(self->tree.top).scene) {
        add_link(self, self->tree.top, 0, LINE_UP);
    }
    for (int depth = 0; depth >= 0;) {
        level *here = &levels[depth];
        if (!here->next.scene || here->left == 0) {
            if (here->next.scene && depth > 0) {
                add_link(self, here->parent, depth, LINE_LATER);
                add_link(self, here->parent, depth, LINE_LAST);
            }
            depth--;
            continue;
        }
        s2d_line *line = add_node(self, here->next, depth);
        if (!line) {
            return;
        }
        here->next = s2d_node_get_next_sibling(here->next);
        here->left--;
        depth += add_parent(self, line, here + 1);
    }
}

static void list_cameras(s2d_inspection *self) {
    s2d_camera *cameras[MOST_CAMERAS];
    const size_t count = s2d_scene_list_cameras(self->subject, cameras, MOST_CAMERAS);
    for (size_t i = 0; i < count && i < MOST_CAMERAS; i++) {
        s2d_line *line = s2d_add_line(&self->tree.listing);
        if (line) {
            (void)snprintf(line->text, sizeof line->text, "camera %zu", i + 1);
            (void)snprintf(line->note, sizeof line->note, "mask 0x%x", (unsigned)s2d_camera_get_mask(cameras[i]));
            line->camera = cameras[i];
            line->dim = !s2d_camera_get_enabled(cameras[i]);
            line->selected = cameras[i] == self->selected_camera;
        }
    }
}

static void list_matches(s2d_inspection *self) {
    s2d_tree_panel *tree = &self->tree;
    for (size_t i = 0; i < tree->matches.count; i++) {
        s2d_line *match =
            s2d_is_inspected(self, tree->matches.items[i]) ? add_node(self, tree->matches.items[i], 0) : NULL;
        if (match && s2d_node_get_parent(match->node).scene) {
            s2d_line parent = {0};
            s2d_name_line(&parent, s2d_node_get_parent(match->node));
            (void)snprintf(match->note, sizeof match->note, "in ");
            s2d_escape_text(parent.text, match->note + strlen(match->note), sizeof match->note / 2);
        }
    }
    s2d_line *line = s2d_add_line(&tree->listing);
    if (line) {
        (void)snprintf(line->text, sizeof line->text,
                       tree->cursor.scene                    ? "%zu so far..."
                       : tree->matches.count == MOST_MATCHES ? "The first %zu"
                                                             : "%zu found",
                       tree->matches.count);
        line->dim = true;
    }
}

static void scroll_to_selection(const s2d_listing *listing) {
    const double offset = s2d_scroll_view_get_offset(listing->list);
    const double height = s2d_node_get_size(listing->list).y;
    for (size_t i = 0; i < listing->lines.count; i++) {
        const double top = (double)i * ROW_HEIGHT;
        if (listing->lines.items[i].selected && (top + ROW_HEIGHT <= offset || top >= offset + height)) {
            s2d_scroll_view_set_offset(listing->list, fmax(top - height / 2, 0));
        }
    }
}

void s2d_refresh_tree(s2d_inspection *self) {
    s2d_tree_panel *tree = &self->tree;
    for (size_t i = tree->branches.count; i-- > 0;) {
        if (!s2d_is_inspected(self, tree->branches.items[i].node)) {
            tree->branches.items[i] = tree->branches.items[--tree->branches.count];
        }
    }
    if (!s2d_is_inspected(self, tree->top)) {
        tree->top = s2d_scene_root(self->subject);
        unfold(self, tree->top);
    }
    if (tree->reveals && s2d_is_inspected(self, self->selected)) {
        unfold_to_selection(self);
    }
    if (s2d_text_field_get_text(tree->search_field)[0]) {
        list_matches(self);
    } else {
        list_cameras(self);
        list_nodes(self);
    }
    s2d_show_lines(&tree->listing);
    if (tree->reveals) {
        s2d_scene_update_layout(self->scene);
        scroll_to_selection(&tree->listing);
    }
    tree->reveals = false;
}

static bool contains(const char *text, const char *wanted) {
    for (; text && *text; text++) {
        size_t same = 0;
        while (wanted[same] && tolower((unsigned char)text[same]) == tolower((unsigned char)wanted[same])) {
            same++;
        }
        if (!wanted[same]) {
            return true;
        }
    }
    return false;
}

void s2d_continue_search(s2d_inspection *self) {
    s2d_tree_panel *tree = &self->tree;
    if (!tree->cursor.scene) {
        return;
    }
    if (!s2d_is_inspected(self, tree->cursor)) {
        tree->matches.count = 0;
        tree->cursor = s2d_scene_root(self->subject);
    }
    const char *wanted = s2d_text_field_get_text(tree->search_field);
    s2d_node node = tree->cursor;
    for (int i = 0; i < SEARCHED_IN_A_FRAME && node.scene; i++, self->visits++) {
        if (contains(s2d_node_get_name(node), wanted) || contains(s2d_node_get_kind(node)->name, wanted)) {
            (void)S2D_PUSH(&self->allocator, &tree->matches, node);
        }
        s2d_node next = s2d_node_get_first_child(node);
        for (; !next.scene && node.scene; node = s2d_node_get_parent(node)) {
            next = s2d_node_get_next_sibling(node);
        }
        node = tree->matches.count < MOST_MATCHES ? next : (s2d_node){0};
    }
    tree->cursor = node;
    self->refreshed_at = node.scene ? self->refreshed_at : 0;
}

static void start_search(void *user, s2d_node field) {
    s2d_inspection *self = user;
    const bool searches = self->subject && s2d_text_field_get_text(field)[0];
    self->tree.cursor = searches ? s2d_scene_root(self->subject) : (s2d_node){0};
    self->tree.matches.count = 0;
    self->tree.reveals = true;
    self->refreshed_at = 0;
}

void s2d_build_tree(s2d_inspection *self, s2d_node parent) {
    self->tree.search_field = s2d_text_field_create(
        parent,
        &(s2d_text_field_desc){.placeholder = "Find a name or a kind", .on_change = start_search, .user = self});
    self->tree.listing.choose = choose;
    s2d_build_listing(&self->tree.listing, self, parent, ROW_HEIGHT);
}
