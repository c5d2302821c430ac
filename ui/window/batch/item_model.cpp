#include "ui/window/batch/item_model.h"

#include <algorithm>
#include <format>
#include <functional>

#include "app/text.h"
#include "ui/window/look/theme.h"

namespace warplight::ui {
namespace {

using batch::Item;
using batch::Status;

std::string detailsOf(const Item& item) {
    if (!item.cause.empty()) return item.cause;
    if (!item.notes.empty() || item.status != Status::Done) return join(item.notes, "; ");
    const double seconds = std::ranges::fold_left(item.seconds, 0., std::plus());
    return std::format("{:.0f} ms, {}, {}", seconds * 1e3, item.decoder, item.backend);
}

QString textOf(const Item& item, int column) {
    if (column == ItemModel::InputColumn) return QString::fromStdString(item.input);
    if (column == ItemModel::OutputColumn) return QString::fromStdString(join(item.outputs, ", "));
    if (column == ItemModel::StatusColumn) return QString::fromUtf8(nameOf(item.status));
    return QString::fromStdString(detailsOf(item));
}

QColor colourOf(const Item& item, int column) {
    const Theme& colours = theme();
    if (item.status == Status::Skipped) return colours.muted;
    if (column < ItemModel::StatusColumn) return colours.text;
    if (item.status == Status::Failed) return colours.bad;
    if (column == ItemModel::DetailsColumn) return item.notes.empty() ? colours.muted : colours.warning;
    if (item.status == Status::Pending) return colours.muted;
    return item.status == Status::Working ? colours.accent : colours.good;
}

int urgencyOf(const Item& item) {
    if (item.status == Status::Failed) return 0;
    if (item.status == Status::Skipped) return 4;
    if (item.status == Status::DoneEarlier) return 3;
    return item.notes.empty() ? 2 : 1;
}

}  // namespace

std::size_t ItemModel::count(Status status) const { return std::ranges::count(items_, status, &Item::status); }

void ItemModel::setItems(std::vector<Item> items) {
    beginResetModel();
    items_ = std::move(items);
    endResetModel();
}

void ItemModel::apply(std::vector<Change> changes) {
    if (changes.empty()) return;
    for (auto& [row, item] : changes) items_[row] = std::move(item);
    const auto [first, last] = std::ranges::minmax_element(changes, {}, &Change::first);
    Q_EMIT dataChanged(index(static_cast<int>(first->first), 0), index(static_cast<int>(last->first), ColumnCount - 1));
}

int ItemModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(items_.size());
}

int ItemModel::columnCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : ColumnCount; }

QVariant ItemModel::data(const QModelIndex& index, int role) const {
    const Item& item = items_[index.row()];
    if (role == kSortRole && index.column() == StatusColumn) return urgencyOf(item);
    if (role == Qt::DisplayRole || role == kSortRole) return textOf(item, index.column());
    if (role == Qt::ForegroundRole) return colourOf(item, index.column());
    if (const QString text = role == Qt::ToolTipRole ? textOf(item, index.column()) : QString(); !text.isEmpty())
        return "<p>" + text.toHtmlEscaped() + "</p>";  // Or a name that looks like markup would be shown as such.
    return {};
}

QVariant ItemModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return QStringList{tr("File"), tr("Output"), tr("Status"), tr("Details")}.value(section);
}

}  // namespace warplight::ui
