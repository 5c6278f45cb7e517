#include "emu/media/cdt.hpp"

#include <zlib.h>

#include <algorithm>
#include <optional>

#include "emu/base/error.hpp"
#include "emu/media/little_endian.hpp"

namespace cpckit {
namespace {

using std::chrono::milliseconds;

constexpr std::string_view cdt_tag = "ZXTape!\x1A";
constexpr std::size_t cdt_header_size = 10;

// Far beyond any real tape. They bound the work that a file of empty blocks and loops can cause.
constexpr std::size_t cdt_block_limit = 1 << 20;
constexpr std::size_t cdt_work_limit = Tape::pulse_limit + cdt_block_limit;

enum BlockId : u8 {
    standard_data = 0x10,
    turbo_data = 0x11,
    pure_tone = 0x12,
    pulse_list = 0x13,
    pure_data = 0x14,
    direct_recording = 0x15,
    c64_data = 0x16,
    c64_turbo_data = 0x17,
    csw_recording = 0x18,
    generalised_data = 0x19,
    pause_block = 0x20,
    group_start = 0x21,
    group_end = 0x22,
    jump = 0x23,
    loop_start = 0x24,
    loop_end = 0x25,
    call_sequence = 0x26,
    return_from_call = 0x27,
    select_block = 0x28,
    set_level = 0x2B,
    text_description = 0x30,
    message = 0x31,
    archive_info = 0x32,
    hardware_type = 0x33,
    emulation_info = 0x34,
    custom_info = 0x35,
    snapshot_block = 0x40,
    glue = 0x5A,
};

/// A block has a fixed part, which may end with a count of the items that follow it.
struct BlockShape {
    std::size_t fixed = 0;
    std::size_t count_size = 0;
    std::size_t item_size = 1;
};

std::optional<BlockShape> shape_of(u8 id) {
    // clang-format off
    switch (id) {
        case standard_data: return BlockShape{4, 2};
        case turbo_data: return BlockShape{18, 3};
        case pure_tone: return BlockShape{4};
        case pulse_list: return BlockShape{1, 1, 2};
        case pure_data: return BlockShape{10, 3};
        case direct_recording: return BlockShape{8, 3};
        case pause_block: case jump: case loop_start: return BlockShape{2};
        case group_start: case text_description: return BlockShape{1, 1};
        case group_end: case loop_end: case return_from_call: return BlockShape{0};
        case call_sequence: return BlockShape{2, 2, 2};
        case select_block: case archive_info: return BlockShape{2, 2};
        case message: return BlockShape{2, 1};
        case hardware_type: return BlockShape{1, 1, 3};
        case emulation_info: return BlockShape{8};
        case custom_info: return BlockShape{20, 4};
        case snapshot_block: return BlockShape{4, 3};
        case glue: return BlockShape{9};
        case c64_data: case c64_turbo_data: case csw_recording: case generalised_data: case set_level:
            return BlockShape{4, 4};
        default: return std::nullopt;
    }
    // clang-format on
}

struct CdtBlock {
    u8 id;
    ByteView fixed;
    ByteView items;
};

std::vector<CdtBlock> split_blocks(ByteView file) {
    std::vector<CdtBlock> blocks;
    for (ByteView rest = file.subspan(cdt_header_size); !rest.empty();) {
        const u8 id = rest[0];
        rest = rest.subspan(1);
        // The format promises that any block added later starts with its length.
        const BlockShape shape = shape_of(id).value_or(BlockShape{4, 4});
        const bool has_count = rest.size() >= shape.fixed;
        const u64 count = has_count ? number_at(rest, shape.fixed - shape.count_size, shape.count_size) : 0;
        if (shape.fixed + count * shape.item_size > rest.size()) {
            // Padding or junk after the last block.
            if (!shape_of(id) && !blocks.empty()) break;
            fail("the file ends inside block {} (type &{:02X}); the image is incomplete", blocks.size() + 1,
                 id);
        }
        if (blocks.size() == cdt_block_limit)
            fail("the tape has over {} blocks, which is the limit", cdt_block_limit);
        blocks.push_back({id, rest.first(shape.fixed), rest.subspan(shape.fixed, count * shape.item_size)});
        rest = rest.subspan(shape.fixed + count * shape.item_size);
    }
    return blocks;
}

class CdtPlayer {
public:
    Tape play(const std::vector<CdtBlock>& blocks) {
        i64 loop_at = 0;
        int repeats_left = 0;
        i64 caller = -1;
        std::size_t calls_made = 0;
        for (i64 at = 0; at >= 0 && at < std::ssize(blocks); ++at) {
            spend(1);
            const CdtBlock& block = blocks[at];
            if (block.id == jump) {
                const auto distance = static_cast<i16>(word_at(block.fixed, 0));
                // A jump backwards would play the same again for ever.
                if (distance <= 0) break;
                at += distance - 1;
            } else if (block.id == loop_start) {
                loop_at = at;
                repeats_left = word_at(block.fixed, 0);
            } else if (block.id == loop_end) {
                if (--repeats_left > 0) at = loop_at;
            } else if (block.id == call_sequence || (block.id == return_from_call && caller >= 0)) {
                calls_made = block.id == call_sequence ? 0 : calls_made + 1;
                at = caller = block.id == call_sequence ? at : caller;
                const ByteView calls = blocks[caller].items;
                if (2 * calls_made < calls.size()) at += static_cast<i16>(word_at(calls, 2 * calls_made)) - 1;
            } else {
                sound(block);
            }
        }
        // Only the next edge ends a pulse, so the last one needs one too.
        if (tape_.length() == TapeTicks(0)) fail("the tape is blank: none of its blocks holds any sound");
        tape_.append(level_, milliseconds(1));
        return std::move(tape_);
    }

private:
    void sound(const CdtBlock& block) {
        const auto word = [&](std::size_t at) { return word_at(block.fixed, at); };
        switch (block.id) {
        case standard_data:
            tone(2168, !block.items.empty() && block.items[0] < 0x80 ? 8063 : 3223);
            pulse(667);
            pulse(735);
            data(block.items, 8, 855, 1710);
            return pause(word(0));
        case turbo_data:
            tone(word(0), word(10));
            pulse(word(2));
            pulse(word(4));
            data(block.items, block.fixed[12], word(6), word(8));
            return pause(word(13));
        case pure_tone: return tone(word(0), word(2));
        case pulse_list:
            for (std::size_t at = 0; at < block.items.size(); at += 2) pulse(word_at(block.items, at));
            return;
        case pure_data: data(block.items, block.fixed[4], word(0), word(2)); return pause(word(5));
        case direct_recording: samples(block.items, block.fixed[4], word(0)); return pause(word(2));
        case csw_recording: return csw(block.items);
        case pause_block: return pause(word(0));
        case set_level: level_ = !block.items.empty() && block.items[0] != 0; return;
        case c64_data:
        case c64_turbo_data:
        case generalised_data:
            fail(
                "the tape has a block of type &{:02X}, which CPC tapes do not use; it may be for another "
                "computer",
                block.id);
        default: return;
        }
    }

    void spend(std::size_t work) {
        work_ += work;
        if (work_ > cdt_work_limit)
            fail("the tape has over {} pulses, which is the limit", Tape::pulse_limit);
    }

    void pulse(i64 ticks) {
        spend(1);
        tape_.append(level_, TapeTicks(ticks));
        level_ = !level_;
    }

    void tone(int ticks, int count) {
        for (int i = 0; i < count; ++i) pulse(ticks);
    }

    static std::size_t bit_count(ByteView bytes, int bits_in_last) {
        return bytes.empty() ? 0 : 8 * (bytes.size() - 1) + std::min(bits_in_last, 8);
    }

    static bool bit_at(ByteView bytes, std::size_t index) {
        return (bytes[index / 8] << index % 8 & 0x80) != 0;
    }

    void data(ByteView bytes, int bits_in_last, int zero, int one) {
        const std::size_t count = bit_count(bytes, bits_in_last);
        for (std::size_t i = 0; i < count; ++i) tone(bit_at(bytes, i) ? one : zero, 2);
    }

    void samples(ByteView bytes, int bits_in_last, int ticks) {
        spend(bytes.size());
        const std::size_t count = bit_count(bytes, bits_in_last);
        for (std::size_t start = 0, end = 0; start < count; start = end) {
            level_ = bit_at(bytes, start);
            while (end < count && bit_at(bytes, end) == level_) ++end;
            pulse(static_cast<i64>(end - start) * ticks);
        }
    }

    /// Pulse lengths in samples, a byte each or a zero and four bytes; the whole perhaps deflated.
    void csw(ByteView body) {
        constexpr std::size_t lengths_at = 10;
        constexpr u8 deflated = 2;
        if (body.size() < lengths_at || number_at(body, 2, 3) == 0) fail("a CSW block's header is damaged");
        const auto rate = static_cast<i64>(number_at(body, 2, 3));
        ByteView lengths = body.subspan(lengths_at);
        Bytes inflated;
        if (body[5] == deflated) {
            uLongf size = std::min(5 * number_at(body, 6, 4), u64{Tape::pulse_limit});
            spend(size / 8);
            inflated.resize(size);
            if (uncompress(inflated.data(), &size, lengths.data(), lengths.size()) != Z_OK) {
                fail("a CSW block cannot be unpacked; the image is damaged");
            }
            lengths = ByteView(inflated).first(size);
        }
        for (std::size_t at = 0; at < lengths.size();) {
            const bool wide = lengths[at] == 0 && at + 5 <= lengths.size();
            pulse(static_cast<i64>(wide ? number_at(lengths, at + 1, 4) : lengths[at]) *
                  TapeTicks::period::den / rate);
            at += wide ? 5 : 1;
        }
        pause(word_at(body, 0));
    }

    /// Its first millisecond ends the pulse before it. The next pulse starts with an edge, as it did on the
    /// cassette: Gremlin's loaders, for one, fail if the levels are the other way up.
    void pause(int length) {
        if (length == 0) return;
        tape_.append(level_, milliseconds(1));
        tape_.append(false, milliseconds(length - 1));
        level_ = true;
    }

    Tape tape_;
    bool level_ = true;
    std::size_t work_ = 0;
};

}  // namespace

bool is_cdt(ByteView file) {
    return text_of(file).starts_with(cdt_tag);
}

Tape read_cdt(ByteView file) {
    if (!is_cdt(file)) fail("this is not a tape image: a CDT starts with \"ZXTape!\"");
    if (file.size() < cdt_header_size)
        fail("the file ends inside the tape's header; the image is incomplete");
    if (file[8] > 1)
        fail("the tape is in version {}.{} of the format, and only version 1 is known", file[8], file[9]);
    return CdtPlayer().play(split_blocks(file));
}

Bytes write_cdt(const Tape& tape) {
    constexpr TapeTicks sample{79};
    constexpr milliseconds silence{100};
    constexpr std::size_t block_capacity = 8 * std::size_t{0xFF0000};

    Bytes file(cdt_tag.begin(), cdt_tag.end());
    file.insert(file.end(), {1, 20});
    std::vector<bool> bits;
    const auto end_block = [&](milliseconds pause) {
        file.push_back(bits.empty() ? pause_block : direct_recording);
        if (!bits.empty()) append_number(file, sample.count(), 2);
        append_number(file, std::min<i64>(pause.count(), 0xFFFF), 2);
        if (bits.empty()) return;
        append_number(file, (bits.size() - 1) % 8 + 1, 1);
        append_number(file, (bits.size() + 7) / 8, 3);
        for (std::size_t i = 0; i < bits.size(); ++i) {
            if (i % 8 == 0) file.push_back(0);
            file.back() |= bits[i] ? 0x80 >> i % 8 : 0;
        }
        bits.clear();
    };

    const std::vector<u16>& pulses = tape.pulses();
    TapeTicks owed{};
    for (std::size_t i = 0; i < pulses.size(); ++i) {
        const bool level = i % 2 != 0;
        TapeTicks length(pulses[i]);
        for (; i + 2 < pulses.size() && pulses[i + 1] == 0; i += 2) length += TapeTicks(pulses[i + 2]);
        const bool silent = length >= silence;
        owed += silent ? milliseconds(bits.empty() ? 0 : 1) : length;
        bits.insert(bits.end(), owed / sample, level);
        owed %= sample;
        if (silent || bits.size() > block_capacity) {
            end_block(silent ? std::chrono::duration_cast<milliseconds>(length) : milliseconds(0));
        }
    }
    if (!bits.empty()) end_block(milliseconds(1));
    return file;
}

}  // namespace cpckit
