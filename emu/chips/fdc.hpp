// The µPD765A floppy disc controller as a CPC wires it: a 4 MHz clock, double density only, and nothing on
// its interrupt, DMA or terminal count pins. It sleeps until its next event is due.
//
// Sources: NEC's data sheet; and, where a comment says "measured", the results on real machines that Kevin
// Thacker recorded in his acid tests.
#pragma once

#include <array>

#include "emu/base/time.hpp"
#include "emu/media/disc.hpp"

namespace cpckit {

/// The bits of the main status register, above the four that say which drives are seeking.
namespace msr {
inline constexpr u8 busy = 0x10;
inline constexpr u8 execution = 0x20;
inline constexpr u8 to_cpu = 0x40;
inline constexpr u8 request = 0x80;
}  // namespace msr

namespace st0 {
inline constexpr u8 not_ready = 0x08;
inline constexpr u8 equipment_check = 0x10;
inline constexpr u8 seek_end = 0x20;
inline constexpr u8 abnormal = 0x40;
inline constexpr u8 invalid = 0x80;
inline constexpr u8 ready_changed = 0xC0;
}  // namespace st0

/// The low five bits of a command's first byte.
enum class FdcCommand : u8 {
    read_track = 0x02,
    specify = 0x03,
    sense_drive = 0x04,
    write_data = 0x05,
    read_data = 0x06,
    recalibrate = 0x07,
    sense_interrupt = 0x08,
    write_deleted = 0x09,
    read_id = 0x0A,
    read_deleted = 0x0C,
    format = 0x0D,
    seek = 0x0F,
    scan_equal = 0x11,
    scan_low_or_equal = 0x19,
    scan_high_or_equal = 0x1D,
};

struct FdcState {
    /// What the chip is doing, and so what happens at `next_event`.
    enum class Stage : u8 {
        idle,
        command,
        taking_byte,
        starting_seek,
        loading_head,
        searching,
        transferring,
        ending_sector,
        formatting,
        ending_format,
        ending,
        result,
    };
    enum class Motion : u8 { none, seek, recalibrate };

    struct Unit {
        Cycles next_step{};
        Motion motion = Motion::none;
        /// Where the chip believes the head to be.
        u8 cylinder = 0;
        u8 target = 0;
        u8 steps_left = 0;
        /// The ST0 that Sense Interrupt Status will give; 0 if there is none.
        u8 interrupt = 0;
        bool was_ready = false;
        bool operator==(const Unit&) const = default;
    };

    Cycles next_event = never;
    /// The moment that the chip has reached.
    Cycles now{};
    Cycles head_loaded_until{};
    Cycles next_poll{};
    Cycles steps_began{};
    /// Where the data field or the format starts, in bytes that have passed the head since power-on.
    i64 field_start = 0;
    std::array<Unit, 4> units{};

    Stage stage = Stage::idle;
    u8 status = msr::request;
    u8 data = 0;
    std::array<u8, 9> command{};
    u8 command_length = 0;
    std::array<u8, 7> result{};
    u8 result_length = 0;
    u8 result_read = 0;

    // From Specify. They start as the firmware sets them, since a snapshot does not record them.
    u8 step_rate = 0xA;
    u8 head_unload_time = 1;
    u8 head_load_time = 1;
    bool dma = false;

    SectorId id;
    u8 head = 0;
    u8 st1 = 0;
    u8 st2 = 0;
    u8 sectors_done = 0;
    /// Chooses the next reading of a weak sector.
    u8 weak_reads = 0;
    /// The index in its track of the sector in hand; -1 if the search will find none.
    int sector = -1;
    int bytes_done = 0;
    /// The sector in hand, or the IDs being formatted. What is written reaches the disc whole.
    std::array<u8, 8192> buffer{};

    bool operator==(const FdcState&) const = default;
};

/// The cable to the drives. Units are 0 to 3.
class FdcDrives {
public:
    /// `never` if it is not going to be.
    [[nodiscard]] virtual Cycles ready_from(int unit) const = 0;
    [[nodiscard]] virtual bool write_protected(int unit) const = 0;
    [[nodiscard]] virtual bool at_track_0(int unit) const = 0;
    [[nodiscard]] virtual const Track& track_under(int unit, int head) const = 0;
    virtual void replace_track(int unit, int head, Track track) = 0;
    virtual void step(Cycles now, int unit, bool inward) = 0;

protected:
    FdcDrives() = default;
    virtual ~FdcDrives() = default;
};

class Fdc {
public:
    Fdc(FdcState& state, FdcDrives& drives) : s_(state), drives_(drives) {}

    u8 read_status(Cycles now) {
        if (now >= s_.next_event) catch_up(now);
        return s_.status;
    }
    u8 read_data(Cycles now);
    void write_data(Cycles now, u8 value);

    /// Call before a drive's READY line changes, and `ready_changed` after.
    void catch_up(Cycles now);
    void ready_changed();
    /// Ends any command that is at work on the unit's disc, so that it cannot touch the next one.
    void disc_removed(int unit);

private:
    using Stage = FdcState::Stage;

    // fdc.cpp: commands, results and the moving of heads.
    void run_event();
    void enter(Stage stage, u8 status, Cycles next_event);
    void take_command_byte();
    void start_command();
    void give_result(std::initializer_list<u8> bytes);
    void sense_interrupt();
    void start_seek();
    void move_head(int unit, bool starting);
    void poll_drives();
    void go_idle();

    // fdc_execution.cpp: the commands that read and write.
    void start_execution();
    void start_work();
    void search(i64 from);
    void found_sector();
    void transfer_byte();
    void end_sector();
    void next_sector();
    void format_byte();
    void end_format();
    void end_execution(u8 st0);
    void await(Stage stage, Cycles next_event, bool request = false);
    void compare(u8 on_disc, u8 from_cpu);
    std::span<u8> field_in_buffer();
    [[nodiscard]] int field_length() const;
    [[nodiscard]] int transfer_length() const;
    [[nodiscard]] bool has_other_mark(const Sector& sector) const;

    [[nodiscard]] FdcCommand command() const { return static_cast<FdcCommand>(s_.command[0] & 0x1F); }
    [[nodiscard]] int unit() const { return s_.command[1] & 3; }
    [[nodiscard]] bool ready(int unit) const { return drives_.ready_from(unit) <= s_.now; }
    [[nodiscard]] const Track& track() const { return drives_.track_under(unit(), s_.head); }

    /// The chip's timers count in these, which the data sheet calls 1 ms at twice this clock.
    static constexpr Cycles tick = Micros(2048);

    FdcState& s_;
    FdcDrives& drives_;
};

}  // namespace cpckit
