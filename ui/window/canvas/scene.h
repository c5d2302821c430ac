#pragma once

#include <QRect>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ui/window/canvas/patch_texture.h"
#include "ui/window/canvas/viewport.h"

namespace warplight::ui {

enum class ViewMode : std::uint8_t { Result, SideBySide, Wipe, Difference };
enum class Pair : std::uint8_t { OriginalAndResult, GpuAndCpu };
enum class Layer : std::uint8_t { Original, Result, CpuResult, Difference };
constexpr std::array kLayers = {Layer::Original, Layer::Result, Layer::CpuResult, Layer::Difference};

constexpr int kMostGainDoublings = 24;

/// A part of the canvas that shows one layer, in device pixels.
struct Pane {
    Layer layer = Layer::Result;
    QPoint origin;  ///< Of the viewport's coordinates.
    QRect clip;
    QString caption;

    bool operator==(const Pane&) const = default;
};

/// Everything that decides what the canvas shows.
struct Scene {
    Picture original;
    Picture result;          ///< Empty until there is one; the original stands in.
    Picture cpuResult;       ///< Of the last comparison.
    Picture comparedResult;  ///< The GPU's result that it was compared with, on the host.
    QString resultName = "Result";
    cv::Mat profile;  ///< From colourProfileTable.

    ViewMode mode = ViewMode::Result;
    Pair pair = Pair::OriginalAndResult;
    bool peeking = false;                 ///< At the original, whatever the mode.
    double wipe = 0.5;                    ///< The divider's place, as a share of the width.
    std::array<int, 2> gains = {4, 128};  ///< Of the difference, for each pair. Powers of two.
    std::optional<Levels> contrast;       ///< What shows as black and white, as shares of a picture's levels.
    bool contrastClips = false;           ///< It hides much of the result.
    QRect selection;                      ///< In pixels of the result.

    QSize size;  ///< Of the canvas.
    Viewport viewport;

    int& gain() { return gains[static_cast<std::size_t>(pair)]; }
    int gain() const { return gains[static_cast<std::size_t>(pair)]; }
    const Picture& shown() const { return result.empty() ? original : result; }
    /// Its picture is empty if the layer has nothing to show.
    Subject subjectOf(Layer layer) const;
    std::vector<Pane> panes() const;
    Pane paneAt(QPointF point) const;
    bool showsDivider() const { return mode == ViewMode::Wipe && !peeking; }

    /// Brings the viewport up to date with the rest.
    void layOut();
};

}  // namespace warplight::ui
