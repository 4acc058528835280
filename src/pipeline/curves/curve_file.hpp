#pragma once

#include <string>
#include <vector>

#include "numerics/curve.hpp"
#include "pipeline/lab/data_source.hpp"

namespace sherd {

/// What a file's columns have to become.
struct CurveMeaning {
  /// Force against displacement; otherwise the columns are taken as they are.
  bool mechanical = true;
  /// mm and mm^2 that turn strain and stress into those; 0 where the test has none.
  double gauge = 0;
  double area = 0;
  /// With no specimen at hand: leave strain and stress as they are.
  bool unconverted = false;
  /// Refuse to guess a unit: labs use ksi and metres too, and a card from those would look right.
  bool needs_units = false;
  /// Not mechanical, but x is a strain, which may be in per cent.
  bool over_strain = false;
};

struct RecordedCurve {
  /// Positive, and cut at failure.
  Curve curve;
  bool broke = false;
  std::string x_unit;
  std::string y_unit;
  /// What was read and done to it, in a sentence.
  std::string account;
};

/// The options that a curve's `DataSource` takes.
std::vector<Setting> curve_file_settings();

RecordedCurve read_curve(const DataSource& source, const CurveMeaning& meaning);

}  // namespace sherd
