cpckit_tests(project cpckit_project)
add_dependencies(test_project cpckit)
