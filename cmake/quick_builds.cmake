# Most files take longer to parse their libraries' headers than to compile themselves.
set(common_headers
    <algorithm> <array> <chrono> <cmath> <filesystem> <format> <functional> <future> <map> <mutex> <numeric> <optional>
    <ranges> <span> <string> <thread> <variant> <vector> <opencv2/core.hpp> <opencv2/imgproc.hpp>)
set(widget_headers <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QLineEdit> <QMainWindow> <QMenu>
    <QMouseEvent> <QPainter> <QPushButton> <QTimer> <QToolButton>)

# For code that handles no pixels, which -O3 makes slower to compile and no faster to use.
function(optimize_lightly)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endforeach()
endfunction()
