# `make run` builds the library and the C program, and boots it on an emulated micro:bit.

TARGET := thumbv6m-none-eabi
LIBRARY := target/$(TARGET)/release/libpivot.a
CFLAGS := -mcpu=cortex-m0 -mthumb -std=c11 -Os -ffreestanding -Wall -Wextra -Werror
LDFLAGS := -nostdlib -Wl,--gc-sections -Wl,-z,noexecstack -T microbit.ld

.PHONY: run library

run: target/main.elf
	timeout 60 qemu-system-arm -machine microbit -nographic -monitor none -serial none \
		-semihosting-config enable=on,target=native -kernel $< </dev/null

target/main.elf: main.c board.c board.h microbit.ld library
	arm-none-eabi-gcc $(CFLAGS) $(LDFLAGS) main.c board.c $(LIBRARY) -o $@

# This writes pivot.h too.
library:
	cargo build --release --target $(TARGET) --target-dir target
