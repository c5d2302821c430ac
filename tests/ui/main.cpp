#include <QApplication>

#include "tests/support/suite.h"

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    return warplight::test::runSuites(argc, argv);
}
