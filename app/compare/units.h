#pragma once

// Figures as people read them: about three digits, with a unit.

#include <string>

namespace warplight {

double roundToDigits(double value, int digits);

/// "0.0123", "12.3", "1,230".
std::string formatFigure(double value, int digits = 3);
/// A whole sample value in full, and any other to three digits.
std::string formatSample(double value);
/// "35 µs", "1.2 s".
std::string formatSeconds(double seconds);
/// "8.4×".
std::string formatRatio(double ratio);
/// "12%", "0.003%". Only none is "0%", and only all is "100%".
std::string formatShare(double share);
/// "300 px", "30 kpx", "24 Mpx".
std::string formatPixels(double pixels);
/// "54 GB/s".
std::string formatByteRate(double bytesASecond);
/// "1 thread", "16 threads".
std::string formatThreads(int threads);

/// Cuts the text of a step, which may hold a whole matrix, to what fits a table.
std::string shortened(const std::string& step);

}  // namespace warplight
