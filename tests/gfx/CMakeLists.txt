cpckit_tests(gfx cpckit_gfx cpckit_asm)
add_dependencies(test_gfx cpckit)
