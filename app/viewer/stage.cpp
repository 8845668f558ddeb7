#include "app/viewer/stage.hpp"

#include "spindrift/errors.hpp"

namespace spindrift {
namespace {

std::string newFileFor(const Scene& scene, std::string_view extension) {
    std::string name;
    for (int take = 1; name.empty() || std::filesystem::exists(name); ++take) {
        name = fmt::format("{}-{}.{}", std::filesystem::path(scene.name).stem().string(), take, extension);
    }
    return name;
}

bool isFramedAlike(const Scene& first, const Scene& second) {
    const auto framing = [](const Scene& scene) {
        const CameraSettings& camera = scene.camera;
        return std::tie(scene.domain.bounds.low, scene.domain.bounds.high, camera.position, camera.target,
                        camera.fieldOfView, camera.orbit);
    };
    return framing(first) == framing(second) && first.camera.keys.empty() && second.camera.keys.empty();
}

} // namespace

Stage::Stage(Playback& playback, Device& device, bool allowInterop, double aspect, const Stage* earlier)
    : playback_(playback), scene_(playback.simulation().scene()),
      renderer_(scene_, device, allowInterop, [](const std::string& line) { say(false, line); }),
      camera_(earlier != nullptr && isFramedAlike(earlier->scene_, scene_) ? earlier->camera_
                                                                           : Camera(scene_, aspect)) {}

std::optional<Stirring> Stage::look(const WindowInput& input, double seconds) {
    const bool flat = scene_.domain.flat;
    const bool stirs = input.shift || (flat && scene_.solver != "procedural");
    const glm::dvec2 turn = stirs ? glm::dvec2(0) : input.leftDrag;
    if (turn != glm::dvec2(0) || input.rightDrag != glm::dvec2(0) || input.scroll != 0) {
        camera_.orbit(glm::dvec2(-3, 3) * turn);
        camera_.pan(glm::dvec2(-1, 1) * input.rightDrag);
        camera_.zoom(std::pow(1.1, input.scroll));
        isSteered_ = true;
        redraw();
    }
    const auto pointAt = [&](glm::dvec2 cursor) {
        const glm::dvec2 place(cursor.x, -cursor.y);
        return flat ? camera_.pointInPlane(place) * glm::dvec3(1, 0, 1) : camera_.pointAcross(place);
    };
    const glm::dvec3 at = pointAt(input.cursor);
    const glm::dvec3 velocity = (at - pointAt(input.cursor - input.leftDrag)) / seconds;
    if (!stirs || !std::isnormal(length(velocity))) {
        return std::nullopt;
    }
    return Stirring{at + scene_.domain.bounds.center(), velocity, flat ? glm::dvec3(0) : normalize(at - camera_.eye())};
}

void Stage::draw(glm::ivec2 window) {
    const double time = playback_.time();
    const glm::ivec2 size = video_ ? video_->size : window;
    if (drawnTime_ == time && size == size_) {
        return;
    }
    if (!isSteered_) {
        camera_.follow(time);
    }
    renderer_.resize(size_ = size);
    renderer_.draw(playback_.simulation().view(time), camera_);
    drawnTime_ = time;
    if (video_ && nextFrame() <= time) {
        try {
            video_->recorder.add(renderer_);
        } catch (const std::runtime_error& error) {
            video_.reset();
            throw InputError(error.what()); // It ends the video, and nothing else.
        }
    }
}

std::string Stage::takeScreenshot() const {
    const std::string file = newFileFor(scene_, "png");
    writePng(renderer_.image(), file);
    return file;
}

void Stage::startVideo() {
    const std::string file = newFileFor(scene_, "mp4");
    const glm::ivec2 size = videoSizeFor(size_);
    video_ = Video{Recorder(openVideo(file, size, scene_.framesPerSecond, false)), file, size, playback_.time()};
    redraw();
    draw(size);
}

std::string Stage::endVideo() {
    Video video = std::exchange(video_, std::nullopt).value();
    video.recorder.finish();
    return video.file;
}

std::optional<double> Stage::nextFrame() const {
    return video_.transform(
        [&](const Video& video) { return video.start + video.recorder.frameCount() / scene_.framesPerSecond; });
}

} // namespace spindrift
