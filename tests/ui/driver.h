#pragma once

#include <QWindow>

#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/program.h"
#include "ui/window/canvas/canvas.h"
#include "ui/window/main_window.h"

namespace warplight::test {

/// A real window on the back end of the current row, worked with key and mouse events. A wait that runs out fails the
/// test.
class Driver {
public:
    explicit Driver(const QString& settingsFile = {});

    /// In the scratch folder.
    std::filesystem::path write(const std::filesystem::path& name, const Image& image,
                                const Metadata& metadata = {}) const;
    /// Writes a TIFF, and opens it.
    void open(const Image& image);
    void openPath(const std::filesystem::path& path);
    void setRecipe(const std::vector<std::string>& steps);

    /// Until the screen shows the final result of everything that was asked for.
    void settle() const;
    static void waitFor(const std::function<bool()>& condition, const char* what);

    /// To the popup or dialog on top, or else to the window. Such as "Ctrl+K".
    void press(const QString& keys) const;
    void type(const QString& text) const;
    static void click(QWidget* widget);
    static void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    void scroll(QPoint point, int notches) const;

    /// A visible one, by its object name or accessible name.
    template <class Widget = QWidget>
    Widget* find(const QString& name, const QWidget* within = nullptr) const {
        for (Widget* widget : (within != nullptr ? within : &window)->findChildren<Widget*>())
            if (widget->isVisible() && (widget->objectName() == name || widget->accessibleName() == name))
                return widget;
        QTest::qFail(qPrintable("nothing visible is called " + name), __FILE__, __LINE__);
        QTest::Internal::throwOnFail();
    }

    const ui::Scene& scene() const { return window.canvas().scene(); }
    QString message() const;
    /// Where the middle of an image's pixel is on the canvas.
    QPoint placeOf(QPoint pixel, int pane = 0) const;

    /// The canvas's framebuffer, once it has settled.
    QImage frame() const;
    /// The red, green and blue that the framebuffer holds for an area of the image, which must be wholly in view.
    cv::Mat shown(const cv::Rect& area, int pane = 0) const;
    /// The largest difference between the framebuffer and an 8-bit RGB image.
    double distanceTo(const Image& expected, int pane = 0) const;

    Scratch scratch;
    ui::Session session;
    ui::MainWindow window;

private:
    QWindow* keyTarget() const;

    QTest::ThrowOnFailEnabler stopsAtFailure_;
};

/// The CPU's result.
Image expected(const std::vector<std::string>& steps, const Image& source);

}  // namespace warplight::test
