if(SCENE2D_SDL_VERSION AND EMSCRIPTEN)
    target_sources(scene2d_objects PRIVATE host.c)
endif()
