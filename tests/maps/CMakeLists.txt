scene2d_add_test(tile_layers SOURCES fixture.c)
scene2d_add_test(tile_grids SOURCES fixture.c)
scene2d_add_test(tile_drawing GL SOURCES fixture.c)

if(SCENE2D_HAS_FORMATS)
    scene2d_add_test(map_layers SOURCES fixture.c)
    scene2d_add_test(map_tilesets SOURCES fixture.c)
    scene2d_add_test(map_objects SOURCES fixture.c)
    scene2d_add_test(map_properties SOURCES fixture.c)
    scene2d_add_test(map_input SOURCES fixture.c)
    scene2d_add_test(map_drawing GL SOURCES fixture.c)

    # The atlases' tests compile a locale with a decimal comma, where they can.
    add_dependencies(test-map_input test-atlas_xml)
    set_tests_properties(map_input PROPERTIES ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}/../atlases")
else()
    scene2d_add_test(map_without_formats SOURCES fixture.c)
endif()
