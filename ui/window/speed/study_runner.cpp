#include "ui/window/speed/study_runner.h"

namespace warplight::ui {

StudyRunner::StudyRunner(QObject* parent) : QObject(parent) {
    thread_.setMaxThreadCount(1);
    poll_.setInterval(150);
    connect(&poll_, &QTimer::timeout, this, [this] { Q_EMIT progressed(progress_); });
}

StudyRunner::~StudyRunner() {
    cancel();
    thread_.waitForDone();
}

void StudyRunner::start(const Work& work, const std::function<void(const QString&)>& onFailure) {
    cancel();
    stop_ = {};
    progress_ = 0;
    poll_.start();
    Q_EMIT progressed(0);
    if (unfinished_++ == 0) Q_EMIT busyChanged(true);

    const Job job{stop_.get_token(), [this](double fraction) { progress_ = fraction; }};
    thread_.start([this, work, onFailure, job] {
        Ending ending;
        try {
            ending = work(job);
        } catch (const std::exception& error) {
            ending = [onFailure, cause = QString::fromUtf8(error.what())] { onFailure(cause); };
        }
        QMetaObject::invokeMethod(this, [this, job, ending] { finish(job.stop, ending); });
    });
}

void StudyRunner::cancel() { stop_.request_stop(); }

void StudyRunner::finish(const std::stop_token& stop, const Ending& ending) {
    if (!stop.stop_requested()) ending();
    if (--unfinished_ > 0) return;
    poll_.stop();
    Q_EMIT busyChanged(false);
}

}  // namespace warplight::ui
