#include "ui/window/files/export_dialog.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <algorithm>

#include "app/text.h"
#include "ui/window/look/controls.h"
#include "ui/window/look/theme.h"
#include "ui/window/model/conversions.h"

namespace warplight::ui {
namespace {

bool hasQuality(std::optional<FileFormat> format) { return format == FileFormat::Jpeg || format == FileFormat::WebP; }

}  // namespace

ExportDialog::ExportDialog(Snapshot snapshot, QWidget* parent)
    : QDialog(parent),
      snapshot_(std::move(snapshot)),
      form_(new QFormLayout(this)),
      path_(new QLineEdit),
      format_(new QComboBox),
      quality_(new QSpinBox),
      depth_(new QComboBox),
      allPages_(new QCheckBox),
      notes_(plainLabel()),
      export_(new QPushButton("Export")) {
    setWindowTitle("Export");
    setAttribute(Qt::WA_DeleteOnClose);
    const std::filesystem::path suggested = suggestExportPath(snapshot_);
    folder_ = suggested.parent_path();
    path_->setText(textOf(suggested));
    path_->setSelection(textOf(folder_ / "").size(), textOf(suggested.stem()).size());
    describe(path_, "File", "Where to write. The extension picks the format.");
    auto* browsing = new QPushButton("Browse…");
    describe(browsing, "Browse", "Choose the file in a dialog");

    for (const FormatTraits& traits : fileFormats())
        if (traits.writable) format_->addItem(QString::fromUtf8(traits.name), static_cast<int>(traits.format));
    describe(format_, "Format");
    quality_->setRange(1, 100);
    quality_->setValue(kDefaultQuality);
    describe(quality_, "Quality", "From 1 to 100. A higher one makes a larger file.");
    depth_->addItems({"As the result", "8-bit", "16-bit", "Float"});
    describe(depth_, "Depth", "Another depth maps black and white to the ends of its range.");
    const std::size_t pages = snapshot_.opened->document.pages.size();
    allPages_->setText(QString("All %1 pages").arg(pages));
    allPages_->setChecked(true);
    describe(allPages_, "All pages", "Filter and write every page, and not only the one on the screen");
    notes_->setWordWrap(true);
    notes_->setAlignment(Qt::AlignTop);
    notes_->setMinimumSize(460, fontMetrics().lineSpacing() * 4);

    auto* buttons = new QDialogButtonBox;
    describe(buttons->addButton("Cancel", QDialogButtonBox::RejectRole), "Cancel");
    buttons->addButton(export_, QDialogButtonBox::AcceptRole);
    describe(export_, "Export");
    setRole(export_, Role::Primary);
    form_->setContentsMargins(16, 16, 16, 14);
    form_->setVerticalSpacing(8);
    form_->addRow("File", rowOf({path_, browsing}));
    form_->addRow("Format", format_);
    form_->addRow("Quality", quality_);
    form_->addRow("Depth", depth_);
    form_->addRow("", allPages_);
    form_->setRowVisible(allPages_, pages > 1);
    form_->addRow("", notes_);
    form_->addRow(buttons);
    export_->setDefault(true);

    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    connect(browsing, &QPushButton::clicked, this, &ExportDialog::browse);
    connect(format_, &QComboBox::activated, this, &ExportDialog::changeExtension);
    connect(path_, &QLineEdit::textChanged, this, &ExportDialog::review);
    connect(depth_, &QComboBox::currentIndexChanged, this, &ExportDialog::review);
    connect(allPages_, &QCheckBox::toggled, this, &ExportDialog::review);
    review();
}

ExportOptions ExportDialog::options() const {
    QString typed = path_->text().trimmed();
    if (typed.startsWith("~/")) typed.replace(0, 1, QDir::homePath());
    ExportOptions options{.path = folder_ / pathOf(typed), .allPages = allPages_->isChecked()};
    if (depth_->currentIndex() > 0) options.depth = static_cast<Sample>(depth_->currentIndex() - 1);
    if (hasQuality(formatOfName(options.path))) options.write.quality = quality_->value();
    return options;
}

void ExportDialog::browse() {
    const QString chosen = QFileDialog::getSaveFileName(this, "Export", textOf(options().path), {}, nullptr,
                                                        QFileDialog::DontConfirmOverwrite);
    if (chosen.isEmpty()) return;
    path_->setText(chosen);
    if (!formatOfName(options().path)) changeExtension();
}

void ExportDialog::changeExtension() {
    std::filesystem::path path = options().path;
    if (formatOfName(path)) path.replace_extension();
    path += traitsOf(static_cast<FileFormat>(format_->currentData().toInt())).extensions.front();
    path_->setText(textOf(path));
}

void ExportDialog::review() {
    const ExportOptions chosen = options();
    const std::optional<FileFormat> format = formatOfName(chosen.path);
    if (format && traitsOf(*format).writable) format_->setCurrentIndex(format_->findData(static_cast<int>(*format)));
    quality_->setEnabled(hasQuality(format));
    try {
        const std::vector<std::string> losses = planExport(snapshot_, chosen).notes;
        const QString exact = chosen.write.quality || chosen.depth
                                  ? "At full resolution."
                                  : "At full resolution, with exactly the result's samples.";
        notes_->setText(losses.empty() ? exact : QString::fromStdString(join(losses, "\n")));
        setRole(notes_, losses.empty() ? Role::Muted : Role::Warning);
        export_->setEnabled(true);
    } catch (const std::exception& error) {
        notes_->setText(error.what());
        setRole(notes_, Role::Bad);
        export_->setEnabled(false);
    }
}

void ExportDialog::accept() {
    if (!export_->isEnabled()) return;
    const std::vector<std::filesystem::path> paths = planExport(snapshot_, options()).paths;
    const auto taken = std::ranges::find_if(paths, [](const auto& path) { return QFileInfo::exists(textOf(path)); });
    if (taken == paths.end()) {
        finish(false);
        return;
    }
    auto* question =
        new QMessageBox(QMessageBox::NoIcon, "Export", textOf(taken->filename()) + " exists already. Replace it?",
                        QMessageBox::NoButton, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    question->setDefaultButton(question->addButton("Keep it", QMessageBox::RejectRole));
    connect(question->addButton("Replace", QMessageBox::DestructiveRole), &QPushButton::clicked, this,
            [this] { finish(true); });
    question->open();
}

void ExportDialog::finish(bool overwrite) {
    ExportOptions chosen = options();
    chosen.write.overwrite = overwrite;
    Q_EMIT confirmed(chosen);
    QDialog::accept();
}

}  // namespace warplight::ui
