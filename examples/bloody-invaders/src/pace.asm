; Keeping the pace.
;
; Moving and drawing take time, so a game that has less to do runs faster: that is why the last Space Invader
; hurries. Here, whatever is not done is paid for with a delay of the same length. POKE PACE with 0 to see
; the game without those delays.
;
; The times were measured in the emulator, and are in DELAY_UNITs.

DRAW_TIME       equ 800/DELAY_UNIT      ; choosing an image and drawing it
MOVE_TIME       equ 880/DELAY_UNIT      ; a legal move, but for these three:
SEARCH_TIME     equ 40/DELAY_UNIT       ; looking for collisions, for every four invaders of the wave
STEPX_TIME      equ 184/DELAY_UNIT      ; wiping the trail, for each byte of STEPX, averaged over the directions
STEPY_TIME      equ 42/DELAY_UNIT       ; and for each line of STEPY
BLOCKED_TIME    equ 500/DELAY_UNIT      ; what finding the way blocked has cost already
MISSILE_TIME    equ 1600/DELAY_UNIT     ; a missile's step and its share of the sound, but for the search
BLOCK_TIME      equ 200/DELAY_UNIT      ; TABLPROG and PROGTABL

; A round with less work than this is filled out, so that a wave of two invaders is no faster than one of
; eight. Later waves get less.
FIRST_ROUND_TIME equ 37000/DELAY_UNIT
WAVE_HURRY      equ 1000/DELAY_UNIT
ENTRY_PAUSE     equ 8000/DELAY_UNIT     ; in place of all that, while the invaders come out

whole_move:     dw 0
missile_move:   dw 0
slack:          dw 0

; Works the delays out from the parameters.
; Changes: AF, BC, DE, HL
set_pace:
    ld a,(invader_count)
    add a,2
    rra
    srl a
    ld e,SEARCH_TIME
    call multiply
    push hl
    ld de,MISSILE_TIME
    add hl,de
    ld (missile_move),hl
    ld a,(STEPX)
    ld e,STEPX_TIME
    call multiply
    push hl
    ld a,(STEPY)
    ld e,STEPY_TIME
    call multiply
    pop de
    add hl,de
    pop de
    add hl,de
    ld de,MOVE_TIME
    add hl,de
    ld (whole_move),hl
    ld de,DRAW_TIME+BLOCK_TIME
    add hl,de
    ex de,hl                    ; the time of a whole step

    ld hl,FIRST_ROUND_TIME+WAVE_HURRY
    ld (slack),hl
    ld hl,SPEEDS
    ld a,(VJOY)
    call .allow_for
    ld a,(invader_count)
    ld b,a
.invader:
    inc hl
    ld a,(VAUTO)
    call .allow_for
    djnz .invader
    ld hl,(missile_move)
    ld de,BLOCK_TIME
    add hl,de
    ex de,hl
    ld hl,missile_count
    ld a,(VMISS)
    call .allow_for
    ld de,WAVE_HURRY
    ld hl,WAVE
    ld a,1
    ; falls through

; Takes A * (HL) * DE off the slack, down to none.
.allow_for:
    push bc
    push hl
    ld c,(hl)
    ld hl,(slack)
.outer:
    ld b,c
.inner:
    or a
    sbc hl,de
    jr nc,.some_left
    ld hl,0
.some_left:
    djnz .inner
    dec a
    jr nz,.outer
    ld (slack),hl
    pop hl
    pop bc
    ret

; Changes: AF, BC
spend_slack:
    ld bc,(slack)
    jp delay

; The turn of the dead invader in SPTADRES: as long as all the steps that it would have taken.
; Changes: AF, BC, DE, HL
sit_out_turn:
    call remove_sprite          ; in case its state was cleared from outside
    call skip_turn_but_drawing
    ld bc,DRAW_TIME
    jr compensate

; The same, for an explosion, which is drawn once.
; Changes: AF, BC, DE, HL
skip_turn_but_drawing:
    call initial_speed
    ld b,a
    ld hl,(whole_move)
    ld de,DRAW_TIME
    add hl,de
    ex de,hl
    ld hl,-DRAW_TIME
.step:
    add hl,de
    djnz .step
    jr compensate_hl

; For a ship that stands still.
; Changes: AF, BC
stand_still:
    ld bc,(whole_move)
    jr compensate

; For an invader that is blocked.
; Changes: AF, BC, HL
skip_move:
    ld hl,(whole_move)
    ld bc,-BLOCKED_TIME
    add hl,bc
compensate_hl:
    ld b,h
    ld c,l
    jr compensate

; For a missile that is not in flight: the cure that the article leaves to its readers.
; Changes: AF, BC, DE, HL
skip_missile:
    call remove_sprite
    ld bc,(missile_move)
    ; falls through

; In:      BC = the time that has been saved
; Changes: AF, BC
compensate:
    ld a,(PACE)
    or a
    ret z
    jp delay
