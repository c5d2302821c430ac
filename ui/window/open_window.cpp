#include "ui/window/open_window.h"

#include "app/error.h"

namespace warplight {

int openWindow(char*, const std::filesystem::path&) { throw Error("this build has no window"); }

}  // namespace warplight
