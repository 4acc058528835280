#include "specimens/virtual_test.hpp"

namespace sherd {

const SpecimenKind& tension_specimen();
const SpecimenKind& compression_specimen();
const SpecimenKind& bending_specimen();
const SpecimenKind& punch_specimen();
const SpecimenKind& strip_shear_specimen();
const SpecimenKind& notched_shear_specimen();

namespace {

VirtualTest standard_test(const std::string& name, const SpecimenKind& kind, double speed = 0) {
  VirtualTest test{name, &kind};
  for (const SpecimenDimension& dimension : kind.dimensions)
    test.dimensions[dimension.name] = dimension.value;
  test.dimensions["speed"] = speed;
  return test;
}

}  // namespace

const std::vector<VirtualTest>& standard_virtual_tests() {
  static const std::vector<VirtualTest> tests{
      standard_test("tension", tension_specimen()),    standard_test("v1", tension_specimen(), 0.0166),
      standard_test("v2", tension_specimen(), 0.1666), standard_test("v3", tension_specimen(), 16.666),
      standard_test("v4", tension_specimen(), 1666.6), standard_test("compression", compression_specimen()),
      standard_test("bending", bending_specimen()),    standard_test("punch", punch_specimen()),
      standard_test("shear1", strip_shear_specimen()), standard_test("shear2", notched_shear_specimen())};
  return tests;
}

}  // namespace sherd
