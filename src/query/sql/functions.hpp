#pragma once

#include <functional>
#include <memory>
#include <string>

#include "query/fields/built_in.hpp"
#include "query/sql/classes.hpp"

namespace bimq::sqlite {

using SqlFunction = void (*)(sqlite3_context* call, int count, sqlite3_value** operands);
using FunctionBody = std::function<void(sqlite3_context* call, Operands operands)>;

// Adds or replaces a function, whose body may throw. A `count` of -1 is any number of operands.
void define(const Database& database, Context& context, const char* name, int count, FunctionBody body);

// Its user data is the statement's Classes.
void call_is_a(sqlite3_context* call, int count, sqlite3_value** operands);

// is_a(), number(), length() and REGEXP.
void define_scalars(const Database& database, Context& context, Classes& classes);
// prop(). Gives the means to note afterwards what each field lacked.
std::function<void()> define_prop(const Database& database, Context& context);
// sum(), total(), avg() and median().
void define_aggregates(const Database& database, Context& context);
// date(), strftime() and their kin, which refuse to read the clock or the time zone.
void define_dates(const Database& database, Context& context);
// Puts a bound on those of SQLite's functions whose one call could outlast the time limit.
void define_bounded(const Database& database, Context& context);

// The values of a field that has many, such as `material`: the only one, or a sorted JSON list in `scratch`.
Value all_as_one(std::span<const Found> values, std::string& scratch);

}  // namespace bimq::sqlite
