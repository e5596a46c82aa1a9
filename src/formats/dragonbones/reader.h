/* What the parts of the reader share. The file's y runs down, and is turned over as it is read. */
#ifndef S2D_FORMATS_DRAGONBONES_READER_H
#define S2D_FORMATS_DRAGONBONES_READER_H

#include "base/string_map.h"
#include "formats/dragonbones/dragonbones.h"

#include <math.h>
#include <string.h>

/* An armature of the file. */
typedef struct db_armature {
    const s2d_element *element;
    const char *name;
    bool is_held;
} db_armature;

/* One use of an armature: the outermost, or one that a slot shows. */
typedef struct db_nest {
    db_armature *armature;
    const char *prefix; /* of its names. It is also the name of the bone that it stands on */
    const char *default_animation;
    size_t within;
    int depth;
    size_t first_bone, bone_count, first_slot, slot_count;
    struct db_nest *next; /* in the order in which they are read */
    struct db_nest *first_child, *sibling;
    const struct db_slot *holder;
    size_t display;
} db_nest;

typedef struct db_slot {
    const s2d_element *element;
    size_t index;
    const char *name, *bone;
    int display;              /* in the setup pose */
    const char **attachments; /* by display: its name in every skin, or NULL */
    size_t display_count, nests;
} db_slot;

typedef struct db_mesh {
    const s2d_element *element;
    const db_slot *slot;
    size_t attachment;
    s2d_affine slot_pose;          /* from its vertices as written. Its deformations go through this too */
    struct db_mesh *next;          /* of the nest */
    struct db_mesh *next_deformed; /* that shares its vertices and its deformations */
} db_mesh;

typedef enum db_kind {
    DB_ARMATURE = 'a',
    DB_ANIMATION = 'n',
    DB_BONE = 'b',
    DB_SLOT = 's',
    DB_IK = 'i',
    DB_DISPLAY = 'd',
    DB_MESH = 'm',
    DB_SHARED = 'h'
} db_kind;

typedef struct db_reader {
    const s2d_hooks *hooks;
    s2d_dragonbones *out;
    const char *path;
    size_t bytes;
    float frame_rate;
    s2d_string_map known; /* everything that has a name */
    db_nest *nest, *last_nest;
    const char *default_skin; /* of that nest */
    db_mesh *meshes;
    int warnings;
} db_reader;

/* Zeroed. These count against the limit, which so bounds the time that is taken too. */
bool s2d_db_spend(db_reader *r, size_t count, size_t size);
void *s2d_db_allocate(db_reader *r, size_t count, size_t size);
/* NULL if memory fails. */
const char *s2d_db_join(db_reader *r, const char *first, const char *second);

/* Appends to one of the result's arrays. */
#define DB_PUSH(r, array, ...)                                                                                         \
    (s2d_db_spend(r, 1, sizeof *(array)->items) &&                                                                     \
     (S2D_PUSH(&(r)->out->arena.allocator, array, __VA_ARGS__) || s2d_fail_within((r)->path)))

/* A thing goes by up to three names. It is NULL if there is none, and the call is false only if memory fails. */
typedef struct db_name {
    db_kind kind;
    const char *parts[3];
} db_name;

bool s2d_db_find(db_reader *r, db_name name, void **thing);
bool s2d_db_remember(db_reader *r, db_name name, void *thing);
/* Of the current nest, by the text in a field. For a bone or a constraint, it is the full name. */
bool s2d_db_find_named(db_reader *r, db_kind kind, const s2d_element *element, const char *field, void **thing);
/* Only the first few are logged. */
void s2d_db_leave_out(db_reader *r, const s2d_element *element, const char *why);

/* The first item of an array of objects, which may be absent or empty. */
bool s2d_db_list(const s2d_element *element, const char *name, const s2d_element **first);

typedef struct db_numbers {
    float *items;
    size_t count;
} db_numbers;

/* An array of numbers, likewise. */
bool s2d_db_numbers(db_reader *r, const s2d_element *element, const char *name, db_numbers *numbers);

static inline bool s2d_db_is_index(float number, size_t count) {
    return number >= 0 && number < (float)count && number == floorf(number);
}

/* From above -180 to 180. */
float s2d_db_normalize(float degrees);
/* A "transform". Its scale may be zero. */
bool s2d_db_transform(const s2d_element *element, s2d_bone_pose *pose);
/* The same, for a desc. */
bool s2d_db_setup_pose(const s2d_element *element, s2d_bone_pose *pose);
bool s2d_db_color(const s2d_element *transform, s2d_color *color, s2d_color *dark);
/* The animation of the last "gotoAndPlay" in a list of actions, if there is one. */
bool s2d_db_played(const s2d_element *element, const char *name, const char **animation);

/* In any letter case. */
bool s2d_db_is_word(const char *text, const char *lower_case_word);

/* As the format numbers them. */
typedef enum db_display_type {
    DB_DISPLAY_IMAGE,
    DB_DISPLAY_ARMATURE,
    DB_DISPLAY_MESH,
    DB_DISPLAY_BOX,
    DB_DISPLAY_OTHER
} db_display_type;

db_display_type s2d_db_type_of(const s2d_element *element);
/* The image or the armature that it shows. */
bool s2d_db_path_of(const s2d_element *display, const char **path);
/* Sets what a nest plays by itself: `wanted`, which may be NULL, if it has that. */
bool s2d_db_choose_default(db_reader *r, db_nest *nest, const char *wanted);
/* The name of a skin in the result, where "" is the default one. */
static inline const char *s2d_db_skin_name(const db_reader *r, const char *name) {
    return !name[0] || strcmp(name, r->default_skin) == 0 ? "default" : name;
}

bool s2d_db_add_bone(db_reader *r, const s2d_element *element, s2d_bone_desc bone);
bool s2d_db_read_skins(db_reader *r);
bool s2d_db_read_animations(db_reader *r);

#endif
