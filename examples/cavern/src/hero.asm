; The hero walks, climbs, jumps and falls. Every decision is a question to the attribute map.

BODY_LEFT       equ 1           ; the part of his image that collides, which fits a one-tile gap with ease
BODY_WIDTH      equ 2
BODY_HEIGHT     equ HERO_IMAGES_HEIGHT
JUMP_SPEED      equ -8          ; lines in a picture
FALL_LIMIT      equ 6
CLIMB_SPEED     equ 2

controls:       db 0
fall_speed:     db 0
climbing:       db 0
facing:         db HERO_IMAGES_RIGHT

; Changes: AF, BC, DE, HL, IX
place_hero:
    ld a,GRACE_PICTURES
    ld (grace),a
    xor a
    ld (fate),a
    ld (fall_speed),a
    ld (climbing),a
    ld ix,HERO
    ld de,(hero_start)
    ld hl,hero_images
    ld a,(facing)
    jp place_actor

; Changes: AF, BC, DE, HL, IX
move_hero:
    call read_controls
    ld (controls),a
    ld de,(HERO+Actor.x)
    ld a,d
    ld d,e
    ld e,a                      ; D, E = x, y from here on
    call walk
    call take_ladder
    call jump
    ld a,(climbing)
    or a
    push af
    call nz,climb
    pop af
    call z,fall
    ld ix,HERO
    call choose_pose
    ld hl,hero_images
    jp place_actor

; In:      D, E = the hero's x, y; B = how many lines of him, from the top
; Out:     A = the flags there
; Changes: F, C, HL
body_flags:
    push de
    assert BODY_LEFT == 1
    inc d
    ld c,BODY_WIDTH
    call attributes_under
    pop de
    ret

; Moves him, unless something solid is in the way.
; In, out: D, E = x, y
; In:      H, L = how far across and down
; Out:     zero set if he moved
; Changes: AF, BC, HL
try_step:
    push de
    ld a,d
    add a,h
    ld d,a
    ld a,e
    add a,l
    ld e,a
    ld b,BODY_HEIGHT
    call body_flags
    pop hl
    and CELL_SOLID
    ret z
    ex de,hl
    ret

; In:      D, E = x, y
; Out:     zero clear if he has something to stand on. A ledge holds only feet that are level with its top,
;          so he can jump up through it.
; Changes: AF, BC, HL
find_footing:
    push de
    ld a,e
    add a,BODY_HEIGHT
    ld e,a
    ld b,1
    call body_flags
    ld b,a
    ld a,e
    pop de
    and ROCKS_HEIGHT-1
    ld a,CELL_SOLID
    jr nz,.test
    or CELL_SUPPORT
.test:
    and b
    ret

; Each of the five that follow takes and gives D, E = x, y, and changes AF, BC, HL and IX.

walk:
    ld a,(controls)
    ld hl,-1*256
    ld b,HERO_IMAGES_LEFT
    bit JOY_LEFT,a
    jr nz,.step
    ld h,1
    ld b,HERO_IMAGES_RIGHT
    bit JOY_RIGHT,a
    ret z
.step:
    ld a,b
    ld (facing),a
    jr try_step

take_ladder:
    ld b,BODY_HEIGHT
    ld a,(controls)
    bit JOY_DOWN,a
    jr z,.feel
    inc b                       ; a ladder just below his feet counts too
.feel:
    call body_flags
    and CELL_CLIMBABLE
    jr z,.decided
    ld a,(controls)
    and 1 << JOY_UP | 1 << JOY_DOWN
    ret z
.decided:
    ld (climbing),a
    ret

jump:
    ld a,(controls)
    bit JOY_FIRE,a
    ret z
    ld a,(fall_speed)
    or a
    jp m,.let_go                ; already on his way up
    call find_footing
    ld hl,climbing
    or (hl)
    ret z
    ld a,JUMP_SPEED
    ld (fall_speed),a
    push de
    ld hl,jump_sound
    call play_effect
    pop de
.let_go:
    xor a
    ld (climbing),a
    ret

climb:
    xor a
    ld (fall_speed),a
    ld a,CLIMB_SPEED
    ld hl,.line
    jp repeat_call
.line:
    ld a,(controls)
    ld hl,255
    bit JOY_UP,a
    jp nz,try_step
    ld l,1
    bit JOY_DOWN,a
    jp nz,try_step
    ret

; A line at a time, so that he stops exactly at a floor or a ceiling.
fall:
    ld a,(fall_speed)
    or a
    jr z,.pull
    ld hl,.down
    jp p,.go
    ld hl,.up
    neg
.go:
    call repeat_call
.pull:
    ld hl,fall_speed
    ld a,(hl)
    cp FALL_LIMIT
    ret z
    inc (hl)
    ret
.up:
    ld hl,255
    call try_step
    ret z
    jr .stop
.down:
    call find_footing
    jr nz,.stop
    inc e
    ret
.stop:
    xor a
    ld (fall_speed),a
    ret

; His legs follow his position, so they stop when he does.
; In:      D, E = x, y
; Out:     A = his image
; Changes: F, B
choose_pose:
    ld a,(climbing)
    or a
    ld a,(facing)
    ld b,a
    ld a,d
    jr z,.stride
    ld b,HERO_IMAGES_CLIMBING
    ld a,e
    rrca
    rrca
.stride:
    rrca
    and 1
    add a,b
    ret

; Changes: AF, BC, DE, HL, IX, IY
blink_hero:
    ld a,24
    ld hl,.blink
    jp repeat_call
.blink:
    ld hl,HERO+Actor.state
    ld a,b
    rrca
    and ACTOR_ON
    ld (hl),a
    jp show_actors

jump_sound:
    sound_effect CHANNEL_A,11,1,-14,0,1
    dw 320
