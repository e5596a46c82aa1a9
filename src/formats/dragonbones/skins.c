/* Skins and their displays. A slot's keys choose a display by its number, so those of one number get one name. */
#include "formats/dragonbones/reader.h"

#include "base/geometry.h"

#include <stdio.h>

enum { DEEPEST = 16, ELLIPSE_POINTS = 24 };

/* A display on its way to being an attachment. */
typedef struct display {
    const s2d_element *element;
    db_slot *slot;
    size_t index;
    const char *name; /* as written */
    s2d_attachment_desc desc;
} display;

static size_t choice_of(const s2d_element *element, const char *field, const char *const *words, size_t count) {
    const s2d_element *type = s2d_element_field(element, field);
    size_t i = 0;
    while (type && i < count &&
           !(type->type == S2D_ELEMENT_NUMBER ? type->number == (double)i : s2d_db_is_word(type->text, words[i]))) {
        i++;
    }
    return i;
}

db_display_type s2d_db_type_of(const s2d_element *element) {
    static const char *const types[] = {"image", "armature", "mesh", "boundingbox"};
    return (db_display_type)choice_of(element, "type", types, S2D_COUNT_OF(types));
}

bool s2d_db_path_of(const s2d_element *element, const char **path) {
    *path = "";
    return s2d_field_text(element, "path", path) && ((*path)[0] || s2d_field_text(element, "name", path));
}

static const char *numbered(db_reader *r, const char *name, size_t number) {
    char suffix[24];
    (void)snprintf(suffix, sizeof suffix, "#%zu", number);
    return s2d_db_join(r, name[0] ? name : "display", suffix);
}

static bool read_points(db_reader *r, const s2d_element *element, const char *name, const s2d_affine *transform,
                        const s2d_vec2 **points, size_t *count) {
    db_numbers numbers;
    if (!s2d_field_require(element, name) || !s2d_db_numbers(r, element, name, &numbers)) {
        return false;
    }
    if (numbers.count % 2 != 0 || numbers.count / 2 > UINT16_MAX + 1 || (*count && numbers.count != 2 * *count)) {
        return s2d_element_fail(s2d_element_field(element, name),
                                "expected two numbers for each vertex, of at most 65536");
    }
    s2d_vec2 *all = s2d_db_allocate(r, numbers.count / 2, sizeof *all);
    for (size_t i = 0; all && i < numbers.count / 2; i++) {
        all[i] = s2d_transform_point(transform, numbers.items[2 * i], numbers.items[2 * i + 1]);
    }
    *points = all;
    *count = numbers.count / 2;
    return all != NULL;
}

/* ---- Meshes ---- */

/* By the nest's bones: where each was as the mesh was bound, or NULL. */
static const s2d_affine **read_bind_poses(db_reader *r, const s2d_element *element) {
    db_numbers poses;
    if (!s2d_field_require(element, "bonePose") || !s2d_db_numbers(r, element, "bonePose", &poses)) {
        return NULL;
    }
    const s2d_affine **by_bone = (const s2d_affine **)s2d_db_allocate(r, r->nest->bone_count, sizeof *by_bone);
    s2d_affine *binds = by_bone ? s2d_db_allocate(r, poses.count / 7, sizeof *binds) : NULL;
    for (size_t i = 0; binds && i < poses.count; i += 7) {
        const float *at = poses.items + i;
        if (poses.count - i < 7 || !s2d_db_is_index(at[0], r->nest->bone_count)) {
            s2d_element_fail(s2d_element_field(element, "bonePose"), "expected a bone and a matrix at number %zu", i);
            return NULL;
        }
        binds[i / 7] = (s2d_affine){at[1], -at[2], -at[3], at[4], at[5], -at[6]};
        by_bone[(size_t)at[0]] = &binds[i / 7];
    }
    return binds ? by_bone : NULL;
}

static bool read_weights(db_reader *r, const s2d_element *element, db_numbers numbers, s2d_attachment_desc *desc) {
    const s2d_affine **binds = read_bind_poses(r, element);
    s2d_vertex_weight *weights = binds ? s2d_db_allocate(r, numbers.count / 2, sizeof *weights) : NULL;
    const s2d_element *place = s2d_element_field(element, "weights");
    desc->weights = weights;
    for (size_t vertex = 0, at = 0; weights && vertex < desc->vertex_count; vertex++) {
        if (at == numbers.count || !s2d_db_is_index(numbers.items[at], (numbers.count - at + 1) / 2)) {
            return s2d_element_fail(place, "the weights of vertex %zu are cut short", vertex);
        }
        for (size_t left = (size_t)numbers.items[at++]; left > 0; left--, at += 2) {
            if (!s2d_db_is_index(numbers.items[at], r->nest->bone_count) || !binds[(size_t)numbers.items[at]]) {
                return s2d_element_fail(place, "vertex %zu has bone %g, which \"bonePose\" lacks", vertex,
                                        numbers.items[at]);
            }
            const size_t bone = (size_t)numbers.items[at];
            weights[desc->weight_count++] =
                (s2d_vertex_weight){vertex, r->out->bones.items[r->nest->first_bone + bone].name,
                                    s2d_max(numbers.items[at + 1], 0), binds[bone]};
        }
    }
    return weights != NULL;
}

static bool read_geometry(db_reader *r, db_mesh *mesh, s2d_attachment_desc *desc) {
    const s2d_element *element = mesh->element;
    db_numbers triangles, weights;
    float pose[] = {1, 0, 0, 1, 0, 0};
    if (!s2d_db_numbers(r, element, "weights", &weights) || !s2d_field_require(element, "triangles") ||
        !s2d_db_numbers(r, element, "triangles", &triangles) ||
        (weights.count > 0 && !s2d_element_floats(s2d_element_field(element, "slotPose"), pose, S2D_COUNT_OF(pose)))) {
        return false;
    }
    mesh->slot_pose = (s2d_affine){pose[0], -pose[1], pose[2], -pose[3], pose[4], -pose[5]};
    uint16_t *indices = s2d_db_allocate(r, triangles.count, sizeof *indices);
    if (!indices || !read_points(r, element, "vertices", &mesh->slot_pose, &desc->vertices, &desc->vertex_count) ||
        !read_points(r, element, "uvs", &S2D_IDENTITY, &desc->uvs, &(size_t){desc->vertex_count})) {
        return false;
    }
    for (size_t i = 0; i < triangles.count; i++) {
        if (triangles.count % 3 != 0 || !s2d_db_is_index(triangles.items[i], desc->vertex_count)) {
            return s2d_element_fail(s2d_element_field(element, "triangles"),
                                    "expected three of the %zu vertices for each triangle", desc->vertex_count);
        }
        indices[i] = (uint16_t)triangles.items[i];
    }
    desc->indices = indices;
    desc->index_count = triangles.count;
    desc->image = desc->vertex_count > 0 ? desc->image : NULL;
    desc->pose = weights.count > 0 ? (s2d_bone_pose){0} : desc->pose;
    return weights.count == 0 || read_weights(r, element, weights, desc);
}

static bool read_mesh(db_reader *r, display *d, const char *skin) {
    db_mesh *mesh = s2d_db_allocate(r, 1, sizeof *mesh);
    if (!mesh) {
        return false;
    }
    *mesh = (db_mesh){d->element, d->slot, r->out->attachments.count, .next = r->meshes};
    r->meshes = mesh;
    const db_name in_slot = {DB_MESH, {d->slot->name, skin, d->name}},
                  anywhere = {DB_SHARED, {r->nest->prefix, skin, d->name}};
    void *known = NULL;
    if (!s2d_db_find(r, in_slot, &known) || (!known && !s2d_db_remember(r, in_slot, mesh))) {
        return false;
    }
    return s2d_element_field(d->element, "share") ||
           (read_geometry(r, mesh, &d->desc) && s2d_db_find(r, anywhere, &known) &&
            (known || s2d_db_remember(r, anywhere, mesh)));
}

static bool share_mesh(db_reader *r, db_mesh *mesh) {
    const char *name = "", *skin = "";
    bool inherits = true;
    void *found = NULL;
    if (!s2d_field_text(mesh->element, "share", &name) || !s2d_field_text(mesh->element, "skin", &skin) ||
        !s2d_field_bool(mesh->element, "inheritFFD", &inherits) ||
        !s2d_field_bool(mesh->element, "inheritDeform", &inherits) ||
        !s2d_db_find(r, (db_name){DB_SHARED, {r->nest->prefix, s2d_db_skin_name(r, skin), name}}, &found)) {
        return false;
    }
    db_mesh *source = found;
    if (!source) {
        return s2d_element_fail(s2d_element_field(mesh->element, "share"), "there is no mesh \"%.100s\"", name);
    }
    s2d_attachment_desc *desc = &r->out->attachments.items[mesh->attachment];
    const s2d_attachment_desc own = *desc;
    *desc = r->out->attachments.items[source->attachment];
    desc->slot = own.slot;
    desc->name = own.name;
    desc->skin = own.skin;
    desc->image = desc->vertex_count > 0 ? own.image : NULL;
    desc->pose = desc->weight_count > 0 ? desc->pose : own.pose;
    mesh->slot_pose = source->slot_pose;
    if (inherits && source->slot == mesh->slot) {
        mesh->next_deformed = source->next_deformed;
        source->next_deformed = mesh;
    }
    return true;
}

/* ---- The other displays ---- */

static bool read_picture(db_reader *r, display *d) {
    const s2d_element *given = s2d_element_field(d->element, "pivot");
    s2d_vec2 *pivot = s2d_db_allocate(r, 1, sizeof *pivot);
    if (!pivot || !s2d_field_float(given, "x", &pivot->x) || !s2d_field_float(given, "y", &pivot->y)) {
        return false;
    }
    *pivot = given ? (s2d_vec2){pivot->x, 1 - pivot->y} : (s2d_vec2){0.5F, 0.5F};
    d->desc.pivot = pivot;
    return true;
}

static bool read_box(db_reader *r, display *d) {
    static const char *const shapes[] = {"rectangle", "ellipse", "polygon"};
    const size_t shape = choice_of(d->element, "subType", shapes, S2D_COUNT_OF(shapes));
    if (shape >= 2) {
        return read_points(r, d->element, "vertices", &(s2d_affine){1, 0, 0, -1, 0, 0}, &d->desc.vertices,
                           &d->desc.vertex_count);
    }
    const size_t count = d->desc.vertex_count = shape == 0 ? 4 : ELLIPSE_POINTS;
    s2d_vec2 size = {0, 0}, *points = s2d_db_allocate(r, count, sizeof *points);
    if (!points || !s2d_field_float(d->element, "width", &size.x) || !s2d_field_float(d->element, "height", &size.y)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const float angle = (float)(S2D_RADIANS_PER_DEGREE * 360 * (double)i / ELLIPSE_POINTS);
        const s2d_vec2 unit =
            shape == 0 ? (s2d_vec2){i == 1 || i == 2 ? 1 : -1, i < 2 ? 1 : -1} : (s2d_vec2){sinf(angle), cosf(angle)};
        points[i] = (s2d_vec2){unit.x * size.x / 2, unit.y * size.y / 2};
    }
    d->desc.vertices = points;
    return true;
}

bool s2d_db_choose_default(db_reader *r, db_nest *nest, const char *wanted) {
    const s2d_element *first = NULL;
    const char *choices[] = {wanted, NULL, ""};
    if (!s2d_db_played(nest->armature->element, "defaultActions", &choices[1]) ||
        !s2d_db_list(nest->armature->element, "animation", &first) || !s2d_field_text(first, "name", &choices[2])) {
        return false;
    }
    for (size_t i = 0; !nest->default_animation && i < S2D_COUNT_OF(choices); i++) {
        const char *name = choices[i] && !choices[i][0] ? "default" : choices[i];
        void *found = NULL;
        if (name && !s2d_db_find(r, (db_name){DB_ANIMATION, {nest->armature->name, name}}, &found)) {
            return false;
        }
        nest->default_animation = found ? name : NULL;
    }
    return true;
}

static bool read_nested(db_reader *r, const display *d, const char *path) {
    void *armature = NULL;
    const char *played = NULL;
    if (!s2d_db_find(r, (db_name){DB_ARMATURE, {path}}, &armature) ||
        ((size_t)d->slot->display == d->index && !s2d_db_played(d->slot->element, "actions", &played)) ||
        !s2d_db_played(d->element, "actions", &played)) {
        return false;
    }
    if (!armature) {
        s2d_db_leave_out(r, d->element, "the file has no such armature");
        return true;
    }
    if (r->nest->depth == DEEPEST) {
        return s2d_element_fail(d->element, "an armature holds itself, or they nest more than %d deep", DEEPEST);
    }
    const char *prefix =
        s2d_db_join(r, ++d->slot->nests > 1 ? numbered(r, d->slot->name, d->slot->nests) : d->slot->name, ">");
    db_nest *nest = prefix ? s2d_db_allocate(r, 1, sizeof *nest) : NULL;
    if (!nest) {
        return false;
    }
    *nest = (db_nest){armature,
                      prefix,
                      .within = r->out->attachments.count + 1,
                      .depth = r->nest->depth + 1,
                      .sibling = r->nest->first_child,
                      .holder = d->slot,
                      .display = d->index};
    r->last_nest = r->last_nest->next = r->nest->first_child = nest;
    return s2d_db_choose_default(r, nest, played) &&
           s2d_db_add_bone(r, d->element,
                           (s2d_bone_desc){prefix, d->slot->bone, .pose = d->desc.pose, .holds_armature = true});
}

static bool name_display(db_reader *r, display *d) {
    const char **name = &d->slot->attachments[d->index];
    void *taken = NULL;
    for (size_t tries = 1; !*name || taken; tries++) {
        *name = tries > 1 || !d->name[0] ? numbered(r, d->name, d->index + tries - 1) : d->name;
        const db_name key = {DB_DISPLAY, {d->slot->name, *name}};
        if (!*name || !s2d_db_find(r, key, &taken) || (!taken && !s2d_db_remember(r, key, d->slot))) {
            return false;
        }
    }
    d->desc.name = *name;
    if ((size_t)d->slot->display == d->index) {
        r->out->slots.items[d->slot->index].attachment = *name;
    }
    return true;
}

static bool read_display(db_reader *r, display *d, const char *skin) {
    const db_display_type type = s2d_db_type_of(d->element);
    const char *path = "";
    if (!s2d_field_text(d->element, "name", &d->name) || !s2d_db_path_of(d->element, &path) ||
        !s2d_db_setup_pose(d->element, &d->desc.pose) || !name_display(r, d)) {
        return false;
    }
    if (type == DB_DISPLAY_OTHER) {
        s2d_db_leave_out(r, d->element, "DragonBones 5.5 has no such type of display");
    }
    d->desc.image = type == DB_DISPLAY_IMAGE || type == DB_DISPLAY_MESH ? path : NULL;
    const bool read = type == DB_DISPLAY_IMAGE      ? read_picture(r, d)
                      : type == DB_DISPLAY_MESH     ? read_mesh(r, d, skin)
                      : type == DB_DISPLAY_ARMATURE ? read_nested(r, d, path)
                                                    : type != DB_DISPLAY_BOX || read_box(r, d);
    return read && DB_PUSH(r, &r->out->attachments, d->desc);
}

static bool read_displays(db_reader *r, const s2d_element *element, const char *skin) {
    const s2d_element *item = NULL;
    void *found = NULL;
    if (!s2d_db_find_named(r, DB_SLOT, element, "name", &found) || !s2d_db_list(element, "display", &item)) {
        return false;
    }
    db_slot *slot = found;
    if (!slot) {
        s2d_db_leave_out(r, element, "there is no such slot");
        return true;
    }
    if (item && item->parent->count > slot->display_count) {
        const char **names = (const char **)s2d_db_allocate(r, item->parent->count, sizeof *names);
        for (size_t i = 0; names && i < slot->display_count; i++) {
            names[i] = slot->attachments[i];
        }
        slot->attachments = names;
        slot->display_count = item->parent->count;
    }
    bool read = !item || slot->attachments;
    for (size_t index = 0; read && item; item = item->next, index++) {
        display d = {item, slot, index, "", {.slot = slot->name, .skin = skin}};
        read = item->type == S2D_ELEMENT_NULL || read_display(r, &d, skin);
    }
    return read;
}

static bool read_skin(db_reader *r, const s2d_element *skin) {
    const s2d_element *slot = NULL;
    const char *name = "";
    bool read = s2d_field_text(skin, "name", &name) && s2d_db_list(skin, "slot", &slot);
    const size_t before = r->out->attachments.count;
    const char *own = s2d_db_skin_name(r, name);
    for (; read && slot; slot = slot->next) {
        read = read_displays(r, slot, own);
    }
    /* A skin exists by its attachments, so one that has none under its own name gets a blank. */
    const bool is_absent =
        name[0] && strcmp(name, "default") != 0 && (own != name || before == r->out->attachments.count);
    return read && (!is_absent || r->nest->slot_count == 0 ||
                    DB_PUSH(r, &r->out->attachments,
                            (s2d_attachment_desc){r->out->slots.items[r->nest->first_slot].name, "", .skin = name}));
}

bool s2d_db_read_skins(db_reader *r) {
    const s2d_element *first = NULL;
    bool read = s2d_db_list(r->nest->armature->element, "skin", &first);
    const s2d_element *chief = first;
    for (const s2d_element *skin = first; read && skin; skin = skin->next) {
        const char *name = "";
        read = s2d_field_text(skin, "name", &name);
        chief = !name[0] || strcmp(name, "default") == 0 ? skin : chief;
    }
    r->default_skin = "";
    r->meshes = NULL;
    /* The default one is first, as it names the attachments. */
    read = read && (!chief || (s2d_field_text(chief, "name", &r->default_skin) && read_skin(r, chief)));
    for (const s2d_element *skin = first; read && skin; skin = skin->next) {
        read = skin == chief || read_skin(r, skin);
    }
    for (db_mesh *mesh = r->meshes; read && mesh; mesh = mesh->next) {
        read = !s2d_element_field(mesh->element, "share") || share_mesh(r, mesh);
    }
    return read;
}
