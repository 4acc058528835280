#include "io/fields/field_file.hpp"

#include <gmock/gmock.h>

#include "io/fields/gmsh_file.hpp"
#include "mesh/cell_region.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace sherd {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using testing::refusal;
using testing::ScratchFolder;

const fs::path stored = SHERD_SOURCE_DIR "/tests/data/fields";
constexpr Stress stored_stress{10, 20, 30, 4, 5, 6};

void expect_three_cubes(const PartStresses& part) {
  double volume = 0;
  double area = 0;
  double moment = 0;
  for (int cell = 0; cell < std::ssize(part.mesh.cells); ++cell) {
    for (const auto& [point, size] : gauss_points(part.mesh, {cell})) {
      volume += size;
      moment += size * point.position[2] * point.position[2];
    }
  }
  for (const CellFace& face : outer_faces(part.mesh))
    for (const auto& point : gauss_points(part.mesh, region_of(face))) area += point.size;
  EXPECT_NEAR(volume, 3, 1e-6);
  EXPECT_NEAR(moment, 1, 1e-6);
  EXPECT_NEAR(area, 18, 1e-6);
  EXPECT_EQ(part.values.size(),
            part.site == PartStresses::Site::nodes ? part.mesh.nodes.size() : part.mesh.cells.size());
  for (const Stress& stress : part.values) ASSERT_THAT(stress, Pointwise(DoubleNear(2e-2), stored_stress));
}

class FieldFile : public ::testing::Test {
 protected:
  PartStresses read(const std::string& name, const std::string& content, const FieldOptions& options = {}) {
    write_file(folder / name, content);
    return read_field(folder / name, options);
  }

  std::string refusal_of(const std::string& name, const std::string& content,
                         const FieldOptions& options = {}) {
    return refusal([&] { read(name, content, options); });
  }

  std::string refusal_after(const std::string& name, const std::string& from, const std::string& to) {
    std::string content = read_file(stored / name, 1'000'000);
    return refusal_of(name, content.replace(content.find(from), from.size(), to));
  }

  ScratchFolder folder;
};

std::string one_cell(const std::string& nodes, int count, int type,
                     const std::string& stress = "1 2 3 4 5 6") {
  return fmt::format(
      R"(<VTKFile type="UnstructuredGrid"><UnstructuredGrid><Piece NumberOfPoints="4" NumberOfCells="1">
    <Points><DataArray NumberOfComponents="3">0 0 0 1 0 0 0 1 0 0 0 1</DataArray></Points>
    <Cells><DataArray Name="connectivity">{}</DataArray><DataArray Name="offsets">{}</DataArray>
    <DataArray Name="types">{}</DataArray></Cells>
    <CellData><DataArray Name="S" NumberOfComponents="6">{}</DataArray></CellData>
    </Piece></UnstructuredGrid></VTKFile>)",
      nodes, count, type, stress);
}

TEST_F(FieldFile, ReadsWhatOtherProgramsWrote) {
  for (const char* name :
       {"appended-base64-zlib.vtu", "appended-raw-64.vtu", "big-endian.vtu", "inline-cells.vtu", "ascii.vtu",
        "unmerged.vtu", "pieces.vtu", "meshio.vtu", "order-2.frd"}) {
    SCOPED_TRACE(name);
    expect_three_cubes(read_field(stored / name, {}));
  }
}

TEST_F(FieldFile, ReadsWhatItWrote) {
  for (const char* name : {"order-1.frd", "order-2.frd"}) {
    const PartStresses part = read_field(stored / name, {.step = "last"});
    NamedArray stress{"stress", {}, 6};
    for (const Stress& value : part.values)
      stress.values.insert(stress.values.end(), value.begin(), value.end());
    write_vtu(folder / "map.vtu", part.mesh, {{"risk", std::vector<double>(part.mesh.cells.size())}},
              {stress});
    expect_three_cubes(read_field(folder / "map.vtu", {}));
  }
}

TEST_F(FieldFile, NeedsAStepWhereThereAreSeveral) {
  EXPECT_THAT(refusal([] { read_field(stored / "order-1.frd", {}); }),
              HasSubstr("step 2:1 (time 2); give --step"));
  EXPECT_NEAR(read_field(stored / "order-1.frd", {.step = "1"}).values[0][0], 5, 1e-2);
  expect_three_cubes(read_field(stored / "order-1.frd", {.step = "2"}));

  write_file(folder / "a.vtu", one_cell("0 1 2 3", 4, 10));
  write_file(folder / "b.vtu", one_cell("0 1 2 3", 4, 10, "7 0 0 0 0 0"));
  const std::string series = R"(<VTKFile type="Collection"><Collection><DataSet timestep="0.5" file="a.vtu"/>
    <DataSet timestep="1.0" file="b.vtu"/></Collection></VTKFile>)";
  EXPECT_THAT(refusal_of("run.pvd", series), HasSubstr("0.5, 1"));
  EXPECT_EQ(read("run.pvd", series, {.step = "1"}).values[0][0], 7);

  const std::string table =
      "rpm,volume,xx,yy,zz,yz,xz,xy\n100,1,1,0,0,0,0,0\n200,1,4,0,0,0,0,0\n200,2,4,0,0,0,0,0\n";
  EXPECT_THAT(refusal_of("t.csv", table), HasSubstr("give --step with one of 100, 200"));
  EXPECT_THAT(refusal_of("t.csv", "Step1" + table.substr(3)), HasSubstr("several load cases"));
  EXPECT_EQ(read("t.csv", table, {.step = "2e2"}).volumes, (std::vector<double>{1, 2}));
}

TEST_F(FieldFile, RefusesACutOffFile) {
  for (const char* name : {"order-2.frd", "ascii.vtu", "appended-raw-64.vtu", "meshio.vtu"}) {
    const std::string content = read_file(stored / name, 1'000'000);
    for (std::size_t size = 1; size + 20 < content.size(); size += content.size() / 23)
      EXPECT_THAT(refusal_of(name, content.substr(0, size)), HasSubstr("cut off")) << name << size;
  }
}

TEST_F(FieldFile, CallsAnEmptyFileEmpty) {
  for (const char* name : {"a.frd", "a.vtu"}) EXPECT_THAT(refusal_of(name, ""), HasSubstr("is empty"));
  EXPECT_THAT(refusal([&] { read_gmsh(folder / "a.frd"); }), HasSubstr("is empty"));
}

TEST_F(FieldFile, TakesTheEmptyExpansionFileOfASolidJob) {
  write_file(folder / "job.12d", "");
  expect_three_cubes(read("job.frd", read_file(stored / "order-2.frd", 1'000'000), {.step = "1"}));
}

TEST_F(FieldFile, ReadsXmlWrittenByHand) {
  std::string text = one_cell("0 1 2 3", 4, 10, "<!-- normal --> 1 2 3 <!-- shear --> <![CDATA[4 5]]> 6");
  text.insert(text.find("Name=\"S\""), "format=\"ASCII\" ");
  EXPECT_EQ(read("a.vtu", text).values.at(0), (Stress{1, 2, 3, 4, 5, 6}));
  EXPECT_THAT(refusal_after("ascii.vtu", "\"ascii\"", "\"text\""), HasSubstr("ascii, binary and appended"));
}

TEST_F(FieldFile, RefusesBadElementsAndStresses) {
  EXPECT_THAT(refusal_of("a.vtu", one_cell("0 2 1 3", 4, 10)), HasSubstr("element 0 is inverted"));
  EXPECT_THAT(refusal_of("a.vtu", one_cell("0 1 2 4", 4, 10)), HasSubstr("node 4, which is missing"));
  EXPECT_THAT(refusal_of("a.vtu", one_cell("0 1 2", 3, 5)), HasSubstr("shell"));
  EXPECT_THAT(refusal_of("a.vtu", one_cell("0 1", 2, 3)), HasSubstr("beam"));
  EXPECT_THAT(refusal_of("a.vtu", one_cell("0 1 2 3", 4, 10, "1 nan 3 4 5 6")), HasSubstr("not finite"));
  EXPECT_THAT(refusal_after("order-2.frd", " 1.99998E+01", "         NaN"), HasSubstr("not finite"));
  EXPECT_THAT(refusal([] { read_field(stored / "shell.frd", {}); }),
              HasSubstr("element 7 is a shell element (S4"));
  EXPECT_THAT(refusal([] { read_field(stored / "axisymmetric.frd", {}); }),
              HasSubstr("axisymmetric element"));
}

TEST_F(FieldFile, NeverSumsOnePartTwice) {
  write_file(folder / "a.vtu", one_cell("0 1 2 3", 4, 10));
  const auto series = [](const char* first, const char* second) {
    return fmt::format(R"(<VTKFile type="Collection"><Collection><DataSet {} file=".\a.vtu"/>
      <DataSet {} file="a.vtu"/></Collection></VTKFile>)",
                       first, second);
  };
  EXPECT_THAT(refusal_of("s.pvd", series("", "")), HasSubstr("several files for one part"));
  EXPECT_THAT(refusal_of("s.pvd", series("timestep='0,5'", "timestep='0,7'")), HasSubstr("decimal point"));
  const PartStresses twice = read("s.pvd", series("part='0'", "part='1'"));
  EXPECT_THAT(refusal([&] { outer_faces(twice.mesh); }), HasSubstr("overlap"));
}

TEST_F(FieldFile, LeavesOutGhostCells) {
  for (const char* mark :
       {"'vtkGhostType'>1", "'vtkGhostType'>8", "'vtkGhostType'>32", "'vtkGhostLevels'>2"}) {
    std::string content = one_cell("0 1 2 3", 4, 10);
    content.insert(content.find("</CellData>"), fmt::format("<DataArray Name={}</DataArray>", mark));
    EXPECT_THAT(refusal_of("a.vtu", content), HasSubstr("no elements")) << mark;
  }
}

TEST_F(FieldFile, RefusesTheRealPartOfAVibration) {
  EXPECT_THAT(refusal_after("order-2.frd", "ERROR  ", "STRESSI"), HasSubstr("steady-state vibration"));
}

TEST_F(FieldFile, ReadsOrNamesWhatWindowsSaved) {
  const auto utf16 = [](const std::string& text) {
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide.append({c, '\0'});
    return wide;
  };
  expect_three_cubes(read("a.vtu", utf16(read_file(stored / "ascii.vtu", 1'000'000))));
  EXPECT_THAT(refusal_of("a.frd", utf16("    1C\n")), HasSubstr("UTF-16"));
  EXPECT_THAT(refusal_of("a.frd", "    1C\r 9999\r"), HasSubstr("CR alone"));
  EXPECT_THAT(refusal_of("a.frd.gz", "x"), HasSubstr("gunzip"));
  EXPECT_THAT(refusal_of("part.ini.txt", "x"), HasSubstr("end in .ini"));
  EXPECT_THAT(refusal([&] { read_field(folder / "A.VTU", {}); }), HasSubstr("there is a 'a.vtu'"));
  EXPECT_THAT(refusal([&] { read_field(folder / "C:/a.vtu", {}); }), HasSubstr("Windows drive"));

  std::string mesh =
      "\uFEFF\r\r\n$Comments\nby hand\n$EndComments\n" + read_file(stored / "cubes-2.msh", 1'000'000);
  write_file(folder / "a.msh", mesh.insert(mesh.find("$Nodes") + 1, "Parametric"));
  EXPECT_EQ(read_gmsh(folder / "a.msh").labels, read_gmsh(stored / "cubes-2.msh").labels);
}

TEST_F(FieldFile, RefusesAMeshPastTheLimitByItsHeader) {
  EXPECT_THAT(refusal_after("order-1.frd", "       36 ", "100000001 "), HasSubstr("limit of 100 million"));
  EXPECT_THAT(refusal_after("ascii.vtu", "NumberOfCells=\"", "NumberOfCells=\"2000000"),
              HasSubstr("limit of 100 million"));
  write_file(folder / "a.msh", "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n$Nodes\n1 100000001 1 100000001\n");
  EXPECT_THAT(refusal([&] { read_gmsh(folder / "a.msh"); }), HasSubstr("limit of 100 million"));
}

TEST_F(FieldFile, FindsComponentsByName) {
  for (const std::string header :
       {"volume,sxx,sxy,sxz,syy,syz,szz", "EVOL,S.S11,S.S12,S.S13,S.S22,S.S23,S.S33",
        "VOLU,SX,SXY,SXZ,SY,SYZ,SZ", "full_volume_mm3,sigma_x (MPa),tau_xy,tau_zx,sigma_y,tau_yz,sigma_z",
        "volume,stress_x:0,stress_x:1,stress_x:2,stress_yy,stress_yz,stress_zz"})
    EXPECT_EQ(read("t.csv", header + ",x,exx\n2,10,4,6,20,5,30,0,0\n").values[0], stored_stress) << header;
  const std::string unnamed = "volume,S:0,S:1,S:2,S:3,S:4,S:5\n2,10,20,30,4,6,5\n";
  EXPECT_THAT(refusal_of("t.csv", unnamed), HasSubstr("--order"));
  EXPECT_EQ(read("t.csv", unnamed, {.order = "11,22,33,12,13,23"}).values[0], stored_stress);
}

TEST_F(FieldFile, NeverTakesSiForMillimetres) {
  const std::string si = "volume,area,sxx,syy,szz,sxy,syz,sxz\n2e-9,3e-6,1e8,0,0,0,0,0\n";
  EXPECT_THAT(refusal_of("t.csv", si), HasSubstr("--stress-unit"));
  EXPECT_THAT(refusal_of("t.csv", si, {.stress_unit = "Pa"}), HasSubstr("--length-unit"));
  const PartStresses part = read("t.csv", si, {.length_unit = "m", .stress_unit = "Pa"});
  EXPECT_DOUBLE_EQ(part.volumes[0], 2);
  EXPECT_DOUBLE_EQ(part.areas[0], 3);
  EXPECT_DOUBLE_EQ(part.values[0][0], 100);
}

}  // namespace
}  // namespace sherd
