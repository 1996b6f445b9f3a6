# `make run` builds the library and a C program, and runs it. Set CHIP to one of:
#   m0    An emulated micro:bit, with no C library.
#   m4f   An emulated Cortex-M4 with the hard-float ABI, and newlib (libnewlib-arm-none-eabi).
#   host  This computer.
# PROGRAM is main.c, which plans routes, or rover.c, which drives a simulated robot.
# `make library TARGET=...` builds only the library, for any Rust target that BINUTILS can read.
# Each size of pivot.h may be given too, such as PIVOT_MAP_ROWS=120.
CHIP := m0
PROGRAM := main.c

CFLAGS := -std=c11 -Os -Wall -Wextra -Werror -I.
CFLAGS += $(foreach size,$(filter PIVOT_%,$(.VARIABLES)),-D$(size)=$($(size)))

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
  EMULATOR := timeout 600 qemu-system-arm -machine $(MACHINE) -nographic -monitor none -serial none \
    -semihosting-config enable=on,target=native -kernel
endif

ifneq ($(filter riscv32%,$(TARGET)),)
  BINUTILS := riscv64-unknown-elf-
  # Those binutils take 64 bits unless they are told otherwise.
  EMULATION := -m elf32lriscv
else
  BINUTILS := $(if $(TARGET),arm-none-eabi-)
endif
OUT := target/$(if $(TARGET),$(TARGET)/)release

# A program that includes robot.h gets the simulated robot.
SIMULATED := $(if $(shell grep -l '"robot.h"' $(PROGRAM)),simulated)
CARGO_BUILD := cargo build --release $(if $(TARGET),--target $(TARGET)) --target-dir target

# Cargo writes an archive with its own memcpy, sqrtf and division, which would replace the C libraries'.
# So what archive $(2) uses is linked into one object, $(1).o, in which only $(1)_* stays global.
define seal
$(BINUTILS)ld $(EMULATION) -r --unique --force-group-allocation -u $(3) $(OUT)/$(2) -o $(OUT)/$(1).o
$(BINUTILS)objcopy --wildcard --keep-global-symbol='$(1)_*' -R .llvmbc -R .llvmcmd $(OUT)/$(1).o
endef

.PHONY: run library simulated target/main.elf

run: target/main.elf
	$(EMULATOR) $< </dev/null

target/main.elf: library $(SIMULATED)
	$(CC) $(CFLAGS) $(LDFLAGS) $(PROGRAM) $(BOARD) $(if $(SIMULATED),$(OUT)/robot.o) $(OUT)/libpivot.a $(LDLIBS) -o $@

library:
	$(CARGO_BUILD)
	$(call seal,pivot,libunsealed.a,pivot_init)
	$(RM) $(OUT)/libpivot.a && $(BINUTILS)ar rcs $(OUT)/libpivot.a $(OUT)/pivot.o

simulated:
	$(CARGO_BUILD) --example simulated
	$(call seal,robot,examples/libsimulated.a,robot_wait)
