#include "sim/device/gl/headless_context.hpp"

#include "sim/device/backends.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>

namespace spindrift {
namespace {

bool lists(const char* extensions, std::string_view extension) {
    return extensions != nullptr && std::string_view(extensions).contains(extension);
}

template <class Function>
Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> allDevices() {
    if (!lists(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), "EGL_EXT_platform_device")) {
        return {};
    }
    std::vector<EGLDeviceEXT> devices(64);
    EGLint count = 0;
    eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(static_cast<EGLint>(devices.size()), devices.data(),
                                                                 &count);
    devices.resize(static_cast<std::size_t>(count));
    return devices;
}

bool offers(EGLDeviceEXT device, std::string_view extension) {
    return lists(eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, EGL_EXTENSIONS),
                 extension);
}

bool isSoftware(EGLDeviceEXT device) {
    return offers(device, "EGL_MESA_device_software");
}

/// EGL and CUDA number cards differently, so the card is matched by asking EGL.
bool isCudaCard(EGLDeviceEXT device, std::optional<int> cudaOrdinal) {
    EGLAttrib ordinal = -1;
    if (cudaOrdinal && offers(device, "EGL_NV_device_cuda")) {
        eglFunction<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT")(device, EGL_CUDA_DEVICE_NV, &ordinal);
    }
    return ordinal == cudaOrdinal;
}

} // namespace

int HeadlessContext::deviceCount() {
    return static_cast<int>(allDevices().size());
}

HeadlessContext::HeadlessContext(const GlWanted& wanted) {
    std::vector<EGLDeviceEXT> devices = allDevices();
    if (wanted.number) {
        devices = {devices.at(*wanted.number)};
    }
    std::ranges::stable_sort(devices, {}, [&](EGLDeviceEXT device) {
        return std::pair(!isCudaCard(device, wanted.cudaOrdinal), isSoftware(device));
    });
    for (EGLDeviceEXT device : devices) {
        if (!(wanted.hardwareOnly && isSoftware(device)) &&
            tryDisplay(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr), wanted.version)) {
            return;
        }
    }
    const std::string version = fmt::format("OpenGL {}.{}", wanted.version / 10, wanted.version % 10);
    if (wanted.hardwareOnly) {
        throw Unavailable("no graphics card offers " + version);
    }
    throw Unavailable(fmt::format("no EGL driver offers {} without a display{}", version,
                                  devices.empty() ? ". Install Mesa (libegl-mesa0 and libgl1-mesa-dri); in an NVIDIA "
                                                    "container, add graphics to NVIDIA_DRIVER_CAPABILITIES"
                                                  : ""));
}

bool HeadlessContext::tryDisplay(void* display, int version) {
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return false;
    }
    const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                           version / 10,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           version % 10,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
    display_ = display;
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    return context_ != EGL_NO_CONTEXT &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE &&
           gladLoadGL(eglGetProcAddress) != 0;
}

void HeadlessContext::makeCurrent() {
    if (eglGetCurrentContext() != context_) {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    }
}

// The display stays initialised: EGL has one for each device in a process, and another context may be using it.
HeadlessContext::~HeadlessContext() {
    if (eglGetCurrentContext() == context_) {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(display_, context_);
}

std::shared_ptr<GlContext> contextToDraw(const Device& device) {
    if (std::shared_ptr<GlContext> own = device.glContext()) {
        own->makeCurrent();
        return own;
    }
    return std::make_shared<HeadlessContext>(GlWanted{33, false, std::nullopt, device.info().cudaOrdinal});
}

} // namespace spindrift
