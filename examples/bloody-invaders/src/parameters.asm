; What BASIC may POKE before the CALL, with working defaults, and what it may PEEK afterwards. The ranges are
; in checks.asm. basic-loader/invaders.bas knows these addresses, so add new ones at the end.

PARAMETERS:
NBSPMAX:    db 8                ; 30003  invaders in a wave
VAUTO:      db 1                ; 30004  how often, in a round, the invaders' loop is run
VJOY:       db 1                ; 30005  the ship's
VMISS:      db 3                ; 30006  and the missiles'
STEPX:      db 1                ; 30007  a step across, in bytes
STEPY:      db 4                ; 30008  a step up or down, in lines
STARTX:     db 38               ; 30009  where the invaders appear
STARTY:     db 52               ; 30010
SHIPX:      db 38               ; 30011  where the ship does
SHIPY:      db 148              ; 30012
NBMISS:     db 3                ; 30013  missiles in flight at once
MINERATE:   db 4                ; 30014  chances in 256, each round, that an invader wants to lay a mine
LIVES:      db 3                ; 30015
MODE:       db 0                ; 30016
PACE:       db 1                ; 30017  0 leaves out the delays that keep the pace constant

; The initial table, which start_wave expands into management blocks: the ship, then each invader.
IMAGES:     db IMAGE_SHIP       ; 30018
    rept INVADER_LIMIT/4
            db IMAGE_INVADER,IMAGE_INVADER+2,IMAGE_INVADER+4,IMAGE_INVADER+6
    endr
SPEEDS:     ds 1+INVADER_LIMIT,1    ; 30043

INKS:       incbin "inks0.bin"  ; 30068  the 16 pens of mode 0
INKS_MODE1: incbin "inks1.bin"  ; 30084  and the 4 of mode 1
PARAMETERS_SIZE equ $-PARAMETERS

OUTCOME:    db 0                ; 30088  how the game ended
SCORE:      dw 0                ; 30089
WAVE:       db 0                ; 30091  the wave reached
FAULT:      dw 0                ; 30092  the address of a parameter that is out of range
HISCORE:    dw 0                ; 30094

OUTCOME_GAME_OVER       equ 0
OUTCOME_ESCAPED         equ 1
OUTCOME_BAD_PARAMETER   equ 2
