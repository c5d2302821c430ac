#include <QApplication>

#include "tests/support/suite.h"
#include "ui/window/open_window.h"

int main(int argc, char** argv) {
    warplight::prepareForWindow();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    return warplight::test::runSuites(argc, argv);
}
