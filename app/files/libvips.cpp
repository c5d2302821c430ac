#include "app/files/libvips.h"

#include <vips/vips8>

#include <QRegularExpression>
#include <format>
#include <mutex>
#include <shared_mutex>

#include <jconfig.h>

#include "app/files/bytes.h"

namespace warplight {
namespace {

void start() {
    g_log_set_handler("VIPS", G_LOG_LEVEL_MASK, [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
    if (VIPS_INIT("warplight") != 0) throw Error(std::format("libvips did not start: {}", vips_error_buffer()));
    vips_cache_set_max(0);
    vips_operation_block_set("VipsForeignLoad", TRUE);
    for (const char* loader : {"Png", "Tiff", "Webp", "Nsgif", "Heif", "Jxl", "Fits"})
        vips_operation_block_set(std::format("VipsForeignLoad{}", loader).c_str(), FALSE);
}

/// The first line is the cause, after the name of a function; later lines are its echoes.
std::string causeIn(const char* log) {
    static const QRegularExpression firstCause(R"(^(?:\S+: )?(.+))");
    return firstCause.match(log).captured(1).trimmed().toStdString();
}

}  // namespace

void startVips() {
    static std::once_flag started;
    std::call_once(started, start);
}

// All threads share libvips' one error log. So work that fails is done again, alone, to learn its own cause.
void withVips(const std::function<void()>& work) {
    static std::shared_mutex log;
    static std::mutex turnstile;  // Keeps newcomers from starving a thread that waits to be alone.
    try {
        std::unique_lock entering(turnstile);
        const std::shared_lock together(log);
        entering.unlock();
        work();
    } catch (const vips::VError&) {
        const std::scoped_lock entering(turnstile);
        const std::scoped_lock alone(log);
        vips_error_clear();
        try {
            work();
        } catch (const vips::VError& error) {
            throwDamaged(causeIn(error.what()));
        }
    }
}

std::string codecVersions() {
    return std::format("libvips {}, libjpeg-turbo {}", vips_version_string(), G_STRINGIFY(LIBJPEG_TURBO_VERSION));
}

}  // namespace warplight
