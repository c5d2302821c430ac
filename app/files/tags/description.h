#pragma once

#include <QByteArray>

#include "app/filters/filter.h"

// ImageJ, OME and tifffile keep a stack's axes and calibration in its first page's description.

namespace warplight {

/// Whether it is one of these, and so has a meaning only in a TIFF.
bool describesStack(const QByteArray& description);

/// How many images ImageJ says that there are; 0 for any other description.
int imageJImageCount(const QByteArray& description);

/// True of the result of a recipe. A plain comment stays as it is.
QByteArray descriptionAfter(const QByteArray& description, const Format& source, const Format& result,
                            const Scale& scale);

/// Axes and calibration, without names, dates and comments.
QByteArray impersonalDescription(const QByteArray& description);

}  // namespace warplight
