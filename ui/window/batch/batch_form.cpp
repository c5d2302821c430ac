#include "ui/window/batch/batch_form.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSpinBox>
#include <QToolButton>
#include <QUrl>

#include "app/engine/step_text.h"
#include "ui/window/look/icon.h"
#include "ui/window/look/theme.h"

namespace warplight::ui {
namespace {

/// A folder as it is typed, or pasted from a file manager.
QString folderIn(const QLineEdit* field) {
    const QString text = QFileInfo::exists(field->text()) ? field->text() : field->text().trimmed();
    if (text.startsWith("file://")) return QUrl(text).toLocalFile();
    return text == "~" || text.startsWith("~/") ? QDir::homePath() + text.sliced(1) : text;
}

void addLabelled(QBoxLayout* row, const QString& text, QWidget* control, int stretch = 0) {
    auto* label = new QLabel(text);
    label->setBuddy(control);
    row->addSpacing(8);
    row->addWidget(label);
    row->addWidget(control, stretch);
}

}  // namespace

BatchForm::BatchForm(QWidget* parent)
    : QWidget(parent),
      input_(makeField("input", tr("Input folder"), tr("The folder to read"))),
      output_(makeField("output", tr("Output folder"), tr("The folder to write; it is made if need be"))),
      include_(makeField("include", tr("Only these files"), tr("Patterns such as *.jpg, with commas between them"))),
      name_(makeField("name", tr("Output name"), tr("{stem}, {ext} and {folder} stand for those of the input"))),
      steps_(new QLabel(this)),
      recursive_(new QCheckBox(tr("With s&ubfolders"), this)),
      overwrite_(new QCheckBox(tr("Replace e&xisting files"), this)),
      format_(new QComboBox(this)),
      strip_(new QComboBox(this)),
      quality_(new QSpinBox(this)) {
    steps_->setObjectName("steps");
    steps_->setTextFormat(Qt::PlainText);
    steps_->setWordWrap(true);

    QLayout* inputRow = withBrowseButton(input_);
    inputRow->addItem(makeInputOptions());
    QLayout* outputRow = withBrowseButton(output_);
    outputRow->addWidget(overwrite_);
    overwrite_->setObjectName("overwrite");
    describe(overwrite_, tr("Replace existing files"), tr("Also files that no batch made of the same input"));

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("Steps"), steps_);
    form->addRow(tr("From"), inputRow);
    form->addRow(tr("To"), outputRow);
    form->addRow(tr("Name"), makeOutputOptions());

    connect(input_, &QLineEdit::textChanged, this, &BatchForm::suggestOutput);
    connect(quality_, &QSpinBox::valueChanged, this, &BatchForm::edited);
    for (const QCheckBox* box : {recursive_, overwrite_}) connect(box, &QCheckBox::toggled, this, &BatchForm::edited);
    for (const QComboBox* box : {format_, strip_})
        connect(box, &QComboBox::currentIndexChanged, this, &BatchForm::edited);
}

QLineEdit* BatchForm::makeField(const char* name, const QString& title, const QString& tip) {
    auto* field = new QLineEdit(this);
    field->setObjectName(name);
    describe(field, title, tip);
    connect(field, &QLineEdit::textChanged, this, &BatchForm::edited);
    return field;
}

QLayout* BatchForm::withBrowseButton(QLineEdit* field) {
    auto* button = new QToolButton(this);
    button->setIcon(icon("folder"));
    describe(button, tr("Choose the %1").arg(field->accessibleName().toLower()));
    connect(button, &QToolButton::clicked, this, [this, field] {
        const QString folder = QFileDialog::getExistingDirectory(this, field->accessibleName(), folderIn(field));
        if (!folder.isEmpty()) field->setText(folder);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(field, 1);
    row->addWidget(button);
    return row;
}

QLayout* BatchForm::makeInputOptions() {
    include_->setPlaceholderText(tr("every image"));
    recursive_->setObjectName("recursive");
    describe(recursive_, tr("With subfolders"), tr("Read subfolders too, and mirror them"));
    auto* row = new QHBoxLayout;
    addLabelled(row, tr("On&ly"), include_);
    row->addWidget(recursive_);
    return row;
}

QLayout* BatchForm::makeOutputOptions() {
    name_->setText(QString::fromStdString(batch::Request().name));
    format_->setObjectName("format");
    describe(format_, tr("Output format"));
    format_->addItem(tr("As the input"), QString());
    for (const FormatTraits& traits : fileFormats())
        if (traits.writable) format_->addItem(QString::fromUtf8(traits.name), QString::fromUtf8(traits.extensions[0]));
    describe(quality_, tr("Quality"), tr("Of JPEG and lossy WebP"));
    quality_->setRange(1, 100);
    quality_->setValue(kDefaultQuality);
    describe(strip_, tr("Metadata"), tr("The colour profile is always kept"));
    strip_->addItems({tr("Keep"), tr("Remove location"), tr("Remove personal")});  // In the order of Strip.

    auto* row = new QHBoxLayout;
    row->addWidget(name_, 1);
    addLabelled(row, tr("&Format"), format_);
    addLabelled(row, tr("&Quality"), quality_);
    addLabelled(row, tr("&Metadata"), strip_);
    return row;
}

batch::Request BatchForm::request() const {
    batch::Request request{
        .input = folderIn(input_).toStdString(),
        .output = folderIn(output_).toStdString(),
        .recursive = recursive_->isChecked(),
        .format = format_->currentData().toString().toStdString(),
        .name = name_->text().trimmed().toStdString(),
        .writing = {.strip = static_cast<Strip>(strip_->currentIndex()), .overwrite = overwrite_->isChecked()}};
    if (quality_->value() != kDefaultQuality) request.writing.quality = quality_->value();
    static const QRegularExpression between(R"([,;]|\s+(?=\*\.))");
    for (const QString& glob : include_->text().split(between))
        if (!glob.trimmed().isEmpty()) request.include.push_back(glob.trimmed().toStdString());
    return request;
}

void BatchForm::suggestInput(const std::filesystem::path& folder) {
    if (input_->text() != suggestedInput_) return;
    suggestedInput_ = QString::fromStdString(folder);
    input_->setText(suggestedInput_);
}

void BatchForm::suggestOutput() {
    if (output_->text() != suggestedOutput_) return;
    suggestedOutput_ = input_->text().isEmpty() ? QString() : QDir(folderIn(input_)).filePath(tr("filtered"));
    output_->setText(suggestedOutput_);
}

void BatchForm::showRecipe(const Recipe& recipe) {
    QStringList steps;
    for (const Step& step : recipe)
        if (!step.bypassed) steps.append(QString::fromStdString(formatStep(step)));
    steps_->setText(steps.isEmpty() ? tr("None: the files are only converted") : steps.join(QStringLiteral("  →  ")));
}

}  // namespace warplight::ui
