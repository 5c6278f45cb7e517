#include <gtest/gtest.h>

#include <random>

#include "tests/fuzz/targets/targets.hpp"

namespace cpckit::fuzz {
namespace {

constexpr int mutations = 24;

class Parser : public testing::TestWithParam<std::size_t> {};

// The long, coverage-guided runs are made with cpckit-fuzz (docs/development.md).
TEST_P(Parser, AcceptsItsSeedsAndSurvivesDamageToThem) {
    const FuzzTarget& target = all_targets()[GetParam()];
    const std::vector<Bytes> seeds = target.seeds();
    ASSERT_FALSE(seeds.empty());
    for (const Bytes& seed : seeds) EXPECT_NO_THROW(target.run(seed));
    std::mt19937 random(6128);
    for (int round = 0; round < mutations; ++round) {
        Bytes input = seeds[random() % seeds.size()];
        // Headers are where damage matters most.
        const std::size_t reach = round % 2 == 0 ? input.size() : std::min<std::size_t>(input.size(), 300);
        for (int i = 0; i <= round % 4; ++i) input[random() % reach] = static_cast<u8>(random());
        if (round % 3 == 0) input.resize(random() % input.size());
        EXPECT_NO_THROW(try_input(target, input)) << "round " << round;
    }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Parser, testing::Range<std::size_t>(0, all_targets().size()),
                         [](const auto& each) { return std::string(all_targets()[each.param].name); });

}  // namespace
}  // namespace cpckit::fuzz
