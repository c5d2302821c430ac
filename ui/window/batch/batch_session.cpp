#include "ui/window/batch/batch_session.h"

#include <algorithm>
#include <utility>

#include <sys/resource.h>

#include "app/batch/summary.h"
#include "app/text.h"

namespace warplight::ui {
namespace {

using batch::Item;
using batch::Plan;
using batch::Status;

constexpr int kTickMilliseconds = 100;

/// On Linux this holds for the calling thread and those it starts, so the window keeps first call on the cores.
void yieldToTheWindow() { setpriority(PRIO_PROCESS, 0, 10); }

QString linesOf(const std::vector<std::string>& lines) { return QString::fromStdString(join(lines, "\n")); }

}  // namespace

BatchSession::BatchSession(QObject* parent) : QObject(parent) {
    thread_.setMaxThreadCount(1);
    ticker_.setInterval(kTickMilliseconds);
    connect(&ticker_, &QTimer::timeout, this, [this] {
        collectChanges();
        const double rate = filesRun_ * 1e3 / static_cast<double>(std::max<qint64>(clock_.elapsed(), 1));
        const QString pace = QString::fromStdString(batch::describePace(rate, filesToRun_ - filesRun_));
        enter(phase_,
              phase_ == Phase::Running ? tr("%1 of %2, %3").arg(filesRun_).arg(filesToRun_).arg(pace) : headline_);
    });
}

BatchSession::~BatchSession() {
    stop_.request_stop();
    thread_.waitForDone();
}

void BatchSession::preview(const batch::Request& request) {
    launch(Phase::Planning, tr("Looking at the files…"), [this, request](const std::stop_token& stop) {
        const Plan plan = makePlan(request, batch::Foresight::Losses, stop);
        post(stop, [this, plan] {
            items_.setItems(plan.items);
            enter(Phase::Ready, QString::fromStdString(describeCounts(plan)));
        });
    });
}

void BatchSession::start(const batch::Request& request) { run(request, {}); }

void BatchSession::retryFailures() {
    std::set<std::string> failures;
    for (const Item& item : items_.items())
        if (item.status == Status::Failed) failures.insert(item.input);
    run(request_, failures);
}

void BatchSession::cancel() {
    stop_.request_stop();
    enter(Phase::Stopping, tr("Stopping…"));
}

void BatchSession::run(const batch::Request& request, const std::set<std::string>& only) {
    request_ = request;
    filesToRun_ = filesRun_ = filesSampled_ = 0;
    throughput_ = {{0, 0}};
    launch(Phase::Running, tr("Starting…"), [this, request, only](const std::stop_token& stop) {
        // Planned afresh, since the folders may have changed since the preview.
        Plan plan = makePlan(request, batch::Foresight::Names, stop);
        for (Item& item : plan.items) item.postponed = !only.empty() && !only.contains(item.input);
        post(stop, [this, items = plan.items, count = plan.due().size()] {
            items_.setItems(items);
            filesToRun_ = static_cast<int>(count);
            clock_.start();
            ticker_.start();
        });

        const batch::Run outcome = runPlan(plan, stop, [this](std::size_t index, const Item& item) {
            const std::scoped_lock lock(mutex_);
            changes_.emplace_back(index, item);
        });

        std::vector<std::string> lines = describeRun(plan, outcome);
        if (!outcome.fault.empty()) lines.front() += ": " + outcome.fault;
        lines.insert(lines.end(), outcome.notes.begin(), outcome.notes.end());
        post(stop, [this, items = std::move(plan.items), lines] {
            collectChanges();
            if (filesRun_ > filesSampled_ && throughput_.size() == 1) sampleThroughput();
            items_.setItems(items);
            enter(Phase::Finished, QString::fromStdString(lines.front()), linesOf({lines.begin() + 1, lines.end()}));
        });
    });
}

void BatchSession::launch(Phase phase, const QString& headline, const Work& work) {
    std::exchange(stop_, {}).request_stop();
    enter(phase, headline);
    thread_.start([this, work, stop = stop_.get_token()] {
        yieldToTheWindow();
        try {
            work(stop);
        } catch (const Cancelled&) {
            post(stop, [this] { enter(Phase::Finished, tr("Cancelled")); });
        } catch (const std::exception& error) {
            post(stop, [this, cause = QString::fromUtf8(error.what())] {
                items_.setItems({});
                enter(Phase::Refused, cause);
            });
        }
    });
}

void BatchSession::post(const std::stop_token& stop, const std::function<void()>& update) {
    const auto unlessReplaced = [this, stop, update] {
        if (stop == stop_.get_token()) update();
    };
    QMetaObject::invokeMethod(this, unlessReplaced, Qt::QueuedConnection);
}

void BatchSession::collectChanges() {
    std::vector<ItemModel::Change> changes;
    {
        const std::scoped_lock lock(mutex_);
        changes.swap(changes_);
    }
    for (const auto& [row, item] : changes)
        filesRun_ += item.status == Status::Done || item.status == Status::Failed ? 1 : 0;
    items_.apply(std::move(changes));

    // A point averages several files, and ever more of a long run, so that the line stays smooth and short.
    constexpr int kFewestFiles = 4;
    const double last = throughput_.back().x;
    const double seconds = static_cast<double>(clock_.nsecsElapsed()) * 1e-9;
    if (filesRun_ - filesSampled_ >= kFewestFiles && seconds - last >= std::max(0.15, last / 50)) sampleThroughput();
}

void BatchSession::sampleThroughput() {
    const double seconds = static_cast<double>(clock_.nsecsElapsed()) * 1e-9;
    const int files = filesRun_ - std::exchange(filesSampled_, filesRun_);
    throughput_.push_back({seconds, files / (seconds - throughput_.back().x)});
}

void BatchSession::enter(Phase phase, const QString& headline, const QString& details) {
    phase_ = phase;
    headline_ = headline;
    details_ = details;
    if (!isRunning()) ticker_.stop();
    Q_EMIT changed();
}

}  // namespace warplight::ui
