; Where things are: in memory, in the sprite table, in the management table and on the screen.

GAME_ADDRESS    equ 30000
SPRITE_TABLE    equ 40000

; The sprite table's images, by number
IMAGE_COUNT     equ SPRITES0_COUNT
IMAGE_SIZE      equ SPRITES0_SIZE
IMAGE_WIDTH     equ SPRITES0_WIDTH
IMAGE_HEIGHT    equ SPRITES0_HEIGHT
IMAGE_SHIP      equ 0           ; eight of them, one for each direction
IMAGE_INVADER   equ 8           ; four species, with two poses each
IMAGE_MINE      equ 16
IMAGE_EXPLOSION equ 17          ; three stages

MISSILE_WIDTH   equ MISSILE0_WIDTH
MISSILE_HEIGHT  equ MISSILE0_HEIGHT

; The management table's blocks, by number. A mine is four blocks, so that it can be shot away bit by bit.
; The invaders come last, so that a search for collisions can stop after those of the wave.
INVADER_LIMIT   equ 24
MISSILE_LIMIT   equ 6
MINE_LIMIT      equ 5
MINE_PARTS      equ 4
FIRST_MISSILE   equ 0
FIRST_MINE      equ FIRST_MISSILE+MISSILE_LIMIT
SHIP_NUMBER     equ FIRST_MINE+MINE_LIMIT*MINE_PARTS
FIRST_INVADER   equ SHIP_NUMBER+1
BLOCK_COUNT     equ FIRST_INVADER+INVADER_LIMIT
BLOCK_WIDEST    equ IMAGE_WIDTH
BLOCK_TALLEST   equ IMAGE_HEIGHT

; A block's state. Any other value is a living sprite's speed: the steps that it takes in each turn.
DEAD            equ 0
WAITING_BIT     equ 6           ; yet to appear
EXPLODING_BIT   equ 7           ; with the turns still to burn in the low bits
WAITING         equ 1 << WAITING_BIT
EXPLODING       equ 1 << EXPLODING_BIT

; The rows and columns of the collision matrix
KIND_INVADER    equ 0
KIND_SHIP       equ 1
KIND_MISSILE    equ 2
KIND_MINE       equ 3
KIND_EXPLOSION  equ 4
COLLISION_KINDS equ 5

DIRECTION_UP    equ 1

; The field, inside its walls and below the scores
FIELD_LEFT      equ 2
FIELD_TOP       equ 20
FIELD_WIDTH     equ 76
FIELD_HEIGHT    equ 176
