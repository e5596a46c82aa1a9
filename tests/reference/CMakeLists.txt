scene2d_add_test(cocos2d_tables SOURCES table.c)
