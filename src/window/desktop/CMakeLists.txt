if(SCENE2D_SDL_VERSION AND NOT EMSCRIPTEN)
    target_sources(scene2d_objects PRIVATE host.c)
endif()
