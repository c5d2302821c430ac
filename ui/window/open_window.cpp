#include "ui/window/open_window.h"

#include <QApplication>
#include <QOpenGLContext>
#include <QSurfaceFormat>
#include <array>

#include "app/error.h"
#include "ui/window/main_window.h"

namespace warplight {

void prepareForWindow() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QApplication::setAttribute(Qt::AA_ShareOpenGLContexts);  // Or moving a dock may cost the canvas its textures.
    QApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
    QApplication::setApplicationDisplayName("Warplight");
    QApplication::setDesktopFileName("warplight");
}

int openWindow(char* programName, const std::filesystem::path& path) {
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        throw Error("the window needs a display; the commands that `warplight --help` lists do not");
    prepareForWindow();
    int count = 1;
    std::array<char*, 2> arguments = {programName, nullptr};
    const QApplication application(count, arguments.data());

    if (const QOpenGLContext* context = QOpenGLContext::globalShareContext(); context == nullptr || !context->isValid())
        throw Error(
            "the window needs OpenGL 3.3, which this display does not offer; install the graphics driver or Mesa");

    ui::Session session;
    ui::MainWindow window(session, ui::Settings::defaultFile());
    window.open(path);
    window.show();
    return QApplication::exec();
}

}  // namespace warplight
