if(SCENE2D_HAS_FORMATS)
    scene2d_add_test(scene_files GL SOURCES fixture.c errors.c format.c prefabs.c random_scenes.c reloading.c state.c)
    # The atlases' tests compile a locale with a decimal comma, where they can.
    add_dependencies(test-scene_files test-atlas_xml)
    set_property(TEST scene_files APPEND PROPERTY ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}/../atlases")
endif()

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
    add_test(NAME scene_files_keep_version_1 COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_schema.py"
        "${CMAKE_CURRENT_SOURCE_DIR}/version1/schema.json" "${PROJECT_SOURCE_DIR}/docs/scene-file.schema.json")
endif()
