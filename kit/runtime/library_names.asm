; The structures, macros and constants that a game may need before the library's code. library.asm includes
; this if the game has not.

    ifndef TXT_OUTPUT
    include "jumpblock.asm"
    endif
    ifndef SCREEN_BASE
    include "hardware.asm"
    endif

; A management block (blocks.asm)
    struct Block
screen      ds 2                ; the screen address of the top left byte
corner      ds 2                ; and of the bottom right one, for collisions
direction   ds 1                ; 1 is up, then clockwise to 8
image       ds 2
height      ds 1                ; in lines
width       ds 1                ; in bytes
state       ds 1                ; the game's own
    endstruct
BLOCK_SIZE      equ 10
BLOCK_LIMIT     equ 64

; Sound effects (effects.asm)
CHANNEL_A       equ 1           ; left
CHANNEL_B       equ 2           ; middle
CHANNEL_C       equ 4           ; right

    macro sound_effect channel,volume,fade,slide,noise,notes
    db channel,volume,fade,slide,noise,notes
    endm
