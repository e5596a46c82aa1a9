/* The GL calls that tests make themselves, as a game would beside the renderer. */
#ifndef TESTS_SUPPORT_GL_H
#define TESTS_SUPPORT_GL_H

#include "support/sdl.h"

#include <GL/glcorearb.h>

/* Looks a function up for the current context: GL(Enable, ENABLE)(GL_BLEND). */
#define GL(name, NAME) ((PFNGL##NAME##PROC)SDL_GL_GetProcAddress("gl" #name))

#endif
