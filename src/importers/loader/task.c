#include "importers/loader/task.h"

#include "base/path.h"
#include "base/pixels.h"
#include "formats/bmfont/bmfont.h"
#include "formats/dragonbones/dragonbones.h"
#include "formats/image/image_file.h"
#include "formats/ldtk/ldtk.h"
#include "formats/plist/plist.h"
#include "formats/sfnt/sfnt.h"
#include "formats/signature.h"
#include "formats/text_file.h"
#include "formats/tiled/tiled.h"

#include <string.h>

void s2d_task_fail(s2d_load_task *task) {
    const s2d_error error = s2d_error_save();
    task->failed = true;
    s2d_free(s2d_default_allocator(), task->error);
    task->error = s2d_copy_text(s2d_default_allocator(), error.message, strlen(error.message));
}

void s2d_task_free(s2d_load_task *task) {
    const s2d_allocator *heap = s2d_default_allocator();
    s2d_contents_free(&task->contents);
    S2D_FREE_ARRAY(heap, &task->named);
    S2D_FREE_ARRAY(heap, &task->warnings);
    s2d_arena_free(&task->texts);
    s2d_free(heap, task->error);
    *task = (s2d_load_task){task->path, task->role, task->premultiplied, .texts.allocator = *heap};
}

void s2d_task_read(s2d_load_task *task, const s2d_hooks *hooks) {
    s2d_file file;
    task->unreadable = !s2d_file_open_stamped(hooks, task->path, &file, &task->stamp);
    if (!task->unreadable && hooks->files.open) {
        task->contents.file = (s2d_file){
            (uint8_t *)s2d_copy_text(s2d_default_allocator(), (const char *)file.bytes, file.size), file.size};
        s2d_file_close(hooks, &file);
    } else {
        task->contents.file = file;
    }
    if (!task->contents.file.bytes) {
        (void)(task->unreadable || s2d_fail_within(task->path));
        s2d_task_fail(task);
    }
}

static bool add_named(s2d_load_task *task, s2d_named_file named) {
    if (!named.name || !named.name[0]) {
        return true;
    }
    named.name = s2d_arena_copy_text(&task->texts, named.name, strlen(named.name));
    return (named.name && S2D_PUSH(s2d_default_allocator(), &task->named, named)) || s2d_fail_within(task->path);
}

static void keep_warning(void *user, s2d_log_level level, const char *message) {
    (void)level;
    s2d_load_task *task = user;
    const char *copy =
        task->kind == S2D_FILE_OF_ATLAS ? s2d_arena_copy_text(&task->texts, message, strlen(message)) : NULL;
    (void)(copy && S2D_PUSH(s2d_default_allocator(), &task->warnings, copy));
}

/* ---- One function to a kind ---- */

static bool decode_image(s2d_load_task *task) {
    s2d_contents *contents = &task->contents;
    s2d_image *image = &contents->image;
    task->kind = S2D_FILE_OF_IMAGE;
    contents->was_premultiplied = task->premultiplied;
    if (!s2d_decode_upright_image(s2d_default_allocator(), task->path, contents->file.bytes, contents->file.size, image,
                                  &contents->turned)) {
        return false;
    }
    s2d_premultiply(image->pixels, task->premultiplied ? 0 : (size_t)image->width * (size_t)image->height);
    return true;
}

static bool decode_atlas(s2d_load_task *task, const s2d_hooks *hooks) {
    s2d_atlas_data *data = task->contents.atlas = s2d_allocate(&hooks->allocator, 1, sizeof *data);
    if (!data) {
        return s2d_fail_within(task->path);
    }
    task->kind = task->role == S2D_ROLE_SHEET ? S2D_FILE_OF_DATA : S2D_FILE_OF_ATLAS;
    *data = (s2d_atlas_data){.hooks = hooks, .arena.allocator = hooks->allocator};
    bool read = s2d_atlas_data_read(data, task->path, task->contents.file.bytes, task->contents.file.size);
    data->hooks = NULL;
    for (size_t i = 0; read && i < data->pages.count; i++) {
        s2d_page_data *page = &data->pages.items[i];
        if (page->pixels) {
            s2d_premultiply(page->pixels, (size_t)page->width * (size_t)page->height);
            page->premultiplied = true;
        }
        read = add_named(
            task, (s2d_named_file){page->image, S2D_ROLE_PAGE, page->nearest, page->mipmaps, page->premultiplied});
    }
    for (size_t i = 0; read && i < data->related.count; i++) {
        read = add_named(task, (s2d_named_file){data->related.items[i], .role = S2D_ROLE_SHEET});
    }
    return read;
}

static bool list_font_pages(s2d_load_task *task, const s2d_hooks *hooks) {
    const s2d_file *file = &task->contents.file;
    task->kind = S2D_FILE_OF_FONT;
    if (s2d_is_sfnt(file->bytes, file->size)) {
        return true;
    }
    s2d_bmfont font = {0};
    if (!s2d_read_bmfont(hooks, task->path, file->bytes, file->size, &font)) {
        return false;
    }
    bool listed = true;
    for (size_t i = 0; listed && i < font.pages.count; i++) {
        listed = add_named(task, (s2d_named_file){font.pages.items[i].file, S2D_ROLE_PAGE,
                                                  .premultiplied = font.packed || font.distance_range > 0});
    }
    s2d_bmfont_free(&hooks->allocator, &font);
    return listed;
}

/* ---- Documents ---- */

typedef enum dialect { TILED, LDTK, PARTICLES, SCENE } dialect;

/* Where a document names a file: in a field of an element of some name, or of an item in an array of that name. */
static const struct reference {
    dialect dialect;
    s2d_file_role role;
    const char *owner, *field; /* `owner` is NULL for any */
} references[] = {{TILED, S2D_ROLE_IMAGE, "image", "source"},         {TILED, S2D_ROLE_IMAGE, NULL, "image"},
                  {TILED, S2D_ROLE_PART, "tileset", "source"},        {TILED, S2D_ROLE_PART, "tilesets", "source"},
                  {TILED, S2D_ROLE_PART, NULL, "template"},           {TILED, S2D_ROLE_PART, "maps", "fileName"},
                  {LDTK, S2D_ROLE_IMAGE, "tilesets", "relPath"},      {LDTK, S2D_ROLE_IMAGE, "levels", "bgRelPath"},
                  {LDTK, S2D_ROLE_PART, "levels", "externalRelPath"}, {PARTICLES, S2D_ROLE_PAGE, "", "textureFileName"},
                  {PARTICLES, S2D_ROLE_PAGE, "texture", "name"}};

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

/* Only a node's kind knows which of its properties are assets, and no thread may ask it. So under a key that is not
 * known here, a text that looks like a path is tried, and is no failure if there is no such file. */
static bool add_scene_path(s2d_load_task *task, const s2d_element *element) {
    static const char *const texts[] = {"name",     "text",   "markup", "caption", "placeholder", "link",    "pattern",
                                        "property", "source", "tag",    "node",    "children",    "$schema", NULL};
    static const char *const paths[] = {"prefab",   "map",       "world",   "particles", "file",      "project",
                                        "frame",    "frames",    "texture", "textures",  "sheet",     "atlas",
                                        "font",     "atlases",   "fonts",   "material",  "materials", "normals",
                                        "armature", "armatures", NULL};
    const s2d_element *parent = element->parent;
    const char *dot =
        element->type == S2D_ELEMENT_STRING && element->text[0] != '@' ? strrchr(element->text, '.') : NULL;
    if (!dot || !dot[1] || strpbrk(dot, " /\n")) {
        return true;
    }
    const bool is_in_table = parent->parent && !parent->parent->parent && strcmp(parent->name, "root") != 0;
    const char *key = is_in_table || !element->name[0] ? parent->name : element->name;
    const s2d_element *filter = s2d_element_child(&s2d_element_document(element)->root, "filter");
    return is_one_of(key, texts) ||
           add_named(task, (s2d_named_file){element->text, is_one_of(key, paths) ? S2D_ROLE_PART : S2D_ROLE_SHEET,
                                            .nearest = filter && strcmp(filter->text, "nearest") == 0});
}

static bool add_references(s2d_load_task *task, const s2d_element *element, dialect wanted) {
    if (wanted == SCENE) {
        return add_scene_path(task, element);
    }
    const char *name = element->name[0] || !element->parent ? element->name : element->parent->name;
    bool added = true;
    for (const struct reference *at = references; added && at < references + S2D_COUNT_OF(references); at++) {
        const s2d_element *field = at->dialect == wanted && (!at->owner || strcmp(at->owner, name) == 0)
                                       ? s2d_element_field(element, at->field)
                                       : NULL;
        added = !field || add_named(task, (s2d_named_file){field->text, .role = at->role});
    }
    return added;
}

static bool list_references(s2d_load_task *task, const s2d_element *element, dialect wanted) {
    while (element) {
        const bool skipped = strcmp(element->name, "properties") == 0 || strcmp(element->name, "layerInstances") == 0;
        if (!skipped && !add_references(task, element, wanted)) {
            return false;
        }
        if (!skipped && element->first) {
            element = element->first;
            continue;
        }
        while (element && !element->next) {
            element = element->parent;
        }
        element = element ? element->next : NULL;
    }
    return true;
}

static bool has_any(const s2d_element *root, const char *const *names) {
    for (; *names; names++) {
        if (root->type == S2D_ELEMENT_TAG ? strcmp(root->name, *names) == 0 : s2d_element_child(root, *names) != NULL) {
            return true;
        }
    }
    return false;
}

static bool decode_document(s2d_load_task *task, const s2d_hooks *hooks) {
    static const char *const tiled[] = {"map", "tileset", "template", "tilewidth", "object", NULL};
    static const char *const atlas[] = {"frames", "textures", "ATLAS", "TextureAtlas", "SubTexture", NULL};
    static const char *const particles[] = {"maxParticles", "particleEmitterConfig", NULL};
    const s2d_file *file = &task->contents.file;
    bool is_plist = false;
    s2d_document *document =
        s2d_document_read_with_plist(hooks, &s2d_tiled_format, task->path, file->bytes, file->size, &is_plist);
    if (!document) {
        return false;
    }
    const s2d_element *root = &document->root;
    if (!is_plist && s2d_is_dragonbones(root)) {
        task->kind = S2D_FILE_OF_ARMATURE;
        task->contents.document = document;
        return true;
    }
    const bool is_scene = s2d_element_child(root, "scene2d") != NULL;
    if (!is_plist && (is_scene || s2d_is_ldtk(root) || s2d_is_tiled_world(root) || has_any(root, tiled))) {
        task->contents.document = document;
        return list_references(task, root, is_scene ? SCENE : s2d_is_ldtk(root) ? LDTK : TILED);
    }
    const bool decoded = has_any(root, atlas) ? decode_atlas(task, hooks)
                         : strcmp(root->name, "font") == 0
                             ? list_font_pages(task, hooks)
                             : !has_any(root, particles) || list_references(task, root, PARTICLES);
    s2d_document_free(document);
    return decoded;
}

static bool has_extension(const char *path, const char *const *extensions) {
    while (*extensions && !s2d_path_has_extension(path, *extensions)) {
        extensions++;
    }
    return *extensions != NULL;
}

/* A damaged file shows no kind, so its extension says which error it gets. */
static bool decode(s2d_load_task *task, const s2d_hooks *hooks) {
    static const char *const images[] = {S2D_IMAGE_EXTENSIONS, NULL};
    static const char *const fonts[] = {"fnt", "ttf", "otf", "ttc", NULL};
    static const char *const documents[] = {"tmx",   "tmj",  "tsx", "tsj",   "world", "ldtk",
                                            "ldtkl", "json", "xml", "plist", "pex",   NULL};
    const uint8_t *bytes = task->contents.file.bytes;
    const size_t size = task->contents.file.size;
    const char *format = "", *path = task->path, first = s2d_first_character(bytes, size);
    if (task->role == S2D_ROLE_IMAGE || task->role == S2D_ROLE_PAGE) {
        return decode_image(task);
    }
    if (s2d_is_aseprite(bytes, size)) {
        return decode_atlas(task, hooks);
    }
    if (s2d_image_format_of(bytes, size, &format) != S2D_IMAGE_UNKNOWN || has_extension(path, images)) {
        return decode_image(task);
    }
    if (has_extension(path, fonts) || s2d_is_sfnt(bytes, size)) {
        return list_font_pages(task, hooks);
    }
    if (first == '<' || first == '{' || s2d_is_binary_plist(bytes, size) || has_extension(path, documents)) {
        return decode_document(task, hooks);
    }
    return !s2d_path_has_extension(path, "atlas") || decode_atlas(task, hooks);
}

void s2d_task_decode(s2d_load_task *task) {
    const s2d_hooks hooks = {*s2d_default_allocator(), .logger = {keep_warning, task}};
    if (!task->failed && !decode(task, &hooks)) {
        s2d_task_fail(task);
    }
}
