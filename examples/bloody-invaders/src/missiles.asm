; The ship's missiles. They fly straight on, the way that it faced, until they meet something.

RELOAD_ROUNDS   equ 5
FLYING          equ 1           ; a missile's state

reload:         db 0            ; rounds until the ship can fire again

; Fills in the block of a missile that is not yet in flight.
; Changes: AF, BC, DE, HL
prepare_missile:
    ld a,MISSILE_HEIGHT
    ld (sprite_height),a
    ld a,MISSILE_WIDTH
    ld (sprite_width),a
    ld hl,(missile_image)
    ld (sprite_image),hl
    ld a,DIRECTION_UP
    ld (sprite_direction),a
    ld a,KIND_MISSILE
    call set_sprite_kind
    call ship_start
    jp aim_sprite

; Fires, if the player wants to and the ship can.
; Changes: AF, BC, DE, HL, IX
fire_missile:
    ld hl,reload
    ld a,(hl)
    or a
    jr z,.loaded
    dec (hl)
    ret
.loaded:
    ld a,(controls)
    bit JOY_FIRE,a
    ret z
    ld a,(SHIP+Block.state)
    and EXPLODING+WAITING
    ret nz
    ld a,(missile_count)
    ld b,a
    ld c,FIRST_MISSILE
    ld hl,MISSILES+Block.state
    ld de,BLOCK_SIZE
.find_spare:
    ld a,(hl)
    or a
    jr z,.spare
    add hl,de
    inc c
    djnz .find_spare
    ret
.spare:
    ld a,c
    ld b,1
    ld hl,launch_missile
    jp for_each_sprite

; Starts the missile in SPTADRES just outside the ship. Whatever is there already is hit at once.
; Changes: AF, BC, DE, HL, IX
launch_missile:
    ld a,RELOAD_ROUNDS
    ld (reload),a
    ld hl,laser_sound
    call play_effect
    ld hl,(SHIP+Block.screen)
    call screen_position
    ld a,(SHIP+Block.direction)
    ld (sprite_direction),a
    ld hl,muzzles
    call offset_by_direction
    call MOVE_SPRITE
    ret nc
    ld a,FLYING
    ld (sprite_state),a
    jp show_sprite

; Where a missile starts, from the ship's top left, for each direction
MUZZLE_LEFT     equ -MISSILE_WIDTH
MUZZLE_CENTRE   equ (IMAGE_WIDTH-MISSILE_WIDTH)/2
MUZZLE_RIGHT    equ IMAGE_WIDTH
MUZZLE_TOP      equ -MISSILE_HEIGHT
MUZZLE_MIDDLE   equ (IMAGE_HEIGHT-MISSILE_HEIGHT)/2
MUZZLE_BOTTOM   equ IMAGE_HEIGHT
muzzles:
    db MUZZLE_CENTRE,MUZZLE_TOP
    db MUZZLE_RIGHT-1,MUZZLE_TOP
    db MUZZLE_RIGHT,MUZZLE_MIDDLE
    db MUZZLE_RIGHT-1,MUZZLE_BOTTOM
    db MUZZLE_CENTRE,MUZZLE_BOTTOM
    db MUZZLE_LEFT+1,MUZZLE_BOTTOM
    db MUZZLE_LEFT,MUZZLE_MIDDLE
    db MUZZLE_LEFT+1,MUZZLE_TOP

; Adds one of eight offsets to a position.
; In:      D, E = x, y; A = a direction; HL = an x and a y for each direction
; Out:     D, E = the sum
; Changes: AF, HL
offset_by_direction:
    dec a
    and 7
    call table_word
    ld a,d
    add a,l
    ld d,a
    ld a,e
    add a,h
    ld e,a
    ret

; Runs the missiles' loop VMISS times. The article skips it when none is in flight, to show what that does
; to the pace; here it always runs.
; Changes: AF, BC, DE, HL, IX
move_missiles:
    ld a,(VMISS)
    ld hl,.pass
    jp repeat_call
.pass:
    ld a,(missile_count)
    ld b,a
    ld a,FIRST_MISSILE
    ld hl,MISSILE
    jp for_each_sprite

; One step of the missile in SPTADRES.
; Changes: AF, BC, DE, HL, IX
MISSILE:
    ld a,(sprite_state)
    or a
    jp z,skip_missile
    call MISSMOVE
EXITMISS:
    jr nc,RESETMIS
    jp show_sprite

; Takes the missile in SPTADRES out of play.
; Changes: AF, BC, DE, HL
RESETMIS:
    xor a
    ld (sprite_state),a
    jp remove_sprite
