/* The file as a whole, and each armature's bones, constraints and slots. */
#include "formats/dragonbones/reader.h"

#include "base/nearest_name.h"
#include "formats/number.h"

#include <string.h>

const s2d_document_format s2d_dragonbones_format = {
    .limits = (const s2d_document_limit[]){
        {.what = "armatures", .parent = "armature", .most = S2D_MAX_ARMATURE_ITEMS},
        {.what = "bones", .parent = "bone", .most = S2D_MAX_ARMATURE_ITEMS, .in_each = true},
        {.what = "slots", .parent = "slot", .most = S2D_MAX_ARMATURE_ITEMS, .in_each = true},
        {.what = "animations", .parent = "animation", .most = S2D_MAX_ARMATURE_ITEMS, .in_each = true},
        {0}}};

static bool has_room(const s2d_element *element, size_t count, const char *what) {
    return count < S2D_MAX_ARMATURE_ITEMS ||
           s2d_element_fail(element, "the armature has more than %d %s, which is the limit", S2D_MAX_ARMATURE_ITEMS,
                            what);
}

/* Writes its name with the nest's prefix. It is remembered as `thing`, or else as that name. */
static bool add_name(db_reader *r, db_kind kind, const s2d_element *element, void *thing, const char **full) {
    const char *name = "";
    void *known = NULL;
    if (!s2d_field_text(element, "name", &name) || !s2d_db_find_named(r, kind, element, "name", &known)) {
        return false;
    }
    if (known || !name[0]) {
        return s2d_element_fail(element, known ? "the name \"%.100s\" is used twice" : "it has no name%s", name);
    }
    *full = s2d_db_join(r, r->nest->prefix, name);
    return *full && s2d_db_remember(r, (db_name){kind, {r->nest->prefix, name}}, thing ? thing : (void *)*full);
}

static bool require_bone(db_reader *r, const s2d_element *element, const char *field, const char **bone) {
    void *found = NULL;
    if (!s2d_field_require(element, field) || !s2d_db_find_named(r, DB_BONE, element, field, &found)) {
        return false;
    }
    const s2d_element *name = s2d_element_field(element, field);
    *bone = found;
    return found || s2d_element_fail(name, "there is no bone \"%.100s\"", name->text);
}

bool s2d_db_add_bone(db_reader *r, const s2d_element *element, s2d_bone_desc bone) {
    return has_room(element, r->out->bones.count, "bones") && DB_PUSH(r, &r->out->bones, bone);
}

static bool read_bone(db_reader *r, const s2d_element *element) {
    s2d_bone_desc bone = {0};
    bool inherits[] = {true, true, true, true};
    const s2d_element *type = s2d_element_field(element, "type");
    if (type && (strcmp(type->text, "surface") == 0 || (type->type == S2D_ELEMENT_NUMBER && type->number == 1))) {
        return s2d_element_fail(type, "surfaces came after DragonBones 5.5, and cannot be read");
    }
    if (!add_name(r, DB_BONE, element, NULL, &bone.name) || !s2d_db_setup_pose(element, &bone.pose) ||
        !s2d_field_float(element, "length", &bone.length) ||
        !s2d_field_bool(element, "inheritTranslation", &inherits[0]) ||
        !s2d_field_bool(element, "inheritRotation", &inherits[1]) ||
        !s2d_field_bool(element, "inheritScale", &inherits[2]) ||
        !s2d_field_bool(element, "inheritReflection", &inherits[3])) {
        return false;
    }
    bone.ignores_position = !inherits[0];
    bone.ignores_rotation = !inherits[1];
    bone.ignores_scale = !inherits[2];
    bone.ignores_reflection = !inherits[3];
    return s2d_db_add_bone(r, element, bone);
}

static bool read_bones(db_reader *r, const s2d_element *armature) {
    db_nest *nest = r->nest;
    const s2d_element *first = NULL;
    bool read = s2d_db_list(armature, "bone", &first);
    nest->first_bone = r->out->bones.count;
    for (const s2d_element *element = first; read && element; element = element->next) {
        read = read_bone(r, element);
    }
    nest->bone_count = r->out->bones.count - nest->first_bone;
    size_t index = nest->first_bone;
    for (const s2d_element *element = first; read && element; element = element->next) {
        s2d_bone_desc *bone = &r->out->bones.items[index++];
        const char *parent = "";
        read = s2d_field_text(element, "parent", &parent) &&
               (!parent[0] || require_bone(r, element, "parent", &bone->parent));
        bone->parent = !parent[0] && nest->depth > 0 ? nest->prefix : bone->parent;
    }
    return read;
}

static bool read_ik(db_reader *r, const s2d_element *element) {
    s2d_ik_desc ik = {0};
    bool clockwise = true;
    float weight = 1, chain = 0;
    if (!has_room(element, r->out->ik.count, "IK constraints") || !require_bone(r, element, "bone", &ik.bone) ||
        !require_bone(r, element, "target", &ik.target) || !s2d_field_bool(element, "bendPositive", &clockwise) ||
        !s2d_field_float(element, "weight", &weight) || !s2d_field_float(element, "chain", &chain) ||
        (s2d_element_field(element, "name") && !add_name(r, DB_IK, element, NULL, &ik.name))) {
        return false;
    }
    ik.with_parent = chain > 0;
    ik.counterclockwise = !clockwise;
    ik.slack = weight < 0 ? 1 : weight > 1 ? 0 : 1 - weight;
    return DB_PUSH(r, &r->out->ik, ik);
}

static bool read_blend(db_reader *r, const s2d_element *slot, s2d_blend *blend) {
    /* In the order of the format's numbers for them. */
    static const struct {
        const char *name;
        int blend;
    } modes[] = {{"normal", S2D_BLEND_NORMAL},
                 {"add", S2D_BLEND_ADDITIVE},
                 {"alpha", -1},
                 {"darken", S2D_BLEND_DARKEN},
                 {"difference", S2D_BLEND_DIFFERENCE},
                 {"erase", -1},
                 {"hardlight", S2D_BLEND_HARD_LIGHT},
                 {"invert", -1},
                 {"layer", S2D_BLEND_NORMAL},
                 {"lighten", S2D_BLEND_LIGHTEN},
                 {"multiply", S2D_BLEND_MULTIPLY},
                 {"overlay", S2D_BLEND_OVERLAY},
                 {"screen", S2D_BLEND_SCREEN},
                 {"subtract", -1}};
    const s2d_element *mode = s2d_element_field(slot, "blendMode");
    if (!mode || (mode->type == S2D_ELEMENT_STRING && !mode->text[0])) {
        return true;
    }
    for (size_t i = 0; i < S2D_COUNT_OF(modes); i++) {
        if (modes[i].blend >= 0 && (mode->type == S2D_ELEMENT_NUMBER ? mode->number == (double)i
                                                                     : s2d_db_is_word(mode->text, modes[i].name))) {
            *blend = (s2d_blend)modes[i].blend;
            return true;
        }
    }
    s2d_db_leave_out(r, mode, "there is no such blend mode here, so the slot blends normally");
    return true;
}

static bool read_slot(db_reader *r, const s2d_element *element) {
    db_slot *slot = s2d_db_allocate(r, 1, sizeof *slot);
    s2d_color *color = slot ? s2d_db_allocate(r, 1, sizeof *color) : NULL;
    s2d_slot_desc desc = {.attachment = "", .color = color, .within = r->nest->within};
    if (!color || !has_room(element, r->out->slots.count, "slots") ||
        !add_name(r, DB_SLOT, element, slot, &desc.name) || !require_bone(r, element, "parent", &desc.bone) ||
        !s2d_field_int(element, "displayIndex", INT16_MIN, INT16_MAX, &slot->display) ||
        !s2d_db_color(s2d_element_field(element, "color"), color, &desc.dark) || !read_blend(r, element, &desc.blend)) {
        return false;
    }
    *slot = (db_slot){element, r->out->slots.count, desc.name, desc.bone, .display = slot->display};
    return DB_PUSH(r, &r->out->slots, desc);
}

static bool read_each(db_reader *r, const s2d_element *owner, const char *name,
                      bool (*read_one)(db_reader *, const s2d_element *)) {
    const s2d_element *element = NULL;
    bool read = s2d_db_list(owner, name, &element);
    for (; read && element; element = element->next) {
        read = read_one(r, element);
    }
    return read;
}

static bool read_nest(db_reader *r) {
    const s2d_element *armature = r->nest->armature->element, *paths = s2d_element_field(armature, "path");
    if (paths && paths->count > 0) {
        s2d_db_leave_out(r, paths, "path constraints came after DragonBones 5.5");
    }
    r->nest->first_slot = r->out->slots.count;
    const bool read =
        read_bones(r, armature) && read_each(r, armature, "ik", read_ik) && read_each(r, armature, "slot", read_slot);
    r->nest->slot_count = r->out->slots.count - r->nest->first_slot;
    return read && s2d_db_read_skins(r) && s2d_db_read_animations(r);
}

/* ---- The file ---- */

static bool is_known_version(const s2d_element *version) {
    double number = version && version->type == S2D_ELEMENT_NUMBER ? version->number : 0;
    char start[4] = "";
    if (version && version->text[0]) {
        memcpy(start, version->text, strlen(version->text) < 3 ? strlen(version->text) : 3);
        s2d_parse_number(start, &number);
    }
    return number >= 4.5 && number <= 5.5;
}

static bool check_file(const s2d_element *root) {
    const s2d_element *version = s2d_element_field(root, "version");
    bool is_global = false;
    if (!s2d_is_dragonbones(root)) {
        return s2d_element_fail(root, "not a DragonBones skeleton: %s",
                                s2d_element_field(root, "SubTexture")
                                    ? "this is its atlas, so load the file that came with it"
                                : s2d_element_field(root, "skeleton") ? "Spine's files cannot be read"
                                                                      : "it has no \"armature\"");
    }
    if (!s2d_field_require(root, "version") || !s2d_field_bool(root, "isGlobal", &is_global)) {
        return false;
    }
    if (!is_known_version(version) && !is_known_version(s2d_element_field(root, "compatibleVersion"))) {
        return s2d_element_fail(version, "only versions 4.5 to 5.5 can be read: export it as one of those");
    }
    return !is_global || s2d_element_fail(s2d_element_field(root, "isGlobal"),
                                          "bones must be relative to their parents: export it so");
}

static bool list_armature(db_reader *r, const s2d_element *element) {
    db_armature *armature = s2d_db_allocate(r, 1, sizeof *armature);
    const s2d_element *animation = NULL;
    void *known = NULL;
    if (!armature || !has_room(element, r->out->armatures.count, "siblings")) {
        return false;
    }
    *armature = (db_armature){element, .name = ""};
    if (!s2d_field_text(element, "name", &armature->name) || !s2d_db_list(element, "animation", &animation)) {
        return false;
    }
    armature->name = armature->name[0] ? armature->name : "default";
    const db_name name = {DB_ARMATURE, {armature->name}};
    bool read = s2d_db_find(r, name, &known) &&
                (!known || s2d_element_fail(element, "the name \"%.100s\" is used twice", armature->name)) &&
                s2d_db_remember(r, name, armature) && DB_PUSH(r, &r->out->armatures, armature->name);
    for (; read && animation; animation = animation->next) {
        const char *played = "";
        read = s2d_field_text(animation, "name", &played) &&
               s2d_db_remember(r, (db_name){DB_ANIMATION, {armature->name, played[0] ? played : "default"}}, armature);
    }
    return read;
}

static bool note_held(db_reader *r, const s2d_element *display) {
    void *held = NULL;
    const char *name = "";
    const bool read = s2d_db_type_of(display) != DB_DISPLAY_ARMATURE ||
                      (s2d_db_path_of(display, &name) && s2d_db_find(r, (db_name){DB_ARMATURE, {name}}, &held));
    if (held) {
        ((db_armature *)held)->is_held = true;
    }
    return read;
}

static bool note_held_in_slot(db_reader *r, const s2d_element *slot) {
    return read_each(r, slot, "display", note_held);
}

static bool note_held_in_skin(db_reader *r, const s2d_element *skin) {
    return read_each(r, skin, "slot", note_held_in_slot);
}

static bool note_held_in_armature(db_reader *r, const s2d_element *armature) {
    return read_each(r, armature, "skin", note_held_in_skin);
}

static db_armature *choose(db_reader *r, const s2d_element *root, const char *name) {
    s2d_nearest_name nearest = {.wanted = name ? name : ""};
    db_armature *best = NULL;
    size_t most = 0;
    if (!read_each(r, root, "armature", list_armature) || !read_each(r, root, "armature", note_held_in_armature)) {
        return NULL;
    }
    for (size_t i = 0; i < r->out->armatures.count; i++) {
        void *found = NULL;
        if (!s2d_db_find(r, (db_name){DB_ARMATURE, {r->out->armatures.items[i]}}, &found)) {
            return NULL;
        }
        db_armature *armature = found;
        const s2d_element *bones = s2d_element_field(armature->element, "bone");
        const size_t rank = name ? strcmp(name, armature->name) == 0
                                 : 1 + (bones ? bones->count : 0) + (armature->is_held ? 0 : S2D_MAX_DOCUMENT_ELEMENTS);
        best = rank > most ? armature : best;
        most = rank > most ? rank : most;
        s2d_nearest_name_offer(&nearest, armature->name);
    }
    if (!best) {
        (void)(name ? s2d_fail_unknown_name(r->path, "armature", &nearest)
                    : s2d_fail(r->path, "the file has no armature"));
    }
    return best;
}

bool s2d_read_dragonbones(const s2d_hooks *hooks, const s2d_element *root, const char *name, s2d_dragonbones *result) {
    db_nest outermost = {.prefix = ""};
    db_reader r = {hooks, result, s2d_element_document(root)->path, .nest = &outermost, .last_nest = &outermost};
    outermost.armature =
        check_file(root) && s2d_field_float(root, "frameRate", &r.frame_rate) ? choose(&r, root, name) : NULL;
    bool read = outermost.armature && s2d_db_choose_default(&r, &outermost, NULL);
    for (; read && r.nest; r.nest = r.nest->next) {
        read = read_nest(&r);
    }
    s2d_string_map_free(&result->arena.allocator, &r.known);
    return read;
}

void s2d_dragonbones_free(s2d_dragonbones *file) {
    const s2d_allocator *allocator = &file->arena.allocator;
    S2D_FREE_ARRAY(allocator, &file->bones);
    S2D_FREE_ARRAY(allocator, &file->slots);
    S2D_FREE_ARRAY(allocator, &file->attachments);
    S2D_FREE_ARRAY(allocator, &file->ik);
    S2D_FREE_ARRAY(allocator, &file->animations);
    s2d_free(allocator, (void *)file->armatures.items);
    s2d_arena_free(&file->arena);
}
