#include "tests/ui/driver.h"

#include <QApplication>

#include <opencv2/core.hpp>

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "ui/window/model/conversions.h"
#include "ui/window/shell/banner.h"

namespace warplight::test {
namespace {

Recipe recipeOf(const std::vector<std::string>& steps) {
    Recipe recipe;
    for (const std::string& step : steps) recipe.push_back(parseStep(step));
    return recipe;
}

}  // namespace

Driver::Driver(const QString& settingsFile)
    : window(session, settingsFile.isEmpty() ? ui::textOf(scratch / "window.ini") : settingsFile) {
    session.preview.setBackend({isGpuRow() ? Backend::Cuda : Backend::Cpu});
    if (settingsFile.isEmpty()) window.resize(900, 640);
    window.show();
    QVERIFY(QTest::qWaitForWindowExposed(&window));
    keyTarget();
}

std::filesystem::path Driver::write(const std::filesystem::path& name, const Image& image,
                                    const Metadata& metadata) const {
    std::filesystem::create_directories((scratch / name).parent_path());
    return writeDocument({{{image, metadata}}}, scratch / name, {.overwrite = true}).paths.front();
}

void Driver::open(const Image& image) { openPath(write("image.tif", image)); }

void Driver::openPath(const std::filesystem::path& path) {
    window.open(path);
    settle();
}

void Driver::setRecipe(const std::vector<std::string>& steps) {
    session.recipe.replace(recipeOf(steps), "set the recipe");
    settle();
}

void Driver::settle() const {
    waitFor(
        [&] {
            return !session.library.reading().busy() && !session.preview.filtering().busy() &&
                   !session.writing.busy() && window.canvas().isSettled();
        },
        "the window to settle");
}

void Driver::waitFor(const std::function<bool()>& condition, const char* what) {
    QVERIFY2(QTest::qWaitFor(condition, 30'000), qPrintable(QString("waited in vain for ") + what));
}

QWindow* Driver::keyTarget() const {
    if (const QWidget* popup = QApplication::activePopupWidget()) return popup->windowHandle();
    const QWidget* top = QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget() : &window;
    // Without a window manager, nobody else hands out the focus.
    waitFor(
        [&] {
            if (!top->isActiveWindow()) top->windowHandle()->requestActivate();
            return top->isActiveWindow();
        },
        "the focus");
    return top->windowHandle();
}

void Driver::press(const QString& keys) const {
    const QKeyCombination key = QKeySequence(keys)[0];
    QTest::keyClick(keyTarget(), key.key(), key.keyboardModifiers());
}

void Driver::type(const QString& text) const {
    for (const QChar letter : text)
        QTest::sendKeyEvent(QTest::Click, keyTarget(), QTest::asciiToKey(letter.toLatin1()), QString(letter), {});
}

void Driver::click(QWidget* widget) {
    QTest::mouseClick(widget->window()->windowHandle(), Qt::LeftButton, {},
                      widget->mapTo(widget->window(), widget->rect().center()));
}

void Driver::drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    constexpr int kMoves = 4;
    QWindow* target = widget->window()->windowHandle();
    from = widget->mapTo(widget->window(), from);
    to = widget->mapTo(widget->window(), to);
    QTest::mousePress(target, Qt::LeftButton, modifiers, from);
    for (int move = 1; move <= kMoves; ++move) QTest::mouseMove(target, from + (to - from) * move / kMoves);
    QTest::mouseRelease(target, Qt::LeftButton, modifiers, to);
}

void Driver::scroll(QPoint point, int notches) const {
    QTest::wheelEvent(window.windowHandle(), window.canvas().mapTo(&window, point), {0, 120 * notches});
}

QString Driver::message() const { return window.banner().message(); }

QPoint Driver::placeOf(QPoint pixel, int pane) const {
    const QPointF place = (scene().viewport.toPane(pixel + QPointF(0.5, 0.5)) + scene().panes().at(pane).origin) /
                          window.devicePixelRatio();
    return {qFloor(place.x()), qFloor(place.y())};
}

QImage Driver::frame() const {
    settle();
    return window.canvas().grabFramebuffer();
}

cv::Mat Driver::shown(const cv::Rect& area, int pane) const {
    const QImage screen = frame();
    const QPoint origin = scene().panes().at(pane).origin;
    cv::Mat3b colours(area.size());
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            const QPointF place = scene().viewport.toPane({area.x + x + 0.5, area.y + y + 0.5}) + origin;
            const QRgb colour = screen.pixel(qFloor(place.x()), qFloor(place.y()));
            colours(y, x) = cv::Vec3i(qRed(colour), qGreen(colour), qBlue(colour));
        }
    }
    return colours;
}

double Driver::distanceTo(const Image& expected, int pane) const {
    return cv::norm(shown({{}, expected.pixels.size()}, pane), expected.pixels, cv::NORM_INF);
}

Image expected(const std::vector<std::string>& steps, const Image& source) { return runOnCpu(recipeOf(steps), source); }

}  // namespace warplight::test
