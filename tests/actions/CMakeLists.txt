foreach(name IN ITEMS easing actions action_groups action_control action_callbacks action_errors)
    scene2d_add_test(${name})
endforeach()
