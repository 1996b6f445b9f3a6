# `make run` builds the library and a C program, and runs it. Set CHIP to one of:
#   m0    An emulated micro:bit, with no C library.
#   m4f   An emulated Cortex-M4 with the hard-float ABI, and newlib.
#   host  This computer.
CHIP := m0
PROGRAM := main.c

CFLAGS := -std=c11 -Os -Wall -Wextra -Werror -I.

ifeq ($(CHIP),m0)
  TARGET := thumbv6m-none-eabi
  MACHINE := microbit
  CFLAGS += -mcpu=cortex-m0 -ffreestanding -nostdlib
else ifeq ($(CHIP),m4f)
  TARGET := thumbv7em-none-eabihf
  MACHINE := mps2-an386
  CFLAGS += -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard -nostartfiles --specs=nano.specs
  # These go ahead of libpivot.a, which has its own memcpy, sqrt and division.
  C_LIBRARIES := -lm -lc -lgcc
else ifneq ($(CHIP),host)
  $(error CHIP must be m0, m4f or host, not $(CHIP))
endif

ifeq ($(CHIP),host)
  LIBRARY := target/release/libpivot.a
  BOARD := host.c
  C_LIBRARIES := -lm
  LDLIBS := -lpthread -ldl
else
  LIBRARY := target/$(TARGET)/release/libpivot.a
  BOARD := board.c
  CC := arm-none-eabi-gcc
  CFLAGS += -mthumb -Wl,--gc-sections -Wl,-z,noexecstack -T microbit.ld
  EMULATOR := timeout 60 qemu-system-arm -machine $(MACHINE) -nographic -monitor none -serial none \
    -semihosting-config enable=on,target=native -kernel
endif

.PHONY: run library

run: target/main.elf
	$(EMULATOR) $< </dev/null

target/main.elf: library
	$(CC) $(CFLAGS) $(LDFLAGS) $(PROGRAM) $(BOARD) $(C_LIBRARIES) $(LIBRARY) $(LDLIBS) -o $@

# This writes pivot.h too.
library:
	cargo build --release $(if $(TARGET),--target $(TARGET)) --target-dir target
