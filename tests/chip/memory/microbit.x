/* Keeps a self-test within a micro:bit, so that it runs on that true Cortex-M0 too, where an
   unaligned load faults. QEMU crashes on an image that is too large. */
_stack_start = 0x20004000;
ASSERT(__sidata + SIZEOF(.data) <= 256K, "the program does not fit a micro:bit's flash");
