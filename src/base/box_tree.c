#include "base/box_tree.h"

static size_t count_boxes(size_t items) {
    size_t leaves = 1;
    while (leaves * S2D_LEAF_ITEMS < items) {
        leaves *= 2;
    }
    return items > 0 ? 2 * leaves : 0;
}

bool s2d_box_tree_reserve(const s2d_allocator *allocator, s2d_box_tree *tree, size_t items) {
    const size_t count = count_boxes(items);
    return S2D_RESERVE(allocator, &tree->boxes, count);
}

bool s2d_box_tree_resize(s2d_box_tree *tree, size_t items) {
    const size_t before = tree->items;
    const bool kept = count_boxes(items) == tree->boxes.count;
    tree->items = items;
    tree->boxes.count = count_boxes(items);
    for (size_t i = 0; !kept && i < tree->boxes.count; i++) {
        tree->boxes.items[i] = S2D_EMPTY_BOX;
    }
    if (kept && items < before) {
        for (size_t i = items + S2D_LEAF_ITEMS - 1; i / S2D_LEAF_ITEMS * S2D_LEAF_ITEMS < before; i += S2D_LEAF_ITEMS) {
            *s2d_leaf_box(tree, i) = S2D_EMPTY_BOX;
        }
        s2d_box_tree_refit(tree, items, before);
    }
    return kept;
}

void s2d_box_tree_refit(s2d_box_tree *tree, size_t first, size_t end) {
    if (first >= end) {
        return;
    }
    s2d_box *boxes = tree->boxes.items;
    size_t low = (size_t)(s2d_leaf_box(tree, first) - boxes) / 2;
    for (size_t high = (size_t)(s2d_leaf_box(tree, end - 1) - boxes) / 2; low > 0; low /= 2, high /= 2) {
        for (size_t i = low; i <= high; i++) {
            boxes[i] = s2d_box_union(boxes[2 * i], boxes[2 * i + 1]);
        }
    }
}

size_t s2d_box_tree_skip(const s2d_box_tree *tree, size_t first, s2d_box box) {
    const s2d_box *boxes = tree->boxes.items;
    size_t skipped = 0;
    for (size_t i = (size_t)(s2d_leaf_box(tree, first) - boxes); s2d_box_is_empty(s2d_box_intersection(boxes[i], box));
         i /= 2) {
        skipped = skipped ? 2 * skipped : S2D_LEAF_ITEMS;
        if (i % 2 == 1) {
            break;
        }
    }
    return tree->items - first < skipped ? tree->items : first + skipped;
}

bool s2d_box_tree_next(const s2d_box_tree *tree, s2d_box box, s2d_item_range *range) {
    range->first = range->end;
    while (range->end < tree->items) {
        const size_t after = s2d_box_tree_skip(tree, range->end, box);
        if (after == range->end) {
            range->end = s2d_leaf_end(tree, after);
        } else if (range->first == range->end) {
            range->first = range->end = after;
        } else {
            break;
        }
    }
    return range->first < range->end;
}
