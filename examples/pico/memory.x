MEMORY
{
  BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
  /* The last 256 KiB of the 2 MiB are those of src/store.rs. */
  FLASH : ORIGIN = 0x10000100, LENGTH = 1792K - 0x100
  RAM : ORIGIN = 0x20000000, LENGTH = 256K
}

ASSERT(_stack_start - __sheap >= 16K, "too little RAM is left for the stack: lower KEYFRAMES in src/robot.rs");
