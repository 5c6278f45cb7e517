; The invaders. They come out of one point, one after another, and bounce about until they are shot.

HUNT_WAVES      equ 24          ; the wave by which one of them turns to the ship in every round

; Counted afresh in each pass, so that a block edited from outside is taken as it is
invaders_left:      db 0        ; not yet dead; one that is exploding still counts
invaders_waiting:   db 0

; Runs the invaders' loop VAUTO times.
; Changes: AF, BC, DE, HL, IX
move_invaders:
    ld a,(VAUTO)
    ld hl,.pass
    jp repeat_call
.pass:
    xor a
    ld (invaders_left),a
    ld (invaders_waiting),a
    ld a,(invader_count)
    ld b,a
    ld a,FIRST_INVADER
    ld hl,invader_turn
    jp for_each_sprite

; One turn of the invader in SPTADRES.
; Changes: AF, BC, DE, HL, IX
invader_turn:
    ld a,(sprite_state)
    or a
    jp z,sit_out_turn
    ld hl,invaders_left
    inc (hl)
    bit EXPLODING_BIT,a
    jp nz,burn
    bit WAITING_BIT,a
    jr nz,invader_enters
    ld hl,invader_step
    jp repeat_call              ; the state is its speed

; Brings the invader in SPTADRES on, if it is next and the start point is free.
; Changes: AF, BC, DE, HL, IX
invader_enters:
    ld hl,invaders_waiting
    ld a,(hl)
    inc (hl)
    or a
    ret nz
    call invaders_start
    call sprite_size
    call box_is_clear
    ret nc
    call invaders_start
    ld a,KIND_INVADER
    call enter_field
    ld hl,entry_sound
    jp play_effect

; Out:     D, E = the x and y at which invaders appear
; Changes: A
invaders_start:
    ld de,(STARTY)
    ld a,(STARTX)
    ld d,a
    ret

; One step of the invader in SPTADRES.
; Changes: AF, BC, DE, HL, IX
invader_step:
    ld a,(sprite_state)
    and EXPLODING
    ret nz                      ; it ran into a missile earlier in this turn
    ld a,KIND_INVADER
    call set_sprite_kind
    call AUTOMOVE
    call nc,skip_move
    ld a,(sprite_state)
    and EXPLODING
    call z,invader_pose
    jp show_sprite

; Changes pose every four rounds, each invader at a moment of its own. An image that is not an invader's
; has no second pose.
; Changes: AF, DE, HL
invader_pose:
    call initial_image
    cp IMAGE_INVADER
    jp c,set_image
    cp IMAGE_MINE
    jp nc,set_image
    ld e,a
    ld a,(round_count)
    ld hl,sprite_number
    add a,(hl)
    rrca
    rrca
    and 1
    xor e
    jp set_image

; From the second wave on, an invader now and then turns towards the ship.
; Changes: AF, BC, DE, HL
hunt_ship:
    ld a,HUNT_WAVES
    call random_below
    inc a
    ld hl,WAVE
    cp (hl)
    ret nc
    ld hl,(SHIP+Block.screen)
    call screen_position
    push de
    call choose_invader
    pop hl
    call face_position
    jp PROGTABL

; Brings an invader, chosen by chance, to SPTADRES. It may be dead.
; Changes: AF, BC, DE, HL
choose_invader:
    ld a,(invader_count)
    call random_below
    add a,FIRST_INVADER
    jp TABLPROG

; Blows up the invader in SPTADRES.
; Changes: AF, BC, DE, HL, IX
kill_invader:
    ld a,INVADER_BURN
    call explode
    ld hl,invader_blast
    call play_effect
    ld de,INVADER_POINTS
    jp add_points
