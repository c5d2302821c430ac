#pragma once

#include <QScrollArea>
#include <optional>

#include "ui/window/speed/exhibit.h"

class QBoxLayout;
class QLabel;

namespace warplight::ui {

/// Shows what one study found: its conclusion, then its charts and tables, side by side where there is room.
class StudyPage : public QScrollArea {
    Q_OBJECT

public:
    /// Which comes first where the two do not fit side by side.
    enum class Order : std::uint8_t { ChartsFirst, TablesFirst };

    /// `purpose` stands in for the findings until there are some.
    StudyPage(const QString& purpose, Order order);

    /// A `view` takes the place of the charts and tables, and the page takes it over.
    void showExhibit(Exhibit exhibit, QWidget* view = nullptr);
    void showFailure(const QString& cause);
    void markStale();

    const std::optional<Exhibit>& exhibit() const { return exhibit_; }
    bool isStale() const { return stale_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showNotice(const QString& text, bool failed);
    QLayout* makeFigures();
    void arrange();

    Order order_;
    std::optional<Exhibit> exhibit_;
    bool stale_ = false;
    QBoxLayout* figures_ = nullptr;
    QLayout* tables_ = nullptr;
};

}  // namespace warplight::ui
