foreach(name scene_life tree names user_data clone placing bounds bulk_setters sprite kinds bad_input large_trees
        logging messages getter_costs)
    scene2d_add_test(${name})
endforeach()
scene2d_add_test(threads LIBRARIES scene2d_test_game)
scene2d_add_test(counters INTERNAL)
scene2d_add_test(kernels INTERNAL)
scene2d_add_test(many_children INTERNAL)
scene2d_add_test(property_table INTERNAL)
