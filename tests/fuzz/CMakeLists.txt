cpckit_tests(fuzz cpckit_fuzz_targets)
add_subdirectory(targets)
