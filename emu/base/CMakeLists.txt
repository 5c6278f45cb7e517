cpckit_library(base fmt::fmt)
