#include "tests/support/backends.hpp"

namespace spindrift::test {
namespace {

TEST(LongLaunch, IsCutIntoShortPiecesThatCoverItOnce) {
    const std::unique_ptr<Device> device = openCpu();
    for (const double work : {1.0, 64.0, 1000.0, 32768.0}) {
        int next = 7;
        for (const Range piece : device->split({7, 2000000000}, work, 1 << 23)) {
            ASSERT_EQ(piece.first, next);
            ASSERT_LE(work * piece.count, device->mostWorkAtOnce());
            ASSERT_LE(piece.count, 1 << 23);
            next += piece.count;
        }
        EXPECT_EQ(next, 2000000007);
    }
}

} // namespace
} // namespace spindrift::test
