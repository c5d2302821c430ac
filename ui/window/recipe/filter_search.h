#pragma once

#include <QDialog>
#include <vector>

#include "app/filters/filter.h"

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace warplight::ui {

/// The filters whose names or help hold every word of the query, best first.
std::vector<const Filter*> searchFilters(const QString& query);

/// A popup that finds a filter as its name or purpose is typed.
class FilterSearch : public QDialog {
    Q_OBJECT

public:
    explicit FilterSearch(QWidget* parent);

Q_SIGNALS:
    void chosen(const warplight::Filter& filter);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search(const QString& query);
    const Filter* current() const;
    void choose();

    std::vector<const Filter*> found_;
    QTreeWidget* list_;
    QLabel* help_;
};

}  // namespace warplight::ui
