/* Runs a program in simavr, prints what it writes to its serial port, and fails if it crashes.
 * Usage: emulate CHIP LAST_ADDRESS_OF_RAM ELF
 *
 * The simavr command cannot give an ATmega2560 the external RAM that the real one can have. */

#include <stdio.h>
#include <stdlib.h>

#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

static void print(avr_irq_t *irq, uint32_t byte, void *context) { putchar((int)byte); }

int main(int count, char **arguments) {
    static elf_firmware_t firmware;
    avr_t *avr = count == 4 ? avr_make_mcu_by_name(arguments[1]) : NULL;
    if (avr == NULL || elf_read_firmware(arguments[3], &firmware) != 0) {
        fputs("usage: emulate CHIP LAST_ADDRESS_OF_RAM ELF\n", stderr);
        return 2;
    }
    avr->ramend = (uint16_t)strtoul(arguments[2], NULL, 0);
    avr_init(avr);
    avr->log = LOG_ERROR;
    avr_load_firmware(avr, &firmware);

    /* Without its flags, the port neither echoes nor sleeps. */
    uint32_t flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), print, NULL);
    setvbuf(stdout, NULL, _IOLBF, 0);

    int state;
    do {
        state = avr_run(avr);
    } while (state != cpu_Done && state != cpu_Crashed);
    return state == cpu_Crashed;
}
