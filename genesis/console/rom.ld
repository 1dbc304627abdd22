/* Code ends where the pack starts (the build defines `pack_address`). The stack has the top of RAM. */
MEMORY {
  rom (rx) : ORIGIN = 0, LENGTH = pack_address
  ram (rw) : ORIGIN = 0xff0000, LENGTH = 0xe000
}

stack_top = 0xfffff0;

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > rom
  .bss (NOLOAD) : { ram_start = .; *(.bss*) *(COMMON) . = ALIGN(4); ram_end = .; } > ram
  .data : { *(.data*) } > ram
  /DISCARD/ : { *(.comment) *(.note*) *(.eh_frame*) }
}

ASSERT(SIZEOF(.data) == 0, "Nothing copies initial values to RAM")
