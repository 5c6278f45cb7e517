; What happens when the hero touches things: a handler for each flag of the attribute map.

FATE_DIED       equ 1
FATE_ESCAPED    equ 2
REACH_TOP       equ 4           ; only the middle of him touches things, which feels fair
REACH_HEIGHT    equ 8

GRACE_PICTURES  equ 75          ; at the start of a life, creatures cannot harm him

fate:           db 0
grace:          db 0

touch_handlers:
    ;  solid deadly collectable support climbable exit     fence unused
    dw 0,    die,   take_gem,   0,      0,        try_door, 0,   0

; Changes: AF, BC, DE, HL, IX, IY
touch_cells:
    ld ix,HERO
    call actor_box
    ld hl,BODY_LEFT*256+REACH_TOP
    add hl,de
    ex de,hl
    ld bc,REACH_HEIGHT*256+BODY_WIDTH
    ld hl,touch_handlers
    jp handle_attributes

; Changes: AF, BC, DE, HL, IX, IY
touch_creatures:
    ld ix,HERO
    ld hl,grace
    ld a,(hl)
    or a
    jr z,.mortal
    dec (hl)
    and %110
    ret nz
    res ACTOR_ON_BIT,(ix+Actor.state)   ; he twinkles meanwhile
    ret
.mortal:
    ld a,1
    ld b,ACTOR_COUNT-1
    call actor_hit
    ret nc
    ld a,(ix+Actor.x)           ; a brush of their boxes' outer bytes is forgiven
    sub (iy+Actor.x)
    add a,BODY_WIDTH
    cp 2*BODY_WIDTH+1
    ret nc
    ; falls through

die:
    ld a,FATE_DIED
    ld (fate),a
    ret

; In:      HL = the gem's cell, D, E = its x, y
take_gem:
    ld (hl),0
    ld a,ROCKS_AIR
    call change_tile
    ld hl,gem_sound
    call play_effect
    ld hl,gems_left
    dec (hl)
    ld de,(door_position)
    ld a,ROCKS_OPEN_DOOR
    call z,change_tile
    jp show_status

try_door:
    ld a,(gems_left)
    or a
    ret nz
    ld a,FATE_ESCAPED
    ld (fate),a
    ret

; In:      A = a tile, D, E = x, y
; Changes: AF, BC, DE, HL, IX, IY
change_tile:
    call tile_image
    ld ix,draw_opaque
    jp change_background

gem_sound:
    sound_effect CHANNEL_C,12,1,0,0,2
    dw 63,47
death_sound:
    sound_effect CHANNEL_B,15,6,12,9,1
    dw 150
escape_tune:
    sound_effect CHANNEL_B,13,1,0,0,5
    dw 239,190,159,119,95
