#pragma once

#include <QStatusBar>
#include <QTimer>
#include <vector>

#include "ui/window/canvas/renderer.h"
#include "ui/window/model/session.h"

class QLabel;
class QProgressBar;
class QSlider;

namespace warplight::ui {

/// The image and its page, the values under the cursor, work under way, and what runs the filters and why.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(Session& session);

    void showDisplayPath(const DisplayPath& path);

private:
    struct Activity {
        const Worker* worker = nullptr;
        QString name;
        QTimer* delay = nullptr;  ///< Runs while the work is too young to mention.
        std::optional<double> progress;
    };

    void watch(const Worker& worker, const QString& name);
    void showActivity();
    void showImage();
    void showBackend();
    void showPixel(QPoint pixel, const QStringList& before, const QStringList& after);

    Session& session_;
    DisplayPath path_;
    std::vector<Activity> activities_;
    QLabel* image_;
    QSlider* pages_;
    QLabel* pixel_;
    QLabel* activity_;
    QProgressBar* progress_;
    QLabel* backend_;
};

}  // namespace warplight::ui
