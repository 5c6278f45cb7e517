cpckit_tests(window cpckit_inspector cpckit_gfx PkgConfig::SDL2 nlohmann_json::nlohmann_json)
add_dependencies(test_window cpckit)
