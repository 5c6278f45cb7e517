#include "kit/workbench/media.hpp"

#include "emu/base/error.hpp"
#include "emu/machine/machine.hpp"
#include "emu/media/dsk.hpp"

namespace cpckit {

void Media::open(const Path& path, bool start) {
    insert_disc(0, path);
    if (start) start_disc();
}

void Media::open(const NamedBytes& file, bool start) {
    insert(0, file, {});
    if (start) start_disc();
}

void Media::insert_disc(int drive, const Path& path) {
    insert(drive, {path.string(), read_file(path)}, scratch_ ? Path() : path);
}

void Media::eject_disc(int drive) {
    save_discs();
    workbench_.eject_disc(drive);
    drives_.at(drive) = {};
}

void Media::advance() {
    if (!workbench_.machine().discs().motor_on()) save_discs();
}

void Media::save_discs() {
    for (int number = 0; number < 2; ++number) {
        Drive& drive = drives_[number];
        const Disc* disc = workbench_.disc(number);
        if (drive.path.empty() || disc == nullptr || *disc == drive.saved) continue;
        write_file(drive.path, write_dsk(*disc));
        drive.saved = *disc;
    }
}

void Media::insert(int drive, const NamedBytes& file, const Path& path) {
    const Disc disc = naming(file.name, [&] { return read_dsk(file.bytes); });
    save_discs();
    workbench_.insert_disc(drive, disc);
    drives_.at(drive) = {file.name, path, disc};
}

void Media::start_disc() {
    workbench_.reset();
    workbench_.type("cat\n");
}

}  // namespace cpckit
