| The vectors, the cartridge header's place, and what must happen before any C can run.

        .section .vectors, "a"
        .long   stack_top, start
        .rept   26
        .long   crash
        .endr
        .long   horizontal_blank, crash, vertical_blank
        .rept   33
        .long   crash
        .endr
        .space  256                     | lib/rom/header.ts fills this in

        .text
start:
        move.w  #0x2700, %sr
        move.b  0xa10001, %d0           | later consoles lock the video chip until they read this
        and.b   #0x0f, %d0
        beq.s   1f
        move.l  #0x53454741, 0xa14000
1:      move.w  #0x100, 0xa11100        | the Z80 is not used: take its bus
        move.w  #0x100, 0xa11200
        lea     ram_start, %a0
2:      clr.l   (%a0)+
        cmp.l   #ram_end, %a0
        bcs.s   2b
3:      move.l  #0x5a5a5a5a, (%a0)+     | what is left of this shows how deep the stack went
        cmp.l   #stack_top, %a0
        bcs.s   3b
        lea     stack_top, %sp
        jsr     main
crash:
        move.w  #0x2700, %sr
        jsr     report_crash
4:      bra.s   4b

vertical_blank:
        addq.l  #1, frame_count
        rte

| Only a profile turns this interrupt on.
horizontal_blank:
        movem.l %d0-%d1/%a0-%a1, -(%sp)
        move.l  18(%sp), -(%sp)
        jsr     take_sample
        addq.l  #4, %sp
        movem.l (%sp)+, %d0-%d1/%a0-%a1
        rte

| The compiler's own library is for the 68020, so the helpers that it calls are here.
        .globl  __mulsi3
__mulsi3:
        move.w  4(%sp), %d0
        mulu.w  10(%sp), %d0
        move.w  6(%sp), %d1
        mulu.w  8(%sp), %d1
        add.w   %d1, %d0
        swap    %d0
        clr.w   %d0
        move.w  6(%sp), %d1
        mulu.w  10(%sp), %d1
        add.l   %d1, %d0
        rts

        .globl  memcpy
memcpy:
        move.l  4(%sp), %a0
        move.l  8(%sp), %a1
        move.l  12(%sp), %d1
        bra.s   2f
1:      move.b  (%a1)+, (%a0)+
2:      dbra    %d1, 1b
        bra.s   return_first

        .globl  memset
memset:
        move.l  4(%sp), %a0
        move.l  8(%sp), %d0
        move.l  12(%sp), %d1
        bra.s   2f
1:      move.b  %d0, (%a0)+
2:      dbra    %d1, 1b
return_first:
        move.l  4(%sp), %a0
        move.l  %a0, %d0
        rts
