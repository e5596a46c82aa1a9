#include "scene/child_index.h"
#include <string.h>

enum {
    MANY_CHILDREN = 64,
    WALKS_TO_PAY = 4 /* names are indexed once searches have visited every child so often */
};

/* A child's place in its parent's treap: the subtrees before it and after it. */
typedef struct name_links {
    uint32_t below[2];
} name_links;

static uint32_t *links_of(const s2d_scene *scene, uint32_t slot) {
    return ((name_links *)s2d_side_get(scene, S2D_SIDE_NAME_LINKS, slot))->below;
}

static uint32_t priority_of(uint32_t slot) {
    const uint32_t mixed = slot * 0x9E3779B9U;
    return (mixed ^ mixed >> 15) * 0x85EBCA6BU;
}

/* In the order of s2d_compare_names(). */
static int compare(s2d_path_part part, const char *name) {
    int by_case = 0;
    for (const char *at = part.start;; at++, name++) {
        at += part.end && at < part.end && s2d_is_escape(at);
        const int order = s2d_compare_letters(at == part.end ? '\0' : *at, *name, &by_case);
        if (order != 0 || *name == '\0') {
            return order ? order : by_case;
        }
    }
}

static bool is_after(const s2d_scene *scene, uint32_t slot, const char *name, uint32_t other) {
    const int order = s2d_compare_names(name, s2d_name_of(scene, other));
    return order ? order > 0 : scene->nodes.ranks[slot].arrival > scene->nodes.ranks[other].arrival;
}

/* They spare most searches the treap, whose every level is a cache miss. NULL if there are none. */
static uint32_t *hint_for(const s2d_child_index *index, s2d_path_part part) {
    uint32_t hash = 0;
    for (const char *at = part.start; at != part.end && *at; at++) {
        at += part.end && s2d_is_escape(at);
        hash = (hash ^ (uint8_t)*at) * 0x9E3779B9U;
        hash ^= hash >> 16;
    }
    return index->hints ? &index->hints[hash & (index->hint_count - 1)] : NULL;
}

static void make_room_for_hints(const s2d_scene *scene, s2d_child_index *index) {
    if (index->hint_count >= 2 * index->count) {
        return;
    }
    s2d_free(scene->allocator, index->hints);
    index->hint_count = MANY_CHILDREN;
    while (index->hint_count < 4 * index->count) {
        index->hint_count *= 2;
    }
    const s2d_error earlier = s2d_error_save();
    index->hints = s2d_allocate(scene->allocator, index->hint_count, sizeof *index->hints);
    s2d_error_restore(&earlier);
}

static void drop_index(s2d_scene *scene, uint32_t slot, void *index) {
    (void)slot;
    s2d_free(scene->allocator, ((s2d_child_index *)index)->hints);
}

void s2d_index_name(s2d_scene *scene, s2d_child_index *index, uint32_t slot) {
    static const s2d_side_type type = {S2D_SIDE_NAME_LINKS, sizeof(name_links), NULL};
    const char *name = index && index->has_names ? s2d_name_of(scene, slot) : NULL;
    if (!name) {
        return;
    }
    name_links *own = s2d_side_edit_quietly(scene, &type, slot);
    if (!own) {
        drop_index(scene, slot, index);
        *index = (s2d_child_index){.count = index->count};
        return;
    }
    uint32_t *link = &index->root;
    uint32_t before = S2D_NO_SLOT; /* the nearest */
    while (*link && priority_of(*link) > priority_of(slot)) {
        const bool after = is_after(scene, slot, name, *link);
        before = after ? *link : before;
        link = &links_of(scene, *link)[after];
    }
    /* The subtree whose place it takes is split around it. */
    uint32_t *ends[] = {&own->below[0], &own->below[1]};
    for (uint32_t other = *link; other;) {
        const bool after = is_after(scene, slot, name, other);
        before = after ? other : before;
        *ends[!after] = other;
        ends[!after] = &links_of(scene, other)[after];
        other = *ends[!after];
    }
    *ends[0] = *ends[1] = S2D_NO_SLOT;
    *link = slot;
    uint32_t *hint = hint_for(index, (s2d_path_part){name, NULL});
    if (hint && !(before && strcmp(name, s2d_name_of(scene, before)) == 0)) {
        *hint = slot;
    }
}

void s2d_unindex_name(s2d_scene *scene, s2d_child_index *index, uint32_t slot) {
    const char *name = index && index->has_names ? s2d_name_of(scene, slot) : NULL;
    if (!name) {
        return;
    }
    uint32_t *hint = hint_for(index, (s2d_path_part){name, NULL});
    if (hint && *hint == slot) {
        *hint = S2D_NO_SLOT;
    }
    uint32_t *link = &index->root;
    while (*link != slot) {
        link = &links_of(scene, *link)[is_after(scene, slot, name, *link)];
    }
    /* Its two subtrees are merged in its place. */
    uint32_t *sides = links_of(scene, slot);
    while (sides[0] && sides[1]) {
        const bool side = priority_of(sides[1]) > priority_of(sides[0]);
        *link = sides[side];
        link = &links_of(scene, sides[side])[!side];
        sides[side] = *link;
    }
    *link = sides[0] ? sides[0] : sides[1];
}

static s2d_child_index *usable_index(const s2d_scene *scene, uint32_t parent) {
    return s2d_is_on(scene, S2D_OPTIMIZE_CHILD_INDEX) ? s2d_child_index_of(scene, parent) : NULL;
}

size_t s2d_count_children(s2d_scene *scene, uint32_t parent) {
    static const s2d_side_type type = {S2D_SIDE_CHILD_INDEX, sizeof(s2d_child_index), drop_index};
    s2d_child_index *index = usable_index(scene, parent);
    if (index) {
        return index->count;
    }
    uint32_t count = 0;
    for (uint32_t child = scene->nodes.links[parent].first_child; child; child = scene->nodes.links[child].next) {
        count++;
    }
    const bool pays = count > MANY_CHILDREN && s2d_is_on(scene, S2D_OPTIMIZE_CHILD_INDEX);
    index = pays ? s2d_side_edit_quietly(scene, &type, parent) : NULL;
    if (index) {
        index->count = count;
    }
    return count;
}

/* The child that is nearest to a name on one side of it, 1 being after. */
static uint32_t find_beside(const s2d_scene *scene, uint32_t root, s2d_path_part name, bool side, bool or_equal) {
    uint32_t nearest = S2D_NO_SLOT;
    for (uint32_t slot = root; slot;) {
        const int order = compare(name, s2d_name_of(scene, slot));
        const bool on_side = order == 0 ? or_equal : (order < 0) == side;
        nearest = on_side ? slot : nearest;
        slot = links_of(scene, slot)[on_side ? !side : side];
    }
    return nearest;
}

/* A miss pays for the index at once, as measuring every name for the error would cost as much. */
static void note_search(s2d_scene *scene, uint32_t parent, size_t visited, bool missed) {
    const size_t count = s2d_count_children(scene, parent);
    s2d_child_index *index = usable_index(scene, parent);
    if (!index) {
        return;
    }
    index->visited += visited;
    index->has_names = missed || index->visited >= WALKS_TO_PAY * count;
    if (index->has_names) {
        make_room_for_hints(scene, index);
    }
    const s2d_links *links = scene->nodes.links;
    for (uint32_t child = links[parent].first_child; child && index->has_names; child = links[child].next) {
        s2d_index_name(scene, index, child);
    }
}

static uint32_t find_indexed(const s2d_scene *scene, s2d_child_index *index, s2d_path_part name) {
    make_room_for_hints(scene, index);
    uint32_t *hint = hint_for(index, name);
    if (hint && *hint && compare(name, s2d_name_of(scene, *hint)) == 0) {
        return *hint;
    }
    const uint32_t first = find_beside(scene, index->root, name, true, true);
    if (!first || compare(name, s2d_name_of(scene, first)) != 0) {
        return S2D_NO_SLOT;
    }
    if (hint) {
        *hint = first;
    }
    return first;
}

uint32_t s2d_find_child(s2d_scene *scene, uint32_t parent, s2d_path_part name) {
    s2d_child_index *index = usable_index(scene, parent);
    if (index && index->has_names) {
        return find_indexed(scene, index, name);
    }
    size_t visited = 0;
    uint32_t child = scene->nodes.links[parent].first_child;
    for (; child; child = scene->nodes.links[child].next, visited++) {
        const char *own = s2d_name_of(scene, child);
        if (own && compare(name, own) == 0) {
            break;
        }
    }
    if (visited > MANY_CHILDREN) {
        note_search(scene, parent, visited, !child);
    }
    return child;
}

void s2d_offer_children(const s2d_scene *scene, uint32_t parent, s2d_nearest_name *nearest) {
    const s2d_child_index *index = usable_index(scene, parent);
    if (!index || !index->has_names || index->count <= MANY_CHILDREN) {
        for (uint32_t child = scene->nodes.links[parent].first_child; child; child = scene->nodes.links[child].next) {
            const char *name = s2d_name_of(scene, child);
            s2d_nearest_name_offer(nearest, name ? name : "");
        }
        return;
    }
    for (int side = 0; side <= 1; side++) {
        const char *name = nearest->wanted;
        for (int i = 0; i < S2D_NEIGHBORS_OFFERED && name; i++) {
            name = s2d_name_of(scene, find_beside(scene, index->root, (s2d_path_part){name, NULL}, side, false));
            s2d_nearest_name_offer(nearest, name ? name : "");
        }
    }
}
