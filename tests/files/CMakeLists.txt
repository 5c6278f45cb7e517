cpckit_tests(files cpckit_workbench)
add_dependencies(test_files cpckit)
