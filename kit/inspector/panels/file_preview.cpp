#include "kit/inspector/panels/file_preview.hpp"

#include <algorithm>

#include "emu/base/colours.hpp"
#include "emu/base/error.hpp"
#include "emu/base/text.hpp"
#include "kit/amsdos/transfer.hpp"
#include "kit/basic/basic.hpp"
#include "kit/gfx/palette.hpp"
#include "kit/inspector/panels/code_view.hpp"
#include "kit/inspector/panels/cpc_pixels.hpp"

namespace cpckit::inspector {
namespace {

/// The last 48 bytes of a screen are never shown, so some programs leave them out.
constexpr std::size_t shortest_screen = gfx::screen_size - 48;

/// Neighbouring pixels of a picture are mostly alike, but only when it is read in its own mode.
int likeliest_mode(ByteView bytes) {
    std::array<double, 3> changes{};
    for (int mode = 0; mode < 3; ++mode) {
        for (const u8 byte : bytes.first(std::min(bytes.size(), gfx::screen_size))) {
            for (int place = 1; place < gfx::pixels_per_byte(mode); ++place) {
                if (gfx::pen_at(mode, place, byte) != gfx::pen_at(mode, place - 1, byte)) changes[mode] += 1;
            }
        }
    }
    return static_cast<int>(
        std::ranges::min_element(
            changes.begin(), changes.end(), {},
            [&](const double& count) {
                return count / (gfx::pixels_per_byte(static_cast<int>(&count - changes.data())) - 1);
            }) -
        changes.begin());
}

}  // namespace

FilePreview::FilePreview(ByteView stored) {
    const ByteView contents = amsdos::export_file(stored);
    const std::optional<amsdos::Header> header = amsdos::read_header(stored);
    contents_.assign(contents.begin(), contents.end());
    load_address_ = header ? header->load : 0;
    is_basic_ = header && header->is_basic();
    std::string listing(text_of(contents));
    try {
        if (header && is_basic_)
            listing = header->is_protected() ? "' This program is protected." : basic::list(contents);
    } catch (const Error& error) {
        listing = fmt::format("' {}", error.what());
    }
    for (const std::string_view line : split_lines(listing)) lines_.push_back(printable(line));

    const bool screen_sized = contents.size() >= shortest_screen && contents.size() <= gfx::screen_size;
    view_ = is_basic_ || (!header && amsdos::looks_like_text(contents)) ? text
            : screen_sized                                              ? screen
            : header && header->entry == 0                              ? sprites
                                                                        : bytes;
    if (view_ == screen) mode_ = likeliest_mode(contents);
    default_inks_ = view_ == screen ? 1 : 0;
}

void FilePreview::draw(Context& ui) {
    choose(view_, {is_basic_ ? "Listing" : "Text", "Screen", "Sprites", "Bytes"});
    if (view_ == screen || view_ == sprites) return draw_pixels(ui);
    ImGui::BeginChild("lines");
    view_ == text ? draw_text_lines(ui) : draw_bytes();
    ImGui::EndChild();
}

void FilePreview::draw_text_lines(Context& ui) const {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    visible_rows(lines_.size(), [&](int row) {
        if (!is_basic_) return mono_label(lines_[row]);
        ImGui::SetCursorPosX(-px(28));
        draw_code_line(ui, {"", lines_[row], Syntax::basic});
    });
    ImGui::PopStyleVar();
}

void FilePreview::draw_bytes() const {
    visible_rows((contents_.size() + 15) / 16, [&](int row) {
        std::string line = fmt::format("{:04X} ", static_cast<u16>(load_address_ + 16 * row));
        for (std::size_t at = 16 * row; at < std::min<std::size_t>(16 * row + 16, contents_.size()); ++at)
            line += fmt::format(" {:02X}", contents_[at]);
        mono_label(line);
    });
}

void FilePreview::draw_pixels(Context& ui) {
    choose(mode_, {"Mode 0", "1", "2"});
    ImGui::SameLine();
    choose(default_inks_, {"Present inks", "Default"});
    PenColours inks = present_inks(ui.machine());
    if (default_inks_ != 0) std::ranges::transform(gfx::default_inks(mode_), inks.begin(), colour_pixel);
    if (view_ == screen) {
        Bytes whole = contents_;
        whole.resize(gfx::screen_size);
        return thumbnail(ui, to_bitmap(gfx::from_screen(whole).pixels, gfx::screen_bytes, mode_, inks),
                         ImGui::GetContentRegionAvail());
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(110));
    ImGui::SliderInt("##width", &width_, 1, 32, "%d bytes wide", ImGuiSliderFlags_AlwaysClamp);
    ImGui::BeginChild("sprites", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
    const float zoom = px(3);
    const std::size_t column =
        std::max<std::size_t>(1, (ImGui::GetWindowHeight() - px(12)) / zoom / 16) * 16 * width_;
    for (std::size_t start = 0; start < contents_.size(); start += column) {
        const WithId id(static_cast<int>(start));
        const ByteView part = ByteView(contents_).subspan(start, std::min(column, contents_.size() - start));
        const ImVec2 size{width_ * 4 * zoom, static_cast<int>(part.size() / width_) * zoom};
        thumbnail(ui, ImGui::IsRectVisible(size) ? to_bitmap(part, width_, mode_, inks) : Bitmap{}, size);
        ImGui::SameLine();
    }
    ImGui::EndChild();
}

}  // namespace cpckit::inspector
