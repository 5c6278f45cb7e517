cpckit_library(machine cpckit_chips cpckit_media)
# The interpreter is slow to compile, and gains nothing from company.
set_source_files_properties(run_loop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
