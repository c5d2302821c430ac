#include "ui/window/chart/chart_file.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>
#include <array>
#include <optional>

#include "app/files/atomic_file.h"
#include "app/text.h"
#include "ui/window/chart/chart_painter.h"

namespace warplight::ui {
namespace {

/// Qt has fonts only while an application exists.
class Fonts {
public:
    Fonts() {
        if (qGuiApp == nullptr) application_.emplace(count_, const_cast<char**>(arguments_.data()));
    }

private:
    std::array<const char*, 4> arguments_ = {"warplight", "-platform", "offscreen", nullptr};
    int count_ = 3;
    std::optional<QGuiApplication> application_;
};

bool isSvg(const std::filesystem::path& path) { return lowerCase(path.extension().string()) == ".svg"; }

void paintAll(QPaintDevice& device, std::span<const Chart> charts, const ChartFileOptions& options) {
    constexpr double kMargin = 20;
    const Theme& colours = themeOf(options.dark);
    QFont font = QGuiApplication::font();
    font.setPixelSize(13);

    QPainter painter(&device);
    QRectF bounds({}, options.size);
    for (const Chart& chart : charts) {
        painter.fillRect(bounds, colours.dark ? colours.panel : colours.card);
        paintChart(painter, ChartLayout(chart, font, bounds.adjusted(kMargin, kMargin, -kMargin, -kMargin)), colours);
        bounds.translate(0, bounds.height());
    }
}

}  // namespace

void checkChartFile(const std::filesystem::path& path, bool overwrite) {
    if (!isSvg(path) && lowerCase(path.extension().string()) != ".png")
        throw UsageError("cannot write a chart to " + path.string() + ": the name must end in .png or .svg");
    checkWritable(path, overwrite);
}

void saveCharts(std::span<const Chart> charts, const std::filesystem::path& path, const ChartFileOptions& options) {
    checkChartFile(path, options.overwrite);
    const Fonts fonts;
    const QSize size(options.size.width(), options.size.height() * static_cast<int>(charts.size()));
    QBuffer bytes;
    if (isSvg(path)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setResolution(96);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(charts.front().title);
        svg.setDescription(charts.back().footnote);
        paintAll(svg, charts, options);
    } else {
        QImage image(2 * size, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paintAll(image, charts, options);
        image.save(&bytes, "PNG");
    }
    writeFile(path, std::string_view(bytes.data()), options.overwrite);
}

}  // namespace warplight::ui
