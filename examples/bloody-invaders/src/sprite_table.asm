; INVADERS.TSF: sprites of one size, end to end, with no addresses. The mode 0 images come first, then the
; same ones drawn for mode 1.

    include "library_names.asm"
    include "layout.asm"

    org SPRITE_TABLE
    incbin "sprites0.bin"
    incbin "sprites1.bin"

    assert SPRITES1_COUNT == IMAGE_COUNT && SPRITES1_SIZE == IMAGE_SIZE
