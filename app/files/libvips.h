#pragma once

#include <functional>
#include <string>

namespace warplight {

/// Starts libvips with only the loaders of our formats. It takes a while, so whoever needs no pixels does without.
void startVips();

/// Runs work that uses libvips, and turns its failure into an Error with the cause. `work` may run twice.
void withVips(const std::function<void()>& work);

/// Such as "libvips 8.18.2, libjpeg-turbo 3.2.0".
std::string codecVersions();

}  // namespace warplight
