cpckit_library(chips cpckit_base cpckit_media)
