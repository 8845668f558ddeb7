#include "sim/device/gl/headless_context.hpp"

#include "sim/device/backends.hpp"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>

namespace spindrift {
namespace {

bool lists(const char* extensions, std::string_view extension) {
    return extensions != nullptr && std::string_view(extensions).find(extension) != std::string_view::npos;
}

template <class Function>
Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// EGL's devices, best first. EGL and CUDA number cards differently, so the card is matched by asking EGL.
std::vector<EGLDeviceEXT> rankedDevices(std::optional<int> cudaOrdinal) {
    if (!lists(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), "EGL_EXT_platform_device")) {
        return {};
    }
    std::vector<EGLDeviceEXT> devices(64);
    EGLint count = 0;
    eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(static_cast<EGLint>(devices.size()), devices.data(),
                                                                 &count);
    devices.resize(static_cast<std::size_t>(count));
    std::ranges::stable_sort(devices, {}, [&](EGLDeviceEXT device) {
        const char* extensions =
            eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, EGL_EXTENSIONS);
        EGLAttrib ordinal = -1;
        if (cudaOrdinal && lists(extensions, "EGL_NV_device_cuda")) {
            eglFunction<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT")(device, EGL_CUDA_DEVICE_NV,
                                                                                   &ordinal);
        }
        return std::pair(ordinal != cudaOrdinal, lists(extensions, "EGL_MESA_device_software"));
    });
    return devices;
}

} // namespace

HeadlessContext::HeadlessContext(std::optional<int> cudaOrdinal) {
    for (EGLDeviceEXT device : rankedDevices(cudaOrdinal)) {
        if (tryDisplay(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) {
            return;
        }
    }
    throw Unavailable(
        "no EGL driver offers OpenGL 3.3 without a display. Install Mesa (libegl-mesa0 and libgl1-mesa-dri); "
        "in an NVIDIA container, add graphics to NVIDIA_DRIVER_CAPABILITIES");
}

bool HeadlessContext::tryDisplay(void* display) {
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return false;
    }
    const std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    display_ = display;
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    return context_ != EGL_NO_CONTEXT &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE &&
           gladLoadGL(eglGetProcAddress) != 0;
}

// The display stays initialised: EGL has one for each device in a process, and another context may be using it.
HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

} // namespace spindrift
