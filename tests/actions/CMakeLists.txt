foreach(name IN ITEMS easing actions action_groups action_control action_callbacks action_errors frame_rates animation
        animation_events time_scale motion_memory action_takeover borrowing tween_budget keyframes)
    scene2d_add_test(${name})
endforeach()
scene2d_add_test(schedule INTERNAL)
scene2d_add_test(sleeping_animations GL)
scene2d_add_test(crowd_loops INTERNAL)
scene2d_add_test(sleeping_runs INTERNAL)
scene2d_add_test(sleeping_properties INTERNAL)
