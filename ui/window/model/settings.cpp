#include "ui/window/model/settings.h"

#include <QSettings>
#include <QStandardPaths>

namespace warplight::ui {

Settings Settings::load(const QString& file) {
    const QSettings stored(file, QSettings::IniFormat);
    return {.geometry = stored.value("geometry").toByteArray(),
            .layout = stored.value("layout").toByteArray(),
            .recipe = stored.value("recipe").toString(),
            .recent = stored.value("recent").toStringList(),
            .dark = stored.value("dark", true).toBool()};
}

void Settings::save(const QString& file) const {
    QSettings stored(file, QSettings::IniFormat);
    stored.setValue("version", 1);
    stored.setValue("geometry", geometry);
    stored.setValue("layout", layout);
    stored.setValue("recipe", recipe);
    stored.setValue("recent", recent);
    stored.setValue("dark", dark);
}

QString Settings::defaultFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/warplight/window.ini";
}

}  // namespace warplight::ui
