#pragma once

#include "io/cards/material_card.hpp"

namespace sherd {

constexpr const char* dyna_card_file = "ls-dyna.k";

/// *MAT_SAMP-1 with *MAT_ADD_DAMAGE_GISSMO, or *MAT_PIECEWISE_LINEAR_PLASTICITY for von Mises, as a file to
/// include. Its curves are numbered upwards from 1000 times the card's id, plus 1.
std::string dyna_card(const MaterialCard& card);

/// The *PARAMETER that a card without a density leaves for the model to define.
std::string density_parameter(const MaterialCard& card);

}  // namespace sherd
