/** @file
 * Maps from the Tiled editor, as TMX or JSON, and levels from LDtk. Loading one needs the formats component.
 *
 *     s2d_node map = s2d_map_load(root, "level.tmx", NULL);
 *     const s2d_map_object *start = s2d_map_find_object(map, "start");
 *     if (start) {
 *         s2d_node hero = s2d_sprite_load(map, "hero.png");
 *         s2d_node_set_position(hero, start->position.x, start->position.y);
 *         s2d_node_set_parent_in_place(hero, start->layer->node);
 *     }
 *
 * A map becomes ordinary nodes, named and nested as its layers are, so s2d_node_find(map, "ground") is a tile layer.
 * What else the file says is in the read-only records below. They last as long as the map's node, and follow a reload
 * of its file, but not later changes to the nodes. Their text is "" where there is none, and their lists are linked by
 * `next`.
 *
 * The map's space has a unit to a pixel, y up, and (0, 0) at the bottom-left of the box around its columns and rows. */
#ifndef SCENE2D_MAP_H
#define SCENE2D_MAP_H

#include <scene2d/assets.h>
#include <scene2d/font.h>
#include <scene2d/property.h>
#include <scene2d/tile_layer.h>

S2D_BEGIN_DECLS

/** The most cells in all of a map file's layers together: sixteen layers of 4096 x 4096. */
#define S2D_MAX_MAP_CELLS 268435456

/** The most tile layers that one of LDtk's layers may need for tiles that lie on each other. */
#define S2D_MAX_TILE_STACK 1024

/** The font for a map's text objects of one font family. */
typedef struct s2d_map_font {
    const char *family; /**< As Tiled spells it. NULL fits every family. */
    s2d_font *font;     /**< The labels hold it. */
} s2d_map_font;

/** Options for s2d_map_load(). */
typedef struct s2d_map_desc {
    s2d_texture_desc texture;  /**< For all of its images. */
    const char *project;       /**< A .tiled-project file, whose classes give the properties that a map leaves out. */
    bool as_exported;          /**< Looks as the editor's image export does: no parallax and no text. */
    const s2d_map_font *fonts; /**< A text takes the first that fits its family, or else the built-in font. */
    size_t font_count;         /**< The length of `fonts`. */
    /** Which level of an LDtk project, by its name, its iid, or "World/Level". Default: the first. */
    const char *level;
    bool int_grid_colors; /**< Draws the values of IntGrid layers that have no tileset, as LDtk does. */
} s2d_map_desc;

/** What an object is. */
typedef enum s2d_object_shape {
    S2D_OBJECT_RECTANGLE, /**< Its whole box. */
    S2D_OBJECT_ELLIPSE,   /**< The ellipse that fits its box. */
    S2D_OBJECT_CAPSULE,   /**< Its box, with the short ends rounded to half circles. */
    S2D_OBJECT_POINT,     /**< A place, with no size. */
    S2D_OBJECT_POLYGON,   /**< A closed outline through its `points`. */
    S2D_OBJECT_POLYLINE,  /**< An open line through its `points`. */
    S2D_OBJECT_TILE,      /**< The picture of its `tile`. */
    S2D_OBJECT_TEXT       /**< Its `text`, set in its box. */
} s2d_object_shape;

/** An object of a map, in the map's space with its layers' offsets applied; or a tile's collision shape. An LDtk entity
 * is a rectangle or a tile, whose name and class are its identifier, and whose position is its pivot. */
typedef struct s2d_map_object {
    const struct s2d_map_object *next; /**< In its layer or tile, in the file's order. */
    const struct s2d_map_layer *layer; /**< NULL for a collision shape. */
    uint32_t id;                       /**< Tiled's, or a count from 1, for s2d_map_get_object(). */
    const char *name;                  /**< Need not be unique. */
    const char *class_name;            /**< Its own, or else its template's or its tile's. */
    const s2d_property *properties;    /**< Its own, and then those of its template and its tile. */
    s2d_object_shape shape;            /**< What it is. */
    bool visible;                      /**< Its own setting, whatever its layer's is. */

    /** Tiled's x and y, which it turns about: a box's top-left corner, or for a tile usually the bottom-left one. It is
     * a position for a child of the map's node: a child of the layer's would get the layer's offset twice. */
    s2d_vec2 position;
    s2d_vec2 size;  /**< As Tiled shows it. */
    float rotation; /**< Degrees, clockwise. */
    /** Its outline, with position, rotation and any isometric projection applied: a polygon's or polyline's points, a
     * point itself, or else the four corners of its box, anticlockwise from the bottom-left. */
    const s2d_vec2 *points;
    size_t point_count; /**< The length of `points`. */
    s2d_rect bounds;    /**< The upright rectangle around its points. */

    s2d_tile tile;             /**< Of a tile object, in the map's tileset, with its flags. */
    s2d_affine tile_transform; /**< Of a tile object: from the space of its tile's collision shapes to the map's. */
    const char *text;          /**< Of a text object. */
    s2d_node node;   /**< A tile object's sprite or a text object's label. Shapes are not drawn, and have none. */
    const char *iid; /**< Of an LDtk entity. It is unique in the project, and stays when the level is edited. */
} s2d_map_object;

/** What a layer holds, and so what its node is. */
typedef enum s2d_map_layer_type {
    S2D_MAP_LAYER_TILES,   /**< A tile layer. Its children hold the tiles that LDtk lays over others. */
    S2D_MAP_LAYER_OBJECTS, /**< A plain node over its objects' nodes. It sorts them by y if Tiled does. */
    S2D_MAP_LAYER_IMAGE,   /**< A sprite, or a plain node if it has no image. */
    S2D_MAP_LAYER_GROUP    /**< A plain node over its layers' nodes. */
} s2d_map_layer_type;

/** A layer of a map. Its offset, opacity, tint, parallax and visibility are on its node. */
typedef struct s2d_map_layer {
    const struct s2d_map_layer *next;  /**< Of all layers, from the back to the front. A group comes before its own. */
    const struct s2d_map_layer *group; /**< That it is in, or NULL. */
    uint32_t id;                       /**< The editor's id for the layer. */
    const char *name;                  /**< Its node's name too. Need not be unique. */
    const char *class_name;            /**< Its class in Tiled. */
    const s2d_property *properties;    /**< Its custom properties, or NULL. */
    s2d_map_layer_type type;           /**< What it holds. */
    s2d_node node;                     /**< That draws it. Stale if the game has destroyed it. */
    const s2d_map_object *objects;     /**< An object layer's first object, or NULL. */
    /** Of an IntGrid layer: `columns` x `rows` values, top row first, with 0 in empty cells. Otherwise NULL. */
    const int32_t *values;
    int columns, rows; /**< Of `values`. */
} s2d_map_layer;

/** One of the tilesets that a map has in its editor. */
typedef struct s2d_map_tileset {
    const struct s2d_map_tileset *next; /**< The map's next tileset, or NULL. */
    const char *name;                   /**< Its name in Tiled, not its file's. */
    const char *class_name;             /**< Its class in Tiled. */
    const s2d_property *properties;     /**< The tileset's own, not its tiles'. NULL if it has none. */
    s2d_tile first_tile;                /**< Add a tile's id in Tiled to this. */
} s2d_map_tileset;

/** A map as its file describes it. */
typedef struct s2d_map_info {
    const char *class_name;         /**< The map's class in Tiled. */
    const s2d_property *properties; /**< The map's custom properties, or NULL. */
    s2d_tile_grid grid;             /**< How the cells of its tile layers are laid out. */
    s2d_color background;           /**< For s2d_draw_desc. Transparent if it has none. Only LDtk's has a node. */
    s2d_vec2 origin;                /**< Where Tiled's (0, 0) is, from which its y runs down. */
    s2d_rect bounds;      /**< Around its cells, to keep a camera in. For an infinite map, around its chunks. */
    s2d_rect canvas;      /**< What Tiled's image export shows: the bounds, grown by the layers' offsets. */
    s2d_tileset *tileset; /**< Borrowed. It has the tiles of all `tilesets`, under the ids that the file uses. */
    const s2d_map_tileset *tilesets; /**< The first of its tilesets, or NULL. */
    const s2d_map_layer *layers;     /**< The layer at the back, or NULL. */
    const char *name, *iid;          /**< Of an LDtk level. */
} s2d_map_info;

/** Reads a map, with its tilesets, templates and images, into a new node whose size is the map's. On failure it adds
 * nothing. A tile that no tileset has, an animation of an absent tile and an unknown blend mode are ignored with a
 * warning.
 *
 * An animated tile object has a child called "animation": destroy that to set its frame yourself. A group's blend mode
 * goes to those of its layers that have none. Hexagons of an odd size are laid out as the version in the map's
 * `tiledversion` did. A sheet whose columns have changed is counted as it is now.
 *
 * An LDtk level's colour and image are its first layer, "(background)". Its grid is that of the layer at the back. */
S2D_API s2d_node s2d_map_load(s2d_node parent, const char *path, const s2d_map_desc *desc);
/** A map's records. A clone of a map looks the same and has working layers, but no records: these calls fail on it. */
S2D_API const s2d_map_info *s2d_map_get_info(s2d_node map);
/** The first layer of that name, in any group. Fails if there is none. */
S2D_API const s2d_map_layer *s2d_map_find_layer(s2d_node map, const char *name);
/** The first object of that name, or with that iid, in any layer. Fails if there is none. */
S2D_API const s2d_map_object *s2d_map_find_object(s2d_node map, const char *name);
/** The object with that id, as a property refers to it. Fails if there is none. */
S2D_API const s2d_map_object *s2d_map_get_object(s2d_node map, uint32_t id);
/** The object whose `node` this is, as after a pick, wherever the node has been moved to. NULL with no error for any
 * other node, and for the null node. */
S2D_API const s2d_map_object *s2d_map_find_object_by_node(s2d_node map, s2d_node node);
/** The value in a cell of an IntGrid layer. 0, with no error, outside it and in any other layer. */
S2D_API int32_t s2d_map_layer_get_value(const s2d_map_layer *layer, int column, int row);
/** Lists the objects of a class, or all for NULL, in every layer. Writes at most `capacity` and returns how many there
 * are. */
S2D_API size_t s2d_map_list_objects(s2d_node map, const char *class_name, const s2d_map_object **objects,
                                    size_t capacity);

S2D_END_DECLS

#endif
