#include <filesystem>
#include <map>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/output_file.hpp"
#include "base/text.hpp"
#include "render/export/writers.hpp"
#include "render/formats.hpp"

namespace bimq {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMark = "-- Written by bimq export. In DuckDB: IMPORT DATABASE 'this folder';\n";
constexpr size_t kMostLoadBytes = 64UL * 1024;

// The files of an earlier export, which its load.sql lists. Throws if anything else is there.
std::vector<std::string> earlier_export(const fs::path& folder) {
  if (!fs::exists(folder)) return {};
  if (!fs::is_directory(folder)) {
    throw usage_error("{} is a file, but CSV and JSON Lines go into a folder", in_quotes(folder.native()));
  }
  if (fs::equivalent(folder, ".")) throw usage_error("the working folder cannot be replaced; name a new one in it");
  const fs::path list = folder / "load.sql";
  const std::string load = fs::is_regular_file(list) ? File::open(list)->slice(0, kMostLoadBytes) : "";
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string& name = names.emplace_back(entry.path().filename());
    const bool listed = name == "load.sql" || name == "schema.sql" || load.find("'" + name + "'") != std::string::npos;
    if (!load.starts_with(kMark) || !listed || !fs::is_regular_file(entry.symlink_status())) {
      throw usage_error("the folder {} holds {}, which is no part of an export; name a new or empty folder",
                        in_quotes(folder.native()), in_quotes(name));
    }
  }
  return names;
}

// A real always has a point or an exponent: a reader that guesses types from the first rows must not guess integers.
std::string number_text(const Value& cell, TableShape::Type type) {
  if (cell.kind() == Value::Kind::kInteger) return plain_text(cell.datum());
  std::string text = format_real(cell.number().value_or(0));
  if (type == TableShape::Type::kReal && text.find_first_of(".eE") == std::string::npos) text += ".0";
  return text;
}

class FolderWriter final : public TableWriter {
 public:
  FolderWriter(const std::string& path, std::string format) : path_(path), format_(std::move(format)), folder_(path) {}

  void turn_to(const TableShape& table) override {
    columns_.clear();
    for (const auto& [key, type] : table.columns) {
      const char* const first = is_csv_ ? "" : "{";
      std::string lead = columns_.empty() ? first : ",";
      if (!is_csv_) lead += fmt::format("\"{}\":", key);
      columns_.push_back({.type = type, .lead = std::move(lead)});
    }
    const std::string name = fmt::format("{}.{}", table.name, format_);
    const auto [known, is_new] = files_.try_emplace(name);
    if (is_new) known->second = &folder_.add(name);
    file_ = known->second;
    if (!is_new) return;
    schema_ += create_table(table, "TEXT");
    load_ += fmt::format("COPY \"{}\" FROM '{}' ({});\n", table.name, name,
                         is_csv_ ? R"(FORMAT csv, HEADER true, DELIMITER ',', QUOTE '"', ESCAPE '"', AUTO_DETECT false)"
                                 : "FORMAT json");
    if (!is_csv_) return;
    std::vector<Value> names;
    for (const TableShape::Column& column : table.columns) names.push_back(Value::of_text(column.name));
    add(names);
  }

  void add(std::span<const Value> cells) override {
    line_.clear();
    for (size_t at = 0; at < cells.size(); ++at) {
      Column& column = columns_[at];
      line_ += column.lead;
      if (const std::string_view text = cells[at].text(); text.empty()) {
        append_cell(line_, cells[at], column.type);
      } else if (text == column.last_text) {
        line_ += column.last_written;
      } else {
        const size_t start = line_.size();
        append_cell(line_, cells[at], column.type);
        column.last_text = text;
        column.last_written.assign(line_, start);
      }
    }
    file_->append(line_ += is_csv_ ? "\r\n" : "}\n");
  }

  void commit() override {
    folder_.add("schema.sql").append(schema_);
    folder_.add("load.sql").append(load_);
    folder_.commit(earlier_export(path_));
  }

 private:
  struct Column {
    TableShape::Type type;
    std::string lead;  // What comes before each of its cells.
    // Most cells repeat the text in the row before, which is then not escaped again.
    std::string last_text;
    std::string last_written;
  };

  // In JSON a mixed column is all text, so that each key has one type.
  void append_cell(std::string& out, const Value& cell, TableShape::Type type) const {
    if (cell.number()) {
      const std::string_view quote = type == TableShape::Type::kAny && !is_csv_ ? "\"" : "";
      out.append(quote).append(number_text(cell, type)).append(quote);
    } else if (is_csv_) {
      append_csv_text(out, cell.text());
    } else {
      append_json(out, cell.datum());
    }
  }

  std::string path_;
  std::string format_;
  bool is_csv_ = format_ == "csv";
  OutputFolder folder_;
  std::map<std::string, OutputFile*> files_;
  OutputFile* file_ = nullptr;
  std::vector<Column> columns_;
  std::string line_;
  std::string schema_;
  std::string load_{kMark};
};

}  // namespace

std::unique_ptr<TableWriter> folder_writer(const std::string& path, const std::string& format) {
  earlier_export(path);
  return std::make_unique<FolderWriter>(path, format);
}

}  // namespace bimq
