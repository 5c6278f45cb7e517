; The parameters' ranges. No value is used before it has been checked, even one that is changed during play.

; What has to be done when a parameter changes during play
AT_ONCE         equ 0           ; nothing: it is read afresh each time
NEW_WAVE        equ 1
NEW_LIVES       equ 2

; One line gives both a row of the table and the inspector's declaration, so the two cannot disagree.
    macro ranged label,values,least,most,effect,words
    db values,least,most+1,effect
    declare parameter, label, count=values, min=least, max=most, help=words
    assert label == PARAMETERS+ranged_bytes
ranged_bytes defl ranged_bytes+values
    endm
ranged_bytes defl 0

LAST_X          equ FIELD_LEFT+FIELD_WIDTH-IMAGE_WIDTH
LAST_Y          equ FIELD_TOP+FIELD_HEIGHT-IMAGE_HEIGHT

; The largest steps are those with which a missile still cannot jump over a quarter of a mine.
ranges:
    ranged NBSPMAX,   1, 1,INVADER_LIMIT,   NEW_WAVE, "Invaders in a wave"
    ranged VAUTO,     1, 1,4,               AT_ONCE,  "Invaders' speed"
    ranged VJOY,      1, 1,4,               AT_ONCE,  "Ship's speed"
    ranged VMISS,     1, 1,8,               AT_ONCE,  "Missiles' speed"
    ranged STEPX,     1, 1,3,               AT_ONCE,  "Step across, in bytes"
    ranged STEPY,     1, 1,8,               AT_ONCE,  "Step down, in lines"
    ranged STARTX,    1, FIELD_LEFT,LAST_X, AT_ONCE,  "Invaders' start, across"
    ranged STARTY,    1, FIELD_TOP,LAST_Y,  AT_ONCE,  "Invaders' start, down"
    ranged SHIPX,     1, FIELD_LEFT,LAST_X, AT_ONCE,  "Ship's start, across"
    ranged SHIPY,     1, FIELD_TOP,LAST_Y,  AT_ONCE,  "Ship's start, down"
    ranged NBMISS,    1, 1,MISSILE_LIMIT,   NEW_WAVE, "Missiles in flight"
    ranged MINERATE,  1, 0,100,             AT_ONCE,  "How often mines are laid"
    ranged LIVES,     1, 1,LIFE_LIMIT,      NEW_LIVES,"Lives"
    ranged MODE,      1, 0,1,               NEW_WAVE, "Screen mode"
    ranged PACE,      1, 0,1,               AT_ONCE,  "Keep the pace constant"
    ranged IMAGES,    1+INVADER_LIMIT,0,IMAGE_COUNT-1,NEW_WAVE,"Image of the ship, then of each invader"
    ranged SPEEDS,    1+INVADER_LIMIT,1,4,  NEW_WAVE, "Speed of the ship, then of each invader"
    ranged INKS,      INKS0_COUNT,0,26,     AT_ONCE,  "Colour of each pen in mode 0"
    ranged INKS_MODE1,INKS1_COUNT,0,26,     AT_ONCE,  "Colour of each pen in mode 1"
    db 0
    assert ranged_bytes == PARAMETERS_SIZE

; The parameters as they were when last checked
checked:    ds PARAMETERS_SIZE

; Checks every parameter against its range.
; Out:     carry set if all are good, and C = the NEW_ flags of those that have changed;
;          otherwise FAULT = the address of the first bad one
; Changes: AF, BC, DE, HL
review_parameters:
    ld hl,ranges
    ld de,PARAMETERS
    ld c,0
.parameter:
    ld a,(hl)
    or a
    scf
    ret z
    ld b,a
    inc hl
.value:
    push hl
    call .review_value
    pop hl
    jr nc,.bad
    inc de
    djnz .value
    inc hl
    inc hl
    inc hl
    jr .parameter
.bad:
    ld (FAULT),de
    ret

; In:  DE = the value, HL = its least, its most + 1 and its effect
; Out: carry set if it is good
.review_value:
    ld a,(de)
    cp (hl)
    ccf
    ret nc
    inc hl
    cp (hl)
    ret nc
    inc hl
    push hl
    ld hl,checked-PARAMETERS
    add hl,de
    ld a,(de)
    cp (hl)
    ld (hl),a
    pop hl
    scf
    ret z
    ld a,(hl)
    or c
    ld c,a
    scf
    ret

; Acts on parameters that have been changed during play, as the inspector can do.
; Out:     carry set if the wave has to start again
; Changes: AF, BC, DE, HL
follow_parameters:
    ld hl,PARAMETERS
    ld de,checked
    ld b,PARAMETERS_SIZE
.compare:
    ld a,(de)
    xor (hl)
    jr nz,.changed
    inc hl
    inc de
    djnz .compare
    ret
.changed:
    call review_parameters
    ld a,OUTCOME_BAD_PARAMETER
    jp nc,leave_game
    push bc
    ld a,c
    and NEW_LIVES
    call nz,reset_lives
    call show_lives
    call show_inks
    call set_pace
    pop bc
    ld a,c
    assert NEW_WAVE == 1
    rra
    ret
