if(SCENE2D_HAS_FORMATS)
    scene2d_add_test(scene_files GL SOURCES fixture.c errors.c format.c prefabs.c random_scenes.c reloading.c state.c)
    # The atlases' tests compile a locale with a decimal comma, where they can.
    add_dependencies(test-scene_files test-atlas_xml)
    set_property(TEST scene_files APPEND PROPERTY ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}/../atlases")
endif()
