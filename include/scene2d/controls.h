/** @file
 * A few controls for menus, which work by mouse, touch, keys and pad, and need no art.
 *
 *     s2d_node menu = s2d_panel_create(screen, NULL);
 *     s2d_button_create(menu, "Play", play, game);
 *     s2d_toggle_create(menu, "Music", true, set_music, game);
 *
 * Each is a node with a layout (see layout.h), anchored at its centre, and has its size from the next update on. A
 * caption is a label in a row, so a sprite that is added to a button stands beside it. Callbacks are optional. They run
 * when the player acts, not when the game calls a setter, and may destroy anything. A clone has the same ones. Controls
 * move in the scene's own time, whatever is paused. */
#ifndef SCENE2D_CONTROLS_H
#define SCENE2D_CONTROLS_H

#include <scene2d/action.h>
#include <scene2d/layout.h>

S2D_BEGIN_DECLS

/** A background that stops the pointer. Where `desc` says nothing, it is a column with the theme's gap and padding. */
S2D_API s2d_node s2d_panel_create(s2d_node parent, const s2d_layout_desc *desc);
/** A button. */
S2D_API s2d_node s2d_button_create(s2d_node parent, const char *caption, s2d_call_fn on_click, void *user);
/** A switch, whose value is 1 or 0. */
S2D_API s2d_node s2d_toggle_create(s2d_node parent, const char *caption, bool on, s2d_setter_fn on_change, void *user);

/** Options for s2d_slider_create(). */
typedef struct s2d_slider_desc {
    float value;    /**< To start with. */
    float min, max; /**< Its range. Default, if both are 0: from 0 to 1. */
    float step;     /**< Values are so far apart, from `min`. Default: any value, and a key moves it by a twentieth. */
    s2d_setter_fn on_change; /**< Is given each new value. */
    void *user;              /**< Given to `on_change`. */
} s2d_slider_desc;

/** A slider. With "" for a caption, its track has the whole width. */
S2D_API s2d_node s2d_slider_create(s2d_node parent, const char *caption, const s2d_slider_desc *desc);
/** A bar whose value is from 0 to 1. It takes no input. */
S2D_API s2d_node s2d_progress_bar_create(s2d_node parent, float value);

/** Sets a toggle, slider or progress bar to the nearest value that it can have. */
S2D_API bool s2d_control_set_value(s2d_node control, float value);
/** Its value. */
S2D_API float s2d_control_get_value(s2d_node control);
/** The label that is the caption of a button, toggle or slider, to change its text or style. */
S2D_API s2d_node s2d_control_get_label(s2d_node control);

/** A stick for a touch screen. It covers the view until it is given another layout, and shows only under a finger, so
 * create it before the buttons that share the screen with it. The mouse passes through it. A finger tilts it fully by
 * moving `radius` from where it landed. 0 is twice the theme's text size. */
S2D_API s2d_node s2d_touch_stick_create(s2d_node parent, float radius);
/** As a gamepad's stick: x runs right and y up, and its length is at most 1. Zero while no finger holds it. */
S2D_API s2d_vec2 s2d_touch_stick_get_tilt(s2d_node stick);

/** Options for s2d_text_field_create(). */
typedef struct s2d_text_field_desc {
    const char *text;        /**< To start with. Default: none. */
    const char *placeholder; /**< Shown faintly while it is empty. */
    size_t max_length;       /**< The player can enter so many code points. Default: 4,096. */
    s2d_call_fn on_change;   /**< After each of the player's edits. */
    s2d_call_fn on_submit;   /**< For Return, or a pad's south button. */
    void *user;              /**< Given to both. */
} s2d_text_field_desc;

/** One line of text to edit, with selection, the clipboard and input methods. */
S2D_API s2d_node s2d_text_field_create(s2d_node parent, const s2d_text_field_desc *desc);
/** Replaces its text, and puts the caret at the end. As in pasted text, line breaks and tabs become spaces, other
 * control characters are left out, and invalid bytes become U+FFFD. */
S2D_API bool s2d_text_field_set_text(s2d_node field, const char *text);
/** Its text, which lasts until that changes. */
S2D_API const char *s2d_text_field_get_text(s2d_node field);

/** The bytes of a text between two carets, in either order. */
typedef struct s2d_text_selection {
    size_t anchor; /**< The end that stays. */
    size_t caret;  /**< The end that moves. */
} s2d_text_selection;

/** Selects text. An end inside a character goes to its start, and one past the text to the end. */
S2D_API bool s2d_text_field_set_selection(s2d_node field, s2d_text_selection selection);
/** What is selected. */
S2D_API s2d_text_selection s2d_text_field_get_selection(s2d_node field);

/** Options for s2d_scroll_view_create(). */
typedef struct s2d_scroll_view_desc {
    float width, height; /**< Default: that of its content, or less where its layout lacks the room. */
    bool horizontal;     /**< It scrolls sideways. For both ways, put one view in another. */
} s2d_scroll_view_desc;

/** Clips and scrolls its child, such as a column or a grid: by the wheel, by its bar, by a drag with inertia, and to
 * show the focus. If it is made focusable, directions scroll it too. */
S2D_API s2d_node s2d_scroll_view_create(s2d_node parent, const s2d_scroll_view_desc *desc);
/** How far a scroll or list view is from its start. The next layout stops it at the content's end. */
S2D_API bool s2d_scroll_view_set_offset(s2d_node view, double offset);
/** Its offset. */
S2D_API double s2d_scroll_view_get_offset(s2d_node view);

/** Fills a list view's row, which is an empty layout with S2D_FLOW_ROW. */
typedef void (*s2d_row_fn)(void *user, s2d_node row, size_t index);

/** Options for s2d_list_view_create(). */
typedef struct s2d_list_view_desc {
    size_t count;        /**< Of its rows. */
    s2d_row_fn fill_row; /**< Runs in an update or during input, as a row comes into view. Required. */
    void *user;          /**< Given to `fill_row`. */
    float row_height;    /**< Default: that of a button. */
    float gap;           /**< Between rows. */
    float width, height; /**< Default: room for a short line, and for up to 8 rows. */
} s2d_list_view_desc;

/** A scroll view in which only the rows near the view or the focus exist, so that their count costs nothing. */
S2D_API s2d_node s2d_list_view_create(s2d_node parent, const s2d_list_view_desc *desc);
/** Sets the count, and has the next update make the rows anew. Call it when what they show has changed, too. */
S2D_API bool s2d_list_view_set_count(s2d_node list, size_t count);
/** Replaces the function that fills its rows, and has them made anew. A list from a scene file needs this call. */
S2D_API bool s2d_list_view_set_fill_row(s2d_node list, s2d_row_fn fill_row, void *user);
/** Its count of rows. */
S2D_API size_t s2d_list_view_get_count(s2d_node list);
/** The index of the row that a node is, or is in. Fails if it is in none. */
S2D_API size_t s2d_list_view_get_index(s2d_node node);

/** What controls are drawn from. */
typedef enum s2d_theme_part {
    S2D_THEME_PANEL,   /**< A panel. */
    S2D_THEME_BUTTON,  /**< A button, and the background of a toggle or slider that has a caption. */
    S2D_THEME_HOVERED, /**< That, under a pointer. Default: a shade of it. */
    S2D_THEME_PRESSED, /**< That, held down. Likewise. */
    S2D_THEME_FIELD,   /**< The background of a text field. */
    S2D_THEME_TRACK,   /**< What a knob or a scroll bar runs in, an empty progress bar, and a touch stick. */
    S2D_THEME_FILL,    /**< The full part of a track. Its colour is also that of selections. */
    S2D_THEME_KNOB,    /**< Of a toggle, a slider or a touch stick, and a scroll bar's thumb. */
    S2D_THEME_FOCUS    /**< Drawn over the control that has the focus. Without a frame, an outline. */
} s2d_theme_part;

/** The length of s2d_theme's arrays, in every release. */
#define S2D_THEME_PART_COUNT 16

/** How controls look. The arrays are by s2d_theme_part. */
typedef struct s2d_theme {
    s2d_font *font;       /**< Default: the built-in one. */
    float text_size;      /**< All lengths follow it. Default: the font's own if one is given, or else 20. */
    s2d_color text_color; /**< Default: nearly white. */
    float corner_radius;  /**< Of parts with no frame. Negative is square. Default: a third of the text size. */
    s2d_color colors[S2D_THEME_PART_COUNT]; /**< A part's colour, or the tint of its frame. Default: slate and blue. */
    s2d_frame
        *frames[S2D_THEME_PART_COUNT]; /**< Drawn as nine-slices, by their borders. Default: rounded rectangles. */
} s2d_theme;

/** Gives a copy of a theme to the controls in a subtree, down to the next theme. It holds the font and frames. NULL
 * removes it. */
S2D_API bool s2d_node_set_theme(s2d_node node, const s2d_theme *theme);
/** The theme that applies to it, as that was given. */
S2D_API s2d_theme s2d_node_get_theme(s2d_node node);

S2D_END_DECLS

#endif
