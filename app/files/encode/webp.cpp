#include <memory>

#include <webp/encode.h>
#include <webp/mux.h>

#include "app/files/encode/encoders.h"
#include "app/files/write.h"

namespace warplight::encode {
namespace {

WebPData dataOf(const QByteArray& bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.constData()), static_cast<std::size_t>(bytes.size())};
}

QByteArray compress(const cv::Mat& pixels, const WebPConfig& config, const Call& call) {
    QByteArray bytes;
    WebPPicture picture{};
    WebPPictureInit(&picture);
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, WebPPictureFree);
    picture.use_argb = config.lossless;
    picture.width = pixels.cols;
    picture.height = pixels.rows;
    picture.custom_ptr = &bytes;
    picture.writer = [](const std::uint8_t* data, std::size_t size, const WebPPicture* from) {
        static_cast<QByteArray*>(from->custom_ptr)->append(QByteArrayView(data, static_cast<qsizetype>(size)));
        return 1;
    };
    std::stop_token stop = call.job.stop;
    picture.user_data = &stop;
    picture.progress_hook = [](int, const WebPPicture* from) {
        return static_cast<std::stop_token*>(from->user_data)->stop_requested() ? 0 : 1;
    };
    const auto import = pixels.channels() == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB;
    if (!import(&picture, pixels.data, static_cast<int>(pixels.step)) || !WebPEncode(&config, &picture)) {
        call.job.throwIfStopped();
        call.file.fail("the image is too large for WebP's encoder; use PNG or TIFF");
    }
    return bytes;
}

WebPConfig configOf(const Call& call) {
    constexpr int kLosslessEffort = 2;
    WebPConfig config{};
    WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, static_cast<float>(call.quality.value_or(kDefaultQuality)));
    if (!call.quality && !call.pages.front().metadata.lossy) {
        WebPConfigLosslessPreset(&config, kLosslessEffort);
        config.exact = 1;  // Keeps the colours under transparent pixels.
    }
    return config;
}

}  // namespace

void webP(const Call& call) {
    const WebPConfig config = configOf(call);
    std::vector<QByteArray> frames(call.pages.size());
    forEachInParallel(static_cast<int>(frames.size()), call.job,
                      [&](int index) { frames[index] = compress(call.pages[index].image.pixels, config, call); });

    const std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> mux(WebPMuxNew(), WebPMuxDelete);
    const auto check = [&](WebPMuxError status) {
        if (status != WEBP_MUX_OK) call.file.fail("the file is too large for WebP; use TIFF");
    };
    const Metadata& metadata = call.pages.front().metadata;
    if (frames.size() == 1) {
        const WebPData image = dataOf(frames.front());
        check(WebPMuxSetImage(mux.get(), &image, 0));
    } else {
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const WebPMuxFrameInfo frame{.bitstream = dataOf(frames[index]),
                                         .duration = call.pages[index].metadata.frameMilliseconds.value_or(0),
                                         .id = WEBP_CHUNK_ANMF,
                                         .blend_method = WEBP_MUX_NO_BLEND};
            check(WebPMuxPushFrame(mux.get(), &frame, 0));
        }
        const WebPMuxAnimParams animation{.loop_count = std::min(metadata.loops, 0xFFFF)};
        check(WebPMuxSetAnimationParams(mux.get(), &animation));
    }
    for (const auto& [name, block] :
         {std::pair{"ICCP", &metadata.icc}, {"EXIF", &metadata.exif}, {"XMP ", &metadata.xmp}})
        if (const WebPData data = dataOf(*block); data.size > 0) check(WebPMuxSetChunk(mux.get(), name, &data, 0));

    WebPData whole{};
    const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&whole, WebPDataClear);
    check(WebPMuxAssemble(mux.get(), &whole));
    call.file.write({reinterpret_cast<const char*>(whole.bytes), whole.size});
}

}  // namespace warplight::encode
