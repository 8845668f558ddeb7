#include "sim/surface/point_field.hpp"

#include "kernels/draw/kernels.hpp"

#include <bit>

namespace spindrift {

namespace draw = kernels::draw;

PointField::PointField(Device& device, glm::ivec3 cells, glm::vec3 zeroAt, float perMetre)
    : device_(device), cells_(cells), zeroAt_(zeroAt), perMetre_(perMetre),
      densities_(device.allocate<float>(cells.x * cells.y * cells.z)),
      means_(device.allocate<float>(densities_.size())), spare_(device.allocate<float>(densities_.size())),
      starts_(device.allocate<int>(densities_.size() + 1)) {}

void PointField::sortPoints() {
    auto keys = kernel<draw::Keys<float>>();
    keys.keys = keys_;
    device_.launch(keys, keys_.size());
    device_.sort(keys_, std::bit_width(static_cast<unsigned>(densities_.size())), sortedKeys_, order_);

    auto arrange = kernel<draw::Arrange<float>>();
    arrange.order = order_;
    arrange.sorted = sorted_;
    device_.launch(arrange, sorted_.size());

    kernels::IndexKeys<float> index;
    index.sortedKeys = sortedKeys_;
    index.slotCount = keys_.size();
    index.keyIndex = starts_;
    device_.launch(index, starts_.size());
}

void PointField::fill(int count, const std::function<void(View<glm::fvec4>)>& write, float weight, float most) {
    if (points_.handle() == nullptr || count != points_.size()) {
        points_ = device_.allocate<glm::fvec4>(count);
        sorted_ = device_.allocate<glm::fvec4>(count);
        for (Buffer<int>* buffer : {&keys_, &sortedKeys_, &order_}) {
            *buffer = device_.allocate<int>(count);
        }
    }
    write(points_);
    sortPoints();

    auto splat = kernel<draw::Splat<float>>();
    splat.weight = weight;
    splat.most = most;
    splat.starts = starts_;
    splat.sorted = sorted_;
    splat.densities = densities_;
    splat.means = means_;
    device_.launch(splat, densities_.size());

    for (int axis = 0; axis < 3; ++axis) {
        blur(densities_, axis, 1, spare_);
        std::swap(densities_, spare_);
    }
}

void PointField::smoothInto(Buffer<float>& smooth) {
    blur(densities_, 0, 2, smooth);
    blur(smooth, 1, 2, spare_);
    blur(spare_, 2, 2, smooth);
}

void PointField::blur(const Buffer<float>& values, int axis, int stride, Buffer<float>& blurred) const {
    auto pass = kernel<draw::Blur<float>>();
    pass.along[axis] = stride;
    pass.values = values;
    pass.blurred = blurred;
    device_.launch(pass, blurred.size());
}

void PointField::averageAround(View<glm::fvec4> places, View<glm::fvec4> values, View<glm::fvec4> means) const {
    auto carry = kernel<draw::CarryVelocities<float>>();
    carry.points = places;
    carry.starts = starts_;
    carry.order = order_;
    carry.sorted = sorted_;
    carry.motions = values;
    carry.velocities = means;
    device_.launch(carry, places.size);
}

} // namespace spindrift
