#pragma once

#include "io/cards/material_card.hpp"
#include "pipeline/study/study.hpp"
#include "plasticity/material_kinds.hpp"
#include "specimens/virtual_test.hpp"

namespace sherd {

/// The keys of [card].
std::vector<Setting> card_keys();

struct CardOptions {
  static CardOptions from(const Study& study);

  UnitSystem units;
  std::optional<double> density;  ///< t/mm^3
  double element_size = 0;        ///< mm
  int id = 1;
};

/// Makes `folder`. `notes` head each card, and the tests say what the data covered.
void write_plasticity_cards(const fs::path& folder, const Material& material,
                            const std::vector<VirtualTest>& tests, const Resolution& resolution,
                            const CardOptions& options, const std::vector<std::string>& notes);

}  // namespace sherd
