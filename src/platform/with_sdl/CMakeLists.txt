if(SCENE2D_SDL_VERSION)
    target_sources(scene2d_objects PRIVATE services.c)
endif()
