#include "eval/report/plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/sorted.hpp"
#include "base/text.hpp"
#include "eval/score/tables.hpp"
#include "render/markup.hpp"

namespace bimq::eval {
namespace {

constexpr double kWidth = 1080;
constexpr double kLine = 24;
constexpr double kLabels = 370;  // The room for the series' names.
constexpr size_t kLabelBytes = 48;

struct Point {
  double x;
  double y;
};

struct Panel {
  std::string title;
  const std::string* category = nullptr;  // Null for all questions.
};

std::string svg(std::string_view description, double height, std::string_view marks) {
  return fmt::format(R"(<div class="plot"><svg role="img" aria-label="{}" viewBox="0 0 {} {}">{}</svg></div>)",
                     description, kWidth, height, marks);
}

std::string line(std::string_view style, Point from, Point to) {
  return fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", style, from.x, from.y, to.x, to.y);
}

// Long text loses its middle, since cells' names differ at either end.
std::string label(std::string_view style, Point at, std::string_view text, size_t most_bytes = kLabelBytes) {
  std::string shown(text);
  if (text.size() > most_bytes) {
    const size_t tail = utf8_prefix(text, text.size() - (most_bytes / 2)).size();
    shown = fmt::format("{}…{}", utf8_prefix(text, (most_bytes / 2) - 1), text.substr(tail));
  }
  return fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", style, at.x, at.y, escape_markup(shown));
}

std::string dot(Point at, double radius) {
  return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", at.x, at.y, radius);
}

// The interval's bar under the marks, with the figures as a tooltip. `place` maps a share to the picture.
std::string estimate(const Series& series, const Datum& figures, const std::function<Point(double)>& place,
                     const std::string& marks) {
  std::string tip = fmt::format("{}: {}", series.label, percent(figures["accuracy"]));
  std::string bar;
  if (const Datum::List* ends = figures["ci95"].items()) {
    tip += fmt::format(" ({}), N = {}", percent_range(figures["ci95"]), plain_text(figures["n"]));
    bar = line("interval", place(ends->front().number().value_or(0)), place(ends->back().number().value_or(0)));
  }
  return fmt::format("<g class=\"estimate {}\"><title>{}</title>{}{}</g>\n", series.tone, escape_markup(tip), bar,
                     marks);
}

std::string interval_plot(std::span<const Series> series, std::span<const Panel> panels, size_t columns) {
  constexpr double kTop = 28;
  constexpr double kFigure = 70;  // The room for a value, after its panel.
  const double bottom = kTop + (kLine * static_cast<double>(series.size()));
  const double pitch = (kWidth - kLabels) / static_cast<double>(columns);
  const auto level = [&](const Series& one) {
    return kTop + (kLine * (static_cast<double>(&one - series.data()) + 0.5));
  };
  std::string marks;
  for (const Series& one : series) marks += label("end", {kLabels - 16, level(one)}, one.label);
  double left = kLabels;
  for (const Panel& panel : panels) {
    const auto across = [&](double share) { return left + (share * (pitch - kFigure)); };
    marks += label("heading", {left, 12}, panel.title, 22);
    for (int tick = 0; tick <= 100; tick += columns == 1 ? 10 : 50) {
      marks += line("grid", {across(tick / 100.0), kTop}, {across(tick / 100.0), bottom});
      marks += label("tick middle", {across(tick / 100.0), bottom + 12}, fmt::format("{}%", tick));
    }
    for (const Series& one : series) {
      const Datum& figures = panel.category != nullptr ? one.figures["by_category"][*panel.category] : one.figures;
      const auto place = [&](double share) { return Point{across(share), level(one)}; };
      if (const auto accuracy = figures["accuracy"].number())
        marks += estimate(one, figures, place, dot(place(*accuracy), 4.5));
      marks += label("tick end", {across(1) + 50, level(one)}, percent(figures["accuracy"]));
    }
    left += pitch;
  }
  return svg("Accuracy with 95% intervals", bottom + 28, marks);
}

std::optional<double> mean_tokens(const Series& series) {
  return series.figures["accuracy"].is_null() ? std::nullopt : series.figures["usage"]["tokens"]["mean"].number();
}

// 1, 2 or 5 times a power of ten, of which six reach `most`.
double tick_step(double most) {
  double step = 1;
  for (size_t turn = 0; step * 6 < most; ++turn) step *= turn % 3 == 1 ? 2.5 : 2;
  return step;
}

}  // namespace

std::string accuracy_plot(std::span<const Series> series) {
  const Panel panel{"Accuracy"};
  return interval_plot(series, {&panel, 1}, 1);
}

std::string category_plots(std::span<const Series> series) {
  std::vector<std::string> names;
  for (const Series& one : series) {
    for (const auto& [name, figures] : *one.figures["by_category"].members()) names.push_back(name);
  }
  sort_unique(names);
  std::vector<Panel> panels;
  for (const std::string& name : names) {
    panels.push_back({name.size() == 1 ? "Category " + name : group_label(name), &name});
  }
  const size_t columns = std::min<size_t>(4, panels.size());
  std::string plots;
  for (size_t first = 0; first < panels.size(); first += columns) {
    plots += interval_plot(series, std::span(panels).subspan(first, std::min(columns, panels.size() - first)), columns);
  }
  return plots;
}

std::string token_plot(std::span<const Series> series) {
  constexpr Point kOrigin{56, 390};
  constexpr Point kCorner{660, 14};
  double most = 0;
  for (const Series& one : series) most = std::max(most, mean_tokens(one).value_or(0));
  if (most == 0) return {};
  const double step = tick_step(most);
  const int ticks = static_cast<int>(most / step) + 1;
  const auto place = [&](double tokens, double share) {
    return Point{kOrigin.x + ((kCorner.x - kOrigin.x) * tokens / (step * ticks)),
                 kOrigin.y + ((kCorner.y - kOrigin.y) * share)};
  };
  std::string marks =
      label("tick middle", {(kOrigin.x + kCorner.x) / 2, kOrigin.y + 40}, "Mean tokens for a question, in and out");
  for (int tick = 0; tick <= ticks; ++tick) {
    const double tokens = step * tick;
    marks += line("grid", place(tokens, 0), place(tokens, 1));
    marks += label("tick middle", {place(tokens, 0).x, kOrigin.y + 18},
                   step < 1000 || tick == 0 ? fmt::format("{}", tokens) : fmt::format("{}k", tokens / 1000));
  }
  for (int tick = 0; tick <= 100; tick += 20) {
    marks += line("grid", place(0, tick / 100.0), place(step * ticks, tick / 100.0));
    marks += label("tick end", {kOrigin.x - 12, place(0, tick / 100.0).y}, fmt::format("{}%", tick));
  }
  Point key{kCorner.x + 44, kCorner.y};
  size_t number = 0;
  for (const Series& one : series) {
    const std::optional<double> tokens = mean_tokens(one);
    if (!tokens) continue;
    const std::string numeral = std::to_string(++number);
    const auto numbered = [&](Point at) { return dot(at, 9) + label("numeral middle", at, numeral); };
    const auto upright = [&](double share) { return place(*tokens, share); };
    marks += estimate(one, one.figures, upright,
                      numbered(upright(one.figures["accuracy"].number().value_or(0))) + numbered(key));
    marks += label("", {key.x + 18, key.y}, one.label);
    key.y += kLine;
  }
  return svg("Accuracy against tokens", std::max(kOrigin.y + 56, key.y), marks);
}

}  // namespace bimq::eval
