#pragma once

#include <QByteArray>
#include <QStringList>

namespace warplight::ui {

/// What comes back on the next start.
struct Settings {
    QByteArray geometry;
    QByteArray layout;
    QString recipe;  ///< As in a recipe file.
    QStringList recent;
    bool dark = true;

    static Settings load(const QString& file);
    /// Atomic, and waits for the disk. Any thread may call it.
    void save(const QString& file) const;

    /// In the user's configuration folder.
    static QString defaultFile();
};

}  // namespace warplight::ui
