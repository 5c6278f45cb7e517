; A lesson: the same bouncing balls, drawn in five ways. Space shows the next, or it comes by itself.
;
; The border is lit while the processor is busy, so the height of the lit band is what a method costs.

    include "library_names.asm"

ACTOR_COUNT     equ 4
ACTOR_STACKS    equ &8000
LESSON_PICTURES equ 400
SCENE_LINES     equ SCENE_ROWS*SCENE_HEIGHT
CAPTION_ROW     equ SCENE_LINES/8+1
PILLAR_PENS     equ 1 << 14 | 1 << 15
BUSY_COLOUR     equ 23          ; the Gate Array's numbers for sky blue and black
IDLE_COLOUR     equ 20

    org &1000
start:
    xor a
    call SCR_SET_MODE
    ld hl,inks
    ld a,INKS_COUNT
    call set_inks
    ld de,PILLAR_PENS
    call set_foreground
    ld hl,scene
    ld bc,SCENE_HEIGHT*256+SCENE_WIDTH
    call set_tiles
    ld de,0
    ld bc,SCENE_LINES*256+SCREEN_ROW_BYTES
    call set_window
    call start_actors

next_method:
    call stop_actors
    ld a,(method_number)
    ld hl,methods
    call table_word
    ld de,method
    ld bc,sizeof(Method)
    ldir
    call draw_scene
    call start_actors
    call launch_balls
    ld hl,(method+Method.begin)
    call call_hl
    ld hl,LESSON_PICTURES
    ld (pictures_left),hl

next_picture:
    ld a,BUSY_COLOUR
    call light_border
    ld hl,(method+Method.draw)
    call call_hl
    ld a,IDLE_COLOUR
    call light_border
    ld hl,(method+Method.show)
    call call_hl

    ld a,KEY_SPACE
    call KM_TEST_KEY
    jr nz,.enough
    ld hl,(pictures_left)
    dec hl
    ld (pictures_left),hl
    ld a,h
    or l
    jr nz,next_picture
.enough:
    ld a,KEY_SPACE
    call wait_key_up
    ld hl,method_number
    inc (hl)
    ld a,(hl)
    sub METHOD_COUNT
    jr nz,next_method
    ld (hl),a
    jr next_method

; Draws the background and the method's caption.
; Changes: AF, BC, DE, HL
draw_scene:
    ld hl,scene_map
    ld a,SCENE_COLUMNS
    ld de,0
    ld bc,SCENE_ROWS*256+SCENE_COLUMNS
    call draw_tile_map
    ld hl,1*256+CAPTION_ROW
    call TXT_SET_CURSOR
    ld hl,(method+Method.caption)
.letter:
    ld a,(hl)
    or a
    ret z
    call TXT_OUTPUT
    inc hl
    jr .letter

; Sets each ball off from a place of its own.
; Changes: AF, BC, DE, HL, IX
launch_balls:
    rept ACTOR_COUNT,ball
    ld ix,actors+ball*ACTOR_SIZE
    ld hl,(method+Method.bank)
    ld a,ball
    ld de,(6+19*ball)*256+16+37*ball
    call place_actor
    ld (ix+Actor.dx),1-2*(ball & 1)
    ld (ix+Actor.dy),1+ball
    ld (ix+Actor.edge),EDGE_BOUNCE
    endr
    ret

; Goes straight to the hardware, as the firmware would wait for the next frame.
; In:      A = a Gate Array colour
; Changes: AF, BC
light_border:
    ld bc,GATE_ARRAY_PORT+GA_SELECT_PEN+GA_BORDER
    or GA_SET_COLOUR
    di
    out (c),c
    out (c),a
    ei
    ret

    include "methods.asm"

method_number:  db 0
method:         ds sizeof(Method)
pictures_left:  dw 0

    include "ball_table.asm"
    include "masked_balls.asm"
    include "compiled_balls.asm"
    include "scene.asm"
    include "inks.asm"
    include "library.asm"
    assert $ <= SECOND_SCREEN
