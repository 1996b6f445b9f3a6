# `make run` builds the library and a C program, and runs it. Set CHIP to one of:
#   m0    An emulated micro:bit, with no C library.
#   m4f   An emulated Cortex-M4 with the hard-float ABI, and newlib.
#   host  This computer.
# `make library TARGET=...` builds only the library, for any Rust target that BINUTILS can read.
CHIP := m0
PROGRAM := main.c

CFLAGS := -std=c11 -Os -Wall -Wextra -Werror -I.

ifeq ($(CHIP),m0)
  TARGET := thumbv6m-none-eabi
  MACHINE := microbit
  CFLAGS += -mcpu=cortex-m0 -ffreestanding -nostdlib
  LDLIBS := -lgcc
else ifeq ($(CHIP),m4f)
  TARGET := thumbv7em-none-eabihf
  MACHINE := mps2-an386
  CFLAGS += -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard -nostartfiles --specs=nano.specs
  LDLIBS := -lm
else ifneq ($(CHIP),host)
  $(error CHIP must be m0, m4f or host, not $(CHIP))
endif

ifeq ($(CHIP),host)
  BOARD := host.c
  LDLIBS := -lm -lpthread -ldl
else
  BOARD := board.c
  CC := arm-none-eabi-gcc
  CFLAGS += -mthumb -Wl,--gc-sections -Wl,-z,noexecstack -T microbit.ld
  EMULATOR := timeout 60 qemu-system-arm -machine $(MACHINE) -nographic -monitor none -serial none \
    -semihosting-config enable=on,target=native -kernel
endif

BINUTILS := $(if $(TARGET),arm-none-eabi-)
OUT := target/$(if $(TARGET),$(TARGET)/)release

.PHONY: run library target/main.elf

run: target/main.elf
	$(EMULATOR) $< </dev/null

target/main.elf: library
	$(CC) $(CFLAGS) $(LDFLAGS) $(PROGRAM) $(BOARD) $(OUT)/libpivot.a $(LDLIBS) -o $@

# Cargo writes pivot.h, and an archive with its own memcpy, sqrtf and division, which would replace the
# C libraries'. So what the library uses is linked into one object, in which only pivot_* stays global.
library:
	cargo build --release $(if $(TARGET),--target $(TARGET)) --target-dir target
	$(BINUTILS)ld -r --unique --force-group-allocation -u pivot_init -u pivot_body_init $(OUT)/libunsealed.a -o $(OUT)/pivot.o
	$(BINUTILS)objcopy --wildcard --keep-global-symbol='pivot_*' -R .llvmbc -R .llvmcmd $(OUT)/pivot.o
	$(RM) $(OUT)/libpivot.a && $(BINUTILS)ar rcs $(OUT)/libpivot.a $(OUT)/pivot.o
