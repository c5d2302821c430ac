#include "ui/window/recipe/filter_search.h"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <algorithm>

#include "app/filters/catalog.h"
#include "ui/window/look/controls.h"
#include "ui/window/look/icon.h"
#include "ui/window/look/theme.h"

namespace warplight::ui {
namespace {

/// Zero for no match.
int scoreOf(const Filter& filter, const QString& query) {
    const QString id = QString::fromUtf8(filter.id);
    const QString names = " " + id + " " + QString::fromUtf8(filter.title).toLower();
    QString about = QString::fromUtf8(filter.help) + " " + QString::fromUtf8(titleOf(filter.family));
    for (const Parameter& parameter : filter.parameters) about += " " + QString::fromUtf8(helpOf(parameter));
    int score = 1;
    for (const QString& word : query.toLower().split(' ', Qt::SkipEmptyParts)) {
        const int match = id == word                   ? 8
                          : id.startsWith(word)        ? 6
                          : names.contains(" " + word) ? 4
                          : names.contains(word)       ? 2
                                                       : 0;
        if (match == 0 && !about.contains(word, Qt::CaseInsensitive)) return 0;
        score += match;
    }
    return score;
}

}  // namespace

std::vector<const Filter*> searchFilters(const QString& query) {
    std::vector<const Filter*> found;
    for (const Filter& filter : catalog())
        if (scoreOf(filter, query) > 0) found.push_back(&filter);
    std::ranges::stable_sort(found, std::greater(), [&](const Filter* filter) { return scoreOf(*filter, query); });
    return found;
}

FilterSearch::FilterSearch(QWidget* parent) : QDialog(parent, Qt::Popup), list_(new QTreeWidget), help_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setObjectName("search");
    auto* field = new QLineEdit;
    field->setPlaceholderText("Add a filter: blur, sharpen, threshold…");
    field->addAction(icon("search"), QLineEdit::LeadingPosition);
    describe(field, "Search the filters");
    connect(field, &QLineEdit::textChanged, this, &FilterSearch::search);
    connect(field, &QLineEdit::returnPressed, this, &FilterSearch::choose);

    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->header()->setSectionResizeMode(QHeaderView::Stretch);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setAccessibleName("Filters");
    connect(list_, &QTreeWidget::itemClicked, this, &FilterSearch::choose);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this] {
        if (current() != nullptr) help_->setText(QString::fromUtf8(current()->help));
    });
    setRole(help_, Role::Muted);
    help_->setWordWrap(true);
    help_->setAlignment(Qt::AlignTop);
    help_->setFixedHeight(fontMetrics().lineSpacing() * 3 + 2);

    auto* column = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{field, list_, help_}) column->addWidget(part);
    resize(480, 400);
    move(parent->mapToGlobal(QPoint((parent->width() - width()) / 2, 40)));
    search({});
    field->setFocus();
}

void FilterSearch::search(const QString& query) {
    list_->clear();
    found_ = searchFilters(query);
    help_->setText("No filter matches.");
    for (const Filter* filter : found_) {
        auto* item =
            new QTreeWidgetItem(list_, {QString::fromUtf8(filter->title), QString::fromUtf8(titleOf(filter->family))});
        item->setForeground(1, theme().muted);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    list_->setCurrentItem(list_->topLevelItem(0));
}

const Filter* FilterSearch::current() const {
    const int row = list_->currentIndex().row();
    return row < 0 ? nullptr : found_[row];
}

void FilterSearch::choose() {
    const Filter* filter = current();
    if (filter == nullptr) return;
    close();
    Q_EMIT chosen(*filter);
}

void FilterSearch::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
        QDialog::keyPressEvent(event);
    } else if (!found_.empty()) {
        const int count = list_->topLevelItemCount();
        list_->setCurrentItem(
            list_->topLevelItem((list_->currentIndex().row() + count + (event->key() == Qt::Key_Up ? -1 : 1)) % count));
    }
}

}  // namespace warplight::ui
