cpckit_tests(run cpckit_workbench nlohmann_json::nlohmann_json)
add_dependencies(test_run cpckit)
