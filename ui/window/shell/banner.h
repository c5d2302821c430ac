#pragma once

#include <QFrame>
#include <QTimer>
#include <cstdint>

class QLabel;

namespace warplight::ui {

/// One message over the image. It blocks nothing; good news leaves by itself, and the rest stays until dismissed.
class Banner : public QFrame {
public:
    enum class Kind : std::uint8_t { Success, Warning, Failure, RecipeFailure };

    explicit Banner(QWidget* parent);

    void say(Kind kind, const QString& message);
    /// Only if the message is of this kind.
    void withdraw(Kind kind);
    /// Empty while there is none.
    QString message() const;
    Kind kind() const { return kind_; }

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    Kind kind_ = Kind::Success;
    QLabel* symbol_;
    QLabel* text_;
    QTimer expiry_;
};

}  // namespace warplight::ui
