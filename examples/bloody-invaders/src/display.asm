; What the screen shows around the sprites, and all that differs between the two modes.

TILE_WIDTH      equ SCENERY0_WIDTH
TILE_HEIGHT     equ SCENERY0_HEIGHT
TILE_SIZE       equ SCENERY0_SIZE
TILE_CEILING    equ 0           ; five of them
CEILING_TILES   equ 5
TILE_LEFT_WALL  equ 5
TILE_RIGHT_WALL equ 6
TILE_FLOOR      equ 7
TILE_LIFE       equ 8
TILE_TEXT       equ 9           ; never drawn: its two columns are the colours of labels and of figures

FIELD_BOTTOM    equ FIELD_TOP+FIELD_HEIGHT
BRIGHT_RED      equ 6
TITLE_Y         equ 2

; The art of the mode in use: a copy of one of the two below
look:
first_image:    dw 0
missile_image:  dw 0
first_tile:     dw 0
look_inks:      dw 0
look_pens:      db 0
left_dot:       db 0            ; the bits of the left half of a screen byte
LOOK_SIZE       equ $-look

MODE1_TABLE     equ SPRITE_TABLE+IMAGE_COUNT*IMAGE_SIZE
mode0_look:
    dw SPRITE_TABLE,missile0,scenery0,INKS
    db INKS0_COUNT,%10101010
mode1_look:
    dw MODE1_TABLE,missile1,scenery1,INKS_MODE1
    db INKS1_COUNT,%11001100

    declare images, SPRITE_TABLE, count=IMAGE_COUNT, width=IMAGE_WIDTH, height=IMAGE_HEIGHT, mode=0, names=["ship up", "ship up right", "ship right", "ship down right", "ship down", "ship down left", "ship left", "ship up left", "biter", "biter 2", "jelly", "jelly 2", "grinner", "grinner 2", "eye", "eye 2", "mine", "flash", "ring", "embers"]
    declare images, MODE1_TABLE, count=IMAGE_COUNT, width=IMAGE_WIDTH, height=IMAGE_HEIGHT, mode=1

    include "missile0.asm"
missile1:   incbin "missile1.bin"
scenery0:   incbin "scenery0.bin"
scenery1:   incbin "scenery1.bin"
logo:       incbin "logo.bin"

; Gives the sprite in SPTADRES an image. All are one size, so its address takes no table to find.
; In:      A = the image's number
; Changes: AF, DE, HL
set_image:
    assert IMAGE_SIZE == 64
    rrca
    rrca
    ld e,a
    and %00111111
    ld d,a
    xor e
    ld e,a
    ld hl,(first_image)
    add hl,de
    ld (sprite_image),hl
    ret

; Draws the game's name across the top of a mode 1 screen.
; Changes: AF, BC, DE, HL
show_title:
    ld de,(SCREEN_ROW_BYTES-LOGO_WIDTH)/2*256+TITLE_Y
    call screen_address
    ld hl,logo
    ld bc,LOGO_HEIGHT*256+LOGO_WIDTH
    jp draw_opaque

; Sets the mode, and draws the walls and the scores.
; Changes: AF, BC, DE, HL
show_field:
    ld hl,mode0_look
    ld a,(MODE)
    or a
    jr z,.chosen
    ld hl,mode1_look
.chosen:
    ld de,look
    ld bc,LOOK_SIZE
    ldir
    call SCR_SET_MODE
    call show_inks

    ld d,0
    ld c,TILE_CEILING
.across:
    ld e,FIELD_TOP-TILE_HEIGHT
    ld b,TILE_HEIGHT
    ld a,c
    call show_tile
    ld e,FIELD_BOTTOM
    ld b,SCREEN_LINES-FIELD_BOTTOM
    ld a,TILE_FLOOR
    call show_tile
    inc c
    ld a,c
    sub TILE_CEILING+CEILING_TILES
    jr nz,.next_column
    ld c,TILE_CEILING
.next_column:
    ld a,d
    add a,TILE_WIDTH
    ld d,a
    cp SCREEN_ROW_BYTES
    jr c,.across

    ld e,FIELD_TOP-TILE_HEIGHT/2
    ld b,TILE_HEIGHT/2
.down:
    ld d,0
    ld a,TILE_LEFT_WALL
    call show_tile
    ld d,FIELD_LEFT+FIELD_WIDTH
    ld a,TILE_RIGHT_WALL
    call show_tile
    ld a,e
    add a,b
    ld e,a
    ld b,TILE_HEIGHT
    cp FIELD_BOTTOM
    jr c,.down
    jp show_status

; In:      A = a tile's number, D, E = x, y, B = how many of its lines to draw
; Changes: AF, HL
show_tile:
    push bc
    push de
    call tile_address
    call screen_address
    ld c,TILE_WIDTH
    call draw_opaque
    pop de
    pop bc
    ret

; In:      A = a tile's number
; Out:     HL = its image
; Changes: AF
tile_address:
    assert TILE_SIZE == 16
    rept 4
    add a,a
    endr
    ld hl,(first_tile)
    jp add_hl_a

; Changes: AF, BC, DE, HL
show_inks:
    ld hl,(look_inks)
    ld a,(look_pens)
    jp set_inks

; Makes the border flash until the next show_inks.
; Changes: AF, BC, DE, HL
flash_border:
    ld hl,(look_inks)
    ld b,BRIGHT_RED
    ld c,(hl)
    jp SCR_SET_BORDER
