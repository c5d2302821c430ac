#pragma once

#include <QAbstractTableModel>
#include <cstdint>
#include <vector>

#include "app/batch/item.h"

namespace warplight::ui {

/// A row for each item of a batch.
class ItemModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { InputColumn, OutputColumn, StatusColumn, DetailsColumn, ColumnCount };
    /// By status, this puts failures first, then files with notes, and skipped ones last.
    static constexpr int kSortRole = Qt::UserRole;

    using Change = std::pair<std::size_t, batch::Item>;

    using QAbstractTableModel::QAbstractTableModel;

    const std::vector<batch::Item>& items() const { return items_; }
    std::size_t count(batch::Status status) const;
    void setItems(std::vector<batch::Item> items);
    void apply(std::vector<Change> changes);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<batch::Item> items_;
};

}  // namespace warplight::ui
