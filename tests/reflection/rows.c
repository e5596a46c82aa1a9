/* Every row of every kind, so that a new one is tested as soon as it is added. */
#include "reflection/every_kind.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 128, MOST_ROWS = 96, MOST_DESCS = 1024 };

/* A scene's nodes, parents first, but for those that are generated. Then its cameras. */
typedef struct objects {
    s2d_scene *scene;
    s2d_node nodes[MOST_NODES];
    size_t count;
    s2d_camera *cameras[2];
} objects;

static void list_nodes(objects *all) {
    all->nodes[0] = s2d_scene_root(all->scene);
    all->count = 1;
    for (size_t i = 0; i < all->count; i++)
        for (s2d_node child = s2d_node_get_first_child(all->nodes[i]); child.scene;
             child = s2d_node_get_next_sibling(child))
            if (!s2d_node_is_generated(child))
                all->nodes[all->count++] = child;
    all->cameras[0] = s2d_scene_camera(all->scene);
}

static objects every_kind(s2d_assets *assets, const art *made) {
    objects all = {0};
    all.scene = make_every_kind(assets, made, &all.cameras[1]);
    list_nodes(&all);
    return all;
}

static void check_has_every_kind(const objects *all) {
    const char *kinds[MOST_NODES];
    for (size_t kind = s2d_list_kinds(kinds, MOST_NODES); kind-- > 0;) {
        size_t i = 0;
        while (i < all->count && strcmp(s2d_node_get_kind(all->nodes[i])->name, kinds[kind]) != 0)
            i++;
        if (i == all->count)
            fail_msg("every_kind.c has no %s", kinds[kind]);
    }
}

static size_t list_rows(const objects *all, size_t index, s2d_binding rows[MOST_ROWS]) {
    const size_t count = index < all->count
                             ? s2d_node_list_properties(all->nodes[index], rows, MOST_ROWS)
                             : s2d_camera_list_properties(all->cameras[index - all->count], rows, MOST_ROWS);
    assert_in_range(count, 1, MOST_ROWS);
    return count;
}

/* Which rows and members have been met, and which of those have passed on some node. */
typedef struct tally {
    struct {
        const s2d_property_desc *top, *desc;
        bool passed;
    } all[MOST_DESCS];
    size_t count;
} tally;

static bool *mark_of(tally *met, s2d_binding binding) {
    size_t i = 0;
    while (i < met->count && (met->all[i].top != binding.top || met->all[i].desc != binding.desc))
        i++;
    assert_in_range(i, 0, MOST_DESCS - 1);
    met->count += i == met->count;
    met->all[i].top = binding.top;
    met->all[i].desc = binding.desc;
    return &met->all[i].passed;
}

static void check_all_passed(const tally *met, const char *fault) {
    size_t failures = 0;
    for (size_t i = 0; i < met->count; i++)
        if (!met->all[i].passed && ++failures)
            print_error("%s (%s) %s\n", met->all[i].top->name, met->all[i].desc->name, fault);
    assert_int_equal(failures, 0);
}

/* One of a few values that differ from `old`. */
static s2d_variant another(s2d_variant old, int attempt, const objects *all, const art *made) {
    static const double steps[] = {1, -1, 0.25, -0.25};
    s2d_variant value = old;
    const void *assets[] = {[S2D_VARIANT_TEXTURE] = attempt == 0   ? made->textures[1]
                                                    : attempt == 1 ? made->table
                                                                   : made->target,
                            [S2D_VARIANT_FRAME] = made->frames[1],
                            [S2D_VARIANT_ANIMATION] = made->animations[1],
                            [S2D_VARIANT_FONT] = made->fonts[1],
                            [S2D_VARIANT_MATERIAL] = made->materials[1],
                            [S2D_VARIANT_ARMATURE] = made->armatures[1],
                            [S2D_VARIANT_TILESET] = made->tilesets[1]};
    if (old.type == S2D_VARIANT_BOOL)
        value.boolean = !old.boolean;
    else if (old.type <= S2D_VARIANT_ENUM)
        value.integer += attempt % 2 ? -1 : 1;
    else if (old.type == S2D_VARIANT_FLOAT)
        value.number = (float)(old.number + steps[attempt]);
    else if (old.type == S2D_VARIANT_TEXT)
        value.text = "de";
    else if (old.type == S2D_VARIANT_NODE)
        value.node = all->nodes[2 + attempt];
    else if (old.type == S2D_VARIANT_CAMERA)
        value.camera = all->cameras[1];
    else
        value.asset = (size_t)old.type < sizeof assets / sizeof *assets ? (void *)assets[old.type] : NULL;
    return value;
}

static void try_leaf(s2d_binding leaf, bool *passed, const objects *all, const art *made) {
    char before[1024], after[1024];
    for (int attempt = 0; attempt < 4 && !*passed; attempt++) {
        const s2d_variant old = s2d_binding_get(leaf), value = another(old, attempt, all, made);
        assert_int_equal(old.type, leaf.desc->type);
        s2d_variant_format(leaf.desc, old, before, sizeof before);
        const bool same = s2d_variant_equal(leaf.desc, old, value), taken = s2d_binding_set(leaf, value);
        s2d_variant_format(leaf.desc, s2d_binding_get(leaf), after, sizeof after);
        if (!taken)
            assert_string_equal(after, before);
        *passed = taken && !same && s2d_variant_equal(leaf.desc, s2d_binding_get(leaf), value);
    }
}

/* The last member is tried first, since the first often decides what the others mean. */
static void try_row(s2d_binding row, tally *met, const objects *all, const art *made) {
    s2d_binding stack[128] = {row};
    for (size_t count = 1; count > 0;) {
        const s2d_binding at = stack[--count];
        const size_t members = s2d_binding_count_members(at);
        if (!at.desc) {
            fail_msg("a member of %s cannot be bound", row.top ? row.top->name : "");
            return;
        }
        if (at.desc->type == S2D_VARIANT_LIST && members > 0)
            stack[count++] = s2d_binding_get_member(at, 0);
        else if (at.desc->type != S2D_VARIANT_LIST && members == 0)
            try_leaf(at, mark_of(met, at), all, made);
        for (size_t i = 0; i < members && at.desc->type != S2D_VARIANT_LIST; i++)
            stack[count++] = s2d_binding_get_member(at, i);
    }
}

void every_row_reads_back_what_it_was_given(void **state) {
    stage *s = *state;
    const art made = make_art(s->assets);
    const objects all = every_kind(s->assets, &made);
    tally *met = calloc(1, sizeof *met);
    s2d_binding rows[MOST_ROWS];
    check_has_every_kind(&all);
    /* A filter keeps only the table or the material that its type uses. */
    const s2d_filter_desc table = s2d_filter_color_table(texture_solid(s->assets, 4, 2, RED));
    const s2d_filter_desc material = s2d_filter_material(made.materials[0], 0);
    assert_ok(s2d_node_set_filters(all.nodes[1], &table, 1) && s2d_node_set_filters(all.nodes[2], &material, 1));
    assert_ok(s2d_camera_set_filters(all.cameras[0], &table, 1) &&
              s2d_camera_set_filters(all.cameras[1], &material, 1));
    for (size_t i = 1; i < all.count + 2; i++)
        for (size_t row = list_rows(&all, i, rows); row-- > 0;)
            if (rows[row].desc->read_only)
                assert_false(s2d_binding_set(rows[row], s2d_binding_get(rows[row])));
            else
                try_row(rows[row], met, &all, &made);
    *mark_of(met, s2d_camera_bind(all.cameras[0], "ambient-light.a")) = true; /* which is ignored */
    const s2d_node skeleton = s2d_skeleton_create(all.nodes[0], made.armatures[0]);
    *mark_of(met, s2d_node_bind(skeleton, "nested-animations.0.animation")) = true; /* which "de" is not */
    check_all_passed(met, "never read back a new value");
    free(met);
    s2d_scene_destroy(all.scene);
}

static s2d_variant in_copy(s2d_variant value, const objects *from, const objects *to) {
    for (size_t i = 0; i < from->count && value.type == S2D_VARIANT_NODE; i++)
        if (s2d_node_equal(value.node, from->nodes[i]))
            return (s2d_variant){S2D_VARIANT_NODE, .node = to->nodes[i]};
    return value;
}

static void copy_row(s2d_binding row, s2d_binding copy, const objects *from, const objects *to) {
    s2d_variant value = in_copy(s2d_binding_get(row), from, to);
    max_align_t record[64];
    if (value.type == S2D_VARIANT_RECORD && value.record) {
        memset(record, 0, sizeof record);
        for (const s2d_property_desc *member = row.desc->members; member < row.desc->members + row.desc->member_count;
             member++)
            assert_ok(s2d_variant_write(member, record, in_copy(s2d_variant_read(member, value.record), from, to)));
        value.record = record;
    }
    assert_ok(s2d_binding_set(copy, value));
}

/* What a layout works out stays at 0, as it does for a game that sets it. */
static bool is_always_copied(s2d_binding row) {
    return !row.desc->read_only && !row.desc->transient && strcmp(row.desc->name, "size") != 0 &&
           strcmp(row.desc->name, "frame") != 0;
}

static objects rebuild(const objects *from, bool all_rows, tally *met) {
    objects to = {s2d_scene_create(&(s2d_scene_desc){.assets = s2d_scene_assets(from->scene)}), .count = from->count};
    to.nodes[0] = s2d_scene_root(to.scene);
    to.cameras[0] = s2d_scene_camera(to.scene);
    to.cameras[1] = s2d_camera_create(to.scene, NULL);
    assert_ok(s2d_scene_set_target(to.scene, SIDE, SIDE, 1));
    for (size_t i = 1; i < from->count; i++) {
        const s2d_variant parent = {S2D_VARIANT_NODE, .node = s2d_node_get_parent(from->nodes[i])};
        const char *kind = s2d_node_get_kind(from->nodes[i])->name;
        assert_ok((to.nodes[i] = s2d_node_create_by_name(in_copy(parent, from, &to).node, kind)).scene);
    }
    s2d_binding rows[MOST_ROWS], copies[MOST_ROWS];
    for (size_t i = 0; i < from->count + 2; i++) {
        const size_t count = list_rows(from, i, rows);
        assert_int_equal(list_rows(&to, i, copies), count);
        for (size_t row = 0; row < count; row++) {
            const bool saves = s2d_binding_should_save(rows[row]);
            *mark_of(met, rows[row]) |= saves || rows[row].desc->read_only || rows[row].desc->transient;
            if (saves || (all_rows && is_always_copied(rows[row])))
                copy_row(rows[row], copies[row], from, &to);
        }
    }
    return to;
}

static void check_same_rows(const objects *one, const objects *other) {
    s2d_binding rows[MOST_ROWS], copies[MOST_ROWS];
    char text[2][1024];
    for (size_t i = 0; i < one->count + 2; i++) {
        list_rows(other, i, copies);
        for (size_t row = list_rows(one, i, rows); row-- > 0;) {
            const s2d_property_desc *desc = rows[row].desc;
            const bool saves = s2d_binding_should_save(rows[row]);
            const s2d_variant value = s2d_binding_get(rows[row]), copy = s2d_binding_get(copies[row]);
            s2d_variant_format(desc, value, text[0], sizeof text[0]);
            s2d_variant_format(desc, copy, text[1], sizeof text[1]);
            /* A pin has a node in it, which differs by its scene. */
            const bool same = s2d_variant_equal(desc, in_copy(value, one, other), copy) || !strcmp(desc->name, "pin");
            if (saves != s2d_binding_should_save(copies[row]) || (saves && !same))
                fail_msg("%s of object %zu is %s, but its copy's is %s", desc->name, i, text[0], text[1]);
        }
    }
}

static void check_same_pictures(s2d_scene *scene, s2d_scene *copy) {
    for (int frame = 0; frame < 2; frame++) {
        s2d_image *expected = picture_draw(scene, SIDE, SIDE, BLACK), *actual = picture_draw(copy, SIDE, SIDE, BLACK);
        assert_same_picture(actual, expected, 0);
        s2d_image_destroy(expected);
        s2d_image_destroy(actual);
        s2d_scene_update(scene, 0.45F);
        s2d_scene_update(copy, 0.45F);
    }
}

static void check_rebuilding(stage *s, bool all_rows, bool laid_out) {
    const art made = make_art(s->assets);
    const objects all = every_kind(s->assets, &made);
    tally *met = calloc(1, sizeof *met);
    assert_ok(!laid_out || s2d_scene_update_layout(all.scene));
    const objects copy = rebuild(&all, all_rows, met);
    if (!all_rows)
        check_same_rows(&all, &copy);
    check_same_pictures(all.scene, copy.scene);
    if (!all_rows)
        check_same_rows(&all, &copy);

    /* Either would leave nothing to see. */
    *mark_of(met, s2d_camera_bind(all.cameras[0], "enabled")) = true;
    *mark_of(met, s2d_camera_bind(all.cameras[0], "render-target")) = true;
    check_all_passed(met, "has its initial value all over every_kind.c");
    free(met);
    s2d_scene_destroy(all.scene);
    s2d_scene_destroy(copy.scene);
}

void the_rows_to_save_rebuild_the_picture(void **state) {
    check_rebuilding(*state, false, false);
    check_rebuilding(*state, false, true);
}

void all_rows_rebuild_the_picture(void **state) {
    check_rebuilding(*state, true, true);
}

void a_new_node_has_the_initial_values_and_nothing_to_save(void **state) {
    stage *s = *state;
    const char *kinds[MOST_NODES];
    objects all = {s->scene, .count = s2d_list_kinds(kinds, MOST_NODES),
                   .cameras = {s2d_camera_create(s->scene, NULL)}};
    s2d_binding rows[MOST_ROWS];
    for (size_t i = 0; i < all.count; i++) {
        assert_ok((all.nodes[i] = s2d_node_create_by_name(s->root, kinds[i])).scene);
        assert_string_equal(s2d_node_get_kind(all.nodes[i])->name, kinds[i]);
    }
    for (size_t i = 0; i < all.count + 1; i++) {
        for (size_t row = list_rows(&all, i, rows); row-- > 0;) {
            const char *name = rows[row].desc->name;
            const s2d_binding found =
                i < all.count ? s2d_node_bind(all.nodes[i], name) : s2d_camera_bind(all.cameras[0], name);
            if (found.desc != rows[row].desc || s2d_binding_should_save(found))
                fail_msg("%s of object %zu is there twice, or is to be saved", name, i);
        }
    }
    assert_ok(s2d_scene_update_layout(s->scene));
    s2d_image_destroy(picture_draw(s->scene, 16, 16, BLACK));
}

void a_failed_allocation_leaves_a_row_as_it_was(void **state) {
    stage *s = *state;
    const art made = make_art(s->assets);
    const objects all = every_kind(s->assets, &made);
    s2d_binding rows[MOST_ROWS];
    char before[2048], after[2048];
    for (size_t i = 1; i < all.count; i++) {
        const s2d_node node = s2d_node_create_by_name(all.nodes[0], s2d_node_get_kind(all.nodes[i])->name);
        for (size_t row = 0, count = list_rows(&all, i, rows); row < count; row++) {
            s2d_binding copy = rows[row];
            copy.node = node;
            bool done = !s2d_binding_should_save(rows[row]);
            for (size_t spared = 0; !done; spared++) {
                assert_in_range(spared, 0, 200);
                s2d_node_dump(node, before, sizeof before);
                s->heap.fail_at = s->heap.requests + spared + 1;
                const s2d_variant value = s2d_binding_get(rows[row]);
                done = value.type && s2d_binding_set(copy, value);
                s->heap.fail_at = 0;
                s2d_node_dump(node, after, sizeof after);
                if (!done) {
                    assert_error_has("memory");
                    assert_string_equal(after, before);
                }
            }
        }
    }
    s2d_scene_destroy(all.scene);
}
