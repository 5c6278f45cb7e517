#include "kit/cli/commands.hpp"
#include "kit/project/commands.hpp"

namespace cpckit::cli {

Command build_command() {
    return project::build_command("build");
}

}  // namespace cpckit::cli
