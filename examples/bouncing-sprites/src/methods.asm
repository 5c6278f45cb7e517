; The five ways of drawing. The library moves the balls for all of them.

    struct Method
caption     ds 2
bank        ds 2
begin       ds 2                ; called once
draw        ds 2                ; makes a picture
show        ds 2                ; and waits for the moment to make the next
    endstruct

METHOD_COUNT    equ 5
methods:
    dw opaque_method,xor_method,masked_method,compiled_method,behind_method

    macro caption_text title,verdict
    db 15,6,title,18,13,10      ; control codes: 15 is PEN, 18 clears the rest of the line
    db 15,7,verdict,18,13,10
    db 15,9,"SPACE for the next",0
    endm

; 1. OPAQUE: copy the image's rectangle, and wipe it with paper. It is the quickest that needs no compiling,
; and right for a plain background, as in Bloody Invaders. Over a picture, it is a disaster.
opaque_method:
    dw .caption,masked_balls,.begin,.draw,wait_for_flyback
.caption:
    caption_text "1 OPAQUE","Quick, but it eats"
.begin:
    ld hl,draw_opaque
    jp begin_on_one_screen
.draw:
    call move_actors
    ld hl,.wipe
    jp redraw_balls
.wipe:
    xor a
    jp fill_box

; 2. XOR: drawing a second time undoes the first, so the background needs no saving. The price is false
; colours over anything but pen 0, and a flicker when the beam passes while a ball is off.
xor_method:
    dw .caption,masked_balls,.begin,.draw,wait_for_flyback
.caption:
    caption_text "2 XOR","Harmless, but odd"
.begin:
    ld hl,draw_xor
    jp begin_on_one_screen
.draw:
    call move_actors
    ld hl,draw_xor
    jp redraw_balls

; 3. MASKED: save the background, cut a hole with AND and fill it with OR, on a hidden screen. It looks
; right, and costs the most of the plain methods.
masked_method:
    dw .caption,masked_balls,do_nothing,move_and_paint,flip_screens
.caption:
    caption_text "3 MASKED","Right, but slow"

; 4. COMPILED: the very same picture, but each image is a routine that touches only its own bytes. It trades
; memory for time.
compiled_method:
    dw .caption,compiled_balls,do_nothing,move_and_paint,flip_screens
.caption:
    caption_text "4 COMPILED","Right, and quick"

; 5. BEHIND: masked, but the pillars' two pens have been named as the foreground. One ball stays in front.
behind_method:
    dw .caption,masked_balls,.begin,move_and_paint,flip_screens
.caption:
    caption_text "5 BEHIND","Watch the pillars"
.begin:
    rept ACTOR_COUNT-1,ball
    ld hl,actors+ball*ACTOR_SIZE+Actor.state
    set ACTOR_BEHIND_BIT,(hl)
    endr
do_nothing:
    ret

move_and_paint:
    call move_actors
    jp paint_actors

wait_for_flyback:
    ld b,1
    jp wait_frames

; Draws the balls for the first time, on the screen that is being shown.
; In:      HL = the draw_ routine
; Changes: AF, BC, DE, HL, IX, IY
begin_on_one_screen:
    ld (redraw_ball.routine),hl
    ld a,(shown_page)
    ld (screen_page),a
    ld hl,do_nothing
    ; falls through

; Takes each ball off and draws it again at once, so that it is missing for as short a time as can be.
; In:      HL = the routine that takes one off, which is called as a draw_ routine is
; Changes: AF, BC, DE, HL, IX, IY
redraw_balls:
    push hl
    pop iy
    rept ACTOR_COUNT,ball
    ld ix,actors+ball*ACTOR_SIZE
    ld hl,ball_table+ball*BALL_TABLE_SIZE
    ld de,(drawn_at+2*ball)
    call redraw_ball
    ld (drawn_at+2*ball),de
    endr
    ret

; In:      IX = a ball, HL = its image, DE = where it was drawn, IY = the routine that takes it off
; Out:     DE = where it is drawn now
; Changes: AF, BC, HL
redraw_ball:
    push hl
    ld bc,BALL_TABLE_HEIGHT*256+BALL_TABLE_WIDTH
    call .take_off
    pop hl
    call actor_box
    call screen_address
    push de
.routine equ $+1
    call 0
    pop de
    ret
.take_off:
    jp (iy)

drawn_at:   ds 2*ACTOR_COUNT
