#include "emu/machine/peripherals.hpp"

namespace cpckit {
namespace {

// Port B: the links say Amstrad and 50 Hz, the printer is ready, and nothing pulls EXP low but the disc
// interface, which the 6128 has built in.
constexpr u8 port_b_links = 0x1E;
constexpr u8 port_b_vsync = 0x01;

// Port C.
constexpr u8 keyboard_line_bits = 0x0F;

/// BDIR and BC1, the top two bits of port C.
enum class PsgFunction { inactive, read, write, latch_address };

PsgFunction psg_function(const Ppi& ppi) {
    return static_cast<PsgFunction>(ppi.c_pins() >> 6);
}

}  // namespace

u8 Peripherals::read_ppi(Cycles /*now*/, int port, bool vsync) {
    return state_.ppi.read(port, port == 0 ? psg_bus() : port_b_links | (vsync ? port_b_vsync : 0));
}

void Peripherals::write_ppi(Cycles now, int port, u8 value) {
    state_.ppi.write(port, value);
    drive_psg(now);
}

u8 Peripherals::psg_bus() const {
    if (psg_function(state_.ppi) != PsgFunction::read) return 0xFF;
    return state_.psg.read(state_.keyboard.scan(state_.ppi.c_pins() & keyboard_line_bits));
}

void Peripherals::drive_psg(Cycles now) {
    Psg& psg = state_.psg;
    const PsgFunction function = psg_function(state_.ppi);
    if (function == PsgFunction::latch_address) psg.address = state_.ppi.a_pins();
    if (function != PsgFunction::write || !psg.selected()) return;
    psg.write(state_.ppi.a_pins());
    if (sound_on_) synthesiser_.write(now, psg.address, psg.registers[psg.address]);
}

void Peripherals::set_sound(Cycles now, bool on) {
    if (on == sound_on_) return;
    make_sound(now);
    sound_on_ = on;
    state_replaced(now);
}

void Peripherals::make_sound(Cycles up_to) {
    if (sound_on_) synthesiser_.run_to(up_to);
}

void Peripherals::state_replaced(Cycles now) {
    if (sound_on_) synthesiser_.restart(now, state_.psg.registers);
}

}  // namespace cpckit
