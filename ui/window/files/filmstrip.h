#pragma once

#include <QListView>

#include "ui/window/model/library.h"

namespace warplight::ui {

/// Thumbnails of the folder's images. Only those in view are read.
class Filmstrip : public QListView {
public:
    explicit Filmstrip(Library& library);
};

}  // namespace warplight::ui
