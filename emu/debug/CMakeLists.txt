cpckit_library(debug cpckit_machine)
