; The player's ship: Maigrot's "joystick sprite". It faces the way that it last moved.

; The ship appears once no invader is this many bytes (or four times as many lines) from its start. The
; margin shrinks while it waits, so that it gets its chance in a crowded field too.
WIDEST_MARGIN   equ 12
NARROWEST_MARGIN equ 2

controls:       db 0            ; JOY_ bits, read once a round
ship_margin:    db 0

; Runs the ship's loop VJOY times, then lets it fire.
; Changes: AF, BC, DE, HL, IX
move_ship:
    call read_controls
    ld (controls),a
    ld a,SHIP_NUMBER
    call TABLPROG
    ld a,(VJOY)
    ld hl,ship_turn
    call repeat_call
    call PROGTABL
EXITJOY:
    jp fire_missile

; One turn of the ship, which is in SPTADRES.
; Changes: AF, BC, DE, HL, IX
ship_turn:
    ld a,(sprite_state)
    or a
    jr z,ship_lost
    bit EXPLODING_BIT,a
    jr nz,.exploding
    bit WAITING_BIT,a
    jr nz,ship_enters
    ld hl,ship_step
    jp repeat_call              ; the state is its speed
.exploding:
    call burn
    ld a,(sprite_state)
    or a
    ret nz
    ; falls through

; The ship has burnt out: the next one, if there is one, starts in a field without mines.
ship_lost:
    call remove_sprite
    ld a,WAITING
    ld (sprite_state),a
    ld hl,lives_left
    ld a,(hl)
    or a
    ret z
    dec (hl)
    call show_lives
    call show_inks
    call PROGTABL
    call clear_mines
    ld a,SHIP_NUMBER
    call TABLPROG
    ; falls through

; Starts the wait for a safe moment.
; Changes: A
expect_ship:
    ld a,WIDEST_MARGIN
    ld (ship_margin),a
    ret

; Brings the ship on, if it is safe.
; Changes: AF, BC, DE, HL, IX
ship_enters:
    ld a,(lives_left)
    or a
    ret z
    call ship_start
    call ship_margin_box
    call box_is_clear
    jr nc,.not_yet
    ld a,DIRECTION_UP
    ld (sprite_direction),a
    call ship_pose
    call ship_start
    ld a,KIND_SHIP
    call enter_field
    ld hl,ship_sound
    jp play_effect
.not_yet:
    ld a,(round_count)
    and 3
    ret nz
    ld hl,ship_margin
    ld a,NARROWEST_MARGIN
    cp (hl)
    ret z
    dec (hl)
    ret

; Out:     D, E = the x and y at which the ship appears
; Changes: A
ship_start:
    ld de,(SHIPY)
    ld a,(SHIPX)
    ld d,a
    ret

; In:      D, E = the ship's x, y
; Out:     D, E = x, y and B, C = height, width of the ship with its margin
; Changes: AF, HL
ship_margin_box:
    ld a,(ship_margin)
    ld h,a
    add a,a
    add a,IMAGE_WIDTH
    ld c,a
    ld a,d
    sub h
    ld d,a
    ld a,h
    add a,a
    add a,a
    ld l,a
    add a,a
    add a,IMAGE_HEIGHT
    ld b,a
    ld a,e
    sub l
    ld e,a
    ret

; One step of the ship. It is drawn whether it has moved or not, which helps to keep the pace.
; Changes: AF, BC, DE, HL, IX
ship_step:
    ld a,(sprite_state)
    and EXPLODING
    ret nz
    ld a,(controls)
    call JOYMOVE
    call nc,stand_still
    ld a,(sprite_state)
    and EXPLODING
    call z,ship_pose
    jp show_sprite

; Turns the ship's image to its direction. An image that is not a ship's cannot turn.
; Changes: AF, DE, HL
ship_pose:
    call initial_image
    cp IMAGE_INVADER
    jp nc,set_image
    ld hl,sprite_direction
    add a,(hl)
    dec a
    and 7
    assert IMAGE_SHIP == 0
    jp set_image

; Blows up the ship, which is in SPTADRES.
; Changes: AF, BC, DE, HL, IX
kill_ship:
    ld a,SHIP_BURN
    call explode
    call flash_border
    ld hl,ship_blast
    jp play_effect
