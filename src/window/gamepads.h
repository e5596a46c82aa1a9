/* A window's gamepads. SDL's events give the presses that are over before the poll. All else is read from the devices,
 * because events go to only one of several windows. */
#ifndef S2D_WINDOW_GAMEPADS_H
#define S2D_WINDOW_GAMEPADS_H

#include "platform/sdl.h"

#include <scene2d/gamepad.h>

enum { S2D_PAD_AXES = 6 }; /* in SDL's order: x and y of each stick, and the triggers */

typedef struct s2d_player {
    SDL_GameController *device; /* or NULL */
    SDL_JoystickID id;          /* of that */
    bool is_sent;               /* a test's pad hides it */
    Sint16 axes[S2D_PAD_AXES];
    s2d_gamepad pending, current; /* for the next poll, and as of the last */
} s2d_player;

typedef struct s2d_gamepads {
    s2d_player players[S2D_GAMEPAD_COUNT];
    float dead_zone;
    bool wanted, started; /* SDL's subsystem */
} s2d_gamepads;

/* The id in the events of a test's pad. SDL's own count up from about 0. */
static inline SDL_JoystickID s2d_sent_pad_id(int player) {
    return (SDL_JoystickID)(INT32_MAX - player);
}

void s2d_gamepads_apply(s2d_gamepads *pads, const SDL_Event *event);
/* At the end of a poll. */
void s2d_gamepads_publish(s2d_gamepads *pads);
/* `player` may be S2D_ANY_GAMEPAD. */
s2d_gamepad s2d_gamepads_get(s2d_gamepads *pads, int player);
void s2d_gamepads_close(s2d_gamepads *pads);
bool s2d_check_player(int player, const char *call);

#define S2D_PAD_DEVICE S2D_BY_SDL(cdevice, gdevice) /* members of SDL_Event */
#define S2D_PAD_AXIS S2D_BY_SDL(caxis, gaxis)
#define S2D_PAD_BUTTON S2D_BY_SDL(cbutton, gbutton)

#endif
