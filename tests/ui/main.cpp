#include <QApplication>

#include "tests/support/suite.h"
#include "ui/window/open_window.h"

#ifdef __SANITIZE_ADDRESS__
// What the OpenGL driver keeps in its globals would count as leaked once it is unloaded.
extern "C" int dlclose(void*) noexcept { return 0; }
#endif

int main(int argc, char** argv) {
    warplight::prepareForWindow();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    return warplight::test::runSuites(argc, argv);
}
