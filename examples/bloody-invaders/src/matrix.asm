; What happens when one thing runs into another: the article's table, with the mover's row.
;
; A handler is called with the mover in SPTADRES and the other's number in A. Carry clear stops the move,
; and each caller takes that in its own way: an invader turns, the ship stays, a missile is lost.

collision_matrix:
    ;  invader          ship          missile          mine          explosion     edge
    dw refuse_move,     rams_ship,    invader_is_shot, refuse_move,  refuse_move,  refuse_move  ; invader
    dw ship_crashes,    allow_move,   ship_is_shot,    ship_crashes, ship_crashes, refuse_move  ; ship
    dw shoots_invader,  rams_ship,    allow_move,      shoots_mine,  refuse_move,  refuse_move  ; missile

    declare collisions, collision_matrix, site=COLLISION, row="b", column="c", rows=["invader", "ship", "missile"], columns=["invader", "ship", "missile", "mine", "explosion", "edge"], outcomes=["turns", "player dies", "invader dies", "turns", "turns", "turns", "player dies", "", "player dies", "player dies", "player dies", "blocked", "invader dies", "player dies", "ignored", "part of the mine goes", "missile lost", "missile lost"]

rams_ship:
    ld hl,kill_ship
    jr hit_other

shoots_invader:
    ld hl,kill_invader
    jr hit_other

shoots_mine:
    ld hl,chip_mine
    ; falls through

; In:      A = the other sprite's number, HL = what to do to it
hit_other:
    call visit_sprite
    jp refuse_move

invader_is_shot:
    ld hl,RESETMIS
    call visit_sprite
    call kill_invader
    jp refuse_move

; This needs a ship that is faster than its own missiles.
ship_is_shot:
    ld hl,RESETMIS
    call visit_sprite
    ; falls through

ship_crashes:
    call kill_ship
    jp refuse_move
