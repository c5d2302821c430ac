// Drives the real window with key and mouse events, and checks its speed against the targets.

#include <QApplication>
#include <QCommandLineParser>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSurfaceFormat>
#include <format>
#include <iostream>

#include "app/image/thread_pool.h"
#include "tests/bench/window/trials.h"
#include "ui/window/open_window.h"

namespace warplight::bench {
namespace {

void print(const std::vector<Figure>& figures, const QString& machine, bool json) {
    QJsonArray rows;
    std::string table = std::format("{}\n\n{:<64}{:>10}{:>10}\n", machine.toStdString(), "", "measured", "at most");
    for (const Figure& figure : figures) {
        const QJsonValue target = figure.target ? QJsonValue(*figure.target) : QJsonValue();
        rows << QJsonObject{{"name", figure.name.c_str()}, {"value", figure.value}, {"target", target}};
        table += std::format("{:<64}{:>10.1f}{:>10}{}\n", figure.name, figure.value,
                             figure.target ? std::format("{}", *figure.target) : "", figure.missed() ? "  missed" : "");
    }
    std::cout << (json ? QJsonDocument(QJsonObject{{"machine", machine}, {"figures", rows}}).toJson().toStdString()
                       : table);
}

int run() {
    QCommandLineParser parser;
    parser.setApplicationDescription("Times the window. Exits 1 if a target is missed.");
    parser.addHelpOption();
    parser.addPositionalArgument("photo", "A JPEG; without one, the sample at 6000x4000", "[photo]");
    parser.addOptions({{"moves", "Slider moves", "count", "1000"},
                       {"changes", "File changes", "count", "200"},
                       {"filters", "Only time each filter, from choosing it to its frame"},
                       {"json", "Print JSON"},
                       {"first-picture", "Only open the photo, and print a line once it is on the screen"}});
    parser.process(*qApp);
    const std::filesystem::path photo = parser.positionalArguments().value(0).toStdString();
    if (parser.isSet("first-picture")) {
        showFirstPicture(photo);
        return 0;
    }

    const Results results = runTrials({photo, std::max(parser.value("moves").toInt(), 1),
                                       std::max(parser.value("changes").toInt(), 1), parser.isSet("filters")});
    print(results.figures, results.machine, parser.isSet("json"));
    return std::ranges::any_of(results.figures, &Figure::missed) ? 1 : 0;
}

}  // namespace
}  // namespace warplight::bench

int main(int argc, char** argv) {
    warplight::useSleepingThreads();
    warplight::prepareForWindow();
    QSurfaceFormat withoutVsync = QSurfaceFormat::defaultFormat();
    withoutVsync.setSwapInterval(0);
    QSurfaceFormat::setDefaultFormat(withoutVsync);
    const QApplication application(argc, argv);
    try {
        return warplight::bench::run();
    } catch (const std::exception& error) {
        std::cerr << "warplight-bench-window: " << error.what() << '\n';
        return 1;
    }
}
