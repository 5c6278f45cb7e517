// The user's files in the machine: opening them, starting them, and writing discs back.
#pragma once

#include <array>

#include "kit/host/archive.hpp"
#include "kit/workbench/workbench.hpp"

namespace cpckit {

class Media {
public:
    /// With `scratch`, discs are writable but their files stay unchanged.
    Media(Workbench& workbench, bool scratch) : workbench_(workbench), scratch_(scratch) {}

    /// Puts a file of any kind where it belongs. With `start`, also resets the machine and starts it. If
    /// this throws, the machine is as it was.
    void open(const Path& path, bool start);
    /// The same for contents that have no file on the host.
    void open(const NamedBytes& file, bool start);
    void insert_disc(int drive, const Path& path);
    void eject_disc(int drive);
    /// Empty if the drive is.
    [[nodiscard]] const std::string& disc_name(int drive) const { return drives_.at(drive).name; }

    /// Once a frame.
    void advance();
    /// Writes each disc that the machine has changed to its file.
    void save_discs();

private:
    struct Drive {
        std::string name;
        /// Empty if there is no file to write to.
        Path path;
        Disc saved;
    };

    void insert(int drive, const NamedBytes& file, const Path& path);
    void start_disc();

    Workbench& workbench_;
    bool scratch_;
    std::array<Drive, 2> drives_;
};

}  // namespace cpckit
